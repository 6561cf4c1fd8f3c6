package view

import (
	"glassbridge/internal/run"
	"glassbridge/internal/text"
)

// Phase is where a room is between rounds.
type Phase string

// The phases. A countdown is part of Waiting.
const (
	Waiting  Phase = "waiting"
	Playing  Phase = "playing"
	Finished Phase = "finished"
)

// Mode is what a face needs to know of a room's rules.
type Mode struct {
	Name         run.Mode
	Title, About *text.Message
	Team         bool // all play one game, in turns
	Led          bool // the host is a teacher, who does not play
}

// Player is a seat as all may see it, which says nothing of its bridge.
type Player struct {
	run.Result
	Name       string
	Position   int
	Rank       int // 0 until the round has ended
	Finished   bool
	Host, Away bool
}

// Snapshot is a room at one moment. All members share it and it never changes,
// so a face may keep what it has drawn of one.
type Snapshot struct {
	Code      string
	Mode      Mode
	Length    int
	Public    bool
	Locked    bool
	Phase     Phase
	Round     int
	StartsIn  int      // seconds, or 0
	Players   []Player // the seats, in order
	Standings []Player // of the latest round, the best first
	Watchers  int
	Chart     *Chart // of a led room whose round has finished
}

// Room is a room as one member sees it. The snapshot may be an update old; the rest is exact.
type Room struct {
	*Snapshot
	You        string // empty for a watcher
	Host       bool
	Teacher    bool
	Playing    bool // the State's game is the member's, and is not over
	MayMove    bool
	Turn, Next string   // whose move it is in a team, and whose after that
	Status     string   // what a member who cannot move is waiting for
	Invites    []string // the lines that join the room, the best first
}
