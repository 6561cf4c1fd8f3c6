package room

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"glassbridge/game"
	"glassbridge/internal/names"
	"glassbridge/internal/run"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

const maxChat = 200

// Member is one connection's place in a room: a seat, or a watcher's.
type Member struct {
	room    *Room
	request Request

	// Guarded by the room's mutex.
	seat     *seat     // nil for a watcher
	ended    error     // why the membership is over
	cursor   int       // events seen
	shown    *snapshot // the last one given
	lookedAt time.Time
	roused   bool // woken, and has not looked yet
}

// Room returns the room that m is or was in.
func (m *Member) Room() *Room { return m.room }

func (m *Member) act(f func(r *Room) error) error {
	return m.room.change(func() error {
		if m.ended != nil {
			return wrongState(text.SeatGone)
		}
		return f(m.room)
	})
}

func wrongState(why error) error { return fmt.Errorf("%w: %w", game.ErrState, why) }

// Play applies an input to the member's game and returns the game just after it.
// Out of turn, the error wraps game.ErrState and nothing changes.
func (m *Member) Play(input run.Input) (status game.Status, err error) {
	err = m.act(func(r *Room) error {
		switch {
		case r.phase != view.Playing || m.seat == nil || m.seat.entry == nil || m.seat.entry.done:
			return wrongState(text.NotPlaying)
		case r.round.team != nil && r.round.turn != m.seat.entry:
			return wrongState(text.NotYourTurn)
		}
		if status, err = r.play(m.seat.entry, input); err != nil {
			return wrongState(text.NotPlaying) // a new round began under the old prompt
		}
		return nil
	})
	return status, err
}

// Drop ends the membership and keeps the seat. It reports false if it had ended already.
func (m *Member) Drop() bool {
	err := m.act(func(r *Room) error {
		if r.dismiss(m, text.SeatGone); m.seat != nil {
			r.announce(Event{Kind: Dropped, Name: m.seat.name})
		}
		return nil
	})
	return err == nil
}

// Leave gives the seat up. A teacher's is kept, since nobody else can lead.
func (m *Member) Leave() {
	_ = m.act(func(r *Room) error {
		if m.seat != nil && !m.seat.teacher {
			r.unseat(m.seat, text.SeatGone, Left)
			// One who never moved was only passing through.
			r.strike(func(e *entry) bool { return e.seat == m.seat && !e.done && e.run.Status().Moves == 0 })
		}
		return nil
	})
	m.Drop()
}

// Say sends a line of chat.
func (m *Member) Say(words string) error {
	words, name := text.Clean(words), "~"+m.request.Name // a watcher cannot pass for a seat
	return m.act(func(r *Room) error {
		switch {
		case r.Public:
			return text.NoPublicChat
		case words == "" || utf8.RuneCountInString(words) > maxChat:
			return text.ChatLength
		case m.seat != nil:
			name = m.seat.name
		}
		r.announce(Event{Kind: Chat, Name: name, Words: words})
		return nil
	})
}

func (m *Member) asHost(f func(r *Room) error) error {
	return m.act(func(r *Room) error {
		switch {
		case r.Public:
			return text.NoHost
		case m.seat == nil || m.seat != r.host:
			return text.NotHost
		}
		return f(r)
	})
}

// Start begins a round, after the mode's countdown.
func (m *Member) Start() error {
	return m.asHost(func(r *Room) error {
		switch {
		case r.phase == view.Playing || !r.startsAt.IsZero():
			return text.RoundRunning
		case !slices.ContainsFunc(r.seats, (*seat).ready):
			return text.NoPlayers
		}
		r.schedule(r.Mode.Countdown)
		return nil
	})
}

// Stop ends the round, or calls off the countdown.
func (m *Member) Stop() error {
	return m.asHost(func(r *Room) error {
		switch {
		case r.phase == view.Playing:
			r.end()
		case !r.startsAt.IsZero():
			r.cancelStart()
		default:
			return text.NoRound
		}
		return nil
	})
}

// Lock closes the room to all who have no seat yet, or opens it again.
func (m *Member) Lock(locked bool) error {
	return m.asHost(func(r *Room) error {
		kind := Unlocked
		if r.locked = locked; locked {
			kind = Locked
		}
		r.announce(Event{Kind: kind})
		return nil
	})
}

// Kick removes a seat or a watcher, and keeps that player, or that guest's name, out.
func (m *Member) Kick(name string) error {
	return m.asHost(func(r *Room) error {
		s := r.seatNamed(name)
		switch s {
		case nil:
			return r.kickWatcher(name)
		case m.seat:
			return text.KickSelf
		}
		r.unseat(s, text.Kicked, Removed)
		r.strike(func(e *entry) bool { return e.seat == s && !e.done })
		if s.player.ID != m.seat.player.ID || s.player.ID == 0 {
			r.bar(Request{Player: s.player, Name: s.name})
		}
		return nil
	})
}

func (r *Room) kickWatcher(name string) error {
	key := names.Key(strings.TrimPrefix(name, "~"))
	for _, m := range r.members {
		if m.seat == nil && names.Key(m.request.Name) == key {
			r.dismiss(m, text.Kicked)
			r.bar(m.request)
			r.announce(Event{Kind: Removed, Name: "~" + m.request.Name})
			return nil
		}
	}
	return text.NoSuchSeat
}

func (r *Room) bar(request Request) {
	r.barred = append(r.barred[max(0, len(r.barred)-maxPlayers):], request.person())
}
