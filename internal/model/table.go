package model

import (
	"slices"

	"glassbridge/internal/i18n"
)

// Table is rows under a heading. A long list is a series of tables with the same columns.
type Table struct {
	Columns []Column
	Rows    []Row
}

// Column is one column of a table. If the first has no title, the table has no heading.
type Column struct {
	Title   string `json:"title"`
	Numeric bool   `json:"numeric"`
	// Priority is 0 for a column that always stays. A narrow window drops the others, the lowest first.
	Priority int `json:"priority"`
	// Name marks the column of players' names, which a narrow window may shorten.
	Name bool `json:"name,omitempty"`
}

// Row is one row of a table.
type Row struct {
	Cells  []string
	Game   string  // the ID of the game that the row stands for, if it does
	Offers []Offer // what can be done with the row, the likeliest first
}

// NewTable returns a table with no rows, whose columns have these titles.
func NewTable(lang i18n.Lang, titles ...*i18n.Message) *Table {
	t := &Table{}
	for _, title := range titles {
		t.Columns = append(t.Columns, Column{
			Title:    title.In(lang),
			Numeric:  slices.Contains(numericColumns, title),
			Priority: slices.Index(optionalColumns, title) + 1,
			Name:     title == i18n.ColumnName,
		})
	}
	return t
}

// MakeOptional lets a narrow window drop more columns after the usual ones, in this order.
func (t *Table) MakeOptional(lang i18n.Lang, titles ...*i18n.Message) {
	for i := range t.Columns {
		if at := slices.IndexFunc(titles, func(m *i18n.Message) bool { return m.In(lang) == t.Columns[i].Title }); at >= 0 {
			t.Columns[i].Priority = len(optionalColumns) + 1 + at
		}
	}
}

// Add appends a row.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, Row{Cells: cells}) }

var numericColumns = []*i18n.Message{
	i18n.ColumnRank, i18n.ColumnRound, i18n.ColumnLength, i18n.ColumnAttempts, i18n.ColumnSlips, i18n.ColumnTime, i18n.ColumnPosition,
	i18n.ColumnPoints, i18n.ColumnWins, i18n.ColumnRounds, i18n.ColumnLives, i18n.ColumnPrize, i18n.ColumnFalls,
}

// optionalColumns are in the order in which a narrow window drops them.
var optionalColumns = []*i18n.Message{
	i18n.ColumnGame, i18n.ColumnTarget, i18n.ColumnAlias, i18n.ColumnProtocol,
	i18n.ColumnLength, i18n.ColumnState, i18n.ColumnRounds,
}
