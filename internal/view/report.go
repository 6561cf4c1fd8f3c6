package view

import (
	"encoding/json"
	"iter"
)

// Report is a command's answer. It is made as it is read, so a long one is never
// held in memory. An error is its last item.
type Report iter.Seq2[Entry, error]

// Entries returns a report of entries that are at hand.
func Entries(entries ...Entry) Report {
	return func(yield func(Entry, error) bool) {
		for _, entry := range entries {
			if !yield(entry, nil) {
				return
			}
		}
	}
}

// Say returns a report of words.
func Say(words string) Report { return Entries(Line(ReportEntry, words)) }

// JSON returns a report of one line.
func JSON[T any](value T) Report {
	return func(yield func(Entry, error) bool) {
		encoded, err := json.Marshal(value)
		yield(Line(ReportEntry, string(encoded)), err)
	}
}

// Pages is a long list, a part at a time. An error is its last item.
type Pages[T any] iter.Seq2[[]T, error]

// OnePage returns the pages of a list that is at hand.
func OnePage[T any](page []T) Pages[T] {
	return func(yield func([]T, error) bool) { yield(page, nil) }
}

// JSON returns a report of one line with an array.
func (pages Pages[T]) JSON() Report {
	return func(yield func(Entry, error) bool) {
		separator := "["
		for page, err := range pages {
			var encoded []byte
			if err == nil {
				encoded, err = json.Marshal(page)
			}
			if err != nil {
				// The error gets a line of its own.
				if separator == "[" || yield(Line(ReportEntry, ""), nil) {
					yield(Entry{}, err)
				}
				return
			}
			if len(page) == 0 {
				continue
			}
			items := string(encoded[1 : len(encoded)-1])
			if !yield(Entry{Kind: ReportEntry, Text: separator + items}, nil) {
				return
			}
			separator = ","
		}
		if separator == "[" {
			yield(Line(ReportEntry, "[]"), nil)
			return
		}
		yield(Line(ReportEntry, "]"), nil)
	}
}

// Tables returns a report with a table for each page, or else the words for none.
func (pages Pages[T]) Tables(none string, tabulate func([]T) *Table) Report {
	return func(yield func(Entry, error) bool) {
		empty := true
		for page, err := range pages {
			if err != nil {
				yield(Entry{}, err)
				return
			}
			if len(page) == 0 {
				continue
			}
			empty = false
			if !yield(tabulate(page).Entry(), nil) {
				return
			}
		}
		if empty {
			yield(Line(ReportEntry, none), nil)
		}
	}
}
