package room

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// maxUnsaved bounds a room's results that wait for a failing disk. Past it, no round starts.
const maxUnsaved = 2000

// state is what is stored of a room only while it is open, as JSON. It holds no name of a person.
type state struct {
	SavedAt time.Time
	Public  bool                `json:",omitzero"`
	Locked  bool                `json:",omitzero"`
	ChatOff bool                `json:",omitzero"`
	Finale  bool                `json:",omitzero"`
	StandIn model.ParticipantID `json:",omitzero"`
	Round   *savedRound         `json:",omitzero"`
}

type savedRound struct {
	roundState
	Playing  bool
	Entrants []entrantState
	Rules    json.RawMessage
}

// save hands the store a copy of the room. Participants are saved with major changes only.
func (r *Room) save() {
	row := store.Room{
		Code: r.code, Owner: r.owner, Token: r.token, OpenedAt: r.openedAt, Plan: r.plan,
		Rounds: r.rounds, LastParticipant: r.roster.lastID,
	}
	if r.roster.owner != nil {
		row.OwnerParticipant = r.roster.owner.ID
	}
	r.saveAt = time.Time{}
	if !r.closed || r.paused {
		var err error
		if row.State, err = r.encode(); err != nil {
			r.saved = store.Failed(r.registry.storeFailed(r.code, err))
			return
		}
	}
	if r.impact < major {
		r.registry.rooms().SaveLater(row)
		return
	}
	participants := make([]store.Participant, len(r.roster.rows))
	for i, p := range r.roster.rows {
		participants[i] = p.Participant
	}
	r.saved = r.registry.rooms().Save(row, participants, r.unsaved)
	for _, outcome := range r.outcomes {
		outcome.Saved = r.saved
	}
	r.unsaved = store.RoomUpdates{}
	r.outcomes = nil
}

func (r *Room) encode() ([]byte, error) {
	s := state{SavedAt: r.now, Public: r.public, Locked: r.locked, ChatOff: r.chatOff, Finale: r.finale}
	if r.standIn != nil {
		s.StandIn = r.standIn.ID
	}
	if d := r.round; d != nil {
		rules, err := d.rules.save()
		if err != nil {
			return nil, err
		}
		s.Round = &savedRound{roundState: d.roundState, Playing: r.playing(), Rules: rules}
		for _, e := range d.entrants {
			s.Round.Entrants = append(s.Round.Entrants, e.entrantState)
		}
	}
	return json.Marshal(s)
}

// load builds a room from its stored participants and results. It is not listed yet.
func (g *Registry) load(row store.Room) (*Room, error) {
	participants, marks, err := g.rooms().Load(row.Code)
	if err != nil {
		return nil, g.storeFailed(row.Code, err)
	}
	r := newRoom(g, row.Code, row.Plan)
	r.owner = row.Owner
	r.token = row.Token
	r.openedAt = row.OpenedAt
	r.rounds = row.Rounds
	t := &r.roster
	t.lastID = row.LastParticipant
	byID := map[model.ParticipantID]*participant{}
	for _, stored := range participants {
		p := &participant{Participant: stored, key: model.RoomNameKey(stored.Name), awayFrom: r.now, interrupted: true}
		byID[p.ID] = p
		t.rows = append(t.rows, p)
		t.visits = max(t.visits, p.Visit)
	}
	for _, p := range t.rows {
		if p.Person != p.ID {
			p.into = byID[p.Person]
		}
	}
	t.keepOnly(func(p *participant) bool { return p.named() || p.Kicked || p.Muted })
	if p := byID[row.OwnerParticipant]; p != nil && p.named() {
		t.owner = p
	}
	// The store may still be deleting the results of a forgotten player.
	r.ledger = newLedger(slices.DeleteFunc(marks, func(m store.Mark) bool {
		return byID[m.Participant] == nil || !byID[m.Participant].named()
	}))
	return r, nil
}

// restore brings back what an open room was doing. No clock has run since the server was last alive.
func (r *Room) restore(encoded []byte, lastAlive time.Time) error {
	var s state
	if err := json.Unmarshal(encoded, &s); err != nil {
		return err
	}
	if _, err := checkPlan(r.plan, 0); err != nil {
		return err
	}
	if s.Public && r.mode().publicQuorum == 0 {
		return errors.New("the mode has no public room")
	}
	r.public, r.locked, r.chatOff, r.finale = s.Public, s.Locked, s.ChatOff, s.Finale
	r.standIn = r.roster.find(func(p *participant) bool { return p.ID == s.StandIn && p.named() })
	r.handoverAt = r.now.Add(hostLimit)
	if s.Round == nil {
		return nil
	}
	return r.restoreRound(s.Round, r.now.Sub(later(s.SavedAt, lastAlive)))
}

func (r *Room) restoreRound(saved *savedRound, downtime time.Duration) error {
	if _, err := checkPlan(saved.Plan, 0); err != nil {
		return err
	}
	d := &round{room: r, roundState: saved.roundState}
	d.EndsAt = d.EndsAt.Add(downtime)
	var erased []*entrant
	for _, stored := range saved.Entrants {
		e := &entrant{entrantState: stored, movedAt: r.now}
		if stored.Computer == "" {
			e.row = r.roster.byID(stored.Row)
			if e.row == nil || !e.row.person().named() {
				e.row = &participant{}
				erased = append(erased, e)
			}
			if e.row.person().entrant != nil {
				return fmt.Errorf("participant %d has two games", stored.Row)
			}
			e.row.person().entrant = e
		}
		if e.Key < 1 || e.Key > d.LastKey || d.entrant(e.Key) != nil {
			return fmt.Errorf("an entrant has the key %d", e.Key)
		}
		d.entrants = append(d.entrants, e)
	}
	var err error
	if d.rules, err = modeOf(d.Mode).restore(d, saved.Rules, downtime); err != nil {
		return err
	}
	for _, e := range erased {
		d.withdraw(e)
	}
	for _, e := range d.entrants {
		if e.Done && e.row != nil {
			e.row.person().outcome = d.outcome(e)
		}
	}
	r.round = d
	r.rounds = max(r.rounds, d.Number)
	r.phase = model.PhaseFinished
	if saved.Playing {
		r.phase = model.PhasePlaying
	}
	return nil
}
