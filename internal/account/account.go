// Package account turns a connection's credential into a player or a guest, and
// holds their name and their games in progress while they are connected.
package account

import (
	"context"
	"crypto/rand"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"

	"glassbridge/internal/clock"
	"glassbridge/internal/limit"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// Directory holds the accounts of everyone who is connected.
type Directory struct {
	store        *store.Store // nil in a local game, where everyone is a guest
	clock        clock.Clock
	offers       *lru.Cache[string, offer] // by link code
	playerGames  *limit.Buckets[model.PlayerID]
	addressGames *limit.Buckets[netip.Prefix]
	retired      atomic.Int64

	mu      sync.Mutex // may be locked while an account's is held, never the other way round
	players map[model.PlayerID]*account
	guests  map[string]*account // by model.NameKey
}

// NewDirectory returns an empty directory.
func NewDirectory(s *store.Store, c clock.Clock) *Directory {
	offers, _ := lru.New[string, offer](maxLinks) // fails only for a size below 1
	return &Directory{
		store:        s,
		clock:        c,
		offers:       offers,
		playerGames:  limit.NewBuckets[model.PlayerID](playerGamesPerSecond, playerGameBurst),
		addressGames: limit.NewBuckets[netip.Prefix](addressGamesPerSecond, addressGameBurst),
		players:      map[model.PlayerID]*account{},
		guests:       map[string]*account{},
	}
}

// account is a player, shared by all their connections, or one guest.
type account struct {
	id         model.PlayerID
	guest      *guestGames // nil for a player
	name       atomic.Pointer[string]
	bot        atomic.Bool
	hasRecords atomic.Bool
	logins     []*Login // guarded by the directory's mutex

	// mu is held from checking who holds a game until its move is queued, so a
	// connection cannot save a game that another one has taken over.
	mu        sync.Mutex
	held      map[string]*Game // by ID: the only copy that may be played
	touchedAt int64            // Unix milliseconds
}

// Login is one connection's use of an account. Player and Name may be called
// from any goroutine.
type Login struct {
	directory  *Directory
	credential model.Credential
	address    netip.Addr
	wake       func()
	account    atomic.Pointer[account] // changes when the player is forgotten or linked
}

// LogIn finds a credential's owner, or makes a guest if the credential is empty.
// Wake is called when another connection takes over one of its games. If the store
// fails, the login is returned with the error, still works and must be closed.
func (d *Directory) LogIn(credential model.Credential, from netip.Addr, wake func()) (*Login, store.Profile, error) {
	l := &Login{directory: d, credential: credential, address: from, wake: wake}
	for {
		before := d.retired.Load()
		profile, err := d.resolve(credential)
		d.mu.Lock()
		current := d.retired.Load() == before // otherwise the player may have just been forgotten or linked
		if current {
			d.attach(l, profile)
		}
		d.mu.Unlock()
		if current {
			return l, profile, err
		}
	}
}

func (d *Directory) resolve(credential model.Credential) (store.Profile, error) {
	if credential == "" {
		return store.Profile{}, nil
	}
	return d.store.Resolve(credential)
}

// attach connects a login to a profile's account, which it creates if necessary. The caller holds d.mu.
func (d *Directory) attach(l *Login, profile store.Profile) {
	a := d.players[profile.ID]
	switch {
	case profile.ID == 0:
		a = &account{guest: &guestGames{}}
		d.nameGuest(a, d.unusedGuestName())
	case a == nil:
		a = &account{id: profile.ID}
		a.name.Store(&profile.Name)
		a.bot.Store(profile.Bot)
		d.players[a.id] = a
	}
	if profile.Stored {
		a.hasRecords.Store(true)
	}
	a.logins = append(a.logins, l)
	l.account.Store(a)
}

// detach undoes attach. The caller holds d.mu.
func (d *Directory) detach(l *Login) {
	a := l.account.Load()
	a.logins = slices.DeleteFunc(a.logins, func(other *Login) bool { return other == l })
	switch {
	case a.guest != nil:
		delete(d.guests, model.NameKey(*a.name.Load()))
	case len(a.logins) == 0 && d.players[a.id] == a:
		delete(d.players, a.id)
	}
}

func (d *Directory) unusedGuestName() string {
	for {
		var random [8]byte
		_, _ = rand.Read(random[:]) // never fails
		if name := model.GenerateName(random[:]); d.guests[name] == nil {
			return name
		}
	}
}

// Close ends the login.
func (l *Login) Close() {
	l.directory.mu.Lock()
	defer l.directory.mu.Unlock()
	l.directory.detach(l)
}

// Player returns who is logged in.
func (l *Login) Player() model.Identity {
	return model.Identity{ID: l.account.Load().id, Credential: l.credential}
}

// Name returns the player's public name.
func (l *Login) Name() string { return *l.account.Load().name.Load() }

// Bot reports whether the player's next games are marked as a bot's.
func (l *Login) Bot() bool { return l.account.Load().bot.Load() }

// SetBot sets what Bot reports, for all of the player's connections.
func (l *Login) SetBot(bot bool) { l.account.Load().bot.Store(bot) }

// Forget deletes the player and all their data, or changes nothing. Their
// connections' games end, and they continue as new players.
func (l *Login) Forget(ctx context.Context) error {
	a := l.account.Load()
	if a.guest == nil {
		if err := l.directory.store.Forget(l.Player()).Wait(ctx); err != nil {
			return err
		}
	}
	l.directory.retire(a)
	return nil
}

// retire removes an account that was forgotten or merged, and moves each of its
// logins to the player that its credential now belongs to.
func (d *Directory) retire(a *account) {
	a.mu.Lock()
	defer a.mu.Unlock()
	clear(a.held)
	d.mu.Lock()
	logins := slices.Clone(a.logins)
	delete(d.players, a.id)
	d.retired.Add(1)
	d.mu.Unlock()
	for _, l := range logins {
		profile, _ := d.resolve(l.credential) // a failing store still gives an ID and a name
		d.mu.Lock()
		if slices.Contains(a.logins, l) { // it may have closed meanwhile
			d.detach(l)
			d.attach(l, profile)
			l.wake()
		}
		d.mu.Unlock()
	}
}

// Retired counts the players who have been forgotten or merged. When it changes,
// copies of other players' records may be out of date.
func (d *Directory) Retired() int64 { return d.retired.Load() }
