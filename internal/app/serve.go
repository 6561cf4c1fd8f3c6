package app

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"glassbridge/internal/admin"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/room"
)

// farewellTime is how long a cancelled session may take to write its last output.
const farewellTime = 2 * time.Second

// Exit statuses.
const (
	exitOK     = 0
	exitFailed = 1
	exitUsage  = 2
)

// ErrQuit ends a session whose player has nothing more to do.
var ErrQuit = errors.New("the player left")

// openingError is the failure of a session's admission, or of the command that it was opened with.
type openingError struct{ error }

func (e openingError) Unwrap() error { return e.error }

// UI shows a session to its player.
type UI interface {
	// Device says what the session is shown on now.
	Device() model.Device
	// Run plays until an update has ended the session, and then returns nil.
	// Otherwise it returns io.EOF, the cause of ctx, or the connection's error.
	Run(context.Context, model.Session) error
	// Wake makes Run ask for an update. Any goroutine may call it, and it never blocks.
	Wake()
	// Finish shows the session's last output.
	Finish(model.End)
}

// Serve runs one session and returns its exit status. The session ends when ctx
// does, and if the cause is from the catalogue, the player is told.
func (s *Service) Serve(ctx context.Context, client Client, ui UI) int {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer hangUpIfStuck(ctx, client)()

	session := s.logIn(ctx, client, ui, cancel)
	defer session.login.Close()
	if err := session.admit(); err != nil {
		return session.finish(openingError{err})
	}
	defer s.Admin.Online.Remove(session.presence)

	id, began := session.presence.ID, s.Clock.Now()
	s.Metrics.Arrived(client.Protocol)
	s.Log.Info("arrived", "session", id, "protocol", client.Protocol, "address", client.Address.String(), "key", string(client.Credential))
	why := session.run()
	status := session.finish(why)
	s.Metrics.Left(client.Protocol)
	seconds := s.Clock.Now().Sub(began).Round(time.Millisecond).Seconds()
	s.Log.Info("left", "session", id, "status", status, "reason", logReason(why), "seconds", seconds)
	return status
}

func (s *Session) finish(why error) (status int) {
	end := s.close(why)
	s.ui.Finish(end)
	return end.Status
}

// hangUpIfStuck closes the connection farewellTime after ctx ends, unless finished has been called by then.
func hangUpIfStuck(ctx context.Context, client Client) (finished func()) {
	done := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		select {
		case <-done:
		case <-time.After(farewellTime):
			client.Hangup()
		}
	})
	return func() {
		stop()
		close(done)
	}
}

// logIn finds out who the client is. With a failing store, they still play.
func (s *Service) logIn(ctx context.Context, client Client, ui UI, cancel context.CancelCauseFunc) *Session {
	login, profile, err := s.Players.LogIn(client.Credential, client.Address.Addr(), ui.Wake)
	s.logFailure(err)
	session := &Session{
		service: s, client: client, ui: ui, ctx: ctx, id: rand.Text(), login: login,
		presence:     &admin.Session{Protocol: client.Protocol, Address: client.Address, Login: login, Wake: ui.Wake, End: cancel},
		settings:     model.Settings{Animation: !profile.NoAnimation},
		agenda:       agenda{home: &model.Home{}},
		refusals:     rate.NewLimiter(refusalsPerSecond, refusalBurst),
		prefersPlain: profile.Plain || strings.EqualFold(client.User, "plain"),
	}
	if client.LineMode {
		session.settings.View = model.LineView
	}
	forced, _ := i18n.ParseLang(client.User)
	stored, _ := i18n.ParseLang(string(profile.Lang))
	session.lang = cmp.Or(forced, stored, s.Lang)
	if forced == "" && stored == "" && session.onPage() {
		session.lang = cmp.Or(client.Locale, s.Lang)
	}
	if forced != "" || stored != "" {
		session.client.Locale = "" // they have chosen
	}
	return session
}

// admit lists the session before it checks for a ban. A ban made at the same moment
// then either finds the session in the list, or is found by the check.
func (s *Session) admit() error {
	if err := s.service.Admin.Online.Add(s.presence); err != nil {
		return err
	}
	err := s.service.Admin.Bans.Check(s.client.Credential, s.client.Address.Addr())
	if err != nil {
		s.service.Admin.Online.Remove(s.presence)
	}
	return err
}

// run returns why the session ended.
func (s *Session) run() (why error) {
	defer func() {
		if cause := recover(); cause != nil {
			s.service.logPanic(cause)
			why = i18n.Internal
		}
	}()
	if err := s.open(); err != nil {
		return openingError{err}
	}
	if err := s.ui.Run(s.ctx, s); s.ended == nil {
		return err
	}
	return s.ended
}

// open does what the client came for. A command that only reports ends the session.
func (s *Session) open() error {
	if command := strings.TrimPrefix(strings.TrimSpace(s.client.Command), "/"); command != "" {
		action := s.parseCommand(command)
		if err := s.apply(action); err != nil {
			return err
		}
		if !startsPlay(action) {
			s.end(ErrQuit)
			return nil
		}
	}
	s.idle.start(s)
	if s.place != nil {
		return nil
	}
	var err error
	if looksLikeCode(s.client.User) {
		err = s.apply(model.JoinRoom{Code: s.client.User})
	}
	// A login name can look like a code by chance. If the join fails, only a script is refused.
	byChance := errors.Is(err, i18n.NoSuchRoom) || errors.Is(err, i18n.TooManyCodes)
	if err != nil && (!byChance || s.ui.Device() == model.Pipe) {
		return err
	}
	if s.place == nil {
		s.enter(&homePlace{first: true})
	}
	if err != nil {
		s.fail(err)
	}
	return nil
}

// looksLikeCode reports whether a word may be a room's code. Digits alone are a length or a student number.
func looksLikeCode(word string) bool {
	code, _, ok := room.SplitCode(i18n.Fold(word))
	return ok && !room.DigitsAlone(code)
}

// close saves the player's game or seat, and returns the session's last output.
func (s *Session) close(why error) model.End {
	s.idle.stop()
	s.presence.SetPlaying(false)
	s.events = nil
	interrupted := s.place != nil && s.place.busy(s)
	end := model.End{Lang: s.lang, Reason: endReason(why), Text: s.describe(why)}
	if end.Reason == model.EndQuit {
		end.Text = s.say(i18n.Goodbye)
	}
	end.Status = s.explain(why, interrupted)
	if s.place != nil {
		s.place.leave(s, why)
	}
	end.Events, s.events = s.events, nil
	s.sendResult(s.lastResult)
	if s.lastShare != "" {
		s.emit(model.Text{Role: model.Share, Text: "\n" + s.lastShare})
	}
	end.Scrollback = s.events
	return end
}

// explain tells the player why the session ends, and returns its exit status.
func (s *Session) explain(why error, interrupted bool) int {
	_, opening := errors.AsType[openingError](why)
	kind := i18n.KindOf(why)
	switch {
	case errors.Is(why, ErrQuit), errors.Is(why, io.EOF) && !interrupted:
		return exitOK
	case errors.Is(why, io.EOF):
		s.fail(i18n.InputEnded)
	case kind == i18n.Fault: // the connection is gone
	case opening:
		s.emit(model.Failure{Err: why, Text: s.describe(why), Opening: true})
	case kind == i18n.Notice:
		s.news(s.describe(why))
		if errors.Is(why, i18n.Stopped) && !interrupted {
			return exitOK
		}
	default:
		s.fail(why)
	}
	if kind == i18n.Misuse {
		return exitUsage
	}
	return exitFailed
}

// Refusal returns the last output of a client that is turned away before it has a session.
func Refusal(why error, lang i18n.Lang) model.End {
	words, _ := i18n.Describe(why, lang)
	return model.End{Lang: lang, Reason: endReason(why), Text: words, Status: exitFailed}
}

func endReason(why error) model.EndReason {
	switch {
	case errors.Is(why, i18n.Stopped):
		return model.EndStopped
	case isAny(why, i18n.ServerFull, i18n.AddressFull, i18n.ConnectRate):
		return model.EndBusy
	case errors.Is(why, i18n.Idle):
		return model.EndIdle
	case isAny(why, i18n.Banned, i18n.BannedUntil):
		return model.EndBanned
	case i18n.KindOf(why) == i18n.Fault:
		return model.EndQuit
	}
	return model.EndClosed
}

// logReason returns a reason for the log, which never contains what a player typed.
func logReason(why error) string {
	if _, ok := errors.AsType[openingError](why); ok {
		return "the command failed"
	}
	if errors.Is(why, io.EOF) || errors.Is(why, context.Canceled) {
		return "disconnected"
	}
	return why.Error()
}

func isAny(err error, messages ...error) bool {
	return slices.ContainsFunc(messages, func(message error) bool { return errors.Is(err, message) })
}
