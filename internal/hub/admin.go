package hub

import (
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
	t := v.headed(text.ColumnID, text.ColumnName, text.ColumnAddress, text.ColumnProtocol)
	for _, other := range v.hub.online() {
		r := row{strconv.Itoa(other.id), other.account.name(), other.Address.Addr().String(), other.Protocol}
		rows = append(rows, r)
		t.add(r.ID, r.Name, r.Address, r.Protocol)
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

// findPlayer returns the keys behind a name, which a guest has none of, and one
// of its sessions if it is online.
func (h *Hub) findPlayer(name string) (keys []string, session *visit, err error) {
	if keys, err = h.Store.KeysOf(name); err != nil {
		return nil, nil, h.stored(err)
	}
	wanted := names.Key(name)
	for _, other := range h.online() {
		if names.Key(other.account.name()) != wanted || len(keys) > 0 && other.Key != keys[0] {
			continue
		}
		if len(keys) == 0 && other.Key != "" {
			keys = []string{other.Key} // nothing of theirs is stored yet
		}
		return keys, other, nil
	}
	if len(keys) == 0 {
		return nil, nil, text.NoSuchPlayer
	}
	return keys, nil, nil
}

func (v *visit) rename(c call) error {
	keys, session, err := v.hub.findPlayer(c.args[0])
	if err != nil {
		return err
	}
	var key string
	var online *account
	if len(keys) > 0 {
		key = keys[0]
	}
	if session != nil {
		online = session.account
	}
	name, err := v.giveName(key, online, c.args[1])
	if err != nil {
		return err
	}
	if session != nil {
		session.notify(text.Renamed.With(name))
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
