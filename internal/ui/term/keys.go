package term

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

const del = 0x7f

// KeyCode says which key was pressed.
type KeyCode uint8

// The keys. Without editing there are only the first four, and over telnet
// also KeyBackspace and KeyKillStart.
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
	KeyEscape
)

// Reports, which a terminal sends only when asked. They arrive in order with the keys.
const (
	KeyClick KeyCode = iota + KeyEscape + 1 // the left button, at X and Y
	KeyWheelUp
	KeyWheelDown
	KeyCursorReport    // the cursor is at X and Y
	KeyLightBackground // a dark background is not reported
)

// Key is one key press. Bytes that are not text arrive as utf8.RuneError.
type Key struct {
	Code KeyCode
	Rune rune
	X, Y int // a cell, counted from 0
}

func runeKey(r rune) Key { return Key{Code: KeyRune, Rune: r} }

var controlKeys = [del + 1]KeyCode{
	0x01: KeyHome, 0x02: KeyLeft, 0x03: KeyInterrupt, 0x04: KeyEOF, 0x05: KeyEnd, 0x06: KeyRight,
	'\b': KeyBackspace, '\t': KeyTab, '\n': KeyEnter, 0x0b: KeyKillEnd, 0x0c: KeyRedraw, '\r': KeyEnter,
	0x15: KeyKillStart, 0x17: KeyKillWord, del: KeyBackspace,
}

var (
	// letterKeys end a CSI or an SS3 sequence, with any modifiers.
	letterKeys = map[byte]KeyCode{'A': KeyUp, 'B': KeyDown, 'C': KeyRight, 'D': KeyLeft, 'H': KeyHome, 'F': KeyEnd}
	// rxvtArrows are with Shift after CSI, and with Ctrl after SS3.
	rxvtArrows   = map[byte]KeyCode{'a': KeyUp, 'b': KeyDown, 'c': KeyRight, 'd': KeyLeft}
	numberedKeys = map[rune]KeyCode{1: KeyHome, 7: KeyHome, 4: KeyEnd, 8: KeyEnd, 3: KeyDelete, 5: KeyPageUp, 6: KeyPageDown}
)

// The kitty protocol numbers the keypad in the private use area: first its
// characters, then its other keys.
const (
	kittyKeypad           = 57399
	kittyKeypadCharacters = "0123456789./*-+\r=,"
)

var kittyKeypadKeys = map[rune]KeyCode{
	57417: KeyLeft, 57418: KeyRight, 57419: KeyUp, 57420: KeyDown, 57421: KeyPageUp, 57422: KeyPageDown,
	57423: KeyHome, 57424: KeyEnd, 57426: KeyDelete,
}

// ss3Key returns the key of ESC O final, or the zero Key.
func ss3Key(final byte) Key {
	switch {
	case final >= 'j' && final <= 'y', final == 'M', final == 'I':
		// The application keypad sends its characters, Enter and Tab 64 higher.
		return characterKey(rune(final - 64))
	case final == 'X':
		return runeKey('=')
	}
	return Key{Code: cmp.Or(letterKeys[final], rxvtArrows[final])}
}

// csiKey returns the key of ESC [ parameters final, or the zero Key.
func csiKey(p *parameters, final byte) Key {
	const modifyOtherKeys = 27 // xterm's CSI 27 ; modifiers ; character ~
	switch {
	case p.released():
		return Key{}
	case final == 'R':
		return Key{Code: KeyCursorReport, X: p.number(1) - 1, Y: p.number(0) - 1}
	case final == 'u':
		return kittyKey(p)
	case final == '~' && p.code() == modifyOtherKeys:
		return modifiedKey(p.text(), p.modifiers())
	case final == '~', final == '$', final == '^', final == '@': // rxvt tells modifiers by the last three
		return Key{Code: numberedKeys[p.code()]}
	case p.present:
		return Key{Code: letterKeys[final]}
	}
	return Key{Code: cmp.Or(letterKeys[final], rxvtArrows[final])}
}

// mouseKey reads a press in the SGR format, CSI < button ; column ; row M.
func mouseKey(p *parameters) Key {
	const modifiers = 4 | 8 | 16
	switch p.code() &^ modifiers {
	case 0:
		return Key{Code: KeyClick, X: p.number(1) - 1, Y: p.number(2) - 1}
	case 64:
		return Key{Code: KeyWheelUp}
	case 65:
		return Key{Code: KeyWheelDown}
	}
	return Key{}
}

// backgroundReply is the answer to OSC 11. The first digit of each channel is precise enough.
var backgroundReply = regexp.MustCompile(`^11;rgb:([[:xdigit:]])\w*/([[:xdigit:]])\w*/([[:xdigit:]])`)

func replyKey(reply string) Key {
	match := backgroundReply.FindStringSubmatch(reply)
	if match == nil {
		return Key{}
	}
	rgb, _ := strconv.ParseUint(strings.Join(match[1:], ""), 16, 12) // three hex digits
	if brightness := (3*(rgb>>8) + 6*(rgb>>4&15) + rgb&15) / 10; brightness < 8 {
		return Key{}
	}
	return Key{Code: KeyLightBackground}
}

// kittyKey reads a sequence that names the key without Shift, and may add what it types.
func kittyKey(p *parameters) Key {
	r := p.code()
	modifiers := p.modifiers()
	switch {
	case r >= kittyKeypad && int(r-kittyKeypad) < len(kittyKeypadCharacters):
		r = rune(kittyKeypadCharacters[r-kittyKeypad])
	case unicode.Is(unicode.Co, r):
		return Key{Code: kittyKeypadKeys[r]}
	case modifiers&modCtrl != 0:
		r = cmp.Or(p.base(), r) // Ctrl+C is also Ctrl+ㅊ
	case p.text() != 0:
		r = p.text()
	case modifiers&modShift != 0:
		r = cmp.Or(p.shifted(), unicode.ToUpper(r))
	case modifiers&modCapsLock != 0:
		r = unicode.ToUpper(r)
	}
	return modifiedKey(r, modifiers)
}

// modifiedKey returns the key that a terminal without these protocols would have sent.
func modifiedKey(r, modifiers rune) Key {
	shortcut := modifiers&(modCtrl|modSuper) != 0 && !unicode.IsControl(r)
	if !shortcut {
		return characterKey(r)
	}
	letter := unicode.ToLower(r)
	if modifiers&modCtrl != 0 && letter >= 'a' && letter <= 'z' {
		return characterKey(letter - 'a' + 1)
	}
	return Key{}
}

func characterKey(r rune) Key {
	switch {
	case r < ' ' || r == del:
		return Key{Code: controlKeys[r]}
	case unicode.IsGraphic(r):
		return runeKey(r)
	}
	return Key{}
}
