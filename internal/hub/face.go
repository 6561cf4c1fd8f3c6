package hub

import (
	"context"
	"io"
	"strings"

	"glassbridge/game"
	"glassbridge/internal/screen"
	"glassbridge/internal/term"
	"glassbridge/internal/text"
)

// face is how the dialogue looks: its reader of answers and its writer of text.
type face interface {
	text.PartWriter
	// ReadLine returns the next answer, or term.ErrWoken with what was half typed kept.
	ReadLine(ctx context.Context) (string, error)
	// Show sends what was written. ReadLine does so before it waits.
	Show() error
	Close()
}

type mode uint8

const (
	lineMode mode = iota
	plainMode
	screenMode
)

func (v *visit) readLine() (string, error) { return v.face.ReadLine(v.ctx) }

func (v *visit) Write(p []byte) (int, error) { return len(p), v.WritePart(text.PartReport, string(p)) }

// WritePart implements text.PartWriter.
func (v *visit) WritePart(part text.Part, s string) error { return v.face.WritePart(part, s) }

// chooseMode takes the best mode that the terminal and the player's wish allow.
func (v *visit) chooseMode() {
	switch v.kind = v.Conn.Terminal().Kind; {
	case v.kind == term.Pipe:
		v.switchMode(lineMode)
	case v.kind == term.Teletype || v.wantsPlain:
		v.switchMode(plainMode)
	default:
		v.switchMode(screenMode)
	}
}

// switchMode opens a new face, and shows on it what the old one showed.
func (v *visit) switchMode(next mode) {
	blank := next == screenMode || v.mode == screenMode
	v.setMode(next)
	if v.activity == nil || !blank {
		return
	}
	_ = v.out.PrintStart()
	v.activity.recap()
	v.dialogue.Repeat()
}

func (v *visit) setMode(next mode) {
	if v.face != nil {
		v.face.Close()
	}
	terminal := v.Conn.Terminal().Kind != term.Pipe
	if v.Raw != nil {
		_ = v.Conn.Flush() // an error is permanent
		v.Raw(next != lineMode)
	}
	v.mode, v.Conn.CRLF = next, v.CRLF || terminal && (v.Raw == nil || next != lineMode)
	if next == screenMode {
		v.face = screen.New(v.Conn, &v.editor, v.frame)
		return
	}
	v.face = &lineFace{visit: v, plain: next == plainMode, echo: next == plainMode && terminal}
}

// lineFace is line mode, and with a terminal's echo and spoken maps, plain mode.
type lineFace struct {
	visit       *visit
	plain, echo bool
	echoed      term.Echo
}

func (f *lineFace) write(s string) error {
	_, err := io.WriteString(f.visit.Conn, s)
	return err
}

func (f *lineFace) WritePart(part text.Part, s string) error {
	if f.plain && part == text.PartMap {
		s += f.visit.describeStep(lastStep(s)) + "\n"
	}
	return f.write(f.echoed.Update("", "") + s) // Show puts back what was half typed
}

// lastStep reads a map's last column.
func lastStep(rows string) (column int, step game.Step) {
	upper, lower, _ := strings.Cut(rows, "\n")
	mark := len(upper) - len("O ]")
	if step.Side = game.Up; upper[mark] == ' ' {
		step.Side = game.Down
	}
	step.Held = upper[mark] == 'O' || lower[mark] == 'O'
	return strings.Count(upper, "|") + 1, step
}

func (v *visit) describeStep(column int, step game.Step) string {
	lane, outcome := text.UpperLane, text.PaneBroke
	if step.Side == game.Down {
		lane = text.LowerLane
	}
	if step.Held {
		outcome = text.PaneHeld
	}
	return v.say(outcome, column, lane)
}

func (f *lineFace) Show() error {
	if f.echo {
		_ = f.write(f.echoed.Update(f.visit.editor.Text())) // Flush reports an error
	}
	return f.visit.Conn.Flush()
}

func (f *lineFace) ReadLine(ctx context.Context) (string, error) {
	editor := &f.visit.editor
	for {
		key, err := f.visit.Conn.ReadKey(ctx, f.echo, f.Show)
		switch {
		case err != nil:
			return "", err
		case editor.Quits(key):
			return "", term.ErrQuit
		case key.Code == term.KeyEnter:
			if f.echo {
				_ = f.write(f.echoed.Update(editor.Text()) + "\n")
				f.echoed = term.Echo{}
			}
			return editor.Take()
		}
		if choices := editor.Edit(key); choices != nil {
			_ = f.WritePart(text.PartReport, strings.Join(choices, "  ")+"\n")
		}
	}
}

func (f *lineFace) Close() { _ = f.write(f.echoed.Update("", "")) }
