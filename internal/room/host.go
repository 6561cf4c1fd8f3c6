package room

import (
	"slices"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/view"
)

// Host is the commands of a room's host. From anyone else each is an error,
// and an error changes nothing.
type Host struct{ member *Member }

// AsHost returns the host's commands, as given by m.
func (m *Member) AsHost() Host { return Host{m} }

func (h Host) act(f func(r *Room) error) error {
	return h.member.act(func(r *Room) error {
		switch {
		case r.Public:
			return i18n.NoHost
		case !h.member.hosts():
			return i18n.NotHost
		}
		return f(r)
	})
}

// alter is act for a change that is stored, and that the host sees at once.
func (h Host) alter(f func(r *Room) error) error {
	return h.act(func(r *Room) error {
		if err := f(r); err != nil {
			return err
		}
		r.outbox.want(atOnce)
		r.feed.outdate()
		return nil
	})
}

// Start begins a round, after the mode's countdown.
func (h Host) Start() error {
	return h.act(func(r *Room) error {
		switch {
		case r.phase == view.Playing || r.countdown.running():
			return i18n.RoundRunning
		case !slices.ContainsFunc(r.roster.seats, r.ready):
			return i18n.NoPlayers
		case r.outbox.full():
			return i18n.StoreDown
		}
		r.startCountdown(r.plan.Mode.Countdown)
		return nil
	})
}

// Stop ends the round, or calls off the countdown.
func (h Host) Stop() error {
	return h.act(func(r *Room) error {
		switch {
		case r.phase == view.Playing:
			r.endRound()
		case r.countdown.running():
			r.cancelCountdown()
		default:
			return i18n.NoRound
		}
		return nil
	})
}

// Plan sets how the coming rounds are played. A length of 0 keeps the present one.
func (h Host) Plan(mode *Mode, length int) error {
	return h.alter(func(r *Room) error {
		r.plan.Mode = mode
		if length > 0 {
			r.plan.Length = length
		}
		if r.phase == view.Finished {
			r.phase = view.Waiting
		}
		r.feed.announce(Event{Kind: Planned, Words: string(mode.Name), Number: r.plan.Length})
		return nil
	})
}

// Lock closes the room to all who have no seat yet, or opens it again.
func (h Host) Lock(locked bool) error {
	return h.alter(func(r *Room) error {
		r.Locked = locked
		r.feed.announce(Event{Kind: choose(locked, Locked, Unlocked)})
		return nil
	})
}

// AllowChat lets everyone chat, or only the host.
func (h Host) AllowChat(allowed bool) error {
	return h.alter(func(r *Room) error {
		r.ChatOff = !allowed
		r.feed.announce(Event{Kind: choose(allowed, ChatOn, ChatOff)})
		return nil
	})
}

func choose(condition bool, yes, no EventKind) EventKind {
	if condition {
		return yes
	}
	return no
}

// Kick removes a seat or a watcher, and keeps that player, or that guest's name, out.
func (h Host) Kick(name string) error {
	return h.alter(func(r *Room) error {
		s := r.personNamed(name)
		switch {
		case s == nil || s.Kicked:
			return i18n.NoSuchSeat
		case s == r.roster.host:
			return i18n.KickSelf
		}
		s.Kicked = true
		if s.entry != nil && !s.entry.done {
			r.round.strike(s)
		}
		r.unseat(s, i18n.Kicked)
		for _, m := range slices.Clone(r.feed.members) {
			if m.seat == nil && s.belongsTo(m.request.Player, m.request.nameKey) && r.roster.bars(&m.request) {
				r.dismiss(m, i18n.Kicked)
			}
		}
		r.feed.announce(Event{Kind: Removed, Name: s.Name})
		return nil
	})
}

// Readmit undoes the kick of a name, or with none, every kick. It returns how many it undid.
func (h Host) Readmit(name string) (count int, err error) {
	key := model.NameKey(strings.TrimPrefix(name, watcherMark))
	err = h.alter(func(r *Room) error {
		for _, s := range r.roster.former {
			if s.Kicked && (name == "" || s.nameKey == key) {
				s.Kicked = false
				count++
			}
		}
		switch {
		case count > 0:
			r.roster.former = slices.DeleteFunc(r.roster.former, func(s *seat) bool { return !s.memorable() })
			return nil
		case name == "":
			return i18n.NobodyKicked
		}
		return i18n.NotKicked
	})
	return count, err
}

// Mute keeps a seat or a watcher from chatting, or lets them again.
func (h Host) Mute(name string, muted bool) error {
	return h.alter(func(r *Room) error {
		s := r.personNamed(name)
		switch {
		case s == nil:
			return i18n.NoSuchSeat
		case s == r.roster.host:
			return i18n.MuteSelf
		case !muted && !s.Muted:
			return i18n.NotMuted
		}
		s.Muted = muted
		if s.givenUp {
			r.roster.giveUp(s) // remembers a muted watcher, and forgets an unmuted one
		}
		r.feed.announce(Event{Kind: choose(muted, Muted, Unmuted), Name: s.Name})
		return nil
	})
}

// Rename gives a seat a name that it cannot change, in its stored results too.
func (h Host) Rename(old, name string) error {
	return h.alter(func(r *Room) error {
		s := r.roster.named(old)
		switch {
		case s == nil:
			return i18n.NoSuchSeat
		case r.roster.taken(name, s):
			return i18n.SeatNameTaken
		}
		s.NameFixed = s != r.roster.host
		r.imposeName(s, name)
		return nil
	})
}

// personNamed returns the seat that has a name. For a watcher it returns what the
// room remembers of them, or a seat to remember them by.
func (r *Room) personNamed(name string) *seat {
	bare, marked := strings.CutPrefix(name, watcherMark)
	known := r.roster.named(bare)
	if known != nil && !known.givenUp && !marked {
		return known
	}
	key := model.NameKey(bare)
	for _, m := range r.feed.members {
		if m.seat != nil || m.request.nameKey != key {
			continue
		}
		s := r.roster.formerSeat(&m.request)
		if s == nil {
			s = newSeat(m.request.Player, r.roster.freeName(m.request.Name, nil))
			s.Asked = key
			s.givenUp = true
		}
		return s
	}
	if marked && known != nil && !known.givenUp {
		return nil
	}
	return known
}

// Names returns the names that a host's command can take, for completion: those
// of the people in the room, or else of those who were kicked. Others get none.
func (h Host) Names(kicked bool) (all []string) {
	_ = h.act(func(r *Room) error { // a refusal leaves the list empty
		for _, s := range r.roster.everyone() {
			if kicked && s.Kicked || !kicked && !s.givenUp {
				all = append(all, s.Name)
			}
		}
		for _, m := range r.feed.members {
			if m.seat == nil && !kicked {
				all = append(all, m.name())
			}
		}
		return nil
	})
	return all
}
