package records

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"time"

	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
	"glassbridge/internal/view"
)

var outcomeTitles = map[store.Outcome]*i18n.Message{
	store.Crossed: i18n.OutcomeCrossed, store.GaveUp: i18n.OutcomeGaveUp, store.Stopped: i18n.OutcomeStopped,
}

// Results returns the rounds that have ended, in order.
func (r *Room) Results() view.Pages[store.RoomResult] {
	return view.Pages[store.RoomResult](r.service.Store.Rooms().Results(r.ctx, r.Code))
}

func reportResults(r *Room, asker Asker, args command.Args) (view.Report, error) {
	switch {
	case args.Has("--json"):
		return r.jsonPages().JSON(), nil
	case args.Has("--csv"):
		return r.csv(), nil
	case args.Has("--xlsx"):
		workbook, err := r.Workbook(asker.Lang)
		return view.Entries(view.Entry{Kind: view.FileEntry, Text: string(workbook)}), err
	}
	tabulate := func(page []store.RoomResult) *view.Table { return r.ResultsTable(asker.Lang, page) }
	return r.Results().Tables(i18n.NoResults.In(asker.Lang), tabulate), nil
}

// ResultsTable returns a page of results as a table.
func (*Room) ResultsTable(lang i18n.Lang, page []store.RoomResult) *view.Table {
	t := view.NewTable(lang, i18n.ColumnRound, i18n.ColumnRank, i18n.ColumnName, i18n.ColumnResult,
		i18n.ColumnAttempts, i18n.ColumnSlips, i18n.ColumnTime, i18n.ColumnMode)
	for _, r := range page {
		t.Add(strconv.Itoa(r.Round), strconv.Itoa(r.Rank), i18n.WithBotMark(r.Name, r.Bot, lang), outcomeTitles[r.Outcome].In(lang),
			strconv.Itoa(r.Attempts), strconv.Itoa(r.Slips), i18n.Stopwatch(r.Millis), roundMode(r.Mode, lang))
	}
	return t
}

// roundMode is empty for a round whose mode was not kept.
func roundMode(mode model.Mode, lang i18n.Lang) string {
	if mode == "" {
		return ""
	}
	return ModeTitle(mode).In(lang)
}

type resultJSON struct {
	Round      int           `json:"round"`
	Rank       int           `json:"rank"`
	Name       string        `json:"name"`
	Length     int           `json:"length"`
	Success    bool          `json:"success"`
	Attempts   int           `json:"attempts"`
	Slips      int           `json:"slips"`
	Millis     int64         `json:"millis"`
	Mode       model.Mode    `json:"mode"`
	FinishedAt string        `json:"finished_at"`
	Outcome    store.Outcome `json:"outcome"`
	Bot        bool          `json:"bot"`
}

func (r *Room) finishedAt(result store.RoomResult) string {
	return result.FinishedAt.In(r.service.Zone).Format(time.RFC3339)
}

func (r *Room) jsonPages() view.Pages[resultJSON] {
	return func(yield func([]resultJSON, error) bool) {
		for page, err := range r.Results() {
			rows := make([]resultJSON, len(page))
			for i, p := range page {
				rows[i] = resultJSON{
					Round: p.Round, Rank: p.Rank, Name: p.Name, Length: p.Length, Success: p.Success, Attempts: p.Attempts,
					Slips: p.Slips, Millis: p.Millis, Mode: p.Mode, FinishedAt: r.finishedAt(p), Outcome: p.Outcome, Bot: p.Bot,
				}
			}
			if !yield(rows, err) {
				return
			}
		}
	}
}

// csvHeading starts with a byte order mark, or Excel reads Hangul in the local code page.
const csvHeading = "\ufeffround,rank,name,length,success,attempts,slips,millis,mode,finished_at,outcome\n"

func (r *Room) csv() view.Report {
	return func(yield func(view.Entry, error) bool) {
		if !yield(view.Entry{Kind: view.ReportEntry, Text: csvHeading}, nil) {
			return
		}
		for page, err := range r.Results() {
			var lines strings.Builder
			w := csv.NewWriter(&lines) // its errors would be the Builder's, which has none
			for _, result := range page {
				_ = w.Write(r.csvRow(result))
			}
			w.Flush()
			if !yield(view.Entry{Kind: view.ReportEntry, Text: lines.String()}, err) {
				return
			}
		}
	}
}

// WriteCSV writes the results as `results --csv` prints them.
func (r *Room) WriteCSV(w io.Writer) error {
	for entry, err := range r.csv() {
		if err != nil {
			return err
		}
		if _, err := io.WriteString(w, entry.Text); err != nil {
			return err
		}
	}
	return nil
}

func (r *Room) csvRow(p store.RoomResult) []string {
	if strings.IndexAny(p.Name, "=+-@") == 0 {
		p.Name = "'" + p.Name // or a spreadsheet takes it for a formula
	}
	return []string{
		strconv.Itoa(p.Round), strconv.Itoa(p.Rank), p.Name, strconv.Itoa(p.Length), strconv.FormatBool(p.Success),
		strconv.Itoa(p.Attempts), strconv.Itoa(p.Slips), strconv.FormatInt(p.Millis, 10),
		string(p.Mode), r.finishedAt(p), string(p.Outcome),
	}
}
