package app

import (
	"math"
	"strings"
	"time"

	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// firstLength is the bridge that Enter starts: short enough to win in a minute.
const firstLength = 5

// homePlace is the length prompt, with the ways to play around it.
type homePlace struct {
	first    bool        // the session's first place, whose introduction is still to be printed
	home     *model.Home // nil until the agenda has been read
	midnight clock.Timer
}

func (s *Session) goHome() {
	if _, atHome := s.place.(*homePlace); atHome {
		return
	}
	saved := s.currentGame()
	s.enter(&homePlace{})
	if saved != nil && saved.Mode() != model.Daily { // a daily has its own message, in leave
		s.narrate(s.describe(s.suggest(i18n.GamePutAway, model.Resume{})))
	}
}

// show adopts the agenda that was just read, and wakes the session when the day changes.
func (p *homePlace) show(s *Session) {
	p.home = s.agenda.home
	left := p.home.NextDaily.Sub(s.service.Clock.Now())
	p.leave(s, nil)
	p.midnight = s.service.Clock.AfterFunc(left, s.ui.Wake)
	if p.first {
		p.first = false
		p.introduce(s, left)
	}
}

// introduce prints the first screen as text, for plain mode and the page's log.
func (p *homePlace) introduce(s *Session, untilDaily time.Duration) {
	if s.view() != model.PlainView && !s.onPage() {
		return
	}
	minutes := int(math.Ceil(untilDaily.Minutes()))
	lines := append([]string{s.say(i18n.HomeNextDaily, minutes/60, minutes%60)}, p.home.News...)
	var ways []string
	for _, way := range p.ways(s) {
		if strings.HasPrefix(way.Command, "/") {
			ways = append(ways, way.Command+" "+way.Label)
		}
	}
	for _, line := range append(lines, strings.Join(ways, ", ")) {
		s.emit(model.Text{Role: model.Welcome, Text: "* " + line, Narration: true})
	}
}

func (s *Session) homeNews(home *model.Home) (news []string) {
	if home.Streak > 0 {
		news = append(news, s.say(i18n.HomeStreak, home.Streak))
	}
	leader := s.say(i18n.HomeNoLeader)
	if first := home.Leader; first != nil {
		leader = s.say(i18n.HomeLeader, first.Name, i18n.Details.With(first.Slips, i18n.Stopwatch(first.Millis)))
	}
	news = append(news, leader, s.say(i18n.HomeOnline, home.Online))
	if !s.guest() {
		return news
	}
	if s.onPage() {
		return append(news, s.say(i18n.HomeGuestOnPage))
	}
	if url := s.client.Addresses().URL; url != "" {
		return append(news, s.say(i18n.HomeGuestOrBrowser, url))
	}
	return append(news, s.say(i18n.HomeGuest))
}

func (p *homePlace) ways(s *Session) (ways []model.Offer) {
	if locale := s.client.Locale; locale != "" && locale != s.lang && !s.onPage() {
		ways = append(ways, s.offer(model.MainGroup, model.SetLanguage{Lang: locale}, i18n.Verbatim, i18n.OfferThisLanguage.In(locale)))
	}
	solo := s.offer(model.MainGroup, model.NewGame{Length: firstLength}, i18n.OfferBridge, firstLength)
	ways = append(ways, byDefault(detailed(solo, s.say(i18n.DetailBridge))))
	if p.home != nil {
		ways = append(ways, s.waysToPlay(model.MainGroup)...)
	}
	return ways
}

func (p *homePlace) fill(s *Session, state *model.State) {
	state.Prompt = model.LengthPrompt
	state.Hint = s.say(i18n.LengthRange)
	state.Home = p.home
	add(state, p.ways(s)...)
	add(state, s.languageOffers()...)
}

// busy counts the first length prompt as part of the first game.
func (*homePlace) busy(s *Session) bool { return s.lastResult == nil }

func (p *homePlace) leave(*Session, error) {
	if p.midnight != nil {
		p.midnight.Stop()
	}
}

func (*homePlace) poll(*Session)  {}
func (*homePlace) recap(*Session) {}
