package view

import (
	"slices"
	"strings"

	"glassbridge/internal/term"
	"glassbridge/internal/text"
)

const (
	// fewestColumns stay, however narrow the window is.
	fewestColumns = 3
	columnGap     = "  "
)

// numericColumns are set to the right.
var numericColumns = []*text.Message{
	text.ColumnRank, text.ColumnRound, text.ColumnLength, text.ColumnAttempts,
	text.ColumnSlips, text.ColumnTime, text.ColumnPosition,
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
}

// Row is one row of a table.
type Row struct {
	Cells []string
}

// NewTable returns a table with a heading and no rows.
func NewTable(lang text.Lang, titles ...*text.Message) *Table {
	t := &Table{}
	for _, title := range titles {
		t.Columns = append(t.Columns, Column{Title: title.In(lang), Numeric: slices.Contains(numericColumns, title)})
	}
	return t
}

// Add appends a row.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, Row{Cells: cells}) }

// Entry returns the table as a command's answer.
func (t *Table) Entry() Entry { return Entry{Kind: TableEntry, Table: t} }

// Lines aligns the heading and the rows by the cells that they take on a
// terminal. It fits a width by leaving out columns from the right, and if the
// first few are still too wide, by dropping the alignment.
func (t *Table) Lines(width int) []string {
	rows := t.withHeading()
	widths := make([]int, len(t.Columns))
	for _, row := range rows {
		for i, cell := range row.Cells {
			widths[i] = max(widths[i], term.Width(cell))
		}
	}
	for len(widths) > fewestColumns && totalWidth(widths) > width {
		widths = widths[:len(widths)-1]
	}
	aligned := totalWidth(widths) <= width
	lines := make([]string, len(rows))
	for n, row := range rows {
		var line strings.Builder
		for i, cell := range row.Cells[:len(widths)] {
			padding := ""
			if aligned {
				padding = strings.Repeat(" ", widths[i]-term.Width(cell))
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
