// Package language checks that adding a language is adding one file. It is a
// package of its own because the catalogue belongs to the whole process.
package language

import (
	"log"
	"os"
	"testing"

	"go.uber.org/goleak"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/browser"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
)

const (
	askLength = "Glim brig lon?"
	askMove   = "Glim pan? (U, D)"
	fallback  = "Result: success"
)

var result = []string{"Fin glim", fallback, "Glimmer 1"}

func TestMain(m *testing.M) {
	if err := i18n.Load(os.DirFS("testdata")); err != nil {
		log.Fatal(err)
	}
	goleak.VerifyTestMain(browser.Main{M: m})
}

func TestLineAndPlainMode(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for _, dial := range []client.Dial{r.SSH, rig.OnDumbTerminal(r.SSH), r.Telnet} {
		c := dial.Open(t).Send("/lang art").Expect(askLength)
		c.Send("3").Expect(askMove)
		c.Send("U", "U", "U").Expect(result...)
	}
	assert.Contains(t, rig.Succeeds(t, r.SSH, "help lang"), "art|en|ko")
}

func TestTheScreen(t *testing.T) {
	t.Parallel()
	c := rig.AsUser("art", rig.OnScreen(rig.Start(t).SSH)).Open(t).See(askLength)
	c.Send("3").See(askMove, "Hup")
	c.Send("U", "U", "U").See(result...)
}

func TestTheSocket(t *testing.T) {
	t.Parallel()
	socket := rig.Start(t).NewBrowser().Connect("/ws?lang=art")
	assert.Equal(t, socket.Send("3").Question, askMove)
	assert.Contains(t, socket.Send("U", "U", "U").Result.Lines[0], "Fin glim")
}

func TestThePage(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	phone := browser.Open(t, browser.Phone, func() {}).Visit("http://" + r.Web + "/?lang=art").See(askLength)
	phone.Fill(askLength, "3").Tap("Brig go").See(askMove)
	phone.TapTimes("Hup", 3).See(result...)
}
