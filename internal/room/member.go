package room

import (
	"context"
	"fmt"
	"time"
	"unicode/utf8"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

const (
	maxChatLength = 200
	// liveLimit is how long after a room's last action its members are exempt from the idle timeout.
	liveLimit = 2 * time.Hour
)

// Member is one connection in a room. It plays or watches as a participant, who
// has at most one playing member. Its methods are safe for concurrent use.
type Member struct {
	room       *Room
	watching   bool
	byHostCode bool
	namesake   string

	// Guarded by the room's mutex.
	visitor   Visitor
	row       *participant
	ended     error // why the membership is over
	newsSeen  int
	shown     *snapshot
	updatedAt time.Time // when shown was given
	movedAt   time.Time
	woken     bool // and has not looked yet

	idleRounds int // of public survival, in a row, with no choice
}

func (m *Member) person() *participant { return m.row.person() }
func (m *Member) hosts() bool          { return m.person() == m.room.host() }
func (m *Member) owns() bool           { return m.person() == m.room.roster.owner }
func (m *Member) bot() bool            { return m.visitor.Bot != nil && m.visitor.Bot() }

// Code returns the room's code.
func (m *Member) Code() string { return m.room.code }

// Namesake returns the participant who already had the name that m joined with, or "".
func (m *Member) Namesake() string { return m.namesake }

// Saved returns the write that holds every change so far, apart from moves.
func (m *Member) Saved() *store.Pending {
	m.room.mu.Lock()
	defer m.room.mu.Unlock()
	return m.room.saved
}

// Live reports whether anyone has done anything in the room lately.
func (m *Member) Live() bool {
	r := m.room
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.registry.config.Clock.Now().Sub(r.usedAt) < liveLimit
}

// act is Room.change for a member who is still in the room.
func (m *Member) act(f func() error) error {
	err := wrongState(i18n.SeatGone)
	m.room.update(func() {
		if m.ended == nil {
			m.room.usedAt = m.room.now
			err = f()
		}
	})
	return err
}

func wrongState(why error) error { return fmt.Errorf("%w: %w", game.ErrState, why) }

// Do applies an action. A refusal changes nothing, and that of a move wraps
// game.ErrState. Only an erasure waits for the disk, and if that takes too long
// it returns i18n.EraseDelayed.
func (m *Member) Do(ctx context.Context, action model.Action) error {
	if err := m.act(func() error { return m.apply(action) }); err != nil {
		return err
	}
	switch action.(type) {
	case model.Forget, model.ErasePerson, model.EraseRound:
		return m.room.registry.awaitErasure(ctx, m.Saved())
	}
	return nil
}

func (m *Member) apply(action model.Action) error {
	switch a := action.(type) {
	case model.Step:
		return m.play(model.Input(a.Side))
	case model.Wait:
		return m.play(model.WaitInput)
	case model.Retry:
		return m.play(model.RetryInput)
	case model.GiveUp:
		return m.play(model.GiveUpInput)
	case model.Say:
		return m.say(a.Text)
	case model.SetName:
		return m.setName(a.Name)
	case model.Forget:
		return m.forget(a.Name)
	}
	switch {
	case m.room.public:
		return i18n.NoHost
	case !m.hosts():
		return i18n.NotHost
	}
	return m.room.command(action, m.owns())
}

func (m *Member) play(input model.Input) error {
	r := m.room
	e := m.person().entrant
	m.movedAt = r.now
	switch {
	case m.watching || e == nil:
		return wrongState(i18n.NotPlaying)
	case e.Done && r.playing() && r.round.Mode == model.Survival:
		return wrongState(i18n.NoLivesLeft)
	case e.Done:
		return wrongState(i18n.NotPlaying)
	}
	if err := r.round.rules.play(e, input); err != nil {
		return wrongState(err)
	}
	e.Moved = true
	e.movedAt = r.now
	r.note(minor)
	return nil
}

func (m *Member) say(text string) error {
	r, p := m.room, m.person()
	text = i18n.Clean(text)
	switch {
	case r.public:
		return i18n.NoPublicChat
	case !m.hosts() && p.Muted:
		return i18n.MutedHere
	case !m.hosts() && r.chatOff:
		return i18n.ChatIsOff
	case text == "" || utf8.RuneCountInString(text) > maxChatLength:
		return i18n.ChatLength
	}
	news := newsOf(Said, p)
	news.Chat = r.feed.addChat(p, m.watching, text)
	r.announce(news)
	return nil
}

// nameRefusal returns why p cannot rename themselves, or nil.
func (r *Room) nameRefusal(p *participant) error {
	switch {
	case p == r.roster.owner:
		return nil
	case r.hasClassResult(p):
		return i18n.NameHasResults
	case p.NameFixed:
		return i18n.NameFixed
	}
	return nil
}

func (r *Room) hasClassResult(p *participant) bool {
	return r.ledger.totals[p.ID].class || p.entrant != nil && p.entrant.Done && r.round.Mode == model.Class
}

func (m *Member) setName(typed string) error {
	r, p := m.room, m.person()
	if err := r.nameRefusal(p); err != nil {
		return err
	}
	name, err := model.ParseRoomName(typed)
	if err != nil {
		return err
	}
	free := r.roster.freeName(name, p)
	switch {
	case free != name && !r.public:
		return i18n.SeatNameTaken
	case p.NameHidden && p.key == model.RoomNameKey(name):
		return i18n.NameKicked
	case free == p.Name:
		return nil
	}
	old := p.label()
	m.takeName(free, true)
	r.announce(News{Kind: Renamed, Who: p.ID, Name: p.Name, OldName: old})
	return nil
}

// ImposeName renames the member's participant for an administrator.
func (m *Member) ImposeName(name string) {
	r := m.room
	r.update(func() {
		if p := m.person(); p.named() {
			r.imposeName(p, r.roster.freeName(name, p))
		}
	})
}

func (m *Member) forget(typed string) error {
	r, p := m.room, m.person()
	if model.RoomNameKey(typed) != p.key {
		return i18n.ForgetInRoom.With(p.Name)
	}
	r.erase(p)
	r.closeIfDeserted()
	return nil
}

// Drop ends the membership of a lost connection. The seat waits, and so does the round.
func (m *Member) Drop() {
	m.depart(func(p *participant) { m.room.announce(newsOf(Dropped, p)) })
}

// StepOut is Drop for someone who turns to another game.
func (m *Member) StepOut() {
	m.depart(func(p *participant) { m.room.announce(newsOf(SteppedOut, p)) })
}

// Pause ends a membership because the server stops. It costs the seat nothing, not even its turn.
func (m *Member) Pause() {
	m.depart(func(p *participant) { p.interrupted = true })
}

// Quit ends the membership of someone who quit on purpose. The round does not wait
// for them. A private room keeps their seat.
func (m *Member) Quit() {
	if m.room.public {
		m.Leave()
		return
	}
	m.depart(func(p *participant) {
		p.Awaited = false
		m.room.announce(newsOf(Left, p))
	})
}

// depart ends the membership, and calls seatLeft if it had a seat.
func (m *Member) depart(seatLeft func(*participant)) {
	_ = m.act(func() error { // it may have ended already
		m.room.dismiss(m, i18n.SeatGone)
		if !m.watching {
			seatLeft(m.person())
		}
		return nil
	})
}

// Leave ends the membership and gives up its seat. The participant and their results stay.
func (m *Member) Leave() {
	_ = m.act(func() error { // it may have ended already
		r, p := m.room, m.person()
		r.dismiss(m, i18n.SeatGone)
		if !m.watching {
			r.unseat(p, nil)
			r.announce(newsOf(Left, p))
		}
		if m.hosts() && !p.Seated {
			r.handoverAt = r.now
		}
		r.closeIfDeserted()
		return nil
	})
}
