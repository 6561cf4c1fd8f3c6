package admin

import (
	"context"
	"slices"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// Mutes keeps players from chatting in any room.
type Mutes struct{ *restrictions }

// onAny returns a mute that is in force on one of the devices.
func (m *Mutes) onAny(devices []model.Credential) (store.Restriction, bool) {
	for _, device := range devices {
		if mute, muted := m.find(string(device)); muted {
			return mute, true
		}
	}
	return store.Restriction{}, false
}

// copyToAll copies a mute on one of a player's devices to the others. Call it
// after a link, or the player could escape the mute by unlinking the older device.
func (m *Mutes) copyToAll(ctx context.Context, devices []model.Credential) error {
	mute, muted := m.onAny(devices)
	if !muted {
		return nil
	}
	unmuted := slices.DeleteFunc(devices, func(device model.Credential) bool {
		_, muted := m.find(string(device))
		return muted
	})
	return m.add(ctx, perDevice(mute, unmuted))
}

// message returns what a muted player is told.
func (m *Mutes) message(expires time.Time) error {
	if expires.IsZero() {
		return i18n.MutedByAdmin
	}
	return i18n.MutedByAdminUntil.With(m.format(expires))
}

// CheckChat returns an error if the session is muted or the text contains a blocked word.
func (s *Service) CheckChat(session *Session, text string) error {
	if until := session.muted.Load(); until != nil && !s.Mutes.expired(*until) {
		return s.Mutes.message(*until)
	}
	devices, _ := session.Login.Devices() // includes this device even if the store fails
	if mute, muted := s.Mutes.onAny(devices); muted {
		return s.Mutes.message(mute.Expires)
	}
	return s.Blocked.Check(text)
}

// mute keeps someone from chatting for d, or permanently if d is 0.
func (s *Service) mute(actor Actor, name string, d time.Duration) ([]model.Event, error) {
	found, err := s.find(name)
	if err != nil {
		return nil, err
	}
	mute := store.Restriction{Label: name, Player: found.player.ID, Expires: s.Mutes.expiry(d)}
	answer := i18n.Done
	switch {
	case !found.player.Guest():
		var devices []model.Credential
		if devices, err = s.devices(found); err == nil {
			err = s.Mutes.add(actor.Context, perDevice(mute, devices))
		}
	case found.session == nil:
		err = i18n.GuestHasLeft.With(found.address)
	default:
		found.session.muted.Store(&mute.Expires)
		answer = i18n.GuestMuted
	}
	if err != nil {
		return nil, err
	}
	s.notify(found, s.Mutes.message(mute.Expires))
	return found.reply(actor.Lang, answer.In(actor.Lang)), nil
}

// unmute lets someone chat again.
func (s *Service) unmute(actor Actor, name string) ([]model.Event, error) {
	if targets := s.targetsOf(s.Mutes.restrictions, name); targets != nil {
		return actor.done(s.Mutes.lift(actor.Context, targets))
	}
	found, err := s.find(name)
	if err != nil {
		return nil, err
	}
	if found.session == nil || found.session.muted.Swap(nil) == nil {
		return nil, i18n.NoSuchMute
	}
	return actor.done(nil)
}
