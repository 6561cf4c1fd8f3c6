package server_test

import (
	"io"
	"log/slog"
	"os"
	"strings"
	"testing"

	"glassbridge/internal/console"
	"glassbridge/internal/i18n"
)

// script has every kind of line end, a byte order mark and a full-width letter.
const script = "\ufeff2\r\n3\r\x00D\rR\nＵ\r\nD\nD"

// Telnet commands.
const (
	doTerminalType = "\xff\xfd\x18"
	doTimingMark   = "\xff\xfd\x06"
	willTimingMark = "\xff\xfb\x06"
)

// transcript is what line mode prints for script, on the bridge U, D, D.
func transcript(t *testing.T) string {
	t.Helper()
	data, err := os.ReadFile("../session/testdata/transcript.txt")
	check(t, err)
	return string(data)
}

func withCRLF(lines string) string { return strings.ReplaceAll(lines, "\n", "\r\n") }

// The script arrives in two pieces, cut at each of its bytes in turn.
func TestOneTranscriptOnEveryWayIn(t *testing.T) {
	t.Parallel()
	for name, play := range map[string]func(t *testing.T, r *rig, first, second string){
		"console": playOnConsole,
		"ssh":     playOverSSH,
		"telnet":  playOverTelnet,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := startServer(t, upDownDown)
			for cut := range len(script) {
				play(t, r, script[:cut], script[cut:])
			}
		})
	}
}

func playOnConsole(t *testing.T, _ *rig, first, second string) {
	var out strings.Builder
	status, err := console.Play(t.Context(), console.Options{
		In:        io.MultiReader(strings.NewReader(first), strings.NewReader(second)),
		Out:       &out,
		Log:       slog.Default(),
		Lang:      i18n.Korean,
		Generator: cycle(1, 0, 0),
	})
	check(t, err)
	equal(t, status, 0)
	equal(t, out.String(), transcript(t))
}

func playOverSSH(t *testing.T, r *rig, first, second string) {
	c := r.ssh.Open(t).Expect(askLength)
	c.Type(first)
	check(t, c.RoundTrip())
	c.Type(second)
	check(t, c.EndInput())
	equal(t, c.Wait(), 0)
	equal(t, c.Output(), transcript(t))
}

// playOverTelnet follows the first piece with a timing mark, which the server answers once it has read that far.
func playOverTelnet(t *testing.T, r *rig, first, second string) {
	const wontTerminalType = "\xff\xfc\x18" // spares the wait for a terminal's name
	c := openRaw(t, r.telnet)
	c.Type(wontTerminalType + first + doTimingMark)
	c.Await("the timing mark", func() bool { return strings.Contains(c.Output(), willTimingMark) })
	c.Type(second)
	check(t, c.EndInput())
	c.Wait()
	equal(t, withoutNegotiation(c.Output()), withCRLF(transcript(t)))
}

// withoutNegotiation removes telnet's commands about options, which have three bytes each.
func withoutNegotiation(output string) string {
	for strings.Contains(output, "\xff") {
		at := strings.Index(output, "\xff")
		output = output[:at] + output[at+3:]
	}
	return output
}

func TestHelpAsAnSSHCommand(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	help := succeeds(t, r.ssh, "HELP")
	contains(t, help, "공정한 다리", "  replay")
	lacks(t, help, "admin", askLength)
	contains(t, succeeds(t, asUser("en", r.ssh), "/help"), "fair bridge")

	onTerminal := succeeds(t, onScreen(r.ssh), "help")
	contains(t, onTerminal, "혼자 하기\r\n")
	lacks(t, onTerminal, "\x1b")
}

func TestSSHCommands(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	equal(t, succeeds(t, r.ssh, "quit"), "")
	for _, unknown := range []string{"nope", `it's`, "scp -t /tmp", "admin sessions", "admin"} {
		fails(t, r.ssh, unknown, 2, "없는 명령어")
	}
	for _, misused := range []string{"lang", "lang fr", "top tomorrow", "me --csv", "join", "host chess", "results 2AAAAA --json --csv", "who am i"} {
		fails(t, r.ssh, misused, 2, "사용법")
	}
	fails(t, r.ssh, "host race 21", 2, "3부터 20")
	fails(t, r.ssh, "screen", 1, "-t")
	fails(t, onScreen(r.ssh), "resume", 1, "이어서 할 게임이 없습니다")
	fails(t, r.ssh, "room --json", 1, "방 안에서만")
	fails(t, r.ssh, "say "+strings.Repeat("a", 2000), 1, "너무 깁니다")
}

func TestACommandNeverCostsTheGame(t *testing.T) {
	t.Parallel()
	c := startServer(t).telnet.Open(t)
	c.Send("3", "U").Expect("[ O ]")
	c.Send("/help").Expect("혼자 하기", askMove)
	c.Send("／nope").Expect("[ERROR] 없는 명령어", askMove)
	c.Send("/lang EN").Expect("Choose a pane")
	c.Send("D").Expect("[ O |   ]\r\n[   | X ]")
	c.Send("/me").Expect("You are a guest", "Try again? (retry: R, quit: Q)")
	c.Send("R", "U", "U", "U").Expect("Final result", "Result: success\r\nTotal attempts: 2\r\n")
	c.Wait()
}

func TestPlainMode(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	for _, d := range []dial{
		asUser("plain", onScreen(r.ssh)),
		withCommand("plain", onScreen(r.ssh)),
		onDumbTerminal(r.ssh),
		onDumbTerminal(r.telnet),
	} {
		c := d.Open(t).Expect(askLength + "\r\n")
		c.Send("3").Expect(askMove + "\r\n")
		for _, erase := range []string{backspace, "\b"} {
			c.Type("가").Expect("가")
			c.Type(erase).Expect("\b\b  \b\b")
			c.Send("U").Expect("U\r\n[ O", "위: 유리가 버텼습니다.", askMove+"\r\n")
		}
		c.Send("D").Expect("3번째 칸, 아래: 유리가 깨졌습니다.", askRetry)
		c.Send("Q").Expect(lost, "실수 0번", askAgain)
		c.Send("").Expect(askLength)

		// News goes above what is half typed.
		c.Type("/he").Expect("/he")
		succeeds(t, r.admin, "admin announce 안녕")
		c.Expect("\b\b\b* 공지: 안녕\r\n/he")
		c.Type("\t\r").Expect("혼자 하기")

		c.Type(ctrlD)
		equal(t, c.Wait(), 0)
		lacks(t, c.Output(), "\x1b")
	}
}

func TestEachConnectionOfOneKeyHasItsOwnGame(t *testing.T) {
	t.Parallel()
	player := startServer(t).newPlayer()
	first := player.Open(t)
	second := player.Open(t)
	first.Send("3", "U").Expect("[ O ]")
	second.Send("4", "D").Expect("[ X ]", askRetry)
	second.Send("Q").Expect(lost)
	first.Send("U", "U").Expect(won)
}
