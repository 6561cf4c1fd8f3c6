package admin

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

type sessionRow struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Address  string `json:"address"`
	Protocol string `json:"protocol"`
	// These are only given with --recent.
	Names []string  `json:"names,omitzero"`
	Rooms []string  `json:"rooms,omitzero"`
	Left  time.Time `json:"left,omitzero"`
}

// sessions lists who is online. With recent, it adds those who left in the last
// 24 hours, and the names and rooms that everyone has used.
func (s *Service) sessions(actor Actor, recent bool, format model.Format) ([]model.Event, error) {
	columns := []*i18n.Message{i18n.ColumnID, i18n.ColumnName, i18n.ColumnAddress, i18n.ColumnProtocol, i18n.ColumnAlias}
	if recent {
		columns = append(columns[:4], i18n.ColumnNamesUsed, i18n.ColumnRoomsUsed, i18n.ColumnLeftAt)
	}
	table := model.NewTable(actor.Lang, columns...)
	var rows []sessionRow
	for _, v := range s.Online.visits(recent) {
		row := sessionRow{ID: strconv.Itoa(v.id), Name: v.name, Address: v.address.String(), Protocol: v.protocol}
		cells := []string{row.ID, row.Name, row.Address, row.Protocol, v.seat.Name}
		if recent {
			row.Names, row.Rooms = v.names, v.rooms
			left := ""
			if v.session == nil {
				row.Left = v.left.In(s.Zone).Truncate(time.Second)
				left = row.Left.Format("01-02 15:04")
			}
			cells = append(cells[:4], strings.Join(v.names, ", "), strings.Join(v.rooms, ", "), left)
		}
		rows = append(rows, row)
		table.Add(cells...)
	}
	if format == model.JSON {
		return jsonList(rows)
	}
	return []model.Event{table}, nil
}

// kick closes the session with an ID.
func (s *Service) kick(actor Actor, id string) ([]model.Event, error) {
	for _, other := range s.Online.all() {
		if strconv.Itoa(other.ID) == i18n.Fold(id) {
			other.End(i18n.Ejected)
			return actor.done(nil)
		}
	}
	return nil, i18n.NoSuchSession
}

// person is the result of looking up a name.
type person struct {
	visit           // only player.ID is set if they have not been here recently
	others []string // the public names of other people who have used the name
}

// find looks for the player who owns a name, then for someone who is using it, and
// then for someone who used it recently. If several people match, the error lists them.
func (s *Service) find(name string) (person, error) {
	owner, owned, err := s.Store.Named(name)
	if err != nil {
		return person{}, err
	}
	key := model.RoomNameKey(name)
	matches := func(other string) bool { return model.RoomNameKey(other) == key }
	users := slices.DeleteFunc(s.Online.visits(true), func(v visit) bool { return !slices.ContainsFunc(v.names, matches) })
	if owned {
		users = append(users, visit{player: model.Identity{ID: owner.ID}})
	}
	for _, wanted := range []func(visit) bool{
		func(v visit) bool { return owned && v.player.ID == owner.ID },
		func(v visit) bool { return v.session != nil && matches(v.name) },
		func(v visit) bool { return matches(v.seat.Name) },
		func(v visit) bool { return matches(v.name) && !v.player.Guest() },
		func(visit) bool { return true },
	} {
		candidates := onePerPerson(users, wanted)
		switch {
		case len(candidates) > 1:
			return person{}, i18n.SeveralUseName.With(strings.Join(publicNames(candidates), ", "))
		case len(candidates) == 1:
			found := candidates[0]
			return person{found, publicNames(onePerPerson(users, func(v visit) bool { return !samePerson(v, found) }))}, nil
		}
	}
	return person{}, i18n.NoSuchPlayer
}

// samePerson reports whether two visits are by one person. Guests who have left
// are compared by address, since only their address can be banned.
func samePerson(a, b visit) bool {
	return a.player.ID == b.player.ID && (!a.player.Guest() || a.session == b.session && a.address == b.address)
}

// onePerPerson returns the first wanted visit of each person, for up to 20 people.
func onePerPerson(visits []visit, wanted func(visit) bool) (first []visit) {
	const maxNamed = 20
	for _, v := range visits {
		if len(first) < maxNamed && wanted(v) && !slices.ContainsFunc(first, func(seen visit) bool { return samePerson(seen, v) }) {
			first = append(first, v)
		}
	}
	return first
}

// publicNames returns the public names. A guest's comes with their address, since they may have left.
func publicNames(visits []visit) (names []string) {
	for _, v := range visits {
		if v.player.Guest() {
			v.name += " (" + v.address.String() + ")"
		}
		names = append(names, v.name)
	}
	return names
}

// reply returns a command's answer, preceded by a list of the others who used the name.
func (p person) reply(lang i18n.Lang, answer string) []model.Event {
	if p.others != nil {
		answer = i18n.OthersUsedName.In(lang, strings.Join(p.others, ", ")) + "\n" + answer
	}
	return reply(answer)
}

// notify sends a notice to each of a person's sessions.
func (s *Service) notify(p person, notice error) {
	for _, v := range s.Online.visits(false) {
		if samePerson(v, p.visit) {
			v.session.Notify(notice)
		}
	}
}

// devices returns all of a player's credentials, stored or not.
func (s *Service) devices(p person) ([]model.Credential, error) {
	current, _, errPlayer := s.Store.Player(p.player.ID) // they may have been linked since
	devices, err := s.Store.Credentials(current.ID)
	if used := p.player.Credential; used != "" && !slices.Contains(devices, used) {
		devices = append(devices, used)
	}
	return devices, errors.Join(errPlayer, err)
}

// rename gives someone a new name, in rooms and their results too.
func (s *Service) rename(actor Actor, oldName, newName string) ([]model.Event, error) {
	found, err := s.find(oldName)
	if err != nil {
		return nil, err
	}
	if err := s.Blocked.Check(newName); err != nil {
		return nil, err
	}
	switch {
	case found.session != nil:
		newName, err = found.session.Login.Rename(actor.Context, newName)
	case found.player.Guest():
		err = i18n.GuestHasLeft.With(found.address)
	default:
		newName, err = s.Players.Rename(actor.Context, found.player.ID, newName)
	}
	if err != nil {
		return nil, err
	}
	s.notify(found, i18n.Renamed.With(newName))
	if err := s.renameInRooms(actor.Context, found, newName); err != nil {
		return nil, err
	}
	return found.reply(actor.Lang, i18n.Done.In(actor.Lang)), nil
}

// renameInRooms renames a player in every room and result. A guest can only be found in their current room.
func (s *Service) renameInRooms(ctx context.Context, p person, name string) error {
	if !p.player.Guest() {
		return s.Rooms.Rename(ctx, p.player.ID, name)
	}
	member := p.seat.Member
	if member == nil {
		return nil
	}
	member.ImposeName(name)
	return member.Saved().Wait(ctx)
}
