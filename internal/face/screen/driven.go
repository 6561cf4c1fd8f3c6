package screen

import (
	tea "github.com/charmbracelet/bubbletea"

	"glassbridge/internal/term"
	"glassbridge/internal/view"
)

// batch is all that a session has for its model, in one trip to the program.
type batch struct {
	arrowMoved bool // an arrow was taken as a move, before the entries were put
	terminal   term.Terminal
	state      *view.State
	entries    []view.Entry
	key        term.Key // or the zero Key, which asks for the picture
}

// reply is the program's answer to a batch.
type reply struct {
	outcome    term.Outcome
	picture    picture
	arrowsMove bool // the next key is a move if it is an arrow
}

// driven is the model as the server runs it, with the painter in place of
// Bubble Tea's renderer. It draws when a session asks, and not after every message.
type driven struct {
	model   *model
	replies chan<- reply
	wake    func()       // asks the session for a paint
	outcome term.Outcome // of the key in hand
}

func (d *driven) Init() tea.Cmd { return d.model.Init() }

// View is empty, since the program has no renderer to give it to.
func (*driven) View() string { return "" }

func (d *driven) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	b, isBatch := msg.(batch)
	m := d.model
	if !isBatch { // one of the model's own timers
		_, cmd := m.Update(msg)
		d.wake()
		return d, cmd
	}
	if b.arrowMoved {
		m.clearForAnswer()
	}
	m.resize(b.terminal)
	cmd := m.follow(b.state)
	m.absorb(b.entries)
	if b.key.Code == 0 {
		d.replies <- reply{picture: m.draw(), arrowsMove: m.moving() && !m.paging}
		return d, cmd
	}
	d.outcome = term.Outcome{}
	m.press(b.key)
	d.replies <- reply{outcome: d.outcome}
	return d, cmd
}
