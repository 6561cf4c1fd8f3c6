package room

import "glassbridge/game"

// maxEvents bounds a room's news. A member who is further behind skips ahead.
const maxEvents = 512

// EventKind says what happened.
type EventKind uint8

// The kinds of event. Those about a person have their Name. That of Removed
// is not to be shown, since it may be why they were kicked.
const (
	Joined EventKind = iota + 1
	Returned
	Dropped
	SteppedOut // for another game; the seat waits
	Left
	Removed
	Crossed
	GaveUp
	Passed // a turn ran out
	NewHost
	Renamed       // by themselves, from Words
	RenamedByHost // or by an administrator, from Words, which is not to be shown
	Muted
	Unmuted
	Locked
	Unlocked
	ChatOn
	ChatOff
	Planned  // the coming rounds have the mode named Words, and the length Number
	StartsIn // Number seconds
	Cancelled
	Started // round Number
	Ended   // round Number
	Stepped // the team, to Status
	Chat
	Missed // Number events
)

// Event is a piece of a room's news.
type Event struct {
	Kind   EventKind
	Name   string
	Words  string
	Number int
	Status game.Status
}

// eventLog is a ring of the latest events.
type eventLog struct {
	ring  []Event
	count int // of all events so far
}

func (l *eventLog) add(event Event) {
	if len(l.ring) < maxEvents {
		l.ring = append(l.ring, event)
	} else {
		l.ring[l.count%maxEvents] = event
	}
	l.count++
}

// after returns the events that follow the first few.
func (l *eventLog) after(seen int) (events []Event) {
	if missed := l.count - seen - len(l.ring); missed > 0 {
		events = append(events, Event{Kind: Missed, Number: missed})
		seen += missed
	}
	for ; seen < l.count; seen++ {
		events = append(events, l.ring[seen%maxEvents])
	}
	return events
}
