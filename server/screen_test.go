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

func TestWholeGamesOnTheScreen(t *testing.T) {
	words := map[string]struct{ length, move, retry, held, won, attempts, other string }{
		"ko": {askLength, "(위: U, 아래: D)", "(재시도: R, 종료: Q)", "유리가 버텼습니다", won, "총 시도한 횟수: 2", "/lang en"},
		"en": {"Enter the length of the bridge.", "(up: U, down: D)", "(retry: R, quit: Q)", "the pane held", "Result: success", "Total attempts: 2", "/lang ko"},
	}
	for lang, w := range words {
		for _, size := range [][2]int{{40, 12}, {80, 24}, {200, 50}} {
			t.Run(fmt.Sprint(lang, size), func(t *testing.T) {
				r := startServer(t, upDownDown)
				for _, d := range []dial{r.ssh, r.telnet} {
					c := onScreenOfSize(d, size[0], size[1]).Open(t).See(askLength).Send("/lang "+lang).See(w.length, w.other)
					c.Send("2").See("[ERROR] ", w.length).Send("3").See(w.move).SeeNo("[ERROR]", w.length)
					c.Type(down+down+up+up).See("[   ]", "[ X ]", w.retry).SeeNo(w.move, "[ERROR]")
					c.Send("R").See(w.move).SeeNo("[ X ]").Type(up).See("[ O ]")
					c.SetSize(39, 11)
					c.See("40x12").SeeNo("[ O ]")
					c.SetSize(size[0]+3, size[1]+1)
					c.See("[ O ]", w.move, w.other)
					c.Send("/plain").Expect(leaveScreen, "[ O ]\r\n[   ]\r\n", w.move).Send("D").Expect("[ O |   ]", w.held)
					c.Send("/screen").Expect(enterScreen).See("[ O |   ]", "[   | O ]", w.move, w.other)
					c.Type(down).See("[ O |   |   ]", "[   | O | O ]", w.won, w.attempts).SeeNo(w.move)
					equal(t, c.Type("\x03").Wait(), 0)
					c.Expect(leaveScreen, "[ O |   |   ]\r\n[   | O | O ]\r\n\r\n"+w.won+"\r\n"+w.attempts+"\r\n")
					c.Inspect(func(e *vt.Emulator) { equal(t, e.IsAltScreen() || e.CursorHidden(), false) })
				}
			})
		}
	}
}

func TestTheScreenAndLineModeAgree(t *testing.T) {
	r := startServer(t, bridgesFrom(cycle(1, 0, 1, 1, 0)))
	line, screen := r.ssh.Open(t).Expect(askLength), onScreen(r.ssh).Open(t)
	for answer := range strings.FieldsSeq("x 5 U U u R U D D R ㅕ U D U U D") {
		said := line.Send(answer).Match(`(?s)^(.*?)(: [DQ]\)|입력해주세요\.\n|횟수: \d+)\n?$`)
		screen.Send(answer).See(strings.FieldsFunc(said[0], func(r rune) bool { return r == '\n' })...)
	}
	screen.See(won, "총 시도한 횟수: 3")
}

func TestALongBridgeKeepsThePlayerInView(t *testing.T) {
	r := startServer(t)
	for _, size := range [][2]int{{80, 24}, {40, 12}} {
		c := onScreenOfSize(r.ssh, size[0], size[1]).Open(t).Send("20")
		for column := 1; column < 20; column++ {
			c.Type(up).See(fmt.Sprintf("%d/20", column), "| O ]"[min(2, max(0, 4-2*column)):], "(위: U, 아래: D)", "웃")
			if 4*column+1 <= size[0] {
				c.See("[ O" + strings.Repeat(" | O", column-1) + " ]")
			}
		}
		c.Type(down).See("|   | X ]", "(재시도: R, 종료: Q)").Send("R").Type(strings.Repeat(up, 20)).See(won, "| O | O ]")
		c.Send("Q").Expect(leaveScreen, "[ O"+strings.Repeat(" | O", 19)+" ]")
	}
}

func TestScreenInput(t *testing.T) {
	r := startServer(t)
	c := onScreenOfSize(r.ssh, 0, 0).Open(t).See(askLength)
	c.Await("the footer at the right edge of 80×24", func() bool {
		rows := strings.Split(c.Screen(), "\n")
		return len(rows) == 24 && strings.HasSuffix(rows[23], "/lang en")
	})
	// A terminal's own replies, focus, the mouse, Ctrl+Z and arrows are not typing.
	c.Type("\x1b[?62;c\x1b]11;rgb:0/0/0\a\x1b[I\x1b[<0;3;4M\x1b[12;1R\x1a" + up + "15\x1b[D\x7f\x1b[C\r").See("0/5").SeeNo("[ERROR]")
	for _, b := range []byte("\x1bOA" + up + "한\x7fU\r") {
		c.Type(string([]byte{b}))
		check(t, c.RoundTrip())
	}
	c.See("3/5").Type("\x1b[200~U\r\nU\x1b[A\x03\x1b[201~").See("> U U", "3/5").Type("\x15")
	c.Type("\x1b[200~"+strings.Repeat("가", 5000)+"\x1b[201~\r").See("[ERROR] 입력이 너무 깁니다", "3/5")
	c.Type("/l\t").See("/lang  /leave  /lock").Type("a\te\t").See("> /lang en").Type("\x15")

	c.Send("/help").See("1-", askMove).SeeNo("3/5").Type(down + down).See("3-").Type("\x1b[F").See("/results")
	c.Send("").See("3/5", "[ O | O | O ]").SeeNo("[ERROR]")
	c.Send("/help", "U").See("4/5")
}

func TestColoursFollowTheClient(t *testing.T) {
	r := startServer(t)
	for _, c := range []struct {
		term, variable, value, want string
	}{
		{"xterm", "COLORTERM", "truecolor", "38;2;"}, {"xterm-256color", "", "", "38;5;"}, {"xterm", "", "", "97;44"},
		{"xterm-256color", "NO_COLOR", "1", ""}, {"vt100", "", "", ""},
	} {
		d := dial{Address: r.ssh.Address, Term: c.term}
		if c.variable != "" {
			d.Env = map[string]string{c.variable: c.value}
		}
		out := d.Open(t).Send("3", "D").See("[ X ]", askRetry).Output()
		if coloured := regexp.MustCompile(`\x1b\[[\d;]+m`).MatchString(out); coloured != (c.want != "") || !strings.Contains(out, c.want) {
			t.Errorf("%+v: %q", c, out)
		}
	}
}

func TestSizesAreClamped(t *testing.T) {
	c := onScreen(startServer(t).ssh).Open(t).See(askLength)
	c.Inspect(func(e *vt.Emulator) { e.Resize(310, 110) })
	check(t, c.Resize(1<<30, 1<<30))
	c.Await("a footer in row 100", func() bool {
		rows := strings.Split(strings.TrimRight(c.Screen(), "\n"), "\n")
		return len(rows) == 100 && strings.Contains(rows[99], "/lang en")
	})
}

func TestAnEffectEndsAndThenNothingIsSent(t *testing.T) {
	r := startServer(t)
	c := onScreen(r.ssh).Open(t).Send("3", "D").See("~웃~")
	still := c.Output()
	c.Type(up) // wakes the session, and changes nothing
	check(t, c.RoundTrip())
	c.Type("R").See("> R")
	lacks(t, strings.TrimPrefix(c.Output(), still), "H")
}

func TestCP949BothWays(t *testing.T) {
	r := startServer(t)
	encode := func(s string) string {
		encoded, err := korean.EUCKR.NewEncoder().String(s)
		check(t, err)
		return encoded
	}
	for _, d := range []dial{r.telnet, onScreen(r.telnet)} {
		wire, err := d.Connect()
		check(t, err)
		t.Cleanup(func() { _ = wire.Conn.Close() })
		wire.Reader = korean.EUCKR.NewDecoder().Reader(wire.Reader)
		_, err = io.WriteString(wire, "/encoding CP949\r"+encode("/name 똠방각하"+d.Term[:min(1, len(d.Term))]+"\r"))
		check(t, err)
		c := d.Follow(t, wire).Expect("똠방각하")
		succeeds(t, r.admin, "admin announce 😀é")
		c.Expect("???")
		if d.Term != "" {
			c.See(askLength, "* 공지: ???")
		}
	}
}

func TestALateTelnetAnswerStillGetsTheScreen(t *testing.T) {
	d := onScreen(startServer(t).telnet)
	wire, err := dial{Address: d.Address, Telnet: true}.Connect() // silent at first
	check(t, err)
	t.Cleanup(func() { _ = wire.Conn.Close() })
	c := d.Follow(t, wire).Expect(askLength).Send("3", "U").Expect("[ O ]")
	c.Type("\xff\xfb\x18\xff\xfa\x18\x00xterm\xff\xf0\xff\xfd\x01").Expect(enterScreen).See("1/3", "[ O ]", askMove)
	equal(t, playtest.ReadProgress(c.Screen()).Position, 1)
}
