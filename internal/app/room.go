package app

import (
	"errors"
	"slices"

	"glassbridge/internal/admin"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/room"
)

// Chat has a lower rate than commands, since everyone in the room reads it.
const (
	chatBurst     = 5
	chatPerSecond = 1
)

// roomPlace is a session in a room, as a player, a teacher or a watcher.
type roomPlace struct {
	member   *room.Member
	view     room.View
	title    string
	link     string
	invites  []string
	released bool // the seat has been given up

	news    []room.News         // not told yet
	stepped bool                // the player's own step is not shown yet
	chose   bool                // their choice in a beat is not confirmed yet
	turn    int                 // the last turn or beat that was announced
	pushed  model.ParticipantID // who was last announced as next to be pushed
	outcome *room.Outcome
	result  *result // the last result shown, made from outcome
}

// enterRoom leaves the present place for a room, which the session may just have opened.
func (s *Session) enterRoom(member *room.Member, opened bool) *roomPlace {
	if old, inRoom := s.place.(*roomPlace); inRoom && (old.view.Code == member.Code() || !old.view.You.Playing && !old.isTeaching()) {
		old.release() // so that nobody waits for a host who has moved on
	}
	if seat := s.agenda.guestSeat; seat != nil && roomCode(seat.Back.Code) == member.Code() {
		s.agenda.guestSeat = nil
	}
	// Wait until the seat would survive a crash. If the disk fails, the room still works.
	_ = member.Saved().Wait(s.ctx)
	p := &roomPlace{member: member, view: member.Peek()}
	if outcome := p.view.Outcome; outcome != nil && !p.shows(outcome.Round) {
		p.outcome = outcome // of an earlier round
	}
	s.enter(p)
	p.publish(s)
	p.buildHeading(s)
	p.introduce(s, opened)
	if you := p.view.You; you.Owner && s.guest() && s.ui.Device() != model.Projector {
		words := s.suggest(i18n.HostCode.With(you.HostCode), model.JoinRoom{Code: you.HostCode})
		s.emit(model.Text{Role: model.Private, Text: s.describe(words)})
	}
	if p.view.You.Playing || p.sharesGame() {
		s.showMap(p.view.Game)
	}
	for _, line := range p.view.Chat {
		s.emit(line)
	}
	return p
}

// publish records the session's room and name for the administrators' list.
func (p *roomPlace) publish(s *Session) {
	s.presence.SetSeat(admin.Seat{Member: p.member, Code: p.view.Code, Name: p.view.You.Name})
}

// shows reports whether a round is running, or its results are on display.
func (p *roomPlace) shows(round int) bool {
	return round == p.view.Round && p.view.Phase != model.PhaseWaiting
}

// sharesGame reports whether everyone is on one bridge.
func (p *roomPlace) sharesGame() bool {
	return p.view.Mode == model.Relay || p.view.Mode == model.Survival
}

func (p *roomPlace) hasCompany() bool {
	you := p.view.You
	return you.Host && slices.ContainsFunc(p.view.Seats, func(other model.Person) bool { return other.ID != you.ID })
}

// isTeaching reports whether the member leads a class that has pupils or past rounds.
func (p *roomPlace) isTeaching() bool {
	return p.view.You.Teacher && (p.hasCompany() || p.view.Round > 0)
}

// awaitsRivals reports whether the member is in a public race that has too few players to start.
func (p *roomPlace) awaitsRivals() bool {
	return p.view.Public && p.view.Mode == model.Race && p.view.Phase != model.PhasePlaying && p.view.StartsIn == 0
}

// satisfies reports whether the member already has what a request asks for.
func (p *roomPlace) satisfies(a model.JoinRoom) bool {
	you := p.view.You
	code, token, _ := room.SplitCode(i18n.Fold(a.Code))
	sameName := a.Name == "" || model.RoomNameKey(a.Name) == model.RoomNameKey(you.Name)
	return code == p.view.Code && (token == "" || you.Owner) && a.Watch == you.Watching && sameName
}

func (p *roomPlace) move(s *Session, action model.Action) error {
	if err := p.member.Do(s.ctx, action); err != nil {
		return err
	}
	_, p.stepped = action.(model.Step)
	p.chose = p.view.Mode == model.Survival
	return nil
}

// do runs an action that needs a room.
func (p *roomPlace) do(s *Session, action model.Action) error {
	switch a := action.(type) {
	case model.ShowRoom:
		return p.showRoom(s, a)
	case model.ShowPeople:
		return p.showPeople(s, a)
	case model.Say:
		return p.chat(s, a)
	case model.StartRound, model.StopRound, model.Finale:
		return p.member.Do(s.ctx, a)
	case model.ErasePerson, model.EraseRound:
		return s.confirmErasure(p.member.Do(s.ctx, a))
	case model.Rename:
		if err := s.service.Admin.Blocked.Check(a.Name); err != nil {
			return err
		}
	}
	if err := p.change(s, action); err != nil {
		return err
	}
	// The room's news confirms the other changes. A reply would cover a projector.
	switch a := action.(type) {
	case model.SetMute:
		s.news(s.say(pick(a.On, i18n.SeatMuted, i18n.SeatUnmuted)))
	case model.Rename:
		s.news(s.say(pick(a.Merge, i18n.SeatsMerged, i18n.SeatRenamed), i18n.Clean(a.Name)))
	}
	return nil
}

// change applies an action and waits until it is saved.
func (p *roomPlace) change(s *Session, action model.Action) error {
	err := p.member.Do(s.ctx, action)
	if err == nil && p.member.Saved().Wait(s.ctx) != nil {
		return i18n.RoomNotSaved
	}
	return err
}

func (p *roomPlace) chat(s *Session, a model.Say) error {
	service, now := s.service, s.service.Clock.Now()
	if service.chatRate.Empty(s.limited(), now) {
		return i18n.ChatRate
	}
	if err := service.Admin.CheckChat(s.presence, a.Text); err != nil {
		return err
	}
	err := p.member.Do(s.ctx, a)
	if err == nil {
		service.chatRate.Take(s.limited(), 1, now)
	}
	return err
}

// setName renames the participant. In a public room it also sets the player's public
// name. In a private room it does so if that name is free, and in a class never.
func (p *roomPlace) setName(s *Session, typed string) error {
	if p.view.Public {
		if _, err := s.rename(typed); err != nil {
			return err
		}
	}
	if err := p.change(s, model.SetName{Name: typed}); err != nil {
		return err
	}
	name := p.member.Peek().You.Name
	if !p.view.Public && p.view.Mode != model.Class && p.view.NextPlan.Mode != model.Class {
		_, _ = s.rename(name) // the name in the room is kept either way
	}
	s.dismiss(model.Tip)
	s.reply(s.say(pick(name == s.login.Name(), i18n.Named, i18n.NamedInRoom), name))
	return nil
}

func (p *roomPlace) poll(s *Session) {
	view, err := p.member.Look()
	if err != nil {
		p.removed(s, err)
		return
	}
	replanned := view.Plan != p.view.Plan
	p.view, p.news = view, append(p.news, view.News...)
	if replanned {
		p.buildHeading(s)
	}
	p.publish(s)
	if p.stepped && !p.sharesGame() {
		s.showMap(view.Game)
	}
	if p.chose {
		p.tellChoice(s)
	}
	p.stepped, p.chose = false, false
	if p.hasNewOutcome() {
		p.tell(s, p.newsBeforeResult())
		if s.showFirst() {
			return
		}
		p.finish(s)
	}
	p.tell(s, len(p.news))
	p.tellTurn(s)
	s.presence.SetPlaying(view.You.Playing)
	switch {
	case s.service.Admin.Online.Draining() && view.Phase != model.PhasePlaying:
		s.end(i18n.Stopped)
	case view.Regroup:
		p.regroup(s)
	}
}

func (p *roomPlace) hasNewOutcome() bool {
	return p.view.Outcome != nil && (p.outcome == nil || p.outcome.Game.ID != p.view.Outcome.Game.ID)
}

// newsBeforeResult counts the waiting news that must be shown before the player's result.
// There is none if the player's own step ended the game.
func (p *roomPlace) newsBeforeResult() int {
	is := func(kind room.NewsKind) func(room.News) bool { return func(n room.News) bool { return n.Kind == kind } }
	if !p.sharesGame() && !slices.ContainsFunc(p.news, is(room.Started)) {
		return 0
	}
	if end := slices.IndexFunc(p.news, is(room.Ended)); end >= 0 {
		return end
	}
	return len(p.news)
}

// finish shows the player's result once it is on disk.
func (p *roomPlace) finish(s *Session) {
	outcome := p.view.Outcome
	problem := s.awaitSave(outcome.Saved)
	if outcome.Refusal != nil {
		problem = s.saveProblem(outcome.Refusal)
	}
	detail := i18n.Details.With(outcome.Game.Slips, i18n.Stopwatch(outcome.Game.Millis))
	if own, found := p.ownStanding(); found && outcome.Game.Mode == model.Survival {
		detail = i18n.SurvivalStake.With(own.Lives, own.Prize)
	}
	p.outcome = outcome
	p.result = &result{record: outcome.Game, status: outcome.Status, details: []error{detail}, stored: problem == nil && !s.guest()}
	s.login.AddRoomGame(outcome.Game)
	s.showResult(p.result, problem)
	if p.view.Public && p.view.Mode == model.Survival && p.view.Phase == model.PhasePlaying {
		s.narrateNews(s.say(i18n.EnterPlaysAgain))
	}
}

func (p *roomPlace) ownStanding() (model.Standing, bool) {
	i := slices.IndexFunc(p.view.Standings, func(other model.Standing) bool { return other.ID == p.view.You.ID })
	if i < 0 {
		return model.Standing{}, false
	}
	return p.view.Standings[i], true
}

// resultStands reports whether the player's result belongs to the round that is shown.
func (p *roomPlace) resultStands() bool {
	return p.result != nil && p.shows(p.outcome.Round) && !p.view.You.Playing // a merge can hand back an unfinished game
}

// removed handles a membership that the room ended, as by a kick.
func (p *roomPlace) removed(s *Session, why error) {
	wasPlaying := p.view.You.Playing
	if p.view = p.member.Peek(); wasPlaying && p.hasNewOutcome() {
		p.finish(s)
	}
	if errors.Is(why, i18n.HostCodeRenewed) {
		s.end(why)
		return
	}
	p.release()
	s.enter(&homePlace{})
	switch {
	case errors.Is(why, i18n.SeatMoved):
		s.announce(model.TakenOver, why)
	case errors.Is(why, i18n.Kicked):
		s.announce(model.KickedOut, why)
	default:
		s.announce(model.DeadEnd, why)
	}
}

// regroup moves someone who is alone in a public room to the one where others wait.
func (p *roomPlace) regroup(s *Session) {
	p.release()
	s.enter(&homePlace{})
	if err := s.forPlayer(s.joinPublic(p.view.Mode)); err != nil {
		s.fail(err)
	}
	s.more = true
}

func (p *roomPlace) fill(s *Session, state *model.State) {
	view := p.view
	view.Status, view.Link, view.Invites = p.status(s), p.link, p.invites
	if s.ui.Device() == model.Projector {
		view.You.PIN, view.You.HostCode, view.People = "", "", nil
	}
	state.Room = &view.Room
	state.Player.Name = view.You.Name
	state.Title = p.title
	state.Back = back(view.Back)
	if view.Game.Size > 0 {
		state.Game = &model.Game{Status: view.Game, ID: view.GameID, Mode: view.Mode}
	}
	switch {
	case !view.You.MayMove:
	case p.sharesGame(): // nobody is asked whether to try again
		state.Prompt = model.MovePrompt
	default:
		state.Prompt = prompts[view.Game.State]
	}
	if p.resultStands() {
		state.Summary = p.result.summary(s)
	}
	s.offerAnswers(state)
	p.offer(s, state)
}

func (p *roomPlace) recap(s *Session) {
	p.turn = 0
	p.introduce(s, false)
	if p.resultStands() {
		s.sendResult(p.result)
	} else {
		s.showMap(p.view.Game)
	}
}

func (p *roomPlace) busy(*Session) bool { return p.view.You.Playing }

// release gives the seat up.
func (p *roomPlace) release() {
	p.released = true
	p.member.Leave()
}

// leave gives up the seat, unless the member is playing, is the host, or is disconnecting.
func (p *roomPlace) leave(s *Session, why error) {
	s.presence.SetSeat(admin.Seat{})
	you := p.view.You
	switch {
	case p.released:
	case why != nil:
		p.disconnect(s, why)
	case you.Playing || you.Host:
		p.member.StepOut()
		s.agenda.guestSeat = &room.Seat{Back: p.view.Back, Plan: p.view.Plan, Playing: you.Playing}
		s.narrate(s.describe(s.suggest(i18n.SeatWaits.With(p.view.Code), model.Resume{})))
	default:
		p.release()
	}
}

// disconnect ends the membership of a session that is closing, and says how to come back.
func (p *roomPlace) disconnect(s *Session, why error) {
	p.view = p.member.Peek()
	stopping := errors.Is(why, i18n.Stopped)
	switch {
	case stopping:
		p.member.Pause()
	case errors.Is(why, ErrQuit):
		p.member.Quit()
	default:
		p.member.Drop()
	}
	// An earlier round's result could be mistaken for this one's. A public room is the
	// exception: its rounds start automatically, so the player still wants that result.
	if p.view.Phase == model.PhasePlaying && !p.resultStands() && !p.view.Public {
		s.lastResult = nil
	}
	if stopping && p.view.Phase == model.PhasePlaying {
		s.news(s.say(i18n.RoundPaused, p.view.Round))
	} else if stopping {
		s.news(s.say(i18n.RoomPaused))
	}
	// A guest needs their PIN or host code however they leave. Others are told only if they did not choose to go.
	needsSecret := (p.view.You.PIN != "" || p.view.You.Owner && s.guest()) && !errors.Is(why, i18n.HostCodeRenewed)
	if needsSecret && s.ui.Device() != model.Projector || !p.view.Public && (stopping || errors.Is(why, i18n.Idle)) {
		way := p.view.Back
		if p.view.You.Owner && way.Code != p.view.Code && p.view.You.Teacher && s.view() == model.ScreenView {
			way.Code = p.view.Code + "-" + s.say(i18n.HostCodeStandIn) // the class can read this terminal
		}
		s.news(s.say(i18n.WayBack, s.wayBack(way)))
	}
}
