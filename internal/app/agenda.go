package app

import (
	"slices"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/room"
)

// agenda is what a player can start or return to: today's daily, their unfinished
// games and their seats. It is read again after each change of place.
type agenda struct {
	stale bool
	day   model.Day
	home  *model.Home // replaced by each load, never changed
	games []model.Record
	seats []room.Seat
	// guestSeat is a seat that a guest stepped out of. Rooms know only players' seats.
	guestSeat *room.Seat
}

// poll reads the records after the prompt has been shown, so that no prompt waits for the database.
func (a *agenda) poll(s *Session) {
	if s.service.local() {
		return
	}
	a.stale = a.stale || a.day != s.service.Records.Today()
	if a.stale && !s.showFirst() {
		a.load(s)
	}
}

// load reads the agenda. If the store fails, parts of it stay empty.
func (a *agenda) load(s *Session) {
	a.stale, a.day = false, s.service.Records.Today()
	home, err := s.service.Records.Home(s.login)
	s.service.logFailure(err)
	a.home, a.games = &home, nil
	if s.login.HasRecords() {
		a.games, err = s.login.Unfinished()
		s.service.logFailure(err)
	}
	a.seats = s.seats()
	a.home.Unfinished = a.home.Unfinished || len(a.seats) > 0
	a.home.Online = s.service.Admin.Online.Online()
	a.home.News = s.homeNews(a.home)
	if here, atHome := s.place.(*homePlace); atHome {
		here.show(s)
	}
}

// seats returns the player's seats in all rooms but the current one.
func (s *Session) seats() (seats []room.Seat) {
	if !s.guest() {
		seats = s.service.Rooms.SeatsOf(s.login.Player().ID)
	} else if seat := s.agenda.guestSeat; seat != nil {
		seats = append(seats, *seat)
	}
	here, inRoom := s.place.(*roomPlace)
	return slices.DeleteFunc(seats, func(seat room.Seat) bool { return inRoom && roomCode(seat.Back.Code) == here.view.Code })
}

// offers returns a way back to each seat and unfinished game. Today's daily has an offer of its own.
func (a *agenda) offers(s *Session, group model.Group) (offers []model.Offer) {
	for _, seat := range a.seats {
		offer := s.offer(group, seat.Back, i18n.OfferSeat, roomCode(seat.Back.Code))
		offer.Command = lineFor(model.JoinRoom{Code: roomCode(seat.Back.Code)}) // without a PIN or a host code
		offers = append(offers, detailed(offer, s.say(i18n.DetailPlan, seat.Mode.Title(), seat.Length)))
	}
	current := s.currentGame()
	for _, game := range a.games {
		if game.Day != a.day && (current == nil || current.ID() != game.ID) {
			offer := s.offer(group, model.Resume{ID: game.ID}, i18n.OfferResume)
			offers = append(offers, detailed(offer, s.say(i18n.DetailGame, game.Mode.Title(), game.Length, game.Attempts)))
		}
	}
	return offers
}

// roomCode returns the public part of a code, which may be a host code.
func roomCode(typed string) string {
	code, _, _ := room.SplitCode(i18n.Fold(typed))
	return code
}

// resume returns to a game or its result, or with no ID to whichever game or seat was used last.
func (s *Session) resume(id string) error {
	if seat, found := s.latestSeat(); id == "" && found && s.joinRoom(seat.Back) == nil {
		return nil
	}
	resumed, err := s.resumeGame(func(game model.Record) bool { return id == "" || game.ID == id })
	switch {
	case resumed || err != nil:
		return err
	case id != "":
		return s.showResultOf(id)
	}
	return i18n.NothingToResume
}

func (s *Session) latestSeat() (room.Seat, bool) {
	seats := s.seats()
	if len(seats) == 0 {
		return room.Seat{}, false
	}
	games, _ := s.login.Unfinished() // if the store fails, the seat is resumed
	gameIsLater := len(games) > 0 && !seats[0].Playing && !s.guest() && games[0].Updated.After(seats[0].AwaySince)
	return seats[0], !gameIsLater
}
