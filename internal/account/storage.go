package account

import (
	"context"
	"iter"
	"slices"

	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// A guest's games are kept in memory, so they are bounded.
const (
	guestUnfinished = 10
	guestHistory    = 100
)

// gameSaver is where a game goes. No method waits for a write.
type gameSaver interface {
	save(model.Identity, model.Record) *store.Pending
	saveNow(model.Identity, model.Record)
}

// gameStorage is where an account's games are kept.
type gameStorage interface {
	gameSaver
	unfinished(model.PlayerID) ([]model.Record, error)
	history(context.Context, model.PlayerID) iter.Seq2[model.Record, error]
}

type storedGames struct{ store *store.Store }

func (s storedGames) save(owner model.Identity, game model.Record) *store.Pending {
	return s.store.Save(owner, game)
}

func (s storedGames) saveNow(owner model.Identity, game model.Record) { s.store.SaveNow(owner, game) }

func (s storedGames) unfinished(id model.PlayerID) ([]model.Record, error) {
	return s.store.Unfinished(id)
}

func (s storedGames) history(ctx context.Context, id model.PlayerID) iter.Seq2[model.Record, error] {
	return s.store.History(ctx, id)
}

// memoryGames lasts for a guest's connection. Both lists have the latest first.
type memoryGames struct {
	open, finished []model.Record
	games, wins    int
}

func (m *memoryGames) save(_ model.Identity, game model.Record) *store.Pending {
	m.open = slices.DeleteFunc(m.open, func(other model.Record) bool { return other.ID == game.ID })
	if !game.Finished {
		m.open = prepend(m.open, game, guestUnfinished)
		return nil
	}
	m.finished = prepend(m.finished, game, guestHistory)
	m.games++
	if game.Success {
		m.wins++
	}
	return nil
}

func prepend(games []model.Record, game model.Record, most int) []model.Record {
	return slices.Insert(games[:min(len(games), most-1)], 0, game)
}

func (m *memoryGames) saveNow(owner model.Identity, game model.Record) { m.save(owner, game) }

func (m *memoryGames) unfinished(model.PlayerID) ([]model.Record, error) {
	return slices.Clone(m.open), nil
}

func (m *memoryGames) history(context.Context, model.PlayerID) iter.Seq2[model.Record, error] {
	return func(yield func(model.Record, error) bool) {
		for _, game := range m.finished {
			if !yield(game, nil) {
				return
			}
		}
	}
}

// Unfinished returns the player's unfinished games, the latest first.
func (l *Login) Unfinished() ([]model.Record, error) {
	a := l.account.Load()
	return a.games.unfinished(a.id)
}

// History yields the player's finished games, the newest first.
func (l *Login) History(ctx context.Context) iter.Seq2[model.Record, error] {
	a := l.account.Load()
	return a.games.history(ctx, a.id)
}

// AddRoomGame puts a game from a room into a guest's history. The room itself stores a player's.
func (l *Login) AddRoomGame(game model.Record) {
	if _, known := l.GuestGame(game.ID); known {
		return // they have left the room and come back
	}
	l.account.Load().hasRecords.Store(true)
	if guest, ok := l.account.Load().games.(*memoryGames); ok {
		guest.save(model.Identity{}, game)
	}
}

// GuestGame returns a finished game that only this connection knows of: the one
// with an ID, or with none the latest.
func (l *Login) GuestGame(id string) (model.Record, bool) {
	if guest, ok := l.account.Load().games.(*memoryGames); ok {
		if i := slices.IndexFunc(guest.finished, func(game model.Record) bool { return game.ID == id || id == "" }); i >= 0 {
			return guest.finished[i], true
		}
	}
	return model.Record{}, false
}

// Profile returns the player's name and totals as they are now.
func (l *Login) Profile() (store.Profile, error) {
	a := l.account.Load()
	if guest, ok := a.games.(*memoryGames); ok {
		return store.Profile{Name: l.Name(), Games: guest.games, Wins: guest.wins}, nil
	}
	profile, err := l.directory.store.Resolve(l.credential)
	if err == nil {
		a.name.Store(&profile.Name) // a generated name changes if it was taken when first stored
	}
	return profile, err
}
