package screen

import (
	"fmt"
	"io"
	"runtime/debug"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"glassbridge/internal/ui/term"
	"glassbridge/internal/view"
)

// batch is all that a session has for its model, in one trip to the program.
type batch struct {
	arrowMoved bool // an arrow was taken as a move, before the entries were put
	now        time.Time
	terminal   term.Terminal
	encoding   term.Encoding
	state      *view.State
	entries    []view.Entry
	key        term.Key
}

// program is the model as the server runs it: in a tea.Program with no input
// reader, no renderer and no ticker.
type program struct {
	model   *screenModel
	tea     *tea.Program
	outcome term.Outcome  // of the last batch's key
	applied chan struct{} // receives after each batch, and is closed at the end
	crash   error         // set before that
}

func startProgram(editor *term.Editor, mayNeedEncoding bool) *program {
	p := &program{applied: make(chan struct{}, 1)}
	p.model = newModel(editor, func(outcome term.Outcome) { p.outcome = outcome })
	p.model.mayNeedEncoding = mayNeedEncoding
	p.tea = tea.NewProgram(p,
		tea.WithInput(nil), tea.WithOutput(io.Discard), tea.WithEnvironment([]string{}),
		tea.WithoutRenderer(), tea.WithoutSignalHandler(), tea.WithoutCatchPanics())
	go p.run()
	return p
}

func (p *program) run() {
	defer close(p.applied)
	defer func() {
		if cause := recover(); cause != nil {
			p.crash = fmt.Errorf("%v\n%s", cause, debug.Stack())
			p.tea.Kill()
		}
	}()
	_, p.crash = p.tea.Run()
}

// send waits until the model has taken a batch. A panic in the program goes on in the caller.
func (p *program) send(b *batch) term.Outcome {
	p.outcome = term.Outcome{}
	p.tea.Send(b)
	if _, running := <-p.applied; !running {
		panic(p.crash)
	}
	return p.outcome
}

func (p *program) stop() {
	p.tea.Quit()
	<-p.applied
}

func (*program) Init() tea.Cmd { return nil }

// Update does for a batch what the model's own Update does for each of its parts.
func (p *program) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	b, isBatch := msg.(*batch)
	if !isBatch {
		return p, nil
	}
	m := p.model
	m.setTime(b.now)
	m.terminal = b.terminal
	m.encoding = b.encoding
	if b.arrowMoved {
		m.clearForAnswer()
	}
	m.follow(b.state)
	m.absorb(b.entries)
	if b.key.Code != 0 {
		m.press(b.key)
	}
	p.applied <- struct{}{}
	return p, nil
}

// View is empty, since there is no renderer to give it to. Bubble Tea would
// have a picture drawn after every message, and the session wants one only
// when it has dealt with all the keys that have arrived.
func (*program) View() string { return "" }
