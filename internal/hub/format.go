package hub

import (
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"math"
	"strings"
	"time"

	"glassbridge/internal/room"
	"glassbridge/internal/run"
	"glassbridge/internal/term"
	"glassbridge/internal/text"
)

const keptColumns = 3

// table aligns rows by the cells that they take, which for Hangul is not their length.
type table struct {
	rows  [][]string
	right uint // a bit for each column that is set to the right
}

// headed returns a table with a heading, whose columns of numbers are set to the right.
func (v *visit) headed(columns ...*text.Message) *table {
	t, heading := &table{}, make([]string, len(columns))
	for i, column := range columns {
		heading[i] = v.say(column)
		switch column {
		case text.ColumnRank, text.ColumnRound, text.ColumnLength, text.ColumnAttempts, text.ColumnSlips, text.ColumnTime, text.ColumnPosition:
			t.right |= 1 << i
		}
	}
	t.add(heading...)
	return t
}

func (t *table) add(cells ...string) { t.rows = append(t.rows, cells) }

// render fits a width by leaving out columns from the right, and if the first
// few are still too wide, by dropping the alignment.
func (t *table) render(width int) string {
	widths, total := make([]int, len(t.rows[0])), 0
	for i := range widths {
		for _, row := range t.rows {
			widths[i] = max(widths[i], term.Width(row[i]))
		}
		total += widths[i] + 2
	}
	for len(widths) > keptColumns && total-2 > width {
		total, widths = total-widths[len(widths)-1]-2, widths[:len(widths)-1]
	}
	lines := make([]string, len(t.rows))
	for n, row := range t.rows {
		var line strings.Builder
		for i, cell := range row[:len(widths)] {
			switch gap := strings.Repeat(" ", widths[i]-term.Width(cell)); {
			case total-2 > width:
				line.WriteString(cell + "  ")
			case t.right>>i&1 == 1:
				line.WriteString(gap + cell + "  ")
			default:
				line.WriteString(cell + gap + "  ")
			}
		}
		lines[n] = strings.TrimRight(line.String(), " ")
	}
	return strings.Join(lines, "\n")
}

// columns returns the width that a table may have.
func (v *visit) columns() int {
	if v.mode == screenMode {
		return v.Conn.Terminal().Width
	}
	return math.MaxInt
}

func (v *visit) reportTable(t *table) error { return v.report(t.render(v.columns())) }

func (v *visit) outcome(success bool) string {
	if success {
		return v.say(text.Success)
	}
	return v.say(text.Failure)
}

func modeTitle(mode run.Mode) *text.Message {
	if m := room.ModeNamed(string(mode)); m != nil {
		return m.Title
	}
	return cmp.Or(map[run.Mode]*text.Message{run.Daily: text.ModeDaily, run.Practice: text.ModePractice}[mode], text.ModeSolo)
}

func stopwatch(millis int64) string { return text.Stopwatch(time.Duration(millis) * time.Millisecond) }

// toJSON is for the reports' own types, all of which can be encoded.
func toJSON[T any](report T) string {
	encoded, err := json.Marshal(report)
	if err != nil {
		panic(fmt.Sprintf("hub: encoding %T: %v", report, err))
	}
	return string(encoded)
}

// reportList prints one line with a JSON array, and holds only a page of it at a time.
func reportList[T any](v *visit, pages iter.Seq2[[]T, error]) error {
	separator := "["
	for page, err := range pages {
		for i := 0; err == nil && i < len(page); i++ {
			err, separator = v.WritePart(text.PartReport, separator+toJSON(page[i])), ","
		}
		if err != nil && separator != "[" {
			_ = v.report("") // the error gets a line of its own
		}
		if err != nil {
			return err
		}
	}
	return v.report(strings.TrimPrefix(separator, ",") + "]")
}

// onePage is the pages of a list that is at hand.
func onePage[T any](page []T) iter.Seq2[[]T, error] {
	return func(yield func([]T, error) bool) { yield(page, nil) }
}

// reportPages prints a table for each page, or else the message for none.
func reportPages[T any](v *visit, pages iter.Seq2[[]T, error], none *text.Message, lay func([]T) *table) error {
	empty := true
	for page, err := range pages {
		if err == nil && len(page) > 0 {
			empty, err = false, v.reportTable(lay(page))
		}
		if err != nil {
			return err
		}
	}
	if empty {
		return v.report(v.say(none))
	}
	return nil
}
