package view

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/term"
)

const (
	// textChartWidth is a chart's width where no window sets one.
	textChartWidth = 60
	minChartWidth  = 40
	// chartMargins is the cells of a row beside its bar.
	chartMargins = 19
	// chartCaptionRows is the most rows that the words around the bars take.
	chartCaptionRows = 9
)

// Chart sets the attempts that finishers needed, slips taken away, beside
// 1 + Binomial(length, ½).
type Chart struct {
	Length               int
	Rounds               int   // how many are pooled
	Bins                 []Bin // for 1 to length+1 attempts
	Finished, Unfinished int
	Mean, ExpectedMean   float64
	// Own is the reader's bin in a command's answer, or 0. A snapshot's chart
	// is shared, so there it is Room.Own.
	Own int
}

// Bin is the finishers who needed From to To attempts.
type Bin struct {
	From, To int
	Count    int
	Expected float64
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
func Needed(result model.Result) int {
	if !result.Success {
		return 0
	}
	return result.Attempts - result.Slips
}

// NewChart counts the results of one round.
func NewChart(length int, results []model.Result) *Chart {
	tally := NewTally(length)
	tally.Rounds = 1
	for _, result := range results {
		tally.Counts[Needed(result)]++
	}
	return tally.Chart()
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

// Lines draws the chart as plain text, in about the given size. Each bar of #
// is what happened, and the o on its row is what theory expects.
func (c *Chart) Lines(lang i18n.Lang, width, height int) []string {
	counts := i18n.HistogramRest.In(lang, c.Finished, c.Unfinished)
	if c.Finished == 0 {
		return []string{counts}
	}
	width = max(width, minChartWidth)
	above := slices.Concat(
		term.Wrap(i18n.ChartTitle.In(lang, c.Length, c.Rounds), width),
		term.Wrap(i18n.ChartAxes.In(lang), width),
	)
	below := slices.Concat(
		term.Wrap(i18n.ChartLegend.In(lang, c.Length), width),
		[]string{counts, i18n.HistogramMeans.In(lang, c.Mean, c.ExpectedMean)},
	)
	bins := c.Merged(max(1, height-len(above)-len(below)))
	return slices.Concat(above, c.bars(lang, bins, width-chartMargins), below)
}

func (c *Chart) bars(lang i18n.Lang, bins []Bin, track int) (lines []string) {
	mark := " < " + i18n.You.In(lang)
	if c.Own > 0 {
		track -= term.Width(mark)
	}
	most := 0.0
	for _, bin := range bins {
		most = max(most, float64(bin.Count), bin.Expected)
	}
	scale := float64(track) / most
	for _, bin := range bins {
		filled := int(math.Ceil(float64(bin.Count)*scale - 1e-9))
		bar := []byte(strings.Repeat("#", filled) + strings.Repeat(" ", track-filled))
		bar[max(int(math.Round(bin.Expected*scale))-1, 0)] = 'o'
		line := fmt.Sprintf("%5s |%s %3d (%4.1f)", bin.Label(), bar, bin.Count, bin.Expected)
		if bin.From <= c.Own && c.Own <= bin.To {
			line += mark
		}
		lines = append(lines, line)
	}
	return lines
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
