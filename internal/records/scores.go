package records

import (
	"strconv"

	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/room"
	"glassbridge/internal/view"
)

// Scores returns everyone's total over the rounds that have ended, the best first.
func (r *Room) Scores() ([]view.Score, error) {
	totals, err := r.service.Store.Rooms().Totals(r.Code)
	scores := make([]view.Score, len(totals))
	for i, total := range totals {
		scores[i] = view.Score{Name: total.Name, Points: total.Points, Rounds: total.Rounds, Wins: total.Wins}
	}
	view.RankScores(scores)
	return scores, err
}

// ScoresTable returns scores as a table.
func ScoresTable(lang i18n.Lang, scores []view.Score) *view.Table {
	t := view.NewTable(lang, i18n.ColumnRank, i18n.ColumnName, i18n.ColumnPoints, i18n.ColumnWins, i18n.ColumnRounds)
	for _, s := range scores {
		t.Add(strconv.Itoa(s.Rank), s.Name, strconv.Itoa(s.Points), strconv.Itoa(s.Wins), strconv.Itoa(s.Rounds))
	}
	return t
}

func reportScores(r *Room, asker Asker, args command.Args) (view.Report, error) {
	scores, err := r.Scores()
	switch {
	case err != nil:
		return nil, err
	case args.Has("--json"):
		return view.JSON(scores), nil
	case len(scores) == 0:
		return view.Say(i18n.NoResults.In(asker.Lang)), nil
	}
	return view.Entries(ScoresTable(asker.Lang, scores).Entry()), nil
}

// Chart pools the class rounds that have the latest one's length. Before any has ended, it is empty.
func (r *Room) Chart() (*view.Chart, error) {
	counts, err := r.service.Store.Rooms().Counts(r.Code)
	tallies, latest := room.Tallies(counts)
	if latest == 0 {
		return view.NewTally(r.Length).Chart(), err
	}
	return tallies[latest].Chart(), nil
}

type chartJSON struct {
	Length     int       `json:"length"`
	Rounds     int       `json:"rounds"`
	Finished   int       `json:"finished"`
	Unfinished int       `json:"unfinished"`
	Bins       []binJSON `json:"bins"`
}

type binJSON struct {
	Attempts int     `json:"attempts"`
	Count    int     `json:"count"`
	Expected float64 `json:"expected"`
}

func reportChart(r *Room, asker Asker, args command.Args) (view.Report, error) {
	chart, err := r.Chart()
	switch {
	case err != nil:
		return nil, err
	case args.Has("--json"):
		answer := chartJSON{Length: chart.Length, Rounds: chart.Rounds, Finished: chart.Finished, Unfinished: chart.Unfinished}
		for _, bin := range chart.Bins {
			answer.Bins = append(answer.Bins, binJSON{Attempts: bin.From, Count: bin.Count, Expected: bin.Expected})
		}
		return view.JSON(answer), nil
	case chart.Rounds == 0:
		return view.Say(i18n.NoClassRound.In(asker.Lang)), nil
	}
	if here := asker.Room; here != nil && here.Code == r.Code && here.Mode.Led && here.Phase == view.Finished {
		chart = chart.For(here.Own)
	}
	return view.Entries(view.Entry{Kind: view.ChartEntry, Chart: chart}), nil
}
