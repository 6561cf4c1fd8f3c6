package screen

import (
	"io"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/vt"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/ui/term"
	"glassbridge/internal/view"
)

// display is a terminal that Bubble Tea's own renderer writes to.
type display struct {
	emulator *vt.Emulator
	frames   chan string // holds the latest
}

func (d display) Write(p []byte) (int, error) {
	n, err := d.emulator.Write(p)
	select {
	case <-d.frames:
	default:
	}
	d.frames <- d.emulator.String()
	return n, err
}

func (d display) await(t *testing.T, want string) {
	t.Helper()
	timeout := time.After(10 * time.Second)
	for shown := ""; !strings.Contains(shown, want); {
		select {
		case shown = <-d.frames:
		case <-timeout:
			t.Fatalf("%q is not on the screen:\n%s", want, shown)
		}
	}
}

func TestAGameIsPlayedUnderAStockProgram(t *testing.T) {
	t.Parallel()
	answers := make(chan term.Outcome, 1)
	keys, keyboard := io.Pipe()
	shown := display{vt.NewEmulator(80, 24), make(chan string, 1)}
	m := newModel(&term.Editor{}, func(outcome term.Outcome) { answers <- outcome })
	program := tea.NewProgram(m, tea.WithInput(keys), tea.WithOutput(shown), tea.WithAltScreen())
	ended := make(chan error)
	go func() {
		_, err := program.Run()
		ended <- err
	}()
	defer func() {
		program.Quit()
		_ = keyboard.Close()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	}()

	g, _ := game.NewBridgeGame([]game.Side("UDU"))
	program.Send(tea.WindowSizeMsg{Width: 80, Height: 24})
	program.Send(view.State{Lang: i18n.English, Game: g.Status(), Prompt: view.MovePrompt})
	for _, turn := range []struct{ typed, shown string }{
		{"\x1b[A", "[ O ]"},
		{"U\r", "[ O | X ]"},
		{"Q\x7fR\r", "Attempts 2"},
		{"\x1b[A", "[ O ]"},
		{"\x1b[B", "[   | O ]"},
		{"U\r", i18n.Attempts.In(i18n.English, 2)},
	} {
		_, _ = io.WriteString(keyboard, turn.typed)
		var err error
		if answer := <-answers; answer.Line == "R" {
			err = g.Retry()
		} else {
			_, err = g.Move(game.Side(answer.Line[0]))
		}
		if err != nil {
			t.Fatalf("after %q: %v", turn.typed, err)
		}
		state := view.State{Lang: i18n.English, Game: g.Status(), Prompt: view.MovePrompt, Closed: g.Status().Over()}
		if state.Game.State == game.Fallen {
			state.Prompt = view.RetryPrompt
		}
		program.Send(state)
		shown.await(t, turn.shown)
	}
}
