// Command stock is the game written the usual way for Wish: the bubbletea
// middleware, the default renderer, Lip Gloss and a text input. It has no
// records, limits or effects, and its cursor does not blink.
package main

import (
	"crypto/ed25519"
	"fmt"
	"log"
	"net"
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/ssh"
	"github.com/charmbracelet/wish"
	"github.com/charmbracelet/wish/activeterm"
	"github.com/charmbracelet/wish/bubbletea"
	gossh "golang.org/x/crypto/ssh"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/session"
)

func main() {
	srv, err := wish.NewServer(
		func(s *ssh.Server) error {
			_, key, _ := ed25519.GenerateKey(nil) // the system's generator does not fail
			signer, err := gossh.NewSignerFromKey(key)
			s.AddHostKey(signer)
			return err
		},
		wish.WithPublicKeyAuth(func(ssh.Context, ssh.PublicKey) bool { return true }),
		wish.WithMiddleware(bubbletea.Middleware(newModel), activeterm.Middleware()),
	)
	if err != nil {
		log.Fatal(err)
	}
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("ssh -p %d 127.0.0.1\nHost keys:\n", l.Addr().(*net.TCPAddr).Port)
	log.Fatal(srv.Serve(l))
}

type model struct {
	input                            textinput.Model
	game                             *game.BridgeGame
	failure                          string
	title, held, broken, glass, hint lipgloss.Style
}

func newModel(s ssh.Session) (tea.Model, []tea.ProgramOption) {
	plain := bubbletea.MakeRenderer(s).NewStyle()
	m := model{
		input: textinput.New(), title: plain.Bold(true).Foreground(lipgloss.Color("32")),
		held: plain.Bold(true).Foreground(lipgloss.Color("28")), broken: plain.Bold(true).Foreground(lipgloss.Color("160")),
		glass: plain.Foreground(lipgloss.Color("16")).Background(lipgloss.Color("117")), hint: plain.Foreground(lipgloss.Color("244")),
	}
	m.input.Cursor.SetMode(cursor.CursorStatic)
	m.input.Focus()
	return m, []tea.ProgramOption{tea.WithAltScreen()}
}

func (model) Init() tea.Cmd { return nil }

func (m model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if key, ok := msg.(tea.KeyMsg); ok {
		switch key.String() {
		case "ctrl+c":
			return m, tea.Quit
		case "up":
			return m.answer("U"), nil
		case "down":
			return m.answer("D"), nil
		case "enter":
			return m.answer(m.input.Value()), nil
		}
	}
	var cmd tea.Cmd
	m.input, cmd = m.input.Update(msg)
	return m, cmd
}

func (m model) answer(line string) model {
	m.input.Reset()
	err := game.ErrArgument
	switch {
	case m.game == nil || m.game.Status().Over():
		size, _ := strconv.Atoi(line) // 0 is refused too
		var bridge []game.Side
		bridge, err = game.NewBridgeMaker(game.BridgeRandomNumberGenerator{}).MakeBridge(size)
		if err == nil {
			m.game, err = game.NewBridgeGame(bridge)
		}
	case line == "R":
		err = m.game.Retry()
	case line == "Q":
		err = m.game.GiveUp()
	case len(line) == 1:
		_, err = m.game.Move(game.Side(line[0]))
	}
	m.failure = ""
	if err != nil {
		m.failure = "[ERROR] " + err.Error()
	}
	return m
}

func (m model) View() string {
	const ko = i18n.Korean
	rows := []string{m.title.Render(i18n.Start.In(ko)), ""}
	prompt := i18n.AskLength
	if m.game != nil {
		status := m.game.Status()
		rows = append(rows, fmt.Sprintf("진행 %d/%d   시도 %d   실수 %d", status.Position(), status.Size, status.Attempts, status.Slips),
			"", strings.Repeat("    ", max(len(status.Steps)-1, 0))+m.held.Render("  웃"), m.lane(status, game.Up), m.lane(status, game.Down), "")
		switch session.PromptFor(status) {
		case session.MovePrompt:
			prompt = i18n.AskMove
		case session.RetryPrompt:
			prompt = i18n.AskRetry
		default:
			rows = append(rows, i18n.Final.In(ko), i18n.Attempts.In(ko, status.Attempts))
		}
	}
	return strings.Join(append(rows, m.broken.Render(m.failure), prompt.In(ko), m.input.View(), m.hint.Render(i18n.KeysMove.In(ko))), "\n")
}

func (m model) lane(status game.Status, side game.Side) string {
	panes := make([]string, len(status.Steps))
	for i, step := range status.Steps {
		switch {
		case step.Side != side:
			panes[i] = " "
		case step.Held:
			panes[i] = m.held.Render("O")
		default:
			panes[i] = m.broken.Render("X")
		}
	}
	return "[ " + strings.Join(panes, " | ") + " ]" + m.glass.Render(strings.Repeat(" ? |", status.Size-len(panes)))
}
