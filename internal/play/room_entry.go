package play

import (
	"errors"
	"strings"

	"glassbridge/internal/answer"
	"glassbridge/internal/command"
	"glassbridge/internal/limit"
	"glassbridge/internal/names"
	"glassbridge/internal/room"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

func roomEntryCommands() command.Table[*Session] {
	modes := strings.Join(room.ModeNames(), "|")
	return command.Table[*Session]{
		{Name: "race", Help: text.HelpRace, Plays: true, Costly: true, Run: quickMatch},
		{Name: "host", Usage: modes + " [LENGTH]", Help: text.HelpHost, Plays: true, Costly: true, Run: hostRoom},
		{Name: "join", Usage: "CODE [NAME]", Help: text.HelpJoin, Plays: true, Costly: true, Run: joinRoom},
		{Name: "watch", Usage: "CODE", Help: text.HelpWatch, Plays: true, Costly: true, Run: watchRoom},
		{Name: "leave", Help: text.HelpLeave, Run: leaveRoom},
	}
}

// seatName lets people type their real name, spaces and all.
func seatName(typed string) string { return strings.Join(strings.Fields(typed), "_") }

func seatRequest(s *Session) room.Request {
	return room.Request{Player: s.login.Player(), Name: s.login.Name(), Wake: s.face.Wake}
}

func quickMatch(s *Session, _ command.Args) (view.Report, error) {
	if here, ok := s.activity.(*roomActivity); ok && here.seen.Public && here.seen.You != "" {
		return nil, text.AlreadyHere
	}
	member, err := s.service.Rooms.QuickMatch(seatRequest(s))
	if err != nil {
		return nil, err
	}
	playInRoom(s, member, false)
	return nil, nil
}

func hostRoom(s *Session, args command.Args) (view.Report, error) {
	length := room.DefaultLength
	if args.Words[1] != "" {
		chosen, err := answer.Length(args.Words[1])
		if err != nil {
			return nil, text.AsMisuse(text.BadLength)
		}
		length = chosen
	}
	address := s.client.Address.Addr()
	opener := room.Opener{Client: s.limited(), Origin: limit.Origin(address)}
	member, err := s.service.Rooms.Host(room.ModeNamed(args.Words[0]), length, opener, seatRequest(s))
	if err != nil {
		return nil, err
	}
	s.service.Codes.Trust(address, member.Room().Code)
	playInRoom(s, member, true)
	return nil, nil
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
		name, err := names.Parse(seatName(typedName))
		if err != nil {
			return err
		}
		request.Name = name
		request.Chosen = true
	}
	return s.service.Codes.TryRoom(s.client.Address.Addr(), typedCode, func(code, token string) error {
		r := s.service.Rooms.Find(code)
		if r == nil {
			return text.NoSuchRoom
		}
		if !watch {
			request.Token = token
		}
		return join(s, r, request)
	})
}

func join(s *Session, r *room.Room, request room.Request) error {
	here, inRoom := s.activity.(*roomActivity)
	inRoom = inRoom && here.member.Room() == r
	if inRoom && here.satisfies(request) {
		return text.AlreadyHere
	}
	member, err := r.Join(request)
	switch {
	case errors.Is(err, room.ErrNeedsName):
		s.enter(&nameActivity{session: s, code: r.Code})
		return nil
	case err != nil:
		return err
	case inRoom && !request.Watch && !here.seen.Host:
		here.member.Leave() // they have moved to another seat
	}
	playInRoom(s, member, false)
	alias := s.presence.Alias()
	if request.Chosen && request.Token == "" && request.Player.Guest() && names.Key(alias) != names.Key(request.Name) {
		s.out.tell(s.out.say(text.NameInUse, alias, r.Code, request.Name))
	}
	return nil
}

// satisfies reports whether the session has what a request to its own room asks for.
func (a *roomActivity) satisfies(request room.Request) bool {
	watching := a.seen.You == ""
	sameName := !request.Chosen || names.Key(request.Name) == names.Key(a.seen.You)
	return request.Token == "" && request.Watch == watching && sameName
}

// returnToSeat takes back a seat that was left for something else, if one still waits.
func returnToSeat(s *Session) bool {
	waiting := s.waitingSeat
	if waiting == nil {
		return false
	}
	s.waitingSeat = nil
	member, err := waiting.Rejoin()
	if err != nil {
		return false
	}
	playInRoom(s, member, false)
	return true
}

func leaveRoom(s *Session, _ command.Args) (view.Report, error) {
	switch current := s.activity.(type) {
	case *roomActivity:
		current.member.Leave()
	case *nameActivity:
	default:
		return nil, text.NotInRoom
	}
	s.askLength()
	return view.Say(s.out.say(text.RoomLeft)), nil
}

// nameActivity asks a student's name before they join a class.
type nameActivity struct {
	session *Session
	code    string
}

func (a *nameActivity) step() error {
	s := a.session
	return s.dialogue.Ask(s.out.say(text.AskName), func(line string) error {
		if line == "" {
			return answer.Wrong(text.NameLength)
		}
		if err := enterRoom(s, a.code, line, false); err != nil {
			return answer.Wrong(s.inWords(err))
		}
		return nil
	})
}

func (a *nameActivity) describe(state *view.State) {
	state.Title = a.code
	state.Hint = a.session.out.say(text.AboutClass)
}

func (*nameActivity) asks() view.Prompt { return view.NamePrompt }
func (*nameActivity) recap()            {}
func (*nameActivity) busy() bool        { return true }
func (*nameActivity) leave(bool)        {}
