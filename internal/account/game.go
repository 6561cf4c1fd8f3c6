package account

import (
	"context"
	"slices"

	"glassbridge/game"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// Game is a game in one connection's hands. Another connection of the same
// player can take it at any moment, without waiting for this one.
type Game struct {
	run     *model.Run
	account *account
	holder  *Login
	storage gameSaver
}

// Hold returns a new game in the login's hands. Past the player's allowance it
// can be played, and saving its result gives ErrNotStored.
func (l *Login) Hold(played *model.Run) *Game {
	a := l.account.Load()
	if a.bot.Load() {
		played.MarkBot()
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	g := a.hold(played, l)
	if g.Mode() != model.Daily && l.AllowGame() != nil {
		g.storage = discardedGames{clock: l.directory.clock}
	}
	return g
}

// HoldRanked is Hold for a daily, whose start it stores first. The game is held
// from before that, since from then on another connection can take it.
func (l *Login) HoldRanked(ctx context.Context, played *model.Run) (*Game, error) {
	g := l.Hold(played)
	if err := l.directory.store.StartDaily(g.owner(), played.Record()).Wait(ctx); err != nil {
		g.ifHeld(g.release)
		return nil, err
	}
	played.StartClock(l.directory.clock.Now()) // the wait for the disk is not the player's time
	return g, nil
}

// Claim takes the latest unfinished game that is wanted, from whichever other
// connection holds it. It returns nil if there is none.
func (l *Login) Claim(wanted func(model.Record) bool) (*Game, error) {
	a := l.account.Load()
	a.mu.Lock()
	defer a.mu.Unlock()
	games, err := a.games.unfinished(a.id)
	i := slices.IndexFunc(games, func(record model.Record) bool {
		held := a.held[record.ID]
		return (held == nil || held.holder != l) && wanted(record)
	})
	if i < 0 {
		return nil, err
	}
	played, err := model.ResumeRun(games[i])
	if err != nil {
		return nil, err
	}
	return a.hold(played, l), nil
}

// ifHeld calls f under the account's lock, and reports false if the game has been taken.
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

// Taken reports whether an unfinished game has gone to another connection.
func (g *Game) Taken() bool { return !g.ifHeld(func() {}) }

// Status returns the game as it stands.
func (g *Game) Status() game.Status { return g.run.Status() }

// ID returns the game's identifier.
func (g *Game) ID() string { return g.run.ID() }

// Mode returns how the game came about.
func (g *Game) Mode() model.Mode { return g.run.Record().Mode }

// Record returns the run as it stands.
func (g *Game) Record() model.Record { return g.run.Record() }

// MakeLatest saves the game as the one that resume finds first.
func (g *Game) MakeLatest() {
	g.ifHeld(func() { g.storage.save(g.owner(), g.account.touch(g.run, g.holder.directory.clock.Now())) })
}

// Play applies an input and saves the game. There is something to wait for only
// if that was its last input. The error is the rules', or ErrTaken.
func (g *Game) Play(input model.Input) (saved *store.Pending, err error) {
	held := g.ifHeld(func() {
		err = g.run.Play(input, g.holder.directory.clock.Now())
		if err != nil {
			return
		}
		record := g.run.Record()
		saved = g.storage.save(g.owner(), record)
		if record.Finished {
			g.release()
		}
	})
	if !held {
		return nil, ErrTaken
	}
	return saved, err
}

// PutAway saves an unfinished game at once, and lets go of it. It reports
// false if the game was over or taken.
func (g *Game) PutAway() bool {
	return g.ifHeld(func() {
		g.storage.saveNow(g.owner(), g.account.touch(g.run, g.holder.directory.clock.Now()))
		g.release()
	})
}
