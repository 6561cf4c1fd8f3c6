package e2e

import (
	"io"
	"log/slog"
	"os"
	"strings"
	"testing"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
	"glassbridge/internal/ui"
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
	assert.NoError(t, err)
	return string(data)
}

func withCRLF(lines string) string { return strings.ReplaceAll(lines, "\n", "\r\n") }

// The script arrives in two pieces, cut at each of its bytes in turn.
func TestOneTranscriptOnEveryWayIn(t *testing.T) {
	t.Parallel()
	for name, play := range map[string]func(t *testing.T, r *rig.Server, first, second string){
		"console": playOnConsole,
		"ssh":     playOverSSH,
		"telnet":  playOverTelnet,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rig.Start(t, rig.UpDownDown)
			for cut := range len(script) {
				play(t, r, script[:cut], script[cut:])
			}
		})
	}
}

func playOnConsole(t *testing.T, _ *rig.Server, first, second string) {
	var out strings.Builder
	status, err := ui.LocalGame{
		In:        io.MultiReader(strings.NewReader(first), strings.NewReader(second)),
		Out:       &out,
		Log:       slog.Default(),
		Lang:      i18n.Korean,
		Generator: rig.Cycle(1, 0, 0),
	}.Play(t.Context())
	assert.NoError(t, err)
	assert.Equal(t, status, 0)
	assert.Equal(t, out.String(), transcript(t))
}

func playOverSSH(t *testing.T, r *rig.Server, first, second string) {
	c := r.SSH.Open(t).Expect(rig.AskLength)
	c.Type(first)
	assert.NoError(t, c.RoundTrip())
	c.Type(second)
	assert.NoError(t, c.EndInput())
	assert.Equal(t, c.Wait(), 0)
	assert.Equal(t, c.Output(), transcript(t))
}

// playOverTelnet follows the first piece with a timing mark, which the server answers once it has read that far.
func playOverTelnet(t *testing.T, r *rig.Server, first, second string) {
	const wontTerminalType = "\xff\xfc\x18" // spares the wait for a terminal's name
	c := rig.OpenRaw(t, r.Telnet)
	c.Type(wontTerminalType + first + doTimingMark)
	c.Await("the timing mark", func() bool { return strings.Contains(c.Output(), willTimingMark) })
	c.Type(second)
	assert.NoError(t, c.EndInput())
	c.Wait()
	assert.Equal(t, withoutNegotiation(c.Output()), withCRLF(transcript(t)))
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
	r := rig.Start(t)
	help := rig.Succeeds(t, r.SSH, "HELP")
	assert.Contains(t, help, "  survival", "  host MODE", "help all")
	assert.Lacks(t, help, "admin", rig.AskLength)
	assert.Contains(t, rig.Succeeds(t, rig.AsUser("en", r.SSH), "/help all"), i18n.HelpFair.In("en"), "  replay")

	onTerminal := rig.Succeeds(t, rig.OnScreen(r.SSH), "help")
	assert.Contains(t, onTerminal, rig.Korean(i18n.GroupNow)+"\r\n")
	assert.Lacks(t, onTerminal, "\x1b")
}

func TestSSHCommands(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	assert.Equal(t, rig.Succeeds(t, r.SSH, "quit"), "")
	for _, unknown := range []string{"nope", `it's`, "scp -t /tmp", "admin sessions", "admin"} {
		rig.Fails(t, r.SSH, unknown, 2, rig.Korean(i18n.UnknownCommand))
	}
	for _, misused := range []string{"lang", "lang fr", "top tomorrow", "me --csv", "join", "host chess", "results 2AAAAA --json --csv", "who am i"} {
		rig.Fails(t, r.SSH, misused, 2, "사용법")
	}
	rig.Fails(t, r.SSH, "host race 21", 2, "3부터 20")
	rig.Fails(t, r.SSH, "screen", 1, "-t")
	rig.Fails(t, rig.OnScreen(r.SSH), "resume", 1, rig.Korean(i18n.NothingToResume))
	rig.Fails(t, r.SSH, "room --json", 1, rig.Korean(i18n.NotInRoom))
	rig.Fails(t, r.SSH, "say "+strings.Repeat("a", 2000), 1, rig.Korean(i18n.LineTooLong))
}

func TestACommandNeverCostsTheGame(t *testing.T) {
	t.Parallel()
	c := rig.Start(t).Telnet.Open(t)
	c.Send("3", "U").Expect("[ O ]")
	c.Send("/help").Expect(rig.Korean(i18n.GroupNow), rig.AskMove)
	c.Send("／nope").Expect("[ERROR] "+rig.Korean(i18n.UnknownCommand), rig.AskMove)
	c.Send("/lang EN").Expect("Choose a pane")
	c.Send("D").Expect("[ O |   ]\r\n[   | X ]")
	c.Send("/me").Expect(i18n.MeGuest.In("en"), "Try again? (retry: R, quit: Q)")
	c.Send("R", "U", "U", "U").Expect("Final result", "Result: success\r\nTotal attempts: 2\r\n")
	c.Wait()
}

func TestPlainMode(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for _, d := range []client.Dial{
		rig.AsUser("plain", rig.OnScreen(r.SSH)),
		rig.WithCommand("plain", rig.OnScreen(r.SSH)),
		rig.OnDumbTerminal(r.SSH),
		rig.OnDumbTerminal(r.Telnet),
	} {
		c := d.Open(t).Expect(rig.AskLength + "\r\n")
		c.Send("3").Expect(rig.AskMove + "\r\n")
		for _, erase := range []string{rig.Backspace, "\b"} {
			c.Type("가").Expect("가")
			c.Type(erase).Expect("\b\b  \b\b")
			c.Send("U").Expect("U\r\n[ O", "위: 유리가 버텼습니다.", rig.AskMove+"\r\n")
		}
		c.Send("D").Expect("3번째 칸, 아래: 유리가 깨졌습니다.", rig.AskRetry)
		c.Send("Q").Expect(rig.Lost, "실수 0번", rig.AskAgain)
		c.Send("R").Expect(rig.AskLength)

		// News goes above what is half typed.
		c.Type("/he").Expect("/he")
		rig.Succeeds(t, r.Admin, "admin announce 안녕")
		c.Expect("\b\b\b* 공지: 안녕\r\n/he")
		c.Type("\t\r").Expect(rig.Korean(i18n.GroupNow))

		c.Type(rig.CtrlD)
		assert.Equal(t, c.Wait(), 0)
		assert.Lacks(t, c.Output(), "\x1b")
	}
}

func TestEachConnectionOfOneKeyHasItsOwnGame(t *testing.T) {
	t.Parallel()
	player := rig.Start(t).NewPlayer()
	first := player.Open(t)
	second := player.Open(t)
	first.Send("3", "U").Expect("[ O ]")
	second.Send("4", "D").Expect("[ X ]", rig.AskRetry)
	second.Send("Q").Expect(rig.Lost)
	first.Send("U", "U").Expect(rig.Won)
}
