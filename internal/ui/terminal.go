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
	// CRLF is set if even line mode must end its lines so.
	CRLF bool
	// MayNeedEncoding is set if the client may not speak UTF-8.
	MayNeedEncoding bool
	// SetRaw, if set, is told whether the terminal must pass on each key.
	SetRaw func(bool)

	editor term.Editor
	view   model.View
}

var devices = map[term.Kind]model.Device{term.Pipe: model.Pipe, term.Teletype: model.Teletype, term.Display: model.Display}

// Device implements app.UI.
func (t *Terminal) Device() model.Device { return devices[t.Conn.Terminal().Kind] }

// Wake implements app.UI.
func (t *Terminal) Wake() { t.Conn.Wake() }

// Run implements app.UI. Each pass of its loop runs one UI until the settings change.
func (t *Terminal) Run(ctx context.Context, s model.Session) (err error) {
	t.editor.Complete = s.Complete
	update := s.Update()
	if !update.Ended && t.Commanded && t.Stderr != nil && t.Device() == model.Pipe && update.State.Settings.View == model.LineView {
		// A person at a terminal who left out -t looks just like a script.
		_, _ = io.WriteString(t.Stderr, i18n.NeedsPTY.In(update.State.Lang)+"\n") // the session's next write fails too
	}
	for !update.Ended && err == nil {
		settings := update.State.Settings
		t.setUp(settings)
		changed := func(next model.Update) bool {
			return next.State.Settings.View != settings.View || next.State.Settings.CP949 != settings.CP949
		}
		if t.view == model.ScreenView {
			update, err = screen.Run(ctx, screen.Config{
				Conn: t.Conn, Editor: &t.editor, Session: s, Clock: t.Clock, MayNeedEncoding: t.MayNeedEncoding, Leave: changed,
			}, update)
		} else {
			update, err = t.lineUI(ctx).Run(s, update, changed)
		}
		if err == nil && !update.Ended && t.view == model.ScreenView && update.State.Settings.View != model.ScreenView {
			update = retold(s, update)
		}
	}
	if err != nil || t.view == model.ScreenView {
		return err
	}
	if t.view == 0 { // the session was opened for a report
		t.setUp(model.Settings{View: model.LineView})
	}
	return t.lineUI(ctx).Print(update.State.Lang, update.Events)
}

// retold puts a recap in place of an update, since the screen has taken its picture with it.
func retold(s model.Session, update model.Update) model.Update {
	s.Do(model.Recap{})
	next := s.Update()
	for _, event := range slices.Backward(update.Events) {
		if _, failed := event.(model.Failure); failed {
			next.Events = slices.Insert(next.Events, 0, event)
		}
	}
	return next
}

func (t *Terminal) setUp(settings model.Settings) {
	t.view = settings.View
	raw := true // a remote terminal always is
	if t.SetRaw != nil {
		raw = t.view != model.LineView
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
	plain := t.view == model.PlainView
	return line.New(ctx, line.Config{Conn: t.Conn, Editor: &t.editor, Stderr: t.Stderr, Plain: plain, Echo: plain && t.Device() != model.Pipe})
}

// Finish implements app.UI. A screen leaves the last result in the scrollback.
func (t *Terminal) Finish(end model.End) {
	wasScreen := t.view == model.ScreenView
	t.setUp(model.Settings{View: model.LineView, CP949: t.Conn.Encoding() == term.CP949})
	events := end.Events
	if wasScreen {
		events = slices.Concat(end.Scrollback, events)
	}
	out := line.New(context.Background(), line.Config{Conn: t.Conn, Editor: &t.editor, Stderr: t.Stderr, Plain: wasScreen})
	// If these fail, there is nobody left to tell.
	_ = out.Print(end.Lang, events)
	_ = t.Conn.Flush()
}
