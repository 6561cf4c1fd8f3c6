package screen

import (
	"io"
	"strings"
	"sync"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/vt"

	"glassbridge/e2e/assert"
)

// lockedEmulator is a terminal that Bubble Tea's own renderer writes to.
type lockedEmulator struct {
	sync.Mutex
	emulator *vt.Emulator
}

func (l *lockedEmulator) Write(p []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.emulator.Write(p)
}

func (l *lockedEmulator) shows(text string) bool {
	l.Lock()
	defer l.Unlock()
	return strings.Contains(l.emulator.String(), text)
}

func TestAGameIsPlayedUnderAStockProgram(t *testing.T) {
	t.Parallel()
	fake := playing("UDU")
	keys, keyboard := io.Pipe()
	defer keyboard.Close()
	terminal := &lockedEmulator{emulator: vt.NewEmulator(80, 24)}
	var program *tea.Program
	s := newScreen(configOf(fake, nil), func() { program.Send(refreshMsg{}) }, fake.Update())
	program = tea.NewProgram(s, tea.WithInput(keys), tea.WithOutput(terminal), tea.WithAltScreen(), tea.WithContext(t.Context()))
	ended := make(chan error, 1)
	go func() {
		_, err := program.Run()
		ended <- err
	}()

	for _, turn := range []struct{ typed, shown string }{
		{up, "[ O ]"}, {"U\r", "[ O | X ]"}, {enter, "Attempts 2"}, {up, "[ O ]"}, {down, "[   | O ]"}, {"D\x7fU\r", "Total attempts: 2"},
	} {
		_, _ = io.WriteString(keyboard, turn.typed)
		assert.Eventually(t, turn.shown, func() bool { return terminal.shows(turn.shown) })
	}
	_, _ = io.WriteString(keyboard, "\x03")
	assert.NoError(t, <-ended)
}
