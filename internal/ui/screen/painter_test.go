package screen

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/vt"
	"pgregory.net/rapid"

	"glassbridge/internal/model"
	"glassbridge/internal/ui/term"
)

// appearance describes a cell so that two which look the same are equal.
func appearance(e *vt.Emulator, x, y int) string {
	cell := e.CellAt(x, y)
	if strings.TrimSpace(cell.Content) == "" && cell.Style.Attrs <= 1 { // at most bold
		return fmt.Sprint("blank", cell.Style.Bg)
	}
	return fmt.Sprint(cell.Content, cell.Style.Fg, cell.Style.Bg, cell.Style.Attrs)
}

func TestPaintingTheChangesEqualsDrawingTheWholeView(t *testing.T) {
	t.Parallel()
	states := everyState()
	names := slices.Sorted(maps.Keys(states))
	rapid.Check(t, func(t *rapid.T) {
		terminal := term.Terminal{Colors: term.Colors(rapid.IntRange(0, 3).Draw(t, "colours"))}
		terminal = terminal.Resized(rapid.IntRange(38, 84).Draw(t, "width"), rapid.IntRange(11, 25).Draw(t, "height"))
		painted, whole := vt.NewEmulator(terminal.Width, terminal.Height), vt.NewEmulator(terminal.Width, terminal.Height)
		var sent strings.Builder
		p := painter{out: io.MultiWriter(painted, &sent)}
		var s *screen
		for _, name := range rapid.SliceOfN(rapid.SampledFrom(names), 2, 3).Draw(t, "states") {
			s = newScreen(configOf(showing(states[name]), nil), func() {}, model.Update{State: states[name]})
			s.display.terminal = terminal
			s.failure = rapid.StringOfN(rapid.RuneFrom([]rune("a 한★")), 0, 90, -1).Draw(t, "error")
			p.paint(s.draw())
		}
		for y, line := range strings.Split(s.View(), "\n") {
			_, _ = fmt.Fprintf(whole, "\x1b[%dH%s", y+1, line)
		}
		for y := range terminal.Height {
			for x := range terminal.Width {
				if got, want := appearance(painted, x, y), appearance(whole, x, y); got != want {
					t.Fatalf("%d,%d is %s in\n%s\nwant %s in\n%s", x, y, got, painted, want, whole)
				}
			}
		}
		if at := painted.CursorPosition(); at != s.draw().cursor {
			t.Fatalf("the cursor is at %v", at)
		}
		sent.Reset()
		if p.paint(s.draw()); sent.Len() > 0 {
			t.Fatalf("the same frame sent %q", sent.String())
		}
	})
}

func BenchmarkFrame(b *testing.B) {
	for _, name := range []string{"home", "fallen", "race-playing-200", "survival-playing-200"} {
		b.Run(name, func(b *testing.B) {
			state := everyState()[name]
			s := newScreen(configOf(showing(state), nil), func() {}, model.Update{State: state})
			p := painter{out: io.Discard}
			b.ReportAllocs()
			for b.Loop() {
				p.paint(s.draw())
			}
		})
	}
}
