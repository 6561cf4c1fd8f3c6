package records

import (
	"strconv"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// scores reports the totals over a room's finished rounds, the best first.
func (s *Service) scores(asker Asker, show model.ShowScores) (model.Stream, error) {
	r, err := s.FindRoom(asker, show.Code)
	if err != nil {
		return nil, err
	}
	scores, err := r.stored.Scores()
	if err != nil {
		return nil, err
	}
	events := model.StreamOf()
	switch {
	case show.Format == model.JSON:
		events, err = model.JSONLine(append([]model.Score{}, scores...))
	case len(scores) > 0:
		events = model.StreamOf(scoresTable(asker.Lang, scores))
	}
	r.Incomplete = r.Incomplete && !r.Open // an open room has its totals in memory
	return r.endReport(events, show.Format, model.ShowScores{Code: r.offerCode()}), err
}

func scoresTable(lang i18n.Lang, scores []model.Score) *model.Table {
	table := model.NewTable(lang, i18n.ColumnRank, i18n.ColumnName, i18n.ColumnPoints, i18n.ColumnWins, i18n.ColumnRounds)
	for _, s := range scores {
		table.Add(strconv.Itoa(s.Rank), s.Name, strconv.Itoa(s.Points), strconv.Itoa(s.Wins), strconv.Itoa(s.Rounds))
	}
	return table
}

type chartJSON struct {
	Length     int         `json:"length"`
	Rounds     int         `json:"rounds"`
	Finished   int         `json:"finished"`
	Unfinished int         `json:"unfinished"`
	Bins       []model.Bin `json:"bins"`
}

// chart reports the chart of a room's class rounds of one length. It has no names, so anyone may read it.
func (s *Service) chart(asker Asker, show model.ShowChart) (model.Stream, error) {
	r, err := s.FindRoom(asker, show.Code)
	if err != nil {
		return nil, err
	}
	chart := r.stored.Chart(show.Length)
	if show.Format == model.JSON {
		bins := append([]model.Bin{}, chart.Bins...)
		return model.JSONLine(chartJSON{Length: chart.Length, Rounds: chart.Rounds, Finished: chart.Finished, Unfinished: chart.Unfinished, Bins: bins})
	}
	offers := r.offers(model.ShowChart{Code: r.offerCode(), Length: chart.Length})
	switch {
	case chart.Rounds > 0:
		return withMenu(offers, chart), nil
	case show.Length > 0:
		return withMenu(offers, model.ReplyText(i18n.NoChartOfLength.In(asker.Lang, show.Length))), nil
	}
	return withMenu(offers, model.ReplyText(i18n.NoClassRound.In(asker.Lang))), nil
}
