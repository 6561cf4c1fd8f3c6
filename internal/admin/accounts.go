package admin

import (
	"context"
	"errors"
	"net/netip"

	"glassbridge/internal/account"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// This file has the changes to an account that also touch bans, mutes, rooms or other sessions.

// PeekLink returns the name of the player that a code would link to, and leaves the code unused.
func (s *Service) PeekLink(from netip.Addr, code string) (name string, err error) {
	err = s.Codes.try(from, false, i18n.NoSuchLink, func() error {
		var owner model.Identity
		if owner, name, err = s.Players.PeekLink(code); err != nil {
			return err
		}
		return s.Bans.Check(owner.Credential, from) // a banned player must not add a device
	})
	return name, err
}

// Link adds a login's device to the player who created a link code. The error is
// i18n.LinkNeedsMerge if the device has records and merge is not set.
func (s *Service) Link(ctx context.Context, from netip.Addr, login *account.Login, code string, merge bool) error {
	before := login.Player()
	if err := s.Bans.Check(before.Credential, from); err != nil {
		return err
	}
	if _, err := s.PeekLink(from, code); err != nil {
		return err
	}
	if err := login.Link(ctx, code, merge); err != nil {
		return err
	}
	s.Rooms.Merge(before.ID, login.Player())
	devices, err := login.Devices()
	if err := errors.Join(err, s.Mutes.copyToAll(ctx, devices)); err != nil {
		s.Audit.Error("a mute may not cover a linked device", "key", before.Credential, "error", err) // the link itself succeeded
	}
	return nil
}

// Unlink removes a device from a login's player and closes its sessions. It
// renews the player's host codes, which the device may have seen.
func (s *Service) Unlink(ctx context.Context, login *account.Login, typedID string) error {
	removed, err := login.Unlink(ctx, i18n.Keyword(typedID))
	if err != nil {
		return err
	}
	renewed := s.Rooms.RenewHostCodes(login.Player().ID)
	for _, other := range s.Online.all() {
		if other.Login.Player().Credential == removed {
			other.End(i18n.DeviceUnlinked)
		}
	}
	_ = renewed.Wait(ctx) // the store reports a failure itself, and the device is unlinked either way
	return nil
}

// Forget deletes a session's player, or changes nothing. It also removes their names
// from rooms, recent visits, bans and mutes. The bans and mutes stay in force.
// Call Store.Erase afterwards to wait for the files to be wiped.
func (s *Service) Forget(ctx context.Context, session *Session) error {
	player := session.Login.Player()
	devices, err := session.Login.Devices()
	if err != nil {
		return err
	}
	if err := session.Login.Forget(ctx); err != nil {
		return err
	}
	if !player.Guest() {
		s.Rooms.Forget(player.ID)
		s.Bans.relabel()
		s.Mutes.relabel()
	}
	s.Online.forget(session, player.ID, devices)
	return nil
}
