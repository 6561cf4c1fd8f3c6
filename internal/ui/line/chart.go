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
	// textChartWidth is a chart's width where no window sets one.
	textChartWidth = 60
	minChartWidth  = 40
	// chartMargins is the cells of a row beside its bar.
	chartMargins = 19
	// chartCaptionRows is the most rows that the words around the bars take.
	chartCaptionRows = 9
)

// ChartLines draws the chart as plain text, in about the given size. Each bar of #
// is what happened, and the o on its row is what theory expects.
func ChartLines(c *model.Chart, lang i18n.Lang, width, height int) []string {
	counts := i18n.HistogramRest.In(lang, c.Finished, c.Unfinished)
	if c.Finished == 0 {
		return []string{counts}
	}
	width = max(width, minChartWidth)
	above := slices.Concat(
		term.UTF8.Wrap(i18n.ChartTitle.In(lang, c.Length, c.Rounds), width),
		term.UTF8.Wrap(i18n.ChartAxes.In(lang), width),
	)
	below := slices.Concat(
		term.UTF8.Wrap(i18n.ChartLegend.In(lang, c.Length), width),
		[]string{counts, i18n.HistogramMeans.In(lang, c.Mean, c.ExpectedMean)},
	)
	bins := c.Merged(max(1, height-len(above)-len(below)))
	return slices.Concat(above, bars(c, lang, bins, width-chartMargins), below)
}

func bars(c *model.Chart, lang i18n.Lang, bins []model.Bin, track int) (lines []string) {
	mark := " < " + i18n.You.In(lang)
	if c.Own > 0 {
		track -= term.UTF8.Width(mark)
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
