package telnet

import (
	"encoding/binary"
	"slices"
	"strings"

	"glassbridge/internal/term"
)

// The options that the server knows. It refuses all others.
const (
	optBinary     = 0  // RFC 856; without it inetutils strips Hangul's top bit
	optEcho       = 1  // RFC 857
	optSGA        = 3  // RFC 858
	optTimingMark = 6  // RFC 860
	optTTYPE      = 24 // RFC 1091
	optNAWS       = 31 // RFC 1073

	ttypeIs   = 0
	ttypeSend = 1
)

// maxNames is how far a client's list of terminal names is followed. A MUD
// client gives its own name, a terminal's, and then "MTTS".
const maxNames = 3

var (
	terminalNames = []string{
		"xterm", "screen", "tmux", "vt", "ansi", "linux", "rxvt", "putty", "alacritty", "foot", "dumb", "unknown", "network",
	}
	// MUD clients edit lines themselves and take WILL ECHO for a password prompt.
	mudNames = []string{"mtts", "mud", "tintin", "mush", "tinyfugue", "blowtorch"}
)

// stance is one side of one option, as in RFC 1143. The server never withdraws
// an option, so it needs no WANTNO.
type stance uint8

const (
	off stance = iota
	asked
	on
	refused  // and not to be refused again until the client has dropped it
	deferred // requested by the client, and to be answered by judge
)

// negotiation is what has been agreed with a client.
type negotiation struct {
	ours, theirs  map[byte]stance
	replies       []byte
	heard         bool // the client speaks telnet
	names         []string
	judged        bool // the names say all that they will
	interactive   bool // a terminal, not a MUD client
	sized         bool
	width, height int
}

// newNegotiation asks one question only, since netcat shows each as debris.
func newNegotiation() *negotiation {
	n := &negotiation{ours: map[byte]stance{}, theirs: map[byte]stance{}}
	n.ask(cmdDo, optTTYPE)
	return n
}

func (n *negotiation) ask(verb byte, options ...byte) {
	side := n.ours
	if verb == cmdDo {
		side = n.theirs
	}
	for _, option := range options {
		if side[option] == off || side[option] == refused {
			side[option] = asked
			n.reply(verb, option)
		}
	}
}

func (n *negotiation) reply(verb, option byte) { n.replies = append(n.replies, cmdIAC, verb, option) }

func (n *negotiation) option(verb, option byte) {
	n.heard = true
	named := n.theirs[optTTYPE] == on
	switch verb {
	case cmdDo:
		n.offered(cmdWill, option, option == optBinary || option == optSGA || option == optEcho && n.interactive)
	case cmdWill:
		n.offered(cmdDo, option, slices.Contains([]byte{optBinary, optSGA, optTTYPE, optNAWS}, option))
	case cmdDont:
		n.withdrawn(n.ours, cmdWont, option)
	case cmdWont:
		n.withdrawn(n.theirs, cmdDont, option)
	}
	switch {
	case n.judged || option != optTTYPE:
	case verb == cmdWill && !named:
		n.askName()
	case verb == cmdWont:
		n.judge(false)
	}
}

func (n *negotiation) offered(yes, option byte, wanted bool) {
	side := n.ours
	if yes == cmdDo {
		side = n.theirs
	}
	switch {
	case yes == cmdWill && option == optTimingMark:
		n.reply(cmdWill, option) // a client discards output until it hears this
	case side[option] == asked, side[option] == on:
		side[option] = on
	case wanted:
		side[option] = on
		n.reply(yes, option)
	case side[option] == refused:
	case yes == cmdWill && option == optEcho && !n.judged:
		side[option] = deferred // PuTTY asks before it has said what it is
	default:
		side[option] = refused
		n.reply(yes+1, option) // WONT follows WILL, and DONT follows DO
	}
}

func (n *negotiation) withdrawn(side map[byte]stance, no, option byte) {
	if side[option] == on {
		n.reply(no, option)
	}
	delete(side, option)
}

func (n *negotiation) askName() {
	n.replies = append(n.replies, cmdIAC, cmdSB, optTTYPE, ttypeSend, cmdIAC, cmdSE)
}

func (n *negotiation) subnegotiation(option byte, p []byte) {
	switch {
	case option == optNAWS && len(p) == 4:
		n.sized = true
		n.width, n.height = int(binary.BigEndian.Uint16(p)), int(binary.BigEndian.Uint16(p[2:]))
	case option == optTTYPE && len(p) > 0 && p[0] == ttypeIs && !n.judged:
		n.named(strings.ToLower(string(p[1:])))
	}
}

func (n *negotiation) named(name string) {
	repeated := slices.Contains(n.names, name)
	n.names = append(n.names, name)
	switch {
	case slices.ContainsFunc(mudNames, func(mud string) bool { return strings.Contains(name, mud) }):
		n.judge(false)
	case repeated, len(n.names) == maxNames,
		slices.ContainsFunc(terminalNames, func(known string) bool { return strings.HasPrefix(n.names[0], known) }):
		n.judge(true)
	default:
		n.askName()
	}
}

func (n *negotiation) judge(interactive bool) {
	n.judged, n.interactive = true, interactive
	n.ask(cmdWill, optBinary)
	n.ask(cmdDo, optBinary)
	if n.ours[optEcho] == deferred {
		n.offered(cmdWill, optEcho, interactive)
	}
	if interactive {
		n.ask(cmdWill, optEcho, optSGA)
		n.ask(cmdDo, optSGA, optNAWS)
	}
}

// settled reports whether every answer that shapes the first screen is in.
func (n *negotiation) settled() bool {
	sizeDue := n.theirs[optNAWS] == asked || n.theirs[optNAWS] == on && !n.sized
	return n.judged && (!n.interactive || n.ours[optEcho] != asked && !sizeDue)
}

func (n *negotiation) terminal() term.Terminal {
	if n.ours[optEcho] != on {
		return term.Terminal{}
	}
	return term.Describe(n.names[0], nil).Resized(n.width, n.height)
}
