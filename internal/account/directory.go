// Package account turns a connection's credential into a player, and keeps their
// name and their games in progress for as long as they are connected.
package account

import (
	"crypto/rand"
	"net/netip"
	"sync"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"

	"glassbridge/internal/clock"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// Directory holds the accounts of everyone who is connected. An account's lock
// may be held when the directory's is taken, never the other way round.
type Directory struct {
	store     *store.Store // nil in a local game, where everyone is a guest
	clock     clock.Clock
	offers    *lru.Cache[string, offer] // by link code
	allowance gameAllowance
	dissolved atomic.Int64 // accounts so far

	mu      sync.Mutex
	players map[model.PlayerID]*account
	guests  map[string]*account // by the key of their name
}

// NewDirectory returns a directory with nobody in it.
func NewDirectory(s *store.Store, c clock.Clock) *Directory {
	offers, _ := lru.New[string, offer](maxLinks) // fails only for a size below 1
	return &Directory{
		store: s, clock: c, offers: offers, allowance: newGameAllowance(),
		players: map[model.PlayerID]*account{}, guests: map[string]*account{},
	}
}

// Login is one connection's use of an account. Player and Name may be called
// from any goroutine.
type Login struct {
	directory  *Directory
	credential model.Credential
	address    netip.Addr
	wake       func()
	account    atomic.Pointer[account] // another one after the player is forgotten or linked
}

// LogIn finds a credential's owner, or with no credential makes a guest. Wake is
// called when the connection loses a game. Even with an error, which is the
// store's, the login works, and the caller must close it.
func (d *Directory) LogIn(credential model.Credential, from netip.Addr, wake func()) (*Login, store.Profile, error) {
	l := &Login{directory: d, credential: credential, address: from, wake: wake}
	d.mu.Lock()
	defer d.mu.Unlock()
	for {
		before := d.dissolved.Load()
		d.mu.Unlock()
		profile, err := d.resolve(credential)
		d.mu.Lock()
		if d.dissolved.Load() == before { // or the profile may be of a player who is no more
			d.attach(l, profile)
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

// attach gives a login the account of a profile. The caller has d.mu.
func (d *Directory) attach(l *Login, profile store.Profile) {
	a := d.players[profile.ID]
	switch {
	case profile.ID == 0:
		a = &account{games: &memoryGames{}}
		d.nameGuest(a, d.unusedGuestName())
	case a == nil:
		a = &account{id: profile.ID, games: storedGames{d.store}}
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

// detach is the reverse of attach. The caller has d.mu.
func (d *Directory) detach(l *Login) {
	a := l.account.Load()
	a.removeLogin(l)
	switch {
	case a.id == 0:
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

// Name returns the name that others see.
func (l *Login) Name() string { return *l.account.Load().name.Load() }

// Bot reports whether the player's coming games are marked as a bot's.
func (l *Login) Bot() bool { return l.account.Load().bot.Load() }

// SetBot sets what Bot reports, for all of the player's connections.
func (l *Login) SetBot(bot bool) { l.account.Load().bot.Store(bot) }

// HasRecords reports false if there is surely no game of the player's to read.
func (l *Login) HasRecords() bool { return l.account.Load().hasRecords.Load() }
