package term

import (
	"slices"
	"testing"
	"unicode"
)

func decodeAll(encoding Encoding, editing bool, pieces ...[]byte) (keys []Key) {
	d := decoder{encoding: encoding}
	for i, piece := range pieces {
		d.feed(piece)
		d.ended = i == len(pieces)-1
		keys = append(keys, drain(&d, editing)...)
	}
	return keys
}

func drain(d *decoder, editing bool) (keys []Key) {
	for {
		key, _ := d.next(editing)
		if key.Code == 0 {
			return keys
		}
		keys = append(keys, key)
	}
}

func keysOf(s string, codes ...KeyCode) (keys []Key) {
	for _, r := range s {
		keys = append(keys, Key{Code: KeyRune, Rune: r})
	}
	for _, code := range codes {
		keys = append(keys, Key{Code: code})
	}
	return keys
}

var editingCases = map[string][]Key{
	"가\x7f\b\r\n":                        keysOf("가", KeyBackspace, KeyBackspace, KeyEnter),
	"\r\x00\r\r\n\n":                     keysOf("", KeyEnter, KeyEnter, KeyEnter, KeyEnter),
	"\x1b[A\x1bOB\x1b[1;5C\x1b[3~\x1bOM": keysOf("", KeyUp, KeyDown, KeyRight, KeyDelete, KeyEnter),
	"\x1a\x1bU\r":                        keysOf("U", KeyEnter), // Ctrl+Z and a lone Esc do nothing
	"\x1b[I\x1b[O\x1b[?62;4c\x1b[<2;3;4M\x1b[M U\xe9\x1b[[A\x1b[?1A": nil,
	"\x1b]11;rgb:0/0/0\a\x1b]10;가\x1b\\\x1bP>|xterm\x1b\\":           nil,
	"\x1b]never ends\x03":                       keysOf("", KeyInterrupt),
	"\x1b[200~U\r\n\x03\x1b[A\tD\x1b[201~\r":    keysOf("U  D", KeyEnter),
	"\xff\xc2\x9b\xea\xb0\r":                    keysOf("\ufffd\ufffd\ufffd\ufffd", KeyEnter),
	"\x1b[200~\x1b[M\x1b[201~x\x1b[5~\x1b[6~\r": keysOf("x", KeyPageUp, KeyPageDown, KeyEnter),

	// Mouse reports whose bytes spell U, D or an arrow's letter: X10, out of range, UTF-8, urxvt and SGR.
	"\x1b[M`UD\x1b[Ma\x00U\x1b[M \xc3\x80D\x1b[M \xc3U\x1b[96;65;66M\x1b[<66;1;1M\x1b[<0;1;1m": nil,
	// The reports that the screen asks for.
	"\x1b[<0;3;4M\x1b[<64;1;1M\x1b[<69;1;1M\x1b[2;3R":                                    {{Code: KeyClick, X: 2, Y: 3}, {Code: KeyWheelUp}, {Code: KeyWheelDown}, {Code: KeyCursorReport, X: 2, Y: 1}},
	"\x1b]11;rgb:ffff/ffff/dddd\a\x1b]11;rgb:ee/e8/d5\x1b\\\x1b]11;rgb:0000/2b2b/ffff\a": keysOf("", KeyLightBackground, KeyLightBackground),
	// Reports of a mode, and keys that mean nothing here: F1, F5, Insert, Shift+Tab, Shift alone, Super+C and Ctrl+1.
	"\x1b[?2004;1$y\x1b[4;2$y\x1bOP\x1b[15~\x1b[2~\x1b[Z\x1b[57441;2u\x1b[99;9u\x1b[27;5;49~": nil,
	// A key's release is not a second press.
	"\x1b[1;1:1A\x1b[1;1:3A\x1b[13;1:3u":                       keysOf("", KeyUp),
	"\x1bOp\x1bOy\x1bOj\x1bOk\x1bOl\x1bOm\x1bOn\x1bOo\x1bOX\r": keysOf("09*+,-./=", KeyEnter),
	"\x1b\\\x1b[3$x\x1b[한\r":                                   {runeKey('\\'), {Code: KeyDelete}, runeKey('x'), runeKey('한'), {Code: KeyEnter}},
}

// encodings has each key as xterm, the VT220, rxvt, the Linux console, the
// application keypad, modifyOtherKeys and the kitty protocol send it.
var encodings = map[Key][]string{
	{Code: KeyUp}:        {"\x1b[A", "\x1bOA", "\x1b[1;2A", "\x1bO5A", "\x1bO1;5A", "\x1b[a", "\x1bOa", "\x1b\x1b[A", "\x1b[1;129A", "\x1b[1;1:2A", "\x1b[57419u"},
	{Code: KeyDown}:      {"\x1b[B", "\x1bOB", "\x1b[1;5B", "\x1b[b", "\x1bOb", "\x1b[57420;129u"},
	{Code: KeyRight}:     {"\x1b[C", "\x1bOC", "\x1b[c", "\x1bOc", "\x1b[57418u"},
	{Code: KeyLeft}:      {"\x1b[D", "\x1bOD", "\x1b[d", "\x1bOd", "\x1b[57417u"},
	{Code: KeyHome}:      {"\x1b[H", "\x1bOH", "\x1b[1~", "\x1b[7~", "\x1b[7$", "\x1b[7^", "\x1b[1;2H", "\x1b[57423u", "\x1b[97;5u"},
	{Code: KeyEnd}:       {"\x1b[F", "\x1bOF", "\x1b[4~", "\x1b[8~", "\x1b[8@", "\x1b[57424u"},
	{Code: KeyPageUp}:    {"\x1b[5~", "\x1b[5;5~", "\x1b[5^", "\x1b[57421u"},
	{Code: KeyPageDown}:  {"\x1b[6~", "\x1b[6$", "\x1b[57422u"},
	{Code: KeyDelete}:    {"\x1b[3~", "\x1b[3;2~", "\x1b[3^", "\x1b[57426u"},
	{Code: KeyEnter}:     {"\r", "\x1b\r", "\x1bOM", "\x1bO2M", "\x1b[13u", "\x1b[13;2u", "\x1b[27;5;13~", "\x1b[57414u"},
	{Code: KeyTab}:       {"\t", "\x1bOI", "\x1b[9u"},
	{Code: KeyBackspace}: {"\b", "\x7f", "\x1b[127u", "\x1b[127;5u", "\x1b[27;2;127~", "\x1b[27;5;8~"},
	{Code: KeyInterrupt}: {"\x03", "\x1b[99;5u", "\x1b[99;133u", "\x1b[12618::99;5u", "\x1b[27;5;99~", "\x1b[27;6;67~"},
	{Code: KeyEOF}:       {"\x04", "\x1b[100;5u", "\x1b[27;5;100~"},
	runeKey('3'):         {"\x1bOs", "\x1b[51u", "\x1b[57402;129u"},
	runeKey('U'):         {"\x1b[117;2u", "\x1b[117:85;2u", "\x1b[117;65u", "\x1b[117;2;85u", "\x1b[27;2;85~"},
	runeKey('한'):         {"\x1b[0;;54620u"},
}

func TestEachKeyInAllItsEncodings(t *testing.T) {
	t.Parallel()
	for key, forms := range encodings {
		for _, form := range forms {
			if got := decodeAll(UTF8, true, []byte(form+"\x05")); !slices.Equal(got[:min(2, len(got))], []Key{key, {Code: KeyEnd}}) {
				t.Errorf("%q: got %v, want %v", form, got, key)
			}
		}
	}
}

func TestKeysAtEverySplit(t *testing.T) {
	t.Parallel()
	for input, want := range editingCases {
		for at := range len(input) {
			if got := decodeAll(UTF8, true, []byte(input[:at]), []byte(input[at:])); !slices.Equal(got, want) {
				t.Errorf("%q split at %d: got %v, want %v", input, at, got, want)
			}
		}
	}
}

func FuzzDecoder(f *testing.F) {
	for input := range editingCases {
		f.Add([]byte(input), true, false)
		f.Add([]byte(input), false, true)
	}
	for _, forms := range encodings {
		f.Add([]byte(forms[len(forms)-1]), true, false)
	}
	f.Fuzz(func(t *testing.T, input []byte, editing, cp949 bool) {
		encoding := map[bool]Encoding{true: CP949}[cp949]
		whole := decodeAll(encoding, editing, input)
		if single := decodeAll(encoding, editing, slices.Collect(slices.Chunk(input, 1))...); !slices.Equal(whole, single) {
			t.Fatalf("whole %v, byte by byte %v", whole, single)
		}
		var editor Editor
		for _, key := range whole {
			editor.Edit(key)
			if sentSize(editor.line) > MaxLine || editing && key.Code == KeyRune && unicode.IsControl(key.Rune) {
				t.Fatalf("%d bytes held after %v", len(editor.line), key)
			}
		}
	})
}

func FuzzNothingSwallowsLaterTyping(f *testing.F) {
	for input := range editingCases {
		f.Add([]byte(input[:len(input)/2]), false)
	}
	f.Add([]byte("\xb0"), true)
	f.Fuzz(func(t *testing.T, input []byte, cp949 bool) {
		d := decoder{encoding: map[bool]Encoding{true: CP949}[cp949]}
		d.feed(input)
		drain(&d, true)
		d.resume([]byte("U\r"), keyTimeout)
		keys := drain(&d, true)
		if !slices.Equal(keys[max(len(keys)-2, 0):], keysOf("U", KeyEnter)) {
			t.Fatalf("got %v", keys)
		}
	})
}
