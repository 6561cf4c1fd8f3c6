package account

import (
	"context"
	"iter"
	"slices"

	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// A guest's games are kept in memory, so their number is limited.
const (
	guestUnfinished = 10
	guestHistory    = 100
)

// guestGames lasts as long as a guest's connection. Both lists have the latest first.
type guestGames struct {
	unfinished, finished []model.Record
	games, wins          int
}

func (g *guestGames) save(game model.Record) {
	g.unfinished = slices.DeleteFunc(g.unfinished, func(other model.Record) bool { return other.ID == game.ID })
	if !game.Finished {
		g.unfinished = prepend(g.unfinished, game, guestUnfinished)
		return
	}
	g.finished = prepend(g.finished, game, guestHistory)
	g.games++
	if game.Success {
		g.wins++
	}
}

func prepend(games []model.Record, game model.Record, limit int) []model.Record {
	return slices.Insert(games[:min(len(games), limit-1)], 0, game)
}

// HasRecords reports whether the player may have games. If not, there is nothing to read.
func (l *Login) HasRecords() bool { return l.account.Load().hasRecords.Load() }

// Unfinished returns the player's unfinished games, the latest first.
func (l *Login) Unfinished() ([]model.Record, error) { return l.directory.unfinished(l.account.Load()) }

func (d *Directory) unfinished(a *account) ([]model.Record, error) {
	if a.guest != nil {
		return slices.Clone(a.guest.unfinished), nil
	}
	return d.store.Unfinished(a.id)
}

// History yields pages of the player's finished games, the newest first.
func (l *Login) History(ctx context.Context) iter.Seq2[[]model.Record, error] {
	a := l.account.Load()
	if a.guest == nil {
		return l.directory.store.History(ctx, a.id)
	}
	games := slices.Clone(a.guest.finished)
	return func(yield func([]model.Record, error) bool) {
		if len(games) > 0 {
			yield(games, nil)
		}
	}
}

// AddRoomGame adds a game from a room to a guest's history, once. For other players, the room stores it.
func (l *Login) AddRoomGame(game model.Record) {
	a := l.account.Load()
	a.hasRecords.Store(true)
	if _, known := l.GuestGame(game.ID); a.guest != nil && !known {
		a.guest.save(game)
	}
}

// GuestGame returns a guest's finished game with an ID, or their latest if the ID is empty.
func (l *Login) GuestGame(id string) (model.Record, bool) {
	if guest := l.account.Load().guest; guest != nil {
		for _, game := range guest.finished {
			if game.ID == id || id == "" {
				return game, true
			}
		}
	}
	return model.Record{}, false
}

// Profile returns the player's current name and totals.
func (l *Login) Profile() (store.Profile, error) {
	a := l.account.Load()
	if a.guest != nil {
		return store.Profile{Name: l.Name(), Games: a.guest.games, Wins: a.guest.wins}, nil
	}
	profile, err := l.directory.store.Resolve(l.credential)
	if err == nil && profile.ID == a.id {
		a.name.Store(&profile.Name) // a generated name changes if it was taken when first stored
	}
	return profile, err
}
