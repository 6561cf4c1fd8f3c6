package hub

import (
	"slices"
	"strconv"
	"strings"

	"glassbridge/internal/names"
	"glassbridge/internal/text"
)

func (v *visit) audit(c call, err error) {
	outcome := "done"
	if err != nil {
		outcome = err.Error()
	}
	v.hub.Audit.Info("admin", "session", v.id, "key", v.Key, "action", c.name,
		"arguments", text.Clean(strings.Join(c.args, " ")), "outcome", outcome)
}

func (v *visit) done(err error) error {
	if err != nil {
		return err
	}
	return v.report(v.say(text.Done))
}

func (v *visit) sessions(c call) error {
	type row struct {
		ID       string `json:"id"`
		Name     string `json:"name"`
		Address  string `json:"address"`
		Protocol string `json:"protocol"`
	}
	var rows []row
	t := v.headed(text.ColumnID, text.ColumnName, text.ColumnAddress, text.ColumnProtocol, text.ColumnAlias)
	for _, other := range v.hub.online() {
		r := row{strconv.Itoa(other.id), other.account.name(), other.Address.Addr().String(), other.Protocol}
		rows = append(rows, r)
		t.add(r.ID, r.Name, r.Address, r.Protocol, other.alias())
	}
	if c.has("--json") {
		return reportList(v, onePage(rows))
	}
	return v.reportTable(t)
}

func (v *visit) eject(c call) error {
	for _, other := range v.hub.online() {
		if strconv.Itoa(other.id) == c.args[0] {
			other.end(text.Ejected)
			return v.done(nil)
		}
	}
	return text.NoSuchSession
}

// person is whoever has a name.
type person struct {
	keys    []string // none for a guest
	session *visit   // one of them, if they are online
}

// findPerson looks for a name's owner, and else for the one who uses it in a room.
func (v *visit) findPerson(name string) (found person, err error) {
	if found.keys, err = v.hub.Store.KeysOf(name); err != nil {
		return found, v.hub.stored(err)
	}
	var users []*visit
	var theirNames []string
	for _, other := range v.hub.online() {
		switch own := other.account.name(); {
		case names.Key(own) == names.Key(name) && (found.keys == nil || other.Key == found.keys[0]):
			found.session = other
		case names.Key(other.alias()) == names.Key(name) && !slices.Contains(theirNames, own):
			users, theirNames = append(users, other), append(theirNames, own)
		}
	}
	switch owned := found.keys != nil || found.session != nil; {
	case owned && users != nil:
		v.print(text.PartReport, v.say(text.AlsoInRooms, strings.Join(theirNames, ", ")))
	case owned:
	case len(users) == 1:
		found.session = users[0]
	case users != nil:
		return found, text.AlsoInRooms.With(strings.Join(theirNames, ", "))
	default:
		return found, text.NoSuchPlayer
	}
	if found.keys == nil && found.session.Key != "" {
		found.keys = []string{found.session.Key}
	}
	return found, nil
}

func (v *visit) rename(c call) error {
	found, err := v.findPerson(c.args[0])
	if err != nil {
		return err
	}
	var key, alias string
	var online *account
	if found.keys != nil {
		key = found.keys[0]
	}
	if found.session != nil {
		online, alias = found.session.account, found.session.alias()
	}
	name, err := v.giveName(key, online, c.args[1])
	if err != nil {
		return err
	}
	if v.hub.rooms.Rename(key, alias, name); found.session != nil {
		found.session.notify(text.Renamed.With(name))
	}
	return v.done(v.hub.stored(v.hub.Store.RenameInResults(key, name).Wait(v.ctx)))
}

func (v *visit) removeGame(c call) error {
	return v.done(v.hub.stored(v.hub.Store.RemoveGame(keyword(c.args[0])).Wait(v.ctx)))
}

func (v *visit) announce(c call) error {
	notice := text.Announcement.With(text.Clean(c.args[0]))
	for _, other := range v.hub.online() {
		other.notify(notice)
	}
	return v.done(nil)
}
