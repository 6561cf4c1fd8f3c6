package records

import (
	"errors"
	"strconv"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// recentDays is how many of their dailies a player is shown.
const recentDays = 7

type profileJSON struct {
	Name       string `json:"name"`
	Guest      bool   `json:"guest"`
	Games      int    `json:"games"`
	Wins       int    `json:"wins"`
	Streak     int    `json:"streak"`
	Unfinished bool   `json:"unfinished"`
}

// profile reports the asker's totals, best run and recent dailies.
func (s *Service) profile(asker Asker, show model.ShowProfile) (model.Stream, error) {
	lang, player := asker.Lang, asker.Player
	unfinished, errUnfinished := asker.Login.Unfinished()
	profile, errProfile := asker.Login.Profile()
	streak, errStreak := s.Store.Streak(player.ID, s.Today())
	best, errBest := s.Store.Board(store.AllTime, store.Everyone).Standing(player.ID)
	days, errDays := s.Store.RecentDays(player.ID, recentDays)
	if err := errors.Join(errUnfinished, errProfile, errStreak, errBest, errDays); err != nil {
		return nil, err
	}
	if show.Format == model.JSON {
		return model.JSONLine(profileJSON{
			Name: profile.Name, Guest: player.Guest(), Games: profile.Games, Wins: profile.Wins,
			Streak: streak, Unfinished: len(unfinished) > 0,
		})
	}

	lines := []string{i18n.Me.In(lang, profile.Name, profile.Games, profile.Wins, streak)}
	offers := []model.Offer{asker.offer(model.ShowHistory{}, i18n.OfferHistory)}
	if player.Guest() {
		lines = append(lines, i18n.MeGuest.In(lang))
	}
	if len(unfinished) > 0 && asker.free() {
		lines = append(lines, i18n.MeUnfinished.In(lang))
		offers = append(offers, asker.offer(model.Resume{ID: unfinished[0].ID}, i18n.OfferResume))
	}
	if best.Rank > 0 {
		lines = append(lines, i18n.BestLine.In(lang, best.Slips, i18n.Stopwatch(best.Millis)))
	}
	events := []model.Event{model.ReplyText(strings.Join(lines, "\n"))}
	if len(days) > 0 {
		events = append(events, daysTable(asker, days))
	}
	return withMenu(offers, events...), nil
}

func daysTable(asker Asker, days []store.DayResult) *model.Table {
	lang := asker.Lang
	table := model.NewTable(lang, i18n.ColumnDay, i18n.ColumnResult, i18n.ColumnSlips, i18n.ColumnTime, i18n.ColumnGame)
	for _, day := range days {
		if !day.Finished {
			table.Add(day.Day.String(), i18n.DayUnfinished.In(lang), "", "", "")
			continue
		}
		table.Rows = append(table.Rows, model.Row{
			Cells:  []string{day.Day.String(), successLabel(day.Crossed).In(lang), strconv.Itoa(day.Slips), i18n.Stopwatch(day.Millis), day.ID},
			Game:   day.ID,
			Offers: []model.Offer{asker.offer(model.ShowReplay{ID: day.ID}, i18n.OfferReplay)},
		})
	}
	return table
}
