package line

import (
	"slices"
	"strings"

	"glassbridge/internal/model"
	"glassbridge/internal/ui/term"
)

const (
	// shortestName is the minimum width to which names are cut to make room for figures.
	shortestName = 6
	cutMark      = "~"
	columnGap    = "  "
)

// TableLines aligns the heading and the rows by the cells that they take on a
// terminal, one line each. It fits a width by leaving out columns and then by
// cutting names, and if that is not enough, it drops the alignment.
func TableLines(t *model.Table, width int, encoding term.Encoding) []string {
	rows := withHeading(t)
	widths := fit(t, rows, width, encoding)
	aligned := totalWidth(widths) <= width
	lines := make([]string, len(rows))
	for n, row := range rows {
		var line strings.Builder
		for i, cell := range row.Cells {
			if widths[i] == leftOut {
				continue
			}
			cell = shorten(cell, widths[i], encoding)
			padding := ""
			if aligned {
				padding = strings.Repeat(" ", widths[i]-encoding.Width(cell))
			}
			if t.Columns[i].Numeric {
				line.WriteString(padding + cell + columnGap)
			} else {
				line.WriteString(cell + padding + columnGap)
			}
		}
		lines[n] = strings.TrimRight(line.String(), " ")
	}
	return lines
}

// leftOut is the width of a column that takes no room, not even a gap.
const leftOut = -len(columnGap)

// fit returns each column's width.
func fit(t *model.Table, rows []model.Row, width int, encoding term.Encoding) []int {
	widths := make([]int, len(t.Columns))
	for _, row := range rows {
		for i, cell := range row.Cells {
			widths[i] = max(widths[i], encoding.Width(cell))
		}
	}
	optional := slices.DeleteFunc(slices.Clone(t.Columns), func(c model.Column) bool { return c.Priority == 0 })
	slices.SortFunc(optional, func(a, b model.Column) int { return a.Priority - b.Priority })
	for _, column := range optional {
		if totalWidth(widths) > width {
			widths[slices.Index(t.Columns, column)] = leftOut
		}
	}
	excess := totalWidth(widths) - width
	if i := slices.IndexFunc(t.Columns, func(c model.Column) bool { return c.Name }); i >= 0 && excess > 0 && widths[i]-excess >= shortestName {
		widths[i] -= excess
	}
	return widths
}

func shorten(cell string, width int, encoding term.Encoding) string {
	if encoding.Width(cell) <= width {
		return cell
	}
	letters := []rune(cell)
	for encoding.Width(string(letters))+len(cutMark) > width {
		letters = letters[:len(letters)-1]
	}
	return string(letters) + cutMark
}

func withHeading(t *model.Table) []model.Row {
	if t.Columns[0].Title == "" {
		return t.Rows
	}
	var heading model.Row
	for _, column := range t.Columns {
		heading.Cells = append(heading.Cells, column.Title)
	}
	return append([]model.Row{heading}, t.Rows...)
}

func totalWidth(widths []int) int {
	total := len(columnGap) * (len(widths) - 1)
	for _, width := range widths {
		total += width
	}
	return total
}
