package model

import (
	"math"
	"slices"
	"strconv"
)

// Chart sets the attempts that finishers needed, slips taken away, beside
// 1 + Binomial(length, ½).
type Chart struct {
	Length       int     `json:"length"`
	Rounds       int     `json:"rounds"` // how many are pooled
	Bins         []Bin   `json:"bins"`   // for 1 to length+1 attempts
	Finished     int     `json:"finished"`
	Unfinished   int     `json:"unfinished"`
	Mean         float64 `json:"mean"`
	ExpectedMean float64 `json:"expected_mean"`
	// Own is the reader's bin, or 0. A Snapshot's chart is shared, so there it is Self.Bin.
	Own int `json:"own,omitempty"`
}

// Bin is the finishers who needed From to To attempts.
type Bin struct {
	From     int     `json:"attempts"`
	To       int     `json:"-"`
	Count    int     `json:"count"`
	Expected float64 `json:"expected"`
}

// Tally counts games on bridges of one length.
type Tally struct {
	Rounds int `json:"rounds"`
	// Counts has those who did not cross at index 0, and at index n those who needed n attempts.
	Counts []int `json:"counts"`
}

// NewTally returns a tally of no games.
func NewTally(length int) Tally { return Tally{Counts: make([]int, length+2)} }

// Needed returns a crossing's attempts without its slips, and 0 for any other game.
func Needed(result Result) int {
	if !result.Success {
		return 0
	}
	return result.Attempts - result.Slips
}

// Chart sets the counts beside the theory.
func (t Tally) Chart() *Chart {
	crossings := t.Counts[1:]
	length := len(crossings) - 1
	c := &Chart{Length: length, Rounds: t.Rounds, Unfinished: t.Counts[0], ExpectedMean: 1 + float64(length)/2}
	attempts := 0
	for falls, count := range crossings {
		c.Finished += count
		attempts += count * (falls + 1)
	}
	c.Mean = float64(attempts) / float64(max(c.Finished, 1))
	chance := math.Pow(0.5, float64(length))
	for falls, count := range crossings {
		c.Bins = append(c.Bins, Bin{From: falls + 1, To: falls + 1, Count: count, Expected: chance * float64(c.Finished)})
		chance *= float64(length-falls) / float64(falls+1)
	}
	return c
}

// For returns the chart with a reader's own bin marked.
func (c *Chart) For(own int) *Chart {
	marked := *c
	marked.Own = own
	return &marked
}

// Merged returns the bins, with neighbours joined until there are at most count.
func (c *Chart) Merged(count int) (merged []Bin) {
	for chunk := range slices.Chunk(c.Bins, (len(c.Bins)+count-1)/count) {
		sum := Bin{From: chunk[0].From, To: chunk[len(chunk)-1].To}
		for _, bin := range chunk {
			sum.Count += bin.Count
			sum.Expected += bin.Expected
		}
		merged = append(merged, sum)
	}
	return merged
}

// Label returns the bin's attempts, as 4 or 4-6.
func (b Bin) Label() string {
	if b.To > b.From {
		return strconv.Itoa(b.From) + "-" + strconv.Itoa(b.To)
	}
	return strconv.Itoa(b.From)
}
