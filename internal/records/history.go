package records

import (
	"strconv"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

type gameJSON struct {
	ID         string     `json:"id"`
	Mode       model.Mode `json:"mode"`
	Length     int        `json:"length"`
	Success    bool       `json:"success"`
	Attempts   int        `json:"attempts"`
	Slips      int        `json:"slips"`
	Millis     int64      `json:"millis"`
	FinishedAt time.Time  `json:"finished_at"`
}

func (s *Service) gameJSON(game model.Record) gameJSON {
	return gameJSON{
		ID: game.ID, Mode: game.Mode, Length: game.Length, Success: game.Success, Attempts: game.Attempts,
		Slips: game.Slips, Millis: game.Millis, FinishedAt: game.Updated.In(s.Zone).Truncate(time.Second),
	}
}

// history reports the asker's finished games, the newest first.
func (s *Service) history(asker Asker, show model.ShowHistory) model.Stream {
	games := finishedGames(asker, show.All)
	if show.Format == model.JSON {
		return jsonArray(games, s.gameJSON)
	}
	return func(yield func(model.Event, error) bool) {
		empty := true
		for page, err := range games {
			if !yield(s.historyTable(asker, page), err) || err != nil {
				return
			}
			empty = false
		}
		if empty {
			yield(model.ReplyText(i18n.NoHistory.In(asker.Lang)), nil)
		}
	}
}

func finishedGames(asker Asker, all bool) pages[model.Record] {
	return func(yield func([]model.Record, error) bool) {
		for page, err := range asker.Login.History(asker.Context) {
			if !yield(page, err) || !all {
				return
			}
		}
	}
}

func (s *Service) historyTable(asker Asker, games []model.Record) *model.Table {
	lang := asker.Lang
	table := model.NewTable(lang, i18n.ColumnGame, i18n.ColumnMode, i18n.ColumnLength, i18n.ColumnResult,
		i18n.ColumnAttempts, i18n.ColumnSlips, i18n.ColumnTime, i18n.ColumnFinished)
	table.MakeOptional(lang, i18n.ColumnSlips, i18n.ColumnTime)
	for _, game := range games {
		table.Rows = append(table.Rows, model.Row{
			Cells: []string{
				game.ID, game.Mode.Title().In(lang), strconv.Itoa(game.Length), successLabel(game.Success).In(lang),
				strconv.Itoa(game.Attempts), strconv.Itoa(game.Slips), i18n.Stopwatch(game.Millis), s.shortDate(game.Updated),
			},
			Game:   game.ID,
			Offers: []model.Offer{asker.offer(model.ShowReplay{ID: game.ID}, i18n.OfferReplay)},
		})
	}
	return table
}

func successLabel(success bool) *i18n.Message {
	if success {
		return i18n.Success
	}
	return i18n.Failure
}

// shortDate leaves out the year if it is the current one, to fit a phone.
func (s *Service) shortDate(t time.Time) string {
	if t = t.In(s.Zone); t.Year() == s.Clock.Now().In(s.Zone).Year() {
		return t.Format("01-02")
	}
	return t.Format(time.DateOnly)
}
