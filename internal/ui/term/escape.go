package term

import (
	"time"
	"unicode"
)

const esc = 0x1b

const (
	// keyTimeout is how long the rest of a key or a paste is waited for. It
	// outlasts two retransmissions of a lost packet.
	keyTimeout = 1500 * time.Millisecond
	// replyTimeout is shorter, because Alt with ], P, X, ^ or _ looks like the
	// start of a terminal's reply and is far more likely.
	replyTimeout = 500 * time.Millisecond
	// burstSize is more bytes than a person types at once.
	burstSize = 16
	// maxReply holds a colour, which is the only reply that is read.
	maxReply = 32
)

type escapeState uint8

const (
	ground        escapeState = iota
	afterEsc                  // ESC
	inCSI                     // ESC [
	inSS3                     // ESC O
	inReply                   // OSC, DCS and the like
	afterReplyEsc             // the ESC that may start a reply's terminator
	inPayload                 // raw bytes after an X10 mouse report or a Linux function key
)

// escape recognises the sequences of ECMA-48. Those that are neither keys nor
// known reports are dropped whole.
type escape struct {
	state      escapeState
	parameters parameters
	reply      string // the start of an OSC reply
	payload    uint8  // characters still to come
	afterLead  bool   // the last payload byte may have begun a UTF-8 character
	pasting    bool
	waited     time.Duration // for the open sequence or paste
}

// unfinished reports whether the next byte would not be taken as typing.
func (e *escape) unfinished() bool { return e.state != ground || e.pasting }

// resume is told that size bytes have come after a pause. It abandons a sequence
// that has timed out. No timer is needed, since nothing is due until bytes come.
func (e *escape) resume(pause time.Duration, size int) {
	// Typing never ends a reply or a paste, so there the pauses between keys add up.
	if e.state != inReply && !e.pasting {
		e.waited = 0
	}
	e.waited += pause
	switch {
	case e.waited >= keyTimeout:
		*e = escape{}
	case e.waited >= replyTimeout && e.state == inReply:
		e.state = ground
	case size >= burstSize && e.state != afterEsc:
		e.waited = 0
	}
}

// take offers one byte. It reports whether the byte belonged to a sequence, and
// the key that the sequence stands for, if it is now complete and is one.
func (e *escape) take(b byte) (Key, bool) {
	switch {
	case b == esc:
		e.begin()
		return Key{}, true
	case e.state == ground:
		return Key{}, false
	case e.state == inPayload && (b >= ' ' || b == 0): // NUL is a position out of range
		e.skipPayload(b)
		return Key{}, true
	case e.state == inReply && b == '\a', e.state == afterReplyEsc && b == '\\':
		e.state = ground
		return replyKey(e.reply), true
	case b < ' ' || b == del:
		// Enter and Ctrl+C work at once, even inside a sequence that never ends.
		e.state = ground
		return Key{}, false
	case e.state == inReply:
		if len(e.reply) < maxReply {
			e.reply += string(rune(b))
		}
		return Key{}, true
	case e.state == inCSI || e.state == inSS3:
		return e.advance(b)
	}
	return Key{}, e.open(b)
}

func (e *escape) begin() {
	next := escape{state: afterEsc}
	if e.state == inReply {
		next.state = afterReplyEsc
		next.reply = e.reply
	}
	if e.pasting {
		next.pasting = true
		next.waited = e.waited
	}
	*e = next
}

// open takes the byte after ESC. If it opens nothing, it is a key of its own
// that came with Alt or after Esc.
func (e *escape) open(b byte) bool {
	e.state = ground
	e.reply = ""
	switch b {
	case '[':
		e.state = inCSI
	case 'O':
		e.state = inSS3
	case ']', 'P', '_', '^', 'X':
		if e.waited < replyTimeout {
			e.state = inReply
		}
	}
	return e.state != ground
}

func (e *escape) advance(b byte) (Key, bool) {
	if b > del {
		e.state = ground
		return Key{}, false
	}
	endsRxvtKey := b == '$' && e.parameters.single()
	if b < '@' && !endsRxvtKey {
		e.parameters.add(b)
		return Key{}, true
	}
	return e.finish(b), true
}

func (e *escape) finish(final byte) Key {
	const pasteStart, pasteEnd = 200, 201
	ss3 := e.state == inSS3
	e.state = ground
	p := &e.parameters
	switch {
	case p.private == '<' && final == 'M' && !e.pasting:
		return mouseKey(p)
	case p.private != 0:
	case final == '~' && p.code() == pasteStart:
		e.pasting = true
		e.waited = 0
	case final == '~' && p.code() == pasteEnd:
		e.pasting = false
	case e.pasting:
	case ss3:
		return ss3Key(final)
	case final == 'M' && !p.present: // a mouse button, column and row
		e.state = inPayload
		e.payload = 3
	case final == '[' && !p.present: // F1 to F5 on the Linux console
		e.state = inPayload
		e.payload = 1
	default:
		return csiKey(p, final)
	}
	return Key{}
}

// skipPayload counts characters, since one mouse mode writes a far column as UTF-8.
func (e *escape) skipPayload(b byte) {
	continues := e.afterLead && b&0xc0 == 0x80
	e.afterLead = b&0xe0 == 0xc0
	if !continues {
		e.payload--
	}
	if e.payload == 0 {
		e.state = ground
	}
}

// The fullest key is the kitty protocol's
//
//	CSI code:shifted:base ; modifiers:event ; text u
const (
	maxFields = 3
	maxParts  = 3
)

// The bits of a sequence's modifiers.
const (
	modShift    = 1
	modCtrl     = 4
	modSuper    = 8
	modCapsLock = 64
)

// parameters are the numbers of a sequence. One that was left out is 0.
type parameters struct {
	values      [maxFields][maxParts]rune
	field, part uint8 // where the next digit goes
	present     bool  // there is at least one byte
	private     byte  // the last byte that no key has, such as the < of a mouse report
}

func (p *parameters) add(b byte) {
	p.present = true
	switch {
	case b == ';':
		p.field = min(p.field+1, maxFields)
		p.part = 0
	case b == ':':
		p.part = min(p.part+1, maxParts)
	case b < '0' || b > '9':
		p.private = b
	case p.field < maxFields && p.part < maxParts:
		value := &p.values[p.field][p.part]
		*value = min(*value*10+rune(b-'0'), unicode.MaxRune+1)
	}
}

// single reports whether there is one plain number.
func (p *parameters) single() bool { return p.present && p.private == 0 && p.field == 0 }

func (p *parameters) number(field int) int { return int(p.values[field][0]) }

func (p *parameters) code() rune      { return p.values[0][0] }
func (p *parameters) shifted() rune   { return p.values[0][1] }
func (p *parameters) base() rune      { return p.values[0][2] } // the key's place on a US keyboard
func (p *parameters) modifiers() rune { return max(p.values[1][0]-1, 0) }
func (p *parameters) released() bool  { return p.values[1][1] == 3 }
func (p *parameters) text() rune      { return p.values[2][0] }
