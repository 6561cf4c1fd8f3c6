package app

import (
	"fmt"
	"net/netip"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// Client describes who has connected and what they asked for.
type Client struct {
	Protocol   string
	Address    netip.AddrPort
	Credential model.Credential // verified; empty for a guest
	// User is the login name. It may be a language, "plain" or a room's code.
	User string
	// Command is run in place of the first game.
	Command string
	// Locale is the language of the client's system, if the server has it. A
	// browser starts in it, and a terminal is offered it.
	Locale i18n.Lang
	// LineMode starts in line mode even on a terminal.
	LineMode bool
	// Admin, if set, reports whether the client is an administrator now.
	Admin func() bool
	// Addresses says how others can reach the server.
	Addresses func() Addresses
	// Hangup closes the connection of a session that is stuck in a write.
	Hangup func()
}

// Addresses is where players find a server. A port is 0 if that protocol is off.
type Addresses struct {
	Host        string
	SSH, Telnet uint16
	URL         string // the base of links, with no slash at its end; empty if there are no pages
}

const defaultSSHPort = 22

// SSHLine returns the line that joins a room, or with no code the one that
// starts a game. It is empty if SSH is off.
func (a Addresses) SSHLine(code string) string {
	if a.SSH == 0 {
		return ""
	}
	if code != "" {
		code += "@"
	}
	return a.ssh("", code)
}

func (a Addresses) ssh(options, user string) string {
	if a.SSH != defaultSSHPort {
		options += fmt.Sprintf("-p %d ", a.SSH)
	}
	return "ssh " + options + user + a.Host
}

// sshPlaying returns the line for an action that starts play, which needs -t for the screen.
func (a Addresses) sshPlaying(action model.Action) string {
	// An apostrophe would start a quoted string in the shell. Names in a room match without it.
	return a.ssh("-t ", "") + " " + strings.ReplaceAll(commandFor(action), "'", "")
}

// telnetThen says how to give a command over telnet.
func (a Addresses) telnetThen(action model.Action, lang i18n.Lang) string {
	return i18n.JoinByTelnet.In(lang, fmt.Sprintf("telnet %s %d", a.Host, a.Telnet), commandFor(action))
}

// page returns the link to a path, or nothing if there are no pages.
func (a Addresses) page(path string) string {
	if a.URL == "" {
		return ""
	}
	return a.URL + path
}
