package telnet

import (
	"encoding/binary"
	"slices"
	"strings"

	"glassbridge/internal/ui/term"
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

// maxRefusals is how often in a row one request is refused. RFC 1143 has every
// request answered, but a faulty client answers each refusal by asking again.
const maxRefusals = 4

// optionState is the state of one side of an option, as in RFC 1143. The server never withdraws
// an option, so it needs no WANTNO.
type optionState uint8

const (
	off optionState = iota
	asked
	on
	deferred // requested by the client, and to be answered once its kind is known
)

// side holds the options of one end, and the verbs that the server uses for them.
type side struct {
	yes, no  byte
	states   map[byte]optionState
	refusals map[byte]uint8
}

func newSide(yes, no byte) side {
	return side{yes: yes, no: no, states: map[byte]optionState{}, refusals: map[byte]uint8{}}
}

// negotiation is what has been agreed with a client.
type negotiation struct {
	ours, theirs  side
	replies       []byte
	heard         bool // the client speaks telnet
	overdue       bool // the wait for the terminal's name is over
	changed       bool // the result of terminal may have changed
	names         []string
	kind          clientKind
	sized         bool
	width, height int
}

// newNegotiation asks one question only, since netcat shows each as garbage.
func newNegotiation() *negotiation {
	n := &negotiation{ours: newSide(cmdWill, cmdWont), theirs: newSide(cmdDo, cmdDont)}
	n.ask(n.theirs, optTTYPE)
	return n
}

func (n *negotiation) ask(s side, options ...byte) {
	for _, option := range options {
		if s.states[option] == off {
			s.states[option] = asked
			n.reply(s.yes, option)
		}
	}
}

func (n *negotiation) reply(verb, option byte) { n.replies = append(n.replies, cmdIAC, verb, option) }

func (n *negotiation) option(verb, option byte) {
	n.heard = true
	n.changed = true
	naming := n.theirs.states[optTTYPE] == on
	switch verb {
	case cmdDo:
		n.requested(option)
	case cmdWill:
		n.answer(n.theirs, option, slices.Contains([]byte{optBinary, optSGA, optTTYPE, optNAWS}, option))
	case cmdDont:
		n.withdrawn(n.ours, option)
	case cmdWont:
		n.withdrawn(n.theirs, option)
	}
	switch {
	case n.kind != undecided || option != optTTYPE:
	case verb == cmdWill && !naming:
		n.askName()
	case verb == cmdWont:
		n.decide(lineClient)
	}
}

// requested answers DO.
func (n *negotiation) requested(option byte) {
	nameDue := n.kind == undecided && n.theirs.states[optTTYPE] == on && !n.overdue
	switch {
	case option == optTimingMark:
		n.reply(cmdWill, option) // a client discards output until it hears this
	case option == optEcho && nameDue:
		n.ours.states[option] = deferred // PuTTY asks before it has said what it is
	case option == optEcho:
		n.answer(n.ours, option, n.kind == terminalClient)
	default:
		n.answer(n.ours, option, option == optBinary || option == optSGA)
	}
}

// answer takes the client's WILL or DO, which is a request unless the server asked first.
func (n *negotiation) answer(s side, option byte, wanted bool) {
	switch {
	case s.states[option] == asked, s.states[option] == on:
		s.states[option] = on
	case wanted:
		s.states[option] = on
		n.reply(s.yes, option)
	case s.refusals[option] < maxRefusals:
		s.refusals[option]++
		n.reply(s.no, option)
	}
}

func (n *negotiation) withdrawn(s side, option byte) {
	if s.states[option] == on || s.states[option] == deferred {
		n.reply(s.no, option)
	}
	delete(s.states, option)
	delete(s.refusals, option)
}

func (n *negotiation) askName() {
	n.replies = append(n.replies, cmdIAC, cmdSB, optTTYPE, ttypeSend, cmdIAC, cmdSE)
}

func (n *negotiation) subnegotiation(option byte, p []byte) {
	n.changed = true
	switch {
	case option == optNAWS && len(p) == 4:
		n.sized = true
		n.width = int(binary.BigEndian.Uint16(p))
		n.height = int(binary.BigEndian.Uint16(p[2:]))
	case option == optTTYPE && len(p) > 0 && p[0] == ttypeIs && n.kind == undecided:
		n.names = append(n.names, strings.ToLower(string(p[1:])))
		n.decide(kindOf(n.names))
	}
}

func (n *negotiation) decide(kind clientKind) {
	if kind == undecided {
		n.askName()
		return
	}
	n.kind = kind
	n.ask(n.ours, optBinary)
	n.ask(n.theirs, optBinary)
	n.answerDeferred()
	if kind == terminalClient {
		n.ask(n.ours, optEcho, optSGA)
		n.ask(n.theirs, optSGA, optNAWS)
	}
}

// stopWaiting answers what was waiting for a name that has not come in time.
func (n *negotiation) stopWaiting() {
	n.overdue = true
	n.answerDeferred()
}

func (n *negotiation) answerDeferred() {
	if n.ours.states[optEcho] == deferred {
		n.ours.states[optEcho] = off
		n.requested(optEcho)
	}
}

// settled reports whether every answer that shapes the first screen is in.
func (n *negotiation) settled() bool {
	if n.kind != terminalClient {
		return n.kind == lineClient
	}
	size := n.theirs.states[optNAWS]
	sizeDue := size == asked || size == on && !n.sized
	return n.ours.states[optEcho] != asked && !sizeDue
}

func (n *negotiation) echoing() bool { return n.ours.states[optEcho] == on }

func (n *negotiation) terminal() term.Terminal {
	if !n.echoing() {
		return term.Terminal{}
	}
	return term.Describe(n.names[0], nil).Resized(n.width, n.height)
}
