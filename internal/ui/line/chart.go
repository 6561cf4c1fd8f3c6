package line

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/term"
)

const (
	chartWidth = 60
	// chartMargins is the cells of a row beside its bar.
	chartMargins = 19
)

// chartLines draws a chart as plain text. Each bar of # is the observed count, and
// the o on its row is the expected one.
func chartLines(c *model.Chart, lang i18n.Lang) []string {
	counts := i18n.HistogramRest.In(lang, c.Finished, c.Unfinished)
	if c.Finished == 0 {
		return []string{counts}
	}
	return slices.Concat(
		term.UTF8.Wrap(i18n.ChartTitle.In(lang, c.Length, c.Rounds), chartWidth),
		term.UTF8.Wrap(i18n.ChartAxes.In(lang), chartWidth),
		bars(c, lang),
		term.UTF8.Wrap(i18n.ChartLegend.In(lang, c.Length), chartWidth),
		[]string{counts, i18n.HistogramMeans.In(lang, c.Mean, c.ExpectedMean)},
	)
}

func bars(c *model.Chart, lang i18n.Lang) (lines []string) {
	track := chartWidth - chartMargins
	mark := " < " + i18n.You.In(lang)
	if c.Own > 0 {
		track -= term.UTF8.Width(mark)
	}
	most := 0.0
	for _, bin := range c.Bins {
		most = max(most, float64(bin.Count), bin.Expected)
	}
	scale := float64(track) / most
	for _, bin := range c.Bins {
		filled := int(math.Ceil(float64(bin.Count)*scale - 1e-9))
		bar := []byte(strings.Repeat("#", filled) + strings.Repeat(" ", track-filled))
		bar[max(int(math.Round(bin.Expected*scale))-1, 0)] = 'o'
		line := fmt.Sprintf("%5s |%s %3d (%4.1f)", bin.Label(), bar, bin.Count, bin.Expected)
		if bin.From == c.Own {
			line += mark
		}
		lines = append(lines, line)
	}
	return lines
}
