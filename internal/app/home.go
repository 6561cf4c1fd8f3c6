package app

import (
	"strings"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/view"
)

// loadHome gathers what stands around the length prompt. With a failing store, it says less.
func loadHome(s *Session) *view.Home {
	home, err := s.service.Records.Home(s.login)
	if err != nil {
		_ = s.service.StoreFailed(err)
	}
	home.Online = s.service.Online.Online()
	home.Unfinished = home.Unfinished || s.waitingSeat != nil || home.Returning && roomToResume(s) != nil
	home.News = homeNews(&home, s.out.lang)
	if s.login.Player().Guest() {
		home.News = append(home.News, howToBecomeAPlayer(s))
	}
	home.Ways = homeWays(&home, s.out.lang)
	return &home
}

func homeNews(home *view.Home, lang i18n.Lang) (news []string) {
	minutes := int((home.NextDaily + time.Minute - 1) / time.Minute)
	left := i18n.HoursMinutes.In(lang, minutes/60, minutes%60)
	daily := i18n.HomeDailyOpen
	switch home.Daily {
	case view.DailyStarted:
		daily = i18n.HomeDailyStarted
	case view.DailyDone:
		daily = i18n.HomeDailyDone
	case view.DailyOpen:
	}
	news = append(news, daily.In(lang, left))
	if home.Streak > 0 {
		news = append(news, i18n.HomeStreak.In(lang, home.Streak))
	}
	leader := i18n.HomeNoLeader.In(lang)
	if first := home.Leader; first != nil {
		leader = i18n.HomeLeader.In(lang, first.Name, first.Slips, i18n.Stopwatch(first.Millis))
	}
	return append(news, leader, i18n.HomeOnline.In(lang, home.Online))
}

func howToBecomeAPlayer(s *Session) string {
	if url := s.client.Addresses().URL; url != "" {
		return s.out.say(i18n.HomeGuestOrBrowser, url)
	}
	return s.out.say(i18n.HomeGuest)
}

func homeWays(home *view.Home, lang i18n.Lang) (ways []view.Way) {
	offer := func(applies bool, command string, label *i18n.Message) {
		if applies {
			ways = append(ways, view.Way{Command: command, Label: label.In(lang)})
		}
	}
	offer(home.Daily == view.DailyStarted, "daily", i18n.WayDailyStarted)
	offer(home.Unfinished && home.Daily != view.DailyStarted, "resume", i18n.WayResume)
	offer(home.Daily == view.DailyOpen, "daily", i18n.WayDaily)
	offer(home.Daily == view.DailyDone, "top", i18n.WayTop)
	offer(true, "race", i18n.WayRace)
	offer(true, "ghost", i18n.WayGhost)
	offer(!home.Named, "name NAME", i18n.WayName)
	return ways
}

// welcome says the first screen to someone who has no screen.
func welcome(out *output, home *view.Home) {
	say := func(words string) {
		entry := view.News(words)
		entry.Kind = view.WelcomeEntry
		out.put(entry.Narrated())
	}
	for _, line := range home.News {
		say(line)
	}
	var ways []string
	for _, way := range home.Ways {
		ways = append(ways, "/"+way.Command+" "+way.Label)
	}
	say(strings.Join(ways, ", "))
}
