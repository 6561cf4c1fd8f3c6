package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
)

func TestUnfinishedSequencesSwallowNothingTypedLater(t *testing.T) {
	t.Parallel()
	for label, unfinished := range map[string]string{"Alt+]": "\x1b]", "Alt+[": "\x1b[", "a paste with no end": "\x1b[200~"} {
		t.Run(label, func(t *testing.T) {
			t.Parallel()
			r := rig.Start(t)
			for _, d := range []client.Dial{rig.OnScreen(r.SSH), rig.OnScreen(r.Telnet), rig.OnDumbTerminal(r.SSH)} {
				// The echo of the 1 shows that the server has read all of this.
				c := d.Open(t).See(rig.AskLength).Type("1" + unfinished)
				c.Await("the echo", func() bool { return strings.HasSuffix(textBeforeCursor(c), "1") })
				r.NetworkClock.Jump(2 * time.Second)
				c.Send(rig.Backspace + "3").See(rig.AskMove)
			}
		})
	}
}

// textBeforeCursor returns the start of the row that the cursor is in.
func textBeforeCursor(c *client.Client) (text string) {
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
			c := rig.OnScreen(rig.Start(t, rig.UpDownDown).SSH).Open(t)
			c.Type(keys.three + keys.enter).See(rig.AskMove)
			c.Type(wheel+keys.up+wheel+keys.down+keys.down).See(rig.Won, "총 시도한 횟수: 1")
		})
	}
}

func TestPlainModeErasesALineThatIsWiderThanTheTerminal(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for _, d := range []client.Dial{
		rig.AsUser("plain", rig.OnScreenOfSize(r.SSH, 40, 24)),
		rig.OnDumbTerminal(rig.OnScreenOfSize(r.SSH, 40, 24)),
		rig.OnDumbTerminal(rig.OnScreenOfSize(r.Telnet, 40, 24)),
	} {
		c := d.Open(t).See(rig.AskLength)
		for _, letter := range []string{"#", "똠"} {
			c.Type(strings.Repeat(letter, 49) + "$").See("$")
			c.Type(strings.Repeat(rig.Backspace, 50) + "@")
			c.Await("an erased line", func() bool { return textBeforeCursor(c) == "@" })
			assert.Lacks(t, c.Screen(), letter, "$")
			c.Type(rig.Backspace)
		}
		c.Send("3").See("이동할 칸")
		if d.Term == "dumb" {
			assert.Lacks(t, c.Output(), "\x1b")
		}
	}
}

func TestPlainModeErasesByTheWidthsOfTheEncoding(t *testing.T) {
	t.Parallel()
	const star = "\xa1\xda"
	c := rig.OnDumbTerminal(rig.Start(t).SSH).Open(t).Send("/lang en", "/encoding cp949")
	c.Type(star+"a").Expect("a").Await("the echo", func() bool { return strings.HasSuffix(c.Output(), star+"a") })
	c.Type(rig.CtrlU).Expect("\b\b\b   \b\b\b")
}

func TestANameWithCombiningMarks(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.NewPlayerNamed("किरण")
	assert.Equal(t, rig.ProfileOf(t, player).Name, "किरण")
	rig.Fails(t, player, "name ab\u0300\u0301\u0302\u0303", 1, i18n.NameMarks.In(i18n.Korean))
}
