// Package line is the UI that prints one line after another: line mode for
// scripts, and plain mode for screen readers. It runs on the console game's
// InputView and OutputView.
package line

import (
	"context"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/qr"
	"glassbridge/internal/ui/term"
	"glassbridge/session"
)

// Config describes the client's end.
type Config struct {
	Conn   *term.Conn
	Editor *term.Editor // holds what is half typed, also across a change of UI
	// Stderr, if set, takes the failure of the command that the session was opened with.
	Stderr io.Writer
	// Plain is for a person: each map is also said in a sentence, a result has
	// its details, and another game is offered.
	Plain bool
	// Echo shows and edits what is typed, which a terminal in raw mode needs.
	Echo bool
}

// UI prints events in order and reads whole lines.
type UI struct {
	config Config
	tty    *tty
	in     *session.InputView
	out    *session.OutputView
	lang   i18n.Lang
}

// New returns a UI whose reads end with ctx.
func New(ctx context.Context, config Config) *UI {
	t := &tty{ctx: ctx, conn: config.Conn, editor: config.Editor, echo: term.NewEcho(config.Conn), echoes: config.Echo}
	return &UI{config: config, tty: t, in: session.NewInputView(t), out: session.NewOutputView(t)}
}

// Run plays, starting with the given update. It stops at an update that ends the session
// or for which leave returns true, and returns that one unshown, or the connection's error.
func (u *UI) Run(s model.Session, update model.Update, leave func(model.Update) bool) (model.Update, error) {
	defer u.tty.echo.Hide()
	u.tty.onKey = s.Touch
	for ; !update.Ended && !leave(update); update = s.Update() {
		if err := u.Print(update.State.Lang, update.Events); err != nil {
			return update, err
		}
		if update.More {
			if err := u.tty.flush(); err != nil {
				return update, err
			}
			continue
		}
		action, err := u.readAction(s, update.State.Prompt)
		switch {
		case err == nil:
			s.Do(action)
		case !errors.Is(err, term.ErrWoken):
			return model.Update{State: update.State}, err
		}
	}
	return update, nil
}

// readAction reads a line. A line that the console game refuses goes to the session's parser.
func (u *UI) readAction(s model.Session, prompt model.Prompt) (model.Action, error) {
	if prompt == model.AgainPrompt && !u.config.Plain {
		return model.Quit{}, nil // a script is done once its game is
	}
	action, err := u.readAnswer(s, prompt)
	if wrong, ok := errors.AsType[*session.AnswerError](err); ok {
		return s.Parse(wrong.Line), nil
	}
	if command, ok := errors.AsType[*session.CommandError](err); ok {
		return s.Parse("/" + command.Line), nil
	}
	switch {
	case errors.Is(err, game.ErrArgument):
		return model.Invalid{Err: err, Answer: true}, nil
	case errors.Is(err, term.ErrQuit):
		return model.Quit{}, nil
	}
	return action, err
}

func (u *UI) readAnswer(s model.Session, prompt model.Prompt) (model.Action, error) {
	switch prompt {
	case model.LengthPrompt:
		length, err := u.in.ReadBridgeSize()
		return model.NewGame{Length: length}, err
	case model.MovePrompt:
		side, err := u.in.ReadMoving()
		return model.Step{Side: side}, err
	case model.RetryPrompt:
		command, err := u.in.ReadGameCommand()
		if command == session.Retry {
			return model.Retry{}, err
		}
		return model.GiveUp{}, err
	default:
		line, err := u.in.ReadLine()
		if err != nil {
			return nil, err
		}
		return s.Parse(line), nil
	}
}

// Print queues events. The next read, or the connection's Flush, sends them.
func (u *UI) Print(lang i18n.Lang, events []model.Event) error {
	u.lang = lang
	u.out.SetLanguage(session.Language(lang))
	return u.printAll(slices.Values(events))
}

func (u *UI) print(event model.Event) error {
	if forPeople(event) && !u.config.Plain {
		return nil
	}
	switch e := event.(type) {
	case model.Question:
		return u.out.PrintQuestion(e.Text)
	case model.Moved:
		if err := u.out.PrintMap(e.Steps); err != nil || e.Described {
			return err
		}
		return u.speak(model.DescribeStep(e.Steps, u.lang))
	case model.Finished:
		return u.out.PrintResult(e.Game)
	case model.Failure:
		if e.Opening && u.config.Stderr != nil {
			_, err := io.WriteString(u.config.Stderr, Words(e, u.lang)+"\n")
			return err
		}
		return u.out.PrintError(e.Err)
	case model.Report:
		return u.printAll(e.Events)
	case model.Data:
		return u.printData(e)
	case *model.Replay:
		return u.printReplay(e)
	case model.Link:
		return u.out.PrintLines(append([]string{Words(e, u.lang)}, u.qrCode(e.URL)...)...)
	case model.Menu, model.Withdrawal:
		return nil
	}
	return u.out.PrintLines(wordsIn(event, u.lang, u.config.Conn.Encoding()))
}

// forPeople reports whether only plain mode prints an event. Scripts get just the console game's text and what they ask for.
func forPeople(event model.Event) bool {
	switch e := event.(type) {
	case model.Text:
		return e.Role == model.Welcome || e.Role == model.Motd || e.Role == model.Details
	case model.Question:
		return e.Prompt == model.AgainPrompt
	}
	return false
}

// speak prints what a map shows, for someone who cannot see it.
func (u *UI) speak(sentence string) error {
	if !u.config.Plain {
		return nil
	}
	return u.out.PrintLines(sentence)
}

func (u *UI) printAll(events iter.Seq[model.Event]) error {
	for event := range events {
		if err := u.print(event); err != nil {
			return err
		}
	}
	return nil
}

func (u *UI) printData(data model.Data) error {
	write := u.tty.Write
	if data.Format == model.XLSX {
		write = u.config.Conn.WriteRaw
	}
	_, err := write(data.Bytes)
	return err
}

func (u *UI) printReplay(replay *model.Replay) error {
	err := u.out.PrintLines(replay.Title)
	for i, last := range replay.LastSteps() {
		var sides []string
		for _, step := range last.Game.Steps {
			sides = append(sides, step.Side.String())
		}
		spoken := strings.Join(sides, ", ") + ". " + model.DescribeStep(last.Game.Steps, u.lang)
		if err = errors.Join(u.out.PrintLines("", AttemptText(i+1, last, u.lang)), u.speak(spoken)); err != nil {
			break
		}
	}
	return err
}

// qrCode draws a link, since `ssh host link` prints in line mode.
func (u *UI) qrCode(url string) []string {
	code, err := qr.New(url)
	if url == "" || err != nil || u.config.Plain || u.config.Conn.Encoding() != term.UTF8 {
		return nil
	}
	return code.Rows()
}
