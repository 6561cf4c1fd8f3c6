package app

import (
	"context"
	"errors"
	"net/netip"
	"strings"

	"glassbridge/internal/account"
	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/view"
)

// PeekLink returns the name of the player that a code would link to, and leaves the code unused.
func (s *Service) PeekLink(from netip.Addr, code string) (name string, err error) {
	err = s.Codes.TryLink(from, func() error {
		var owner model.Identity
		owner, name, err = s.Players.PeekLink(code)
		if err != nil {
			return err
		}
		return s.Bans.Check(owner.Credential, from) // or a banned player could bring in a new device
	})
	return name, err
}

// Link makes a device that has no session the player who made a code. The
// error is i18n.LinkNeedsMerge if the device has records and merge is not set.
func (s *Service) Link(ctx context.Context, from netip.Addr, device model.Credential, code string, merge bool) error {
	login, _, err := s.Players.LogIn(device, from, func() {})
	if err == nil {
		err = s.link(ctx, from, login, code, merge)
	}
	login.Close()
	return err
}

func (s *Service) link(ctx context.Context, from netip.Addr, login *account.Login, code string, merge bool) error {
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
	// Or unlinking the older device would shed a mute.
	credentials, err := login.Devices()
	if err := errors.Join(err, s.Mutes.Spread(ctx, credentials)); err != nil {
		_ = s.StoreFailed(err) // the link is made all the same
	}
	return nil
}

func link(s *Session, args command.Args) (view.Report, error) {
	if args.Words[0] == "" {
		return offerLink(s, args)
	}
	if args.Has("--json") {
		return nil, args.Misused()
	}
	playing := s.gameInHand()
	if err := s.service.link(s.ctx, s.client.Address.Addr(), s.login, args.Words[0], args.Has("--merge")); err != nil {
		return nil, err
	}
	linked := view.Say(s.out.say(i18n.Linked, s.login.Name()))
	if playing == nil {
		return linked, nil
	}
	// The game in hand has moved to the other player with the rest.
	_, err := resumeGame(s, func(r model.Record) bool { return r.ID == playing.ID() })
	if errors.Is(err, i18n.NothingToResume) {
		err = nil
	}
	return linked, err
}

type linkJSON struct {
	Code string `json:"code"`
	URL  string `json:"url"`
}

func offerLink(s *Session, args command.Args) (view.Report, error) {
	if args.Has("--merge") {
		return nil, args.Misused()
	}
	code, err := s.login.OfferLink()
	if err != nil {
		return nil, err
	}
	addresses := s.client.Addresses()
	offer := &view.Link{Code: code, URL: addresses.page("/link/" + code)}
	if args.Has("--json") {
		return view.JSON(linkJSON{Code: code, URL: offer.URL}), nil
	}
	lines := []string{s.out.say(i18n.LinkOffer, code)}
	if addresses.SSH != 0 {
		offer.SSH = addresses.ssh("link " + code)
		lines = append(lines, offer.SSH)
	}
	if offer.URL != "" {
		lines = append(lines, offer.URL)
	}
	entry := view.Line(view.LinkEntry, strings.Join(lines, "\n"))
	entry.Link = offer
	return view.Entries(entry), nil
}

type deviceJSON struct {
	ID      string `json:"id"`
	Kind    string `json:"kind"`
	Current bool   `json:"current"`
}

func devices(s *Session, args command.Args) (view.Report, error) {
	credentials, err := s.login.Devices()
	if err != nil {
		return nil, err
	}
	var rows []deviceJSON
	t := view.NewTable(s.out.lang, i18n.ColumnDevice, i18n.ColumnKind, i18n.ColumnTarget)
	for _, credential := range credentials {
		row := deviceJSON{ID: credential.ID(), Kind: "ssh", Current: credential == s.client.Credential}
		kind, fingerprint := s.out.say(i18n.DeviceKey), string(credential)
		if credential.Browser() {
			row.Kind = "web"
			kind, fingerprint = s.out.say(i18n.DeviceBrowser), ""
		}
		if row.Current {
			kind = s.out.say(i18n.DeviceCurrent, kind)
		}
		rows = append(rows, row)
		t.Add(row.ID, kind, fingerprint)
	}
	switch {
	case args.Has("--json"):
		return view.OnePage(rows).JSON(), nil
	case rows == nil:
		return view.Say(s.out.say(i18n.LinkGuest)), nil
	}
	return view.Entries(t.Entry()), nil
}

func deviceIDs(s *Session) (ids []string) {
	credentials, _ := s.login.Devices() // Tab can do without
	for _, credential := range credentials {
		ids = append(ids, credential.ID())
	}
	return ids
}

func unlink(s *Session, args command.Args) (view.Report, error) {
	removed, err := s.login.Unlink(s.ctx, command.Keyword(args.Words[0]))
	if err != nil {
		return nil, err
	}
	for _, other := range s.service.Online.All() {
		if other.Login.Player().Credential == removed {
			other.End(i18n.DeviceUnlinked)
		}
	}
	s.service.Rooms.RenewHostCodes(s.login.Player().ID)
	return view.Say(s.out.say(i18n.Unlinked)), nil
}
