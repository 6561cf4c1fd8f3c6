package screen

import (
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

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

func anyRoom(t *rapid.T, status game.Status) *view.Room {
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
	t.Parallel()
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
		state := view.State{Lang: lang, Name: "이름", Game: status, Prompt: view.MovePrompt, Closed: status.Over(), Room: anyRoom(t, status)}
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
			m.terminal = terminal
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
	t.Parallel()
	seen := map[string]rune{}
	for _, r := range "0123456789ABCDEFGHIJKLMNPQRSTUVWXYZ" {
		b := borrowSheet(look{}).newBlock(10, glyphHeight)
		drawLarge(b, vital, string(r), glyphHeight)
		drawn := picture{block: b}.String()
		if other, taken := seen[drawn]; taken || !strings.Contains(drawn, "#") {
			t.Errorf("%c is blank or looks like %c", r, other)
		}
		seen[drawn] = r
	}
}
