package hub

import (
	"errors"

	"glassbridge/internal/names"
	"glassbridge/internal/text"
)

type profile struct {
	Name       string `json:"name"`
	Guest      bool   `json:"guest"`
	Games      int    `json:"games"`
	Wins       int    `json:"wins"`
	Streak     int    `json:"streak"`
	Unfinished bool   `json:"unfinished"`
}

func (v *visit) profile() (profile, error) {
	unfinished, err := v.account.ledger.unfinished()
	p := profile{Name: v.account.name(), Unfinished: len(unfinished) > 0}
	if guest, ok := v.account.ledger.(*memoryLedger); ok {
		p.Guest, p.Games, p.Wins = true, guest.games, guest.wins
		return p, nil
	}
	player, errPlayer := v.hub.Store.Player(v.Key)
	streak, errStreak := v.hub.Store.Streak(v.Key, v.hub.today())
	if err := errors.Join(err, errPlayer, errStreak); err != nil {
		return p, v.hub.stored(err)
	}
	v.account.setName(player.Name) // a generated name changes if it was taken when first stored
	p.Name, p.Games, p.Wins, p.Streak = player.Name, player.Games, player.Wins, streak
	return p, nil
}

func (v *visit) me(c call) error {
	p, err := v.profile()
	switch {
	case err != nil:
		return err
	case c.has("--json"):
		return v.report(toJSON(p))
	}
	lines := v.say(text.Me, p.Name, p.Games, p.Wins, p.Streak)
	if p.Guest {
		lines += "\n" + v.say(text.MeGuest)
	}
	if p.Unfinished && !v.playing {
		lines += "\n" + v.say(text.HasUnfinished)
	}
	return v.report(lines)
}

func (v *visit) name(c call) error {
	if door, asked := v.activity.(*naming); asked {
		return v.enterRoom(door.code, c.args[0], false)
	}
	name, err := v.giveName(v.Key, v.account, c.args[0])
	if err != nil {
		return err
	}
	lines := v.say(text.Named, name)
	if v.Key == "" {
		lines = v.say(text.NamedGuest, name)
	}
	if alias := v.alias(); alias != "" && alias != name {
		lines += " " + v.say(text.AliasStays, alias)
	}
	return v.report(lines)
}

// giveName names the player with a key, whose account is nil if they are not
// online, or with no key, a guest.
func (v *visit) giveName(key string, a *account, typed string) (string, error) {
	h := v.hub
	name, err := names.Parse(typed)
	switch {
	case err != nil:
		return "", err
	case names.Generated(name) && (a == nil || a.name() != name):
		return "", text.NameReserved
	case key == "":
		return name, h.giveGuestName(a, name)
	}
	h.mu.Lock()
	taken := h.guests[names.Key(name)] != nil
	h.mu.Unlock()
	if taken {
		return "", text.NameTaken
	}
	if err := h.stored(h.Store.SetName(key, name).Wait(v.ctx)); err != nil {
		return "", err
	}
	if a != nil {
		a.setName(name)
	}
	return name, nil
}

func (h *Hub) giveGuestName(a *account, name string) error {
	owners, err := h.Store.KeysOf(name)
	if err != nil {
		return h.stored(err)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.guests[names.Key(a.name())] != a:
		return text.NoSuchPlayer // they have just left
	case len(owners) > 0 || !h.nameGuest(a, name):
		return text.NameTaken
	}
	return nil
}

func (v *visit) forget(c call) error {
	h, a := v.hub, v.account
	if names.Key(c.args[0]) != names.Key(a.name()) {
		return text.ForgetConfirm.With(a.name())
	}
	if v.activity != nil {
		v.enter(&solo{visit: v})
	}
	if v.closing, v.away = nil, nil; v.Key == "" {
		a.ledger = &memoryLedger{}
		h.mu.Lock()
		h.nameGuest(a, "")
		h.mu.Unlock()
		return v.report(v.say(text.ForgottenGuest))
	}
	if err := h.stored(v.erase().Wait(v.ctx)); err != nil {
		return err
	}
	player, _ := h.Store.Player(v.Key) // it has the generated name even if it fails
	a.setName(player.Name)
	return v.report(v.say(text.Forgotten))
}

// erase first takes the player's games from all their connections and rooms,
// so that no late save brings anything back.
func (v *visit) erase() receipt {
	a := v.account
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, holder := range a.holders {
		holder.visit.Conn.Wake()
	}
	clear(a.holders)
	v.hub.rooms.Forget(v.Key)
	return v.hub.Store.Forget(v.Key)
}
