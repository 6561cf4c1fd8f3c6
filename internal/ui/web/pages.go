package web

import (
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/records"
	"glassbridge/internal/ui/web/socket"
	"glassbridge/session"
)

type playPage struct {
	Page
	Code string // of the room to join, or empty
}

func (r *request) home() error {
	r.setCookie()
	return r.render(http.StatusOK, "play.html", playPage{Page: r.page(r.say(i18n.SiteName), r.say(i18n.SiteAbout), "")})
}

var pastedLink = regexp.MustCompile(`.*/(?:r|link)/([^/?#]*).*`)

// typedCode redirects a form to the page of its code, which may have spaces or be a whole link.
func typedCode(before, after string) func(*request) error {
	return func(r *request) error {
		typed := strings.Join(strings.Fields(i18n.Fold(r.URL.Query().Get("code"))), "")
		target := ""
		if code := pastedLink.ReplaceAllString(typed, "$1"); code != "" {
			target = before + url.PathEscape(code) + after
		}
		r.redirect(target)
		return nil
	}
}

type gamePage struct {
	Page
	Replay          *model.Replay
	ReplayJSON      string
	Time, ModeTitle string
	Maps            []string // the two rows of each attempt
}

type survivalPage struct {
	Page
	Lines []string
}

func (r *request) game() error {
	game, err := r.site.Records.FindGame(nil, r.PathValue("id"))
	if errors.Is(err, i18n.NoSuchGame) {
		return i18n.NoGamePage
	}
	if err != nil {
		return err
	}
	title := i18n.FellTitle
	if game.Success {
		title = i18n.CrossedTitle
	}
	time := i18n.Stopwatch(game.Millis)
	page := r.page(r.say(title, game.Name, game.Length), r.say(i18n.GamePageAbout, game.Attempts, game.Slips, time), "")
	page.URL += "g/" + game.ID
	if game.Mode == model.Survival {
		lines, err := r.site.Records.Share(game, r.lang)
		if err != nil {
			return err
		}
		page.Description = strings.Join(lines, " · ")
		return r.render(http.StatusOK, "survival.html", survivalPage{Page: page, Lines: lines})
	}

	replay, err := records.PlayBack(game)
	if err != nil {
		return err
	}
	data := gamePage{Page: page, Replay: replay, ReplayJSON: socket.ReplayJSON(replay), Time: time, ModeTitle: r.say(game.Mode.Title())}
	for _, last := range replay.LastSteps() {
		rows := session.MapRows(last.Game.Steps)
		data.Maps = append(data.Maps, strings.Join(rows[:], "\n"))
	}
	return r.render(http.StatusOK, "game.html", data)
}

type topPage struct {
	Page
	Tabs  [][]tab
	Table *model.Table
}

type tab struct {
	Label, URL string
	Current    bool
}

func (r *request) top() error {
	show := model.ShowTop{Period: model.Period(r.URL.Query().Get("span")), Bots: r.URL.Query().Get("who") == "bots"}
	if !slices.Contains(records.Periods(), show.Period) {
		show.Period = model.Today
	}
	table, err := r.site.Records.Leaderboard(r.asker, show)
	if err != nil {
		return err
	}
	page := r.page(r.say(i18n.TopPageTitle), r.say(i18n.TopPageAbout), "")
	page.URL += "top"
	newTab := func(label *i18n.Message, period model.Period, bots bool) tab {
		link := "top?span=" + string(period)
		if bots {
			link += "&who=bots"
		}
		return tab{Label: r.say(label), URL: page.Href(link), Current: period == show.Period && bots == show.Bots}
	}
	var periods []tab
	for _, period := range records.Periods() {
		periods = append(periods, newTab(records.PeriodLabel(period), period, show.Bots))
	}
	audiences := []tab{newTab(i18n.BoardOfPeople, show.Period, false), newTab(i18n.BoardOfBots, show.Period, true)}
	return r.render(http.StatusOK, "top.html", topPage{Page: page, Tabs: [][]tab{periods, audiences}, Table: table})
}
