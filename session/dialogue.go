// Package session is the console game: its prompts, its checks of an answer, its
// map and its result. InputView reads the answers, OutputView writes the text,
// and Dialogue plays a game between them. Every UI of the server takes its
// wording and its checks from here.
package session

import (
	"cmp"
	"errors"

	"glassbridge/game"
	"glassbridge/internal/i18n"
)

// MaxWrong is how many wrong answers in a row end a session.
const MaxWrong = 100

// Game is what a Dialogue plays: any game that asks the three prompts.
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
	in    *InputView
	out   *OutputView
	asked Prompt // printed, and not yet answered
	wrong int
}

// NewDialogue returns a dialogue between two views.
func NewDialogue(in *InputView, out *OutputView) *Dialogue { return &Dialogue{in: in, out: out} }

// Step asks g's question, reads one line and applies it. A wrong answer is
// reported to the player and is no error. Step returns a *CommandError for a
// command, the views' errors, and an error after MaxWrong wrong answers in a row
// or game.MaxMoves moves. After an interrupted read, the next Step does not
// print the same question again.
func (d *Dialogue) Step(g Game) error {
	prompt := g.Prompt()
	if questions[prompt] == nil {
		return errors.New("session: the game has no question to ask")
	}
	if prompt != d.asked {
		if err := d.out.PrintQuestion(questions[prompt].In(i18n.Lang(d.out.lang))); err != nil {
			return err
		}
		d.asked = prompt
	}
	err := d.answer(g, prompt)
	_, command := errors.AsType[*CommandError](err)
	switch {
	case err == nil:
		d.asked, d.wrong = 0, 0
	case command:
		d.asked = 0
	case errors.Is(err, game.ErrArgument), errors.Is(err, game.ErrState):
		d.asked = 0
		return d.refuse(err)
	}
	return err
}

func (d *Dialogue) refuse(err error) error {
	if d.wrong++; d.wrong >= MaxWrong {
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
	default:
		command, err := d.in.ReadGameCommand()
		if err != nil {
			return err
		}
		return g.Decide(command)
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
