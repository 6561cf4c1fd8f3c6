package screen

import (
	"slices"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/term"
)

// choice is an entry of a list: one of the session's offers or, if run is set, a screen action.
type choice struct {
	model.Offer
	run func()
}

// choiceID keeps a selection on its choice while the offers around it change.
type choiceID struct {
	action model.Action
	label  string
}

// chatID is the offer to chat, which the main list borrows from the menu.
var chatID = choiceID{action: model.Say{}}

func (c choice) id() choiceID {
	if c.run != nil {
		return choiceID{label: c.Label}
	}
	return choiceID{action: c.Action}
}

func ownChoice(label string, run func()) choice { return choice{model.Offer{Label: label}, run} }

func choicesOf(offers []model.Offer) (choices []choice) {
	for _, offer := range offers {
		choices = append(choices, choice{Offer: offer})
	}
	return choices
}

func indexOf(choices []choice, id choiceID) int {
	return slices.IndexFunc(choices, func(c choice) bool { return c.id() == id })
}

// choicesIn returns the offers of one group.
func choicesIn(offers []model.Offer, group model.Group) (choices []choice) {
	for _, offer := range offers {
		if offer.Group == group {
			choices = append(choices, choice{Offer: offer})
		}
	}
	return choices
}

// choose takes a choice, after asking for whatever it needs.
func (s *screen) choose(c choice) {
	switch {
	case c.run != nil:
		c.run()
	case c.Confirm != "":
		s.confirm(c.Offer)
	case c.Ask != "":
		s.field = &field{offer: c.Offer}
	default:
		s.actFromOverlay(c.Action)
	}
}

// actFromOverlay sends an action, and renews the report that it was taken from if that still shows.
func (s *screen) actFromOverlay(action model.Action) {
	source, isSheet := s.overlay().(*sheet)
	s.act(action)
	if !isSheet {
		return
	}
	if s.catchUp(); s.overlay() == source && s.failure == "" && source.action != nil {
		s.close()
		s.send(source.action)
		if renewed, isSheet := s.overlay().(*sheet); isSheet && renewed.action == source.action {
			renewed.top, renewed.selected = source.top, source.selected
		}
	}
}

// list returns the main list and the index of its selection, or -1. There is none
// during a game, where holding an arrow key must not select anything.
func (s *screen) list() (choices []choice, selected int) {
	if s.moving() || s.state.Prompt == model.RetryPrompt {
		return nil, -1
	}
	choices = choicesIn(s.state.Offers, model.MainGroup)
	if inRoom := choicesIn(s.state.Offers, model.RoomGroup); indexOf(inRoom, chatID) >= 0 {
		choices = append(choices, inRoom[indexOf(inRoom, chatID)])
	}
	choices = append(choices, ownChoice(s.say(i18n.ScreenMore), s.openMenu))
	if selected = indexOf(choices, s.selected); selected < 0 {
		selected = slices.IndexFunc(choices, func(c choice) bool { return c.Default })
	}
	return choices, selected
}

func (s *screen) pressOnList(key term.Key) bool {
	choices, selected := s.list()
	switch {
	case direction(key) != 0 && choices != nil:
		s.selected = choices[clamp(selected+direction(key), 0, len(choices)-1)].id()
	case key.Code != term.KeyEnter:
		return false
	case selected >= 0:
		s.choose(choices[selected])
	default:
		i := slices.IndexFunc(s.state.Offers, func(offer model.Offer) bool { return offer.Default })
		if i < 0 {
			return s.state.Prompt == model.NoPrompt // an empty line can only be a wrong answer to a prompt
		}
		s.choose(choice{Offer: s.state.Offers[i]})
	}
	return true
}

// drawList draws the part of a list that holds its selection.
func drawList(c canvas, choices []choice, selected int, choose func(choice)) {
	labelWidth, detailWidth := 0, 0
	for _, entry := range choices {
		labelWidth, detailWidth = max(labelWidth, c.TextWidth(entry.Label)), max(detailWidth, c.TextWidth(entry.Detail))
	}
	labelWidth = min(labelWidth, c.width()-listMargins)
	top := clamp(selected-c.height()/2, 0, len(choices)-c.height())
	end := min(len(choices), top+c.height())
	for i := top; i < end; i++ {
		entry := choices[i]
		label := span{"   " + c.pad(entry.Label, labelWidth) + " ", plain, func() { choose(entry) }}
		if i == selected {
			label.text, label.tone = " "+c.glyph("▸", ">")+label.text[2:], highlight
		}
		scroll := " "
		if i == end-1 && end < len(choices) {
			scroll = c.glyph("▾", "v")
		} else if i == top && top > 0 {
			scroll = c.glyph("▴", "^")
		}
		r := row{label, muted.of(scroll + " ")}
		if free := c.width() - c.widthOf(r); free >= min(minDetailWidth, detailWidth) {
			r = append(r, muted.of(c.cut(entry.Detail, free)))
		}
		c.takeTop(1).print(r)
	}
}

const (
	// listMargins is the cells around a label, for the pointer and the scroll mark.
	listMargins    = 6
	minDetailWidth = 20
)

// overlay is shown over the game. What it leaves unhandled goes to the line, so answers can still be typed.
type overlay interface {
	press(s *screen, key term.Key) (handled bool)
	// draw may use the whole area above the prompt.
	draw(s *screen, c canvas)
	keys(s *screen) []keyHint
}

func (s *screen) overlay() overlay {
	if len(s.overlays) == 0 {
		return nil
	}
	return s.overlays[len(s.overlays)-1]
}

// maxOverlays bounds the stack of overlays.
const maxOverlays = 4

func (s *screen) open(o overlay) {
	s.overlays = append(s.overlays[max(0, len(s.overlays)+1-maxOverlays):], o)
}

func (s *screen) close() {
	s.overlays = slices.Delete(s.overlays, len(s.overlays)-1, len(s.overlays))
	s.animation = animation{}
}

// menu has every offer that is not in view, with a tab for each group.
type menu struct {
	tab      *i18n.Message
	selected choiceID
}

type tab struct {
	title   *i18n.Message
	choices []choice
}

func (s *screen) openMenu() { s.open(&menu{}) }

func (s *screen) tabs() []tab {
	offers := slices.Concat(s.state.Offers, s.Session.Menu())
	var now []choice
	for _, notice := range s.state.Notices {
		now = append(now, choicesOf(notice.Offers)...)
	}
	if listed, _ := s.list(); listed == nil {
		if !s.moving() {
			now = append(now, choicesIn(offers, model.AnswerGroup)...)
		}
		now = append(now, choicesIn(offers, model.MainGroup)...)
	}
	var unique []choice
	for _, c := range now {
		if indexOf(unique, c.id()) < 0 {
			unique = append(unique, c)
		}
	}
	host := choicesIn(offers, model.HostGroup)
	if room := s.state.Room; room != nil && room.You.HostCode != "" {
		host = append(host, ownChoice(s.say(i18n.ScreenShowHostCode), s.openHostCode))
	}
	return slices.DeleteFunc([]tab{
		{i18n.ScreenTabNow, unique},
		{i18n.ScreenTabHost, host},
		{i18n.ScreenTabRoom, choicesIn(offers, model.RoomGroup)},
		{i18n.ScreenTabPlay, choicesIn(offers, model.PlayGroup)},
		{i18n.ScreenTabRecords, choicesIn(offers, model.RecordsGroup)},
		{i18n.ScreenTabAccount, choicesIn(offers, model.AccountGroup)},
		{i18n.ScreenTabSettings, choicesIn(offers, model.SettingsGroup)},
	}, func(t tab) bool { return len(t.choices) == 0 })
}

// position returns the tabs, of which there is at least one, and the indexes of the selection.
func (m *menu) position(s *screen) (tabs []tab, current, selected int) {
	if tabs = s.tabs(); len(tabs) == 0 {
		tabs = []tab{{i18n.ScreenTabNow, []choice{ownChoice(s.say(i18n.ScreenClose), func() {})}}}
	}
	current = max(0, slices.IndexFunc(tabs, func(t tab) bool { return t.title == m.tab }))
	return tabs, current, max(0, indexOf(tabs[current].choices, m.selected))
}

func (m *menu) press(s *screen, key term.Key) bool {
	tabs, current, selected := m.position(s)
	choices := tabs[current].choices
	switch {
	case key.Code == term.KeyEscape, key.Code == term.KeyLeft && current == 0:
		s.close()
	case key.Code == term.KeyLeft:
		*m = menu{tab: tabs[current-1].title}
	case key.Code == term.KeyRight, key.Code == term.KeyTab:
		*m = menu{tab: tabs[(current+1)%len(tabs)].title}
	case direction(key) != 0:
		*m = menu{tabs[current].title, choices[clamp(selected+direction(key), 0, len(choices)-1)].id()}
	case key.Code == term.KeyEnter:
		s.close()
		s.choose(choices[selected])
	default:
		return false
	}
	return true
}

func (m *menu) draw(s *screen, c canvas) {
	tabs, current, selected := m.position(s)
	rows := 0
	var titles row
	for i, t := range tabs {
		rows = max(rows, len(t.choices))
		title := span{" " + s.say(t.title) + " ", muted, func() { *m = menu{tab: t.title} }}
		if i == current {
			title.tone = banner
		}
		titles = append(titles, title)
	}
	c = s.drawSheetBackground(c, rows+3)
	for ; current > 0 && c.widthOf(titles[:current+1]) > c.width(); current-- {
		titles, tabs = titles[1:], tabs[1:]
	}
	c.takeTop(1).print(titles)
	if c.height() > rows+1 {
		c.takeTop(1)
	}
	choices := tabs[current].choices
	if c.height() > 2 {
		c.takeBottom(1).print(row{accent.of(choices[selected].Detail)})
	}
	for i := range choices {
		choices[i].Detail = choices[i].Command // the menu teaches what to type
	}
	drawList(c, choices, selected, func(chosen choice) {
		s.close()
		s.choose(chosen)
	})
}

func (*menu) keys(s *screen) []keyHint {
	return []keyHint{
		{keysSideways, s.say(i18n.ScreenKeySection), nil},
		{keysUpDown, s.say(i18n.ScreenKeySelect), nil},
		{keyEnter, s.say(i18n.ScreenKeyOK), nil},
		{keyEscape, s.say(i18n.ScreenClose), s.close},
	}
}
