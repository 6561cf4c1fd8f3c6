package telnet

// The control keys that a session is given in place of commands.
const (
	keyInterrupt = 0x03 // Ctrl+C
	keyEOF       = 0x04 // Ctrl+D
	keyRedraw    = 0x0c // Ctrl+L
	keyEraseLine = 0x15 // Ctrl+U
	keyErase     = 0x7f
)

// presence is the visible answer to Are You There.
const presence = "\r\n[Yes]\r\n"

// receiver acts on all that the client sends. It gathers the session's input and
// the replies, and does no I/O.
type receiver struct {
	*negotiation
	input []byte

	inSynch   bool // data is dropped, and only commands count
	synchDue  bool // the client has asked for its output to be dropped
	redrawDue bool // an answer to AYT has been printed over the screen
}

func (r *receiver) data(b byte) {
	if !r.inSynch {
		r.press(b)
	}
}

func (r *receiver) press(key byte) {
	// The answer to AYT stays in sight until the next key.
	if r.redrawDue {
		r.redrawDue = false
		r.input = append(r.input, keyRedraw)
	}
	r.input = append(r.input, key)
}

func (r *receiver) command(code byte) {
	switch code {
	case cmdIP, cmdBRK, cmdAbort:
		r.press(keyInterrupt)
	case cmdEOF:
		r.data(keyEOF)
	case cmdEC: // by RFC 854, a Synch drops this and EL like data
		r.data(keyErase)
	case cmdEL:
		r.data(keyEraseLine)
	case cmdAYT:
		r.replies = append(r.replies, presence...)
		r.redrawDue = r.echoing()
	case cmdAO:
		r.synchDue = true
		if r.echoing() {
			r.press(keyRedraw) // the client may drop half of a frame
		}
	}
}
