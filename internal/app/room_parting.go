package app

import (
	"errors"
	"fmt"

	"glassbridge/internal/i18n"
	"glassbridge/internal/view"
)

// partFromRoom ends the membership of a session that is closing. It returns the
// last lines, which say how to come back.
func partFromRoom(a *roomActivity, why error) (lines []string) {
	a.seen = a.member.Peek()
	seen := &a.seen
	stopping := errors.Is(why, i18n.Stopped)
	switch {
	case stopping:
		a.member.Pause()
	case errors.Is(why, view.ErrQuit):
		a.member.Quit()
	}
	if seen.Phase == view.Playing && !a.current(a.closed) {
		a.out.closing = nil // of an earlier round, and would pass for this one's
	}
	// Anyone else chose to go, cannot be told, or is not welcome back.
	if seen.Public || !stopping && !errors.Is(why, i18n.Idle) {
		return nil
	}
	if stopping && seen.Phase == view.Playing {
		lines = append(lines, a.out.say(i18n.RoundPaused, seen.Round))
	} else if stopping {
		lines = append(lines, a.out.say(i18n.RoomPaused))
	}
	lines = append(lines, wayBack(a))
	if seen.You == "" && seen.Locked {
		lines = append(lines, a.out.say(i18n.WatchAfterUnlock))
	}
	return lines
}

// wayBack returns the line that brings this client back to its place.
func wayBack(a *roomActivity) string {
	s := a.session
	seen := &a.seen
	guest := s.login.Player().Guest()
	command := "join " + seen.Code
	switch {
	case seen.You == "":
		command = "watch " + seen.Code
	case guest && seen.Teacher && s.face.Graphical():
		// The class can read this terminal.
		command = fmt.Sprintf("join %s-%s", seen.Code, a.out.say(i18n.HostCodeStandIn))
	case guest && seen.Host:
		command = "join " + seen.HostCode
	case guest:
		command += " " + seen.You
	}
	addresses := s.client.Addresses()
	way := "/" + command
	switch {
	case s.client.Protocol == "telnet":
		way = a.out.say(i18n.JoinByTelnet, addresses.telnet(), command)
	case s.client.Protocol == "ssh":
		way = addresses.sshPlaying(command)
	case !guest && seen.You != "" && a.heading.link != "":
		way = a.heading.link
	}
	return a.out.say(i18n.WayBack, way)
}
