package app

import (
	"errors"
	"fmt"

	"glassbridge/game"
	"glassbridge/internal/admin"
	"glassbridge/internal/i18n"
	"glassbridge/internal/metrics"
	"glassbridge/internal/model"
)

// A player's commands draw on one token bucket. It allows a burst of 30 that use the
// database, and then 5 a second. The other commands cost a tenth as much.
const (
	commandBurst      = 300
	commandsPerSecond = 50
	databaseCost      = 10
)

// apply checks and runs an action. Its error is always from the catalogue.
func (s *Session) apply(action model.Action) error {
	if s.service.local() && !worksLocally(action) {
		return i18n.NeedsServer
	}
	if cost := costOf(action); cost > 0 && !s.service.commandRate.Take(s.limited(), cost, s.service.Clock.Now()) {
		s.service.Metrics.Refused(metrics.CommandRate)
		return i18n.CommandRate
	}
	return s.forPlayer(s.dispatch(action))
}

// forPlayer returns an error that a player may see. One that is not from the catalogue is logged and replaced.
func (s *Session) forPlayer(err error) error {
	if err == nil || i18n.KindOf(err) != i18n.Fault {
		return err
	}
	if s.ctx.Err() == nil {
		s.service.logFailure(err)
	}
	return i18n.StoreDown
}

func (s *Session) dispatch(action model.Action) error {
	switch a := action.(type) {
	case model.Invalid:
		if a.Answer {
			return wrongAnswer(a.Err)
		}
		return a.Err
	case model.Quit:
		s.end(ErrQuit)
	case model.Recap:
		s.recap()
	case model.Dismiss:
		s.dismiss(a.Kind)

	case model.Step, model.Wait, model.Retry, model.GiveUp:
		return s.move(action)
	case model.NewGame:
		return s.newGame(a.Length)
	case model.PlayDaily:
		return s.playDaily(a.Day)
	case model.PlayPractice:
		return s.playPractice()
	case model.RaceGhosts:
		return s.raceGhosts(a.ID)
	case model.Resume:
		return s.resume(i18n.Keyword(a.ID))
	case model.GoHome:
		s.goHome()

	case model.JoinPublic:
		return s.joinPublic(a.Mode)
	case model.OpenRoom:
		return s.openRoom(model.Plan{Mode: a.Mode, Length: a.Length})
	case model.JoinRoom:
		return s.joinRoom(a)
	case codeAsAnswer:
		return s.joinByAnswer(a.JoinRoom)
	case model.LeaveRoom:
		return s.leaveRoom()
	case model.EraseRoom:
		return s.eraseRoom(a.Code)
	case model.Say, model.StartRound, model.StopRound, model.SetPlan, model.SetLock, model.SetChat, model.SetMute,
		model.Kick, model.Readmit, model.Rename, model.ErasePerson, model.EraseRound, model.Finale,
		model.ShowRoom, model.ShowPeople:
		here, inRoom := s.place.(*roomPlace)
		if !inRoom {
			return i18n.NotInRoom
		}
		return here.do(s, action)

	case model.ShowProfile, model.ShowTop, model.ShowHistory, model.ShowReplay,
		model.ShowResults, model.ShowScores, model.ShowChart, model.ShowRooms:
		return s.showRecords(action)
	case model.ShowHelp:
		return s.showHelp(a)
	case model.ShowOnline:
		return s.showOnline(a)
	case model.ShowShare:
		return s.showShare(a)
	case model.ShowDevices:
		return s.showDevices(a)

	case model.SetName:
		return s.setName(a.Name)
	case model.OfferLink:
		return s.offerLink(a)
	case model.UseLink:
		return s.useLink(a)
	case model.Unlink:
		return s.unlink(a.ID)
	case model.SetBot:
		return s.setBot(a.On)
	case model.Forget:
		return s.forget(a.Name)
	case model.SetLanguage:
		return s.setLanguage(a.Lang)
	case model.SetPlain, model.SetCP949, model.SetAnimation:
		return s.setUpTerminal(action)

	case model.Administer:
		if !s.isAdmin() {
			return i18n.UnknownCommand
		}
		events, err := s.service.Admin.Do(admin.Actor{Context: s.ctx, Session: s.presence, Lang: s.lang}, a)
		if err == nil {
			s.report(a, s.say(i18n.GroupAdministering), model.StreamOf(events...))
		}
		return err
	default:
		return i18n.UnknownCommand
	}
	return nil
}

// move gives a step, a wait, a retry or a give-up to the current game.
func (s *Session) move(action model.Action) error {
	if here, inRoom := s.place.(*roomPlace); inRoom {
		return here.move(s, action)
	}
	solo, playing := s.place.(*soloPlace)
	if !playing {
		return wrongAnswer(i18n.NoGame)
	}
	switch a := action.(type) {
	case model.Step:
		return solo.play(s, model.Input(a.Side))
	case model.Retry:
		return solo.play(s, model.RetryInput)
	case model.GiveUp:
		return solo.play(s, model.GiveUpInput)
	}
	return wrongAnswer(i18n.WaitOnlyInSurvival.With(i18n.MoveChoices))
}

// wrongAnswer marks an error as the refusal of an answer to the prompt.
func wrongAnswer(err error) error {
	if errors.Is(err, game.ErrArgument) {
		return err
	}
	return fmt.Errorf("%w: %w", game.ErrArgument, err)
}

func (s *Session) isAdmin() bool { return s.client.Admin != nil && s.client.Admin() }

// isAnswer reports whether an action answers one of the game's prompts.
func isAnswer(action model.Action) bool {
	switch action.(type) {
	case model.NewGame, model.Step, model.Wait, model.Retry, model.GiveUp:
		return true
	}
	return false
}

// startsPlay reports whether the session stays open after this action as an ssh command.
func startsPlay(action model.Action) bool {
	switch action.(type) {
	case model.PlayDaily, model.PlayPractice, model.RaceGhosts, model.Resume, model.GoHome,
		model.JoinPublic, model.OpenRoom, model.JoinRoom, model.SetPlain, model.SetCP949:
		return true
	}
	return false
}

// worksLocally reports whether an action needs no server.
func worksLocally(action model.Action) bool {
	switch action.(type) {
	case model.Invalid, model.Quit, model.Recap, model.Dismiss, model.GoHome, model.ShowHelp,
		model.SetLanguage, model.SetPlain, model.SetCP949, model.SetAnimation:
		return true
	}
	return isAnswer(action)
}

// costOf returns how much of a player's command rate an action takes.
func costOf(action model.Action) int {
	switch action.(type) {
	case model.NewGame, model.Step, model.Wait, model.Retry, model.GiveUp,
		model.GoHome, model.Invalid, model.Quit, model.Recap, model.Administer:
		return 0
	case model.Say, model.Dismiss, model.LeaveRoom, model.StopRound, model.SetMute, model.Kick, model.Readmit, model.Rename,
		model.ShowHelp, model.ShowOnline, model.ShowRoom, model.ShowPeople, model.SetCP949:
		return 1
	}
	return databaseCost
}
