package server

import (
	"context"
	"time"

	"glassbridge/internal/i18n"
)

// After Hurry, sessions have hurriedFarewell for their last words and the
// database has until hurriedSave, so that a process can exit within 3 s.
const (
	hurriedFarewell = time.Second
	hurriedSave     = 2300 * time.Millisecond
)

// Shutdown stops accepting, tells the players, and lets their games go on until
// they end or ctx does. Then it does what Close does, and returns its error.
func (s *Server) Shutdown(ctx context.Context) error {
	s.closeListeners()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stopWatching := context.AfterFunc(s.ctx, cancel)
	defer stopWatching()
	s.play.Online.Drain(ctx)
	return s.closeOnce()
}

// Close ends every session with a line that says why, restores the terminals
// and saves the games. When it returns, the server has no goroutine left. The
// error says what could not be saved.
func (s *Server) Close() error {
	s.closeListeners()
	return s.closeOnce()
}

// Hurry ends every session now, and makes a Shutdown or Close that is under way,
// or that follows, return within 3 s. What the database has not taken by then is
// lost, and their error says so.
func (s *Server) Hurry() {
	s.closeListeners()
	s.stop(i18n.Stopped)
	time.AfterFunc(hurriedFarewell, s.farewells.cancel)
	time.AfterFunc(hurriedSave, s.saving.cancel)
}

// stopPhase is a part of stopping that Hurry cuts short.
type stopPhase struct {
	ctx    context.Context
	cancel context.CancelFunc
}

func newStopPhase() stopPhase {
	ctx, cancel := context.WithCancel(context.Background())
	return stopPhase{ctx, cancel}
}

func (s *Server) close() error {
	s.stop(i18n.Stopped)
	s.tasks.Wait()
	s.play.Close()
	return s.store.CloseContext(s.saving.ctx)
}

func (s *Server) closeListeners() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closing = true
	for l := range s.listeners {
		_ = l.Close() // its Accept reports that
	}
}
