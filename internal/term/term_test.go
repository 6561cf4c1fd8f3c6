package term

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode"
)

func decodeAll(encoding Encoding, editing bool, pieces ...[]byte) (keys []Key) {
	d := decoder{encoding: encoding}
	for i, piece := range pieces {
		d.feed(slices.Clone(piece))
		d.ended = i == len(pieces)-1
		for key, _ := d.next(editing); key.Code != 0; key, _ = d.next(editing) {
			keys = append(keys, key)
		}
	}
	return keys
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
	"\x1b[I\x1b[O\x1b[12;40R\x1b[?62;4c\x1b[<0;3;4M\x1b[M U\xe9\x1b[[A\x1b[?1A": nil,
	"\x1b]11;rgb:0/0/0\a\x1b]10;가\x1b\\\x1bP>|xterm\x1b\\":                      nil,
	"\x1b]never ends\x03":                       keysOf("", KeyInterrupt),
	"\x1b[200~U\r\n\x03\x1b[A\tD\x1b[201~\r":    keysOf("U  D", KeyEnter),
	"\xff\xc2\x9b\xea\xb0\r":                    keysOf("\ufffd\ufffd\ufffd\ufffd", KeyEnter),
	"\x1b[200~\x1b[M\x1b[201~x\x1b[5~\x1b[6~\r": keysOf("x", KeyPageUp, KeyPageDown, KeyEnter),
}

func TestKeysAtEverySplit(t *testing.T) {
	for input, want := range editingCases {
		for at := range len(input) {
			if got := decodeAll(UTF8, true, []byte(input[:at]), []byte(input[at:])); !slices.Equal(got, want) {
				t.Errorf("%q split at %d: got %v, want %v", input, at, got, want)
			}
		}
	}
}

func TestCP949BothWays(t *testing.T) {
	if got := decodeAll(CP949, true, []byte("\xc7"), []byte("\xd1\x8cc\xb0\r")); !slices.Equal(got, keysOf("한똠\ufffd", KeyEnter)) {
		t.Errorf("decoded %v", got)
	}
	var sink strings.Builder
	out := NewOutput(&sink)
	out.CRLF, out.encoding = true, CP949
	_, err := out.Write([]byte("한똠é👋\n"))
	if err = errors.Join(err, out.Flush()); err != nil || sink.String() != "\xc7\xd1\x8cc???\r\n" {
		t.Errorf("encoded %q, %v", sink.String(), err)
	}
}

func TestOutputQueueIsBounded(t *testing.T) {
	var sink strings.Builder
	out := NewOutput(&sink)
	line := []byte(strings.Repeat("x", 1023) + "\n")
	for written := 1; written <= 32; written++ {
		if _, err := out.Write(line); err != nil || (sink.Len() > 0) != (written == 32) {
			t.Fatalf("after %d KiB, %d bytes were sent: %v", written, sink.Len(), err)
		}
	}
}

func TestEditing(t *testing.T) {
	complete := func(line string) []string {
		return slices.DeleteFunc([]string{"/help", "/host", "/history"}, func(c string) bool { return !strings.HasPrefix(c, line) })
	}
	for input, want := range map[string]string{
		"가\x7fU":                 "U",
		"\u1112\u1161\u11ab\x7f": "",
		"ac\x1b[Db\x05d":         "abcd",
		"abc\x01\x1b[3~":         "bc",
		"one two \x17":           "one ",
		"abc\x02\x15":            "c",
		"abc\x02\x0b":            "ab",
		"/he\t":                  "/help ",
		"/\t":                    "/h",
		"/x\t":                   "/x",
		"U\t":                    "U ",

		strings.Repeat("x", 2000) + "\x15ok": "ok",
	} {
		editor := Editor{Complete: complete}
		for _, key := range decodeAll(UTF8, true, []byte(input)) {
			editor.Edit(key)
		}
		if got, err := editor.Take(); got != want || err != nil {
			t.Errorf("%.20q: got %q, %v", input, got, err)
		}
	}
}

func TestEchoErasesBothCellsOfHangul(t *testing.T) {
	var echo Echo
	got := []string{echo.Update("가", ""), echo.Update("", ""), echo.Update("U", "")}
	if want := []string{"가", "\b\b  \b\b", "U"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestDescribe(t *testing.T) {
	for _, c := range []struct {
		name, env string
		want      Terminal
	}{
		{"dumb", "", Terminal{Kind: Teletype}},
		{"XTERM", "", Terminal{Display, Colors16, 80, 24}},
		{"vt100", "", Terminal{Display, NoColors, 80, 24}},
		{"tmux-256color", "NO_COLOR=", Terminal{Display, Colors256, 80, 24}},
		{"xterm", "COLORTERM=truecolor", Terminal{Display, TrueColors, 80, 24}},
		{"xterm-kitty", "NO_COLOR=1", Terminal{Display, NoColors, 80, 24}},
	} {
		if got := Describe(c.name, []string{c.env}); got != c.want {
			t.Errorf("%s %s: got %+v", c.name, c.env, got)
		}
	}
	if got := (Terminal{}).Resized(1<<30, 65535); got.Width != 300 || got.Height != 100 {
		t.Errorf("a huge size became %+v", got)
	}
}

func FuzzDecoder(f *testing.F) {
	for input := range editingCases {
		f.Add([]byte(input), true, false)
		f.Add([]byte(input), false, true)
	}
	f.Fuzz(func(t *testing.T, input []byte, editing, cp949 bool) {
		encoding := map[bool]Encoding{true: CP949}[cp949]
		whole := decodeAll(encoding, editing, input)
		if single := decodeAll(encoding, editing, slices.Collect(slices.Chunk(input, 1))...); !slices.Equal(whole, single) {
			t.Fatalf("whole %v, byte by byte %v", whole, single)
		}
		var editor Editor
		var echo Echo
		for _, key := range whole {
			editor.Edit(key)
			shown := strings.ReplaceAll(echo.Update(editor.Text()), "\b", "")
			if editor.size > MaxLine || editing && strings.ContainsFunc(shown, unicode.IsControl) {
				t.Fatalf("%d bytes held, %q echoed", editor.size, shown)
			}
		}
	})
}
