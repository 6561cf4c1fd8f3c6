package records

import (
	"errors"

	"glassbridge/game"
	"glassbridge/internal/command"
	"glassbridge/internal/run"
	"glassbridge/internal/store"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

// Replay is a finished game with its moves.
type Replay struct {
	Game
	Moves []Move `json:"moves"`
}

// Move is one input of a finished game.
type Move struct {
	Input  string `json:"input"`
	Held   *bool  `json:"held,omitempty"` // nil for R and Q
	Millis int64  `json:"millis"`

	after game.Status
}

// Replay returns anybody's finished game, or one of the asker's own if they are a guest.
func (s *Service) Replay(asker Asker, id string) (Replay, error) {
	record, err := s.findGame(asker, command.Keyword(id))
	if err != nil {
		return Replay{}, err
	}
	replay := Replay{Game: s.summarize(record), Moves: []Move{}}
	err = record.Replay(func(m run.Move, status game.Status) {
		move := Move{Input: m.Input.String(), Millis: m.Millis, after: status}
		if m.Input.Step() {
			move.Held = &status.Steps[len(status.Steps)-1].Held
		}
		replay.Moves = append(replay.Moves, move)
	})
	return replay, err
}

func (s *Service) findGame(asker Asker, id string) (run.Record, error) {
	if record, found := asker.Login.GuestGame(id); found {
		return record, nil
	}
	stored, err := s.Store.Game(id)
	if errors.Is(err, store.ErrNoGame) {
		return run.Record{}, text.NoSuchGame
	}
	return stored.Record, err
}

func (s *Service) replay(asker Asker, args command.Args) (view.Report, error) {
	replay, err := s.Replay(asker, args.Words[0])
	switch {
	case err != nil:
		return nil, err
	case args.Has("--json"):
		return view.JSON(replay), nil
	}
	title := text.ReplayTitle.In(asker.Lang, replay.ID, ModeTitle(replay.Mode), replay.Length, outcomeTitle(replay.Success))
	entries := []view.Entry{view.Line(view.ReportEntry, title)}
	for i, last := range replay.lastSteps() {
		words := "\n" + text.Attempt.In(asker.Lang, i+1, stopwatch(last.Millis)) + "\n" + view.Map(last.after.Steps)
		entries = append(entries, view.Entry{Kind: view.AttemptEntry, Text: words, Game: last.after})
	}
	return view.Entries(entries...), nil
}

// lastSteps returns the step that ended each attempt.
func (r Replay) lastSteps() (steps []Move) {
	for _, move := range r.Moves {
		if move.Held != nil {
			steps = append(steps[:move.after.Attempts-1], move)
		}
	}
	return steps
}
