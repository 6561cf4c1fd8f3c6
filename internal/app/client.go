package app

import (
	"context"
	"fmt"
	"net/netip"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/view"
)

// Client is one session's way in.
type Client struct {
	Face       view.Face
	Protocol   string
	Address    netip.AddrPort
	Credential model.Credential // verified; empty for a guest
	// User is a login name. It may be a language, "plain" or a room's code.
	User string
	// Command is run in place of the first game.
	Command string
	// Terminal says that a person, and not a pipe, reads the session.
	Terminal bool

	// Admin, if set, reports whether the client is an administrator now.
	Admin func() bool
	// Addresses says how others can reach the server.
	Addresses func() Addresses
	// Hangup closes the connection under a session that is stuck in a write.
	Hangup func()
	// Probe, if set, reports whether the connection answers before ctx ends. Any goroutine may call it.
	Probe func(ctx context.Context) (alive bool)
}

// Addresses is where players find a server. A port is 0 if that protocol is off.
type Addresses struct {
	Host        string
	SSH, Telnet uint16
	URL         string // the base of links, with no slash at its end; empty if the web is off
}

const defaultSSHPort = 22

// sshPort returns ssh's option for the port with a space after it, if one is needed.
func (a Addresses) sshPort() string {
	if a.SSH == defaultSSHPort {
		return ""
	}
	return fmt.Sprintf("-p %d ", a.SSH)
}

// sshAs returns the line that logs in under a name.
func (a Addresses) sshAs(user string) string { return "ssh " + a.sshPort() + user + "@" + a.Host }

// sshPlaying returns the line for a command that starts play, which needs -t for the screen.
func (a Addresses) sshPlaying(command string) string {
	return "ssh -t " + a.sshPort() + a.Host + " " + command
}

// ssh returns the line for a command that prints and exits.
func (a Addresses) ssh(command string) string { return "ssh " + a.sshPort() + a.Host + " " + command }

// page returns the link to a path, or nothing if there is no browser's face.
func (a Addresses) page(path string) string {
	if a.URL == "" {
		return ""
	}
	return a.URL + path
}

// ways returns the link to a path and the line for a command that does the same, as far as the server has them.
func (a Addresses) ways(path, command string, lang i18n.Lang) (lines []string) {
	if a.URL != "" {
		lines = append(lines, a.page(path))
	}
	if a.SSH != 0 {
		lines = append(lines, a.sshPlaying(command))
	}
	if lines == nil {
		lines = append(lines, i18n.JoinByTelnet.In(lang, a.telnet(), command))
	}
	return lines
}

func (a Addresses) telnet() string { return fmt.Sprintf("telnet %s %d", a.Host, a.Telnet) }
