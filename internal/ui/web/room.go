package web

import (
	"slices"

	"glassbridge/internal/model"
	"glassbridge/internal/view"
)

// A list of up to wholeList entries is sent to everyone. Of a longer one, a
// player is sent excerptLength entries and their own, since a phone has room
// for no more, and a class's lanes would take 40 KiB a second of its link.
const (
	wholeList     = 16
	excerptLength = 5
)

// roomState has a field for each pace at which things change in a room, so
// that a message repeats little.
type roomState struct {
	room      optional[room]
	progress  optional[progress]
	seats     optional[[]seat]
	standings optional[[]standing]
	totals    optional[[]view.Score]
	chart     *chart
}

type room struct {
	Code       string     `json:"code"`
	Mode       model.Mode `json:"mode"`
	ModeTitle  string     `json:"mode_title"`
	About      string     `json:"about"`
	Length     int        `json:"length"`
	Team       bool       `json:"team"`
	Led        bool       `json:"led"`
	Public     bool       `json:"public"`
	Locked     bool       `json:"locked"`
	ChatOff    bool       `json:"chat_off"`
	Kicked     int        `json:"kicked"`
	NextMode   model.Mode `json:"next_mode"`
	NextLength int        `json:"next_length"`
	State      view.Phase `json:"state"`
	Round      int        `json:"round"`
	You        string     `json:"you"`
	Host       bool       `json:"host"`
	Teacher    bool       `json:"teacher"`
	Link       string     `json:"link"`
	Invites    []string   `json:"invites"`
}

type progress struct {
	StartsIn int    `json:"starts_in"`
	Playing  bool   `json:"playing"`
	MayMove  bool   `json:"may_move"`
	Turn     string `json:"turn"`
	Next     string `json:"next"`
	TurnLeft int    `json:"turn_left"`
	Status   string `json:"status"`
	Seats    int    `json:"seats"`
	Watchers int    `json:"watchers"`
	Entrants int    `json:"entrants"`
	Finished int    `json:"finished"`
	Place    int    `json:"place"`
	Own      int    `json:"own"`
}

type seat struct {
	Name  string `json:"name"`
	Host  bool   `json:"host,omitempty"`
	Away  bool   `json:"away,omitempty"`
	Muted bool   `json:"muted,omitempty"`
}

type standing struct {
	Place    int    `json:"place"`
	Name     string `json:"name"`
	Position int    `json:"position,omitempty"`
	Attempts int    `json:"attempts,omitempty"`
	Slips    int    `json:"slips,omitempty"`
	Millis   int64  `json:"millis,omitempty"`
	Finished bool   `json:"finished,omitempty"`
	Success  bool   `json:"success,omitempty"`
	Rank     int    `json:"rank,omitempty"`
	Away     bool   `json:"away,omitempty"`
	Ghost    bool   `json:"ghost,omitempty"`
	Bot      bool   `json:"bot,omitempty"`
}

func (s *roomState) describeRoom(state *view.State, projector bool) {
	r := state.Room
	if r == nil {
		s.room.clear()
		s.progress.clear()
		s.seats.clear()
		s.standings.clear()
		s.totals.clear()
		s.chart = nil
		return
	}
	s.room.set(room{
		Code: r.Code, Mode: r.Mode.Name, ModeTitle: r.Mode.Title.In(state.Lang), About: r.Mode.About.In(state.Lang),
		Length: r.Length, Team: r.Mode.Team, Led: r.Mode.Led, Public: r.Public, Locked: r.Locked, ChatOff: r.ChatOff,
		Kicked: r.Kicked, NextMode: r.Coming.Mode.Name, NextLength: r.Coming.Length, State: r.Phase, Round: r.Round,
		You: r.You, Host: r.Host, Teacher: r.Teacher, Link: r.Link, Invites: orEmpty(r.Invites),
	})
	s.progress.set(progressOf(r))
	everyone := projector || r.Host
	s.seats.set(appendSeats(emptied(s.seats.value), r, everyone))
	s.standings.set(appendStandings(emptied(s.standings.value), r, everyone))
	s.totals.set(appendTotals(emptied(s.totals.value), r, everyone))
	s.chart = chartOf(r.Chart)
}

func progressOf(r *view.Room) progress {
	finished := 0
	for _, p := range r.Standings {
		if p.Finished {
			finished++
		}
	}
	own := slices.IndexFunc(r.Standings, func(p *view.Player) bool { return p.Name == r.You && !p.Ghost })
	return progress{
		StartsIn: r.StartsIn, Playing: r.Playing, MayMove: r.MayMove, Turn: r.Turn, Next: r.Next, TurnLeft: r.TurnLeft,
		Status: r.Status, Seats: len(r.Players), Watchers: r.Watchers, Entrants: len(r.Standings), Finished: finished,
		Place: own + 1, Own: r.Own,
	}
}

// share returns how many entries of a list are sent besides the player's own.
func share(length int, everyone bool) int {
	if everyone || length <= wholeList {
		return length
	}
	return excerptLength
}

func appendSeats(seats []seat, r *view.Room, everyone bool) []seat {
	first := len(r.Players) - share(len(r.Players), everyone)
	for i, p := range r.Players {
		if i >= first || p.Name == r.You {
			seats = append(seats, seat{Name: p.Name, Host: p.Host, Away: p.Away, Muted: p.Muted})
		}
	}
	return seats
}

func appendStandings(standings []standing, r *view.Room, everyone bool) []standing {
	count := share(len(r.Standings), everyone)
	for i, p := range r.Standings {
		if i < count || p.Name == r.You {
			standings = append(standings, standingOf(p, i+1))
		}
	}
	return standings
}

func standingOf(p *view.Player, place int) standing {
	shown := standing{
		Place: place, Name: p.Name, Position: p.Position, Attempts: p.Attempts, Slips: p.Slips, Finished: p.Finished,
		Success: p.Success, Rank: p.Rank, Away: p.Away, Ghost: p.Ghost, Bot: p.Bot,
	}
	if p.Finished {
		shown.Millis = p.Millis
	}
	return shown
}

func appendTotals(totals []view.Score, r *view.Room, everyone bool) []view.Score {
	count := share(len(r.Totals), everyone)
	for i, score := range r.Totals {
		if i < count || score.Name == r.You {
			totals = append(totals, score)
		}
	}
	return totals
}
