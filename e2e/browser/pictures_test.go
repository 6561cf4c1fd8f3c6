package browser_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/browser"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
	"glassbridge/server"
)

// To take the manual's pictures again: go test ./e2e/browser -run Picture -pictures.
var takePictures = flag.Bool("pictures", false, "write docs/phone.png and docs/projector.png")

func keepPicture(t *testing.T, of *tab, name string) {
	t.Helper()
	if *takePictures {
		assert.NoError(t, os.WriteFile(rig.Path("docs/"+name), of.Picture(), 0o600))
	}
}

func TestThePictureOfAPhoneShowsItsSteps(t *testing.T) {
	t.Parallel()
	phone := beginGame(startSite(t, rig.UpDownDown).phone(), "10").Tap(i18n.English.Name())
	phone.Tap("Down").Tap("Retry").Tap("Up").TapTimes("Down", 2).SeeSteps(3)
	panes := `["held", "next", "whole"].map((state) => document.querySelectorAll(".pane." + state).length).join()`
	assert.Equal(t, browser.Value[string](phone, panes), "3,2,15")
	keepPicture(t, phone, "phone.png")
}

// fullRoom opens a room with 200 players, and its projector.
func fullRoom(t *testing.T, plan string, bridges rig.Option) (s site, wall *tab, players []*client.Socket) {
	t.Helper()
	s = startSite(t, bridges, rig.NoConnectionLimits, func(c *server.Config) {
		c.PublicHost = "play.example.org"
		c.PublicURL = "https://play.example.org"
	})
	host, code := rig.HostRoom(t, s.SSH, plan)
	host.Send("/watch " + code)
	for n := range 200 {
		players = append(players, s.NewBrowser().Play())
		players[n].Send(fmt.Sprintf("/join %s player-%d", code, n+1))
	}
	wall = s.visit(browser.Projector, "/r/"+code+"/projector?lang=en").See("200 joined", "player-200")
	host.Send("/start")
	return s, wall, players
}

const overflows = `[...document.querySelectorAll("#wall *, #overlay *, footer *")].some((part) => {
	const box = part.getBoundingClientRect();
	return box.top < 0 || box.bottom > innerHeight || box.right > innerWidth;
})`

func TestAProjectorHoldsAFullClass(t *testing.T) {
	t.Parallel()
	_, wall, pupils := fullRoom(t, "class 10", rig.BridgesFrom(rig.Cycle(1)))
	wall.See("0 of 200 across")
	// The sum of two dice spreads the class as a real round does.
	for n, pupil := range pupils {
		pupil.AwaitPrompt("move")
		pupil.Send(slices.Repeat([]string{"U"}, n%6+n/6%6)...)
	}
	wall.See("5 of 200 across").Await(`document.querySelectorAll(".pile i").length === 200`)
	assert.Equal(t, browser.Value[bool](wall, overflows), false)
}

func TestThePictureOnAProjectorShowsAFullRoomsReveal(t *testing.T) {
	t.Parallel()
	s, wall, players := fullRoom(t, "survival 10", rig.UpDownDown)
	const beat = 6 * time.Second
	wall.See("have chosen")
	s.Clock.Jump(beat)
	wall.Await(`document.querySelector(".reveal")`)
	for n, player := range players[:21] {
		player.Send([]string{"U", "U", "D"}[n%3])
	}
	s.Clock.Jump(beat)
	wall.Await(`document.querySelector(".reveal .fell small")`)
	assert.Equal(t, browser.Value[bool](wall, overflows), false)
	keepPicture(t, wall, "projector.png")
}
