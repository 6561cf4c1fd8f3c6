package room

import (
	"cmp"
	"math"

	"glassbridge/internal/run"
	"glassbridge/internal/text"
)

// Class gives every student a random bridge. Attempts are then mostly luck,
// which is the lesson, so the ranking is by slips.
var Class = register(&Mode{
	Name:  "class",
	Title: text.ModeClass,
	About: text.AboutClass,
	Deal:  run.Random,
	Order: func(a, b run.Record) int { return cmp.Or(a.Slips-b.Slips, cmp.Compare(a.Millis, b.Millis)) },
	Led:   true,
})

// Histogram sets the attempts that a round's finishers needed, slips taken
// away, beside 1 + Binomial(length, ½).
type Histogram struct {
	Bins                 []Bin // for 1 to length+1 attempts
	Finished, Unfinished int
	Mean, ExpectedMean   float64
}

// Bin is the finishers who needed From to To attempts.
type Bin struct {
	From, To int
	Count    int
	Expected float64
}

// Histogram describes the latest round.
func (s *Snapshot) Histogram() Histogram {
	h := Histogram{Bins: make([]Bin, s.Length+1), ExpectedMean: 1 + float64(s.Length)/2}
	for _, p := range s.Standings {
		if !p.Success {
			h.Unfinished++
			continue
		}
		h.Finished++
		h.Bins[p.Attempts-p.Slips-1].Count++
		h.Mean += (float64(p.Attempts-p.Slips) - h.Mean) / float64(h.Finished)
	}
	chance := math.Pow(0.5, float64(s.Length))
	for falls := range h.Bins {
		h.Bins[falls].From, h.Bins[falls].To, h.Bins[falls].Expected = falls+1, falls+1, chance*float64(h.Finished)
		chance *= float64(s.Length-falls) / float64(falls+1)
	}
	return h
}
