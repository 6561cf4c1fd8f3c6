// Package terminal is the face of a terminal or a pipe. It shows line mode,
// plain mode or the screen, as the client can and the player wishes.
package terminal

import (
	"context"
	"io"

	"glassbridge/internal/i18n"
	"glassbridge/internal/ui/line"
	"glassbridge/internal/ui/screen"
	"glassbridge/internal/ui/term"
	"glassbridge/internal/view"
)

// Config describes a client's end.
type Config struct {
	Conn *term.Conn
	// Stderr, if set, takes the error of the command that a session was opened with.
	Stderr *term.Output
	// CRLF is set if even line mode must end its lines so.
	CRLF bool
	// MayNeedEncoding is set if the client may not speak UTF-8.
	MayNeedEncoding bool
	// LineMode starts in line mode even on a terminal.
	LineMode bool
	// Raw, if set, is told whether the terminal must pass on each key.
	Raw func(bool)
}

type mode uint8

const (
	lineMode mode = iota
	plainMode
	screenMode
)

// display is what each mode does in its own way.
type display interface {
	view.Writer
	Show(*view.State) error
	ReadLine(context.Context, *view.State) (string, error)
	Close()
}

// Face implements view.Face.
type Face struct {
	config     Config
	editor     term.Editor
	mode       mode
	display    display
	kind       term.Kind // of the terminal when the mode was chosen
	automatic  bool      // the mode follows the terminal
	wantsPlain bool
	lang       i18n.Lang // of the latest entry
	blank      bool
	opened     bool // a dialogue has begun
}

// New returns a face in line mode.
func New(config Config) *Face {
	f := &Face{config: config}
	f.setMode(lineMode)
	return f
}

// Open implements view.Face.
func (f *Face) Open(options view.Options) {
	if f.config.Conn.OnInput == nil { // a local game measures its window there, and is never idle
		f.config.Conn.OnInput = options.Heard
	}
	f.opened = true
	f.editor.Complete = options.Complete
	f.wantsPlain = options.Plain
	f.automatic = !f.config.LineMode
	if f.automatic {
		f.chooseMode()
	}
}

// chooseMode takes the best mode that the terminal and the player's wish allow.
func (f *Face) chooseMode() {
	f.kind = f.config.Conn.Terminal().Kind
	switch {
	case f.kind == term.Pipe:
		f.setMode(lineMode)
	case f.kind == term.Teletype || f.wantsPlain:
		f.setMode(plainMode)
	default:
		f.setMode(screenMode)
	}
}

func (f *Face) setMode(next mode) {
	conn := f.config.Conn
	if f.display != nil {
		f.display.Close()
	}
	raw := true // a remote terminal is always so
	if f.config.Raw != nil {
		raw = next != lineMode
		_ = conn.Flush() // an error is permanent
		f.config.Raw(raw)
	}
	isTerminal := conn.Terminal().Kind != term.Pipe
	conn.CRLF = f.config.CRLF || isTerminal && raw
	f.blank = f.blank || f.mode == screenMode || next == screenMode
	f.mode = next
	if next == screenMode {
		f.display = screen.New(conn, &f.editor, f.config.MayNeedEncoding)
		return
	}
	f.display = line.New(conn, &f.editor, line.Options{Plain: next == plainMode, Echo: next == plainMode && isTerminal})
}

// Restyle implements view.Face.
func (f *Face) Restyle(style view.Style) error {
	switch style {
	case view.PlainStyle:
		f.wantsPlain = true
		f.setMode(plainMode)
	case view.ScreenStyle:
		if f.config.Conn.Terminal().Kind != term.Display {
			return i18n.NoScreen
		}
		f.wantsPlain = false
		f.setMode(screenMode)
	case view.UTF8Style:
		f.setEncoding(term.UTF8)
	case view.CP949Style:
		f.setEncoding(term.CP949)
	}
	return nil
}

func (f *Face) setEncoding(encoding term.Encoding) {
	f.config.Conn.SetEncoding(encoding)
	f.setMode(f.mode) // what is on a screen has to be sent again
}

// Blank implements view.Face.
func (f *Face) Blank() bool {
	if f.automatic && f.config.Conn.Terminal().Kind != f.kind {
		f.chooseMode() // a telnet client has answered late
	}
	blank := f.blank
	f.blank = false
	return blank
}

// Put implements view.Face.
func (f *Face) Put(entry view.Entry) error {
	if f.mode == screenMode && f.lang != "" && f.lang != entry.Lang {
		f.blank = true // what stands on the screen is in the other language
	}
	f.lang = entry.Lang
	if stderr := f.config.Stderr; entry.Kind == view.FailureEntry && stderr != nil {
		stderr.CRLF = f.config.Conn.CRLF
		_, _ = io.WriteString(stderr, entry.Text) // Flush reports an error
		return stderr.Flush()
	}
	if entry.Kind == view.FileEntry {
		return f.putFile(entry.Text)
	}
	return f.display.Put(entry)
}

// putFile sends a file as it is, but only where nothing else is printed with it.
func (f *Face) putFile(file string) error {
	if f.opened || f.config.Conn.Terminal().Kind != term.Pipe {
		return i18n.FileNeedsPipe
	}
	_, err := f.config.Conn.WriteRaw([]byte(file))
	return err
}

// Withdraw implements view.NewsKeeper. Lines that were printed stay.
func (f *Face) Withdraw(name string) {
	if keeper, ok := f.display.(view.NewsKeeper); ok {
		keeper.Withdraw(name)
	}
}

// Show implements view.Face.
func (f *Face) Show(state *view.State) error { return f.display.Show(state) }

// ReadLine implements view.Face.
func (f *Face) ReadLine(ctx context.Context, state *view.State) (string, error) {
	return f.display.ReadLine(ctx, state)
}

// Graphical implements view.Face.
func (f *Face) Graphical() bool { return f.mode == screenMode }

// Wake implements view.Face.
func (f *Face) Wake() { f.config.Conn.Wake() }

// Close implements view.Face. A screen takes its picture with it, and what is
// printed in its place is for the person who saw it.
func (f *Face) Close() {
	wasScreen := f.mode == screenMode
	f.automatic = false
	f.setMode(lineMode)
	if wasScreen {
		f.display = line.New(f.config.Conn, &f.editor, line.Options{Plain: true})
	}
}
