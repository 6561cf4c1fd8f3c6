package model

import (
	"time"

	"glassbridge/game"
)

// ParticipantID is one person in one room. It never changes, whatever their name becomes.
// Zero is nobody.
type ParticipantID int

// Phase is how far a room is with its round.
type Phase string

// The phases. A countdown is part of PhaseWaiting.
const (
	PhaseWaiting  Phase = "waiting"
	PhasePlaying  Phase = "playing"
	PhaseFinished Phase = "finished"
)

// Plan is how rounds are played.
type Plan struct {
	Mode   Mode
	Length int
}

// Room is a room as one member sees it. A ghost race is a room with no code.
type Room struct {
	*Snapshot
	You Self
	// Totals has the best first. Class results are private, so after a class round
	// only the owner sees everyone's, and the others their own.
	Totals []Score
	// People is everyone who has a name in the room. Only the host sees it.
	People []Person

	Turn, Next string // whose move it is in a relay, and whose after that
	TurnLeft   int    // seconds; members are woken as it changes

	// The session adds these.
	Status  string   // the member's part, or what they are waiting for
	Link    string   // the room's page, if the server has pages
	Invites []string // the ssh and telnet lines that join the room, the best first
}

// Self is a member's own part in a room. Unlike the Snapshot, it is always up to date.
type Self struct {
	ID       ParticipantID
	Name     string
	PIN      string // a guest's
	HostCode string // the owner's; a UI must not show it unasked
	Owner    bool
	Host     bool // the owner, or a stand-in
	Watching bool
	Teacher  bool // the host of a class, who does not play
	Muted    bool
	// NameFixed says that only the owner can rename them.
	NameFixed bool
	Entered   bool // they have a game in the round that is shown
	Playing   bool // and it is not over
	MayMove   bool
	Choice    Input // in this beat of survival: U, D, WaitInput, or 0 if none yet
	Bin       int   // their bar of the Chart, or 0
}

// Snapshot is what all members see of a room. They share it, and it never
// changes. In a busy room it may be an update old.
type Snapshot struct {
	Code     string
	Plan          // of the round that is shown, or before a round of the next one
	NextPlan Plan // differs from Plan if the host changed it during a round
	Public   bool
	Locked   bool
	ChatOff  bool
	Kicked   int // how many the host can readmit
	Watchers int

	Phase    Phase
	Round    int
	StartsIn int       // seconds of the countdown, or 0; members are woken as it changes
	Started  time.Time // of the round, not counting time when the server was down

	Seats     []Person    // in the order of joining, without a teacher
	Standings []Standing  // of the round that is shown, the best first
	Leader    []game.Step // in a race, the best player's attempt, for those who watch
	Beat      *Beat       // in a round of survival, also after it has ended
	Chart     *Chart      // after a class round, pooled with the earlier ones of its length
	Champions []Score     // from the finale until the next round; more than one if they tie
	Chat      []ChatLine  // the latest lines, the oldest first
}

// Person is a participant.
type Person struct {
	ID    ParticipantID
	Name  string
	Host  bool
	Away  bool // seated, but not connected
	Muted bool
	Bot   bool
	// These are only in Room.People.
	Owner, Watching, Gone, Kicked bool
}

// Standing is how one entrant is doing in a round.
type Standing struct {
	Result
	ID       ParticipantID // 0 for a ghost
	Name     string
	Position int
	Reached  int // the furthest position in any attempt, which the order follows
	Rank     int // 0 until the round has ended
	Finished bool
	Away     bool
	Ghost    bool // a finished game that is played back
	Computer bool // a computer player in survival
	Lives    int  // in survival
	Prize    int  // in survival
}

// Beat is where a round of survival stands.
type Beat struct {
	Column int // from 1
	Prize  int // of the column
	Ends   time.Time
	Alive  int
	Chosen int         // how many have chosen; never who, or what
	Pushed Jumper      // who is pushed if nobody steps
	Path   []game.Step // the panes that held so far
	Reveal *Reveal     // of the previous column, or nil
}

// Reveal is how a beat of survival ended.
type Reveal struct {
	Column  int
	Holds   game.Side
	Winners []Jumper // who stepped on the pane that holds
	Fallen  []Jumper // who stepped on the other
	Share   int      // each winner's part of the prize
	Pushed  bool     // nobody stepped, so the only jumper was pushed
}

// Jumper is a player in a beat of survival.
type Jumper struct {
	ID       ParticipantID `json:"id"`
	Name     string        `json:"name"`
	Computer bool          `json:"computer,omitempty"`
	Lives    int           `json:"lives"` // that are left
}

// Score is one participant's total over a room's rounds.
type Score struct {
	ID     ParticipantID `json:"-"`
	Rank   int           `json:"rank"`
	Name   string        `json:"name"`
	Points int           `json:"points"`
	Rounds int           `json:"rounds"`
	Wins   int           `json:"wins"`
}

// ChatLine is something that a participant said.
type ChatLine struct {
	Seq      int           `json:"seq"` // rises with each line of a room
	From     ParticipantID `json:"from"`
	Name     string        `json:"name"`
	Watching bool          `json:"watching,omitempty"`
	Text     string        `json:"text"`
}
