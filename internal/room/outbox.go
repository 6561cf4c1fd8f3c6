package room

import (
	"maps"
	"slices"

	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// maxUnsaved bounds the results that a room holds while the disk is failing.
// Past it, no round starts.
const maxUnsaved = 5 * maxEntries

// urgency is how soon a change must be on disk.
type urgency uint8

const (
	unchanged urgency = iota
	// soon is within the five seconds that a move may be lost in.
	soon
	// atOnce is for all that a crash must not undo.
	atOnce
)

// outbox holds what a room has not had stored yet. The store's writer collects
// it together with the room's record, in one transaction, so that a crash can
// neither lose a result of a stored round nor repeat one.
type outbox struct {
	// finished is told of each game once.
	finished func(model.Record)

	wanted   urgency    // by the change that is being made
	outcomes []*Outcome // of that change, which wait to be given their write

	staged bool           // the writer will come to collect
	latest *store.Pending // the latest urgent write

	fresh     store.RoomUpdates
	collected store.RoomUpdates // in a transaction that has not been committed
}

func (o *outbox) want(u urgency) { o.wanted = max(o.wanted, u) }

func (o *outbox) addGame(player model.Identity, outcome *Outcome) {
	o.want(atOnce)
	o.outcomes = append(o.outcomes, outcome)
	o.finished(outcome.Game)
	if !player.Guest() && outcome.Refusal == nil {
		o.fresh.Games = append(o.fresh.Games, store.OwnedGame{Player: player, Game: outcome.Game})
	}
}

func (o *outbox) addResult(result store.Placing) {
	o.want(atOnce)
	o.fresh.Placings = append(o.fresh.Placings, result)
}

func (o *outbox) addName(s *seat) {
	o.want(atOnce)
	if o.fresh.Names == nil {
		o.fresh.Names = map[string]string{}
	}
	if s.Rounds > 0 {
		o.fresh.Names[s.ID] = s.Name
	}
}

func (o *outbox) full() bool { return len(o.fresh.Placings)+len(o.collected.Placings) >= maxUnsaved }

// send asks for the write that the latest change wants.
func (o *outbox) send(stage func(urgent bool) *store.Pending) {
	switch {
	case o.wanted == unchanged:
		return
	case o.wanted == atOnce:
		o.latest = stage(true)
	case !o.staged:
		stage(false)
	}
	o.staged = true
	o.wanted = unchanged
	for _, outcome := range o.outcomes {
		outcome.Saved = o.latest
	}
	o.outcomes = nil
}

// collect returns all that is unsaved. The writer reads it without the room's
// lock, so nothing in it is ever changed.
func (o *outbox) collect() store.RoomUpdates {
	names := map[string]string{}
	maps.Copy(names, o.collected.Names)
	maps.Copy(names, o.fresh.Names)
	o.collected = store.RoomUpdates{
		Games:    slices.Concat(o.collected.Games, o.fresh.Games),
		Placings: slices.Concat(o.collected.Placings, o.fresh.Placings),
		Names:    names,
	}
	o.fresh = store.RoomUpdates{}
	o.staged = false
	return o.collected
}
