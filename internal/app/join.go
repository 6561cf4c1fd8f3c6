package app

import (
	"errors"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/model"
	"glassbridge/internal/room"
)

func (s *Session) visitor() room.Visitor {
	return room.Visitor{
		Identity: s.login.Player(), Session: s.id, Name: s.login.Name(),
		Client: s.limited(), Origin: limit.Origin(s.client.Address.Addr()),
		Wake: s.ui.Wake, Bot: s.login.Bot, AllowGame: s.login.AllowGame, AllowName: s.service.Admin.Blocked.Check,
	}
}

func (s *Session) joinPublic(mode model.Mode) error {
	if here, inRoom := s.place.(*roomPlace); inRoom && here.view.Public && here.view.Mode == mode && !here.view.You.Watching {
		if here.view.You.Playing || here.view.Phase != model.PhasePlaying {
			return i18n.AlreadyHere
		}
		// Someone with nothing left to do in a running round need not wait for its end.
		here.release()
	}
	member, err := s.service.Rooms.JoinPublic(s.ctx, s.visitor(), mode)
	if err == nil {
		s.enterRoom(member, false)
	}
	return err
}

func (s *Session) openRoom(plan model.Plan) error {
	member, err := s.service.Rooms.Open(s.ctx, s.visitor(), plan)
	if err != nil {
		return err
	}
	s.service.Admin.Codes.Trust(s.client.Address.Addr(), member.Code())
	old, inRoom := s.place.(*roomPlace)
	next := s.enterRoom(member, true)
	if inRoom && old.hasCompany() { // they may have meant to take everyone along
		s.news(s.describe(s.suggest(i18n.NextHint.With(old.view.Code), model.SetPlan{Mode: plan.Mode, Length: next.view.Length})))
	}
	return nil
}

func (s *Session) joinRoom(a model.JoinRoom) error {
	a = withPIN(a)
	a.Watch = a.Watch || s.ui.Device() == model.Projector
	if here, inRoom := s.place.(*roomPlace); inRoom && here.satisfies(a) {
		return i18n.AlreadyHere
	}
	var member *room.Member
	join := func() (err error) {
		member, err = s.service.Rooms.Join(s.ctx, s.visitor(), a)
		return err
	}
	guard, from := s.service.Admin.Codes, s.client.Address.Addr()
	err := guard.TryRoom(from, a.Code, func(string, string) error {
		if a.PIN != "" {
			return guard.TryPIN(from, join)
		}
		return join()
	})
	if needed, ok := errors.AsType[*room.NameNeeded](err); ok {
		if _, asked := s.place.(*namePlace); asked && needed.Readmitted && a.Name != "" {
			return i18n.NameKicked
		}
		s.enter(&namePlace{request: a, NameNeeded: *needed})
		s.place.recap(s)
		return nil
	}
	if err != nil {
		return s.deadEnd(a, err)
	}
	here := s.enterRoom(member, false)
	you := here.view.You
	s.keepPIN(member.Code(), you.PIN)
	switch {
	case member.Namesake() != "":
		s.announce(model.Tip, i18n.NameInUse.With(you.Name))
	case model.IsGeneratedName(you.Name) && !you.Teacher && !you.Watching:
		s.announce(model.Tip, i18n.NameHint, s.nameOffer())
	}
	return nil
}

// keepPIN notes a PIN that a room has given or accepted, in place of an earlier room's.
func (s *Session) keepPIN(code, pin string) {
	if pin != "" {
		s.pins = map[string]string{code: pin}
	}
}

// deadEnd handles a room's refusal by offering what the player can do next.
func (s *Session) deadEnd(a model.JoinRoom, why error) error {
	var offers []model.Offer
	switch {
	case errors.Is(why, i18n.RoomEnded):
		s.keepPIN(roomCode(a.Code), a.PIN)
		offers, _ = s.service.Records.RoomOffers(s.asker(), a.Code) // if the store fails, there are no offers
		why = s.suggest(why, actionsOf(offers)...)
	case isAny(why, i18n.RoomLocked, i18n.RoomFull):
		offers = append(offers, s.offer(model.MainGroup, a, i18n.OfferTryAgain))
	case errors.Is(why, i18n.NoSuchRoom):
		offers = append(offers, asking(s.offer(model.MainGroup, model.JoinRoom{}, i18n.OfferJoin), s.say(i18n.AskRoomCode)))
	case !errors.Is(why, i18n.Kicked):
		return why
	}
	if s.onPage() {
		s.post(model.DeadEnd, why, offers...)
	}
	return why
}

// codeAsAnswer is a room's code, typed in place of a length.
type codeAsAnswer struct{ model.JoinRoom }

func (s *Session) joinByAnswer(a model.JoinRoom) error {
	err := s.joinRoom(a)
	if errors.Is(err, i18n.NoSuchRoom) {
		s.dismiss(model.DeadEnd)
		return wrongAnswer(i18n.NeitherLengthNorCode.With(i18n.BadLength))
	}
	return err
}

func (s *Session) leaveRoom() error {
	switch here := s.place.(type) {
	case *roomPlace:
		here.release()
	case *namePlace:
	case *soloPlace:
		if here.ghosts == nil {
			return i18n.NotInRoom
		}
		s.goHome() // a ghost race looks like a room
		return nil
	default:
		return i18n.NotInRoom
	}
	s.enter(&homePlace{})
	s.narrate(s.say(i18n.RoomLeft))
	return nil
}

func (s *Session) eraseRoom(code string) error {
	if here, inRoom := s.place.(*roomPlace); inRoom && here.view.You.Owner && roomCode(code) == here.view.Code {
		code = here.view.You.HostCode
	}
	err := s.service.Admin.Codes.TryRoom(s.client.Address.Addr(), code, func(string, string) error {
		return s.service.Rooms.EraseRoom(s.ctx, room.Reader{Player: s.login.Player().ID, Session: s.id}, code)
	})
	s.agenda.stale = true
	return s.confirmErasure(err)
}

func (s *Session) confirmErasure(err error) error {
	switch {
	case err == nil:
		s.reply(s.say(i18n.ResultsErased))
	case errors.Is(err, i18n.EraseDelayed):
		s.reply(s.say(i18n.ResultsErased) + " " + s.say(i18n.StillErasing))
	default:
		return err
	}
	return nil
}

// namePlace asks who someone is before they join a room.
type namePlace struct {
	room.NameNeeded
	request model.JoinRoom // its PIN, if any, is that of a guest who was readmitted
}

// answer takes a name, a name and a PIN, or the host code of a teacher who came by the class's link.
func (p *namePlace) answer(line string) model.JoinRoom {
	if code, token, _ := room.SplitCode(i18n.Fold(line)); code == roomCode(p.request.Code) && token != "" {
		return model.JoinRoom{Code: i18n.Fold(line)}
	}
	return model.JoinRoom{Code: p.request.Code, Name: line, PIN: p.request.PIN}
}

// withPIN splits a trailing PIN off the name.
func withPIN(a model.JoinRoom) model.JoinRoom {
	words := strings.Fields(a.Name)
	if last := len(words) - 1; last > 0 && a.PIN == "" && isPIN(i18n.Fold(words[last])) {
		a.Name, a.PIN = strings.Join(words[:last], " "), i18n.Fold(words[last])
	}
	return a
}

func isPIN(word string) bool { return len(word) == 4 && strings.Trim(word, "0123456789") == "" }

func (p *namePlace) fill(s *Session, state *model.State) {
	state.Prompt = model.NamePrompt
	state.Title = roomCode(p.request.Code)
	state.Hint = s.say(pick(p.Readmitted, i18n.ReadmittedHint, i18n.AboutClass))
	state.Back = back(p.request)
	label := i18n.OfferEnter
	if p.Known != "" {
		label = i18n.OfferSomeoneElse
		add(state, byDefault(s.offer(model.MainGroup, model.JoinRoom{Code: p.request.Code, Name: p.Known}, i18n.OfferContinueAs, p.Known)))
	}
	add(state, asking(s.offer(model.MainGroup, p.answer(""), label), s.say(i18n.AskName)))
}

func (p *namePlace) recap(s *Session) {
	if p.Readmitted {
		s.narrate(s.say(i18n.ReadmittedHint))
	}
}

func (*namePlace) poll(*Session)         {}
func (*namePlace) busy(*Session) bool    { return true }
func (*namePlace) leave(*Session, error) {}
