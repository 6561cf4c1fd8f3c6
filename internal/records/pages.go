package records

import (
	"context"
	"net/netip"
	"slices"

	"glassbridge/internal/i18n"
	"glassbridge/internal/store"
	"glassbridge/internal/view"
)

// RoomToJoin is Room for someone on their way in. For an open room it does not
// ask the store, so that a class gets in while the disk is slow or failing.
func (s *Service) RoomToJoin(ctx context.Context, from netip.Addr, typedCode string) (found *Room, err error) {
	err = s.Codes.TryRoom(from, typedCode, func(code, _ string) (err error) {
		open := s.Rooms.Find(code)
		if open == nil {
			found, err = s.findRoom(ctx, code)
			return err
		}
		plan := open.Plan()
		found = &Room{Code: code, Mode: plan.Mode.Name, Length: plan.Length, Open: true, service: s, ctx: ctx}
		return nil
	})
	return found, err
}

// Round is the results of one round, under a title.
type Round struct {
	Title string
	Table *view.Table
}

// LatestRounds returns at most count rounds, the newest first.
func (r *Room) LatestRounds(lang i18n.Lang, count int) ([]Round, error) {
	var latest [][]store.RoomResult
	for page, err := range r.Results() {
		if err != nil {
			return nil, err
		}
		for _, result := range page {
			if len(latest) == 0 || latest[0][0].Round != result.Round {
				latest = slices.Insert(latest[:min(len(latest), count-1)], 0, nil)
			}
			latest[0] = append(latest[0], result)
		}
	}
	var rounds []Round
	for _, results := range latest {
		rounds = append(rounds, r.round(lang, results))
	}
	return rounds, nil
}

// round moves what all rows share from the table's first and last columns to its title.
func (r *Room) round(lang i18n.Lang, results []store.RoomResult) Round {
	table := r.ResultsTable(lang, results)
	last := len(table.Columns) - 1
	table.Columns = table.Columns[1:last]
	for i, row := range table.Rows {
		table.Rows[i].Cells = row.Cells[1:last]
	}
	first := results[0]
	title := i18n.ResultsRound.In(lang, first.Round, first.Length)
	if first.Mode != "" {
		title += " · " + roundMode(first.Mode, lang)
	}
	return Round{Title: title, Table: table}
}
