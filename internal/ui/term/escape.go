package term

import "time"

const esc = 0x1b

const (
	// keyPatience is how long the rest of a key or a paste is waited for. It
	// outlasts two retransmissions of a lost packet.
	keyPatience = 1500 * time.Millisecond
	// replyPatience is shorter, because Alt with ], P, X, ^ or _ looks like the
	// start of a terminal's reply and is far more likely.
	replyPatience = 500 * time.Millisecond
	// burstSize is more bytes than a hand sends at once.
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

// resume is told that size bytes have come after a silence. It gives up what was
// left open too long. No timer is needed, since nothing is due until bytes come.
func (e *escape) resume(silence time.Duration, size int) {
	// Typing never ends a reply or a paste, so there the silences between keys add up.
	if e.state != inReply && !e.pasting {
		e.waited = 0
	}
	e.waited += silence
	switch {
	case e.waited >= keyPatience:
		*e = escape{}
	case e.waited >= replyPatience && e.state == inReply:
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
		if e.waited < replyPatience {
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
