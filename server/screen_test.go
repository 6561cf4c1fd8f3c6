package server_test

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/vt"
	"golang.org/x/text/encoding/korean"

	"glassbridge/internal/playtest"
)

// wording is what one language shows in playOnScreen.
type wording struct{ lang, length, move, retry, held, won, attempts, otherLanguage string }

var wordings = []wording{
	{"ko", askLength, "(위: U, 아래: D)", "(재시도: R, 종료: Q)", "유리가 버텼습니다", won, "총 시도한 횟수: 2", "/lang en"},
	{"en", "Enter the length of the bridge.", "(up: U, down: D)", "(retry: R, quit: Q)", "the pane held", "Result: success", "Total attempts: 2", "/lang ko"},
}

func TestWholeGamesOnTheScreen(t *testing.T) {
	t.Parallel()
	for _, words := range wordings {
		for _, size := range []struct{ width, height int }{{40, 12}, {80, 24}, {200, 50}} {
			t.Run(fmt.Sprintf("%s %dx%d", words.lang, size.width, size.height), func(t *testing.T) {
				t.Parallel()
				r := startServer(t, upDownDown)
				playOnScreen(t, onScreenOfSize(r.ssh, size.width, size.height), words)
				playOnScreen(t, onScreenOfSize(r.telnet, size.width, size.height), words)
			})
		}
	}
}

func playOnScreen(t *testing.T, d dial, words wording) {
	c := d.Open(t).See(askLength)
	c.Send("/lang "+words.lang).See(words.length, words.otherLanguage)
	c.Send("2").See("[ERROR] ", words.length)
	c.Send("3").See(words.move)
	c.SeeNo("[ERROR]", words.length)
	c.Type(down+down+up+up).See("[   ]", "[ X ]", words.retry) // arrows after a fall do nothing
	c.SeeNo(words.move, "[ERROR]")
	c.Send("R").See(words.move)
	c.SeeNo("[ X ]")
	c.Type(up).See("[ O ]")

	c.SetSize(39, 11)
	c.See("40x12")
	c.SeeNo("[ O ]")
	c.SetSize(d.Width+3, d.Height+1)
	c.See("[ O ]", words.move, words.otherLanguage)

	c.Send("/plain").Expect(leaveScreen, "[ O ]\r\n[   ]\r\n", words.move)
	c.Send("D").Expect("[ O |   ]", words.held)
	c.Send("/screen").Expect(enterScreen)
	c.See("[ O |   ]", "[   | O ]", words.move, words.otherLanguage)
	c.Type(down).See("[ O |   |   ]", "[   | O | O ]", words.won, words.attempts)
	c.SeeNo(words.move)

	c.Type(ctrlC).Expect(leaveScreen, "[ O |   |   ]\r\n[   | O | O ]\r\n\r\n"+words.won+"\r\n"+words.attempts+"\r\n")
	equal(t, c.Wait(), 0)
	c.Inspect(func(terminal *vt.Emulator) {
		equal(t, terminal.IsAltScreen(), false)
		equal(t, terminal.CursorHidden(), false)
	})
}

func TestTheScreenAndLineModeAgree(t *testing.T) {
	t.Parallel()
	r := startServer(t, bridgesFrom(cycle(1, 0, 1, 1, 0)))
	line := r.ssh.Open(t).Expect(askLength)
	screen := onScreen(r.ssh).Open(t)
	const throughNextPrompt = `(?s)^(.*?)(: [DQ]\)|입력해주세요\.\n|횟수: \d+)\n?$`
	for answer := range strings.FieldsSeq("x 5 U U u R U D D R ㅕ U D U U D") {
		said := line.Send(answer).Match(throughNextPrompt)[0]
		screen.Send(answer).See(strings.Split(said, "\n")...)
	}
	screen.See(won, "총 시도한 횟수: 3")
}

func TestALongBridgeKeepsThePlayerInView(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	upperRow := func(columns int) string { return "[ O" + strings.Repeat(" | O", columns-1) + " ]" }
	for _, d := range []dial{onScreen(r.ssh), onScreenOfSize(r.ssh, 40, 12)} {
		c := d.Open(t)
		c.Send("20")
		for column := 1; column < 20; column++ {
			c.Type(up).See(fmt.Sprintf("%d/20", column), " O ]", "(위: U, 아래: D)", "웃")
			if len(upperRow(column)) <= d.Width {
				c.See(upperRow(column))
			}
		}
		c.Type(down).See("|   | X ]", "(재시도: R, 종료: Q)")
		c.Send("R")
		c.Type(strings.Repeat(up, 20)).See(won, "| O | O ]")
		c.Send("Q").Expect(leaveScreen, upperRow(20))
	}
}

func TestScreenInput(t *testing.T) {
	t.Parallel()
	const (
		left  = "\x1b[D"
		right = "\x1b[C"
		end   = "\x1b[F"
		// A terminal's own replies, focus, the mouse, the cursor's position and Ctrl+Z.
		notTyping = "\x1b[?62;c\x1b]11;rgb:0/0/0\a\x1b[I\x1b[<0;3;4M\x1b[12;1R\x1a"
	)
	pasted := func(text string) string { return "\x1b[200~" + text + "\x1b[201~" }
	c := onScreen(startServer(t).ssh).Open(t).See(askLength)
	c.Type(notTyping + up + "15" + left + backspace + right + "\r").See("0/5")
	c.SeeNo("[ERROR]")

	for _, oneByte := range []byte("\x1bOA" + up + "한" + backspace + "U\r") {
		c.Type(string([]byte{oneByte}))
		check(t, c.RoundTrip())
	}
	c.See("3/5")

	c.Type(pasted("U\r\nU"+up+ctrlC)).See("> U U", "3/5")
	c.Type(ctrlU)
	c.Send(pasted(strings.Repeat("가", 5000))).See("[ERROR] 입력이 너무 깁니다", "3/5")

	c.Type("/l\t").See("/lang  /link  /leave", "/lock")
	c.Type("a\te\t").See("> /lang en")
	c.Type(ctrlU)

	c.Send("/help").See("1-", askMove)
	c.SeeNo("3/5")
	c.Type(down + down).See("3-")
	c.Type(end).See("/help join")
	c.Send("").See("3/5", "[ O | O | O ]")
	c.SeeNo("[ERROR]")
	c.Send("/help", "U").See("4/5")
}

func TestColoursFollowTheClient(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	afterAFall := func(term string, env map[string]string) string {
		c := dial{Address: r.ssh.Address, Term: term, Env: env}.Open(t)
		c.Send("3", "D").See("[ X ]", askRetry)
		return c.Output()
	}
	contains(t, afterAFall("xterm", map[string]string{"COLORTERM": "truecolor"}), "38;2;")
	contains(t, afterAFall("xterm-256color", nil), "38;5;")
	contains(t, afterAFall("xterm", nil), "97;44")

	colour := regexp.MustCompile(`\x1b\[[\d;]+m`)
	equal(t, colour.FindString(afterAFall("xterm-256color", map[string]string{"NO_COLOR": "1"})), "")
	equal(t, colour.FindString(afterAFall("vt100", nil)), "")
}

func awaitFooterInRow(c *client, row int) {
	c.Await(fmt.Sprint("the footer in row ", row), func() bool {
		rows := strings.Split(strings.TrimRight(c.Screen(), "\n"), "\n")
		return len(rows) == row && strings.HasSuffix(rows[row-1], "/lang en")
	})
}

func TestSizesAreClamped(t *testing.T) {
	t.Parallel()
	c := onScreenOfSize(startServer(t).ssh, 0, 0).Open(t).See(askLength)
	awaitFooterInRow(c, 24)
	c.Inspect(func(terminal *vt.Emulator) { terminal.Resize(310, 110) })
	check(t, c.Resize(1<<30, 1<<30))
	awaitFooterInRow(c, 100)
}

func TestAnEffectEndsAndThenNothingIsSent(t *testing.T) {
	t.Parallel()
	c := onScreen(startServer(t).ssh).Open(t)
	c.Send("3", "D").See("~웃~")
	still := c.Output()
	c.Type(up) // wakes the session, and changes nothing
	check(t, c.RoundTrip())
	c.Type("R").See("> R")
	lacks(t, strings.TrimPrefix(c.Output(), still), "H") // the last letter of a cursor movement
}

func TestCP949BothWays(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	for name, d := range map[string]dial{"똠방각하": r.telnet, "똠방화면": onScreen(r.telnet)} {
		wire, err := d.Connect()
		check(t, err)
		t.Cleanup(func() { _ = wire.Conn.Close() })
		wire.Reader = korean.EUCKR.NewDecoder().Reader(wire.Reader)
		typed, err := korean.EUCKR.NewEncoder().String("/encoding CP949\r/name " + name + "\r")
		check(t, err)
		_, err = io.WriteString(wire, typed)
		check(t, err)

		c := d.Follow(t, wire).Expect(name)
		succeeds(t, r.admin, "admin announce 😀é")
		c.Expect("???")
		if d.Term != "" {
			c.See(askLength, "* 공지: ???")
		}
	}
}

func TestALateTelnetAnswerStillGetsTheScreen(t *testing.T) {
	t.Parallel()
	const isXtermAndWantsEcho = "\xff\xfb\x18\xff\xfa\x18\x00xterm\xff\xf0\xff\xfd\x01"
	r := startServer(t)
	wire, err := r.telnet.Connect() // answers nothing
	check(t, err)
	t.Cleanup(func() { _ = wire.Conn.Close() })
	c := onScreen(r.telnet).Follow(t, wire).Expect(askLength)
	c.Send("3", "U").Expect("[ O ]")
	c.Type(isXtermAndWantsEcho).Expect(enterScreen)
	c.See("[ O ]", askMove)
	equal(t, playtest.ReadProgress(c.Screen()).Position, 1)
}
