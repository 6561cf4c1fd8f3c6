package view

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"glassbridge/internal/run"
	"glassbridge/internal/term"
	"glassbridge/internal/text"
)

const (
	// textChartWidth is a chart's width where no window sets one.
	textChartWidth = 60
	minChartWidth  = 40
	// chartMargins is the cells of a row beside its bar.
	chartMargins     = 19
	chartCaptionRows = 3
)

// Chart sets the attempts that finishers needed, slips taken away, beside
// 1 + Binomial(length, ½).
type Chart struct {
	Length               int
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

// NewChart counts results on bridges of one length.
func NewChart(length int, results []run.Result) *Chart {
	c := &Chart{Length: length, Bins: make([]Bin, length+1), ExpectedMean: 1 + float64(length)/2}
	for _, result := range results {
		if !result.Success {
			c.Unfinished++
			continue
		}
		needed := result.Attempts - result.Slips
		c.Finished++
		c.Bins[needed-1].Count++
		c.Mean += (float64(needed) - c.Mean) / float64(c.Finished)
	}
	chance := math.Pow(0.5, float64(length))
	for falls := range c.Bins {
		c.Bins[falls].From = falls + 1
		c.Bins[falls].To = falls + 1
		c.Bins[falls].Expected = chance * float64(c.Finished)
		chance *= float64(length-falls) / float64(falls+1)
	}
	return c
}

// Lines draws the chart as plain text, in about the given size. Each bar of #
// is what happened, and the o on its row is what theory expects.
func (c *Chart) Lines(lang text.Lang, width, height int) []string {
	counts := text.HistogramRest.In(lang, c.Finished, c.Unfinished)
	if c.Finished == 0 {
		return []string{counts}
	}
	width = max(width, minChartWidth)
	lines := term.Wrap(text.HistogramTitle.In(lang, c.Length), width)
	bins := c.Merged(max(1, height-len(lines)-2))
	most := 0.0
	for _, bin := range bins {
		most = max(most, float64(bin.Count), bin.Expected)
	}
	track := width - chartMargins
	scale := float64(track) / most
	for _, bin := range bins {
		filled := int(math.Ceil(float64(bin.Count)*scale - 1e-9))
		bar := []byte(strings.Repeat("#", filled) + strings.Repeat(" ", track-filled))
		bar[max(int(math.Round(bin.Expected*scale))-1, 0)] = 'o'
		lines = append(lines, fmt.Sprintf("%5s |%s %3d (%4.1f)", bin.Label(), bar, bin.Count, bin.Expected))
	}
	return append(lines, counts, text.HistogramMeans.In(lang, c.Mean, c.ExpectedMean))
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
