// Package line is the faces that print one line after another: line mode for
// scripts, and plain mode for screen readers.
package line

import (
	"context"
	"strings"

	"glassbridge/game"
	"glassbridge/internal/ui/qr"
	"glassbridge/internal/ui/term"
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
	echo   *term.Echo
}

// New returns a face on conn. What is half typed is in editor.
func New(conn *term.Conn, editor *term.Editor, options Options) *Face {
	return &Face{Options: options, conn: conn, editor: editor, echo: term.NewEcho(conn)}
}

// Put prints an entry.
func (f *Face) Put(entry view.Entry) error {
	if forPerson(entry) && !f.Plain {
		return nil
	}
	words := entry.WordsIn(view.AnyWidth, f.conn.Encoding())
	if f.Plain {
		words += spoken(entry)
	} else if entry.Link != nil && f.conn.Encoding() == term.UTF8 {
		words += drawnLink(entry.Link.URL)
	}
	f.echo.Hide() // Show puts back what was half typed
	_, err := f.conn.WriteString(words)
	return err
}

// forPerson reports whether an entry is no part of the console game's text, and was not asked for.
func forPerson(entry view.Entry) bool {
	switch entry.Kind {
	case view.WelcomeEntry, view.MessageEntry, view.DetailsEntry:
		return true
	default:
		return entry.Prompt == view.AgainPrompt
	}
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

// drawnLink returns a link's QR code, since `ssh host link` prints in line mode.
func drawnLink(url string) string {
	code, err := qr.New(url)
	if url == "" || err != nil {
		return ""
	}
	return strings.Join(code.Rows(), "\n") + "\n"
}

func sides(steps []game.Step) string {
	letters := make([]string, len(steps))
	for i, step := range steps {
		letters[i] = step.Side.String()
	}
	return strings.Join(letters, ", ")
}

// Show sends what was printed. Everything that a state holds has been said in words.
func (f *Face) Show(*view.State) error { return f.flush() }

func (f *Face) flush() error {
	if f.Echo {
		f.echo.Show(f.editor)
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
			f.echo.Finish(f.editor)
		}
		if key.Code == term.KeyRedraw {
			f.echo.Restart()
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
func (f *Face) Close() { f.echo.Hide() }
