package app

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"glassbridge/internal/answer"
	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/model"
	"glassbridge/internal/room"
	"glassbridge/internal/view"
)

func roomEntryCommands() command.Table[*Session] {
	return command.Table[*Session]{
		{Name: "race", Help: i18n.HelpRace, Plays: true, Costly: true, Run: quickMatch},
		{Name: "host", Usage: planUsage(), Example: "race 8", Help: i18n.HelpHost, Plays: true, Costly: true, Run: hostRoom},
		{Name: "join", Usage: "CODE [NAME]", Example: "7KQ2MX Mina", Help: i18n.HelpJoin, Plays: true, Costly: true, Run: joinRoom},
		{Name: "watch", Usage: "CODE", Example: "7KQ2MX", Help: i18n.HelpWatch, Plays: true, Costly: true, Run: watchRoom},
		{Name: "leave", Help: i18n.HelpLeave, Run: leaveRoom},
	}.In(command.Together)
}

// seatName lets people type their real name, spaces and all.
func seatName(typed string) string { return strings.Join(strings.Fields(typed), "_") }

func seatRequest(s *Session) room.Request {
	return room.Request{
		Player: s.login.Player(), Name: s.login.Name(), Bot: s.login.Bot,
		Wake: s.face.Wake, Probe: s.client.Probe, AllowGame: s.login.AllowGame,
	}
}

func roomOpener(s *Session) room.Opener {
	return room.Opener{Client: s.limited(), Origin: limit.Origin(s.client.Address.Addr())}
}

func quickMatch(s *Session, _ command.Args) (view.Report, error) {
	if here, ok := s.activity.(*roomActivity); ok && here.seen.Public && here.seen.You != "" {
		// One who has nothing to do in a running round need not wait for its end.
		if here.seen.Playing || here.seen.Phase != view.Playing {
			return nil, i18n.AlreadyHere
		}
	}
	return nil, joinPublicRace(s)
}

func joinPublicRace(s *Session) error {
	member, err := s.service.Rooms.QuickMatch(s.ctx, seatRequest(s))
	if err != nil {
		return err
	}
	playInRoom(s, member, false)
	return nil
}

func hostRoom(s *Session, args command.Args) (view.Report, error) {
	plan, err := parsePlan(args)
	if err != nil {
		return nil, err
	}
	plan.Length = cmp.Or(plan.Length, room.DefaultLength)
	member, err := s.service.Rooms.Host(plan, roomOpener(s), seatRequest(s))
	if err != nil {
		return nil, err
	}
	s.service.Codes.Trust(s.client.Address.Addr(), member.Room().Code)
	abandoned := hostedCompany(s)
	playInRoom(s, member, true)
	if abandoned != "" {
		s.out.news(s.out.say(i18n.NextHint, abandoned, plan.Mode.Name, plan.Length))
	}
	return nil, nil
}

// hostedCompany returns the code of the room that the session hosts, if others are in it.
func hostedCompany(s *Session) string {
	here, ok := s.activity.(*roomActivity)
	if !ok {
		return ""
	}
	seen := here.member.Peek()
	someoneElse := func(p *view.Player) bool { return p.Name != seen.You }
	if !seen.Host || !slices.ContainsFunc(seen.Players, someoneElse) {
		return ""
	}
	return seen.Code
}

func joinRoom(s *Session, args command.Args) (view.Report, error) {
	return nil, enterRoom(s, args.Words[0], args.Words[1], false)
}

func watchRoom(s *Session, args command.Args) (view.Report, error) {
	return nil, enterRoom(s, args.Words[0], "", true)
}

func enterRoom(s *Session, typedCode, typedName string, watch bool) error {
	request := seatRequest(s)
	request.Watch = watch
	if typedName != "" {
		name, err := model.ParseName(seatName(typedName))
		if err != nil {
			return err
		}
		request.Name = name
		request.Chosen = true
		request.NameRefusal = s.service.Blocked.Check(name)
	}
	return s.service.Codes.TryRoom(s.client.Address.Addr(), typedCode, func(code, token string) error {
		r := s.service.Rooms.Find(code)
		if r == nil {
			return reopenRoom(s, code, request)
		}
		if !watch {
			request.Token = token
		}
		return join(s, r, request)
	})
}

func reopenRoom(s *Session, code string, request room.Request) error {
	member, err := s.service.Rooms.Reopen(s.ctx, code, roomOpener(s), request)
	if err != nil {
		return err
	}
	playInRoom(s, member, true)
	return nil
}

func join(s *Session, r *room.Room, request room.Request) error {
	here, inRoom := s.activity.(*roomActivity)
	inRoom = inRoom && here.member.Room() == r
	if inRoom && satisfies(&here.seen, request) {
		return i18n.AlreadyHere
	}
	member, err := r.Join(s.ctx, request)
	switch {
	case errors.Is(err, room.ErrNeedsName):
		s.enter(&nameActivity{session: s, code: r.Code})
		remindAbsentHost(s, r)
		return nil
	case errors.Is(err, i18n.RoomLocked) && request.Player.Guest() && r.AwaitsGuestHost():
		return i18n.LockedOutHost
	case err != nil:
		return err
	case inRoom && !request.Watch && !here.seen.Host:
		here.member.Leave() // they have moved to another seat
	}
	_, askedName := s.activity.(*nameActivity)
	arrived := playInRoom(s, member, false)
	suggestName(arrived)
	if !askedName && !request.Watch {
		remindAbsentHost(s, r)
	}
	alias := arrived.seen.You
	if request.Chosen && request.Token == "" && request.Player.Guest() && model.NameKey(alias) != model.NameKey(request.Name) {
		s.out.tell(s.out.say(i18n.NameInUse, alias))
	}
	return nil
}

// remindAbsentHost tells a guest how a host comes back, since they may be the one that the room misses.
func remindAbsentHost(s *Session, r *room.Room) {
	if s.login.Player().Guest() && r.AwaitsGuestHost() {
		s.out.news(s.out.say(i18n.HostCodeReminder, r.Code))
	}
}

// satisfies reports whether a member has what a request to their own room asks for.
func satisfies(seen *room.View, request room.Request) bool {
	watching := seen.You == ""
	sameName := !request.Chosen || model.NameKey(request.Name) == model.NameKey(seen.You)
	return request.Token == "" && request.Watch == watching && sameName
}

func leaveRoom(s *Session, args command.Args) (view.Report, error) {
	switch current := s.activity.(type) {
	case *roomActivity:
		current.member.Leave()
	case *nameActivity:
	case *soloActivity:
		if current.race == nil {
			return nil, i18n.NotInRoom
		}
		return goHome(s, args) // a ghost race looks like a room
	default:
		return nil, i18n.NotInRoom
	}
	s.askLength()
	return view.Say(s.out.say(i18n.RoomLeft)), nil
}

// nameActivity asks a student's name before they join a class.
type nameActivity struct {
	session *Session
	code    string
}

func (a *nameActivity) step() error {
	s := a.session
	return s.dialogue.Ask(s.out.say(i18n.AskName), func(line string) error {
		if err := a.answer(line); err != nil {
			return answer.Wrong(s.inWords(err))
		}
		return nil
	})
}

// answer takes a name, or the host code of a teacher who came by the students' line.
func (a *nameActivity) answer(line string) error {
	if line == "" {
		return i18n.NameLength
	}
	if code, token, _ := room.SplitCode(line); code == a.code && token != "" {
		return enterRoom(a.session, line, "", false)
	}
	return enterRoom(a.session, a.code, line, false)
}

func (a *nameActivity) describe(state *view.State) {
	state.Title = a.code
	state.Hint = a.session.out.say(i18n.AboutClass)
}

func (*nameActivity) asks() view.Prompt { return view.NamePrompt }
func (*nameActivity) refresh()          {}
func (*nameActivity) recap()            {}
func (*nameActivity) busy() bool        { return true }
func (*nameActivity) leave(bool)        {}
