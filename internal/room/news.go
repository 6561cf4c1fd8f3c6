package room

import (
	"glassbridge/game"
	"glassbridge/internal/model"
)

// NewsKind says what happened.
type NewsKind uint8

// The kinds of news. Those about a person have Who and Name.
const (
	Joined NewsKind = iota + 1
	Returned
	Dropped
	SteppedOut // for another game; the seat waits
	Left
	Kicked     // has no Name
	Erased     // has no Name
	Readmitted // Number people
	Crossed
	GaveUp
	Fell   // lost their last life
	Passed // a turn ran out
	NewHost
	Renamed       // by themselves, from OldName
	RenamedByHost // or by an administrator, or merged; the old name is not shown again
	Muted
	Unmuted
	Locked
	Unlocked
	ChatOn
	ChatOff
	Planned  // Plan is that of the next rounds
	StartsIn // Number seconds
	Cancelled
	DealFailed  // no bridge could be drawn for Who, or if that is zero for the round
	Started     // round Number
	Ended       // round Number
	RoundErased // round Number
	Stepped     // in a relay, to Status
	Revealed    // a beat of survival ended as Reveal says
	Crowned     // the snapshot has the Champions
	Said        // Chat
	Missed      // Number pieces of news
)

// News is something that happened in a room.
type News struct {
	Kind          NewsKind
	Who           model.ParticipantID
	Name, OldName string
	Number        int
	Plan          model.Plan
	Status        game.Status
	Chat          model.ChatLine
	Reveal        *model.Reveal
}

func newsOf(kind NewsKind, p *participant) News { return News{Kind: kind, Who: p.ID, Name: p.label()} }

func (k NewsKind) impact() impact {
	switch k {
	case Said, Stepped, Passed:
		return minor
	case StartsIn, Started, Ended, Revealed, Crowned:
		return urgent
	default:
		return major
	}
}
