package room

import (
	"crypto/rand"
	"time"

	"glassbridge/internal/model"
	"glassbridge/internal/view"
)

// tokenLength gives a host code 80 secret bits.
const tokenLength = 16

// absence is why a seat has no connection.
type absence uint8

const (
	// dropped is a lost link, or another game. The round waits for a while.
	dropped absence = iota
	// paused is a stop of the server. The round waits, and the turn is kept too.
	paused
	// quit is a goodbye. The seat is kept, and nobody waits.
	quit
	// left is a teacher's leave. The seat is kept only for as long as others keep the room open.
	left
)

// person is what a room remembers of someone. It is stored as it stands.
type person struct {
	ID     string         `json:"id"` // joins their results, whatever their name becomes
	Name   string         `json:"name"`
	Asked  string         `json:"asked"` // the key of the name that they gave, before any suffix
	Player model.Identity `json:"player,omitzero"`
	Token  string         `json:"token"` // the secret half of a host code

	Absence   absence `json:"absence,omitzero"`
	Muted     bool    `json:"muted,omitzero"`
	NameFixed bool    `json:"name_fixed,omitzero"`
	Kicked    bool    `json:"kicked,omitzero"`

	Points int `json:"points,omitzero"`
	Rounds int `json:"rounds,omitzero"`
	Wins   int `json:"wins,omitzero"`
}

// seat is a person's place in a room. One that is given up is remembered, so
// that leaving and joining again loses no points and sheds no mute.
type seat struct {
	person
	nameKey  string
	member   *Member // nil while away
	awayFrom time.Time
	givenUp  bool
	entry    *entry // in the latest round
	outcome  *Outcome
	shown    *view.Player // in the latest snapshot
}

func newSeat(player model.Identity, name string) *seat {
	s := &seat{person: person{ID: model.NewGameID(), Player: player}}
	s.renewToken()
	s.setName(name)
	s.Asked = s.nameKey
	return s
}

func (s *seat) renewToken() {
	s.Token = rand.Text()[:tokenLength]
	if s.connected() {
		s.member.hostCode = ""
	}
}

func (s *seat) setName(name string) {
	s.Name = name
	s.nameKey = model.NameKey(name)
}

func (s *seat) connected() bool { return s.member != nil }

// awaited reports whether the seat's person is away and may want to come back.
func (s *seat) awaited() bool {
	return !s.connected() && !s.givenUp && (s.Absence == dropped || s.Absence == paused)
}

// answersTo reports whether the seat has a name, or had asked for it.
func (s *seat) answersTo(nameKey string) bool { return s.nameKey == nameKey || s.Asked == nameKey }

// belongsTo reports whether the seat is a player's, or for a guest, that of a guest of their name.
func (s *seat) belongsTo(player model.Identity, nameKey string) bool {
	return s.Player.ID == player.ID && (!player.Guest() || s.answersTo(nameKey))
}

// memorable reports whether anything would be lost with a seat that is given up.
func (s *seat) memorable() bool {
	return s.Rounds > 0 || s.entry != nil || s.Muted || s.NameFixed || s.Kicked
}
