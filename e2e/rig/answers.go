package rig

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"glassbridge/e2e/client"
	"glassbridge/internal/i18n"
)

// The answers of commands with --json. Decoding fails on a field that is not listed here.
//
//nolint:revive // one comment serves the group
type (
	Headcount struct {
		Online, Playing, Rooms int
	}
	SessionRow struct {
		ID, Name, Address, Protocol string
	}
	Profile struct {
		Name              string
		Guest, Unfinished bool
		Games, Wins       int
		Streak            int
	}
	Crossing struct {
		Rank     int
		Name, ID string
		Slips    int
		Millis   int64
		Bot      bool
	}
	Finished struct {
		ID, Mode                string
		Length, Attempts, Slips int
		Success                 bool
		Millis                  int64
		FinishedAt              time.Time `json:"finished_at"`
	}
	Replay struct {
		Finished
		Name  string
		Moves []struct {
			Input  string
			Held   *bool
			Millis int64
		}
	}
	RoomState struct {
		Code, Mode, State, You, Turn string
		Length, Column               int
		PIN, Pushed                  string
		HostCode                     string `json:"host_code"`
		Players                      []SeatState
	}
	SeatState struct {
		Name                      string
		Position, Attempts, Slips int
		Finished, Computer        bool
		Lives, Prize              int
	}
	Placing struct {
		Round, Rank, Prize      int
		Name                    string
		Length, Attempts, Slips int
		Success, Bot            bool
		Millis                  int64
		Mode, Outcome           string
		FinishedAt              time.Time `json:"finished_at"`
	}
)

// Who asks who is online.
func Who(t *testing.T, d client.Dial) Headcount {
	t.Helper()
	return client.Ask[Headcount](t, d, "who")
}

// Sessions lists the sessions, as an administrator.
func Sessions(t *testing.T, admin client.Dial) []SessionRow {
	t.Helper()
	return client.Ask[[]SessionRow](t, admin, "admin sessions")
}

// ProfileOf asks `me`.
func ProfileOf(t *testing.T, d client.Dial) Profile {
	t.Helper()
	return client.Ask[Profile](t, d, "me")
}

// HistoryOf asks `history`.
func HistoryOf(t *testing.T, d client.Dial) []Finished {
	t.Helper()
	return client.Ask[[]Finished](t, d, "history")
}

// BoardOf asks `top`, for "today" or "all".
func BoardOf(t *testing.T, d client.Dial, period string) []Crossing {
	t.Helper()
	return client.Ask[[]Crossing](t, d, "top "+period)
}

// RoomOf asks `/room` in a session that is in line mode or plain mode.
func RoomOf(t *testing.T, c *client.Client) RoomState {
	t.Helper()
	c.Send("/room --json")
	return client.Decode[RoomState](t, c.Match(`\{"code".*\n`)[0])
}

// ResultsOf sums up a room's results as "ROUND:RANK NAME SUCCESS, " for each row.
func ResultsOf(t *testing.T, d client.Dial, code string) string {
	t.Helper()
	var summary strings.Builder
	for _, row := range client.Ask[[]Placing](t, d, "results "+code) {
		fmt.Fprintf(&summary, "%d:%d %s %v, ", row.Round, row.Rank, row.Name, row.Success)
	}
	return summary.String()
}

// HostRoom connects and types /host with arguments such as "race 4".
func HostRoom(t *testing.T, d client.Dial, arguments string) (host *client.Client, code string) {
	t.Helper()
	host = d.Open(t)
	host.Send("/host " + arguments)
	return host, host.Match(`ssh -p \d+ ([2-9][2-9A-HJ-NP-Z]{5})@`)[1]
}

// JoinRoom connects and takes a seat under a name.
func JoinRoom(t *testing.T, d client.Dial, code, name string) *client.Client {
	t.Helper()
	player := d.Open(t)
	player.Send("/join " + code + " " + name).Expect(code)
	return player
}

// StartRace types /start and skips the countdown.
func (r *Server) StartRace(host *client.Client) {
	r.T.Helper()
	host.Send("/start").Expect(Korean(i18n.NewsStartsIn, 3))
	r.Clock.Jump(3 * time.Second)
}

// CodeOnScreen reads the room's code from the join line on its host's screen.
func CodeOnScreen(host *client.Client) string {
	host.See("@127.0.0.1")
	return regexp.MustCompile(`(\w{6})@`).FindStringSubmatch(host.Screen())[1]
}

// LinkCode asks for a code that links another device to the player.
func LinkCode(t *testing.T, d client.Dial) string {
	t.Helper()
	return client.Ask[struct{ Code, URL string }](t, d, "link").Code
}
