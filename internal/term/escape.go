package term

const esc = 0x1b

type escapeState uint8

const (
	ground    escapeState = iota
	afterEsc              // ESC
	inCSI                 // ESC [
	inSS3                 // ESC O
	inString              // OSC, DCS and the like: a terminal's reply
	inPayload             // raw bytes after an X10 mouse report or a Linux function key
)

// escape recognises the sequences of ECMA-48. A few are keys; the rest are what
// a terminal sends by itself, and are swallowed whole. There is no time-out to
// tell a lone Esc from a sequence, since a slow link would trip it.
type escape struct {
	state   escapeState
	number  int  // the first parameter
	length  int  // parameter bytes so far, or payload bytes to come
	closed  bool // the first parameter has ended
	private bool // the sequence has a byte that no key's has
	pasting bool
}

var (
	letterKeys = map[byte]KeyCode{'A': KeyUp, 'B': KeyDown, 'C': KeyRight, 'D': KeyLeft, 'H': KeyHome, 'F': KeyEnd}
	tildeKeys  = map[int]KeyCode{1: KeyHome, 7: KeyHome, 4: KeyEnd, 8: KeyEnd, 3: KeyDelete, 5: KeyPageUp, 6: KeyPageDown}
)

// take offers one byte. It reports whether the byte belonged to a sequence, and
// the key that the sequence stands for, if it is now complete and is one.
func (e *escape) take(b byte) (KeyCode, bool) {
	switch {
	case b == esc:
		*e = escape{state: afterEsc, pasting: e.pasting}
		return 0, true
	case e.state == ground:
		return 0, false
	case b < ' ' || b == 0x7f && e.state != inPayload:
		// Enter and Ctrl+C must work even inside a sequence that never ends.
		bell := e.state == inString && b == '\a'
		e.state = ground
		return 0, bell
	}
	code, taken := e.advance(b)
	if e.pasting {
		code = 0
	}
	return code, taken
}

func (e *escape) advance(b byte) (KeyCode, bool) {
	switch e.state {
	case afterEsc:
		return 0, e.open(b)
	case inCSI, inSS3:
		if b < '@' {
			e.parameter(b)
			return 0, true
		}
		return e.finish(b), b < 0x80
	case inPayload:
		if e.length--; e.length == 0 {
			e.state = ground
		}
	case ground, inString:
	}
	return 0, true
}

func (e *escape) open(b byte) bool {
	switch b {
	case '[':
		e.state = inCSI
	case 'O':
		e.state = inSS3
	case ']', 'P', '_', '^', 'X':
		e.state = inString
	default: // a string's terminator, or a lone Esc and then a real key
		e.state = ground
		return b == '\\'
	}
	return true
}

func (e *escape) parameter(b byte) {
	e.length++
	switch {
	case b == ';':
		e.closed = true
	case b < '0' || b > '9':
		e.private = true
	case !e.closed:
		e.number = min(e.number*10+int(b-'0'), 1000)
	}
}

func (e *escape) finish(b byte) KeyCode {
	bare, ss3 := e.length == 0, e.state == inSS3
	e.state = ground
	switch {
	case e.private:
	case ss3 && b == 'M':
		return KeyEnter // the keypad's
	case bare && b == 'M' && !e.pasting:
		e.state, e.length = inPayload, 3
	case bare && b == '[' && !e.pasting:
		e.state, e.length = inPayload, 1
	case b == '~' && (e.number == 200 || e.number == 201):
		e.pasting = e.number == 200
	case b == '~':
		return tildeKeys[e.number]
	default:
		return letterKeys[b]
	}
	return 0
}
