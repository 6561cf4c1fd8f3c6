package app

import (
	"slices"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// offer returns an offer with a label from the catalogue.
func (s *Session) offer(group model.Group, action model.Action, label *i18n.Message, args ...any) model.Offer {
	return model.Offer{Action: action, Group: group, Label: s.say(label, args...), Command: lineFor(action)}
}

// back returns a State's Back.
func back(action model.Action) model.Offer {
	return model.Offer{Action: action, Command: lineFor(action)}
}

func byDefault(o model.Offer) model.Offer {
	o.Default = true
	return o
}

func detailed(o model.Offer, detail string) model.Offer {
	o.Detail = detail
	return o
}

func asking(o model.Offer, question string) model.Offer {
	o.Ask = question
	return o
}

func confirming(o model.Offer, warning string) model.Offer {
	o.Confirm = warning
	return o
}

func actionsOf(offers []model.Offer) (actions []model.Action) {
	for _, o := range offers {
		actions = append(actions, o.Action)
	}
	return actions
}

// add appends offers to a state, except those whose action it already has.
func add(state *model.State, offers ...model.Offer) {
	earlier := state.Offers
	for _, o := range offers {
		if !slices.ContainsFunc(earlier, func(other model.Offer) bool { return other.Action == o.Action }) {
			state.Offers = append(state.Offers, o)
		}
	}
}

// offerAnswers offers the answers to a game's prompt.
func (s *Session) offerAnswers(state *model.State) {
	switch state.Prompt {
	case model.MovePrompt:
		add(state,
			s.offer(model.AnswerGroup, model.Step{Side: game.Up}, i18n.OfferUp),
			s.offer(model.AnswerGroup, model.Step{Side: game.Down}, i18n.OfferDown))
		if state.Game.Mode == model.Survival {
			add(state, s.offer(model.AnswerGroup, model.Wait{}, i18n.OfferWait))
		}
	case model.RetryPrompt:
		giveUp := s.offer(model.AnswerGroup, model.GiveUp{}, i18n.OfferGiveUp)
		if state.Game.Mode == model.Daily {
			giveUp.Confirm = s.say(i18n.ConfirmGiveUpDaily)
		}
		add(state, byDefault(s.offer(model.AnswerGroup, model.Retry{}, i18n.OfferRetry)), giveUp)
	default:
	}
}

// Menu implements model.Session.
func (s *Session) Menu() []model.Offer {
	state := s.state()
	own := len(state.Offers)
	if here, inRoom := s.place.(*roomPlace); inRoom {
		add(&state, here.menu(s)...)
	}
	add(&state, slices.Concat(s.serverMenu(state), s.languageOffers(), s.settingsMenu())...)
	return state.Offers[own:]
}

func (s *Session) serverMenu(state model.State) (offers []model.Offer) {
	if s.service.local() {
		return nil
	}
	if _, atHome := s.place.(*homePlace); !atHome && s.place != nil {
		offers = append(offers, s.offer(model.PlayGroup, model.GoHome{}, i18n.OfferHome))
	}
	offers = append(offers, s.waysToPlay(model.PlayGroup)...)
	for _, mode := range model.RoomModes() {
		open := s.offer(model.PlayGroup, model.OpenRoom{Mode: mode}, i18n.OfferOpenRoom, mode.Title())
		offers = append(offers, detailed(open, s.say(mode.About())))
	}
	if here, inRoom := s.place.(*roomPlace); inRoom {
		offers = here.confirmLeaving(s, offers)
	}
	return slices.Concat(offers, s.recordsMenu(), s.accountMenu(state))
}

// waysToPlay lists the player's unfinished games and seats, and then each way to start another.
func (s *Session) waysToPlay(group model.Group) []model.Offer {
	offers := s.agenda.offers(s, group)
	return append(offers,
		s.dailyOffer(group),
		detailed(s.offer(group, model.JoinPublic{Mode: model.Survival}, i18n.OfferSurvival), s.say(i18n.DetailSurvival)),
		detailed(s.offer(group, model.JoinPublic{Mode: model.Race}, i18n.OfferRace), s.say(i18n.DetailRace)),
		detailed(s.offer(group, model.RaceGhosts{}, i18n.OfferGhosts), s.say(i18n.DetailGhosts)),
		asking(s.offer(group, model.JoinRoom{}, i18n.OfferJoin), s.say(i18n.AskRoomCode)))
}

// dailyOffer offers the ranked run if the player can still play it, and otherwise practice.
func (s *Session) dailyOffer(group model.Group) model.Offer {
	daily := model.PlayDaily{Day: s.agenda.day}
	switch {
	case s.guest(), s.agenda.home.Daily == model.DailyDone, s.playingDaily():
		return detailed(s.offer(group, model.PlayPractice{}, i18n.OfferPractice), s.say(i18n.DetailPractice))
	case s.agenda.home.Daily == model.DailyStarted:
		return detailed(s.offer(group, daily, i18n.OfferContinueDaily), s.say(i18n.DetailContinueDaily))
	}
	start := detailed(s.offer(group, daily, i18n.OfferDaily), s.say(i18n.DetailDaily))
	if group != model.MainGroup { // a menu item is not expected to start a clock
		start.Confirm = s.say(i18n.ConfirmDaily)
	}
	return start
}

func (s *Session) recordsMenu() []model.Offer {
	offers := []model.Offer{
		s.offer(model.RecordsGroup, model.ShowTop{}, i18n.OfferTop),
		s.offer(model.RecordsGroup, model.ShowProfile{}, i18n.OfferProfile),
		s.offer(model.RecordsGroup, model.ShowHistory{}, i18n.OfferHistory),
	}
	if id := s.agenda.home.DailyID; id != "" {
		offers = append(offers, s.offer(model.RecordsGroup, model.ShowShare{ID: id}, i18n.OfferShareDaily))
	}
	if !s.guest() {
		offers = append(offers, s.offer(model.RecordsGroup, model.ShowRooms{}, i18n.OfferRooms))
	}
	return offers
}

func (s *Session) accountMenu(state model.State) (offers []model.Offer) {
	if state.Room == nil || !state.Room.You.NameFixed {
		offers = append(offers, s.nameOffer())
	}
	if !state.Player.Guest {
		offers = append(offers,
			s.offer(model.AccountGroup, model.OfferLink{}, i18n.OfferLinkDevice),
			asking(s.offer(model.AccountGroup, model.UseLink{}, i18n.OfferUseLink), s.say(i18n.AskLinkCode)),
			s.offer(model.AccountGroup, model.ShowDevices{}, i18n.OfferDevices))
	}
	if state.Player.Bot {
		offers = append(offers, s.offer(model.AccountGroup, model.SetBot{}, i18n.OfferNotBot))
	}
	forget := asking(s.offer(model.AccountGroup, model.Forget{}, i18n.OfferForget), s.say(i18n.ForgetConfirm, state.Player.Name))
	return append(offers, confirming(forget, s.say(i18n.ConfirmForget)))
}

func (s *Session) nameOffer() model.Offer {
	return asking(s.offer(model.AccountGroup, model.SetName{}, i18n.OfferName), s.say(i18n.AskNewName))
}

func (s *Session) languageOffers() (offers []model.Offer) {
	for _, lang := range i18n.Languages() {
		if lang != s.lang {
			offers = append(offers, s.offer(model.SettingsGroup, model.SetLanguage{Lang: lang}, i18n.Verbatim, lang.Name()))
		}
	}
	return offers
}

func (s *Session) settingsMenu() (offers []model.Offer) {
	if s.onPage() {
		return nil
	}
	if s.view() == model.ScreenView {
		on := s.settings.Animation
		offers = append(offers,
			s.offer(model.SettingsGroup, model.SetAnimation{On: !on}, pick(on, i18n.OfferAnimationOff, i18n.OfferAnimationOn)),
			s.offer(model.SettingsGroup, model.SetPlain{On: true}, i18n.OfferPlain))
	}
	return append(offers, s.offer(model.SettingsGroup, model.ShowHelp{}, i18n.OfferHelp), s.offer(model.SettingsGroup, model.Quit{}, i18n.OfferQuit))
}
