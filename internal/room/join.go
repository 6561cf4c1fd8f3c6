package room

import (
	"cmp"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"net/netip"
	"slices"

	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/model"
)

// Visitor is a connection that asks to enter a room. Its functions are called
// under the room's lock and must not block. Only Wake is required.
type Visitor struct {
	Identity model.Identity
	// Session is unique to the connection. It keeps a guest, or someone who gave
	// the host code, the same participant when they leave and come back.
	Session string
	Name    string // the player's public name, which is the default in a room

	// Client and Origin are what the limits on open rooms count against.
	Client limit.Client
	Origin netip.Prefix

	// Wake is called when there is something to look at.
	Wake func()
	// Bot reports whether the player marks their games as a bot's.
	Bot func() bool
	// AllowGame is asked at the start of each game whether the game may go into the player's history.
	AllowGame func() error
	// AllowName is asked before joining shows a name that the visitor typed.
	AllowName func(string) error
}

// NameNeeded is the error of a room that must be told a name first.
type NameNeeded struct {
	Known      string // the participant that this device was last, if the visitor is to choose
	Readmitted bool   // their name was kicked
}

func (*NameNeeded) Error() string { return "the room needs a name" }

// arrival is a request to enter a room.
type arrival struct {
	Visitor
	name   string // parsed; empty if none was given
	pin    string
	token  string
	watch  bool
	askWho bool
}

// device stands for the visitor's key or browser, or for a guest's connection.
// It differs from room to room, and is all that a kick keeps of a forgotten player.
func (r *Room) device(v Visitor) string {
	sum := sha256.Sum256([]byte(r.code + cmp.Or(string(v.Identity.Credential), v.Session)))
	return hex.EncodeToString(sum[:8])
}

func (r *Room) isOwner(player model.PlayerID) bool { return player != 0 && player == r.owner.ID }

func sameToken(stored, given string) bool {
	return stored != "" && subtle.ConstantTimeCompare([]byte(stored), []byte(given)) == 1
}

// admit lets a visitor in. An error changes nothing.
func (r *Room) admit(a arrival) (*Member, error) {
	row, asOwner, err := r.identify(a)
	if err != nil {
		return nil, err
	}
	if err := r.checkEntry(a, row, asOwner); err != nil {
		return nil, err
	}
	name, err := r.chooseName(a, row, asOwner)
	if err != nil {
		return nil, err
	}
	if row == nil {
		row = r.addParticipant(a, asOwner)
	} else if a.pin != "" {
		row = r.roster.link(a.Identity, row)
	}
	m := &Member{room: r, visitor: a.Visitor, row: row, watching: a.watch, byHostCode: a.token != ""}
	if name != "" {
		m.takeName(name, a.name != "")
	}
	r.enter(m)
	return m, nil
}

// identify returns the visitor's row, or nil if they are new, and whether they
// enter as the owner. It relies only on credentials. A name only chooses among the
// rows that are theirs already.
func (r *Room) identify(a arrival) (row *participant, asOwner bool, err error) {
	t := &r.roster
	switch {
	case a.token != "" && !sameToken(r.token, a.token):
		return nil, false, i18n.NoSuchRoom
	case a.token != "":
		return t.owner, true, nil
	case a.pin != "":
		row = t.find(func(p *participant) bool { return p.PIN == a.pin })
		// Someone who was readmitted gives their PIN with a new name.
		if row == nil || !row.person().answersTo(model.RoomNameKey(a.name)) && !row.person().NameHidden {
			return nil, false, i18n.WrongPIN
		}
		return row, false, nil
	}
	rows := t.rowsOf(a.Identity.ID, a.Session)
	thisSession := len(rows) > 0 && rows[0].belongsTo(0, a.Session)
	switch {
	case a.name != "":
		row = r.rowForName(a, rows)
	case r.isOwner(a.Identity.ID) && !thisSession:
		row = t.owner
	case len(rows) > 0:
		row = rows[0]
	}
	return row, row == t.owner && (row != nil || r.isOwner(a.Identity.ID)), nil
}

// rowForName returns which of a visitor's rows they mean by a name. On a shared
// device another name is another person, unless the row has nothing to take over.
func (r *Room) rowForName(a arrival, rows []*participant) *participant {
	key := model.RoomNameKey(a.name)
	unused := func(p *participant) bool {
		inUse := p.connected() && p.player.visitor.Session != a.Session
		return p == rows[0] && !inUse && !r.hasPlayed(p)
	}
	for _, fits := range []func(*participant) bool{
		func(p *participant) bool { return p.key == key },
		func(p *participant) bool { return p.answersTo(key) },
		func(p *participant) bool { return p.NameHidden },
		unused,
	} {
		if i := slices.IndexFunc(rows, func(row *participant) bool { return fits(row.person()) }); i >= 0 {
			return rows[i]
		}
	}
	return r.roster.find(func(p *participant) bool { return a.Identity.Guest() && p.ByName && p.answersTo(key) })
}

func (r *Room) hasPlayed(p *participant) bool {
	return r.ledger.totals[p.ID].Rounds > 0 || p.entrant != nil && p.entrant.Moved
}

// restricted reports whether a kick or a mute is on the visitor's player or device.
func (r *Room) restricted(v Visitor, by func(*participant) bool) bool {
	device := r.device(v)
	return r.roster.find(func(p *participant) bool {
		return by(p.person()) && (p.belongsTo(v.Identity.ID, v.Session) || p.usedAny(device))
	}) != nil
}

func isKicked(p *participant) bool { return p.Kicked }
func isMuted(p *participant) bool  { return p.Muted }

func (r *Room) checkEntry(a arrival, row *participant, asOwner bool) error {
	seated := row != nil && row.person().Seated
	switch {
	case asOwner && (!a.watch || !r.roster.owner.present()):
		return nil
	case !asOwner && (row != nil && row.person().Kicked || r.restricted(a.Visitor, isKicked)):
		return i18n.Kicked
	case row == nil && r.locked:
		return i18n.RoomLocked
	case row == nil && len(r.roster.rows) >= maxParticipants && len(r.visitors()) == 0,
		a.watch && r.feed.watchers() >= maxWatchers,
		!a.watch && !seated && r.players() >= maxPlayers && r.spareSeat() == nil:
		return i18n.RoomFull
	}
	return nil
}

// chooseName returns the name that the visitor takes, or "" if they keep theirs.
func (r *Room) chooseName(a arrival, row *participant, asOwner bool) (string, error) {
	pupil := r.mode().led && !a.watch && !asOwner
	if row != nil {
		p := row.person()
		sameName := a.name == "" || p.answersTo(model.RoomNameKey(a.name))
		switch {
		case sameName && p.NameHidden:
			return "", &NameNeeded{Readmitted: true}
		case a.name == "" && pupil && !p.NameChosen && !p.Seated && !r.hasPlayed(p): // they have only watched
			return "", &NameNeeded{}
		case a.name == "" && pupil && a.askWho:
			return "", &NameNeeded{Known: p.Name}
		case sameName || a.token != "" || p.NameFixed && !p.NameHidden && !asOwner:
			return "", nil
		}
	}
	name := cmp.Or(a.name, a.Name)
	holder := r.roster.byName(name)
	kickedName := holder != nil && holder.hidden()
	switch {
	case a.name == "" && (pupil || kickedName && !asOwner):
		return "", &NameNeeded{}
	case a.name == "":
		return name, nil
	case kickedName && holder.Kicked && holder.Player.Guest() && a.Identity.Guest():
		return "", i18n.Kicked
	case kickedName:
		return "", i18n.NameKicked
	case a.AllowName != nil:
		return name, a.AllowName(name)
	}
	return name, nil
}

func (m *Member) takeName(wanted string, chosen bool) {
	p := m.person()
	name := m.room.roster.freeName(wanted, p)
	if p.NameHidden {
		p.Aliases = rememberWords(p.Aliases, p.Name)
	} else {
		p.Aliases = "" // those were of whoever used the device before
	}
	if name != wanted {
		p.Aliases = rememberWords(p.Aliases, wanted)
		if chosen {
			m.namesake = m.room.roster.byName(wanted).Name
		}
	}
	p.setName(name)
	p.NameChosen = chosen
}

func (r *Room) addParticipant(a arrival, asOwner bool) *participant {
	if gone := r.visitors(); len(gone) >= maxVisitors || len(gone) > 0 && len(r.roster.rows) >= maxParticipants {
		oldest := gone[max(0, slices.IndexFunc(gone, func(p *participant) bool { return !p.Kicked }))]
		r.roster.keepOnly(func(p *participant) bool { return p != oldest })
	}
	if !asOwner {
		return r.roster.add(a.Identity)
	}
	r.roster.owner = r.roster.add(r.owner)
	return r.roster.owner
}

// visitors returns the participants who have gone and left no result.
func (r *Room) visitors() []*participant {
	return r.roster.filter(func(p *participant) bool {
		return p.into == nil && p != r.host() && !p.Seated && !p.present() && p.entrant == nil && !r.hasPlayed(p)
	})
}

// spareSeat returns the seat that a full room gives to a newcomer, or nil: the one whose player has been away longest.
func (r *Room) spareSeat() *participant {
	away := r.roster.filter(func(p *participant) bool {
		return p.Seated && !p.connected() && p != r.host() && (p.entrant == nil || !r.playing())
	})
	if len(away) == 0 {
		return nil
	}
	return slices.MinFunc(away, func(a, b *participant) int { return a.awayFrom.Compare(b.awayFrom) })
}

// enter connects a member who has been admitted.
func (r *Room) enter(m *Member) {
	row, p := m.row, m.person()
	r.roster.visits++
	row.Visit = r.roster.visits
	row.sessions = remember(row.sessions, m.visitor.Session)
	row.ByName = false
	// The owner's screen may be projected, so the owner gets no PIN and uses the host code.
	if p != r.roster.owner {
		p.Muted = p.Muted || r.restricted(m.visitor, isMuted)
		p.Devices = rememberWords(p.Devices, r.device(m.visitor))
		if row.Player.Guest() && row.PIN == "" {
			row.PIN = r.roster.newPIN()
		}
	}
	p.members++
	r.feed.members = append(r.feed.members, m)
	r.usedAt = r.now
	r.note(major)
	if !m.watching {
		r.seat(m)
	}
	r.advance()
	m.newsSeen = r.feed.newsCount // skip the news of their own arrival
	if r.playing() && p.player == m && p.entrant == nil && r.ready(p) {
		r.round.admitLatecomer(p)
	}
}

// seat gives a member their participant's seat, which any other connection loses.
func (r *Room) seat(m *Member) {
	p := m.person()
	if p.player != nil {
		r.dismiss(p.player, i18n.SeatMoved)
	}
	kind := Returned
	if !p.Seated {
		kind = Joined
		if spare := r.spareSeat(); spare != nil && r.players() >= maxPlayers && !r.teaches(p) {
			r.unseat(spare, nil)
		}
	}
	p.player = m
	p.Seated = true
	p.Awaited = true
	p.interrupted = false
	r.announce(newsOf(kind, p))
	if p.entrant != nil {
		p.entrant.movedAt = r.now
	}
}
