package screen

import (
	"math"
	"strconv"

	"glassbridge/internal/i18n"
	"glassbridge/internal/view"
)

const (
	// minChartRows holds the lowest bars with their axes and the legend.
	minChartRows             = 9
	minPlotRows, maxPlotRows = 3, 30
	// A bin has two bars and a gap. One of joined bins also has a label such as 19-21.
	minBinWidth, minJoinedBinWidth, maxBinWidth = 3, 6, 14
	// scaleWidth is the numbers of the vertical axis and its line.
	scaleWidth = 6
)

// drawChart adds a class's histogram on the rows that are left, with the viewer's own bin marked.
func drawChart(b *block, chart *view.Chart, own int) {
	counts := i18n.HistogramRest.In(b.lang, chart.Finished, chart.Unfinished)
	if chart.Finished == 0 {
		b.centered(vital, plainPen, counts)
		return
	}
	means := i18n.HistogramMeans.In(b.lang, chart.Mean, chart.ExpectedMean)
	below := b.newBlock(b.width, 0)
	below.centered(vital, dimPen, b.say(i18n.ChartAttempts))
	if both := counts + "   " + means; b.fitsRow(both) {
		below.centered(vital, strongPen, both)
	} else {
		below.centered(vital, strongPen, counts)
		below.centered(useful, strongPen, means)
	}
	drawLegend(below, chart.Length)

	const axisRows = 2 // the vertical one's label, and the horizontal one
	rows := b.left(wanted) - len(below.rows) - axisRows
	if rows > 2*minPlotRows {
		b.centered(useful, strongPen, i18n.ChartTitle.In(b.lang, chart.Length, chart.Rounds))
		rows = b.left(useful) - len(below.rows) - axisRows
	}
	p := newPlot(chart, b.width, max(minPlotRows, min(rows, maxPlotRows)))
	p.own = own
	bars := b.newBlock(p.width(), 0)
	p.draw(bars)
	b.append(bars)
	b.append(below)
}

func drawLegend(b *block, length int) {
	const swatchWidth = 2
	r := b.add(vital)
	r.repeat(glassPen, r.solid('#'), swatchWidth)
	r.skip(1)
	r.write(plainPen, b.say(i18n.ChartObserved))
	r.skip(3)
	r.repeat(rockPen, r.solid('o'), swatchWidth)
	r.skip(1)
	theory := i18n.ChartExpected.In(b.lang, length)
	if b.widthOf(theory) > r.free() {
		theory = b.say(i18n.ChartTheory)
	}
	r.write(plainPen, theory)
	r.center()
}

// plot is the bars of a chart. Each bin has one for what happened and a narrower one for the theory.
type plot struct {
	bins     []view.Bin
	binWidth int
	own      int // attempts, or 0
	rows     int
	most     int // the people that the top row stands for
}

func newPlot(chart *view.Chart, width, rows int) plot {
	p := plot{bins: chart.Bins, rows: rows}
	width -= scaleWidth
	if len(p.bins)*minBinWidth > width {
		p.bins = chart.Merged(width / minJoinedBinWidth)
	}
	p.binWidth = min(width/len(p.bins), maxBinWidth)
	for _, bin := range p.bins {
		p.most = max(p.most, bin.Count, int(math.Ceil(bin.Expected)))
	}
	return p
}

func (p plot) width() int { return scaleWidth + len(p.bins)*p.binWidth }

func (p plot) heightOf(people float64) int {
	return int(math.Round(people * float64(p.rows) / float64(p.most)))
}

// scaleStep returns the smallest of 1, 2, 5, 10 and so on that sets the axis's numbers two rows apart.
func (p plot) scaleStep() int {
	for power := 1; ; power *= 10 {
		for _, step := range [...]int{power, 2 * power, 5 * power} {
			if step*p.rows >= 2*p.most || 2*step > p.most {
				return step
			}
		}
	}
}

func (p plot) isOwn(bin view.Bin) bool { return bin.From <= p.own && p.own <= bin.To }

func (p plot) draw(b *block) {
	b.add(vital).write(dimPen, b.say(i18n.ChartPeople))
	step := p.scaleStep()
	for y := p.rows; y > 0; y-- {
		r := b.add(vital)
		for people := step; people <= p.most; people += step {
			if p.heightOf(float64(people)) == y && r.width == 0 {
				r.number(dimPen, people, scaleWidth-2)
			}
		}
		r.padTo(scaleWidth - 1)
		r.write(dimPen, "|")
		for _, bin := range p.bins {
			p.writeBars(r, bin, y)
		}
	}
	p.writeAxis(b.add(vital))
}

// writeBars writes a bin's part of the row at a height. The top of a bar has its count.
func (p plot) writeBars(r *row, bin view.Bin, y int) {
	end := r.width + p.binWidth
	theoryWidth := max(p.binWidth/4, 1)
	barWidth := p.binWidth - theoryWidth - 1
	barPen := glassPen
	if p.isOwn(bin) {
		barPen = bannerPen
	}
	r.skip(1)
	top := max(p.heightOf(float64(bin.Count)), min(bin.Count, 1)) // one person still shows
	if count := strconv.Itoa(bin.Count); y == top && len(count) < barWidth {
		r.repeat(barPen, ' ', (barWidth-len(count))/2)
		r.write(barPen, count)
		r.repeat(barPen, ' ', end-theoryWidth-r.width)
	} else if y <= top {
		r.repeat(barPen, r.solid('#'), barWidth)
	}
	r.padTo(end - theoryWidth)
	if y <= p.heightOf(bin.Expected) {
		r.repeat(rockPen, r.solid('o'), theoryWidth)
	}
	r.padTo(end)
}

// writeAxis writes the horizontal axis, on which the viewer's own label stands out.
func (p plot) writeAxis(r *row) {
	r.number(dimPen, 0, scaleWidth-2)
	r.write(dimPen, " +")
	for _, bin := range p.bins {
		end := r.width + p.binWidth
		label := bin.Label()
		labelPen := strongPen
		if p.isOwn(bin) {
			labelPen = bannerPen
		}
		if p.isOwn(bin) && len(label)+2 <= p.binWidth {
			label = "*" + label + "*"
		}
		r.repeat(dimPen, '-', max((p.binWidth-len(label))/2, min(p.binWidth-len(label), 1)))
		r.write(labelPen, label)
		r.repeat(dimPen, '-', end-r.width)
	}
}
