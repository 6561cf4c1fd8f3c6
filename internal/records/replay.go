package records

import (
	"errors"

	"glassbridge/game"
	"glassbridge/internal/account"
	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
	"glassbridge/internal/view"
)

// FindGame returns anybody's finished game by its ID, or with no ID the latest
// of whoever is logged in. A guest also finds their own. Login may be nil.
func (s *Service) FindGame(login *account.Login, typedID string) (store.Game, error) {
	id := command.Keyword(typedID)
	if login != nil {
		if record, found := login.GuestGame(id); found {
			return store.Game{Record: record, Name: login.Name()}, nil
		}
	}
	if id == "" && login != nil {
		latest, err := s.Store.Latest(login.Player().ID)
		return latest, inPlaceOfNoGame(err, i18n.NoHistory)
	}
	found, err := s.Store.Game(id)
	return found, inPlaceOfNoGame(err, i18n.NoSuchGame)
}

func inPlaceOfNoGame(err error, words *i18n.Message) error {
	if errors.Is(err, store.ErrNoGame) {
		return words
	}
	return err
}

// Replay returns anybody's finished game, to be played back.
func (s *Service) Replay(id string) (*view.Replay, error) {
	found, err := s.FindGame(nil, id)
	if err != nil {
		return nil, err
	}
	return PlayBack(found)
}

// PlayBack puts a finished game's moves through the rules again.
func PlayBack(finished store.Game) (*view.Replay, error) {
	replay := &view.Replay{
		Result: finished.Result, ID: finished.ID, Name: finished.Name, Mode: finished.Mode,
		CanRace: finished.Secret.Fair() && len(finished.Log) > 0,
	}
	err := finished.Replay(func(move model.Move, status game.Status) {
		replay.Moves = append(replay.Moves, view.ReplayMove{Input: move.Input, Millis: move.Millis, Game: status})
	})
	return replay, err
}

func (s *Service) replay(asker Asker, args command.Args) (view.Report, error) {
	found, err := s.FindGame(asker.Login, args.Words[0])
	if err != nil {
		return nil, err
	}
	replay, err := PlayBack(found)
	switch {
	case err != nil:
		return nil, err
	case args.Has("--json"):
		return view.JSON(replayJSON{Game: s.summarize(found.Record), Name: found.Name, Moves: movesJSON(replay)}), nil
	}
	lang := asker.Lang
	name := i18n.WithBotMark(replay.Name, replay.Bot, lang)
	title := view.Line(view.ReplayEntry, i18n.ReplayTitle.In(lang, replay.ID, ModeTitle(replay.Mode), replay.Length, outcomeTitle(replay.Success), name))
	title.Replay = replay
	entries := []view.Entry{title}
	for i, last := range lastSteps(replay) {
		words := "\n" + i18n.Attempt.In(lang, i+1, i18n.Stopwatch(last.Millis)) + "\n" + view.Map(last.Game.Steps)
		entries = append(entries, view.Entry{Kind: view.AttemptEntry, Text: words, Game: last.Game, Narration: true})
	}
	return view.Entries(entries...), nil
}

// lastSteps returns the step that ended each attempt.
func lastSteps(replay *view.Replay) (steps []view.ReplayMove) {
	for _, move := range replay.Moves {
		if move.Input.Step() {
			steps = append(steps[:move.Game.Attempts-1], move)
		}
	}
	return steps
}

type replayJSON struct {
	Game
	Name  string     `json:"name"`
	Moves []moveJSON `json:"moves"`
}

type moveJSON struct {
	Input  string `json:"input"`
	Held   *bool  `json:"held,omitempty"` // nil for R and Q
	Millis int64  `json:"millis"`
}

func movesJSON(replay *view.Replay) []moveJSON {
	moves := make([]moveJSON, len(replay.Moves))
	for i, move := range replay.Moves {
		moves[i] = moveJSON{Input: move.Input.String(), Millis: move.Millis}
		if steps := move.Game.Steps; move.Input.Step() {
			moves[i].Held = &steps[len(steps)-1].Held
		}
	}
	return moves
}
