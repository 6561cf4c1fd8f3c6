package records

import (
	"context"
	"encoding/csv"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"glassbridge/internal/command"
	"glassbridge/internal/store"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

// roundsPerPage bounds the results in memory, since a public race has no last round.
const roundsPerPage = 20

// RoomCommands returns the commands that report a room's records.
func (s *Service) RoomCommands() command.Table[Asker] {
	return command.Table[Asker]{
		{Name: "results", Usage: "CODE [--json|--csv]", Help: text.HelpResults, Costly: true, Run: s.results},
	}
}

// Results returns the finished rounds of a room, open or closed. A wrong code
// counts against the address that it came from.
func (s *Service) Results(ctx context.Context, from netip.Addr, typedCode string) (pages view.Pages[store.RoomResult], err error) {
	err = s.Codes.TryRoom(from, typedCode, func(code, _ string) error {
		if r := s.Rooms.Find(code); r != nil {
			pages = s.resultPages(code, r.PlayingRound())
			_ = s.Store.Settle().Wait(ctx) // a round that has just ended may still be on its way to the disk
			return nil
		}
		stored, err := s.Store.HasResults(code)
		if err == nil && !stored {
			return text.NoSuchRoom
		}
		pages = s.resultPages(code, 0)
		return err
	})
	return pages, err
}

// resultPages leaves out the running round, whose first finishers are stored already.
func (s *Service) resultPages(code string, running int) view.Pages[store.RoomResult] {
	return func(yield func([]store.RoomResult, error) bool) {
		for after := 0; ; {
			page, err := s.Store.Results(code, after, roundsPerPage)
			page = slices.DeleteFunc(page, func(r store.RoomResult) bool { return running > 0 && r.Round >= running })
			if !yield(page, err) || len(page) == 0 {
				return
			}
			after = page[len(page)-1].Round
		}
	}
}

func (s *Service) results(asker Asker, args command.Args) (view.Report, error) {
	pages, err := s.Results(asker.Context, asker.Address, args.Words[0])
	switch {
	case err != nil:
		return nil, err
	case args.Has("--json"):
		return pages.JSON(), nil
	case args.Has("--csv"):
		return resultsCSV(pages), nil
	}
	lang := asker.Lang
	return pages.Tables(text.NoResults.In(lang), func(page []store.RoomResult) *view.Table {
		t := view.NewTable(lang, text.ColumnRound, text.ColumnRank, text.ColumnName, text.ColumnResult,
			text.ColumnAttempts, text.ColumnSlips, text.ColumnTime)
		for _, r := range page {
			t.Add(strconv.Itoa(r.Round), strconv.Itoa(r.Rank), r.Name, outcomeTitle(r.Success).In(lang),
				strconv.Itoa(r.Attempts), strconv.Itoa(r.Slips), stopwatch(r.Millis))
		}
		return t
	}), nil
}

func resultsCSV(pages view.Pages[store.RoomResult]) view.Report {
	return func(yield func(view.Entry, error) bool) {
		var lines strings.Builder
		lines.WriteString("\ufeff") // or Excel reads Hangul in the local code page
		w := csv.NewWriter(&lines)  // its errors would be the Builder's, which has none
		_ = w.Write([]string{"round", "rank", "name", "length", "success", "attempts", "slips", "millis"})
		for page, err := range pages {
			for _, r := range page {
				_ = w.Write(csvRow(r))
			}
			w.Flush()
			if !yield(view.Entry{Kind: view.ReportEntry, Text: lines.String()}, err) || err != nil {
				return
			}
			lines.Reset()
		}
	}
}

func csvRow(r store.RoomResult) []string {
	if strings.ContainsAny(r.Name[:1], "=+-@") {
		r.Name = "'" + r.Name // or a spreadsheet takes it for a formula
	}
	return []string{
		strconv.Itoa(r.Round), strconv.Itoa(r.Rank), r.Name, strconv.Itoa(r.Length), strconv.FormatBool(r.Success),
		strconv.Itoa(r.Attempts), strconv.Itoa(r.Slips), strconv.FormatInt(r.Millis, 10),
	}
}
