package records

import (
	"context"
	"strconv"
	"time"

	"glassbridge/internal/account"
	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/view"
)

const historyPage = 100

// Game is a finished game, without its moves.
type Game struct {
	ID         string     `json:"id"`
	Mode       model.Mode `json:"mode"`
	Length     int        `json:"length"`
	Success    bool       `json:"success"`
	Attempts   int        `json:"attempts"`
	Slips      int        `json:"slips"`
	Millis     int64      `json:"millis"`
	FinishedAt time.Time  `json:"finished_at"`
}

func (s *Service) summarize(r model.Record) Game {
	return Game{
		ID: r.ID, Mode: r.Mode, Length: r.Length, Success: r.Success, Attempts: r.Attempts, Slips: r.Slips,
		Millis: r.Millis, FinishedAt: r.Updated.In(s.Zone).Truncate(time.Second),
	}
}

// History returns a player's finished games, the newest first: one page, or all.
// A page is valid until the next.
func (s *Service) History(ctx context.Context, login *account.Login, all bool) view.Pages[Game] {
	return func(yield func([]Game, error) bool) {
		var page []Game
		for record, err := range login.History(ctx) {
			if err != nil {
				yield(nil, err)
				return
			}
			page = append(page, s.summarize(record))
			if len(page) < historyPage {
				continue
			}
			if !yield(page, nil) || !all {
				return
			}
			page = page[:0]
		}
		yield(page, nil)
	}
}

func (s *Service) history(asker Asker, args command.Args) (view.Report, error) {
	pages := s.History(asker.Context, asker.Login, args.Has("--all"))
	if args.Has("--json") {
		return pages.JSON(), nil
	}
	lang := asker.Lang
	return pages.Tables(i18n.NoHistory.In(lang), func(page []Game) *view.Table {
		t := view.NewTable(lang, i18n.ColumnGame, i18n.ColumnMode, i18n.ColumnLength, i18n.ColumnResult,
			i18n.ColumnAttempts, i18n.ColumnSlips, i18n.ColumnTime, i18n.ColumnFinished)
		for _, g := range page {
			t.AddGame(g.ID, g.ID, ModeTitle(g.Mode).In(lang), strconv.Itoa(g.Length), outcomeTitle(g.Success).In(lang),
				strconv.Itoa(g.Attempts), strconv.Itoa(g.Slips), i18n.Stopwatch(g.Millis), g.FinishedAt.Format(time.DateOnly))
		}
		return t
	}), nil
}
