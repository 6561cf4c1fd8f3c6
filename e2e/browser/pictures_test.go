package browser_test

import (
	"flag"
	"fmt"
	"os"
	"testing"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/browser"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/server"
)

// To take the manual's pictures again: go test ./server -run Picture -pictures.
var takePictures = flag.Bool("pictures", false, "write docs/phone.png and docs/projector.png")

func keepPicture(t *testing.T, of *tab, name string) {
	t.Helper()
	if *takePictures {
		assert.NoError(t, os.WriteFile(rig.Path("docs/"+name), of.Picture(), 0o600))
	}
}

func TestThePictureOfAPhoneShowsItsSteps(t *testing.T) {
	t.Parallel()
	phone := beginGame(startSite(t, rig.UpDownDown).phone(), "10").Tap("English")
	phone.Tap("Down").Tap("Retry").Tap("Up").TapTimes("Down", 2).SeeSteps(3)
	panes := `["held", "next", "whole"].map((state) => document.querySelectorAll(".pane." + state).length).join()`
	assert.Equal(t, browser.Value[string](phone, panes), "3,2,15")
	keepPicture(t, phone, "phone.png")
}

func TestThePictureOnAProjectorHoldsAFullRoom(t *testing.T) {
	t.Parallel()
	const seats = 200
	const length = 10
	s := startSite(t, rig.NoConnectionLimits, func(c *server.Config) {
		c.PublicHost = "play.example.org"
		c.PublicURL = "https://play.example.org"
	})
	teacher, code := rig.HostRoom(t, s.SSH, fmt.Sprint("class ", length))
	students := make([]*client.Socket, seats)
	for n := range students {
		students[n] = s.NewBrowser().Play()
		students[n].Send(fmt.Sprintf("/join %s student-%d", code, n+1))
	}
	wall := s.visit(browser.Projector, "/r/"+code+"/projector?lang=en").See("200 joined", "student-200")
	teacher.Send("/start")
	wall.See("0 of 200 across")

	// The sum of two dice spreads the class as a real round does.
	for n, student := range students {
		student.AwaitPrompt("move")
		for range n%6 + n/6%6 {
			student.Send("U")
		}
	}
	wall.See("5 of 200 across").Await(`document.querySelectorAll(".pile i").length === 200`)
	const overflows = `[...document.querySelectorAll("#wall *, footer *")].some((part) => {
		const box = part.getBoundingClientRect();
		return box.top < 0 || box.bottom > innerHeight || box.right > innerWidth;
	})`
	assert.Equal(t, browser.Value[bool](wall, overflows), false)
	keepPicture(t, wall, "projector.png")
}
