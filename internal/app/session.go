package app

import (
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"glassbridge/game"
	"glassbridge/internal/account"
	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/metrics"
	"glassbridge/internal/presence"
	"glassbridge/internal/room"
	"glassbridge/internal/store"
	"glassbridge/internal/view"
	"glassbridge/session"
)

// activity is what a session is in the middle of.
type activity interface {
	// step asks one question and acts on the answer.
	step() error
	// asks returns the question that step would ask.
	asks() view.Prompt
	// describe fills in the rest of a state.
	describe(*view.State)
	// refresh follows a change of the language or of the records.
	refresh()
	// recap prints what a blank face needs in order to show the activity.
	recap()
	// busy reports whether ending the session now would interrupt a game.
	busy() bool
	// leave puts the activity away, so that it can be taken up again.
	leave(disconnected bool)
}

// Session is one connection's loop. Only its own goroutine uses it; others see its presence.
type Session struct {
	service  *Service
	client   *Client
	ctx      context.Context
	began    time.Time
	login    *account.Login
	presence *presence.Session

	wantsPlain bool

	face     view.Face
	state    view.State
	out      output
	dialogue *session.Dialogue
	idle     idleWatch

	activity    activity
	waitingSeat *room.Member // a seat that was left for something else
}

func newSession(ctx context.Context, service *Service, client *Client) *Session {
	s := &Session{service: service, client: client, ctx: ctx, began: service.Clock.Now(), face: client.Face}
	s.out = output{face: s.face, OutputView: session.NewOutputView(dialogueFace{s})}
	s.dialogue = session.NewDialogue(session.NewInputView(dialogueFace{s}), s.out.OutputView)
	return s
}

// dialogueFace is the session's face as the two views of the console game use it.
// They take a reader and a writer, but prefer its lines and entries to its bytes.
type dialogueFace struct{ session *Session }

func (d dialogueFace) ReadLine() (string, error) {
	s := d.session
	if first, ok := s.activity.(*lengthActivity); ok {
		first.prepare()
	}
	state := s.describe()
	line, err := s.face.ReadLine(s.ctx, state)
	if err == nil && (state.Prompt == view.LengthPrompt || state.Prompt == view.AgainPrompt) {
		return readAsRoomCode(s, line)
	}
	return line, err
}

func (d dialogueFace) Put(entry view.Entry) error {
	if entry.Kind == view.PromptEntry {
		entry.Prompt = d.session.activity.asks()
	}
	return d.session.out.send(entry)
}

func (dialogueFace) Read([]byte) (int, error)  { return 0, io.ErrNoProgress }
func (dialogueFace) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

// start does what the client came for, up to the first prompt. A command that
// only reports ends the session here.
func (s *Session) start() error {
	if err := s.open(strings.TrimPrefix(strings.TrimSpace(s.client.Command), "/")); err != nil {
		if errors.Is(err, errOver) || errors.Is(err, view.ErrQuit) {
			return errOver
		}
		return openingError{err}
	}
	var refusal error
	if s.activity == nil {
		refusal = joinByLoginName(s)
	}
	// A login name can look like a code by chance, and a person can read the error.
	if refusal != nil && (!s.client.Terminal || !errors.Is(refusal, i18n.NoSuchRoom) && !errors.Is(refusal, i18n.TooManyCodes)) {
		return openingError{refusal}
	}
	if s.activity == nil {
		s.enter(&lengthActivity{session: s, first: true})
	}
	if refusal != nil {
		s.out.fail(refusal)
	}
	s.idle.start(s.service, s.face.Wake)
	return nil
}

// open begins the dialogue and runs the opening command, if there is one.
func (s *Session) open(line string) error {
	options := view.Options{Plain: s.wantsPlain, Heard: s.idle.hear, Complete: s.complete}
	if line == "" {
		s.face.Open(options)
		return nil
	}
	c, args, err := s.parse(line)
	if err != nil {
		return err
	}
	if c.Plays {
		s.face.Open(options)
	}
	err = s.execute(c, args)
	if err == nil && !c.Plays {
		return errOver
	}
	return err
}

func (s *Session) loop() error {
	for {
		err := s.attend()
		if err == nil {
			err = s.activity.step()
		}
		if command, ok := errors.AsType[*session.CommandError](err); ok {
			err = s.command(command.Line)
		}
		if err != nil && !errors.Is(err, view.ErrWoken) {
			return err
		}
	}
}

// attend deals with whatever may have woken the session.
func (s *Session) attend() error {
	if s.ctx.Err() != nil {
		return context.Cause(s.ctx)
	}
	if s.out.refusedOut {
		s.service.Metrics.Refused(metrics.Refusals)
		return i18n.TooManyRefusals
	}
	if s.face.Blank() {
		_ = s.out.PrintStart()
		s.activity.recap()
		s.dialogue.Repeat()
	}
	for _, notice := range s.presence.TakeNotices() {
		s.out.notice(notice)
	}
	here, inRoom := s.activity.(*roomActivity)
	if s.service.Online.Draining() && !inRoom && !s.activity.busy() {
		return i18n.Stopped
	}
	return s.idle.check(&s.out, func() bool { return inRoom && here.member.Live() })
}

// enter changes activity. The first also opens the dialogue.
func (s *Session) enter(next activity) {
	if s.activity != nil {
		s.activity.leave(false)
	} else {
		s.face.Blank() // it is, and there is nothing to tell it again
		_ = s.out.PrintStart()
		s.out.put(view.Line(view.WelcomeEntry, s.out.say(i18n.Rules)+"\n"+s.out.say(i18n.PlainHint)))
		if message := s.service.message.Load(); message != nil && *message != "" {
			s.out.put(view.Line(view.MessageEntry, *message))
		}
	}
	s.activity = next
	s.dialogue.Repeat()
	s.setPlaying(false)
}

// askLength leaves the activity for the first prompt.
func (s *Session) askLength() { s.enter(&lengthActivity{session: s}) }

func (s *Session) setPlaying(playing bool) { s.service.Online.SetPlaying(s.presence, playing) }

// describe brings the state up to date.
func (s *Session) describe() *view.State {
	s.state = view.State{Lang: s.out.lang, Prompt: s.activity.asks(), Guest: s.login.Player().Guest(), Bot: s.login.Bot()}
	s.activity.describe(&s.state)
	if s.state.Name == "" && !s.service.local() {
		s.state.Name = s.login.Name()
	}
	return &s.state
}

// gameInHand returns the session's own unfinished game, or nil.
func (s *Session) gameInHand() *account.Game {
	if a, ok := s.activity.(*soloActivity); ok && !a.closed {
		return a.game
	}
	return nil
}

// limited returns whose allowances the session draws on.
func (s *Session) limited() limit.Client { return limit.ClientOf(s.login.Player(), s.client.Address) }

// conclude prints a closing block once it is on disk. The last move is shown
// before that, so that no move waits for the disk.
func (s *Session) conclude(status game.Status, saved *store.Pending, details func(onDisk bool) []error) {
	_ = s.face.Show(s.describe())
	// Not cut short by a shutdown, which would take a safe result for a lost one.
	err := saved.Wait(context.WithoutCancel(s.ctx))
	s.out.closing = &closing{status: status, details: details(err == nil)}
	s.out.repeatClosing()
	switch {
	case errors.Is(err, account.ErrNotStored):
		s.service.Metrics.Refused(metrics.StoredGames)
		s.out.fail(i18n.GameNotStored)
	case errors.Is(err, store.ErrBacklog):
		s.out.fail(i18n.ResultDropped)
	case err != nil && !store.Refused(err): // a forgotten player's result is refused
		s.out.fail(i18n.NotSaved)
	}
	s.setPlaying(false)
	s.dialogue.Repeat()
}
