package screen

import (
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/charmbracelet/x/vt"
	"pgregory.net/rapid"

	"glassbridge/game"
	"glassbridge/internal/run"
	"glassbridge/internal/term"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
	"glassbridge/session"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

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

func (ts terminals) check(t *rapid.T, p *painter, next picture) {
	ts.painted.Resize(next.width, len(next.rows))
	ts.fresh.Resize(next.width, len(next.rows))
	p.paint(ts.painted, next)
	_, _ = io.WriteString(ts.fresh, reset+"\x1b[2J")
	for y, row := range next.rows {
		if strings.Contains(row, "\n") || cells(row) > next.width {
			t.Fatalf("row %d, %q, does not fit", y, row)
		}
		fmt.Fprintf(ts.fresh, "\x1b[%dH%s", y+1, row)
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
	var again strings.Builder
	if p.paint(&again, next); again.Len() > 0 {
		t.Fatalf("the same picture sent %q", again.String())
	}
}

func TestThePaintersOutputEqualsThePicture(t *testing.T) {
	ts := newTerminals()
	rapid.Check(t, func(t *rapid.T) {
		colors := palettes()[rapid.IntRange(0, int(term.TrueColors)).Draw(t, "colors")]
		piece := rapid.Custom(func(t *rapid.T) string {
			st := rapid.SampledFrom([]style{"", "", colors.held, colors.dim, colors.glass, colors.bar, colors.rock}).Draw(t, "style")
			return st.on(rapid.SampledFrom([]string{"a", "b", " ", "    ", "abc", "가", "나다", "가a", "é"}).Draw(t, "text"))
		})
		var p painter
		rows, width := make([]string, 3), 12
		for range 25 {
			if rapid.IntRange(0, 15).Draw(t, "resize") == 15 {
				width = rapid.IntRange(2, 20).Draw(t, "width")
			}
			y := rapid.IntRange(0, len(rows)-1).Draw(t, "y")
			rows[y] = clip(rows[y], rapid.IntRange(0, width).Draw(t, "kept")) + strings.Join(rapid.SliceOfN(piece, 0, 6).Draw(t, "row"), "")
			for y := range rows {
				rows[y] = clip(rows[y], width)
			}
			ts.check(t, &p, picture{rows, width, rapid.IntRange(0, width-1).Draw(t, "x"), y})
		}
	})
}

// script collects what an OutputView writes.
type script struct {
	io.Writer
	entries []view.Entry
}

func (s *script) Put(entry view.Entry) error {
	s.entries = append(s.entries, entry)
	return nil
}

var modes = []view.Mode{
	{}, {Name: "race", About: text.AboutClass}, {Name: "relay", About: text.AboutClass, Team: true}, {Name: "class", About: text.AboutClass, Led: true},
}

func drawRoom(t *rapid.T, status game.Status) *view.Room {
	mode := rapid.SampledFrom(modes).Draw(t, "mode")
	if mode.Name == "" {
		return nil
	}
	room := &view.Room{
		You: rapid.SampledFrom([]string{"", "0", "가나다라마바사아자차카타파하29"}).Draw(t, "you"), Invites: []string{"ssh 2MWXYQ@host"},
		Snapshot: &view.Snapshot{
			Code: "2MWXYQ", Mode: mode, Length: status.Size, StartsIn: rapid.IntRange(0, 10).Draw(t, "starts in"),
			Phase: rapid.SampledFrom([]view.Phase{view.Waiting, view.Playing, view.Finished}).Draw(t, "phase"),
		},
	}
	var results []run.Result
	for i := range rapid.SampledFrom([]int{0, 1, 3, 30, 200}).Draw(t, "players") {
		results = append(results, run.Result{Success: i%3 == 0, Attempts: 1 + i%status.Size})
		room.Players = append(room.Players, view.Player{
			Name: strings.Repeat("가나다라마바사아자차카타파하", i%2) + fmt.Sprint(i%100), Position: i % (status.Size + 1), Away: i%7 == 3,
			Finished: i%2 == 0, Result: results[i],
		})
	}
	room.Standings = room.Players
	room.Chart = view.NewChart(status.Size, results)
	if mode.Team {
		room.Turn, room.Next = room.You, room.You
	}
	return room
}

func TestEveryStateFitsEveryTerminal(t *testing.T) {
	ts := newTerminals()
	rapid.Check(t, func(t *rapid.T) {
		lang, written := rapid.SampledFrom([]text.Lang{text.Korean, text.English}).Draw(t, "lang"), &script{}
		out := session.NewOutputView(written)
		out.SetLanguage(session.Language(lang))
		g, _ := game.NewBridgeGame([]game.Side(strings.Repeat("U", rapid.IntRange(game.MinSize, game.MaxSize).Draw(t, "size"))))
		for range rapid.IntRange(0, g.Status().Size).Draw(t, "steps") {
			_, _ = g.Move(game.Up)
		}
		if rapid.Bool().Draw(t, "falls") {
			_, _ = g.Move(game.Down)
		}
		status := g.Status()
		state := view.State{Lang: lang, Name: "이름", Game: status, Prompt: view.MovePrompt, Closed: status.Over(), Room: drawRoom(t, status)}
		_, _ = out.PrintMap(status.Steps), out.PrintPrompt(session.MovePrompt)
		if status.Over() {
			_ = out.PrintResult(status)
		}
		for _, kind := range rapid.SliceOfN(rapid.SampledFrom([]view.Kind{view.ErrorEntry, view.ChatEntry, view.ReportEntry, view.DetailsEntry}), 0, 3).Draw(t, "extras") {
			_ = written.Put(view.Line(kind, strings.Repeat("말 words ", rapid.IntRange(1, 9).Draw(t, "words"))))
		}

		m := newModel(&term.Editor{}, nil)
		for _, r := range strings.Repeat("한a\u200b", rapid.IntRange(0, 60).Draw(t, "typed")) {
			m.editor.Press(term.Key{Code: term.KeyRune, Rune: r})
		}
		var p painter
		for range 2 {
			terminal := term.Terminal{
				Colors: term.Colors(rapid.SampledFrom([]uint8{0, 1, 2, 3}).Draw(t, "colors")),
				Width:  rapid.SampledFrom([]int{1, 39, 40, 41, 60, 80, 81, 133, 300}).Draw(t, "width"),
				Height: rapid.SampledFrom([]int{1, 11, 12, 13, 22, 24, 50}).Draw(t, "height"),
			}
			m.resize(terminal)
			m.Update(state)
			m.Update(written.entries)
			drawn := m.draw()
			if len(drawn.rows) != terminal.Height || drawn.width != terminal.Width {
				t.Fatalf("a picture of %d×%d on %+v", drawn.width, len(drawn.rows), terminal)
			}
			ts.check(t, &p, drawn)
			if shown := ts.painted.String(); terminal.Width >= minWidth && terminal.Height >= minHeight && (!strings.Contains(shown, ": D)") || !strings.Contains(shown, "/lang")) {
				t.Fatalf("the prompt or the footer is missing:\n%s", shown)
			}
		}
	})
}

func TestEveryCharacterOfACodeHasItsOwnGlyph(t *testing.T) {
	seen := map[string]rune{}
	for _, r := range "0123456789ABCDEFGHIJKLMNPQRSTUVWXYZ" {
		drawn := strings.Join(large(string(r), "", 10, 1), "\n")
		if other, taken := seen[drawn]; taken || !strings.Contains(drawn, "#") {
			t.Errorf("%c is blank or looks like %c", r, other)
		}
		seen[drawn] = r
	}
}
