package web

import (
	"errors"
	"net/http"
	"slices"

	"glassbridge/internal/i18n"
	"glassbridge/internal/records"
	"glassbridge/internal/view"
)

type gamePage struct {
	Page
	Replay          *view.Replay
	ReplayJSON      string
	Time, ModeTitle string
	Maps            []string // the two rows of each attempt
	Raceable        bool
}

func (r *request) game() error {
	played, err := r.site.Records.Replay(r.PathValue("id"))
	if errors.Is(err, i18n.NoSuchGame) {
		return i18n.NoGamePage
	}
	if err != nil {
		return err
	}
	data := gamePage{
		Replay:    played,
		Time:      i18n.Stopwatch(played.Millis),
		ModeTitle: r.say(records.ModeTitle(played.Mode)),
		Maps:      attemptMaps(played),
		Raceable:  played.CanRace,
	}
	data.ReplayJSON, err = encoded(replayOf(played))
	if err != nil {
		return err
	}
	title := i18n.FellTitle
	if played.Success {
		title = i18n.CrossedTitle
	}
	data.Page = r.page(r.say(title, played.Name, played.Length), r.say(i18n.GamePageAbout, played.Attempts, played.Slips, data.Time), "")
	return r.render(http.StatusOK, "game.html", data)
}

func attemptMaps(played *view.Replay) (rows []string) {
	for i, move := range played.Moves {
		endsAttempt := i+1 == len(played.Moves) || played.Moves[i+1].Game.Attempts > move.Game.Attempts
		if endsAttempt && len(move.Game.Steps) > 0 {
			rows = append(rows, view.Map(move.Game.Steps))
		}
	}
	return rows
}

type topPage struct {
	Page
	Span  string
	Bots  bool
	Table *view.Table // nil if nobody has crossed
}

func (r *request) top() error {
	period := records.Period(r.URL.Query().Get("span"))
	if !slices.Contains([]records.Period{records.Yesterday, records.Week, records.AllTime}, period) {
		period = records.Today
	}
	entrants := records.People
	if records.Entrants(r.URL.Query().Get("who")) == records.Bots {
		entrants = records.Bots
	}
	board, err := r.site.Records.Board(period, entrants, r.lang, 0)
	if err != nil {
		return err
	}
	return r.render(http.StatusOK, "top.html", topPage{
		Page:  r.page(r.say(i18n.TopPageTitle), r.say(i18n.TopPageAbout), ""),
		Span:  string(period),
		Bots:  entrants == records.Bots,
		Table: board.Table,
	})
}
