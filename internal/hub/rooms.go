package hub

import (
	"errors"
	"fmt"
	"strings"

	"glassbridge/internal/answer"
	"glassbridge/internal/names"
	"glassbridge/internal/room"
	"glassbridge/internal/screen"
	"glassbridge/internal/text"
)

const (
	chatBurst     = 5
	chatPerSecond = 1
)

// inRoom makes a command that needs a session in a room.
func inRoom(run func(*seat, call) error) func(*visit, call) error {
	return func(v *visit, c call) error {
		s, seated := v.activity.(*seat)
		if !seated {
			return text.NotInRoom
		}
		return run(s, c)
	}
}

// roomName lets people type their real name, spaces and all.
func roomName(typed string) string { return strings.Join(strings.Fields(typed), "_") }

func (v *visit) guest() room.Guest {
	return room.Guest{Key: v.Key, Name: v.account.name(), Wake: v.Conn.Wake}
}

func (v *visit) race(call) error {
	if s, seated := v.activity.(*seat); seated && s.view.Public && s.view.You != "" {
		return text.AlreadyHere
	}
	member, err := v.hub.rooms.QuickMatch(v.guest())
	if err == nil {
		v.takeSeat(member, false)
	}
	return err
}

func (v *visit) host(c call) error {
	length := room.DefaultLength
	if c.args[1] != "" {
		var err error
		if length, err = answer.Length(c.args[1]); err != nil {
			return errors.Join(text.BadLength, errMisused)
		}
	}
	opener := room.Identity{Player: v.identity(), Origin: v.origin()}
	member, err := v.hub.rooms.Host(room.ModeNamed(c.args[0]), length, opener, v.guest())
	if err == nil {
		v.trustCode(member.Room().Code)
		v.takeSeat(member, true)
	}
	return err
}

func (v *visit) join(c call) error  { return v.enterRoom(c.args[0], c.args[1], false) }
func (v *visit) watch(c call) error { return v.enterRoom(c.args[0], "", true) }

func (v *visit) enterRoom(typedCode, typedName string, watch bool) (err error) {
	guest := v.guest()
	if guest.Watch, guest.Chose = watch, typedName != ""; guest.Chose {
		if guest.Name, err = names.Parse(roomName(typedName)); err != nil {
			return err
		}
	}
	return v.withCode(typedCode, func(code, token string) error {
		r := v.hub.rooms.Find(code)
		if r == nil {
			return text.NoSuchRoom
		}
		here, _ := v.activity.(*seat)
		if here != nil && here.member.Room() != r {
			here = nil
		}
		if here != nil && token == "" && watch == (here.view.You == "") && (!guest.Chose || names.Key(guest.Name) == names.Key(here.view.You)) {
			return text.AlreadyHere
		}
		if !watch {
			guest.Token = token
		}
		member, err := r.Join(guest)
		switch {
		case errors.Is(err, text.AskName):
			v.enter(&naming{visit: v, code: code})
			return nil
		case err != nil:
			return err
		case here != nil && !watch && here.view.HostCode == "":
			here.member.Leave() // they have moved to another seat
		}
		v.takeSeat(member, false)
		if alias := v.alias(); guest.Chose && token == "" && v.Key == "" && names.Key(alias) != names.Key(guest.Name) {
			return v.report(v.say(text.NameInUse, alias, code, guest.Name))
		}
		return nil
	})
}

func (v *visit) leaveRoom(call) error {
	switch current := v.activity.(type) {
	case *seat:
		current.member.Leave()
	case *naming:
	default:
		return text.NotInRoom
	}
	v.enter(&solo{visit: v})
	return v.report(v.say(text.RoomLeft))
}

func (s *seat) chat(c call) error {
	v := s.visit
	if v.hub.chat.Empty(v.identity(), v.hub.Clock.Now()) {
		return text.ChatRate
	}
	err := s.member.Say(c.args[0])
	if err == nil {
		v.hub.chat.Take(v.identity(), 1, v.hub.Clock.Now())
	}
	return err
}

// invites returns the lines that bring someone into a room, the best first.
func (v *visit) invites(r *room.Room) (lines []string) {
	door := v.Door()
	port, command := "", "join "+r.Code
	if door.SSH != 22 {
		port = fmt.Sprintf("-p %d ", door.SSH)
	}
	ssh := fmt.Sprintf("ssh %s%s@%s", port, r.Code, door.Host)
	if r.Public {
		ssh, command = fmt.Sprintf("ssh -t %s%s race", port, door.Host), "race"
	}
	if door.SSH != 0 {
		lines = append(lines, ssh)
	}
	if door.Telnet != 0 {
		lines = append(lines, v.say(text.JoinByTelnet, fmt.Sprintf("telnet %s %d", door.Host, door.Telnet), command))
	}
	return lines
}

// naming asks a student's name at the door of a class.
type naming struct {
	visit *visit
	code  string
}

func (n *naming) step() error {
	v := n.visit
	return v.dialogue.Ask(v.say(text.AskName), func(line string) error {
		err := error(text.NameLength)
		if line != "" {
			err = v.enterRoom(n.code, line, false)
		}
		if err != nil {
			return answer.Wrong(err)
		}
		return nil
	})
}

func (n *naming) frame() screen.Frame {
	return screen.Frame{Asking: screen.AskingName, Title: n.code, Hint: n.visit.say(text.AboutClass)}
}

func (*naming) recap()     {}
func (*naming) busy() bool { return true }
func (*naming) leave(bool) {}
