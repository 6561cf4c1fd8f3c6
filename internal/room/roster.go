package room

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

const (
	// These are enough for a lecture hall.
	maxPlayers  = 200
	maxWatchers = 200
	// maxVisitors bounds the participants who have gone and have no result.
	maxVisitors = 400
	// maxParticipants bounds the roster, from which nobody with a result is evicted.
	maxParticipants = 2000
	// maxRemembered bounds each of a participant's lists of aliases, devices and sessions.
	maxRemembered = 8
)

// participant is one person in one room. Two kinds of row have no name: one
// whose key or PIN leads to another participant, as after a merge, and an erased
// one that is kept so that its kick or mute still holds for the device.
type participant struct {
	store.Participant
	into     *participant // whom the row leads to, or nil
	key      string       // model.RoomNameKey of the name
	sessions []string     // the connections that have been this participant

	members     int     // connections, watching ones included
	player      *Member // the one that has the seat, or nil
	awayFrom    time.Time
	interrupted bool     // away because the server stopped
	entrant     *entrant // in Room.round
	outcome     *Outcome
}

// person returns the participant whom a row stands for.
func (p *participant) person() *participant { return cmp.Or(p.into, p) }

func (p *participant) named() bool     { return p.Name != "" }
func (p *participant) connected() bool { return p.player != nil }
func (p *participant) present() bool   { return p != nil && p.members > 0 }
func (p *participant) hidden() bool    { return p.Kicked || p.NameHidden }

// label returns the name that everyone may see.
func (p *participant) label() string {
	if p.hidden() || !p.named() {
		return model.HiddenName
	}
	return p.Name
}

func (p *participant) setName(name string) {
	p.Name = name
	p.key = model.RoomNameKey(name)
	p.NameHidden = false
}

// answersTo reports whether p has a name, or had it before someone else changed it.
func (p *participant) answersTo(key string) bool {
	isKey := func(alias string) bool { return model.RoomNameKey(alias) == key }
	return p.key == key || slices.ContainsFunc(strings.Fields(p.Aliases), isKey)
}

// belongsTo reports whether a row is a player's, or was entered from a session.
func (p *participant) belongsTo(player model.PlayerID, session string) bool {
	return player != 0 && p.Player.ID == player || session != "" && slices.Contains(p.sessions, session)
}

// usedAny reports whether p came on one of some devices.
func (p *participant) usedAny(devices string) bool {
	return slices.ContainsFunc(strings.Fields(devices), func(d string) bool { return strings.Contains(p.Devices, d) })
}

// remember adds items to a list, and drops the oldest beyond maxRemembered.
func remember(list []string, items ...string) []string {
	list = slices.DeleteFunc(list, func(old string) bool { return slices.Contains(items, old) })
	list = append(list, items...)
	return list[max(0, len(list)-maxRemembered):]
}

// rememberWords is remember for a list that is stored as words.
func rememberWords(list, words string) string {
	return strings.Join(remember(strings.Fields(list), strings.Fields(words)...), " ")
}

// roster is a room's participants.
type roster struct {
	rows   []*participant // in order of arrival
	owner  *participant   // nil in a public room, and until an erased owner returns
	lastID model.ParticipantID
	visits int
}

// find returns the first row that matches, or nil.
func (t *roster) find(matches func(*participant) bool) *participant {
	if i := slices.IndexFunc(t.rows, matches); i >= 0 {
		return t.rows[i]
	}
	return nil
}

func (t *roster) filter(matches func(*participant) bool) (found []*participant) {
	for _, p := range t.rows {
		if matches(p) {
			found = append(found, p)
		}
	}
	return found
}

func (t *roster) count(matches func(*participant) bool) int { return len(t.filter(matches)) }

func (t *roster) byID(id model.ParticipantID) *participant {
	return t.find(func(p *participant) bool { return p.ID == id })
}

// byName prefers the exact name, since a room of format 2 may have two that now count as one.
func (t *roster) byName(name string) *participant {
	key := model.RoomNameKey(name)
	return cmp.Or(
		t.find(func(p *participant) bool { return p.named() && p.Name == name }),
		t.find(func(p *participant) bool { return p.named() && p.key == key }))
}

// rowsOf returns the rows of a player or a session: the session's first, and then the latest used.
func (t *roster) rowsOf(player model.PlayerID, session string) []*participant {
	rows := t.filter(func(p *participant) bool { return p.belongsTo(player, session) && p.person().named() })
	order := func(p *participant) int {
		if p.belongsTo(0, session) {
			return p.Visit + t.visits
		}
		return p.Visit
	}
	slices.SortFunc(rows, func(a, b *participant) int { return order(b) - order(a) })
	return rows
}

// freeName returns the wanted name, with a suffix if someone other than p has it.
func (t *roster) freeName(wanted string, p *participant) string {
	name := wanted
	for n := 2; cmp.Or(t.byName(name), p) != p; n++ {
		name = model.NameWithSuffix(wanted, n)
	}
	return name
}

func (t *roster) add(player model.Identity) *participant {
	t.lastID++
	p := &participant{Participant: store.Participant{ID: t.lastID, Person: t.lastID, Player: player}}
	t.rows = append(t.rows, p)
	return p
}

// link returns the row by which a player who gave a guest's PIN is that participant from now on.
func (t *roster) link(player model.Identity, guest *participant) *participant {
	if player.Guest() || len(t.rows) >= maxParticipants {
		return guest
	}
	p := guest.person()
	row := t.find(func(row *participant) bool { return row.person() == p && row.Player.ID == player.ID })
	if row == nil {
		row = t.add(player)
		row.Person, row.into = p.ID, p
	}
	return row
}

// newPIN returns four digits that no row has.
func (t *roster) newPIN() string {
	for {
		pin := fmt.Sprintf("%04d", rand.IntN(10_000)) // the runtime's generator is unpredictable
		if t.find(func(p *participant) bool { return p.PIN == pin }) == nil {
			return pin
		}
	}
}

// keepOnly removes the other participants, and the rows that were merged into them.
func (t *roster) keepOnly(keep func(*participant) bool) {
	t.rows = slices.DeleteFunc(t.rows, func(p *participant) bool { return !keep(p.person()) })
	if t.owner != nil && !keep(t.owner) {
		t.owner = nil
	}
}
