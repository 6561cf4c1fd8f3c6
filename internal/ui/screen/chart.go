package screen

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/scene"
)

const (
	minPlotRows = 3
	// A bin has two bars and a gap. A merged bin also needs room for a label such as 19-21.
	minBinWidth, minJoinedBinWidth, maxBinWidth = 4, 6, 16
)

// drawChart draws a class's histogram with the viewer's own bin marked, or only its figures if there is little room.
func drawChart(c canvas, chart *model.Chart, own int) {
	c = c.middle(c.width() - 2*margin)
	say := func(message *i18n.Message, args ...any) string { return message.In(c.lang, args...) }
	figures := []row{{strong.of(say(i18n.HistogramRest, chart.Finished, chart.Unfinished))}}
	if chart.Finished > 0 {
		figures = append(figures, row{strong.of(say(i18n.HistogramMeans, chart.Mean, chart.ExpectedMean))})
	}
	if own > 0 {
		figures = append(figures, row{warm.of(say(i18n.ScreenOwnBin, own))})
	}
	figures = c.flow(figures, "   ", len(figures))
	legend := c.flow([]row{
		{bar(c, highlight, "#", 2), plain.of(" " + say(i18n.ChartObserved))},
		{bar(c, alert, "o", 2), plain.of(" " + say(i18n.ChartExpected, chart.Length))},
	}, "   ", 2)
	below := slices.Concat([]row{{muted.of(say(i18n.ChartAttempts))}}, legend, figures)
	if chart.Finished == 0 || c.height() < len(below)+minPlotRows+2 {
		c.printCentered(figures...)
		return
	}
	c.takeBottom(len(below)).printCentered(below...)
	if c.height() > 2*minPlotRows {
		c.takeTop(1).printCentered(row{warm.of(say(i18n.ChartTitle, chart.Length, chart.Rounds))})
	}

	bins := chart.Bins
	if len(bins)*minBinWidth > c.width() {
		bins = chart.Merged(c.width() / minJoinedBinWidth)
	}
	most := 0.0
	for _, bin := range bins {
		most = max(most, float64(bin.Count), bin.Expected)
	}
	width := min(c.width()/len(bins), maxBinWidth)
	c = c.middle(width * len(bins))
	for _, bin := range bins {
		drawBin(c.takeLeft(width), bin, most, bin.From <= own && own <= bin.To)
	}
}

// drawBin draws what happened with its count on top, and beside it a thinner bar for the theory.
func drawBin(c canvas, bin model.Bin, most float64, own bool) {
	theoryWidth := max(c.width()/5, 1)
	width := c.width() - theoryWidth - 1
	label, fill := plain.of(bin.Label()), highlight
	if own {
		label.tone, fill = banner, banner
	}
	axis := c.takeBottom(1)
	axis.takeLeft(max(width, len(label.text))).printCentered(row{label})
	height := func(people float64) int { return int(math.Round(people * float64(c.height()-1) / most)) }
	observed, theory := max(height(float64(bin.Count)), min(bin.Count, 1)), height(bin.Expected) // one person still shows
	left := c.takeLeft(width)
	left.takeBottom(observed).print(slices.Repeat([]row{{bar(c, fill, "#", width)}}, observed)...)
	c.takeBottom(theory).print(slices.Repeat([]row{{bar(c, alert, "o", theoryWidth)}}, theory)...)
	if bin.Count > 0 {
		left.takeBottom(1).printCentered(row{strong.of(strconv.Itoa(bin.Count))})
	}
}

// bar returns filled cells, which hold a character where there is no colour to tell bars apart.
func bar(c canvas, t tone, withoutColor string, width int) span {
	if c.look.Depth == scene.NoColor {
		return plain.of(strings.Repeat(withoutColor, width))
	}
	return t.of(fmt.Sprintf("%*s", width, ""))
}
