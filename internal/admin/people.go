package admin

import (
	"slices"
	"strings"

	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/presence"
	"glassbridge/internal/view"
)

// person is whoever has a name.
type person struct {
	id        model.PlayerID    // 0 for a guest
	session   *presence.Session // one of theirs, if they are online
	namesakes []string          // the own names of others who use the name in a room
}

// findPerson looks for a name's owner, and else for the one who uses it in a room.
func (s *Service) findPerson(name string) (person, error) {
	owner, owned, err := s.Store.Named(name)
	if err != nil {
		return person{}, err
	}
	found := person{id: owner.ID}
	key := model.NameKey(name)
	var user *presence.Session
	for _, other := range s.Online.All() {
		own := other.Login.Name()
		switch {
		case model.NameKey(own) == key && (!owned || other.Login.Player().ID == owner.ID):
			found.session = other
		case model.NameKey(other.Alias()) == key && !slices.Contains(found.namesakes, own):
			user = other
			found.namesakes = append(found.namesakes, own)
		}
	}
	switch {
	case found.session != nil:
		found.id = found.session.Login.Player().ID
	case owned:
	case len(found.namesakes) == 1:
		found = person{id: user.Login.Player().ID, session: user}
	case user != nil:
		return person{}, i18n.AlsoInRooms.With(strings.Join(found.namesakes, ", "))
	default:
		return person{}, i18n.NoSuchPlayer
	}
	return found, nil
}

// say returns a command's answer, after a note on who else could have been meant.
func (p person) say(lang i18n.Lang, answer string) view.Report {
	if p.namesakes != nil {
		answer = i18n.AlsoInRooms.In(lang, strings.Join(p.namesakes, ", ")) + "\n" + answer
	}
	return view.Say(answer)
}

// credentials returns all of a player's, stored or not.
func (s *Service) credentials(p person) ([]string, error) {
	stored, err := s.Store.Credentials(p.id)
	if len(stored) == 0 && p.session != nil {
		stored = append(stored, p.session.Login.Player().Credential)
	}
	credentials := make([]string, len(stored))
	for i, credential := range stored {
		credentials[i] = string(credential)
	}
	return credentials, err
}

func (s *Service) rename(actor Actor, args command.Args) (view.Report, error) {
	found, err := s.findPerson(args.Words[0])
	if err != nil {
		return nil, err
	}
	if err := s.Blocked.Check(args.Words[1]); err != nil {
		return nil, err
	}
	var name string
	if found.session != nil {
		name, err = found.session.Login.Rename(actor.Context, args.Words[1])
	} else {
		name, err = s.Players.Rename(actor.Context, found.id, args.Words[1])
	}
	if err != nil {
		return nil, err
	}
	if found.session != nil {
		found.session.Notify(i18n.Renamed.With(name))
	}
	if err := s.renameInRooms(actor, found, name); err != nil {
		return nil, err
	}
	return found.say(actor.Lang, i18n.Done.In(actor.Lang)), nil
}

// renameInRooms renames a player in every room and result. Of a guest only the present seat is known.
func (s *Service) renameInRooms(actor Actor, found person, name string) error {
	if found.id != 0 {
		s.Rooms.Rename(found.id, name)
		return s.Store.Rooms().RenamePlayer(actor.Context, found.id, name)
	}
	seat := found.session.Seat()
	if seat == nil {
		return nil
	}
	seat.ImposeName(name)
	return seat.Saved().Wait(actor.Context)
}
