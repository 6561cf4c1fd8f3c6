package server_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"glassbridge/internal/browsertest"
	"glassbridge/server"
)

// To take the manual's pictures again: go test ./server -run Picture -pictures.
var takePictures = flag.Bool("pictures", false, "write docs/phone.png and docs/projector.png")

func keepPicture(t *testing.T, of *tab, name string) {
	t.Helper()
	if *takePictures {
		check(t, os.WriteFile(filepath.Join("..", "docs", name), of.Picture(), 0o600))
	}
}

func TestThePictureOfAPhoneShowsItsSteps(t *testing.T) {
	t.Parallel()
	phone := beginGame(startSite(t, upDownDown).phone(), "10").Tap("English")
	phone.Tap("Down").Tap("Retry").Tap("Up").TapTimes("Down", 2).SeeSteps(3)
	panes := `["held", "next", "whole"].map((state) => document.querySelectorAll(".pane." + state).length).join()`
	equal(t, browsertest.Value[string](phone, panes), "3,2,15")
	keepPicture(t, phone, "phone.png")
}

func TestThePictureOnAProjectorHoldsAFullRoom(t *testing.T) {
	t.Parallel()
	const seats = 200
	const length = 10
	s := startSite(t, noConnectionLimits, func(c *server.Config) {
		c.PublicHost = "play.example.org"
		c.PublicURL = "https://play.example.org"
	})
	teacher, code := hostRoom(t, s.ssh, fmt.Sprint("class ", length))
	students := make([]*socket, seats)
	for n := range students {
		students[n] = s.newBrowser().play()
		students[n].Send(fmt.Sprintf("/join %s student-%d", code, n+1))
	}
	wall := s.visit(browsertest.Projector, "/r/"+code+"/projector?lang=en").See("200 joined", "student-200")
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
	equal(t, browsertest.Value[bool](wall, overflows), false)
	keepPicture(t, wall, "projector.png")
}
