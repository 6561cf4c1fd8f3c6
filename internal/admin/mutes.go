package admin

import (
	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/store"
	"glassbridge/internal/view"
)

func (s *Service) mute(actor Actor, args command.Args) (view.Report, error) {
	expires, err := s.expiry(args)
	if err != nil {
		return nil, err
	}
	found, err := s.findPerson(args.Words[0])
	if err != nil {
		return nil, err
	}
	answer := i18n.Done
	if found.id == 0 {
		found.session.Mute(expires)
		answer = i18n.GuestMuted
	} else if err := s.mutePlayer(actor, found, store.Restriction{Label: args.Words[0], Expires: expires}); err != nil {
		return nil, err
	}
	if found.session != nil {
		found.session.Notify(s.Mutes.Words(expires))
	}
	return found.say(actor.Lang, answer.In(actor.Lang)), nil
}

func (s *Service) mutePlayer(actor Actor, found person, mute store.Restriction) error {
	credentials, err := s.credentials(found)
	if err != nil {
		return err
	}
	return s.Mutes.Add(actor.Context, mute, credentials...)
}

func (s *Service) unmute(actor Actor, args command.Args) (view.Report, error) {
	if targets := s.targetsOf(s.Mutes.Restrictions, args.Words[0]); targets != nil {
		return actor.done(s.Mutes.Lift(actor.Context, targets...))
	}
	found, err := s.findPerson(args.Words[0])
	if err != nil {
		return nil, err
	}
	if found.session == nil || !found.session.Unmute() {
		return nil, i18n.NoSuchMute
	}
	return actor.done(nil)
}
