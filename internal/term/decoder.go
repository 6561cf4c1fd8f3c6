// Package term turns a connection's bytes into keys and lines, and text back
// into bytes, for every protocol and every face.
package term

import (
	"unicode"
	"unicode/utf8"
)

// MaxUnended is how many bytes may arrive without a line end. Nobody types
// that much, so the sender is not a player.
const MaxUnended = 1 << 20

// KeyCode says which key was pressed.
type KeyCode uint8

// The keys. All but the first four exist only while editing.
const (
	KeyRune KeyCode = iota + 1
	KeyEnter
	KeyInterrupt // Ctrl+C
	KeyEOF       // Ctrl+D
	KeyTab
	KeyBackspace
	KeyDelete
	KeyUp
	KeyDown
	KeyLeft
	KeyRight
	KeyHome
	KeyEnd
	KeyPageUp
	KeyPageDown
	KeyKillStart // Ctrl+U
	KeyKillEnd   // Ctrl+K
	KeyKillWord  // Ctrl+W
	KeyRedraw    // Ctrl+L
)

// Key is one key press. Bytes that are not text arrive as utf8.RuneError.
type Key struct {
	Code KeyCode
	Rune rune
}

var controlKeys = [0x80]KeyCode{
	0x01: KeyHome, 0x02: KeyLeft, 0x03: KeyInterrupt, 0x04: KeyEOF, 0x05: KeyEnd, 0x06: KeyRight,
	0x08: KeyBackspace, 0x09: KeyTab, 0x0b: KeyKillEnd, 0x0c: KeyRedraw, 0x15: KeyKillStart,
	0x17: KeyKillWord, 0x7f: KeyBackspace,
}

// decoder is a byte state machine, so how the input was split never matters.
// It decodes only on demand, because a command can change what the bytes typed
// after it mean.
type decoder struct {
	pending  []byte
	encoding Encoding
	ended    bool // no more bytes will come
	afterCR  bool // a following LF or NUL belongs to the same line end
	typed    bool // the current line has text
	unended  int  // bytes since the last line end
	escape   escape
}

func (d *decoder) feed(p []byte) {
	if len(d.pending) == 0 {
		d.pending = p
		return
	}
	d.pending = append(d.pending, p...)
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
			d.typed, d.unended = false, 0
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
	b, afterCR := d.pending[0], d.afterCR
	d.afterCR = false
	if afterCR && (b == '\n' || b == 0) {
		d.unended--
		return Key{}, 1
	}
	if editing {
		if code, taken := d.escape.take(b); taken {
			return Key{Code: code}, 1
		}
	}
	if b >= ' ' && b != 0x7f {
		r, size := d.encoding.decode(d.pending, d.ended)
		if unicode.IsControl(r) {
			r = utf8.RuneError
		}
		return Key{Code: KeyRune, Rune: r}, size
	}
	d.afterCR = b == '\r'
	return d.control(b, editing), 1
}

func (d *decoder) control(b byte, editing bool) Key {
	lineEnd, code := b == '\r' || b == '\n', controlKeys[b]
	switch {
	case editing && d.escape.pasting && (lineEnd || b == '\t'):
		return Key{Code: KeyRune, Rune: ' '}
	case editing && d.escape.pasting:
		return Key{}
	case lineEnd:
		return Key{Code: KeyEnter}
	case editing, !d.typed && (code == KeyInterrupt || code == KeyEOF):
		return Key{Code: code}
	}
	return Key{Code: KeyRune, Rune: rune(b)}
}
