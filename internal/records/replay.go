package records

import (
	"errors"
	"strings"

	"glassbridge/game"
	"glassbridge/internal/account"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// FindGame returns anybody's finished game by its ID, or with no ID the latest
// of whoever is logged in. A guest also finds their own. Login may be nil.
func (s *Service) FindGame(login *account.Login, typedID string) (store.Game, error) {
	id := i18n.Keyword(typedID)
	if login != nil {
		if record, found := login.GuestGame(id); found {
			return store.Game{Record: record, Name: login.Name()}, nil
		}
	}
	if id == "" && login != nil {
		latest, err := s.Store.Latest(login.Player().ID)
		if errors.Is(err, i18n.NoSuchGame) {
			err = i18n.NoHistory
		}
		return latest, err
	}
	return s.Store.Game(id)
}

// PlayBack replays a finished game's log. A game of
// survival has none to show, since its log only marks where the player fell.
func PlayBack(finished store.Game) (*model.Replay, error) {
	replay := &model.Replay{Result: finished.Result, ID: finished.ID, Name: finished.Name, Mode: finished.Mode}
	if finished.Mode == model.Survival {
		return replay, nil
	}
	replay.CanRace = finished.Secret.Fair() && len(finished.Log) > 0
	err := finished.Replay(func(move model.Move, status game.Status) {
		replay.Moves = append(replay.Moves, model.ReplayMove{Input: move.Input, Millis: move.Millis, Game: status})
	})
	return replay, err
}

// replay reports a finished game, move by move.
func (s *Service) replay(asker Asker, show model.ShowReplay) (model.Stream, error) {
	found, err := s.FindGame(asker.Login, show.ID)
	if err != nil {
		return nil, err
	}
	replay, err := PlayBack(found)
	if err != nil {
		return nil, err
	}
	if show.Format == model.JSON {
		return model.JSONLine(replayJSON{gameJSON: s.gameJSON(found.Record), Name: found.Name, Moves: convertAll(replay.Moves, newMoveJSON)})
	}
	lang := asker.Lang
	name := i18n.WithBotMark(replay.Name, replay.Bot, lang)
	replay.Title = i18n.ReplayTitle.In(lang, replay.ID, replay.Mode.Title(), replay.Length, successLabel(replay.Success), name)
	if found.Mode == model.Survival {
		lines, err := s.Share(found, lang)
		if err != nil {
			return nil, err
		}
		lines[0] = replay.Title
		return model.StreamOf(model.ReplyText(strings.Join(lines, "\n"))), nil
	}
	var offers []model.Offer
	if replay.CanRace && asker.free() {
		offers = append(offers, asker.offer(model.RaceGhosts{ID: replay.ID}, i18n.OfferRaceRun))
	}
	return withMenu(offers, replay), nil
}

type replayJSON struct {
	gameJSON
	Name  string     `json:"name"`
	Moves []moveJSON `json:"moves"`
}

type moveJSON struct {
	Input  string `json:"input"`
	Held   *bool  `json:"held,omitempty"` // nil for R and Q
	Millis int64  `json:"millis"`
}

func newMoveJSON(move model.ReplayMove) moveJSON {
	converted := moveJSON{Input: move.Input.String(), Millis: move.Millis}
	if steps := move.Game.Steps; move.Input.Step() {
		converted.Held = &steps[len(steps)-1].Held
	}
	return converted
}
