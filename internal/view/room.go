package view

import (
	"cmp"
	"slices"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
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
	Name         model.Mode
	Title, About *i18n.Message
	Team         bool // all play one game, in turns
	Led          bool // the host is a teacher, who does not play
}

// Player is a seat as all may see it, which says nothing of its bridge.
// Snapshots share one for as long as it is true, so it never changes.
type Player struct {
	model.Result
	Name       string
	Position   int
	Reached    int // the furthest position in any attempt
	Rank       int // 0 until the round has ended
	Finished   bool
	Host, Away bool
	Muted      bool
	Ghost      bool // a finished game that is played back
}

// Score is one person's total over a room's rounds.
type Score struct {
	Rank   int    `json:"rank"`
	Name   string `json:"name"`
	Points int    `json:"points"`
	Rounds int    `json:"rounds"`
	Wins   int    `json:"wins"`
}

// RankScores sorts scores by points and then wins. Equal points share a rank.
func RankScores(scores []Score) {
	order := func(a, b Score) int { return cmp.Or(b.Points-a.Points, b.Wins-a.Wins) }
	slices.SortFunc(scores, func(a, b Score) int { return cmp.Or(order(a, b), strings.Compare(a.Name, b.Name)) })
	for i := range scores {
		scores[i].Rank = i + 1
		if i > 0 && scores[i-1].Points == scores[i].Points {
			scores[i].Rank = scores[i-1].Rank
		}
	}
}

// Plan is how a room's coming rounds are played.
type Plan struct {
	Mode   Mode
	Length int
}

// Snapshot is a room at one moment. All members share it and it never changes,
// so a face may keep what it has drawn of one.
type Snapshot struct {
	Code      string
	Mode      Mode // of the round that is shown, or in a lobby of the coming one
	Length    int
	Coming    Plan // differs from Mode and Length if the host changed it during a round
	Public    bool
	Locked    bool
	ChatOff   bool
	Kicked    int // how many the host can readmit
	Phase     Phase
	Round     int
	StartsIn  int       // seconds, or 0
	Players   []*Player // the seats, in order
	Standings []*Player // of the latest round, the best first
	Totals    []Score   // over all rounds that have ended, the best first
	Watchers  int
	Chart     *Chart // of a led room whose round has finished, with the earlier rounds pooled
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
	TurnLeft   int      // whole seconds; members are woken as it changes
	Own        int      // the member's attempts without slips, which is their bin in the Chart, or 0
	Link       string   // the room's address for a browser, if the server has one
	Status     string   // what a member who cannot move is waiting for
	Invites    []string // the ssh and telnet lines that join the room, the best first
}
