package records

import (
	"cmp"
	"errors"
	"strconv"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// Periods returns the periods of the leaderboards, in the order to offer them.
func Periods() []model.Period {
	return []model.Period{model.Today, model.Yesterday, model.Week, model.AllTime}
}

// PeriodLabel returns a period's short name.
func PeriodLabel(period model.Period) *i18n.Message {
	return map[model.Period]*i18n.Message{
		model.Today: i18n.PeriodToday, model.Yesterday: i18n.PeriodYesterday, model.Week: i18n.PeriodWeek, model.AllTime: i18n.PeriodAll,
	}[period]
}

func audienceOf(bots bool) store.Audience {
	if bots {
		return store.Bots
	}
	return store.People
}

func (s *Service) board(show model.ShowTop, lang i18n.Lang) (board store.Board, title string) {
	today := s.Today()
	var days store.Period
	switch show.Period {
	case model.Yesterday:
		days, title = store.OnDay(today-1), i18n.BoardYesterday.In(lang, today-1)
	case model.Week:
		days, title = store.WeekEnding(today), i18n.BoardWeek.In(lang)
	case model.AllTime:
		days, title = store.AllTime, i18n.BoardAll.In(lang)
	default:
		days, title = store.OnDay(today), i18n.DailyTitle.In(lang, today)
	}
	return s.Store.Board(days, audienceOf(show.Bots)), i18n.WithBotMark(title, show.Bots, lang)
}

// top reports a leaderboard of the daily.
func (s *Service) top(asker Asker, show model.ShowTop) (model.Stream, error) {
	show.Period = cmp.Or(show.Period, model.Today)
	board, title := s.board(show, asker.Lang)
	if show.Format == model.JSON {
		rows, err := board.Top()
		if err != nil {
			return nil, err
		}
		return model.JSONLine(append([]store.Crossing{}, rows...))
	}
	table, err := s.Leaderboard(asker, show)
	switch {
	case err != nil:
		return nil, err
	case len(table.Rows) == 0:
		return withMenu(otherBoards(asker, show), model.ReplyText(title+"\n"+i18n.BoardEmpty.In(asker.Lang))), nil
	}
	return withMenu(otherBoards(asker, show), model.ReplyText(title), table), nil
}

// Leaderboard returns the first rows of a leaderboard, and the asker's own if it comes later.
func (s *Service) Leaderboard(asker Asker, show model.ShowTop) (*model.Table, error) {
	lang := asker.Lang
	board, _ := s.board(show, lang)
	rows, errRows := board.Top()
	own, errOwn := board.Standing(asker.Player.ID)
	if own.Rank > len(rows) {
		rows = append(rows, own.Crossing)
	}
	table := model.NewTable(lang, i18n.ColumnRank, i18n.ColumnName, i18n.ColumnSlips, i18n.ColumnTime, i18n.ColumnGame)
	for _, row := range rows {
		name := i18n.WithBotMark(row.Name, row.Bot, lang)
		if row.ID == own.ID {
			name += " (" + i18n.You.In(lang) + ")"
		}
		table.Rows = append(table.Rows, model.Row{
			Cells:  []string{strconv.Itoa(row.Rank), name, strconv.Itoa(row.Slips), i18n.Stopwatch(row.Millis), row.ID},
			Game:   row.ID,
			Offers: []model.Offer{asker.offer(model.ShowReplay{ID: row.ID}, i18n.OfferReplay)},
		})
	}
	return table, errors.Join(errRows, errOwn)
}

func otherBoards(asker Asker, shown model.ShowTop) (offers []model.Offer) {
	for _, period := range Periods() {
		if period != shown.Period {
			offers = append(offers, asker.offer(model.ShowTop{Period: period, Bots: shown.Bots}, PeriodLabel(period)))
		}
	}
	others := i18n.BoardOfBots
	if shown.Bots {
		others = i18n.BoardOfPeople
	}
	return append(offers, asker.offer(model.ShowTop{Period: shown.Period, Bots: !shown.Bots}, others))
}

// DailyResult is where a finished ranked run leaves its player: among people, or
// among bots if the run was a bot's. A rank of 0 means no crossing.
type DailyResult struct {
	Own, Best store.Standing
	Streak    int
}

// DailyResult returns a player's standings after a ranked run.
func (s *Service) DailyResult(player model.PlayerID, game model.Record) (DailyResult, error) {
	own, errOwn := s.Store.Board(store.OnDay(game.Day), audienceOf(game.Bot)).Standing(player)
	best, errBest := s.Store.Board(store.AllTime, audienceOf(game.Bot)).Standing(player)
	streak, errStreak := s.Store.Streak(player, s.Today())
	return DailyResult{Own: own, Best: best, Streak: streak}, errors.Join(errOwn, errBest, errStreak)
}
