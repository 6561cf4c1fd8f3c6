package e2e

import (
	"strings"
	"testing"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
)

const inputEnded = "[ERROR] 게임이 끝나기 전에 입력이 끝났습니다.\n"

func TestExitStatuses(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for name, c := range map[string]struct {
		command, input string
		status         int
		ending         string
	}{
		"a win":                        {"", "3\nU\nU\nU\nignored\n", 0, "총 시도한 횟수: 1\n"},
		"giving up":                    {"", "3\nD\nQ\n", 0, rig.Lost + "\n총 시도한 횟수: 1\n"},
		"quit":                         {"", "3\n/QUIT\n", 0, rig.AskMove + "\n"},
		"Ctrl+C":                       {"", "3\n" + rig.CtrlC, 0, rig.AskMove + "\n"},
		"a failed command, then quit":  {"", "/nope\n/resume\n/quit\n", 0, rig.AskLength + "\n"},
		"no input":                     {"", "", 1, inputEnded},
		"input ends at a move":         {"", "3\nU\n", 1, inputEnded},
		"input ends after a fall":      {"", "3\nD\n", 1, inputEnded},
		"input ends in the daily":      {"daily", "", 1, inputEnded},
		"input ends after a result":    {"plain", "3\nU\nU\nU\n", 0, askAnother + "\n"},
		"input ends between two games": {"plain", "3\nU\nU\nU\nR\n", 0, rig.AskLength + "\n"},
		"input ends in a second game":  {"plain", "3\nU\nU\nU\n3\n", 1, inputEnded},
		"input ends in a waiting room": {"host relay", "", 0, ""},
		"input ends in a round":        {"host relay", "/start\n", 1, inputEnded},
		"input ends after a round":     {"host relay 3", "/start\nU\nU\nU\n", 0, "(/start)\n"},
		"quit in a round":              {"host relay", "/start\n/quit\n", 0, rig.AskMove + "\n"},
		"99 wrong answers":             {"", strings.Repeat("x\n", 99) + "/quit\n", 0, rig.AskLength + "\n"},
		"100 wrong answers":            {"", strings.Repeat("x\n", 100), 1, "100번 이어져 연결을 닫습니다.\n"},
		"a line of just under 1 MiB":   {"", strings.Repeat("x", 1<<20-1) + "\n/quit\n", 0, "1,024바이트까지 입력할 수 있습니다.\n\n" + rig.AskLength + "\n"},
		"1 MiB with no line end":       {"", strings.Repeat("x", 1<<20), 1, "1 MiB가 입력되어 연결을 닫습니다.\n"},
		"10,000 moves":                 {"", "3\n" + strings.Repeat("D\nR\n", 10_000), 1, "10,000번을 이동해 연결을 닫습니다.\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			outcome := r.SSH.Run(t, c.command, c.input)
			if strings.HasPrefix(c.command, "host") { // a guest's last line has their host code
				outcome.Stdout, _, _ = strings.Cut(outcome.Stdout, "* "+rig.Korean(i18n.WayBack, ""))
			}
			if !strings.HasSuffix(outcome.Stdout, c.ending) {
				t.Errorf("want the ending %q, got %q", c.ending, outcome.Stdout[max(0, len(outcome.Stdout)-200):])
			}
			assert.Equal(t, outcome.Status, c.status)
			if c.command == "" || c.command == "plain" {
				assert.Equal(t, outcome.Stderr, "")
			} else { // it may be a person who left out -t
				assert.Equal(t, outcome.Stderr, rig.Korean(i18n.NeedsPTY)+"\n")
			}
		})
	}
}

func TestExitStatusesOnTheScreen(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for _, keys := range []string{rig.CtrlC, rig.CtrlD, "/quit\r", "U\rU\rU\rQ\r"} {
		c := rig.OnScreen(r.SSH).Open(t)
		c.Send("3").See(rig.AskMove)
		c.Type(keys).Expect(rig.LeaveScreen)
		assert.Equal(t, c.Wait(), 0)
	}

	c := rig.OnScreen(r.SSH).Open(t)
	c.Send("3").See(rig.AskMove)
	assert.NoError(t, c.EndInput())
	c.Expect(rig.LeaveScreen, strings.TrimSpace(inputEnded))
	assert.Equal(t, c.Wait(), 1)
}

func TestASessionThatAnAdministratorEndsExitsWithOne(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	kicked := r.SSH.Open(t).Expect(rig.AskLength)
	rig.Succeeds(t, r.Admin, "admin kick "+rig.Sessions(t, r.Admin)[0].ID)
	kicked.ExpectLines("", "* 관리자가 연결을 끊었습니다.")
	assert.Equal(t, kicked.Wait(), 1)
}

func TestInputThatEndsAtTheNamePromptExitsWithOne(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	_, code := rig.HostRoom(t, r.SSH, "class")
	outcome := r.SSH.Run(t, "join "+code, "")
	assert.Contains(t, outcome.Stdout, "이름을 입력해주세요.", inputEnded)
	assert.Equal(t, outcome.Status, 1)
}
