package room

import (
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// MayRename returns why the member cannot change their name in the room, or nil.
func (m *Member) MayRename() error {
	return m.act(func(*Room) error {
		if m.seat != nil && m.seat.NameFixed {
			return i18n.NameFixed
		}
		return nil
	})
}

// Rename changes the member's own name, and returns it with any suffix that it needed.
func (m *Member) Rename(wanted string) (name string, err error) {
	err = m.act(func(r *Room) error {
		if m.seat == nil {
			name = wanted
			return m.renameWatcher(wanted)
		}
		if m.seat.NameFixed {
			return i18n.NameFixed
		}
		old := m.seat.Name
		r.renameSeat(m.seat, wanted)
		name = m.seat.Name
		m.seat.Asked = model.NameKey(wanted)
		if name != old {
			r.feed.announce(Event{Kind: Renamed, Name: name, Words: old})
		}
		return nil
	})
	return name, err
}

// renameWatcher refuses one who is muted, since a guest's mute goes by their name.
func (m *Member) renameWatcher(name string) error {
	if m.muted() {
		return i18n.NameFixed
	}
	m.imposeWatcherName(name)
	return nil
}

// imposeWatcherName takes a guest's mute along to the new name.
func (m *Member) imposeWatcherName(name string) {
	key := model.NameKey(name)
	if remembered := m.room.roster.formerSeat(&m.request); remembered != nil && remembered.Muted {
		remembered.Asked = key
		m.room.outbox.want(atOnce)
	}
	m.request.Name = name
	m.request.nameKey = key
}

// ImposeName renames exactly this member, as an administrator does.
func (m *Member) ImposeName(name string) {
	m.room.update(func() {
		switch {
		case m.room.closed:
		case m.seat == nil:
			m.imposeWatcherName(name)
		default:
			m.room.imposeName(m.seat, name)
		}
	})
}

func (r *Room) renameSeat(s *seat, wanted string) {
	s.setName(r.roster.freeName(wanted, s))
	r.outbox.addName(s)
	r.feed.outdate()
}

func (r *Room) imposeName(s *seat, name string) {
	old := s.Name
	r.renameSeat(s, name)
	r.feed.announce(Event{Kind: RenamedByHost, Name: s.Name, Words: old})
}
