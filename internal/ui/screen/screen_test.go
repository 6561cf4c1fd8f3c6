package screen

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/term"
	"glassbridge/internal/view"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

const longName = "가나다라마바사아자차카타파하"

func oneOf[V any](t *rapid.T, label string, values ...V) V {
	return rapid.SampledFrom(values).Draw(t, label)
}

func anyGame(t *rapid.T) game.Status {
	size := rapid.IntRange(game.MinSize, game.MaxSize).Draw(t, "size")
	g, _ := game.NewBridgeGame([]game.Side(strings.Repeat("U", size)))
	for range rapid.IntRange(0, size).Draw(t, "steps") {
		_, _ = g.Move(game.Up)
	}
	if rapid.Bool().Draw(t, "falls") {
		_, _ = g.Move(game.Down)
	}
	return g.Status()
}

func anyRoom(t *rapid.T, length int) *view.Room {
	mode := oneOf(t, "mode", race, relay, class)
	room := roomOf(mode, oneOf(t, "phase", view.Waiting, view.Playing, view.Finished), oneOf(t, "players", 0, 1, 3, 30, 200))
	room.Length = length
	room.You = oneOf(t, "you", "", "0", longName+"29")
	room.Host = rapid.Bool().Draw(t, "host")
	room.StartsIn = oneOf(t, "starts in", 0, 0, 3, 10)
	room.Link = oneOf(t, "link", "", roomLink, roomLink+strings.Repeat("/long", 30))
	room.Coming = view.Plan{Mode: race, Length: length}
	room.Own = rapid.IntRange(0, length+1).Draw(t, "own")
	var results []model.Result
	for i := range room.Players {
		results = append(results, model.Result{Success: i%3 == 0, Attempts: 1 + i%length, Bot: i%11 == 5})
		room.Players[i] = &view.Player{
			Result: results[i], Name: strings.Repeat(longName, i%2) + fmt.Sprint(i%100),
			Position: i % (length + 1), Away: i%7 == 3, Finished: i%2 == 0,
		}
	}
	for i := range room.Totals {
		room.Totals[i].Name = room.Players[i].Name
	}
	if mode.Led {
		room.Chart = view.NewChart(length, results)
	}
	if mode.Team {
		room.Turn = room.You
		room.TurnLeft = 15
	}
	return room
}

func anyState(t *rapid.T) view.State {
	state := view.State{Lang: oneOf(t, "lang", i18n.Korean, i18n.English), Name: longName, Prompt: view.MovePrompt, Home: homeState().Home}
	status := anyGame(t)
	if oneOf(t, "has a game", true, true, false) {
		state.Game = status
		state.Closed = status.Over()
	}
	if oneOf(t, "in a room", true, true, false) {
		state.Room = anyRoom(t, status.Size)
	}
	return state
}

func anyEntry(t *rapid.T) view.Entry {
	words := strings.Repeat("말 words ", rapid.IntRange(1, 40).Draw(t, "words"))
	kind := oneOf(t, "kind", view.ChatEntry, view.NewsEntry, view.ReportEntry, view.DetailsEntry, view.MessageEntry,
		view.SecretEntry, view.LinkEntry, view.TableEntry, view.ReplayEntry, view.ErrorEntry)
	entry := view.Line(kind, words)
	switch kind {
	case view.LinkEntry:
		entry.Link = &view.Link{URL: roomLink}
	case view.TableEntry:
		entry = tableOfGames(oneOf(t, "games", 0, 1, 30))
	case view.ReplayEntry:
		entry = replayOf()
	default:
	}
	return entry
}

func TestEveryStateFitsEveryTerminal(t *testing.T) {
	t.Parallel()
	ts := newTerminals()
	rapid.Check(t, func(t *rapid.T) {
		m := newModel(&term.Editor{}, func(term.Outcome) {})
		state := anyState(t)
		m.follow(&state)
		m.absorb([]view.Entry{view.Line(view.PromptEntry, i18n.AskMove.In(state.Lang))})
		m.absorb(rapid.SliceOfN(rapid.Custom(anyEntry), 0, 3).Draw(t, "entries"))
		for _, r := range strings.Repeat("한a\u200b", oneOf(t, "typed", 0, 0, 1, 60)) {
			m.editor.Press(term.Key{Code: term.KeyRune, Rune: r})
		}
		var p painter
		for range 3 {
			m.terminal = term.Terminal{
				Colors: oneOf(t, "colors", term.NoColors, term.Colors16, term.Colors256, term.TrueColors),
				Width:  oneOf(t, "width", 1, 39, 40, 41, 60, 72, 80, 81, 120, 133, 300),
				Height: oneOf(t, "height", 1, 11, 12, 13, 20, 24, 36, 55),
			}
			drawn := m.draw()
			if len(drawn.rows) != m.terminal.Height || drawn.width != m.terminal.Width {
				t.Fatalf("a picture of %d×%d on %+v", drawn.width, len(drawn.rows), m.terminal)
			}
			ts.check(t, &p, drawn)
			drawn.release()
			shown := ts.painted.String()
			hasRoom := m.terminal.Width >= minWidth && m.terminal.Height >= minHeight
			if hasRoom && (!strings.Contains(shown, ": D)") || !strings.Contains(shown, "/lang")) {
				t.Fatalf("the prompt or the footer is missing:\n%s", shown)
			}
			m.setTime(m.now.Add(4 * time.Second))
			m.press(term.Key{Code: oneOf(t, "key", term.KeyDown, term.KeyUp, term.KeyEnd, term.KeyPageUp, term.KeyLeft, term.KeyEnter)})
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
