package account

import (
	"context"
	"slices"

	"glassbridge/internal/store"
)

// Forget deletes the player and all their data, or else changes nothing. Their
// connections lose their games and go on as newcomers.
func (l *Login) Forget(ctx context.Context) error {
	a := l.account.Load()
	if a.id != 0 {
		if err := l.directory.store.Forget(l.Player()).Wait(ctx); err != nil {
			return err
		}
	}
	l.directory.dissolve(a)
	return nil
}

// dissolve ends an account whose ID the store has retired. Each of its logins
// goes to whoever its credential belongs to now.
func (d *Directory) dissolve(a *account) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, g := range a.held {
		g.holder.wake()
	}
	clear(a.held)
	d.mu.Lock()
	logins := slices.Clone(a.logins)
	delete(d.players, a.id)
	d.dissolved.Add(1)
	d.mu.Unlock()
	for _, l := range logins {
		profile, _ := d.resolve(l.credential) // a failing store still gives an ID and a name
		d.move(l, a, profile)
	}
}

func (d *Directory) move(l *Login, from *account, to store.Profile) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if slices.Contains(from.logins, l) { // or it has closed meanwhile
		d.detach(l)
		d.attach(l, to)
		l.wake()
	}
}

// Dissolved counts the players who have been forgotten or linked. While it stays
// the same, nobody's records have gone that way.
func (d *Directory) Dissolved() int64 { return d.dissolved.Load() }
