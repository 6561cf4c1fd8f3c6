package hub

import (
	"encoding/csv"
	"iter"
	"strconv"
	"strings"

	"glassbridge/internal/room"
	"glassbridge/internal/run"
	"glassbridge/internal/store"
	"glassbridge/internal/text"
)

// roundsPerPage bounds the results in memory, since a public race has no last round.
const roundsPerPage = 20

type roomReport struct {
	Code     string       `json:"code"`
	Mode     run.Mode     `json:"mode"`
	Length   int          `json:"length"`
	State    room.State   `json:"state"`
	You      string       `json:"you"`
	Turn     string       `json:"turn"`
	Players  []seatReport `json:"players"`
	HostCode string       `json:"host_code,omitempty"`
}

type seatReport struct {
	Name     string `json:"name"`
	Position int    `json:"position"`
	Attempts int    `json:"attempts"`
	Slips    int    `json:"slips"`
	Finished bool   `json:"finished"`
}

func (s *seat) report(c call) error {
	v, view := s.visit, s.member.Peek()
	if c.has("--json") {
		players := make([]seatReport, len(view.Players))
		for i, p := range view.Players {
			players[i] = seatReport{p.Name, p.Position, p.Attempts, p.Slips, p.Finished}
		}
		return v.report(toJSON(roomReport{view.Code, view.Mode.Name, view.Length, view.State, view.You, view.Turn, players, view.HostCode}))
	}
	// Not the seat's copies: off the screen those miss a change of language, and
	// the machine's address may have changed since.
	lines := []string{
		v.say(text.RoomTitle, view.Code, view.Mode.Title, view.Length) + ". " + v.say(text.RoomCount, len(view.Players), view.Watchers),
	}
	for _, invite := range v.invites(s.member.Room()) {
		lines = append(lines, v.say(text.JoinWith, invite))
	}
	if view.Locked {
		lines = append(lines, v.say(text.RoomLocked))
	}
	if view.Turn != "" {
		lines = append(lines, v.say(text.TheirTurn, view.Turn, view.Next))
	}
	if len(view.Players) > 0 {
		lines = append(lines, s.roster(view).render(v.columns()))
	}
	if view.State == room.Finished {
		lines = append(lines, s.summary(view)...)
	}
	return v.report(strings.Join(lines, "\n"))
}

func (s *seat) roster(view room.View) *table {
	v := s.visit
	t := v.headed(text.ColumnName, text.ColumnPosition, text.ColumnAttempts, text.ColumnSlips, text.ColumnState)
	for _, p := range view.Players {
		var marks []string
		mark := func(applies bool, word *text.Message) {
			if applies {
				marks = append(marks, v.say(word))
			}
		}
		mark(p.Name == view.You, text.You)
		mark(p.Host, text.MarkHost)
		mark(p.Away, text.MarkAway)
		mark(p.Success, text.MarkAcross)
		mark(p.Finished && !p.Success, text.MarkGaveUp)
		t.add(p.Name, strconv.Itoa(p.Position), strconv.Itoa(p.Attempts), strconv.Itoa(p.Slips), strings.Join(marks, ", "))
	}
	return t
}

func (v *visit) results(c call) error {
	return v.withCode(c.args[0], func(code, _ string) error {
		running := 0
		if r := v.hub.rooms.Find(code); r != nil {
			// A round that has just ended may still be on its way to the disk.
			running = r.PlayingRound()
			_ = v.hub.Store.Settle().Wait(v.ctx)
		} else if stored, err := v.hub.Store.HasResults(code); err != nil {
			return v.hub.stored(err)
		} else if !stored {
			return text.NoSuchRoom
		}
		pages := v.resultPages(code, running)
		switch {
		case c.has("--json"):
			return reportList(v, pages)
		case c.has("--csv"):
			return v.resultsCSV(pages)
		}
		return reportPages(v, pages, text.NoResults, func(page []store.RoomResult) *table {
			t := v.headed(text.ColumnRound, text.ColumnRank, text.ColumnName, text.ColumnResult, text.ColumnAttempts, text.ColumnSlips, text.ColumnTime)
			for _, r := range page {
				t.add(strconv.Itoa(r.Round), strconv.Itoa(r.Rank), r.Name, v.outcome(r.Success), strconv.Itoa(r.Attempts), strconv.Itoa(r.Slips), stopwatch(r.Millis))
			}
			return t
		})
	})
}

// resultPages leaves out the running round, whose first finishers are stored already.
func (v *visit) resultPages(code string, running int) iter.Seq2[[]store.RoomResult, error] {
	return func(yield func([]store.RoomResult, error) bool) {
		for after := 0; ; {
			page, err := v.hub.Store.Results(code, after, roundsPerPage)
			for running > 0 && len(page) > 0 && page[len(page)-1].Round >= running {
				page = page[:len(page)-1]
			}
			if !yield(page, v.hub.stored(err)) || len(page) == 0 {
				return
			}
			after = page[len(page)-1].Round
		}
	}
}

func (v *visit) resultsCSV(pages iter.Seq2[[]store.RoomResult, error]) error {
	var lines strings.Builder
	lines.WriteString("\ufeff") // or Excel reads Hangul in the local code page
	w := csv.NewWriter(&lines)  // its errors would be the Builder's, which has none
	_ = w.Write([]string{"round", "rank", "name", "length", "success", "attempts", "slips", "millis"})
	for page, err := range pages {
		for _, r := range page {
			if strings.ContainsAny(r.Name[:1], "=+-@") {
				r.Name = "'" + r.Name
			}
			_ = w.Write([]string{
				strconv.Itoa(r.Round), strconv.Itoa(r.Rank), r.Name, strconv.Itoa(r.Length), strconv.FormatBool(r.Success),
				strconv.Itoa(r.Attempts), strconv.Itoa(r.Slips), strconv.FormatInt(r.Millis, 10),
			})
		}
		if w.Flush(); err == nil {
			err = v.WritePart(text.PartReport, lines.String())
		}
		if lines.Reset(); err != nil {
			return err
		}
	}
	return nil
}
