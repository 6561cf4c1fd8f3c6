package admin

import (
	"errors"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/model"
	"glassbridge/internal/moderation"
	"glassbridge/internal/store"
	"glassbridge/internal/view"
)

const (
	// maxDays keeps a duration from overflowing.
	maxDays = 36_500
	// maxReason is as long as a chat line.
	maxReason = 200
)

// parsePrefix reads a CIDR prefix, or an address as the limits count it.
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

// parseDuration reads Go's durations, and days as 7d.
func parseDuration(word string) (time.Duration, bool) {
	if number, inDays := strings.CutSuffix(word, "d"); inDays {
		days, err := strconv.Atoi(number)
		return time.Duration(days) * 24 * time.Hour, err == nil && days > 0 && days <= maxDays
	}
	d, err := time.ParseDuration(word)
	return d, err == nil && d > 0
}

// expiry reads the duration in a command's second word. With none, it is the zero time.
func (s *Service) expiry(args command.Args) (time.Time, error) {
	if args.Words[1] == "" {
		return time.Time{}, nil
	}
	d, ok := parseDuration(command.Keyword(args.Words[1]))
	if !ok {
		return time.Time{}, args.Misused()
	}
	return s.Clock.Now().Add(d), nil
}

func (s *Service) ban(actor Actor, args command.Args) (view.Report, error) {
	expires, err := s.expiry(args)
	if err != nil {
		return nil, err
	}
	ban := store.Restriction{Label: args.Words[0], Reason: i18n.Clean(args.Text), Expires: expires}
	if args.Has("--reason") && (ban.Reason == "" || utf8.RuneCountInString(ban.Reason) > maxReason) {
		return nil, i18n.ReasonLength
	}
	if prefix, ok := parsePrefix(ban.Label); ok {
		ban.Label = prefix.String()
		answer, err := s.impose(actor, ban, prefix.String())
		return view.Say(answer), err
	}
	if strings.ContainsAny(ban.Label, "./:") { // no name has these
		return nil, i18n.BadAddress
	}
	return s.banPerson(actor, ban)
}

func (s *Service) banPerson(actor Actor, ban store.Restriction) (view.Report, error) {
	found, err := s.findPerson(ban.Label)
	if err != nil {
		return nil, err
	}
	if found.id == 0 {
		found.session.End(i18n.Ejected)
		return found.say(actor.Lang, i18n.GuestEjected.In(actor.Lang, found.session.Address.Addr())), nil
	}
	credentials, err := s.credentials(found)
	if err != nil {
		return nil, err
	}
	answer, err := s.impose(actor, ban, credentials...)
	return found.say(actor.Lang, answer), err
}

// impose adds a ban, closes the sessions that it covers, and returns what to answer.
func (s *Service) impose(actor Actor, ban store.Restriction, targets ...string) (string, error) {
	err := s.Bans.Add(actor.Context, ban, targets...)
	if errors.Is(err, i18n.TooManyRestrictions) {
		return "", err
	}
	answer := i18n.Done
	for _, other := range s.Online.All() {
		switch why := s.Bans.Check(other.Login.Player().Credential, other.Address.Addr()); {
		case why == nil:
		case other == actor.Session: // who can still undo it from this session
			answer = i18n.BannedSelf
		default:
			other.End(why)
		}
	}
	return answer.In(actor.Lang), err
}

func (s *Service) unban(actor Actor, args command.Args) (view.Report, error) {
	label := args.Words[0]
	if prefix, ok := parsePrefix(label); ok {
		label = prefix.String()
	}
	targets := s.targetsOf(s.Bans.Restrictions, label)
	if targets == nil {
		return nil, i18n.NoSuchBan
	}
	return actor.done(s.Bans.Lift(actor.Context, targets...))
}

// targetsOf returns what a list restricts under a label, or of the player who has it as their name now.
func (s *Service) targetsOf(list *moderation.Restrictions, label string) (targets []string) {
	// With a failing store, the label is enough.
	owner, _, _ := s.Store.Named(label)
	credentials, _ := s.Store.Credentials(owner.ID)
	for _, r := range list.InForce() {
		if model.NameKey(r.Label) == model.NameKey(label) || r.Target == label || slices.Contains(credentials, model.Credential(r.Target)) {
			targets = append(targets, r.Target)
		}
	}
	return targets
}

func (s *Service) listBans(actor Actor, _ command.Args) (view.Report, error) {
	return view.OnePage(s.Bans.InForce()).Tables(i18n.NoBans.In(actor.Lang), func(bans []store.Restriction) *view.Table {
		t := view.NewTable(actor.Lang, i18n.ColumnName, i18n.ColumnExpires, i18n.ColumnTarget, i18n.ColumnReason)
		for _, ban := range bans {
			expires := i18n.Forever.In(actor.Lang)
			if !ban.Expires.IsZero() {
				expires = s.Bans.Expiry(ban)
			}
			t.Add(ban.Label, expires, ban.Target, ban.Reason)
		}
		return t
	}), nil
}
