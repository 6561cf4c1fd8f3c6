package records

import (
	"errors"
	"strconv"

	"glassbridge/game"
	"glassbridge/internal/command"
	"glassbridge/internal/identity"
	"glassbridge/internal/run"
	"glassbridge/internal/store"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

func (s *Service) top(asker Asker, args command.Args) (view.Report, error) {
	period := store.AllTime
	title := text.BoardAll.In(asker.Lang)
	if args.Words[0] != "all" {
		day := s.Today()
		period = store.OnDay(day)
		title = text.DailyTitle.In(asker.Lang, day)
	}
	board := s.Store.Board(period, store.Everyone)
	rows, err := board.Top()
	switch {
	case err != nil:
		return nil, err
	case args.Has("--json"):
		return view.OnePage(rows).JSON(), nil
	case len(rows) == 0:
		return view.Say(title + "\n" + text.BoardEmpty.In(asker.Lang)), nil
	}
	own, err := board.Standing(asker.Login.Player().ID)
	if err != nil {
		return nil, err
	}
	if own.Rank > len(rows) {
		rows = append(rows, own.Crossing)
	}
	t := view.NewTable(asker.Lang, text.ColumnRank, text.ColumnName, text.ColumnSlips, text.ColumnTime, text.ColumnGame)
	for _, row := range rows {
		if row.ID == own.ID {
			row.Name += " (" + text.You.In(asker.Lang) + ")"
		}
		t.Add(strconv.Itoa(row.Rank), row.Name, strconv.Itoa(row.Slips), stopwatch(row.Millis), row.ID)
	}
	return view.Entries(view.Line(view.ReportEntry, title), t.Entry()), nil
}

// DailyResult is where a finished ranked run leaves its player. A rank of 0 is no crossing.
type DailyResult struct {
	Own, Best store.Standing
	Streak    int
}

// DailyResult returns a player's standings after their run of a day.
func (s *Service) DailyResult(player identity.ID, day run.Day) (DailyResult, error) {
	own, errOwn := s.Store.Board(store.OnDay(day), store.Everyone).Standing(player)
	best, errBest := s.Store.Board(store.AllTime, store.Everyone).Standing(player)
	streak, errStreak := s.Store.Streak(player, s.Today())
	return DailyResult{Own: own, Best: best, Streak: streak}, errors.Join(errOwn, errBest, errStreak)
}

// Share returns a line about a ranked run, for its player to pass on.
func (d DailyResult) Share(record run.Record, status game.Status) error {
	if d.Own.Rank == 0 {
		return text.ShareFell.With(record.Day, status.Position(), record.Length)
	}
	return text.ShareCrossed.With(record.Day, record.Slips, text.Stopwatch(record.Elapsed()), d.Own.Rank)
}
