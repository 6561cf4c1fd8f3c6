package play

import (
	"errors"
	"fmt"
	"strings"

	"glassbridge/internal/names"
	"glassbridge/internal/room"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

// inviteLines returns the lines that bring someone into a room from a terminal, the best first.
func inviteLines(addresses Addresses, shared *view.Snapshot, lang text.Lang) (lines []string) {
	command := "join " + shared.Code
	ssh := addresses.sshAs(shared.Code)
	if shared.Public {
		command = "race"
		ssh = addresses.sshPlaying(command)
	}
	if addresses.SSH != 0 {
		lines = append(lines, ssh)
	}
	if addresses.Telnet != 0 {
		lines = append(lines, text.JoinByTelnet.In(lang, addresses.telnet(), command))
	}
	return lines
}

// roomLink returns a room's address for a browser, if the server has one.
func roomLink(addresses Addresses, shared *view.Snapshot) string {
	if addresses.URL == "" {
		return ""
	}
	return addresses.URL + "/r/" + shared.Code
}

// joinLines returns every way into the room, in words.
func (h *roomHeading) joinLines() (lines []string) {
	for _, invite := range h.invites {
		lines = append(lines, text.JoinWith.In(h.lang, invite))
	}
	if h.link != "" {
		lines = append(lines, text.JoinByBrowser.In(h.lang, h.link))
	}
	return lines
}

// introduceRoom says where the session is.
func introduceRoom(a *roomActivity, opened bool) {
	out := a.out
	seen := &a.seen
	switch {
	case opened:
		out.narrate(out.say(text.RoomOpened, seen.Code, seen.Mode.Title, seen.Length))
	case seen.You == "":
		out.narrate(out.say(text.RoomWatching, seen.Code, seen.Mode.Title, seen.Length))
	default:
		out.narrate(out.say(text.RoomEntered, seen.Code, seen.Mode.Title, seen.Length, seen.You))
	}
	out.narrate(out.say(seen.Mode.About))
	if seen.Host || seen.Public && len(seen.Players) == 1 {
		for _, line := range a.heading.joinLines() {
			out.narrate(line)
		}
	}
	if status := roomStatus(seen, out.lang); status != "" {
		out.narrate(status)
	}
}

// suggestName tells someone who has a generated name how to take one that their friends know.
func suggestName(a *roomActivity) {
	if names.Generated(a.seen.You) && !a.seen.Teacher {
		a.out.news(a.out.say(text.NameHint))
	}
}

// tellHostCode gives a guest host the way back.
func tellHostCode(a *roomActivity, unasked bool) {
	if !a.seen.Host || !a.session.login.Player().Guest() {
		return
	}
	words := a.out.say(text.HostCode, a.seen.HostCode)
	secret := view.Line(view.SecretEntry, words)
	if unasked {
		secret.Text = view.News(words).Text
		secret.Unasked = true
	}
	a.out.put(secret)
}

// roomStatus says what someone who cannot move is waiting for.
func roomStatus(seen *room.View, lang text.Lang) string {
	switch {
	case seen.MayMove:
		return ""
	case seen.Phase == view.Playing:
		return roundStatus(seen, lang)
	case seen.StartsIn > 0:
		return text.NewsStartsIn.In(lang, seen.StartsIn)
	case seen.Public:
		return text.NobodyWaiting.In(lang)
	case offersRematch(&seen.Room):
		return text.HostRematches.In(lang)
	case seen.Host:
		return text.HostStarts.In(lang)
	case seen.Round > 0:
		return text.WaitForRematch.In(lang)
	}
	return text.WaitForHost.In(lang)
}

func roundStatus(seen *room.View, lang text.Lang) string {
	var finished, away int
	for _, p := range seen.Standings {
		if p.Finished {
			finished++
		} else if p.Away {
			away++
		}
	}
	onlyAway := away > 0 && finished+away == len(seen.Standings)
	switch {
	case seen.Playing:
		return text.WaitForTurn.In(lang)
	case onlyAway && seen.Host:
		return text.HostWaitsForAway.In(lang, away)
	case onlyAway:
		return text.WaitForAway.In(lang, away)
	case seen.Teacher || seen.You == "":
		return text.RoundIsOn.In(lang, seen.Round, len(seen.Standings), finished)
	case seen.Outcome != nil && seen.Outcome.Round == seen.Round:
		return text.WaitForRest.In(lang)
	}
	return text.WaitForRound.In(lang)
}

// partFromRoom ends the membership of a session that is closing. It returns the
// last lines, which say how to come back.
func partFromRoom(a *roomActivity, why error) (lines []string) {
	a.seen = a.member.Peek()
	seen := &a.seen
	stopping := errors.Is(why, text.Stopped)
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
	if seen.Public || !stopping && !errors.Is(why, text.Idle) {
		return nil
	}
	if stopping && seen.Phase == view.Playing {
		lines = append(lines, a.out.say(text.RoundPaused, seen.Round))
	} else if stopping {
		lines = append(lines, a.out.say(text.RoomPaused))
	}
	return append(lines, wayBack(a))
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
		command = fmt.Sprintf("join %s-%s", seen.Code, a.out.say(text.HostCodeStandIn))
	case guest && seen.Host:
		command = "join " + seen.HostCode
	case guest:
		command += " " + seen.You
	}
	addresses := s.client.Addresses()
	way := "/" + command
	switch {
	case s.client.Protocol == "telnet":
		way = a.out.say(text.JoinByTelnet, addresses.telnet(), command)
	case s.client.Protocol == "ssh":
		way = addresses.sshPlaying(command)
	case !guest && seen.You != "" && a.heading.link != "":
		way = a.heading.link
	}
	return a.out.say(text.WayBack, way)
}

// podium names a finished round's first three, and one's own place.
func podium(seen *view.Room, lang text.Lang) string {
	var places []string
	for i, p := range seen.Standings {
		if !seen.Mode.Team && p.Success && (i < namedInNews || p.Name == seen.You) {
			name := text.WithBotMark(p.Name, p.Bot, lang)
			places = append(places, text.Place.In(lang, p.Rank, name)+" ("+text.Stopwatch(p.Elapsed())+")")
		}
	}
	return strings.Join(places, ", ")
}

// namedInTotals lets a table of friends see all of theirs in one line.
const namedInTotals = 6

// totalsLine names the leaders over all rounds, and one's own place.
func totalsLine(seen *view.Room, lang text.Lang) string {
	var places []string
	for i, score := range seen.Totals {
		if i < namedInTotals || score.Name == seen.You {
			places = append(places, text.PlaceWithPoints.In(lang, score.Rank, score.Name, score.Points))
		}
	}
	if places == nil {
		return ""
	}
	return text.TotalsTitle.In(lang) + ": " + strings.Join(places, ", ")
}
