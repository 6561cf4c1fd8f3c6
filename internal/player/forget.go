package player

import (
	"context"
	"slices"

	"glassbridge/internal/identity"
	"glassbridge/internal/store"
)

// Forget deletes the player and all their data. Their connections go on as
// newcomers. Elsewhere takes the player out of whatever else could save for them.
func (l *Login) Forget(ctx context.Context, elsewhere func(identity.ID)) error {
	a := l.account.Load()
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.id != 0 {
		if err := l.directory.store.Forget(l.Player()).Wait(ctx); err != nil {
			return err
		}
		elsewhere(a.id)
	}
	for _, g := range a.held {
		g.holder.wake()
	}
	clear(a.held)
	l.directory.dissolve(a)
	return nil
}

// dissolve moves each login of an account to whoever its credential belongs to now.
func (d *Directory) dissolve(a *account) {
	d.mu.Lock()
	logins := slices.Clone(a.logins)
	delete(d.players, a.id)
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
	}
}
