package room

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"time"

	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// maxResults bounds the marks that an open room holds in memory.
const maxResults = 50_000

// ledger is a summary of a room's results, and all that is computed from them. Every
// total and chart comes from one, whether the room is open or closed. It is immutable.
type ledger struct {
	marks   []store.Mark // in the order of round and rank
	rounds  []int        // the numbers of those that have a result
	totals  map[model.ParticipantID]total
	tallies map[int]model.Tally // of the class rounds, by length
	lengths []int               // of the tallies, the most recently played first
}

type total struct {
	model.Score
	class bool // one of the rounds was a class
}

func newLedger(marks []store.Mark) *ledger {
	l := &ledger{marks: marks, totals: map[model.ParticipantID]total{}, tallies: map[int]model.Tally{}}
	for i, m := range marks {
		newRound := i == 0 || marks[i-1].Round != m.Round
		if newRound {
			l.rounds = append(l.rounds, m.Round)
		}
		rank, points := l.place(m)
		sum := l.totals[m.Participant]
		sum.Points += points
		sum.Rounds++
		if m.Success && rank == 1 {
			sum.Wins++
		}
		sum.class = sum.class || m.Class
		l.totals[m.Participant] = sum
		if m.Class {
			l.tally(m, newRound)
		}
	}
	return l
}

// place returns a result's rank among its round's remaining results, and its
// points. A crossing earns one, and one more for each entrant ranked below it.
func (l *ledger) place(m store.Mark) (rank, points int) {
	first := func(round, rank int) int {
		return sort.Search(len(l.marks), func(i int) bool { return cmp.Or(l.marks[i].Round-round, l.marks[i].Rank-rank) >= 0 })
	}
	ahead := first(m.Round, m.Rank) - first(m.Round, 0) + m.Computers.Ahead
	if !m.Success {
		return 1 + ahead, 0
	}
	behind := first(m.Round+1, 0) - first(m.Round, m.Rank+1) + m.Computers.Behind
	return 1 + ahead, 1 + behind
}

func (l *ledger) tally(m store.Mark, newRound bool) {
	tally, known := l.tallies[m.Length]
	if !known {
		tally = model.NewTally(m.Length)
	}
	if newRound || !known {
		tally.Rounds++
		l.lengths = slices.Insert(slices.DeleteFunc(l.lengths, func(n int) bool { return n == m.Length }), 0, m.Length)
	}
	tally.Counts[m.Needed]++
	l.tallies[m.Length] = tally
}

// chart pools the class rounds of a length.
func (l *ledger) chart(length int) *model.Chart {
	if tally, known := l.tallies[length]; known {
		return tally.Chart()
	}
	return model.NewTally(length).Chart()
}

// private reports whether only the owner may read everyone's results.
func (r *Room) private() bool { return len(r.ledger.lengths) > 0 && r.token != "" }

// scores returns the totals, the best first. Equal points share a rank.
func (r *Room) scores(nameOf func(*participant) string) []model.Score {
	scores := []model.Score{}
	for _, p := range r.roster.rows {
		if score := r.ledger.totals[p.ID].Score; score.Rounds > 0 {
			score.ID = p.ID
			score.Name = nameOf(p)
			scores = append(scores, score)
		}
	}
	slices.SortFunc(scores, func(a, b model.Score) int {
		return cmp.Or(b.Points-a.Points, b.Wins-a.Wins, strings.Compare(a.Name, b.Name), int(a.ID-b.ID))
	})
	for i := range scores {
		scores[i].Rank = i + 1
		if i > 0 && scores[i-1].Points == scores[i].Points {
			scores[i].Rank = scores[i-1].Rank
		}
	}
	return scores
}

func ownScore(scores []model.Score, id model.ParticipantID) []model.Score {
	if i := slices.IndexFunc(scores, func(s model.Score) bool { return s.ID == id }); i >= 0 {
		return scores[i : i+1 : i+1]
	}
	return []model.Score{}
}

func (r *Room) addResults(results []store.RoomResult) {
	marks := slices.Clip(r.ledger.marks)
	for _, result := range results {
		marks = append(marks, result.Mark())
	}
	r.ledger = newLedger(marks)
	r.unsaved.Results = append(r.unsaved.Results, results...)
}

func (r *Room) deleteResults(matches func(store.Mark) bool) {
	var kept []store.Mark
	for _, m := range r.ledger.marks {
		if matches(m) {
			r.unsaved.Deleted = append(r.unsaved.Deleted, m.Game)
		} else {
			kept = append(kept, m)
		}
	}
	r.ledger = newLedger(kept)
	r.unsaved.Wipe = true
	r.note(major)
}

func (r *Room) expireResults() {
	expired := func(m store.Mark) bool { return r.now.Sub(m.Finished) > store.ResultLife }
	if len(r.ledger.marks) > 0 && expired(r.ledger.marks[0]) {
		r.deleteResults(expired)
	}
}

// mergeResults gives the results of from to into. Of two games in one round it
// deletes the second, and returns the IDs of those.
func (r *Room) mergeResults(from, into *participant) (repeats map[string]bool) {
	repeats = map[string]bool{}
	byRound := map[int]store.Mark{}
	marks := slices.Clone(r.ledger.marks)
	for i, m := range marks {
		if m.Participant != from.ID && m.Participant != into.ID {
			continue
		}
		marks[i].Participant = into.ID
		if other, twice := byRound[m.Round]; twice {
			repeats[secondGame(other, m)] = true
		}
		byRound[m.Round] = m
	}
	r.ledger = newLedger(marks)
	r.deleteResults(func(m store.Mark) bool { return repeats[m.Game] })
	r.unsaved.Merged = append(r.unsaved.Merged, store.Merge{From: from.ID, Into: into.ID})
	return repeats
}

// secondGame returns the game that began later, or of two that began together the
// one that ended later. A game with no move has not begun.
func secondGame(a, b store.Mark) string {
	order := a.Started.Compare(b.Started)
	if a.Started.Sub(b.Started).Abs() <= time.Millisecond { // stored times are rounded
		order = a.Finished.Compare(b.Finished)
	}
	if a.Unplayed && !b.Unplayed || a.Unplayed == b.Unplayed && order > 0 {
		return a.Game
	}
	return b.Game
}
