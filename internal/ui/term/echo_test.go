package term

import (
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/charmbracelet/x/vt"
)

// typist types into an Editor whose Echo is drawn on an emulated terminal.
type typist struct {
	conn     *Conn
	echo     *Echo
	editor   Editor
	emulator *vt.Emulator
	sent     strings.Builder
}

func newTypist(kind Kind, width, height int) *typist {
	p := &typist{emulator: vt.NewEmulator(width, height)}
	p.conn = NewConn(nil, io.MultiWriter(p.emulator, &p.sent), Terminal{Kind: kind, Width: width, Height: height})
	p.conn.CRLF = true
	p.echo = NewEcho(p.conn)
	return p
}

func (p *typist) press(keys string) {
	d := decoder{}
	d.feed([]byte(keys))
	for _, key := range drain(&d, true) {
		if key.Code == KeyEnter {
			p.echo.Finish(&p.editor)
			_, _ = p.editor.Take()
		}
		p.editor.Edit(key)
		p.echo.Show(&p.editor)
		_ = p.conn.Flush() // neither writer fails
	}
}

// sides returns what the terminal shows before the cursor and from it on, without blanks.
func (p *typist) sides() (before, after string) {
	cursor := p.emulator.CursorPosition()
	for y := range p.emulator.Height() {
		for x := range p.emulator.Width() {
			content := strings.TrimSpace(p.emulator.CellAt(x, y).Content)
			if y < cursor.Y || y == cursor.Y && x < cursor.X {
				before += content
			} else {
				after += content
			}
		}
	}
	return before, after
}

func (p *typist) rows() string {
	rows := strings.Split(p.emulator.String(), "\n")
	for i, row := range rows {
		rows[i] = strings.TrimRight(row, " ")
	}
	return strings.TrimRight(strings.Join(rows, "\n"), "\n")
}

func TestErasingALongLineLeavesNothing(t *testing.T) {
	t.Parallel()
	for _, kind := range []Kind{Display, Teletype} {
		for _, line := range []string{strings.Repeat("x", 40), strings.Repeat("x", 50), strings.Repeat("가", 45), "x" + strings.Repeat("가", 45)} {
			p := newTypist(kind, 40, 12)
			p.press(line + strings.Repeat("\x7f", len([]rune(line))))
			if cursor := p.emulator.CursorPosition(); p.rows() != "" || cursor.X != 0 || cursor.Y != 0 {
				t.Errorf("kind %d, %s: the cursor is at %v on:\n%s", kind, line, cursor, p.rows())
			}
			if kind == Teletype && strings.Contains(p.sent.String(), "\x1b") {
				t.Errorf("a teletype was sent %q", p.sent.String())
			}
		}
	}
}

func TestAnEnteredLineStaysWhole(t *testing.T) {
	t.Parallel()
	for _, kind := range []Kind{Display, Teletype} {
		for keys, want := range map[string]string{
			"\r":                    "\nz",
			"abcdefgh\r":            "abcdefgh\nz",
			"abcdefghij\x01\r":      "abcdefgh\nij\nz",
			"abcdefg가나\r":           "abcdefg\n가나\nz",
			"abcdefghij\x01\x0bk\r": "k\nz",
		} {
			p := newTypist(kind, 8, 6)
			p.press(keys + "z")
			if p.rows() != want {
				t.Errorf("kind %d, %q: got %q, want %q", kind, keys, p.rows(), want)
			}
		}
	}
}

func TestTheTerminalAlwaysShowsTheLineAroundTheCursor(t *testing.T) {
	t.Parallel()
	keys := []string{"a", "b", "c", "가", "나", "defghijk", "다라마", "\x7f", "\x7f", "\x1b[3~", "\x02", "\x02\x02\x02", "\x06", "\x01", "\x05", "\x0b"}
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		kind := []Kind{Display, Teletype}[seed%2]
		p := newTypist(kind, minEchoWidth+random.IntN(12), 1+random.IntN(6))
		for range 100 {
			p.press(keys[random.IntN(len(keys))])
			before, after := p.editor.Text()
			shownBefore, shownAfter := p.sides()
			near := strings.HasSuffix(before, shownBefore) && strings.HasPrefix(after, shownAfter) && (before == "" || shownBefore != "")
			whole := before == shownBefore && after == shownAfter
			if !near || !whole && UTF8.Width(before+after) <= p.echo.grid.capacity {
				t.Fatalf("seed %d: %s|%s shows as %s|%s", seed, before, after, shownBefore, shownAfter)
			}
		}
		p.echo.Hide()
		_ = p.conn.Flush()
		if p.rows() != "" {
			t.Fatalf("seed %d: hiding left %q", seed, p.rows())
		}
	}
}

func TestAResizeRestartsOnlyAWrappedLine(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{"abc": "abcz", "abcdefghij": "abcdefgh\nij\nabcdefghijz"} {
		p := newTypist(Display, 8, 6)
		p.press(line)
		p.emulator.Resize(20, 6)
		p.conn.SetTerminal(Terminal{Kind: Display, Width: 20, Height: 6})
		p.press("z")
		if p.rows() != want {
			t.Errorf("got %q, want %q", p.rows(), want)
		}
	}
}

func TestRestartDrawsTheLineAgainBelow(t *testing.T) {
	t.Parallel()
	p := newTypist(Display, 8, 6)
	p.press("abcdefghij\x01")
	p.echo.Restart()
	p.press("z")
	if want := "abcdefgh\nij\nzabcdefg\nhij"; p.rows() != want {
		t.Errorf("got %q, want %q", p.rows(), want)
	}
}

func TestEchoErasesEveryCell(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		encoding   Encoding
		keys, want string
	}{
		{UTF8, "가\x7fU", "가\b\b  \b\bU"},
		{UTF8, "★\x7f", "★\b \b"},
		{CP949, "★\x7f", "\xa1\xda\b\b  \b\b"},
		{UTF8, "x\u0301\x7f", "x\bx\u0301\b \b"},
	} {
		p := newTypist(Teletype, 80, 24)
		p.conn.SetEncoding(c.encoding)
		p.press(c.keys)
		if p.sent.String() != c.want {
			t.Errorf("%q in %v: sent %q", c.keys, c.encoding, p.sent.String())
		}
	}
}

func FuzzEcho(f *testing.F) {
	f.Add([]byte("ab가\u0301\x02\x02\u0301나다라마\x01\x7f\x17"), uint8(5), uint8(2))
	f.Fuzz(func(t *testing.T, input []byte, width, height uint8) {
		var sent strings.Builder
		conn := NewConn(nil, &sent, Terminal{Kind: Teletype + Kind(height%2), Width: int(width), Height: int(height)})
		echo := NewEcho(conn)
		var editor Editor
		for _, key := range decodeAll(UTF8, true, input) {
			editor.Edit(key)
			echo.Show(&editor)
			if rows := echo.grid.end(echo.shown) / echo.grid.width; rows > 0 && height > 0 && rows >= int(height) {
				t.Fatalf("%q takes more rows than there are", echo.shown)
			}
		}
		_ = conn.Flush()
		if conn.Terminal().Kind == Teletype && strings.ContainsAny(sent.String(), "\x1b\r\n") {
			t.Fatalf("a teletype was sent %q", sent.String())
		}
	})
}
