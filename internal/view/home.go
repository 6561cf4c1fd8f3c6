package view

import "time"

// DailyState says how far a player is with today's ranked run.
type DailyState string

// The states of a daily. A guest's is always open.
const (
	DailyOpen    DailyState = "open"
	DailyStarted DailyState = "started"
	DailyDone    DailyState = "done"
)

// Home is what stands around the length prompt. It never changes, so a face may
// keep what it has drawn of one.
type Home struct {
	Returning  bool // the store has something of the player's
	Named      bool // their name is not a generated one
	Streak     int
	Daily      DailyState
	Unfinished bool
	Leader     *Crossing // nil until someone has crossed today
	Online     int
	NextDaily  time.Duration

	// News says the same in the session's words, a short line each.
	News []string
	// Ways is what to do next, the most fitting first.
	Ways []Way
}

// Crossing is somebody's crossing of the daily.
type Crossing struct {
	Name   string
	ID     string
	Slips  int
	Millis int64
}

// Way is a command that is worth offering.
type Way struct {
	Command string // without its slash; a word in capitals is the player's to fill in
	Label   string
}
