package server_test

import (
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
)

func TestUnfinishedSequencesSwallowNothingTypedLater(t *testing.T) {
	t.Parallel()
	for label, unfinished := range map[string]string{"Alt+]": "\x1b]", "Alt+[": "\x1b[", "a paste with no end": "\x1b[200~"} {
		t.Run(label, func(t *testing.T) {
			t.Parallel()
			r := startServer(t)
			for _, d := range []dial{onScreen(r.ssh), onScreen(r.telnet), onDumbTerminal(r.ssh)} {
				// The echo of the 1 shows that the server has read all of this.
				c := d.Open(t).See(askLength).Type("1" + unfinished)
				c.Await("the echo", func() bool { return strings.HasSuffix(textBeforeCursor(c), "1") })
				r.linkClock.Jump(2 * time.Second)
				c.Send(backspace + "3").See(askMove)
			}
		})
	}
}

// textBeforeCursor returns the start of the row that the cursor is in.
func textBeforeCursor(c *client) (text string) {
	c.Inspect(func(e *vt.Emulator) {
		cursor := e.CursorPosition()
		for x := range cursor.X {
			text += e.CellAt(x, cursor.Y).Content
		}
	})
	return text
}

func TestAGameWithEveryKindOfKeyboard(t *testing.T) {
	t.Parallel()
	const wheel = "\x1b[<65;10;10M\x1b[MaDD\x1b[97;10;10M"
	for label, keys := range map[string]struct{ three, enter, up, down string }{
		"application keypad": {"\x1bOs", "\x1bOM", "\x1bOA", "\x1bOB"},
		"rxvt with Shift":    {"3", "\r", "\x1b[a", "\x1b[b"},
		"modifyOtherKeys":    {"3", "\x1b[27;2;13~", "\x1b[1;5A", "\x1b[1;5B"},
		"kitty":              {"\x1b[51u\x1b[51;1:3u", "\x1b[13u", "\x1b[1;1:1A\x1b[1;1:3A", "\x1b[57420u\x1b[57420;1:3u"},
	} {
		t.Run(label, func(t *testing.T) {
			t.Parallel()
			c := onScreen(startServer(t, upDownDown).ssh).Open(t)
			c.Type(keys.three + keys.enter).See(askMove)
			c.Type(wheel+keys.up+wheel+keys.down+keys.down).See(won, "총 시도한 횟수: 1")
		})
	}
}

func TestPlainModeErasesALineThatIsWiderThanTheTerminal(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	for _, d := range []dial{
		asUser("plain", onScreenOfSize(r.ssh, 40, 24)),
		onDumbTerminal(onScreenOfSize(r.ssh, 40, 24)),
		onDumbTerminal(onScreenOfSize(r.telnet, 40, 24)),
	} {
		c := d.Open(t).See(askLength)
		for _, letter := range []string{"#", "똠"} {
			c.Type(strings.Repeat(letter, 49) + "$").See("$")
			c.Type(strings.Repeat(backspace, 50) + "@")
			c.Await("an erased line", func() bool { return textBeforeCursor(c) == "@" })
			lacks(t, c.Screen(), letter, "$")
			c.Type(backspace)
		}
		c.Send("3").See("이동할 칸")
		if d.Term == "dumb" {
			lacks(t, c.Output(), "\x1b")
		}
	}
}

func TestPlainModeErasesByTheWidthsOfTheEncoding(t *testing.T) {
	t.Parallel()
	const star = "\xa1\xda"
	c := onDumbTerminal(startServer(t).ssh).Open(t).Send("/lang en", "/encoding cp949")
	c.Type(star+"a").Expect("a").Await("the echo", func() bool { return strings.HasSuffix(c.Output(), star+"a") })
	c.Type(ctrlU).Expect("\b\b\b   \b\b\b")
}

func TestANameWithCombiningMarks(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	player := r.newPlayerNamed("किरण")
	equal(t, profileOf(t, player).Name, "किरण")
	fails(t, player, "name ab\u0300\u0301\u0302\u0303", 1, "결합 기호")
}
