package screen

import (
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/charmbracelet/x/vt"

	"glassbridge/e2e/assert"
	"glassbridge/game"
	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/term"
	"glassbridge/session"
)

const (
	up, down, right, left = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
	enter, escape         = "\r", "\x1b"
	roomLink              = "http://192.168.0.10:2280/r/2MWXYQ"
	hostCode              = "2MWXYQ-SECRET"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

// fakeSession records actions, and plays steps and retries if it has a game.
type fakeSession struct {
	next    model.Update
	game    *game.BridgeGame
	actions []model.Action
	answer  func(model.Action)
}

func (*fakeSession) Complete(string) []string { return nil }
func (*fakeSession) Touch()                   {}

func (*fakeSession) Menu() []model.Offer {
	return []model.Offer{
		{Action: model.ShowHistory{}, Group: model.RecordsGroup, Label: "History"},
		{Action: model.SetName{}, Group: model.AccountGroup, Label: "Set your name", Ask: "Your name?"},
		{Action: model.Unlink{ID: "a"}, Group: model.AccountGroup, Label: "Unlink", Confirm: "Your records would be lost."},
	}
}

func (f *fakeSession) Parse(line string) model.Action {
	if side, err := session.ParseMoving(line); err == nil && f.next.State.Prompt == model.MovePrompt {
		return model.Step{Side: side}
	}
	return model.Say{Text: line}
}

func (f *fakeSession) Do(action model.Action) {
	f.actions = append(f.actions, action)
	f.next.Ended = action == model.Quit{}
	if f.answer != nil {
		f.answer(action)
	}
	if f.game == nil {
		return
	}
	switch action := action.(type) {
	case model.Step:
		_, _ = f.game.Move(action.Side)
	case model.Retry:
		_ = f.game.Retry()
	}
	f.next.State = soloState(f.game.Status())
}

func (f *fakeSession) Update() model.Update {
	update := f.next
	f.next.Events, f.next.More = nil, false
	return update
}

func playing(bridge string) *fakeSession {
	g, _ := game.NewBridgeGame([]game.Side(bridge))
	return &fakeSession{game: g, next: model.Update{State: soloState(g.Status())}}
}

func showing(state model.State) *fakeSession { return &fakeSession{next: model.Update{State: state}} }

// window is a screen that runs on an emulated terminal, in virtual time.
type window struct {
	*testing.T
	*fakeSession
	conn     *term.Conn
	keyboard io.WriteCloser
	emulator *vt.Emulator
	writing  sync.Mutex // orders what a timer draws after what the test has read
	sent     strings.Builder
	last     model.Update
	err      error
}

func (w *window) Write(p []byte) (int, error) {
	w.writing.Lock()
	defer w.writing.Unlock()
	w.sent.Write(p)
	// The emulator would block on its answers to these.
	_, err := w.emulator.WriteString(strings.NewReplacer("\x1b[6n", "", askBackground, "").Replace(string(p)))
	return len(p), err
}

var usualTerminal = term.Describe("xterm-256color", nil)

func run(t *testing.T, fake *fakeSession, play func(w *window)) { runOn(t, usualTerminal, fake, play) }

func runOn(t *testing.T, terminal term.Terminal, fake *fakeSession, play func(w *window)) {
	synctest.Test(t, func(t *testing.T) {
		keys, keyboard := io.Pipe()
		defer keyboard.Close()
		w := &window{T: t, fakeSession: fake, keyboard: keyboard, emulator: vt.NewEmulator(terminal.Width, terminal.Height)}
		w.conn = term.NewConn(keys, w, terminal)
		go w.conn.Pump(t.Context())
		go func() { w.last, w.err = Run(t.Context(), configOf(fake, w.conn), fake.Update()) }()
		synctest.Wait()
		play(w)
	})
}

func configOf(fake *fakeSession, conn *term.Conn) Config {
	return Config{
		Conn: conn, Editor: &term.Editor{}, Session: fake, Clock: clock.System{},
		Leave: func(update model.Update) bool { return update.State.Settings.View == model.PlainView },
	}
}

// press sends each argument as one packet.
func (w *window) press(keys ...string) *window {
	for _, key := range keys {
		_, _ = io.WriteString(w.keyboard, key)
		synctest.Wait()
	}
	return w
}

func (w *window) click(text string) *window {
	w.Helper()
	for y, line := range strings.Split(w.emulator.String(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			return w.press(fmt.Sprintf("\x1b[<0;%d;%dM", term.UTF8.Width(before)+1, y+1))
		}
	}
	w.Fatalf("%q is not on the screen:\n%s", text, w.emulator)
	return w
}

// pass lets virtual time pass, and returns what was sent in it.
func (w *window) pass(d time.Duration) string {
	w.writing.Lock()
	before := w.sent.Len()
	w.writing.Unlock()
	time.Sleep(d)
	synctest.Wait()
	return w.sent.String()[before:]
}

func (w *window) tell(state model.State, events ...model.Event) *window {
	w.next = model.Update{State: state, Events: events}
	w.conn.Wake()
	synctest.Wait()
	return w
}

func (w *window) see(texts ...string) *window {
	w.Helper()
	assert.Contains(w, w.emulator.String(), texts...)
	return w
}

func (w *window) seeNo(texts ...string) *window {
	w.Helper()
	assert.Lacks(w, w.emulator.String(), texts...)
	return w
}

// did checks the actions since it was last called.
func (w *window) did(want ...model.Action) *window {
	w.Helper()
	if !slices.Equal(w.actions, want) {
		w.Fatalf("the actions were %#v, want %#v\n%s", w.actions, want, w.emulator)
	}
	w.actions = nil
	return w
}

func (w *window) mouseIsOn() bool {
	return strings.LastIndex(w.sent.String(), mouseOn) > strings.LastIndex(w.sent.String(), mouseOff)
}

func english(message *i18n.Message, args ...any) string { return message.In(i18n.English, args...) }

func baseState(offers ...model.Offer) model.State {
	return model.State{
		Lang: i18n.English, Player: model.Player{Name: "brave-otter-1234"}, Settings: model.Settings{Animation: true},
		Offers: offers,
	}
}

func homeState() model.State {
	state := baseState(
		model.Offer{Action: model.NewGame{Length: 5}, Group: model.MainGroup, Label: "A bridge of 5", Default: true},
		model.Offer{Action: model.JoinPublic{Mode: model.Survival}, Group: model.MainGroup, Label: "Survival", Detail: "One bridge, one crowd."},
		model.Offer{Action: model.PlayDaily{}, Group: model.MainGroup, Label: "Daily challenge"},
		model.Offer{Action: model.SetLanguage{Lang: i18n.Korean}, Group: model.SettingsGroup, Label: "한국어", Command: "/lang ko"},
	)
	state.Prompt, state.Question = model.LengthPrompt, "Enter the length of the bridge."
	state.Home = &model.Home{News: []string{"3 online"}}
	return state
}

func soloState(status game.Status) model.State {
	var state model.State
	switch status.State {
	case game.Crossing:
		state = baseState(
			model.Offer{Action: model.Step{Side: game.Up}, Group: model.AnswerGroup, Label: "Up"},
			model.Offer{Action: model.Step{Side: game.Down}, Group: model.AnswerGroup, Label: "Down"},
		)
		state.Prompt, state.Question = model.MovePrompt, "Choose a pane to step on. (up: U, down: D)"
	case game.Fallen:
		state = baseState(
			model.Offer{Action: model.Retry{}, Group: model.AnswerGroup, Label: "Retry", Default: true},
			model.Offer{Action: model.GiveUp{}, Group: model.AnswerGroup, Label: "Give up", Command: "Q"},
		)
		state.Prompt, state.Question = model.RetryPrompt, "Try again? (retry: R, quit: Q)"
	default:
		state = baseState(model.Offer{Action: model.NewGame{Length: status.Size}, Group: model.MainGroup, Label: "Play again", Default: true})
		state.Prompt, state.Question = model.AgainPrompt, "Another game?"
		state.Summary = &model.Summary{Lines: session.ResultLines(status, session.English), Details: []string{"Slips 0, time 3.2 s"}}
	}
	state.Game = &model.Game{Status: status, ID: "game", Mode: model.Solo}
	return state
}

func statusAfter(bridge, moves string) game.Status {
	g, _ := game.NewBridgeGame([]game.Side(bridge))
	for _, side := range []game.Side(moves) {
		_, _ = g.Move(side)
	}
	return g.Status()
}

// roomState returns a room of ten columns as its last player sees it.
func roomState(mode model.Mode, phase model.Phase, people int) model.State {
	state := baseState(model.Offer{Action: model.StartRound{}, Group: model.MainGroup, Label: "Start", Default: true})
	snapshot := &model.Snapshot{Code: "2MWXYQ", Plan: model.Plan{Mode: mode, Length: 10}, Phase: phase, Round: 2, Started: time.Now()}
	room := &model.Room{
		Snapshot: snapshot, You: model.Self{ID: model.ParticipantID(people), PIN: "4821", HostCode: hostCode},
		Status: "Waiting for the host.", Link: roomLink, Invites: []string{"ssh -p 2222 2MWXYQ@192.168.0.10", "telnet 192.168.0.10 2323"},
	}
	for i := range people {
		id, name := model.ParticipantID(i+1), fmt.Sprintf([]string{"Mina%d", "김민준%d", "brave-otter-%04d"}[i%3], i+1)
		snapshot.Seats = append(snapshot.Seats, model.Person{ID: id, Name: name, Host: i == 0})
		snapshot.Chat = append(snapshot.Chat, model.ChatLine{Name: name, Text: fmt.Sprint("hello ", i+1)})
		room.Totals = append(room.Totals, model.Score{ID: id, Rank: i + 1, Name: name, Points: 1000 - i})
		reached := 8 - 6*i/people
		snapshot.Standings = append(snapshot.Standings, model.Standing{
			ID: id, Name: name, Position: i % (reached + 1), Reached: reached, Lives: 2 - i%2, Prize: 300 * (i % 3), Result: model.Result{Attempts: 3},
		})
	}
	switch phase {
	case model.PhasePlaying:
		state = soloState(statusAfter("UDUUDUDDUU", "UDU"))
		room.You.Entered, room.You.Playing, room.You.MayMove = true, true, true
	case model.PhaseFinished:
		ended := soloState(statusAfter("UDUUDUDDUU", "UDUUDUDDUU"))
		state.Game, state.Summary, room.You.Entered = ended.Game, ended.Summary, true
	default:
	}
	switch {
	case phase == model.PhaseWaiting:
	case mode == model.Survival:
		jumpers := []model.Jumper{{ID: 1, Name: "Mina1"}, {ID: 2, Name: "김민준2"}}
		snapshot.Beat = &model.Beat{
			Column: 4, Prize: 600, Ends: time.Now().Add(6 * time.Second), Alive: people, Chosen: 2, Pushed: jumpers[1], Path: state.Game.Steps,
			Reveal: &model.Reveal{Column: 3, Holds: game.Up, Winners: jumpers[:1], Fallen: jumpers[1:], Share: 600},
		}
	case mode == model.Relay && phase == model.PhasePlaying:
		room.Turn, room.Next, room.TurnLeft = "Mina1", "김민준2", 12
	case mode == model.Class && phase == model.PhaseFinished:
		snapshot.Chart = model.Tally{Rounds: 2, Counts: []int{1, 0, 1, 2, 5, 8, 12, 7, 4, 1, 0, 0}}.Chart()
		room.You.Bin = 5
	}
	state.Room, state.Title = room, "Room 2MWXYQ"
	return state
}

func asWatcher(state model.State) model.State {
	if state.Game != nil {
		state.Room.Leader = state.Game.Steps
	}
	state.Room.You = model.Self{Watching: true}
	state.Game, state.Summary, state.Prompt, state.Question = nil, nil, model.NoPrompt, ""
	return state
}

// everyState returns a state of each kind, by name.
func everyState() map[string]model.State {
	long := strings.Repeat("UD", 10)
	states := map[string]model.State{
		"home": homeState(), "start": soloState(statusAfter(long, "")), "fallen": soloState(statusAfter("UDUUD", "UDD")),
		"won": soloState(statusAfter("UDUUD", "UDUUD")), "long": soloState(statusAfter(long, long)),
		"countdown": roomState(model.Race, model.PhaseWaiting, 6), "finale": asWatcher(roomState(model.Race, model.PhaseFinished, 6)),
	}
	states["countdown"].Room.StartsIn = 3
	states["finale"].Room.Champions = states["finale"].Room.Totals[:1]
	for _, mode := range model.RoomModes() {
		for _, phase := range []model.Phase{model.PhaseWaiting, model.PhasePlaying, model.PhaseFinished} {
			for _, people := range []int{6, 200} {
				name := fmt.Sprintf("%s-%s-%d", mode, phase, people)
				states[name], states[name+"-watching"] = roomState(mode, phase, people), asWatcher(roomState(mode, phase, people))
			}
		}
	}
	return states
}

func reportOf(action model.Action, events ...model.Event) model.Report {
	return model.Report{Action: action, Title: "Report", Events: slices.Values(events)}
}
