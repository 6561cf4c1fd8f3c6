package app

import (
	"errors"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

func (s *Session) setName(typed string) error {
	if prompt, asked := s.place.(*namePlace); asked {
		return s.joinRoom(prompt.answer(typed))
	}
	if err := s.service.Admin.Blocked.Check(typed); err != nil {
		return err
	}
	if here, inRoom := s.place.(*roomPlace); inRoom {
		return here.setName(s, typed)
	}
	name, err := s.rename(typed)
	if err != nil {
		return err
	}
	if s.guest() {
		s.reply(s.say(i18n.NamedGuest, name))
	} else {
		s.reply(s.say(i18n.Named, name))
	}
	return nil
}

// rename sets the player's public name. They may type spaces, which become underscores.
func (s *Session) rename(typed string) (string, error) {
	s.agenda.stale = true
	return s.login.Rename(s.ctx, strings.Join(strings.Fields(typed), "_"))
}

// remember stores a player's preference. If that fails, the preference still applies to this session.
func remember[T any](s *Session, write func(*store.Store, model.Identity, T) *store.Pending, value T) error {
	if !s.guest() && write(s.service.Store, s.login.Player(), value).Wait(s.ctx) != nil {
		return i18n.StoreDown
	}
	return nil
}

func (s *Session) setLanguage(typed i18n.Lang) error {
	lang, known := i18n.ParseLang(string(typed))
	if !known {
		return i18n.Usage.With("lang " + languageChoices())
	}
	s.lang, s.client.Locale = lang, ""
	s.agenda.stale = true
	s.dismiss(model.Tip) // its offers are in the old language
	s.dismiss(model.DeadEnd)
	if here, inRoom := s.place.(*roomPlace); inRoom {
		here.buildHeading(s)
	}
	err := remember(s, (*store.Store).SetLanguage, lang)
	if err == nil {
		s.narrate(s.say(i18n.LanguageSet))
	}
	return err
}

func (s *Session) setUpTerminal(action model.Action) error {
	if s.onPage() {
		return i18n.TerminalOnly
	}
	var saving error
	switch a := action.(type) {
	case model.SetPlain:
		if !a.On && s.ui.Device() != model.Display {
			return i18n.NoScreen
		}
		s.settings.View = pick(a.On, model.PlainView, model.ScreenView)
		saving = remember(s, (*store.Store).SetPlain, a.On)
	case model.SetAnimation:
		s.settings.Animation = a.On
		saving = remember(s, (*store.Store).SetAnimation, a.On)
		s.reply(s.say(pick(a.On, i18n.AnimationOn, i18n.AnimationOff)))
	case model.SetCP949:
		s.settings.CP949 = a.On
		if s.place != nil {
			s.reply(s.say(i18n.EncodingSet, pick(a.On, "cp949", "utf-8")))
		}
	}
	if saving != nil {
		s.fail(saving) // and the session goes on, with the new setting
	}
	return nil
}

func (s *Session) setBot(on bool) error {
	if err := remember(s, (*store.Store).SetBot, on); err != nil {
		return err
	}
	s.login.SetBot(on)
	s.reply(s.say(pick(on, i18n.BotOn, i18n.BotOff)))
	return nil
}

// pick chooses between two constants, such as messages. Both are evaluated, so use an if for anything else.
func pick[T any](condition bool, ifTrue, ifFalse T) T {
	if condition {
		return ifTrue
	}
	return ifFalse
}

// forget deletes a player's data, or a guest's results in the room that they are in.
func (s *Session) forget(typed string) error {
	name := s.login.Name()
	here, inRoom := s.place.(*roomPlace)
	if inRoom && model.RoomNameKey(typed) != model.RoomNameKey(name) {
		name = here.view.You.Name
	}
	if model.RoomNameKey(typed) != model.RoomNameKey(name) {
		return s.suggest(i18n.ForgetConfirm.With(name), model.Forget{Name: name})
	}
	player := s.login.Player()
	var delayed bool
	if inRoom && player.Guest() {
		err := here.member.Do(s.ctx, model.Forget{Name: here.view.You.Name})
		if delayed = errors.Is(err, i18n.EraseDelayed); err != nil && !delayed {
			return err
		}
	}
	if err := s.service.Admin.Forget(s.ctx, s.presence); err != nil {
		return err
	}
	if !player.Guest() {
		delayed = s.service.Store.Erase().Wait(s.ctx) != nil
	}
	if inRoom {
		here.release()
	}
	if s.place != nil {
		s.enter(&homePlace{})
	}
	s.lastResult, s.lastShare, s.agenda.guestSeat = nil, "", nil

	done := i18n.Forgotten
	if player.Guest() && inRoom {
		done = i18n.ForgottenInRoom
	} else if player.Guest() {
		done = i18n.ForgottenGuest
	}
	words := s.say(done)
	if delayed {
		words += " " + s.say(i18n.StillErasing)
	}
	s.reply(words)
	return nil
}

func (s *Session) offerLink(a model.OfferLink) error {
	code, err := s.login.OfferLink()
	if err != nil {
		return err
	}
	addresses := s.client.Addresses()
	link := model.Link{Text: s.say(i18n.LinkOffer, code), Code: code, URL: addresses.page("/link/" + code)}
	if a.Format == model.JSON {
		return reportJSON(s, a, struct {
			Code string `json:"code"`
			URL  string `json:"url"`
		}{code, link.URL})
	}
	if addresses.SSH != 0 {
		link.SSH = addresses.SSHLine("") + " " + commandFor(model.UseLink{Code: code})
	}
	s.report(a, s.say(i18n.OfferLinkDevice), model.StreamOf(link))
	return nil
}

func (s *Session) useLink(a model.UseLink) error {
	current := s.currentGame()
	err := s.service.Admin.Link(s.ctx, s.client.Address.Addr(), s.login, a.Code, a.Merge)
	if errors.Is(err, i18n.LinkNeedsMerge) {
		merge := s.offer(model.MainGroup, model.UseLink{Code: i18n.Clean(a.Code), Merge: true}, i18n.OfferMergeRecords)
		s.post(model.DeadEnd, i18n.LinkNeedsMerge, confirming(merge, s.say(i18n.ConfirmMergeRecords)))
		return s.suggest(i18n.LinkNeedsMerge, merge.Action)
	}
	if err != nil {
		return err
	}
	s.agenda.stale = true
	s.dismiss(model.DeadEnd)
	s.reply(s.say(i18n.Linked, s.login.Name()))
	if current != nil { // it now belongs to the linked player, and must be claimed again
		_, err = s.resumeGame(func(game model.Record) bool { return game.ID == current.ID() })
	}
	return err
}

func (s *Session) showDevices(a model.ShowDevices) error {
	type device struct {
		ID      string `json:"id"`
		Kind    string `json:"kind"`
		Current bool   `json:"current"`
	}
	credentials, err := s.login.Devices()
	if err != nil {
		return err
	}
	devices := []device{}
	table := model.NewTable(s.lang, i18n.ColumnDevice, i18n.ColumnKind, i18n.ColumnTarget)
	for _, credential := range credentials {
		d := device{ID: credential.ID(), Kind: "ssh", Current: credential == s.client.Credential}
		kind, fingerprint := s.say(i18n.DeviceKey), string(credential)
		if credential.Browser() {
			d.Kind, kind, fingerprint = "web", s.say(i18n.DeviceBrowser), ""
		}
		if d.Current {
			kind = s.say(i18n.DeviceCurrent, kind)
		}
		row := model.Row{Cells: []string{d.ID, kind, fingerprint}}
		if len(credentials) > 1 {
			unlink := s.offer(model.AccountGroup, model.Unlink{ID: d.ID}, i18n.OfferUnlink)
			row.Offers = append(row.Offers, confirming(unlink, s.say(pick(d.Current, i18n.ConfirmUnlinkThis, i18n.ConfirmUnlink))))
		}
		devices, table.Rows = append(devices, d), append(table.Rows, row)
	}
	switch {
	case a.Format == model.JSON:
		return reportJSON(s, a, devices)
	case s.guest():
		s.reply(s.say(i18n.LinkGuest))
	default:
		s.report(a, s.say(i18n.OfferDevices), model.StreamOf(table))
	}
	return nil
}

func (s *Session) unlink(id string) error {
	err := s.service.Admin.Unlink(s.ctx, s.login, id)
	if err == nil {
		s.reply(s.say(i18n.Unlinked))
	}
	return err
}
