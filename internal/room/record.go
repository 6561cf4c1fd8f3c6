package room

import (
	"encoding/json"
	"slices"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
	"glassbridge/internal/view"
)

// record is a room as it is stored, in JSON. Its times are read against SavedAt,
// so that no clock runs while the server is down.
type record struct {
	settings
	SavedAt time.Time  `json:"saved_at"`
	Public  bool       `json:"public,omitzero"`
	Plan    planRecord `json:"plan"`
	Phase   view.Phase `json:"phase"`

	Seats  []person    `json:"seats"`
	Former []person    `json:"former,omitzero"`
	Host   string      `json:"host,omitzero"` // a seat's ID
	Round  roundRecord `json:"round"`
}

type planRecord struct {
	Mode   model.Mode `json:"mode"`
	Length int        `json:"length"`
}

type roundRecord struct {
	planRecord
	Number  int           `json:"number"`
	EndsAt  time.Time     `json:"ends_at,omitzero"`
	Entries []entryRecord `json:"entries,omitzero"`
	Team    *teamRecord   `json:"team,omitzero"`
}

type entryRecord struct {
	Seat    string     `json:"seat"`
	Game    string     `json:"game"`
	Run     *runRecord `json:"run,omitzero"` // nil in a team
	Bot     bool       `json:"bot,omitzero"`
	Reached int        `json:"reached,omitzero"`
	Arrival int        `json:"arrival,omitzero"`
	Rank    int        `json:"rank,omitzero"`
}

type teamRecord struct {
	Run     runRecord `json:"run"`
	Last    int       `json:"last"`     // the index of the entry that had the latest turn
	HasTurn bool      `json:"has_turn"` // and still has it
}

// runRecord has its times in Unix milliseconds.
type runRecord struct {
	Secret   model.Secret  `json:"secret"`
	Log      model.MoveLog `json:"log,omitzero"`
	Started  int64         `json:"started"`
	Updated  int64         `json:"updated"`
	Millis   int64         `json:"millis,omitzero"`
	Finished bool          `json:"finished,omitzero"`
}

func (p Plan) record() planRecord { return planRecord{Mode: p.Mode.Name, Length: p.Length} }

func recordRun(played *model.Run) runRecord {
	r := played.Record()
	return runRecord{
		Secret: r.Secret, Log: r.Log, Millis: r.Millis, Finished: r.Finished,
		Started: r.Started.UnixMilli(), Updated: r.Updated.UnixMilli(),
	}
}

func recordSeats(seats []*seat) (people []person) {
	for _, s := range seats {
		people = append(people, s.person)
	}
	return people
}

func (d *round) record() roundRecord {
	recorded := roundRecord{planRecord: d.Plan.record(), Number: d.number, EndsAt: d.endsAt}
	if t := d.team; t != nil {
		recorded.Team = &teamRecord{Run: recordRun(t.run), Last: t.last, HasTurn: t.turn != nil}
	}
	for _, e := range d.entries {
		stored := entryRecord{Seat: e.seat.ID, Game: e.id, Bot: e.bot, Reached: e.reached, Arrival: e.arrival, Rank: e.rank}
		if d.team == nil {
			stored.Run = new(recordRun(e.run))
		}
		recorded.Entries = append(recorded.Entries, stored)
	}
	return recorded
}

// record returns a copy that later changes of the room leave alone.
func (s storedRoom) record() *record {
	r := s.room
	recorded := &record{
		settings: r.settings, SavedAt: r.alarm.clock.Now(), Public: r.Public, Plan: r.plan.record(), Phase: r.phase,
		Seats: recordSeats(r.roster.seats), Former: recordSeats(r.roster.former), Round: r.round.record(),
	}
	if !r.stoppedAt.IsZero() {
		recorded.SavedAt = r.stoppedAt
	}
	if r.roster.host != nil {
		recorded.Host = r.roster.host.ID
	}
	recorded.Tallies = map[int]view.Tally{}
	for length, tally := range r.Tallies {
		recorded.Tallies[length] = view.Tally{Rounds: tally.Rounds, Counts: slices.Clone(tally.Counts)}
	}
	return recorded
}

// storedRoom is a room as the store's writer sees it.
type storedRoom struct{ room *Room }

func (r *Room) stage(urgent bool) *store.Pending {
	return r.registry.config.Store.Save(r.Code, storedRoom{r}, urgent)
}

// Collect implements store.RoomSource. It encodes outside the room's lock.
func (s storedRoom) Collect() (store.Room, store.RoomUpdates, error) {
	r := s.room
	r.mu.Lock()
	row := store.Room{
		Code: r.Code, Opener: r.Opener, OpenedAt: r.OpenedAt,
		Mode: r.plan.Mode.Name, Length: r.plan.Length, Rounds: r.endedRounds(),
	}
	var state *record
	if !r.closed || !r.stoppedAt.IsZero() { // a room that stopped with the server is still open
		state = s.record()
	}
	updates := r.outbox.collect()
	r.mu.Unlock()

	var err error
	if state != nil {
		row.State, err = json.Marshal(state)
	}
	return row, updates, err
}

// Written implements store.RoomSource.
func (s storedRoom) Written() {
	r := s.room
	r.mu.Lock()
	defer r.mu.Unlock()
	r.outbox.collected = store.RoomUpdates{}
	if r.phase == view.Playing && len(r.feed.members) > 0 {
		// The round's clock runs without moves too, and a crash must not turn it far back.
		r.outbox.want(soon)
		r.outbox.send(r.stage)
	}
}

// pause stops the room with the server, and has it stored as it stands.
func (r *Room) pause() {
	if r.Public {
		r.close()
		return
	}
	r.stoppedAt = r.alarm.now
	r.shutDown(i18n.RoomPaused)
	if r.phase == view.Playing {
		r.outbox.want(soon) // anything else that changed is staged already
	}
}
