package screen

import (
	"context"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/ui/term"
	"glassbridge/internal/view"
)

// window is a model in a window without colours, with a clock that the test moves.
type window struct {
	*screenModel
	t       *testing.T
	answers []string
}

func openWindow(t *testing.T, width, height int) *window {
	w := &window{t: t}
	w.screenModel = newModel(&term.Editor{}, func(outcome term.Outcome) { w.answers = append(w.answers, outcome.Line) })
	w.terminal = term.Terminal{Kind: term.Display, Width: width, Height: height}
	w.now = time.Unix(1, 0)
	return w
}

// show gives the model a state, in English, and entries.
func (w *window) show(state view.State, entries ...view.Entry) *window {
	state.Lang = i18n.English
	w.follow(&state)
	w.absorb(entries)
	return w
}

func (w *window) hit(codes ...term.KeyCode) *window {
	for _, code := range codes {
		w.View() // as a person looks before each key
		w.press(term.Key{Code: code})
	}
	return w
}

func (w *window) typeIn(letters string) *window {
	for _, letter := range letters {
		w.press(term.Key{Code: term.KeyRune, Rune: letter})
	}
	return w
}

func (w *window) shows(texts ...string) *window {
	w.t.Helper()
	for _, want := range texts {
		if shown := w.View(); !strings.Contains(shown, want) {
			w.t.Errorf("%q is missing from:\n%s", want, shown)
		}
	}
	return w
}

func (w *window) showsMatch(pattern string) *window {
	w.t.Helper()
	if shown := w.View(); !regexp.MustCompile(pattern).MatchString(shown) {
		w.t.Errorf("nothing matches %q in:\n%s", pattern, shown)
	}
	return w
}

func (w *window) hides(texts ...string) *window {
	w.t.Helper()
	for _, unwanted := range texts {
		if shown := w.View(); strings.Contains(shown, unwanted) {
			w.t.Errorf("%q is in:\n%s", unwanted, shown)
		}
	}
	return w
}

func (w *window) answered(want ...string) *window {
	w.t.Helper()
	if strings.Join(w.answers, "|") != strings.Join(want, "|") || len(w.answers) != len(want) {
		w.t.Errorf("the answers are %q, not %q", w.answers, want)
	}
	return w
}

// stateAfter returns a game on ten columns whose upper panes hold.
func stateAfter(moves string) view.State {
	g, _ := game.NewBridgeGame([]game.Side("UUUUUUUUUU"))
	for _, side := range []game.Side(moves) {
		_, _ = g.Move(side)
	}
	state := view.State{Lang: i18n.Korean, Name: "민지", Prompt: view.MovePrompt, Game: g.Status()}
	if state.Game.State == game.Fallen {
		state.Prompt = view.RetryPrompt
	}
	if state.Game.Over() {
		state.Prompt = view.NoPrompt
		state.Closed = true
	}
	return state
}

const acrossMoves = "UUUUUUUUUU"

var (
	race  = view.Mode{Name: "race", Title: i18n.ModeRace, About: i18n.AboutRace}
	relay = view.Mode{Name: "relay", Title: i18n.ModeRelay, About: i18n.AboutRelay, Team: true}
	class = view.Mode{Name: "class", Title: i18n.ModeClass, About: i18n.AboutClass, Led: true}
)

const invite = "Join: ssh -p 2222 2MWXYQ@192.168.0.10"

// roomOf returns a private room as the last of its players, p1 to pN, sees it.
func roomOf(mode view.Mode, phase view.Phase, players int) *view.Room {
	snapshot := &view.Snapshot{Code: "2MWXYQ", Mode: mode, Length: 10, Phase: phase}
	for i := range players {
		name := "p" + strconv.Itoa(i+1)
		snapshot.Players = append(snapshot.Players, &view.Player{Name: name})
		if phase == view.Finished {
			snapshot.Totals = append(snapshot.Totals, view.Score{Rank: i + 1, Name: name, Points: 100 - i})
		}
	}
	snapshot.Standings = snapshot.Players
	return &view.Room{Snapshot: snapshot, You: "p" + strconv.Itoa(players), Invites: []string{invite}, Status: "Waiting."}
}

func asTeacher(room *view.Room) view.State {
	room.You = "teacher"
	room.Host = true
	room.Teacher = true
	return view.State{Room: room}
}

var sizes = [][2]int{{40, 12}, {80, 24}, {200, 55}}

// sentTo returns what a Screen writes to a terminal that types some keys and hangs up.
func sentTo(t *testing.T, keys string, state view.State) (beforeClose, atClose string) {
	var sent strings.Builder
	conn := term.NewConn(strings.NewReader(keys), &sent, term.Describe("xterm", nil))
	pumped := make(chan struct{})
	go func() {
		defer close(pumped)
		conn.Pump(context.Background())
	}()
	s := New(conn, &term.Editor{}, false)
	for {
		if _, err := s.ReadLine(t.Context(), &state); err != nil {
			if !errors.Is(err, io.EOF) {
				t.Error(err)
			}
			break
		}
	}
	<-pumped
	beforeClose = sent.String()
	s.Close()
	_ = conn.Flush()
	return beforeClose, strings.TrimPrefix(sent.String(), beforeClose)
}
