package app

import (
	"errors"

	"glassbridge/internal/answer"
	"glassbridge/internal/i18n"
	"glassbridge/internal/room"
)

// returnToSeat takes back a seat that waits, unless a game outside the rooms is the later one.
func returnToSeat(s *Session) bool {
	if waiting := s.waitingSeat; waiting != nil {
		s.waitingSeat = nil
		if member, err := waiting.Rejoin(s.ctx); err == nil {
			playInRoom(s, member, false)
			return true
		}
	}
	r := roomToResume(s)
	return r != nil && join(s, r, seatRequest(s)) == nil
}

// roomToResume returns the room where a player has a seat from an earlier connection, or nil.
func roomToResume(s *Session) *room.Room {
	player := s.login.Player()
	if player.Guest() {
		return nil
	}
	seat, found := s.service.Rooms.SeatOf(player.ID)
	here, inRoom := s.activity.(*roomActivity)
	if !found || inRoom && here.member.Room() == seat.Room {
		return nil
	}
	games, _ := s.login.Unfinished() // without them, the seat is all that there is
	if len(games) > 0 && !seat.Playing && games[0].Updated.After(seat.AwayFrom) {
		return nil
	}
	return seat.Room
}

// joinByLoginName enters the room whose code is the login name, if that is one.
// Digits alone are a student number or the like.
func joinByLoginName(s *Session) error {
	code, _, isCode := room.SplitCode(s.client.User)
	if !isCode || room.DigitsAlone(code) {
		return nil
	}
	return s.inWords(enterRoom(s, s.client.User, "", false))
}

// readAsRoomCode turns an open room's code, typed in place of a length, into the
// command that joins it. Any other line stays as it is.
func readAsRoomCode(s *Session, line string) (string, error) {
	typed := answer.Trim(line)
	code, _, isCode := room.SplitCode(answer.Fold(typed))
	if !isCode || room.DigitsAlone(code) || s.service.local() {
		return line, nil
	}
	err := s.service.Codes.TryRoom(s.client.Address.Addr(), typed, func(code, _ string) error {
		if s.service.Rooms.Find(code) == nil {
			return i18n.NoSuchRoom
		}
		return nil
	})
	if errors.Is(err, i18n.NoSuchRoom) {
		err = i18n.NeitherLengthNorCode.With(i18n.BadLength)
	}
	if err != nil {
		return "", answer.Wrong(err)
	}
	return "/join " + typed, nil
}
