package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
)

func buildBot(t *testing.T, source string) string {
	t.Helper()
	bot := filepath.Join(t.TempDir(), "bot.exe")
	if said, err := exec.CommandContext(t.Context(), "go", "build", "-o", bot, rig.Path(source)).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	return bot
}

// python returns an interpreter that has websocket-client. The one on PATH may not be the system's.
func python(t *testing.T) string {
	t.Helper()
	var able []string
	for _, name := range []string{"python3", "/usr/bin/python3"} {
		if exec.CommandContext(t.Context(), name, "-c", "from websocket import create_connection").Run() == nil {
			able = append(able, name)
		}
	}
	return client.Program(t, append(able, "python3-websocket")...)
}

// runBot returns what a bot printed. It calls tick repeatedly until then.
func runBot(t *testing.T, tick func(), command ...string) (said string, err error) {
	t.Helper()
	done := make(chan struct{})
	go func() {
		defer close(done)
		bot := exec.CommandContext(t.Context(), command[0], command[1:]...)
		bot.Env = append(os.Environ(), "PYTHONUTF8=1")
		var output []byte
		output, err = bot.CombinedOutput()
		said = string(output)
	}()
	assert.Eventually(t, "the bot's end", func() bool {
		select {
		case <-done:
			return true
		default:
			tick()
			return false
		}
	})
	return said, err
}

func TestTheExampleBotsPlaySurvival(t *testing.T) {
	t.Parallel()
	for name, find := range map[string]func(*testing.T) []string{
		"Go":     func(t *testing.T) []string { return []string{buildBot(t, "examples/bot")} },
		"Python": func(t *testing.T) []string { return []string{python(t), rig.Path("examples/bot.py")} },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			command := find(t)
			r := rig.Start(t, rig.RandomBridges)
			command = append(command, "ws://"+r.Web+"/ws")

			// In the public room, the bot plays against computers.
			said, err := runBot(t, func() {
				if r.Metric("rooms") > 0 {
					r.Clock.Jump(time.Second)
				}
			}, command...)
			assert.NoError(t, err)
			assert.Contains(t, said, "최종 게임 결과")

			// In a private room of people who wait, it steps in the first beat.
			key := r.NewPlayerNamed("Host")
			host, code := rig.HostRoom(t, key, "survival 3")
			others := joinBySocket(r, code, "Ann", "Ben", "Cy", "Di", "Ed")
			host.Send("/watch " + code)
			others[0].Await("five seats", func(state client.SocketState) bool { return state.Progress.Seats == 5 })
			said, err = runBot(t, func() {
				if state := others[0].State(); state.Progress.Seats == 6 && state.Room.State == "waiting" {
					r.StartRace(host)
					awaitColumn(others[0], 1)
				}
				for _, s := range others {
					if s.State().Prompt == "move" {
						s.Send("W")
					}
				}
			}, append(command, code)...)
			assert.NoError(t, err)
			assert.Lacks(t, others[0].AwaitText("1번째 칸은").Text, i18n.RevealPushed.In(i18n.Korean))
			assert.Contains(t, said, "최종 게임 결과")

			said, err = runBot(t, func() {}, append(command, "222222")...)
			assert.Equal(t, err != nil, true)
			assert.Contains(t, said, "[ERROR]")
		})
	}
}

// The bot in testdata is from the manual of an earlier release, and must not be changed.
func TestAnEarlierBotStillCrossesTheDaily(t *testing.T) {
	t.Parallel()
	bot := buildBot(t, "e2e/testdata/dailybot")
	r := rig.Start(t, rig.RandomBridges)
	said, err := runBot(t, func() {}, bot, "ws://"+r.Web+"/ws")
	assert.NoError(t, err)
	assert.Equal(t, said, "crossed in 8 attempts\n")
}
