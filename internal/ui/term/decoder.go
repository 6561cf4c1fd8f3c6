// Package term turns a connection's bytes into keys and lines, and text back
// into bytes, for every protocol and terminal UI.
package term

import (
	"time"
	"unicode"
	"unicode/utf8"
)

// MaxUnended is how many bytes may arrive without a line end. Nobody types
// that much, so the sender is not a player.
const MaxUnended = 1 << 20

// decoder is a byte state machine, so where the input was split never matters,
// only how long it paused there. It decodes on demand, because a command can
// change what the bytes typed after it mean.
type decoder struct {
	buffer   []byte
	pending  []byte // the end of buffer that is yet to be decoded
	encoding Encoding
	telnet   bool // the line can be erased and interrupted even without editing
	ended    bool // no more bytes will come
	afterCR  bool // a following LF or NUL belongs to the same line end
	typed    bool // the current line has text
	unended  int  // bytes since the last line end
	escape   escape
}

// feed adds a copy of p to the pending bytes.
func (d *decoder) feed(p []byte) {
	d.buffer = append(d.buffer[:0], d.pending...)
	d.buffer = append(d.buffer, p...)
	d.pending = d.buffer
}

// unfinished reports whether a decoder that needs more bytes is in the middle of something.
func (d *decoder) unfinished() bool { return len(d.pending) > 0 || d.escape.unfinished() }

// resume is feed for bytes that an unfinished decoder had to wait for.
func (d *decoder) resume(p []byte, pause time.Duration) {
	d.escape.resume(pause, len(p))
	// In CP949 a stray first byte would make a syllable of the next letter typed.
	if d.encoding == CP949 && pause >= keyTimeout && len(p) > 0 && p[0] < utf8.RuneSelf {
		d.pending = nil
	}
	d.feed(p)
}

// next returns the next key, or the zero Key when it needs more bytes. Unless
// editing, escapes and control bytes are just characters of the line.
func (d *decoder) next(editing bool) (Key, error) {
	for len(d.pending) > 0 && d.unended < MaxUnended {
		key, size := d.step(editing)
		if size == 0 {
			break
		}
		d.pending = d.pending[size:]
		d.unended += size
		if key.Code == KeyEnter {
			d.typed = false
			d.unended = 0
		}
		d.typed = d.typed || key.Code == KeyRune
		if key.Code != 0 {
			return key, nil
		}
	}
	if d.unended >= MaxUnended {
		return Key{}, ErrEndlessLine
	}
	if d.ended && d.typed {
		d.typed = false
		return Key{Code: KeyEnter}, nil
	}
	return Key{}, nil
}

// step decodes at the head of the pending bytes and says how many it used.
func (d *decoder) step(editing bool) (Key, int) {
	b := d.pending[0]
	sameLineEnd := d.afterCR && (b == '\n' || b == 0)
	d.afterCR = false
	if sameLineEnd {
		d.unended--
		return Key{}, 1
	}
	if editing {
		if key, taken := d.escape.take(b); taken {
			return key, 1
		}
	}
	if b >= ' ' && b != del {
		r, size := d.encoding.decode(d.pending, d.ended)
		if unicode.IsControl(r) {
			r = utf8.RuneError
		}
		return runeKey(r), size
	}
	d.afterCR = b == '\r'
	if editing {
		return d.editingControl(b), 1
	}
	return d.lineControl(b), 1
}

func (d *decoder) editingControl(b byte) Key {
	code := controlKeys[b]
	switch {
	case !d.escape.pasting:
		return Key{Code: code}
	case code == KeyEnter, code == KeyTab:
		return runeKey(' ')
	}
	return Key{}
}

func (d *decoder) lineControl(b byte) Key {
	code := controlKeys[b]
	leaves := code == KeyInterrupt || code == KeyEOF
	erases := code == KeyBackspace || code == KeyKillStart
	switch {
	case code == KeyEnter, leaves && !d.typed:
		return Key{Code: code}
	case d.telnet && (leaves || erases || b == 0): // NUL is no key, as in RFC 854
		return Key{Code: code}
	}
	return runeKey(rune(b))
}
