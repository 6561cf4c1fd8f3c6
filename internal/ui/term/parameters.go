package term

import "unicode"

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
