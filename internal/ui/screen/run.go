// Package screen is the full-screen terminal UI: a Bubble Tea model that draws a
// session's state, and a driver that runs it on a client's terminal.
//
// Update turns keys into actions. The model draws each frame from scratch on a
// grid of cells, and the painter sends the cells that differ from the last frame.
package screen

import (
	"cmp"
	"context"
	"errors"

	tea "github.com/charmbracelet/bubbletea"

	"glassbridge/internal/clock"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/screen/noquery"
	"glassbridge/internal/ui/term"
)

func init() { noquery.Restore() }

// Config is what a screen runs on.
type Config struct {
	Conn *term.Conn
	// Editor holds the half-typed line, which outlives a change of UI.
	Editor  *term.Editor
	Session model.Session
	// Clock must be the session's.
	Clock clock.Clock
	// MayNeedEncoding says that the client may not be using UTF-8.
	MayNeedEncoding bool
	// Leave reports whether an update is for another UI.
	Leave func(model.Update) bool
}

// Run draws the first update on the alternate screen and plays until an update is Ended or
// meant for another UI. It restores the terminal and returns that update unshown.
// The error is io.EOF, the cause of ctx, a write error or term.ErrEndlessLine.
//
// The model runs on the caller's goroutine. A tea.Program would add goroutines
// and a ticker to every session, and its key parser loses split input.
func Run(ctx context.Context, config Config, first model.Update) (last model.Update, err error) {
	d := driver{conn: config.Conn, screen: newScreen(config, config.Conn.Wake, first), painter: painter{out: config.Conn}}
	d.painter.open(config.Conn.Terminal(), config.Conn.Encoding())
	defer func() { // also after a panic
		d.screen.stopAlarm()
		d.painter.close()
		err = cmp.Or(err, config.Conn.Flush())
	}()
	if err := d.run(ctx); err != nil {
		return last, err
	}
	return *d.screen.last, nil
}

type driver struct {
	conn    *term.Conn
	screen  *screen
	painter painter
}

func (d *driver) run(ctx context.Context) error {
	cmd := d.screen.Init()
	for {
		msg, err := d.next(ctx, cmd)
		if err != nil || msg == (tea.QuitMsg{}) {
			return err
		}
		d.measure()
		_, cmd = d.screen.Update(msg)
	}
}

// next returns a command's message, or else waits for a key or a wake-up. It
// paints only before it may have to wait, so keys that arrive together share a frame.
func (d *driver) next(ctx context.Context, cmd tea.Cmd) (tea.Msg, error) {
	if cmd != nil {
		msg := cmd()
		if msg == (refreshMsg{}) {
			return msg, d.paint()
		}
		return msg, nil
	}
	key, err := d.conn.ReadKey(ctx, true, d.paint)
	if errors.Is(err, term.ErrWoken) {
		return refreshMsg{}, nil
	}
	if key.Code == term.KeyRedraw {
		d.painter.forget()
	}
	return key, err
}

// measure tells the model of a resize or a change of encoding.
func (d *driver) measure() {
	if now := (displayMsg{d.conn.Terminal(), d.conn.Encoding()}); now != d.screen.display {
		d.screen.Update(now)
		d.painter.forget()
	}
}

func (d *driver) paint() error {
	d.measure()
	d.painter.paint(d.screen.draw())
	return d.conn.Flush()
}
