package room

import (
	"cmp"
	"crypto/subtle"
	"slices"

	"glassbridge/internal/model"
	"glassbridge/internal/view"
)

// maxFormer bounds the people whom a room remembers after they have gone.
const maxFormer = 2 * maxPlayers

// roster is a room's people.
type roster struct {
	seats  []*seat // in order of arrival
	former []*seat // given up or kicked, the latest last
	host   *seat
}

func findSeat(seats []*seat, matches func(*seat) bool) *seat {
	if i := slices.IndexFunc(seats, matches); i >= 0 {
		return seats[i]
	}
	return nil
}

func withoutSeat(seats []*seat, s *seat) []*seat {
	return slices.DeleteFunc(seats, func(other *seat) bool { return other == s })
}

func (t *roster) everyone() []*seat { return slices.Concat(t.seats, t.former) }

// find returns the first match among the seats, or else among the former ones.
func (t *roster) find(matches func(*seat) bool) *seat {
	return cmp.Or(findSeat(t.seats, matches), findSeat(t.former, matches))
}

// named returns whoever has a name, or had it when they went.
func (t *roster) named(name string) *seat {
	key := model.NameKey(name)
	return t.find(func(s *seat) bool { return s.nameKey == key })
}

// freeName returns the wanted name, with a suffix if it is not free for a seat.
func (t *roster) freeName(wanted string, owner *seat) string {
	name := wanted
	for n := 2; t.taken(name, owner); n++ {
		name = model.NameWithSuffix(wanted, n)
	}
	return name
}

func (t *roster) taken(name string, owner *seat) bool {
	key := model.NameKey(name)
	return t.find(func(s *seat) bool { return s != owner && s.nameKey == key }) != nil
}

// ownSeat returns the seat that a request may take as its own.
func (t *roster) ownSeat(request *Request) *seat {
	switch {
	case request.Watch:
		return nil
	case request.Token != "":
		return findSeat(t.seats, func(s *seat) bool {
			return subtle.ConstantTimeCompare([]byte(s.Token), []byte(request.Token)) == 1
		})
	case request.Player.Guest():
		return findSeat(t.guestsNamed(request.nameKey), func(s *seat) bool { return !s.connected() })
	}
	theirs := func(s *seat) bool { return s.Player.ID == request.Player.ID }
	waiting := findSeat(t.seats, func(s *seat) bool { return theirs(s) && !s.connected() })
	if !request.Chosen {
		return cmp.Or(waiting, findSeat(t.seats, theirs))
	}
	// A second name beside a connected seat is a second person, as on a shared computer.
	named := findSeat(t.seats, func(s *seat) bool { return theirs(s) && s.answersTo(request.nameKey) })
	return cmp.Or(named, waiting)
}

// guestsNamed returns the guests' seats that a name may open, the exact one
// first. A name is no secret, so the host's seat is never among them.
func (t *roster) guestsNamed(nameKey string) (seats []*seat) {
	for _, s := range t.seats {
		switch {
		case s == t.host || !s.belongsTo(model.Identity{}, nameKey):
		case s.nameKey == nameKey:
			seats = slices.Insert(seats, 0, s)
		default:
			seats = append(seats, s)
		}
	}
	return seats
}

// formerSeat returns the seat that someone had before they went.
func (t *roster) formerSeat(request *Request) *seat {
	theirs := func(s *seat) bool { return s.belongsTo(request.Player, request.nameKey) }
	exact := findSeat(t.former, func(s *seat) bool { return theirs(s) && s.nameKey == request.nameKey })
	similar := findSeat(t.former, func(s *seat) bool {
		return theirs(s) && (s.answersTo(request.nameKey) || !request.Chosen || s.NameFixed)
	})
	return cmp.Or(exact, similar)
}

// hostIs reports whether a player has the host's seat. A guest cannot be told from another.
func (t *roster) hostIs(player model.Identity) bool {
	return t.host != nil && !player.Guest() && t.host.Player.ID == player.ID
}

// bars reports whether a kick keeps someone out. One on the host's own key keeps nobody out.
func (t *roster) bars(request *Request) bool {
	if request.Player.Guest() {
		s := t.formerSeat(request)
		return s != nil && s.Kicked
	}
	if t.hostIs(request.Player) {
		return false
	}
	return findSeat(t.former, func(s *seat) bool { return s.Kicked && s.Player.ID == request.Player.ID }) != nil
}

// mutes reports whether someone who has no seat is muted under any that they have had.
func (t *roster) mutes(request *Request) bool {
	return t.find(func(s *seat) bool { return s.Muted && s.belongsTo(request.Player, request.nameKey) }) != nil
}

// seatFor gives someone their former seat, or a new one.
func (t *roster) seatFor(request *Request) *seat {
	s := t.formerSeat(request)
	if s == nil {
		s = newSeat(request.Player, t.freeName(request.Name, nil))
		s.Asked = request.nameKey
		s.Muted = !request.Player.Guest() && t.mutes(request)
	}
	s.givenUp = false
	s.Kicked = false
	t.former = withoutSeat(t.former, s)
	t.seats = append(t.seats, s)
	return s
}

// giveUp takes a seat out of the room, and remembers it if there is a reason to.
func (t *roster) giveUp(s *seat) {
	s.givenUp = true
	t.seats = withoutSeat(t.seats, s)
	t.former = withoutSeat(t.former, s)
	if t.host == s {
		t.host = nil
	}
	if s.memorable() {
		t.former = append(t.former, s)
	}
	if len(t.former) > maxFormer {
		// A round has at most maxFormer entries, so the seat that goes has none.
		spare := findSeat(t.former, func(s *seat) bool { return s.entry == nil && !s.Kicked })
		oldest := findSeat(t.former, func(s *seat) bool { return s.entry == nil })
		t.former = withoutSeat(t.former, cmp.Or(spare, oldest))
	}
}

// longestAway returns the seat that makes way in a full room, or nil.
func (t *roster) longestAway(roundRuns bool) (found *seat) {
	for _, s := range t.seats {
		needed := s.connected() || s == t.host || roundRuns && s.entry != nil
		if !needed && (found == nil || s.awayFrom.Before(found.awayFrom)) {
			found = s
		}
	}
	return found
}

func (t *roster) hasResults() bool {
	return t.find(func(s *seat) bool { return s.Rounds > 0 }) != nil
}

func (t *roster) kicked() (count int) {
	for _, s := range t.former {
		if s.Kicked {
			count++
		}
	}
	return count
}

// totals leaves out those who were kicked, since everyone sees it.
func (t *roster) totals() (scores []view.Score) {
	for _, s := range t.everyone() {
		if s.Rounds > 0 && !s.Kicked {
			scores = append(scores, view.Score{Name: s.Name, Points: s.Points, Rounds: s.Rounds, Wins: s.Wins})
		}
	}
	view.RankScores(scores)
	return scores
}
