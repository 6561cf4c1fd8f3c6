package store

import (
	"encoding/json"
	"errors"
	"time"

	"glassbridge/internal/model"
)

// maxListedRooms bounds a player's list of rooms. A teacher with five classes a day fits.
const maxListedRooms = 500

// Rooms is the part of a store that keeps rooms and their results.
type Rooms struct{ store *Store }

// Rooms returns the stored rooms.
func (s *Store) Rooms() Rooms { return Rooms{s} }

// Room is a room that is open, or whose results are kept.
type Room struct {
	Code     string
	Opener   model.Identity // a guest if it is not known; read back without a credential
	OpenedAt time.Time
	Mode     model.Mode
	Length   int
	Rounds   int    // the number of the last round that has ended
	State    []byte // as package room encodes it; nil once the room has closed
}

// RoomUpdates is what is written together with a room. Writing it twice does no harm.
type RoomUpdates struct {
	Games    []OwnedGame
	Placings []Placing
	Names    map[string]string // new names by seat, for the results stored so far
}

// OwnedGame is a player's finished game.
type OwnedGame struct {
	Player model.Identity
	Game   model.Record
}

// RoomSource is a room that has changed. The writer asks for its state only when
// it comes to write it, so that a move costs the room no copy.
type RoomSource interface {
	// Collect returns the room and all its updates that are not known to be written.
	Collect() (Room, RoomUpdates, error)
	// Written says that what was last collected is on disk.
	Written()
}

// Save keeps a room within seconds. If urgent, it is written at once and can be waited for.
func (r Rooms) Save(code string, source RoomSource, urgent bool) *Pending {
	write := func(tx *tx) error {
		room, updates, err := source.Collect()
		if err != nil {
			return err
		}
		if err := r.writeUpdates(tx, code, updates); err != nil {
			return err
		}
		if err := r.writeRoom(tx, room); err != nil {
			return err
		}
		tx.committed = append(tx.committed, source.Written)
		return nil
	}
	if urgent {
		return r.store.queue.save(owner{room: code}, roomSnapshot(write))
	}
	return r.store.queue.saveLater(owner{room: code}, roomSnapshot(write))
}

type roomSnapshot func(*tx) error

func (roomSnapshot) key() string          { return "state" }
func (s roomSnapshot) write(tx *tx) error { return s(tx) }

// Flush returns a write that succeeds only when all that a room has saved is on disk.
func (r Rooms) Flush(code string) *Pending { return r.store.queue.flush(owner{room: code}) }

// storedPlayer returns the ID to write for a player: nil for a guest. It reports
// false for one who has been forgotten.
func (r Rooms) storedPlayer(tx *tx, player model.Identity) (id *model.PlayerID, exists bool, err error) {
	if player.Guest() {
		return nil, true, nil
	}
	stored, err := tx.ensurePlayer(player)
	if errors.Is(err, ErrNoPlayer) {
		return nil, false, nil
	}
	return &stored, err == nil, err
}

func (r Rooms) writeUpdates(tx *tx, code string, updates RoomUpdates) error {
	for _, owned := range updates.Games {
		player, exists, err := r.storedPlayer(tx, owned.Player)
		if exists {
			err = tx.insertGame(*player, owned.Game)
		}
		if err != nil {
			return err
		}
	}
	for _, placing := range updates.Placings {
		player, exists, err := r.storedPlayer(tx, placing.Player)
		if exists {
			err = insertPlacing(tx.db, code, player, placing)
		}
		if err != nil {
			return err
		}
	}
	for seat, name := range updates.Names {
		if err := tx.exec("UPDATE room_results SET name = ? WHERE code = ? AND seat = ?", name, code, seat); err != nil {
			return err
		}
	}
	return nil
}

func (r Rooms) writeRoom(tx *tx, room Room) error {
	opener, _, err := r.storedPlayer(tx, room.Opener)
	if err != nil {
		return err
	}
	err = tx.exec(`INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
		opener = excluded.opener, mode = excluded.mode, length = excluded.length, rounds = excluded.rounds, state = excluded.state`,
		room.Code, opener, string(room.Mode), room.Length, room.Rounds, room.OpenedAt.UnixMilli(), room.State)
	if err != nil || room.State != nil {
		return err
	}
	return closeRoom(tx.db, room.Code)
}

func closeRoom(d *db, code string) error {
	return d.execAll([]string{
		"UPDATE rooms SET state = NULL WHERE code = ?1",
		"DELETE FROM rooms WHERE code = ?1 AND NOT EXISTS (SELECT 1 FROM room_results WHERE code = ?1)",
	}, code)
}

// Close drops the state of a room that cannot be opened. Its results stay.
func (r Rooms) Close(code string) *Pending {
	return r.store.queue.do(func(tx *tx) error { return closeRoom(tx.db, code) })
}

const roomQuery = "SELECT code, coalesce(opener, 0), opened_at, mode, length, rounds, state FROM rooms "

func roomFields(r *Room) []any {
	return []any{&r.Code, &r.Opener.ID, (*instant)(&r.OpenedAt), &r.Mode, &r.Length, &r.Rounds, &r.State}
}

// Open returns the rooms that were open when the server last ran.
func (r Rooms) Open() ([]Room, error) {
	return list(r.store.reader, roomFields, roomQuery+"WHERE state IS NOT NULL")
}

// Find returns a room, and whether there is one. A room of format 1 has only its results.
func (r Rooms) Find(code string) (Room, bool, error) {
	return first(r.store.reader, roomFields, roomQuery+"WHERE code = ?", code)
}

// OpenedRoom is a room in its opener's list.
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
		player, r.store.since(resultLife), maxListedRooms)
}

// Successors returns, for each of some players who no longer exists, the player
// whom they were linked into, or the zero ID if they were forgotten.
func (r Rooms) Successors(players []model.PlayerID) (map[model.PlayerID]model.PlayerID, error) {
	encoded, err := json.Marshal(players)
	if err != nil {
		return nil, err
	}
	successors := map[model.PlayerID]model.PlayerID{}
	var former, successor model.PlayerID
	note := func() error {
		successors[former] = successor
		return nil
	}
	err = r.store.reader.each([]any{&former, &successor}, note,
		"SELECT id, coalesce(successor, 0) FROM former_players WHERE id IN (SELECT value FROM json_each(?))", string(encoded))
	return successors, err
}
