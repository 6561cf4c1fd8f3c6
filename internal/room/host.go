package room

import (
	"fmt"
	"slices"
	"strings"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// watcherMark comes before a watcher's name in chat, so a host may type it.
const watcherMark = "~"

// command applies an action of the host. A stand-in may run rounds and moderate.
func (r *Room) command(action model.Action, byOwner bool) error {
	switch a := action.(type) {
	case model.StartRound:
		return r.start()
	case model.StopRound:
		return r.stop()
	case model.SetPlan:
		return r.setPlan(model.Plan{Mode: a.Mode, Length: a.Length})
	case model.SetLock:
		r.locked = a.On
		r.announce(News{Kind: either(a.On, Locked, Unlocked)})
		return nil
	case model.SetChat:
		r.chatOff = !a.On
		r.announce(News{Kind: either(a.On, ChatOn, ChatOff)})
		return nil
	case model.SetMute:
		return r.with(a.Who, func(p *participant) error { return r.mute(p, a.On) })
	case model.Kick:
		return r.with(a.Who, r.kick)
	case model.Readmit:
		return r.readmit(a.Who)
	case model.Finale:
		return r.crown(byOwner)
	}
	if !byOwner {
		return i18n.NotOwner
	}
	switch a := action.(type) {
	case model.Rename:
		return r.with(a.Who, func(p *participant) error { return r.rename(p, a.Name, a.Merge) })
	case model.ErasePerson:
		return r.with(a.Who, r.erasePerson)
	case model.EraseRound:
		return r.eraseRound(a.Round)
	}
	return fmt.Errorf("a room cannot do %T", action)
}

func either(condition bool, yes, no NewsKind) NewsKind {
	if condition {
		return yes
	}
	return no
}

// pick returns the participant whom the host means, or nil.
func (r *Room) pick(who model.Who) *participant {
	if who.ID == 0 {
		return r.roster.byName(strings.TrimPrefix(who.Name, watcherMark))
	}
	return r.roster.find(func(p *participant) bool { return p.ID == who.ID && p.named() })
}

func (r *Room) with(who model.Who, f func(*participant) error) error {
	p := r.pick(who)
	if p == nil {
		return i18n.NoSuchSeat
	}
	return f(p)
}

func (r *Room) start() error {
	if r.playing() || r.countdown.running() {
		return i18n.RoundRunning
	}
	if err := r.startRefusal(); err != nil {
		return err
	}
	r.clearRound()
	r.startCountdown(r.mode().countdown)
	return nil
}

func (r *Room) stop() error {
	switch {
	case r.playing():
		r.endRound()
	case r.countdown.running():
		r.cancelCountdown()
	default:
		return i18n.NoRound
	}
	return nil
}

// checkPlan returns plan, with fallback as its length if it has none.
func checkPlan(plan model.Plan, fallback int) (model.Plan, error) {
	if plan.Length == 0 {
		plan.Length = fallback
	}
	if !slices.Contains(model.RoomModes(), plan.Mode) || plan.Length < game.MinSize || plan.Length > game.MaxSize {
		return plan, i18n.NoSuchPlan
	}
	return plan, nil
}

func (r *Room) setPlan(plan model.Plan) error {
	plan, err := checkPlan(plan, r.plan.Length)
	if err != nil {
		return err
	}
	r.plan = plan
	if !r.playing() {
		r.clearRound()
	}
	r.announce(News{Kind: Planned, Plan: plan})
	return nil
}

func (r *Room) mute(p *participant, on bool) error {
	switch {
	case p == r.host():
		return i18n.MuteSelf
	case p == r.roster.owner:
		return i18n.OwnerImmune
	case !on && !p.Muted:
		return i18n.NotMuted
	}
	if on {
		p.Muted = true
		r.feed.deleteChat(p)
	} else {
		for _, other := range r.sharingWith(p) {
			other.Muted = false
		}
	}
	r.announce(newsOf(either(on, Muted, Unmuted), p))
	return nil
}

// sharingWith returns p and everyone who shares an account or a device with p, since their mutes apply to p too.
func (r *Room) sharingWith(p *participant) []*participant {
	return r.roster.filter(func(other *participant) bool {
		return other == p || other.belongsTo(p.Player.ID, "") || other.usedAny(p.Devices)
	})
}

func (r *Room) kick(p *participant) error {
	switch {
	case p == r.host():
		return i18n.KickSelf
	case p == r.roster.owner:
		return i18n.OwnerImmune
	case p.Kicked:
		return i18n.AlreadyKicked
	}
	p.Kicked = true
	p.NameHidden = true
	r.expel(p, i18n.Kicked)
	for _, m := range slices.Clone(r.feed.members) { // they may be there under another name too
		if m.ended == nil && !m.owns() && r.restricted(m.visitor, isKicked) {
			r.expel(m.person(), i18n.Kicked)
		}
	}
	r.announce(News{Kind: Kicked, Who: p.ID})
	return nil
}

func (r *Room) readmit(who model.Who) error {
	kicked := r.roster.filter(isKicked)
	if who != (model.Who{}) {
		p := r.pick(who)
		if p == nil || !p.Kicked {
			return i18n.NotKicked
		}
		kicked = []*participant{p}
	}
	if len(kicked) == 0 {
		return i18n.NobodyKicked
	}
	for _, p := range kicked {
		p.Kicked = false
	}
	r.announce(News{Kind: Readmitted, Number: len(kicked)})
	return nil
}

func (r *Room) crown(byOwner bool) error {
	switch {
	case !byOwner && r.private():
		return i18n.NotOwner
	case r.playing() || r.countdown.running():
		return i18n.RoundRunning
	case !slices.ContainsFunc(r.scores((*participant).label), func(s model.Score) bool { return s.Points > 0 }):
		return i18n.NoChampion
	}
	r.finale = true
	r.announce(News{Kind: Crowned})
	return nil
}

func (r *Room) rename(p *participant, typed string, merge bool) error {
	name, err := model.ParseRoomName(typed)
	if err != nil {
		return err
	}
	other := r.roster.byName(name)
	switch {
	case merge && other == nil:
		return i18n.NoSuchSeat
	case merge && other == p:
		return i18n.MergeSelf
	case merge && (p == r.roster.owner || other == r.roster.owner):
		return i18n.OwnerImmune
	case merge:
		r.merge(p, other)
	case other != nil && other != p:
		return i18n.NameTakenMerge
	default:
		p.NameFixed = true
		r.imposeName(p, name)
	}
	return nil
}

// imposeName renames p. The old name still finds them, and is not shown again.
func (r *Room) imposeName(p *participant, name string) {
	p.Aliases = rememberWords(p.Aliases, p.Name)
	p.setName(name)
	p.NameChosen = true
	r.feed.retract(p)
	r.announce(newsOf(RenamedByHost, p))
}

// merge makes two participants one, with the name of into. The key or PIN of either then identifies into.
func (r *Room) merge(from, into *participant) {
	repeats := r.mergeResults(from, into)
	if r.round != nil {
		r.round.merge(from, into, repeats)
	}
	if into.Kicked {
		r.dismissAll(i18n.Kicked, func(m *Member) bool { return m.person() == from })
	} else {
		r.mergeSeats(from, into)
	}
	into.Aliases = rememberWords(into.Aliases, from.Aliases+" "+from.Name)
	into.NameFixed = true
	r.feed.retract(from)
	for _, row := range r.roster.filter(func(p *participant) bool { return p.person() == from }) {
		link := store.Participant{ID: row.ID, Person: into.ID, Player: row.Player, PIN: row.PIN, Visit: row.Visit}
		*row = participant{Participant: link, into: into, sessions: row.sessions}
	}
	r.announce(newsOf(RenamedByHost, into))
}

// mergeSeats gives into the seat. If both are connected, the older connection is dismissed.
func (r *Room) mergeSeats(from, into *participant) {
	if from.connected() && into.connected() {
		older := into.player
		if from.player.row.Visit < older.row.Visit {
			older = from.player
		}
		r.dismiss(older, i18n.SeatMoved)
	}
	if from.connected() {
		into.player = from.player
	}
	into.members += from.members
	into.awayFrom = later(into.awayFrom, from.awayFrom)
	into.Seated = into.Seated || from.Seated
	into.Awaited = into.Awaited || from.Awaited
	into.Muted = into.Muted || from.Muted
	into.Devices = rememberWords(into.Devices, from.Devices)
}

func (r *Room) erasePerson(p *participant) error {
	if p == r.roster.owner {
		r.eraseResults(p)
	} else {
		r.erase(p)
	}
	return nil
}

// erase removes a participant and their results. A kick or a mute stays on their devices.
func (r *Room) erase(p *participant) {
	r.expel(p, i18n.Erased)
	r.eraseResults(p)
	r.roster.keepOnly(func(other *participant) bool { return other != p })
	*p = participant{Participant: store.Participant{ID: p.ID, Person: p.ID, Presence: p.Presence}}
	if p.Kicked || p.Muted {
		p.ByName = false
		r.roster.rows = append(r.roster.rows, p)
	}
}

func (r *Room) eraseResults(p *participant) {
	if p.entrant != nil {
		r.round.withdraw(p.entrant)
	}
	p.outcome = nil
	r.deleteResults(func(m store.Mark) bool { return m.Participant == p.ID })
	r.announce(News{Kind: Erased, Who: p.ID})
}

func (r *Room) eraseRound(number int) error {
	switch {
	case r.playing() && r.round.Number == number:
		return i18n.RoundRunning
	case !slices.Contains(r.ledger.rounds, number):
		return i18n.NoSuchRound
	case r.round != nil && r.round.Number == number:
		r.clearRound()
	}
	r.deleteResults(func(m store.Mark) bool { return m.Round == number })
	r.announce(News{Kind: RoundErased, Number: number})
	return nil
}
