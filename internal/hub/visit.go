package hub

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"glassbridge/game"
	"glassbridge/internal/room"
	"glassbridge/internal/screen"
	"glassbridge/internal/term"
	"glassbridge/internal/text"
	"glassbridge/session"
)

// maxNotices bounds what waits for a session that is not reading.
const maxNotices = 8

// activity is what a session is in the middle of.
type activity interface {
	// step asks one question and acts on the answer.
	step() error
	// frame describes the activity for the screen.
	frame() screen.Frame
	// recap prints what a new face needs in order to show the activity.
	recap()
	// busy reports whether ending the session now would interrupt a game.
	busy() bool
	// leave puts the activity away, so that it can be taken up again.
	leave(disconnected bool)
}

// visit is one session. Apart from notify, end and alias, only its own goroutine uses it.
//
// Its printing methods return no error: a failed write is permanent, and ends
// the session at its next read.
type visit struct {
	*Client
	hub     *Hub
	id      int
	ctx     context.Context
	end     context.CancelCauseFunc
	began   time.Time
	account *account
	known   bool // the store has something of the player's

	lang       text.Lang
	mode       mode
	wantsPlain bool
	kind       term.Kind // of the terminal when the mode was chosen
	face       face
	editor     term.Editor
	out        *session.OutputView
	dialogue   *session.Dialogue

	activity activity
	closing  *closing     // of the last game that ended
	away     *room.Member // a seat that was left for something else, and waits
	seatName atomic.Pointer[string]
	hint     *text.Message
	playing  bool
	idle     idleWatch

	mu      sync.Mutex
	notices []error
}

// closing is a closing block, and what a terminal shows after it.
type closing struct {
	status  game.Status
	details []error // words from the catalogue
}

func (v *visit) loop() error {
	for {
		err := v.attend()
		if err == nil {
			err = v.activity.step()
		}
		if command, ok := errors.AsType[*session.CommandError](err); ok {
			err = v.command(command.Line)
		}
		if err != nil && !errors.Is(err, term.ErrWoken) {
			return err
		}
	}
}

// attend deals with whatever may have woken the session.
func (v *visit) attend() error {
	if v.ctx.Err() != nil {
		return context.Cause(v.ctx)
	}
	if !v.LineMode && v.Conn.Terminal().Kind != v.kind {
		v.chooseMode() // a telnet client has answered late
	}
	v.mu.Lock()
	notices := v.notices
	v.notices = nil
	v.mu.Unlock()
	for _, notice := range notices {
		v.news(v.words(notice))
	}
	if _, seated := v.activity.(*seat); v.hub.draining.Load() && !seated && !v.activity.busy() {
		return text.Stopped
	}
	return v.idle.check(v)
}

// notify gives a session a line of news, from any goroutine and without waiting.
func (v *visit) notify(notice error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.notices = append(v.notices[max(0, len(v.notices)-maxNotices+1):], notice)
	v.Conn.Wake()
}

// enter changes activity. The first also opens the dialogue.
func (v *visit) enter(next activity) {
	if v.activity != nil {
		v.activity.leave(false)
	} else {
		_ = v.out.PrintStart()
		if v.mode == plainMode {
			v.print(text.PartReport, v.say(text.Rules)+"\n"+v.say(text.PlainHint))
		}
	}
	v.activity, v.hint = next, nil
	v.dialogue.Repeat()
	v.countPlaying(false)
}

func (v *visit) countPlaying(playing bool) {
	switch {
	case playing && !v.playing:
		v.hub.playing.Add(1)
	case !playing && v.playing:
		v.hub.playing.Add(-1)
	}
	v.playing = playing
}

func (v *visit) frame() screen.Frame {
	frame := v.activity.frame()
	frame.Lang, frame.Legacy = v.lang, v.Protocol == "telnet"
	if frame.Player == "" && v.hub.Store != nil {
		frame.Player = v.account.name()
	}
	return frame
}

func (v *visit) setLanguage(lang text.Lang) {
	v.lang = lang
	v.out.SetLanguage(session.Language(lang))
}

func (v *visit) say(message *text.Message, args ...any) string { return message.In(v.lang, args...) }

func (v *visit) words(message error) string {
	words, _ := text.Describe(message, v.lang)
	return words
}

func (v *visit) print(part text.Part, line string) { _ = v.WritePart(part, line+"\n") }

// report prints a command's answer. Its error says that no more of it is wanted.
func (v *visit) report(lines string) error { return v.WritePart(text.PartReport, lines+"\n") }

func (v *visit) news(line string) { v.print(text.PartNews, "* "+line) }

func (v *visit) fail(err error) { _ = v.out.PrintError(err) }

// conclude prints a closing block once saved has said that it is on disk. The
// last move is shown before that, so that no move waits for the disk.
func (v *visit) conclude(status game.Status, saved receipt, details func(onDisk bool) []error) {
	_ = v.face.Show()
	var err error
	if saved != nil {
		// Not cut short by a shutdown, which would take a safe result for a lost one.
		err = saved.Wait(context.WithoutCancel(v.ctx))
	}
	v.closing = &closing{status: status}
	if v.mode != lineMode {
		v.closing.details = details(err == nil)
	}
	v.printClosing(v.mode != lineMode)
	if err != nil {
		v.fail(text.NotSaved)
	}
	v.countPlaying(false)
	v.dialogue.Repeat()
}

func (v *visit) printClosing(withDetails bool) {
	_ = v.out.PrintResult(v.closing.status)
	for _, detail := range v.closing.details {
		if withDetails {
			v.print(text.PartDetails, v.words(detail))
		}
	}
}
