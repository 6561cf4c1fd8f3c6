package app

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/presence"
	"glassbridge/internal/store"
	"glassbridge/internal/view"
)

// lastWordsTime is how long a session that must end has for its last words.
const lastWordsTime = 2 * time.Second

// Exit statuses.
const (
	exitOK     = 0
	exitFailed = 1
	exitUsage  = 2
)

// errOver ends a session that has done what it came for.
var errOver = errors.New("finished")

// openingError is why a session could not do what it came for.
type openingError struct{ error }

func (e openingError) Unwrap() error { return e.error }

// Serve runs one session and returns its exit status. The session ends when ctx
// does, and if the cause is from the catalogue, the player is told.
//
// The functions between here and a prompt keep their frames small. A session
// waits in them, and below 3 KiB its stack shrinks from 16 KiB to 8.
func (s *Service) Serve(ctx context.Context, client *Client) (status int) {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	defer hangUpIfStuck(ctx, client)()
	session := newSession(ctx, s, client)
	if err := session.arrive(end); err != nil {
		return session.farewell(openingError{err})
	}
	var err error
	defer func() {
		if cause := recover(); cause != nil {
			s.panicked(cause)
			err = i18n.Internal
		}
		status = session.depart(err)
	}()
	err = session.start()
	if err == nil {
		err = session.loop()
	}
	return status
}

// hangUpIfStuck closes the connection if the function that it returns has not
// been called soon after ctx ends.
func hangUpIfStuck(ctx context.Context, client *Client) (finished func()) {
	done := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		select {
		case <-done:
		case <-time.After(lastWordsTime):
			client.Hangup()
		}
	})
	return func() {
		stop()
		close(done)
	}
}

// arrive finds out who the client is, and lists them. With a failing store, they still play.
func (s *Session) arrive(end context.CancelCauseFunc) error {
	service, client := s.service, s.client
	login, profile, err := service.Players.LogIn(client.Credential, client.Address.Addr(), s.face.Wake)
	if err != nil {
		_ = service.StoreFailed(err)
	}
	s.login = login
	s.adopt(profile)
	s.presence = &presence.Session{Protocol: client.Protocol, Address: client.Address, Login: login, Wake: s.face.Wake, End: end}
	if err := s.list(); err != nil {
		login.Close()
		return err
	}
	service.Metrics.Arrived(client.Protocol)
	service.Log.Info("arrived", "session", s.presence.ID, "protocol", client.Protocol,
		"address", client.Address.String(), "key", string(client.Credential))
	return nil
}

// adopt takes on a player's preferences, unless the login name says otherwise.
func (s *Session) adopt(profile store.Profile) {
	lang, chosen := i18n.ParseLang(s.client.User)
	if !chosen {
		lang = cmp.Or(profile.Lang, s.service.Lang)
	}
	s.out.setLanguage(lang)
	s.wantsPlain = profile.Plain || strings.EqualFold(s.client.User, "plain")
}

// list looks for a ban only once the session is listed, so that a ban made at
// the same moment finds it one way or the other.
func (s *Session) list() error {
	if err := s.service.Online.Add(s.presence); err != nil {
		return err
	}
	err := s.service.Bans.Check(s.client.Credential, s.client.Address.Addr())
	if err != nil {
		s.service.Online.Remove(s.presence)
	}
	return err
}

// depart is the reverse of arrive, and returns the exit status.
func (s *Session) depart(why error) int {
	service := s.service
	defer service.Online.Remove(s.presence)
	defer s.login.Close()
	defer service.Metrics.Left(s.client.Protocol)
	status := s.farewell(why)
	service.Log.Info("left", "session", s.presence.ID, "status", status, "reason", logReason(why),
		"seconds", float64(service.Clock.Now().Sub(s.began).Milliseconds())/1000)
	return status
}

// logReason never holds what a player typed.
func logReason(err error) string {
	if _, ok := errors.AsType[openingError](err); ok {
		return "the command failed"
	}
	if errors.Is(err, io.EOF) || errors.Is(err, context.Canceled) {
		return "disconnected"
	}
	return err.Error()
}

// farewell gives the terminal back, says why the session ends, and returns its status.
func (s *Session) farewell(why error) int {
	s.idle.stop()
	s.setPlaying(false)
	interrupted := s.activity != nil && s.activity.busy()
	if here, ok := s.activity.(*roomActivity); ok {
		s.out.parting = partFromRoom(here, why)
	}
	if s.activity != nil {
		s.activity.leave(true)
	}
	s.face.Close()
	if s.face.Blank() {
		s.out.repeatClosing()
		s.out.repeatShare()
	}
	status := explain(&s.out, why, interrupted)
	for _, line := range s.out.parting {
		s.out.news(line)
	}
	_ = s.face.Show(&s.state) // nobody is left to tell
	return status
}

// explain says why a session ends, and returns its exit status.
func explain(out *output, why error, interrupted bool) int {
	_, opening := errors.AsType[openingError](why)
	kind := i18n.KindOf(why)
	switch {
	case errors.Is(why, errOver), errors.Is(why, view.ErrQuit), errors.Is(why, io.EOF) && !interrupted:
		return exitOK
	case errors.Is(why, io.EOF):
		out.fail(i18n.InputEnded)
	case kind == i18n.Fault: // the connection is gone
	case opening:
		failure := view.Error(why, out.lang)
		failure.Kind = view.FailureEntry
		out.put(failure)
	case kind == i18n.Notice:
		out.notice(why)
		if errors.Is(why, i18n.Stopped) && !interrupted {
			return exitOK
		}
	default:
		out.fail(why)
	}
	if kind == i18n.Misuse {
		return exitUsage
	}
	return exitFailed
}
