package account

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

const (
	linkLife = 10 * time.Minute
	// A code gives access to an account, so it has 50 bits.
	linkLength = 10
	// maxLinks bounds the unused codes. The oldest is dropped first.
	maxLinks = 1 << 16
)

// offer is an unused link code.
type offer struct {
	player  model.Identity
	expires time.Time
}

// OfferLink returns a code that links one other device to this player.
func (l *Login) OfferLink() (string, error) {
	if l.Player().Guest() {
		return "", i18n.LinkGuest
	}
	code := make([]byte, linkLength)
	_, _ = rand.Read(code) // never fails
	for i, b := range code {
		code[i] = model.CodeAlphabet[int(b)%len(model.CodeAlphabet)]
	}
	l.directory.offers.Add(string(code), offer{player: l.Player(), expires: l.directory.clock.Now().Add(linkLife)})
	return string(code), nil
}

// findOffer reads a code in any case and width, with or without hyphens. An offer
// is valid only while the device that made it still belongs to the player.
func (d *Directory) findOffer(typed string) (code string, found offer, owner store.Profile, err error) {
	code = strings.ToUpper(strings.ReplaceAll(i18n.Fold(typed), "-", ""))
	found, ok := d.offers.Peek(code)
	if !ok || !d.clock.Now().Before(found.expires) {
		return "", offer{}, store.Profile{}, i18n.NoSuchLink
	}
	owner, err = d.store.Resolve(found.player.Credential)
	if err == nil && owner.ID != found.player.ID {
		err = i18n.NoSuchLink
	}
	return code, found, owner, err
}

// PeekLink returns who made a code and their name, and leaves the code unused.
func (d *Directory) PeekLink(typed string) (model.Identity, string, error) {
	_, found, owner, err := d.findOffer(typed)
	return found.player, owner.Name, err
}

// Link redeems a code, and merges the login's player into the code's. Their
// current games are released, and any device can then resume them. If it
// fails, the code still works.
func (l *Login) Link(ctx context.Context, typed string, merge bool) error {
	d := l.directory
	if l.Player().Guest() {
		return i18n.LinkGuest
	}
	code, found, _, err := d.findOffer(typed)
	if err != nil {
		return err
	}
	if !d.offers.Remove(code) {
		return i18n.NoSuchLink // another device was quicker
	}
	a := l.account.Load()
	if err := d.store.Link(l.Player(), found.player, merge).Wait(ctx); err != nil {
		d.offers.Add(code, found)
		return err
	}
	d.retire(a)
	return nil
}

// Devices returns the player's credentials. A guest has none.
func (l *Login) Devices() ([]model.Credential, error) {
	if l.Player().Guest() {
		return nil, nil
	}
	credentials, err := l.directory.store.Credentials(l.Player().ID)
	if len(credentials) == 0 { // nothing of theirs is stored yet
		credentials = append(credentials, l.credential)
	}
	return credentials, err
}

// Unlink removes the device with an ID from the player, and returns its credential.
func (l *Login) Unlink(ctx context.Context, id string) (model.Credential, error) {
	devices, err := l.Devices()
	if err != nil {
		return "", err
	}
	i := slices.IndexFunc(devices, func(device model.Credential) bool { return device.ID() == id })
	switch {
	case i < 0:
		return "", i18n.NoSuchDevice
	case len(devices) == 1: // which may not be stored yet
		return "", i18n.LastDevice
	}
	return devices[i], l.directory.store.Unlink(l.Player().ID, devices[i]).Wait(ctx)
}
