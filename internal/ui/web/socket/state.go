package socket

import (
	"slices"
	"time"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// fieldsOf returns a state as the fields of a message. Values are grouped by how
// often they change, so that a message repeats little.
func fieldsOf(s model.State, projector bool) map[string]any {
	fields := map[string]any{
		"prompt":      s.Prompt,
		"question":    s.Question,
		"title":       s.Title,
		"hint":        s.Hint,
		"lang":        s.Lang,
		"player":      s.Player,
		"mode":        modeOf(s),
		"game":        attemptOf(s),
		"clock":       clockOf(s),
		"result":      resultOf(s),
		"home":        homeOf(s),
		"notices":     convert(s.Notices, noticeOf),
		"back":        s.Back.Command,
		"back_action": encodeAction(s.Back.Action),
	}
	addRoomFields(fields, s, projector)
	return fields
}

// splitOffers separates the visible offers, which change with every fall, from the menu's.
func splitOffers(all []model.Offer) (inView, menu []offer) {
	inMenu := func(o model.Offer) bool { return o.Group != model.AnswerGroup && o.Group != model.MainGroup }
	return offersOf(slices.DeleteFunc(slices.Clone(all), inMenu)), offersOf(filter(all, inMenu))
}

func filter[T any](list []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !keep(item) })
}

func modeOf(s model.State) model.Mode {
	switch {
	case s.Game != nil:
		return s.Game.Mode
	case s.Room != nil:
		return s.Room.Mode
	}
	return ""
}

type attempt struct {
	Length   int    `json:"length"`
	Attempts int    `json:"attempts"`
	Slips    int    `json:"slips"`
	Steps    []step `json:"steps"`
	Over     bool   `json:"over"`
	Success  bool   `json:"success"`
}

type step struct {
	Input string `json:"input"`
	Held  bool   `json:"held"`
}

func attemptOf(s model.State) *attempt {
	g := s.Game
	if g == nil {
		return nil
	}
	return &attempt{
		Length: g.Size, Attempts: g.Attempts, Slips: g.Slips, Success: g.State == game.Won,
		Over:  g.Over() || s.Summary != nil, // the end of a round may cut a game short
		Steps: convert(g.Steps, func(taken game.Step) step { return step{Input: taken.Side.String(), Held: taken.Held} }),
	}
}

// clockOf is for a player's own game. A room's round has its own clock.
func clockOf(s model.State) *int64 {
	if s.Game == nil || s.Game.ClockStart.IsZero() || slices.Contains(model.RoomModes(), s.Game.Mode) {
		return nil
	}
	return millisBetween(s.Game.ClockStart, s.Now)
}

func millisBetween(from, to time.Time) *int64 { return new(max(0, to.Sub(from).Milliseconds())) }

type result struct {
	model.Summary
	// The sentences of Lines, which a page styles separately.
	Heading  string `json:"heading"`
	Outcome  string `json:"outcome"`
	Attempts string `json:"attempts"`
}

func resultOf(s model.State) *result {
	if s.Summary == nil || s.Game == nil {
		return nil
	}
	outcome := i18n.Failure
	if s.Game.State == game.Won {
		outcome = i18n.Success
	}
	summary := *s.Summary
	summary.Details = orEmpty(summary.Details)
	return &result{
		Summary:  summary,
		Heading:  i18n.Final.In(s.Lang),
		Outcome:  i18n.Outcome.In(s.Lang, outcome),
		Attempts: i18n.Attempts.In(s.Lang, s.Game.Attempts),
	}
}

type home struct {
	model.Home
	SecondsToNext int   `json:"next_daily"`
	Ways          []way `json:"ways"`
}

type way struct {
	Command string `json:"command"`
	Label   string `json:"label"`
}

func homeOf(s model.State) *home {
	h := s.Home
	if h == nil {
		return nil
	}
	ways := filter(s.Offers, func(o model.Offer) bool { return o.Group == model.MainGroup && o.Command != "" })
	return &home{
		Home:          *h,
		SecondsToNext: max(0, int(h.NextDaily.Sub(s.Now)/time.Second)),
		Ways:          convert(ways, func(o model.Offer) way { return way{Command: o.Command, Label: o.Label} }),
	}
}

type notice struct {
	Kind   model.NoticeKind `json:"kind"`
	Text   string           `json:"text"`
	Offers []offer          `json:"offers"`
}

func noticeOf(n model.Notice) notice {
	return notice{Kind: n.Kind, Text: n.Text, Offers: offersOf(n.Offers)}
}
