package admin

import (
	"errors"
	"net/netip"
	"strings"
	"time"
	"unicode/utf8"

	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/metrics"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// maxReason limits a ban's reason to the length of a chat line.
const maxReason = 200

// Bans keeps credentials and addresses off the server. A player is banned on
// each of their credentials, so the ban outlasts a forget.
type Bans struct {
	*restrictions
	metrics *metrics.Set
}

// Check returns the message for a client whose credential or address is banned,
// or nil. The error matches i18n.Banned or i18n.BannedUntil.
func (b *Bans) Check(credential model.Credential, address netip.Addr) error {
	ban, banned := b.find(string(credential))
	address = address.Unmap()
	for bits := address.BitLen(); bits >= 0 && !banned; bits-- {
		prefix, _ := address.Prefix(bits) // bits is in range
		ban, banned = b.find(prefix.String())
	}
	if !banned {
		return nil
	}
	b.metrics.Refused(metrics.Banned)
	message := error(i18n.Banned)
	if !ban.Expires.IsZero() {
		message = i18n.BannedUntil.With(b.format(ban.Expires))
	}
	if ban.Reason != "" {
		message = i18n.WithReason.With(message, ban.Reason)
	}
	return message
}

// parsePrefix reads a CIDR prefix or an address. An IPv6 address stands for its /64.
func parsePrefix(word string) (netip.Prefix, bool) {
	if address, err := netip.ParseAddr(strings.Trim(word, "[]")); err == nil {
		return limit.Origin(address), true
	}
	if withPort, err := netip.ParseAddrPort(word); err == nil {
		return limit.Origin(withPort.Addr()), true
	}
	prefix, err := netip.ParsePrefix(word)
	return prefix.Masked(), err == nil
}

// ban bans a name, an address or a CIDR prefix for d, or permanently if d is 0.
func (s *Service) ban(actor Actor, target string, d time.Duration, reason string) ([]model.Event, error) {
	ban := store.Restriction{Label: target, Reason: i18n.Clean(reason), Expires: s.Bans.expiry(d)}
	if utf8.RuneCountInString(ban.Reason) > maxReason {
		return nil, i18n.ReasonLength
	}
	if prefix, ok := parsePrefix(target); ok {
		ban.Label, ban.Target = prefix.String(), prefix.String()
		return s.applyBans(actor, person{}, []store.Restriction{ban})
	}
	found, err := s.find(target)
	switch {
	case errors.Is(err, i18n.NoSuchPlayer) && strings.ContainsAny(target, "./:"):
		return nil, i18n.BadAddress
	case err != nil:
		return nil, err
	case found.player.Guest() && found.session == nil:
		return nil, i18n.GuestHasLeft.With(found.address)
	case found.player.Guest():
		found.session.End(i18n.Ejected)
		return found.reply(actor.Lang, i18n.GuestEjected.In(actor.Lang, found.address)), nil
	}
	devices, err := s.devices(found)
	if err != nil {
		return nil, err
	}
	ban.Player = found.player.ID
	return s.applyBans(actor, found, perDevice(ban, devices))
}

// applyBans adds bans and closes the sessions that they cover.
func (s *Service) applyBans(actor Actor, on person, bans []store.Restriction) ([]model.Event, error) {
	err := s.Bans.add(actor.Context, bans)
	answer := i18n.Done
	for _, other := range s.Online.all() {
		switch why := s.Bans.Check(other.Login.Player().Credential, other.Address.Addr()); {
		case why == nil:
		case other == actor.Session: // stays open, so that the ban can be undone
			answer = i18n.BannedSelf
		default:
			other.End(why)
		}
	}
	if err != nil {
		return nil, err
	}
	return on.reply(actor.Lang, answer.In(actor.Lang)), nil
}

// unban lifts the bans on a name, an address or a CIDR prefix.
func (s *Service) unban(actor Actor, target string) ([]model.Event, error) {
	if prefix, ok := parsePrefix(target); ok {
		target = prefix.String()
	}
	targets := s.targetsOf(s.Bans.restrictions, target)
	if targets == nil {
		return nil, i18n.NoSuchBan
	}
	return actor.done(s.Bans.lift(actor.Context, targets))
}

// listBans lists the bans that are in force.
func (s *Service) listBans(actor Actor) ([]model.Event, error) {
	bans := s.Bans.inForce()
	if len(bans) == 0 {
		return reply(i18n.NoBans.In(actor.Lang)), nil
	}
	table := model.NewTable(actor.Lang, i18n.ColumnName, i18n.ColumnExpires, i18n.ColumnTarget, i18n.ColumnReason)
	for _, ban := range bans {
		expires := i18n.Forever.In(actor.Lang)
		if !ban.Expires.IsZero() {
			expires = s.Bans.format(ban.Expires)
		}
		table.Add(ban.Label, expires, ban.Target, ban.Reason)
	}
	return []model.Event{table}, nil
}
