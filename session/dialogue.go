// Package session is the game's dialogue: InputView reads the answers,
// OutputView writes the text, and Dialogue alternates between them. The console,
// SSH and telnet all play through it.
package session

import (
	"cmp"
	"errors"

	"glassbridge/game"
	"glassbridge/internal/i18n"
)

// maxWrong wrong answers in a row come from a program that is not playing.
const maxWrong = 100

// Prompt is one of the game's questions.
type Prompt int

// The questions. The zero Prompt is none of them.
const (
	LengthPrompt Prompt = iota + 1
	MovePrompt
	RetryPrompt
)

// PromptFor returns the question that a started game asks, if it is not over.
func PromptFor(status game.Status) Prompt {
	switch status.State {
	case game.Crossing:
		return MovePrompt
	case game.Fallen:
		return RetryPrompt
	default:
		return 0
	}
}

func (p Prompt) in(lang i18n.Lang) string {
	switch p {
	case LengthPrompt:
		return i18n.AskLength.In(lang)
	case MovePrompt:
		return i18n.AskMove.In(lang)
	case RetryPrompt:
		return i18n.AskRetry.In(lang)
	default:
		return ""
	}
}

// Game is what a Dialogue plays: a game of one's own, or a seat in a shared one.
// An error that wraps game.ErrArgument or game.ErrState is shown to the player,
// and the dialogue goes on.
type Game interface {
	// Prompt returns the question to ask now.
	Prompt() Prompt
	// Begin builds the bridge, in answer to LengthPrompt.
	Begin(size int) error
	// Move answers MovePrompt and returns the game just after the step.
	Move(side game.Side) (game.Status, error)
	// Decide answers RetryPrompt.
	Decide(command GameCommand) error
}

// Dialogue asks questions and acts on the answers.
type Dialogue struct {
	in       *InputView
	out      *OutputView
	standing string // the question that was printed and is not yet answered
	wrong    int
}

// NewDialogue returns a dialogue between two views.
func NewDialogue(in *InputView, out *OutputView) *Dialogue {
	return &Dialogue{in: in, out: out}
}

// Step asks g's question, reads one line and applies it. A wrong answer is
// reported to the player and is no error. Step returns a *CommandError for a
// command, the views' errors, and an error after 100 wrong answers in a row or
// game.MaxMoves moves. When a read was interrupted, the next Step does not
// print the same question again.
func (d *Dialogue) Step(g Game) error {
	prompt := g.Prompt()
	return d.exchange(prompt.in(d.out.lang), func() error { return d.answer(g, prompt) })
}

// Ask is Step for a question of the caller's own, which may be empty. Accept
// gets the trimmed line, and refuses it as a Game would.
func (d *Dialogue) Ask(question string, accept func(line string) error) error {
	return d.exchange(question, func() error {
		line, err := d.in.readAnswer()
		if err != nil {
			return err
		}
		return accept(line)
	})
}

// Repeat makes the next Step or Ask print its question in any case.
func (d *Dialogue) Repeat() { d.standing = "" }

func (d *Dialogue) exchange(question string, act func() error) error {
	if question != d.standing && question != "" {
		if err := d.out.printQuestion(question); err != nil {
			return err
		}
	}
	d.standing = question
	err := act()
	_, command := errors.AsType[*CommandError](err)
	switch {
	case err == nil:
		d.standing, d.wrong = "", 0
	case command:
		d.standing = ""
	case errors.Is(err, game.ErrArgument), errors.Is(err, game.ErrState):
		d.standing = ""
		return d.refuse(err, question != "")
	}
	return err
}

func (d *Dialogue) refuse(err error, counts bool) error {
	if counts {
		d.wrong++
	}
	if d.wrong >= maxWrong {
		return i18n.TooManyWrong
	}
	return d.out.PrintError(err)
}

func (d *Dialogue) answer(g Game, prompt Prompt) error {
	switch prompt {
	case LengthPrompt:
		size, err := d.in.ReadBridgeSize()
		if err != nil {
			return err
		}
		return g.Begin(size)
	case MovePrompt:
		return d.move(g)
	case RetryPrompt:
		command, err := d.in.ReadGameCommand()
		if err != nil {
			return err
		}
		return g.Decide(command)
	default:
		return errors.New("session: the game has no question to ask")
	}
}

func (d *Dialogue) move(g Game) error {
	side, err := d.in.ReadMoving()
	if err != nil {
		return err
	}
	status, err := g.Move(side)
	if err != nil {
		return err
	}
	err = d.out.PrintMap(status.Steps)
	if status.State == game.Exhausted {
		return cmp.Or[error](err, i18n.TooManyMoves)
	}
	return err
}
