package records

import (
	"slices"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
	"glassbridge/internal/view"
)

// The squares of a shared grid, one for each column. They give away no pane.
const (
	neverReached = "⬜"
	heldAtOnce   = "🟩"
	brokeOnce    = "🟨" // at the first step, which nobody can avoid
	slippedOn    = "🟥"
)

// Share returns a few lines about a finished game, for a chat: its day, a grid,
// and its figures with its rank if it has one.
func (s *Service) Share(finished store.Game, lang i18n.Lang) ([]string, error) {
	replay, err := PlayBack(finished)
	if err != nil {
		return nil, err
	}
	day := model.DayOf(finished.Started.In(s.Zone))
	if finished.Day != 0 {
		day = finished.Day
	}
	figures := i18n.Details.In(lang, finished.Slips, i18n.Stopwatch(finished.Millis))
	if !finished.Success {
		figures = i18n.ShareUnfinished.In(lang, figures)
	}
	if finished.Day != 0 {
		own, err := s.standingAmongPeers(finished.Player, finished.Record, store.OnDay(finished.Day))
		if err != nil {
			return nil, err
		}
		if own.ID == finished.ID {
			figures = i18n.ShareRanked.In(lang, figures, own.Rank, own.Of)
		}
	}
	figures = i18n.WithBotMark(figures, finished.Bot, lang)
	return []string{i18n.ShareTitle.In(lang, ModeTitle(finished.Mode), day), grid(replay), figures}, nil
}

func grid(replay *view.Replay) string {
	squares := slices.Repeat([]string{neverReached}, replay.Length)
	for _, move := range replay.Moves {
		if !move.Input.Step() {
			continue
		}
		column := len(move.Game.Steps) - 1
		first := squares[column] == neverReached
		switch held := move.Game.Steps[column].Held; {
		case first && held:
			squares[column] = heldAtOnce
		case first:
			squares[column] = brokeOnce
		case !held:
			squares[column] = slippedOn
		}
	}
	return strings.Join(squares, "")
}
