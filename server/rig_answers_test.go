package server_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"glassbridge/internal/playtest"
)

// The answers of commands with --json. Decoding fails on a field that is not listed here.
type (
	headcount struct {
		Online, Playing, Rooms int
	}
	sessionRow struct {
		ID, Name, Address, Protocol string
	}
	profile struct {
		Name              string
		Guest, Unfinished bool
		Games, Wins       int
		Streak            int
	}
	crossing struct {
		Rank     int
		Name, ID string
		Slips    int
		Millis   int64
		Bot      bool
	}
	finished struct {
		ID, Mode                string
		Length, Attempts, Slips int
		Success                 bool
		Millis                  int64
		FinishedAt              time.Time `json:"finished_at"`
	}
	replay struct {
		finished
		Name  string
		Moves []struct {
			Input  string
			Held   *bool
			Millis int64
		}
	}
	roomState struct {
		Code, Mode, State, You, Turn string
		Length                       int
		HostCode                     string `json:"host_code"`
		Players                      []seatState
	}
	seatState struct {
		Name                      string
		Position, Attempts, Slips int
		Finished                  bool
	}
	placing struct {
		Round, Rank             int
		Name                    string
		Length, Attempts, Slips int
		Success, Bot            bool
		Millis                  int64
		Mode, Outcome           string
		FinishedAt              time.Time `json:"finished_at"`
	}
)

func whoOf(t *testing.T, d dial) headcount {
	t.Helper()
	return playtest.Ask[headcount](t, d, "who")
}

func sessionsOf(t *testing.T, admin dial) []sessionRow {
	t.Helper()
	return playtest.Ask[[]sessionRow](t, admin, "admin sessions")
}

func profileOf(t *testing.T, d dial) profile {
	t.Helper()
	return playtest.Ask[profile](t, d, "me")
}

func historyOf(t *testing.T, d dial) []finished {
	t.Helper()
	return playtest.Ask[[]finished](t, d, "history")
}

// boardOf asks `top`, for "today" or "all".
func boardOf(t *testing.T, d dial, period string) []crossing {
	t.Helper()
	return playtest.Ask[[]crossing](t, d, "top "+period)
}

// roomOf asks `/room` in a session that is in line mode or plain mode.
func roomOf(t *testing.T, c *client) roomState {
	t.Helper()
	c.Send("/room --json")
	return playtest.Decode[roomState](t, c.Match(`\{"code".*\n`)[0])
}

// resultsOf sums up a room's results as "ROUND:RANK NAME SUCCESS, " for each row.
func resultsOf(t *testing.T, d dial, code string) string {
	t.Helper()
	var summary strings.Builder
	for _, row := range playtest.Ask[[]placing](t, d, "results "+code) {
		fmt.Fprintf(&summary, "%d:%d %s %v, ", row.Round, row.Rank, row.Name, row.Success)
	}
	return summary.String()
}

// hostRoom connects and types /host with arguments such as "race 4".
func hostRoom(t *testing.T, d dial, arguments string) (host *client, code string) {
	t.Helper()
	host = d.Open(t)
	host.Send("/host " + arguments)
	return host, host.Match(`ssh -p \d+ ([2-9][2-9A-HJ-NP-Z]{5})@`)[1]
}

// joinRoom connects and takes a seat under a name.
func joinRoom(t *testing.T, d dial, code, name string) *client {
	t.Helper()
	player := d.Open(t)
	player.Send("/join " + code + " " + name).Expect(code)
	return player
}

// startRace types /start and skips the countdown.
func (r *rig) startRace(host *client) {
	r.t.Helper()
	host.Send("/start").Expect("3초 뒤에")
	r.clock.Jump(3 * time.Second)
}

// codeOnScreen reads the room's code from the join line on its host's screen.
func codeOnScreen(host *client) string {
	host.See("@127.0.0.1")
	return regexp.MustCompile(`(\w{6})@`).FindStringSubmatch(host.Screen())[1]
}
