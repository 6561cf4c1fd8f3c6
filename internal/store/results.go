package store

import (
	"time"

	"glassbridge/internal/model"
)

// Outcome is how a game in a room ended.
type Outcome string

// The outcomes.
const (
	Crossed Outcome = "crossed"
	GaveUp  Outcome = "gave_up"
	Stopped Outcome = "stopped" // the round ended first
	Fell    Outcome = "fell"    // out of lives in survival
)

// RoomResult is how one participant did in a round that has ended.
type RoomResult struct {
	model.Result
	Round       int
	Rank        int // as the round ended, before any result was deleted
	Participant model.ParticipantID
	Game        string
	Mode        model.Mode // empty for a round of format 1 that only guests played
	FinishedAt  time.Time
	Outcome     Outcome
	Prize       int
	Unplayed    bool // no move was made
	Computers   Computers
}

// Computers counts the computer players who ranked ahead of a result, and behind it.
type Computers struct{ Ahead, Behind int }

// Mark is the part of a result that totals, charts and merges need.
type Mark struct {
	Game                     string
	Participant              model.ParticipantID
	Round, Rank              int
	Computers                Computers
	Length, Needed           int // see model.Needed
	Class, Success, Unplayed bool
	Started, Finished        time.Time
}

// Mark returns the result in brief. A round with no mode counts as a class.
func (r RoomResult) Mark() Mark {
	finished := r.FinishedAt.Truncate(time.Millisecond)
	return Mark{
		Game: r.Game, Participant: r.Participant, Round: r.Round, Rank: r.Rank, Computers: r.Computers, Unplayed: r.Unplayed,
		Length: r.Length, Needed: model.Needed(r.Result), Class: r.Mode == model.Class || r.Mode == "", Success: r.Success,
		Started: finished.Add(-time.Duration(r.Millis) * time.Millisecond), Finished: finished,
	}
}

// RoomUpdates is what one change of a room adds or removes, in the order of its fields.
type RoomUpdates struct {
	Games   []OwnedGame
	Results []RoomResult
	Deleted []string // the games whose results go
	Merged  []Merge
	// Wipe says that a name may have been deleted, of which no copy must remain.
	Wipe bool
}

// OwnedGame is a finished game for a player's history.
type OwnedGame struct {
	Player model.Identity
	Game   model.Record
}

// Merge gives one participant's results to another.
type Merge struct{ From, Into model.ParticipantID }

func (u RoomUpdates) size() int {
	return len(u.Games) + len(u.Results) + len(u.Deleted) + len(u.Merged)
}

type updatesSnapshot struct {
	code string
	RoomUpdates
}

func (updatesSnapshot) key() string { return "" }

func (s updatesSnapshot) write(tx *tx) error {
	for _, owned := range s.Games {
		player, err := tx.playerColumn(owned.Player)
		if player != 0 && err == nil {
			err = tx.insertGame(player, owned.Game)
		}
		if err != nil {
			return err
		}
	}
	for _, r := range s.Results {
		err := tx.exec("INSERT INTO room_results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
			s.code, r.Round, r.Game, r.Participant, r.Rank, string(r.Mode), r.Length, r.Success, r.Attempts, r.Slips, r.Millis, r.Bot,
			r.FinishedAt.UnixMilli(), string(r.Outcome), r.Prize, r.Computers.Ahead, r.Computers.Behind, r.Unplayed)
		if err != nil {
			return err
		}
	}
	for _, game := range s.Deleted {
		if err := tx.exec("DELETE FROM room_results WHERE game = ? AND +code = ?", game, s.code); err != nil {
			return err
		}
	}
	for _, m := range s.Merged {
		if err := tx.exec("UPDATE room_results SET participant = ? WHERE code = ? AND participant = ?", m.Into, s.code, m.From); err != nil {
			return err
		}
	}
	if s.Wipe {
		return tx.scheduleWipe()
	}
	return nil
}

// Unsaved counts a room's results that are not on disk yet.
func (r Rooms) Unsaved(code string) (count int) {
	for _, s := range r.store.queue.waiting(owner{room: code}) {
		if updates, ok := s.(updatesSnapshot); ok {
			count += len(updates.Results)
		}
	}
	return count
}

const resultQuery = `
	SELECT round, game, participant, rank, mode, length, success, attempts, slips, millis, bot, finished_at, outcome, prize, ahead, behind, unplayed
	FROM room_results `

func resultFields(r *RoomResult) []any {
	return []any{
		&r.Round, &r.Game, (*int)(&r.Participant), &r.Rank, (*string)(&r.Mode), &r.Length, &r.Success, &r.Attempts, &r.Slips,
		&r.Millis, &r.Bot, (*instant)(&r.FinishedAt), (*string)(&r.Outcome), &r.Prize, &r.Computers.Ahead, &r.Computers.Behind, &r.Unplayed,
	}
}

// Results returns the results of the rounds from first to last.
func (r Rooms) Results(code string, first, last int) ([]RoomResult, error) {
	return list(r.store.reader, resultFields, resultQuery+"WHERE code = ? AND round BETWEEN ? AND ?", code, first, last)
}

// marks returns the results that have not expired, in the order of round and rank.
func (r Rooms) marks(code string) ([]Mark, error) {
	var marks []Mark
	var row RoomResult
	fields := []any{
		&row.Round, &row.Game, (*int)(&row.Participant), &row.Rank, (*string)(&row.Mode), &row.Length, &row.Success,
		&row.Attempts, &row.Slips, &row.Millis, (*instant)(&row.FinishedAt), &row.Computers.Ahead, &row.Computers.Behind, &row.Unplayed,
	}
	collect := func() error {
		marks = append(marks, row.Mark())
		return nil
	}
	err := r.store.reader.each(fields, collect, `
		SELECT round, game, participant, rank, mode, length, success, attempts, slips, millis, finished_at, ahead, behind, unplayed
		FROM room_results WHERE code = ? AND +finished_at >= ? ORDER BY round, rank`, code, r.store.since(ResultLife))
	return marks, err
}

// ResultOfGame returns a game's result in its room, and whether it has one.
func (r Rooms) ResultOfGame(id string) (RoomResult, bool, error) {
	return first(r.store.reader, resultFields, resultQuery+"WHERE game = ?", id)
}
