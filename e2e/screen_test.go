package e2e

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/vt"
	"golang.org/x/text/encoding/korean"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// wording is what one language shows in playOnScreen.
type wording struct{ lang, length, move, retry, held, won, attempts, otherLanguage string }

var upDown = []game.Step{{Side: game.Up, Held: true}, {Side: game.Down, Held: true}}

var wordings = []wording{
	{"ko", rig.AskLength, "(위: U, 아래: D)", "(재시도: R, 종료: Q)", model.DescribeStep(upDown, i18n.Korean), rig.Won, "총 시도한 횟수: 2", "/lang en"},
	{"en", "Enter the length of the bridge.", "(up: U, down: D)", "(retry: R, quit: Q)", model.DescribeStep(upDown, i18n.English), "Result: success", "Total attempts: 2", "/lang ko"},
}

func TestWholeGamesOnTheScreen(t *testing.T) {
	t.Parallel()
	for _, words := range wordings {
		for _, size := range []struct{ width, height int }{{40, 12}, {80, 24}, {200, 50}} {
			t.Run(fmt.Sprintf("%s %dx%d", words.lang, size.width, size.height), func(t *testing.T) {
				t.Parallel()
				r := rig.Start(t, rig.UpDownDown)
				playOnScreen(t, rig.OnScreenOfSize(r.SSH, size.width, size.height), words)
				playOnScreen(t, rig.OnScreenOfSize(r.Telnet, size.width, size.height), words)
			})
		}
	}
}

func playOnScreen(t *testing.T, d client.Dial, words wording) {
	c := d.Open(t).See(rig.AskLength)
	c.Send("/lang "+words.lang).See(words.length, words.otherLanguage)
	c.Send("2").See("[ERROR] ", words.length)
	c.Send("3").See(words.move)
	c.SeeNo("[ERROR]", words.length)
	c.Type(rig.Down+rig.Down+rig.Up+rig.Up).See("[   ]", "[ X ]", words.retry) // arrows after a fall do nothing
	c.SeeNo(words.move, "[ERROR]")
	c.Send("R").See(words.move)
	c.SeeNo("[ X ]")
	c.Type(rig.Up).See("[ O ]")

	c.SetSize(39, 11)
	c.See("40x12")
	c.SeeNo("[ O ]")
	c.SetSize(d.Width+3, d.Height+1)
	c.See("[ O ]", words.move).SeeNo(words.otherLanguage)

	c.Send("/plain").Expect(rig.LeaveScreen, "[ O ]\r\n[   ]\r\n", words.move)
	c.Send("D").Expect("[ O |   ]", words.held)
	c.Send("/screen").Expect(rig.EnterScreen)
	c.See("[ O |   ]", "[   | O ]", words.move)
	c.Type(rig.Down).See("[ O |   |   ]", "[   | O | O ]", words.won, words.attempts)
	c.SeeNo(words.move)

	c.Type(rig.CtrlC).Expect(rig.LeaveScreen, "[ O |   |   ]\r\n[   | O | O ]\r\n\r\n"+words.won+"\r\n"+words.attempts+"\r\n")
	assert.Equal(t, c.Wait(), 0)
	c.Inspect(func(terminal *vt.Emulator) {
		assert.Equal(t, terminal.IsAltScreen(), false)
		assert.Equal(t, terminal.CursorHidden(), false)
	})
}

func TestTheScreenAndLineModeAgree(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.BridgesFrom(rig.Cycle(1, 0, 1, 1, 0)))
	line := r.SSH.Open(t).Expect(rig.AskLength)
	screen := rig.OnScreen(r.SSH).Open(t)
	const throughNextPrompt = `(?s)^(.*?)(: [DQ]\)|입력해주세요\.\n|횟수: \d+)\n?$`
	for answer := range strings.FieldsSeq("x 5 U U u R U D D R ㅕ U D U U D") {
		said := line.Send(answer).Match(throughNextPrompt)[0]
		screen.Send(answer).See(strings.Split(said, "\n")...)
	}
	screen.See(rig.Won, "총 시도한 횟수: 3")
}

func TestALongBridgeKeepsThePlayerInView(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	upperRow := func(columns int) string { return "[ O" + strings.Repeat(" | O", columns-1) + " ]" }
	for _, d := range []client.Dial{rig.OnScreen(r.SSH), rig.OnScreenOfSize(r.SSH, 40, 12)} {
		c := d.Open(t)
		c.Send("20")
		for column := 1; column < 20; column++ {
			c.Type(rig.Up).See(fmt.Sprintf("%d/20", column), " O ]", "(위: U, 아래: D)")
			if len(upperRow(column)) <= d.Width-2 {
				c.See(upperRow(column))
			}
		}
		c.Type(rig.Down).See("|   | X ]", "(재시도: R, 종료: Q)")
		c.Send("R")
		c.Type(strings.Repeat(rig.Up, 20)).See(rig.Won, "| O | O ]")
		c.Send("Q").Expect(rig.LeaveScreen, upperRow(20))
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
	c := rig.OnScreen(rig.Start(t).SSH).Open(t).See(rig.AskLength)
	c.Type(notTyping + rig.Up + "15" + left + rig.Backspace + right + "\r").See("0/5")
	c.SeeNo("[ERROR]")

	for _, oneByte := range []byte("\x1bOA" + rig.Up + "한" + rig.Backspace + "U\r") {
		c.Type(string([]byte{oneByte}))
		assert.NoError(t, c.RoundTrip())
	}
	c.See("3/5")

	c.Type(pasted("U\r\nU"+rig.Up+rig.CtrlC)).See("> U U", "3/5")
	c.Type(rig.CtrlU)
	c.Send(pasted(strings.Repeat("가", 5000))).See("[ERROR] "+i18n.LineTooLong.In(i18n.Korean), "3/5")

	c.Type("/l\t").See("/lang", "/link", "/leave")
	c.Type("a\te\t").See("> /lang en")
	c.Type(rig.CtrlU)

	c.Send("/help all").See("1-", rig.AskMove)
	c.SeeNo("3/5")
	c.Type(rig.Down + rig.Down).See("3-")
	c.Type(end).SeeNo(" 3-")
	c.Send("").See("3/5", "[ O | O | O ]")
	c.SeeNo("[ERROR]")
	c.Send("/help", "U").See("4/5")
}

func TestColoursFollowTheClient(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	afterAFall := func(term string, env map[string]string) string {
		c := client.Dial{Address: r.SSH.Address, Term: term, Env: env, Width: 120, Height: 35}.Open(t)
		c.Send("3", "D").See("[ X ]", rig.AskRetry)
		return c.Output()
	}
	assert.Contains(t, afterAFall("xterm", map[string]string{"COLORTERM": "truecolor"}), "38;2;")
	assert.Contains(t, afterAFall("xterm-256color", nil), "38;5;")
	assert.Lacks(t, afterAFall("xterm", nil), "38;")

	colour := regexp.MustCompile(`\x1b\[([\d;]*;)?([349]|10)\d(;[\d;]*)?m`)
	assert.Equal(t, colour.FindString(afterAFall("xterm-256color", map[string]string{"NO_COLOR": "1"})), "")
	assert.Equal(t, colour.FindString(afterAFall("vt100", nil)), "")
}

func awaitFooterInRow(c *client.Client, row int) {
	c.Await(fmt.Sprint("the footer in row ", row), func() bool {
		rows := strings.Split(strings.TrimRight(c.Screen(), "\n"), "\n")
		return len(rows) == row && strings.Contains(rows[row-1], "/lang en")
	})
}

func TestSizesAreClamped(t *testing.T) {
	t.Parallel()
	c := rig.OnScreenOfSize(rig.Start(t).SSH, 0, 0).Open(t).See(rig.AskLength)
	awaitFooterInRow(c, 24)
	c.Inspect(func(terminal *vt.Emulator) { terminal.Resize(310, 110) })
	assert.NoError(t, c.Resize(1<<30, 1<<30))
	awaitFooterInRow(c, 100)
}

func TestTheFirstKeyIsEnterAndTheNextAfterAResultIsARematch(t *testing.T) {
	t.Parallel()
	c := rig.OnScreen(rig.Start(t).SSH).Open(t).See(rig.AskLength)
	c.Send("").See("0/5").Type(strings.Repeat(rig.Up, 5)).See(rig.Won)
	c.Send("").See("0/5", rig.AskMove).SeeNo("[ERROR]")
}

func TestHelpFitsOneScreen(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	scrolls := regexp.MustCompile(`1-\d+ / \d+`)
	for _, lang := range i18n.Languages() {
		for _, place := range []string{"/home", "3", "/host race"} {
			c := rig.OnScreen(r.NewPlayer()).Open(t).Send("/lang "+string(lang), place, "/help").See(i18n.ScreenKeyScroll.In(lang))
			if scrolls.MatchString(c.Screen()) {
				t.Errorf("after %s:\n%s", place, c.Screen())
			}
		}
	}
}

func TestCP949BothWays(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for name, d := range map[string]client.Dial{"똠방각하": r.Telnet, "똠방화면": rig.OnScreen(r.Telnet)} {
		wire, err := d.Connect()
		assert.NoError(t, err)
		t.Cleanup(func() { _ = wire.Conn.Close() })
		wire.Reader = korean.EUCKR.NewDecoder().Reader(wire.Reader)
		typed, err := korean.EUCKR.NewEncoder().String("/encoding CP949\r/name " + name + "\r")
		assert.NoError(t, err)
		_, err = io.WriteString(wire, typed)
		assert.NoError(t, err)

		c := d.Follow(t, wire).Expect(name)
		rig.Succeeds(t, r.Admin, "admin announce 😀é")
		if d.Term == "" {
			c.Expect("???")
		} else {
			c.See(rig.AskLength, "???")
		}
	}
}

func TestALateTelnetAnswerStillGetsTheScreen(t *testing.T) {
	t.Parallel()
	const isXtermAndWantsEcho = "\xff\xfb\x18\xff\xfa\x18\x00xterm\xff\xf0\xff\xfd\x01"
	r := rig.Start(t)
	wire, err := r.Telnet.Connect() // answers nothing
	assert.NoError(t, err)
	t.Cleanup(func() { _ = wire.Conn.Close() })
	c := rig.OnScreen(r.Telnet).Follow(t, wire).Expect(rig.AskLength)
	c.Send("3", "U").Expect("[ O ]")
	c.Type(isXtermAndWantsEcho).Expect(rig.EnterScreen)
	c.See("[ O ]", rig.AskMove)
	assert.Equal(t, client.ReadProgress(c.Screen()).Position, 1)
}
