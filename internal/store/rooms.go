package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"glassbridge/internal/model"
)

// maxListedRooms bounds a player's list of rooms. A teacher with five classes a day fits.
const maxListedRooms = 500

// Rooms is the part of a store that keeps rooms, their participants and their results.
type Rooms struct{ store *Store }

// Rooms returns the stored rooms.
func (s *Store) Rooms() Rooms { return Rooms{s} }

// Room is a room that is open, or whose results are kept.
type Room struct {
	model.Plan
	Code             string
	Owner            model.Identity // zero for a guest; read back without a credential
	OwnerParticipant model.ParticipantID
	Token            string // the secret half of the host code; empty if no owner is known
	OpenedAt         time.Time
	Rounds           int // the number of the latest round
	LastParticipant  model.ParticipantID
	State            []byte // as package room encodes it; nil once the room has closed
}

// Participant is one person in one room. No other table holds a name in a room.
type Participant struct {
	ID model.ParticipantID
	// Person is ID, or that of the participant whom this one was merged into.
	Person model.ParticipantID
	Player model.Identity // read back without a credential
	PIN    string
	Visit  int // rises with each entry into the room

	Name       string // empty once merged or erased
	Aliases    string // earlier names, separated by spaces
	NameChosen bool   // given for this room, and not the player's public name
	NameFixed  bool   // given by the owner
	NameHidden bool   // it was kicked
	Presence
}

// Presence is how a participant stands in an open room. Only Devices outlasts its closing.
type Presence struct {
	Seated  bool
	Awaited bool // a round waits for them if they are away
	Muted   bool
	Kicked  bool
	Devices string // salted hashes, separated by spaces
	// ByName marks a guest of format 2, who has no PIN yet and is let in once by name.
	ByName bool
}

// Save queues a room with its participants and its updates, to be
// committed at once and together. Nothing that is
// passed may change afterwards.
func (r Rooms) Save(room Room, participants []Participant, updates RoomUpdates) *Pending {
	snapshots := []snapshot{rosterSnapshot{room.Code, participants}, roomSnapshot(room)}
	if updates.size() > 0 || updates.Wipe {
		snapshots = append([]snapshot{updatesSnapshot{room.Code, updates}}, snapshots...)
	}
	return r.store.queue.save(owner{room: room.Code}, snapshots...)
}

// SaveLater queues a new state of an open room, to be committed within 500 ms.
func (r Rooms) SaveLater(room Room) {
	r.store.queue.saveLater(owner{room: room.Code}, roomSnapshot(room))
}

// Flush returns a write that succeeds only when all that a room has saved is on disk.
func (r Rooms) Flush(code string) *Pending { return r.store.queue.flush(owner{room: code}) }

// playerColumn returns the ID to store for a player: 0 for a guest or someone who was forgotten.
func (tx *tx) playerColumn(player model.Identity) (model.PlayerID, error) {
	if player.Guest() {
		return 0, nil
	}
	id, err := tx.ensurePlayer(player)
	if Refused(err) {
		return 0, nil
	}
	return id, err
}

type roomSnapshot Room

func (roomSnapshot) key() string { return "room" }

func (s roomSnapshot) write(tx *tx) error {
	opener, err := tx.playerColumn(s.Owner)
	if err != nil {
		return err
	}
	err = tx.exec(`INSERT INTO rooms VALUES (?, nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
		opener = excluded.opener, mode = excluded.mode, length = excluded.length, rounds = excluded.rounds, state = excluded.state,
		token = excluded.token, owner_participant = excluded.owner_participant, last_participant = excluded.last_participant`,
		s.Code, opener, string(s.Mode), s.Length, s.Rounds, s.OpenedAt.UnixMilli(), s.State, s.Token, s.OwnerParticipant, s.LastParticipant)
	if err != nil || s.State != nil {
		return err
	}
	return tx.exec("DELETE FROM rooms WHERE code = ?1 AND NOT EXISTS (SELECT 1 FROM room_results WHERE code = ?1)", s.Code)
}

// rosterSnapshot is all participants of a room. It writes only the rows that differ.
type rosterSnapshot struct {
	code         string
	participants []Participant
}

func (rosterSnapshot) key() string { return "participants" }

func (s rosterSnapshot) write(tx *tx) error {
	rows, err := list(tx.db, participantFields, participantQuery, s.code)
	if err != nil {
		return err
	}
	stored := map[model.ParticipantID]Participant{}
	for _, p := range rows {
		stored[p.ID] = p
	}
	// The snapshot may be older than a player's forget, and must not bring their name back.
	forgotten := map[model.ParticipantID]bool{}
	var changed []Participant
	for _, p := range s.participants {
		player := p.Player
		p.Player.Credential = ""
		if p != stored[p.ID] {
			if p.Player.ID, err = tx.playerColumn(player); err != nil {
				return err
			}
			forgotten[p.Person] = forgotten[p.Person] || p.Player.Guest() && !player.Guest()
			changed = append(changed, p)
		}
		delete(stored, p.ID)
	}
	for _, p := range changed {
		if err := tx.writeParticipant(s.code, p, forgotten[p.Person]); err != nil {
			return err
		}
	}
	for id := range stored {
		if err := tx.exec("DELETE FROM participants WHERE code = ? AND id = ?", s.code, id); err != nil {
			return err
		}
	}
	return nil
}

// anonymous is what a forget leaves of a participant: a kick or a mute, and the devices that it holds for.
const anonymous = " SET player = NULL, name = '', aliases = '', pin = '', seated = 0, awaited = 0, by_name = 0 "

func (tx *tx) writeParticipant(code string, p Participant, forgotten bool) error {
	if forgotten {
		p.Name, p.Aliases = "", ""
	}
	err := tx.exec("INSERT OR REPLACE INTO participants VALUES (?, ?, ?, nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
		code, p.ID, p.Person, p.Player.ID, p.PIN, p.Visit, p.Name, p.Aliases, p.NameChosen, p.NameFixed, p.NameHidden,
		p.Seated, p.Awaited, p.Muted, p.Kicked, p.Devices, p.ByName)
	if err != nil || !forgotten {
		return err
	}
	return tx.execAll([]string{
		"UPDATE participants" + anonymous + "WHERE code = ?1 AND person = ?2",
		"DELETE FROM room_results WHERE code = ?1 AND participant = ?2",
	}, code, p.Person)
}

// participantQuery and roomQuery follow a link whose rows are still being moved.
const (
	participantQuery = `
		SELECT id, person, coalesce((SELECT successor FROM former_players f WHERE f.id = player), player, 0), pin, visit,
			name, aliases, name_chosen, name_fixed, name_hidden, seated, awaited, muted, kicked, devices, by_name
		FROM participants WHERE code = ? ORDER BY id`
	roomQuery = `
		SELECT code, coalesce((SELECT coalesce(successor, 0) FROM former_players WHERE id = opener), opener, 0),
			owner_participant, token, opened_at, mode, length, rounds, last_participant, state
		FROM rooms `
)

func participantFields(p *Participant) []any {
	return []any{
		&p.ID, &p.Person, &p.Player.ID, &p.PIN, &p.Visit, &p.Name, &p.Aliases, &p.NameChosen, &p.NameFixed, &p.NameHidden,
		&p.Seated, &p.Awaited, &p.Muted, &p.Kicked, &p.Devices, &p.ByName,
	}
}

func roomFields(r *Room) []any {
	return []any{
		&r.Code, &r.Owner.ID, &r.OwnerParticipant, &r.Token, (*instant)(&r.OpenedAt),
		&r.Mode, &r.Length, &r.Rounds, &r.LastParticipant, &r.State,
	}
}

// Open returns the rooms that were open when the server last ran.
func (r Rooms) Open() ([]Room, error) {
	return list(r.store.reader, roomFields, roomQuery+"WHERE state IS NOT NULL")
}

// Find returns a room that is open or has a result that has not expired, and whether there is one.
func (r Rooms) Find(code string) (Room, bool, error) {
	return first(r.store.reader, roomFields, roomQuery+`WHERE code = ?1
		AND (state IS NOT NULL OR EXISTS (SELECT 1 FROM room_results WHERE code = ?1 AND +finished_at >= ?2))`, code, r.store.since(ResultLife))
}

// Load returns a room's participants, and its results in brief. Someone who was
// forgotten has no name, and may have results that are still to be deleted.
func (r Rooms) Load(code string) ([]Participant, []Mark, error) {
	d := r.store.reader
	forgotten, errForgotten := list(d, single[model.ParticipantID], "SELECT person FROM participants WHERE code = ? AND player IN forgotten", code)
	participants, errParticipants := list(d, participantFields, participantQuery, code)
	marks, errMarks := r.marks(code)
	for i, p := range participants {
		if slices.Contains(forgotten, p.Person) {
			participants[i] = Participant{ID: p.ID, Person: p.Person, Presence: Presence{Muted: p.Muted, Kicked: p.Kicked, Devices: p.Devices}}
		}
	}
	return participants, marks, errors.Join(errForgotten, errParticipants, errMarks)
}

// OpenedRoom is a room in its owner's list.
type OpenedRoom struct {
	Code     string
	Mode     model.Mode
	OpenedAt time.Time
	Open     bool
	Rounds   int // that have results
}

// OpenedBy returns the rooms that a player opened, the newest first.
func (r Rooms) OpenedBy(player model.PlayerID) ([]OpenedRoom, error) {
	fields := func(o *OpenedRoom) []any {
		return []any{&o.Code, &o.Mode, (*instant)(&o.OpenedAt), &o.Open, &o.Rounds}
	}
	return list(r.store.reader, fields, `
		SELECT code, mode, opened_at, state IS NOT NULL AS open,
			(SELECT count(DISTINCT round) FROM room_results r WHERE r.code = rooms.code AND finished_at >= ?2) AS kept
		FROM rooms WHERE opener = ?1 AND (open OR kept > 0) ORDER BY opened_at DESC, rowid DESC LIMIT ?3`,
		player, r.store.since(ResultLife), maxListedRooms)
}

// RenewTokens replaces the host codes of a player's closed rooms.
func (r Rooms) RenewTokens(player model.PlayerID) *Pending {
	return r.store.queue.do(func(tx *tx) error {
		return tx.exec("UPDATE rooms SET token = hex(randomblob(10)) WHERE opener = ? AND state IS NULL", player)
	})
}

// RenamePlayer replaces a player's names in closed rooms, except where they have a class result.
func (r Rooms) RenamePlayer(ctx context.Context, player model.PlayerID, name string) error {
	return r.store.queue.doInChunks(ctx, []string{`UPDATE participants SET name = ?2 WHERE (code, id) IN (
		SELECT code, id FROM participants p JOIN rooms USING (code) WHERE player = ?1 AND name NOT IN ('', ?2) AND state IS NULL
		AND NOT EXISTS (SELECT 1 FROM room_results r WHERE (r.code, participant, r.mode) = (p.code, p.id, 'class')) LIMIT ?3)`}, player, name)
}
