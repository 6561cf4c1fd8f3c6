package server_test

import (
	"strings"
	"testing"
)

const inputEnded = "[ERROR] 게임이 끝나기 전에 입력이 끝났습니다.\n"

func TestExitStatuses(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	for name, c := range map[string]struct {
		command, input string
		status         int
		ending         string
	}{
		"a win":                        {"", "3\nU\nU\nU\nignored\n", 0, "총 시도한 횟수: 1\n"},
		"giving up":                    {"", "3\nD\nQ\n", 0, lost + "\n총 시도한 횟수: 1\n"},
		"quit":                         {"", "3\n/QUIT\n", 0, askMove + "\n"},
		"Ctrl+C":                       {"", "3\n" + ctrlC, 0, askMove + "\n"},
		"a failed command, then quit":  {"", "/nope\n/resume\n/quit\n", 0, askLength + "\n"},
		"no input":                     {"", "", 1, inputEnded},
		"input ends at a move":         {"", "3\nU\n", 1, inputEnded},
		"input ends after a fall":      {"", "3\nD\n", 1, inputEnded},
		"input ends in the daily":      {"daily", "", 1, inputEnded},
		"input ends after a result":    {"plain", "3\nU\nU\nU\n", 0, askAnother + "\n"},
		"input ends between two games": {"plain", "3\nU\nU\nU\nR\n", 0, askLength + "\n"},
		"input ends in a second game":  {"plain", "3\nU\nU\nU\n3\n", 1, inputEnded},
		"input ends in a waiting room": {"host relay", "", 0, ""},
		"input ends in a round":        {"host relay", "/start\n", 1, inputEnded},
		"input ends after a round":     {"host relay 3", "/start\nU\nU\nU\n", 0, "다음 라운드! 모드를 바꾸려면 /next\n"},
		"quit in a round":              {"host relay", "/start\n/quit\n", 0, askMove + "\n"},
		"99 wrong answers":             {"", strings.Repeat("x\n", 99) + "/quit\n", 0, askLength + "\n"},
		"100 wrong answers":            {"", strings.Repeat("x\n", 100), 1, "100번 이어져 연결을 닫습니다.\n"},
		"a line of just under 1 MiB":   {"", strings.Repeat("x", 1<<20-1) + "\n/quit\n", 0, "1,024바이트까지 입력할 수 있습니다.\n\n" + askLength + "\n"},
		"1 MiB with no line end":       {"", strings.Repeat("x", 1<<20), 1, "1 MiB가 입력되어 연결을 닫습니다.\n"},
		"10,000 moves":                 {"", "3\n" + strings.Repeat("D\nR\n", 10_000), 1, "10,000번을 이동해 연결을 닫습니다.\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			outcome := r.ssh.Run(t, c.command, c.input)
			if !strings.HasSuffix(outcome.Stdout, c.ending) {
				t.Errorf("want the ending %q, got %q", c.ending, outcome.Stdout[max(0, len(outcome.Stdout)-200):])
			}
			equal(t, outcome.Status, c.status)
			equal(t, outcome.Stderr, "")
		})
	}
}

func TestExitStatusesOnTheScreen(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	for _, keys := range []string{ctrlC, ctrlD, "/quit\r", "U\rU\rU\rQ\r"} {
		c := onScreen(r.ssh).Open(t)
		c.Send("3").See(askMove)
		c.Type(keys).Expect(leaveScreen)
		equal(t, c.Wait(), 0)
	}

	c := onScreen(r.ssh).Open(t)
	c.Send("3").See(askMove)
	check(t, c.EndInput())
	c.Expect(leaveScreen, strings.TrimSpace(inputEnded))
	equal(t, c.Wait(), 1)
}

func TestASessionThatAnAdministratorEndsExitsWithOne(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	kicked := r.ssh.Open(t).Expect(askLength)
	succeeds(t, r.admin, "admin kick "+sessionsOf(t, r.admin)[0].ID)
	kicked.ExpectLines("", "* 관리자가 연결을 끊었습니다.")
	equal(t, kicked.Wait(), 1)
}

func TestInputThatEndsAtTheNamePromptExitsWithOne(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	_, code := hostRoom(t, r.ssh, "class")
	outcome := r.ssh.Run(t, "join "+code, "")
	contains(t, outcome.Stdout, "이름을 입력해주세요.", inputEnded)
	equal(t, outcome.Status, 1)
}
