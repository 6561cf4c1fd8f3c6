package account

import (
	"errors"
	"net/netip"
	"time"

	"glassbridge/internal/clock"
	"glassbridge/internal/limit"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// A script can finish hundreds of games a second, and each would stay on disk
// for ever. A person needs some seconds for one, and an address may be a school.
const (
	playerGameBurst       = 1000
	playerGamesPerSecond  = 0.5
	addressGameBurst      = 20_000
	addressGamesPerSecond = 5
)

// ErrNotStored is the outcome of saving a game that was begun past the allowance.
var ErrNotStored = errors.New("too many games were stored lately")

// gameAllowance bounds how fast stored games can be begun.
type gameAllowance struct {
	players   *limit.Buckets[model.PlayerID]
	addresses *limit.Buckets[netip.Prefix]
}

func newGameAllowance() gameAllowance {
	return gameAllowance{
		players:   limit.NewBuckets[model.PlayerID](playerGamesPerSecond, playerGameBurst),
		addresses: limit.NewBuckets[netip.Prefix](addressGamesPerSecond, addressGameBurst),
	}
}

// take reports whether one more game may be stored. One player's excess costs their address nothing.
func (a gameAllowance) take(player model.PlayerID, address netip.Addr, now time.Time) bool {
	return a.players.Take(player, 1, now) && a.addresses.Take(limit.Origin(address), 1, now)
}

// AllowGame takes a game out of the player's allowance. The error is ErrNotStored if that is spent.
func (l *Login) AllowGame() error {
	id := l.account.Load().id
	if id != 0 && !l.directory.allowance.take(id, l.address, l.directory.clock.Now()) {
		return ErrNotStored
	}
	return nil
}

// discardedGames is where the games past the allowance go.
type discardedGames struct{ clock clock.Clock }

func (d discardedGames) save(_ model.Identity, game model.Record) *store.Pending {
	if !game.Finished {
		return nil
	}
	return store.Failed(ErrNotStored)
}

func (discardedGames) saveNow(model.Identity, model.Record) {}
