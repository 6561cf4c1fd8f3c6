package account

import (
	"context"
	"errors"
	"slices"
	"time"

	"glassbridge/game"
	"glassbridge/internal/limit"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// Stored games are rate limited, because a script can finish hundreds a second
// and each stays on disk permanently. An address may be a whole school.
const (
	playerGameBurst       = 1000
	playerGamesPerSecond  = 0.5
	addressGameBurst      = 20_000
	addressGamesPerSecond = 5
)

var (
	// ErrTaken means that another connection has taken over or deleted the game.
	ErrTaken = errors.New("another connection has the game")
	// ErrNotStored is the outcome of saving a game that was over the rate limit.
	ErrNotStored = errors.New("too many games were stored recently")
)

// AllowGame counts a game against the rate limit, and returns ErrNotStored if
// it is over. A game over the player's limit does not count against their address.
func (l *Login) AllowGame() error {
	d, a := l.directory, l.account.Load()
	now := d.clock.Now()
	if a.guest != nil || d.playerGames.Take(a.id, 1, now) && d.addressGames.Take(limit.Origin(l.address), 1, now) {
		return nil
	}
	return ErrNotStored
}

// Game is a game that one connection holds. Another connection of the same
// player can take it at any moment, without waiting for this one.
type Game struct {
	run       *model.Run
	account   *account
	holder    *Login
	overLimit bool // over the rate limit, and so not stored
}

// Hold makes the login the holder of a new game. Over the rate limit the game can
// still be played, but saving its result gives ErrNotStored.
func (l *Login) Hold(run *model.Run) *Game {
	a := l.account.Load()
	if a.bot.Load() {
		run.MarkBot()
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	g := a.hold(run, l)
	g.overLimit = g.Mode() != model.Daily && l.AllowGame() != nil
	return g
}

// HoldRanked is Hold for a ranked daily, and waits until its start is stored. It
// holds the game first, because another connection can take a stored game.
func (l *Login) HoldRanked(ctx context.Context, run *model.Run) (*Game, error) {
	g := l.Hold(run)
	if err := l.directory.store.StartDaily(g.owner(), run.Record()).Wait(ctx); err != nil {
		g.ifHeld(g.release)
		return nil, err
	}
	run.StartClock(l.directory.clock.Now()) // the wait for the disk is not the player's time
	return g, nil
}

// Claim takes the latest unfinished game that matches wanted, even from another
// connection. It returns nil if there is none.
func (l *Login) Claim(wanted func(model.Record) bool) (*Game, error) {
	a := l.account.Load()
	a.mu.Lock()
	defer a.mu.Unlock()
	games, err := l.directory.unfinished(a)
	i := slices.IndexFunc(games, func(record model.Record) bool {
		held := a.held[record.ID]
		return (held == nil || held.holder != l) && wanted(record)
	})
	if i < 0 {
		return nil, err
	}
	run, err := model.ResumeRun(games[i])
	if err != nil {
		return nil, err
	}
	return a.hold(run, l), nil
}

// hold makes a login the only holder of a game. The caller holds a.mu.
func (a *account) hold(run *model.Run, l *Login) *Game {
	if old := a.held[run.ID()]; old != nil {
		old.holder.wake()
	}
	if a.held == nil {
		a.held = map[string]*Game{}
	}
	a.hasRecords.Store(true)
	g := &Game{run: run, account: a, holder: l}
	a.held[run.ID()] = g
	return g
}

// ifHeld calls f under the account's lock, or reports false if the game has been taken.
func (g *Game) ifHeld(f func()) bool {
	g.account.mu.Lock()
	defer g.account.mu.Unlock()
	if g.account.held[g.run.ID()] != g {
		return false
	}
	f()
	return true
}

func (g *Game) release() { delete(g.account.held, g.run.ID()) }

func (g *Game) owner() model.Identity {
	return model.Identity{ID: g.account.id, Credential: g.holder.credential}
}

// save never waits for the disk. The caller holds the account's lock.
func (g *Game) save(record model.Record) *store.Pending {
	switch {
	case g.account.guest != nil:
		g.account.guest.save(record)
	case !g.overLimit:
		return g.holder.directory.store.Save(g.owner(), record)
	case record.Finished:
		return store.Failed(ErrNotStored)
	}
	return nil
}

// saveAsLatest makes the game the account's latest, even if another was saved in
// the same millisecond. The caller holds the account's lock.
func (g *Game) saveAsLatest() {
	a := g.account
	a.touchedAt = max(g.holder.directory.clock.Now().UnixMilli(), a.touchedAt+1)
	record := g.run.Record()
	record.Updated = time.UnixMilli(a.touchedAt)
	g.save(record)
}

// Taken reports whether an unfinished game was taken over by another connection.
func (g *Game) Taken() bool { return !g.ifHeld(func() {}) }

// Status returns the game's current state.
func (g *Game) Status() game.Status { return g.run.Status() }

// ID returns the game's identifier.
func (g *Game) ID() string { return g.run.ID() }

// Mode returns the game's mode.
func (g *Game) Mode() model.Mode { return g.run.Record().Mode }

// Record returns the game's current record.
func (g *Game) Record() model.Record { return g.run.Record() }

// MakeLatest saves the game as the one that resume finds first.
func (g *Game) MakeLatest() { g.ifHeld(g.saveAsLatest) }

// Play applies an input and saves the game. Wait for saved only after the last
// input. The error is ErrTaken, or says why the input is invalid.
func (g *Game) Play(input model.Input) (saved *store.Pending, err error) {
	held := g.ifHeld(func() {
		if err = g.run.Play(input, g.holder.directory.clock.Now()); err != nil {
			return
		}
		record := g.run.Record()
		saved = g.save(record)
		if record.Finished {
			g.release()
		}
	})
	if !held {
		return nil, ErrTaken
	}
	return saved, err
}

// PutAway saves an unfinished game at once and releases it. It reports false if the game
// was over or taken.
func (g *Game) PutAway() bool {
	return g.ifHeld(func() {
		g.saveAsLatest()
		if g.account.guest == nil {
			g.holder.directory.store.Flush(g.account.id)
		}
		g.release()
	})
}
