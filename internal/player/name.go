package player

import (
	"context"
	"errors"

	"glassbridge/internal/identity"
	"glassbridge/internal/names"
	"glassbridge/internal/store"
	"glassbridge/internal/text"
)

// Rename gives the player or guest a typed name, and returns it as it is shown.
func (l *Login) Rename(ctx context.Context, typed string) (string, error) {
	name, err := parseName(typed, l.Name())
	switch {
	case err != nil:
		return "", err
	case l.Player().Guest():
		return name, l.directory.renameGuest(l.account.Load(), name)
	}
	return name, l.directory.renamePlayer(ctx, l.Player(), name)
}

// Rename is Login.Rename for a stored player, who need not be connected.
func (d *Directory) Rename(ctx context.Context, id identity.ID, typed string) (string, error) {
	name, err := parseName(typed, "")
	if err != nil {
		return "", err
	}
	return name, d.renamePlayer(ctx, identity.Player{ID: id}, name)
}

func parseName(typed, current string) (string, error) {
	name, err := names.Parse(typed)
	if err == nil && names.Generated(name) && name != current {
		return "", text.NameReserved
	}
	return name, err
}

func (d *Directory) renamePlayer(ctx context.Context, player identity.Player, name string) error {
	d.mu.Lock()
	guest := d.guests[names.Key(name)]
	d.mu.Unlock()
	if guest != nil {
		return text.NameTaken
	}
	switch err := d.store.SetName(player, name).Wait(ctx); {
	case errors.Is(err, store.ErrNameTaken):
		return text.NameTaken
	case err != nil:
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if a := d.players[player.ID]; a != nil {
		a.name.Store(&name)
	}
	return nil
}

func (d *Directory) renameGuest(a *account, name string) error {
	_, owned, err := d.store.Named(name)
	if err != nil {
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	other := d.guests[names.Key(name)]
	switch {
	case len(a.logins) == 0:
		return text.NoSuchPlayer // they have just left
	case owned, other != nil && other != a:
		return text.NameTaken
	}
	delete(d.guests, names.Key(*a.name.Load()))
	d.nameGuest(a, name)
	return nil
}

// nameGuest gives a guest a name that no other guest has. The caller has d.mu.
func (d *Directory) nameGuest(a *account, name string) {
	d.guests[names.Key(name)] = a
	a.name.Store(&name)
}
