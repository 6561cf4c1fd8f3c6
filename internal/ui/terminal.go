// Package ui serves a session on a terminal or a pipe. It switches between line
// mode, plain mode and the screen, which are in the packages below it.
package ui

import (
	"context"
	"io"
	"slices"

	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/line"
	"glassbridge/internal/ui/screen"
	"glassbridge/internal/ui/term"
)

// Terminal is the client's end of a session over SSH, telnet or the console. It implements app.UI.
type Terminal struct {
	Conn  *term.Conn
	Clock clock.Clock
	// Stderr, if set, takes the failure of the command that the session was opened with.
	Stderr io.Writer
	// Commanded is set if the session was opened with a command.
	Commanded bool
	// CRLF is set if lines end in CR LF even in line mode.
	CRLF bool
	// MayNeedEncoding is set if the client may not speak UTF-8.
	MayNeedEncoding bool
	// SetRaw, if set, is told whether the terminal must pass on each key.
	SetRaw func(bool)

	editor   term.Editor
	settings model.Settings // of the UI that is running
	update   model.Update   // the next to be shown
}

var devices = map[term.Kind]model.Device{term.Pipe: model.Pipe, term.Teletype: model.Teletype, term.Display: model.Display}

// Device implements app.UI.
func (t *Terminal) Device() model.Device { return devices[t.Conn.Terminal().Kind] }

// Wake implements app.UI.
func (t *Terminal) Wake() { t.Conn.Wake() }

// Run implements app.UI.
func (t *Terminal) Run(ctx context.Context, s model.Session) error {
	t.start(s)
	for !t.update.Ended {
		t.setUp(t.update.State.Settings)
		run := t.runLine
		if t.settings.View == model.ScreenView {
			run = t.runScreen
		}
		if err := run(ctx, s); err != nil {
			return err
		}
	}
	return t.printLastUpdate(ctx)
}

func (t *Terminal) start(s model.Session) {
	t.editor.Complete = s.Complete
	t.update = s.Update()
	state := &t.update.State
	if !t.update.Ended && t.Commanded && t.Stderr != nil && t.Device() == model.Pipe && state.Settings.View == model.LineView {
		// A person at a terminal who left out -t looks just like a script.
		_, _ = io.WriteString(t.Stderr, i18n.NeedsPTY.In(state.Lang)+"\n") // a broken link shows at the next write
	}
}

// needsRestart reports whether an update changes the view or the encoding.
func (t *Terminal) needsRestart(update model.Update) bool {
	next := update.State.Settings
	return next.View != t.settings.View || next.CP949 != t.settings.CP949
}

func (t *Terminal) runLine(ctx context.Context, s model.Session) (err error) {
	t.update, err = t.lineUI(ctx).Run(s, t.update, t.needsRestart)
	return err
}

func (t *Terminal) runScreen(ctx context.Context, s model.Session) (err error) {
	t.update, err = screen.Run(ctx, screen.Config{
		Conn: t.Conn, Editor: &t.editor, Session: s, Clock: t.Clock, MayNeedEncoding: t.MayNeedEncoding, Leave: t.needsRestart,
	}, t.update)
	if err == nil && !t.update.Ended && t.update.State.Settings.View != model.ScreenView {
		t.recap(s)
	}
	return err
}

// recap describes the state again after the screen has closed and erased itself.
// Of the screen's last update, only the failures are kept.
func (t *Terminal) recap(s model.Session) {
	failures := slices.DeleteFunc(t.update.Events, func(event model.Event) bool {
		_, failed := event.(model.Failure)
		return !failed
	})
	s.Do(model.Recap{})
	t.update = s.Update()
	t.update.Events = append(failures, t.update.Events...)
}

func (t *Terminal) printLastUpdate(ctx context.Context) error {
	switch t.settings.View {
	case model.ScreenView:
		return nil // Finish prints what should stay
	case 0: // the session was opened for a report
		t.setUp(model.Settings{View: model.LineView})
	default:
	}
	return t.lineUI(ctx).Print(t.update.State.Lang, t.update.Events)
}

func (t *Terminal) setUp(settings model.Settings) {
	t.settings = settings
	raw := true // a remote terminal always is
	if t.SetRaw != nil {
		raw = t.settings.View != model.LineView
		_ = t.Conn.Flush() // an error is permanent, and ends the session at its next read
		t.SetRaw(raw)
	}
	t.Conn.CRLF = t.CRLF || t.Device() != model.Pipe && raw
	if settings.CP949 {
		t.Conn.SetEncoding(term.CP949)
	} else {
		t.Conn.SetEncoding(term.UTF8)
	}
}

func (t *Terminal) lineUI(ctx context.Context) *line.UI {
	plain := t.settings.View == model.PlainView
	return line.New(ctx, line.Config{Conn: t.Conn, Editor: &t.editor, Stderr: t.Stderr, Plain: plain, Echo: plain && t.Device() != model.Pipe})
}

// Finish implements app.UI. A screen leaves the last result in the scrollback.
func (t *Terminal) Finish(end model.End) {
	wasScreen := t.settings.View == model.ScreenView
	t.setUp(model.Settings{View: model.LineView, CP949: t.settings.CP949})
	events := end.Events
	if wasScreen {
		events = slices.Concat(end.Scrollback, events)
	}
	out := line.New(context.Background(), line.Config{Conn: t.Conn, Editor: &t.editor, Stderr: t.Stderr, Plain: wasScreen})
	// If these fail, there is nobody left to tell.
	_ = out.Print(end.Lang, events)
	_ = t.Conn.Flush()
}
