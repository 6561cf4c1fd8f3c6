package hub

import (
	"strings"

	"glassbridge/internal/store"
	"glassbridge/internal/term"
	"glassbridge/internal/text"
)

func (v *visit) help(call) error {
	lines := []string{v.say(text.HelpRules)}
	if v.hub.Store != nil {
		lines = append(lines, "", v.say(text.HelpFair))
	}
	slash := "/"
	if v.activity == nil {
		slash = "" // as ssh commands
	}
	var t table
	for i := range commands {
		if c := &commands[i]; v.visible(c) {
			t.add("  "+slash+c.synopsis(), v.say(c.help))
		}
	}
	return v.report(strings.Join(append(lines, "", v.say(text.HelpCommands), t.render(v.columns())), "\n"))
}

func (*visit) quit(call) error { return term.ErrQuit }

// remember stores a player's preference. The change itself holds even if that fails.
func (v *visit) remember(write func(*store.Store) *store.Ticket) {
	if v.Key != "" && write(v.hub.Store).Wait(v.ctx) != nil {
		v.fail(text.StoreDown)
	}
}

func (v *visit) language(c call) error {
	v.setLanguage(text.Lang(c.args[0]))
	if v.mode == screenMode {
		_ = v.out.PrintStart()
		v.activity.recap()
	}
	v.remember(func(s *store.Store) *store.Ticket { return s.SetLanguage(v.Key, v.lang) })
	return v.report(v.say(text.LanguageSet))
}

func (v *visit) plain(call) error {
	v.prefer(plainMode)
	return nil
}

func (v *visit) screen(call) error {
	if v.Conn.Terminal().Kind != term.Display {
		return text.NoScreen
	}
	v.prefer(screenMode)
	return nil
}

func (v *visit) prefer(next mode) {
	v.wantsPlain = next == plainMode
	v.switchMode(next)
	v.remember(func(s *store.Store) *store.Ticket { return s.SetPlain(v.Key, v.wantsPlain) })
}

func (v *visit) encoding(c call) error {
	encoding := term.UTF8
	if c.args[0] == term.CP949.String() {
		encoding = term.CP949
	}
	v.Conn.SetEncoding(encoding)
	if v.activity == nil {
		return nil
	}
	v.switchMode(v.mode) // what is on a screen has to be sent again
	return v.report(v.say(text.EncodingSet, encoding))
}

func (v *visit) who(c call) error {
	h := v.hub
	h.mu.Lock()
	count := struct {
		Online  int   `json:"online"`
		Playing int64 `json:"playing"`
		Rooms   int   `json:"rooms"`
	}{len(h.visits), h.playing.Load(), 0}
	h.mu.Unlock()
	if count.Rooms = h.rooms.Len(); c.has("--json") {
		return v.report(toJSON(count))
	}
	return v.report(v.say(text.Who, count.Online, count.Playing, count.Rooms))
}
