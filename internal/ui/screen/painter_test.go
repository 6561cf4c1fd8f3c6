package screen

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/vt"
	"pgregory.net/rapid"

	"glassbridge/internal/ui/term"
)

// terminals is a pair of emulators: one is painted, and one is drawn from scratch.
type terminals struct{ painted, fresh *vt.Emulator }

func newTerminals() terminals {
	ts := terminals{vt.NewEmulator(1, 1), vt.NewEmulator(1, 1)}
	for _, e := range []*vt.Emulator{ts.painted, ts.fresh} {
		_, _ = io.WriteString(e, enter)
	}
	return ts
}

func describe(e *vt.Emulator, x, y int) string {
	cell := e.CellAt(x, y)
	if strings.TrimSpace(cell.Content) == "" {
		return fmt.Sprint("blank ", cell.Style.Bg) // its pen does not show
	}
	return fmt.Sprint(cell.Content, cell.Style.Fg, cell.Style.Bg, cell.Style.Attrs)
}

// check paints a picture, and compares the result with the picture written out whole.
func (ts terminals) check(t *rapid.T, p *painter, next picture) {
	ts.painted.Resize(next.width, len(next.rows))
	ts.fresh.Resize(next.width, len(next.rows))
	var sent strings.Builder
	p.paint(io.MultiWriter(ts.painted, &sent), next)
	if strings.Count(sent.String(), wrapOff) != strings.Count(sent.String(), wrapOn) {
		t.Fatalf("wrapping is left off by %q", sent.String())
	}
	if pens := sgr.FindAllString(sent.String(), -1); len(pens) > 0 && pens[len(pens)-1] != "\x1b[m" {
		t.Fatalf("a colour is left set by %q", sent.String())
	}
	_, _ = io.WriteString(ts.fresh, wrapOff+clearScreen)
	for y, line := range strings.Split(next.String(), "\n") {
		if next.rows[y].free() < 0 || next.rows[y].limit > next.width {
			t.Fatalf("row %d, %q, does not fit", y, line)
		}
		fmt.Fprintf(ts.fresh, "\x1b[%dH%s", y+1, line)
	}
	for y := range next.rows {
		for x := range next.width {
			if a, b := ts.painted.CellAt(x, y), ts.fresh.CellAt(x, y); !a.Equal(b) && describe(ts.painted, x, y) != describe(ts.fresh, x, y) {
				t.Fatalf("at %d,%d: %s\n%s\nwant %s\n%s", x, y, describe(ts.painted, x, y), ts.painted, describe(ts.fresh, x, y), ts.fresh)
			}
		}
	}
	if at := ts.painted.CursorPosition(); at.X != next.x || at.Y != next.y {
		t.Fatalf("the cursor is at %v, not %d,%d", at, next.x, next.y)
	}
	sent.Reset()
	p.paint(&sent, next)
	if sent.Len() > 0 {
		t.Fatalf("the same picture sent %q", sent.String())
	}
}

var sgr = regexp.MustCompile(`\x1b\[[\d;]*m`)

func TestThePaintersOutputEqualsThePicture(t *testing.T) {
	t.Parallel()
	type piece struct {
		pen   pen
		words string
	}
	pieces := rapid.Custom(func(t *rapid.T) piece {
		return piece{
			pen:   rapid.SampledFrom([]pen{plainPen, plainPen, heldPen, dimPen, glassPen, barPen, rockPen}).Draw(t, "pen"),
			words: rapid.SampledFrom([]string{"a", "b", " ", "    ", "abc", "가", "나다", "가a", "é", "\x1b[H\n"}).Draw(t, "words"),
		}
	})
	ts := newTerminals()
	rapid.Check(t, func(t *rapid.T) {
		terminal := term.Terminal{Colors: term.Colors(rapid.IntRange(0, int(term.TrueColors)).Draw(t, "colors")), Width: 12, Height: 3}
		var p painter
		var rows [3][]piece
		var indents [3]int
		for range 25 {
			if rapid.IntRange(0, 15).Draw(t, "resize") == 15 {
				terminal.Width = rapid.IntRange(3, 20).Draw(t, "width")
			}
			y := rapid.IntRange(0, len(rows)-1).Draw(t, "y")
			unchanged := rapid.IntRange(0, len(rows[y])).Draw(t, "unchanged")
			rows[y] = append(rows[y][:unchanged], rapid.SliceOfN(pieces, 0, 6).Draw(t, "row")...)
			indents[y] = rapid.SampledFrom([]int{0, 0, 1, 3}).Draw(t, "indent")

			b := borrowSheet(look{terminal: terminal}).newBlock(terminal.Width, len(rows))
			for i, pieces := range rows {
				r := b.add(vital)
				r.indent = indents[i]
				for _, piece := range pieces {
					r.write(piece.pen, piece.words)
				}
			}
			ts.check(t, &p, picture{block: b, x: rapid.IntRange(0, terminal.Width-1).Draw(t, "x"), y: y, still: rapid.Bool().Draw(t, "still")})
			b.release()
		}
	})
}
