package room

import (
	"fmt"
	"slices"
	"time"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

const (
	roundLimit = 10 * time.Minute
	// dropLimit is how long a round waits for a player who dropped: time to
	// notice, find the Wi-Fi and type the line again.
	dropLimit = time.Minute
	// maxEntrants bounds a round in which seats are given up and taken again.
	maxEntrants = 2 * maxPlayers
)

// Outcome is the end of a participant's own game.
type Outcome struct {
	Round  int
	Status game.Status
	Game   model.Record
	Saved  *store.Pending
	// Refusal is Visitor.AllowGame's error. The game then counts only in the room.
	Refusal error
}

// round is what all modes have in common: who plays, for how long, and what it earns.
type round struct {
	roundState
	room     *Room
	rules    rules
	entrants []*entrant // in order of entry
}

// roundState is the part of a round that is stored as it stands.
type roundState struct {
	model.Plan
	Number  int
	EndsAt  time.Time
	LastKey int
	// LastWitness is the newest participant at the time that the round ended.
	LastWitness model.ParticipantID
}

// entrant is one player of a round: a participant or a computer.
type entrant struct {
	entrantState
	row     *participant // nil for a computer
	movedAt time.Time
	refusal error // why the game stays out of its player's history
}

// entrantState is the part of an entrant that is stored as it stands.
type entrantState struct {
	Key      int                 // identifies the entrant to the rules
	Row      model.ParticipantID `json:",omitzero"`
	Computer string              `json:",omitzero"` // a computer player's name
	Game     string
	Bot      bool `json:",omitzero"`
	Moved    bool `json:",omitzero"`
	Done     bool `json:",omitzero"`
}

// id is negative for a computer.
func (e *entrant) id() model.ParticipantID {
	if e.row == nil {
		return model.ParticipantID(-e.Key)
	}
	return e.row.person().ID
}

func (e *entrant) name() string {
	if e.row == nil {
		return e.Computer
	}
	return e.row.person().label()
}

func (e *entrant) connected() bool { return e.row != nil && e.row.person().connected() }

// active reports whether e is a connected person who is still playing.
func (e *entrant) active() bool { return !e.Done && e.connected() }

// awaited reports whether e is still playing, and away but expected back.
func (e *entrant) awaited() bool {
	return !e.Done && e.row != nil && !e.connected() && e.row.person().Awaited
}

func (d *round) now() time.Time          { return d.room.now }
func (d *round) maker() game.BridgeMaker { return d.room.registry.config.Maker }
func (d *round) announce(news News)      { d.room.announce(news) }
func (d *round) changed()                { d.room.note(minor) }

// attended reports whether any entrant is connected.
func (d *round) attended() bool { return slices.ContainsFunc(d.entrants, (*entrant).connected) }

// entrant returns the one with a key, or nil.
func (d *round) entrant(key int) *entrant {
	if i := slices.IndexFunc(d.entrants, func(e *entrant) bool { return e.Key == key }); i >= 0 {
		return d.entrants[i]
	}
	return nil
}

func (d *round) add() *entrant {
	d.LastKey++
	e := &entrant{entrantState: entrantState{Key: d.LastKey, Game: model.NewGameID()}, movedAt: d.now()}
	d.entrants = append(d.entrants, e)
	return e
}

func (d *round) addComputer(name string) *entrant {
	e := d.add()
	e.Computer = name
	return e
}

func (d *round) addPerson(p *participant) *entrant {
	m := p.player
	e := d.add()
	e.row = m.row
	e.Row = m.row.ID
	e.Bot = m.bot()
	if m.visitor.AllowGame != nil {
		e.refusal = m.visitor.AllowGame()
	}
	p.entrant = e
	return e
}

func (d *round) admitLatecomer(p *participant) {
	open, ok := d.rules.(openRules)
	if !ok || !modeOf(d.Mode).led || len(d.entrants) >= maxEntrants {
		return
	}
	e := d.addPerson(p)
	if err := open.deal(e); err != nil {
		d.withdraw(e)
		d.room.dealFailed(err, newsOf(DealFailed, p))
	}
}

func (r *Room) dealFailed(err error, news News) {
	r.registry.config.Failed(fmt.Errorf("room %s: dealing a bridge: %w", r.code, err))
	r.announce(news)
}

// withdraw takes an entrant out of the round, so that it has no result.
func (d *round) withdraw(e *entrant) {
	d.entrants = slices.DeleteFunc(d.entrants, func(other *entrant) bool { return other == e })
	e.row.person().entrant = nil
	d.rules.withdraw(e)
}

// merge keeps only the earlier of two participants' games. For a round that has ended, repeats has the later one.
func (d *round) merge(from, into *participant, repeats map[string]bool) {
	if a, b := into.entrant, from.entrant; a != nil && b != nil {
		if repeats[a.Game] || d.room.playing() && secondGame(d.mark(a), d.mark(b)) == a.Game {
			d.withdraw(a)
		} else {
			d.withdraw(b)
		}
	}
	if from.entrant != nil {
		into.entrant = from.entrant
		into.outcome = from.outcome
	}
}

// mark returns the times of a game in the running round.
func (d *round) mark(e *entrant) store.Mark {
	record := d.record(e)
	if !e.Done {
		record.Updated = d.EndsAt
	}
	return store.Mark{Game: e.Game, Started: record.Started, Finished: record.Updated, Unplayed: !e.Moved}
}

func (d *round) record(e *entrant) model.Record {
	record := d.rules.progress(e).Record
	record.ID = e.Game
	record.Bot = record.Bot || e.Bot
	return record
}

func (d *round) outcome(e *entrant) *Outcome {
	return &Outcome{Round: d.Number, Status: d.rules.progress(e).Status, Game: d.record(e), Refusal: e.refusal}
}

// finish stores and announces a game that the rules have ended.
func (d *round) finish(e *entrant) {
	d.keep(e)
	kinds := map[store.Outcome]NewsKind{store.Crossed: Crossed, store.GaveUp: GaveUp, store.Fell: Fell}
	if kind, known := kinds[d.rules.progress(e).Ending]; known {
		d.announce(News{Kind: kind, Who: e.id(), Name: e.name()})
	}
}

// keep marks a game as done and saves it to its player's history.
func (d *round) keep(e *entrant) {
	r := d.room
	e.Done = true
	r.note(major)
	if e.row == nil {
		return
	}
	outcome := d.outcome(e)
	e.row.person().outcome = outcome
	r.outcomes = append(r.outcomes, outcome)
	r.registry.config.Finished(outcome.Game)
	if !e.row.Player.Guest() && e.refusal == nil {
		r.unsaved.Games = append(r.unsaved.Games, store.OwnedGame{Player: e.row.Player, Game: outcome.Game})
	}
}

// endsAt returns when the round ends if nothing changes. The wait for those who
// dropped from a private room starts when someone is back, so that a class whose
// Wi-Fi failed finds its round as it was.
func (d *round) endsAt() time.Time {
	r := d.room
	var lastChance time.Time
	for _, e := range d.entrants {
		switch {
		case e.active(), e.row == nil && !e.Done && d.attended():
			return d.EndsAt
		case !e.awaited():
		case r.public:
			lastChance = later(lastChance, e.row.person().graceEnds())
		case r.attendedFrom.IsZero():
			return d.EndsAt
		default:
			lastChance = later(lastChance, later(e.row.person().awayFrom, r.attendedFrom).Add(dropLimit))
		}
	}
	return earliest(later(lastChance, r.now), d.EndsAt)
}

// ranked returns the entrants, the best first.
func (d *round) ranked() []*entrant {
	return slices.SortedStableFunc(slices.Values(d.entrants), d.rules.compare)
}

// ranks returns the rank of each of the ranked entrants. Equals share one.
func (d *round) ranks(ranked []*entrant) []int {
	ranks := make([]int, len(ranked))
	for i, e := range ranked {
		ranks[i] = i + 1
		if i > 0 && d.rules.compare(ranked[i-1], e) == 0 {
			ranks[i] = ranks[i-1]
		}
	}
	return ranks
}

// end stops the games and returns the people's results, the best first.
func (d *round) end() (results []store.RoomResult) {
	for _, e := range slices.Clone(d.entrants) {
		if !e.Done && e.row != nil && e.row.person().Kicked {
			d.withdraw(e)
		}
	}
	d.rules.stop()
	d.LastWitness = d.room.roster.lastID
	ranked := d.ranked()
	ranks := d.ranks(ranked)
	for i, e := range ranked {
		if !e.Done {
			d.keep(e)
		}
		if e.row == nil {
			continue
		}
		record, final := d.record(e), d.rules.progress(e)
		result := store.RoomResult{
			Result: record.Result, Round: d.Number, Rank: ranks[i], Participant: e.id(), Game: e.Game,
			Mode: d.Mode, FinishedAt: record.Updated, Outcome: final.Ending, Prize: final.Prize, Unplayed: !e.Moved,
		}
		for j, other := range ranked {
			if other.row == nil && ranks[j] < ranks[i] {
				result.Computers.Ahead++
			} else if other.row == nil && ranks[j] > ranks[i] {
				result.Computers.Behind++
			}
		}
		results = append(results, result)
	}
	return results
}

// startRefusal returns why no round can start, or nil.
func (r *Room) startRefusal() error {
	switch {
	case r.roster.find(r.ready) == nil:
		return i18n.NoPlayers
	case len(r.ledger.marks) >= maxResults:
		return i18n.TooManyResults
	case r.registry.rooms().Unsaved(r.code) >= maxUnsaved:
		return i18n.StoreDown
	}
	return nil
}

// clearRound stops showing the last round and the finale.
func (r *Room) clearRound() {
	for _, p := range r.roster.rows {
		p.entrant = nil
	}
	r.round = nil
	r.phase = model.PhaseWaiting
	r.finale = false
	r.note(major)
}

func (r *Room) beginRound() {
	r.clearRound()
	d := &round{room: r, roundState: roundState{Plan: r.plan, Number: r.rounds + 1, EndsAt: r.now.Add(roundLimit)}}
	for _, p := range r.roster.filter(r.ready) {
		d.addPerson(p)
	}
	var err error
	if d.rules, err = r.mode().start(d); err != nil {
		r.clearRound()
		r.dealFailed(err, News{Kind: DealFailed})
		return
	}
	r.round = d
	r.rounds = d.Number
	r.phase = model.PhasePlaying
	r.announce(News{Kind: Started, Number: d.Number})
}

func (r *Room) advanceRound() time.Time {
	if !r.playing() {
		return time.Time{}
	}
	deadline := earliest(r.unseatIdle(), r.round.rules.advance())
	if endsAt := r.round.endsAt(); !r.due(endsAt) {
		return earliest(deadline, endsAt)
	}
	r.endRound()
	return time.Time{}
}

func (r *Room) endRound() {
	r.addResults(r.round.end())
	r.phase = model.PhaseFinished
	r.announce(News{Kind: Ended, Number: r.round.Number})
}
