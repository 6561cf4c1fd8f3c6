// Package line is the faces that print one line after another: line mode for
// scripts, and plain mode for screen readers.
package line

import (
	"context"
	"io"
	"math"
	"strings"

	"glassbridge/game"
	"glassbridge/internal/term"
	"glassbridge/internal/view"
)

// Options say how much more than line mode a Face does.
type Options struct {
	// Plain is for a person: each map is also said in a sentence, a result has
	// its details, and another game is offered.
	Plain bool
	// Echo shows and edits what is typed, which a terminal in raw mode needs.
	Echo bool
}

// Face prints entries in order and reads whole lines.
type Face struct {
	Options
	conn   *term.Conn
	editor *term.Editor
	echoed term.Echo
}

// New returns a face on conn. What is half typed is in editor.
func New(conn *term.Conn, editor *term.Editor, options Options) *Face {
	return &Face{Options: options, conn: conn, editor: editor}
}

// Put prints an entry.
func (f *Face) Put(entry view.Entry) error {
	forPerson := entry.Kind == view.WelcomeEntry || entry.Kind == view.DetailsEntry || entry.Prompt == view.AgainPrompt
	if forPerson && !f.Plain {
		return nil
	}
	words := entry.Words(math.MaxInt)
	if f.Plain {
		words += spoken(entry)
	}
	return f.write(f.echoed.Update("", "") + words) // Show puts back what was half typed
}

// spoken returns what a map shows, for someone who cannot see it.
func spoken(entry view.Entry) string {
	steps := entry.Game.Steps
	switch entry.Kind {
	case view.MapEntry:
		return view.DescribeStep(steps, entry.Lang) + "\n"
	case view.AttemptEntry:
		return sides(steps) + ". " + view.DescribeStep(steps, entry.Lang) + "\n"
	default:
		return ""
	}
}

func sides(steps []game.Step) string {
	letters := make([]string, len(steps))
	for i, step := range steps {
		letters[i] = step.Side.String()
	}
	return strings.Join(letters, ", ")
}

func (f *Face) write(s string) error {
	_, err := io.WriteString(f.conn, s)
	return err
}

// Show sends what was printed. Everything that a state holds has been said in words.
func (f *Face) Show(*view.State) error { return f.flush() }

func (f *Face) flush() error {
	if f.Echo {
		_ = f.write(f.echoed.Update(f.editor.Text())) // Flush reports an error
	}
	return f.conn.Flush()
}

// ReadLine returns the next line. A script is done once its game is.
func (f *Face) ReadLine(ctx context.Context, state *view.State) (string, error) {
	if state.Prompt == view.AgainPrompt && !f.Plain {
		return "", view.ErrQuit
	}
	for {
		key, err := f.conn.ReadKey(ctx, f.Echo, f.flush)
		if err != nil {
			return "", err
		}
		if key.Code == term.KeyEnter && f.Echo {
			_ = f.write(f.echoed.Update(f.editor.Text()) + "\n") // the next flush reports an error
			f.echoed = term.Echo{}
		}
		outcome := f.editor.Press(key)
		if outcome.Done {
			return outcome.Line, outcome.Err
		}
		if outcome.Choices != nil {
			_ = f.Put(view.Line(view.ReportEntry, strings.Join(outcome.Choices, "  ")))
		}
	}
}

// Close erases what is half typed.
func (f *Face) Close() { _ = f.write(f.echoed.Update("", "")) }
