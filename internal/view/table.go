package view

import (
	"slices"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/ui/term"
)

const (
	// shortestName is as far as names are cut to make room for figures.
	shortestName = 6
	cutMark      = "~"
	columnGap    = "  "
)

// numericColumns are set to the right.
var numericColumns = []*i18n.Message{
	i18n.ColumnRank, i18n.ColumnRound, i18n.ColumnLength, i18n.ColumnAttempts,
	i18n.ColumnSlips, i18n.ColumnTime, i18n.ColumnPosition,
	i18n.ColumnPoints, i18n.ColumnWins, i18n.ColumnRounds,
}

// dispensable are the columns that a narrow window does without, the first first.
var dispensable = []*i18n.Message{
	i18n.ColumnGame, i18n.ColumnFinished, i18n.ColumnTarget, i18n.ColumnAlias, i18n.ColumnProtocol,
	i18n.ColumnAttempts, i18n.ColumnLength, i18n.ColumnState,
}

// Table is rows of text under a heading.
type Table struct {
	Columns []Column
	Rows    []Row
}

// Column is one column of a table. If the first has no title, the table has no heading.
type Column struct {
	Title   string
	Numeric bool
	// Priority is 0 for a column that always stays. Of the others, the lowest goes first.
	Priority int
	isName   bool
}

// Row is one row of a table.
type Row struct {
	Cells []string
	Game  string // the ID of the game that the row stands for, if it does
}

// NewTable returns a table with a heading and no rows.
func NewTable(lang i18n.Lang, titles ...*i18n.Message) *Table {
	t := &Table{}
	for _, title := range titles {
		t.Columns = append(t.Columns, Column{
			Title:    title.In(lang),
			Numeric:  slices.Contains(numericColumns, title),
			Priority: slices.Index(dispensable, title) + 1,
			isName:   title == i18n.ColumnName,
		})
	}
	return t
}

// Add appends a row.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, Row{Cells: cells}) }

// AddGame appends a row that stands for a game.
func (t *Table) AddGame(id string, cells ...string) {
	t.Rows = append(t.Rows, Row{Cells: cells, Game: id})
}

// Entry returns the table as a command's answer.
func (t *Table) Entry() Entry { return Entry{Kind: TableEntry, Table: t} }

// Lines aligns the heading and the rows by the cells that they take on a
// terminal, one line each. It fits a width by leaving out columns and then by
// cutting names, and if that is not enough, it drops the alignment.
func (t *Table) Lines(width int, encoding term.Encoding) []string {
	rows := t.withHeading()
	widths := t.fit(rows, width, encoding)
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
func (t *Table) fit(rows []Row, width int, encoding term.Encoding) []int {
	widths := make([]int, len(t.Columns))
	for _, row := range rows {
		for i, cell := range row.Cells {
			widths[i] = max(widths[i], encoding.Width(cell))
		}
	}
	for priority := 1; priority <= len(dispensable) && totalWidth(widths) > width; priority++ {
		if i := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Priority == priority }); i >= 0 {
			widths[i] = leftOut
		}
	}
	excess := totalWidth(widths) - width
	if i := slices.IndexFunc(t.Columns, func(c Column) bool { return c.isName }); i >= 0 && excess > 0 && widths[i]-excess >= shortestName {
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

func (t *Table) withHeading() []Row {
	if t.Columns[0].Title == "" {
		return t.Rows
	}
	var heading Row
	for _, column := range t.Columns {
		heading.Cells = append(heading.Cells, column.Title)
	}
	return append([]Row{heading}, t.Rows...)
}

func totalWidth(widths []int) int {
	total := len(columnGap) * (len(widths) - 1)
	for _, width := range widths {
		total += width
	}
	return total
}
