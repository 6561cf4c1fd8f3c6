package records

import (
	"cmp"
	"slices"
	"strings"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// The squares of a shared grid, one for each column. They give away no pane.
const (
	neverReached = "⬜"
	neverFell    = "🟩"
	fellOnce     = "🟨" // at the first step, which is a guess
	slipped      = "🟥"
)

// Share returns three lines about a finished game, for a chat: its mode and day,
// a grid, and its figures with its rank if it has one.
func (s *Service) Share(finished store.Game, lang i18n.Lang) ([]string, error) {
	squares, err := grid(finished.Record)
	if err != nil {
		return nil, err
	}
	describe := s.runFigures
	if finished.Mode == model.Survival {
		describe = s.survivalFigures
		squares = strings.ReplaceAll(squares, fellOnce, slipped) // in survival every fall costs a life
	}
	figures, err := describe(finished, lang)
	day := cmp.Or(finished.Day, s.dayOf(finished.Started))
	return []string{i18n.ShareTitle.In(lang, finished.Mode.Title(), day), squares, i18n.WithBotMark(figures, finished.Bot, lang)}, err
}

func (s *Service) runFigures(finished store.Game, lang i18n.Lang) (string, error) {
	figures := i18n.Details.In(lang, finished.Slips, i18n.Stopwatch(finished.Millis))
	if !finished.Success {
		return i18n.ShareUnfinished.In(lang, figures), nil
	}
	if finished.Day == 0 {
		return figures, nil
	}
	own, err := s.Store.Board(store.OnDay(finished.Day), audienceOf(finished.Bot)).Standing(finished.Player)
	if own.ID == finished.ID {
		figures = i18n.ShareRanked.In(lang, figures, own.Rank, own.Of)
	}
	return figures, err
}

// survivalFigures includes the prize and the rank, unless the room's results have been deleted.
func (s *Service) survivalFigures(finished store.Game, lang i18n.Lang) (string, error) {
	outcome := i18n.ShareUnfinished
	if finished.Success {
		outcome = i18n.ShareSurvived
	}
	figures := outcome.In(lang, i18n.ShareFalls.With(finished.Attempts-1))
	result, found, err := s.Store.Rooms().ResultOfGame(finished.ID)
	if found {
		figures = i18n.SharePrize.In(lang, figures, result.Prize, result.Rank)
	}
	return figures, err
}

func grid(record model.Record) (string, error) {
	squares := slices.Repeat([]string{neverReached}, record.Length)
	err := record.Replay(func(move model.Move, status game.Status) {
		if !move.Input.Step() {
			return
		}
		column := len(status.Steps) - 1
		first := squares[column] == neverReached
		switch held := status.Steps[column].Held; {
		case first && held:
			squares[column] = neverFell
		case first:
			squares[column] = fellOnce
		case !held:
			squares[column] = slipped
		}
	})
	return strings.Join(squares, ""), err
}
