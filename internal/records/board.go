package records

import (
	"cmp"
	"errors"
	"strconv"

	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
	"glassbridge/internal/view"
)

// Period is the days that a board covers.
type Period string

// The periods.
const (
	Today     Period = "today"
	Yesterday Period = "yesterday"
	Week      Period = "week"
	AllTime   Period = "all"
)

// Entrants is whose games a board lists.
type Entrants string

// The entrants.
const (
	Everyone Entrants = ""
	People   Entrants = "people"
	Bots     Entrants = "bots"
)

var audiences = map[Entrants]store.Audience{Everyone: store.Everyone, People: store.People, Bots: store.Bots}

// Board is one of the daily's boards, in a language.
type Board struct {
	Title string
	// Table has the first rows and the asker's own, or is nil if nobody has crossed.
	Table *view.Table
}

func (s *Service) board(period Period, entrants Entrants, lang i18n.Lang) (board store.Board, title string) {
	today := s.Today()
	days := store.OnDay(today)
	title = i18n.DailyTitle.In(lang, today)
	switch period {
	case Yesterday:
		days = store.OnDay(today - 1)
		title = i18n.BoardYesterday.In(lang, today-1)
	case Week:
		days = store.WeekEnding(today)
		title = i18n.BoardWeek.In(lang)
	case AllTime:
		days = store.AllTime
		title = i18n.BoardAll.In(lang)
	case Today:
	}
	if entrants == Bots {
		title += " (" + i18n.MarkBot.In(lang) + ")"
	}
	return s.Store.Board(days, audiences[entrants]), title
}

// Board returns a board as a player sees it. The zero ID is nobody in particular.
func (s *Service) Board(period Period, entrants Entrants, lang i18n.Lang, player model.PlayerID) (Board, error) {
	board, title := s.board(period, entrants, lang)
	rows, err := board.Top()
	if err != nil || len(rows) == 0 {
		return Board{Title: title}, err
	}
	own, err := board.Standing(player)
	if own.Rank > len(rows) {
		rows = append(rows, own.Crossing)
	}
	t := view.NewTable(lang, i18n.ColumnRank, i18n.ColumnName, i18n.ColumnSlips, i18n.ColumnTime, i18n.ColumnGame)
	for _, row := range rows {
		name := i18n.WithBotMark(row.Name, row.Bot, lang)
		if row.ID == own.ID {
			name += " (" + i18n.You.In(lang) + ")"
		}
		t.AddGame(row.ID, strconv.Itoa(row.Rank), name, strconv.Itoa(row.Slips), i18n.Stopwatch(row.Millis), row.ID)
	}
	return Board{Title: title, Table: t}, err
}

func (s *Service) top(asker Asker, args command.Args) (view.Report, error) {
	period := cmp.Or(Period(args.Words[0]), Today)
	entrants := Entrants(args.Words[1])
	if args.Has("--json") {
		board, _ := s.board(period, entrants, asker.Lang)
		rows, err := board.Top()
		return view.OnePage(rows).JSON(), err
	}
	if asker.Graphical {
		entrants = cmp.Or(entrants, People)
	}
	board, err := s.Board(period, entrants, asker.Lang, asker.Login.Player().ID)
	if board.Table == nil {
		return view.Say(board.Title + "\n" + i18n.BoardEmpty.In(asker.Lang)), err
	}
	return view.Entries(view.Line(view.ReportEntry, board.Title), board.Table.Entry()), err
}

// DailyResult is where a finished ranked run leaves its player, among people or
// among bots as the run was. A rank of 0 is no crossing.
type DailyResult struct {
	Own, Best store.Standing
	Streak    int
}

// DailyResult returns a player's standings after a ranked run.
func (s *Service) DailyResult(player model.PlayerID, game model.Record) (DailyResult, error) {
	own, errOwn := s.standingAmongPeers(player, game, store.OnDay(game.Day))
	best, errBest := s.standingAmongPeers(player, game, store.AllTime)
	streak, errStreak := s.Store.Streak(player, s.Today())
	return DailyResult{Own: own, Best: best, Streak: streak}, errors.Join(errOwn, errBest, errStreak)
}

// standingAmongPeers returns a player's place among people, or among bots if the game is a bot's.
func (s *Service) standingAmongPeers(player model.PlayerID, game model.Record, days store.Period) (store.Standing, error) {
	peers := store.People
	if game.Bot {
		peers = store.Bots
	}
	return s.Store.Board(days, peers).Standing(player)
}
