package play

import (
	"strings"
	"time"

	"glassbridge/internal/text"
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

func homeNews(home *view.Home, lang text.Lang) (news []string) {
	minutes := int((home.NextDaily + time.Minute - 1) / time.Minute)
	left := text.HoursMinutes.In(lang, minutes/60, minutes%60)
	daily := text.HomeDailyOpen
	switch home.Daily {
	case view.DailyStarted:
		daily = text.HomeDailyStarted
	case view.DailyDone:
		daily = text.HomeDailyDone
	case view.DailyOpen:
	}
	news = append(news, daily.In(lang, left))
	if home.Streak > 0 {
		news = append(news, text.HomeStreak.In(lang, home.Streak))
	}
	leader := text.HomeNoLeader.In(lang)
	if first := home.Leader; first != nil {
		leader = text.HomeLeader.In(lang, first.Name, first.Slips, text.Stopwatch(first.Millis))
	}
	return append(news, leader, text.HomeOnline.In(lang, home.Online))
}

func howToBecomeAPlayer(s *Session) string {
	if url := s.client.Addresses().URL; url != "" {
		return s.out.say(text.HomeGuestOrBrowser, url)
	}
	return s.out.say(text.HomeGuest)
}

func homeWays(home *view.Home, lang text.Lang) (ways []view.Way) {
	offer := func(applies bool, command string, label *text.Message) {
		if applies {
			ways = append(ways, view.Way{Command: command, Label: label.In(lang)})
		}
	}
	offer(home.Daily == view.DailyStarted, "daily", text.WayDailyStarted)
	offer(home.Unfinished && home.Daily != view.DailyStarted, "resume", text.WayResume)
	offer(home.Daily == view.DailyOpen, "daily", text.WayDaily)
	offer(home.Daily == view.DailyDone, "top", text.WayTop)
	offer(true, "race", text.WayRace)
	offer(true, "ghost", text.WayGhost)
	offer(!home.Named, "name NAME", text.WayName)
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
