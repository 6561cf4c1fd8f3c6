package account

import (
	"context"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// Rename sets the player's or guest's name, and returns it in normalized form.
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

// Rename is like Login.Rename for a stored player, who need not be connected.
func (d *Directory) Rename(ctx context.Context, id model.PlayerID, typed string) (string, error) {
	name, err := parseName(typed, "")
	if err != nil {
		return "", err
	}
	return name, d.renamePlayer(ctx, model.Identity{ID: id}, name)
}

func parseName(typed, current string) (string, error) {
	name, err := model.ParseName(typed)
	if err == nil && model.IsGeneratedName(model.NameKey(name)) && name != current {
		return "", i18n.NameReserved
	}
	return name, err
}

func (d *Directory) renamePlayer(ctx context.Context, player model.Identity, name string) error {
	d.mu.Lock()
	guest := d.guests[model.NameKey(name)]
	d.mu.Unlock()
	if guest != nil {
		return i18n.NameTaken
	}
	if err := d.store.SetName(player, name).Wait(ctx); err != nil {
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
	other := d.guests[model.NameKey(name)]
	switch {
	case len(a.logins) == 0:
		return i18n.NoSuchPlayer // they have just left
	case owned, other != nil && other != a:
		return i18n.NameTaken
	}
	delete(d.guests, model.NameKey(*a.name.Load()))
	d.nameGuest(a, name)
	return nil
}

// nameGuest gives a guest a name that no other guest has. The caller holds d.mu.
func (d *Directory) nameGuest(a *account, name string) {
	d.guests[model.NameKey(name)] = a
	a.name.Store(&name)
}
