package server_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"glassbridge/internal/playtest"
)

func hasCause(s *socket, cause string) bool {
	return slices.ContainsFunc(s.Entries(), func(e playtest.Entry) bool { return e.Cause == cause })
}

func TestBrowsersSSHAndTelnetShareARoom(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	host := r.newWebPlayer().play()
	room := host.Send("/name 방장", "/host class 3").Room
	equal(t, room.Link, "http://"+r.web+"/r/"+room.Code)

	phone := r.newWebPlayer().play()
	equal(t, phone.Send("/join "+room.Code).Prompt, "name")
	equal(t, phone.Send("휴대폰").Back, "/join "+room.Code)
	overSSH := withCommand("join "+room.Code+" 노트북", r.newPlayer()).Open(t).Expect("노트북")
	overTelnet := r.telnet.Open(t).Expect(askLength).Send("/join " + room.Code + " 텔넷").Expect("텔넷")

	r.startRound(host)
	phone.AwaitPrompt("move")
	equal(t, phone.Send("U", "U", "U").Game.Success, true)
	overSSH.Expect(askMove).Send("U", "U", "U").Expect(won)
	overTelnet.Expect(askMove).Send("D", "Q").Expect(lost)

	state := phone.Await("the round's end", func(state socketState) bool { return state.Room.State == "finished" })
	equal(t, *state.Progress, playtest.SocketProgress{Seats: 3, Entrants: 3, Finished: 3, Place: 1})
	equal(t, state.Standings[2].Name, "텔넷")
}

func TestASecondTabTakesTheSeatAndTheFirstSaysSo(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	host := r.newWebPlayer().play()
	code := host.Send("/host class 5").Room.Code
	b := r.newWebPlayer()
	first := b.play()
	first.Send("/join "+code, "학생")
	r.startRound(host)
	first.AwaitPrompt("move")

	second := b.play()
	state := second.Send(first.Send("U", "U").Back)
	equal(t, state.Room.You, "학생")
	equal(t, len(state.Game.Steps), 2)
	equal(t, first.AwaitPrompt("length").Back, "")
	equal(t, hasCause(first, "taken"), true)

	host.Send("/kick 학생")
	equal(t, second.AwaitPrompt("length").Back, "")
	equal(t, hasCause(second, "kicked"), true)
}

func TestAGuestsSocketReturnsToItsSeat(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	host := r.newWebPlayer().play()
	code := host.Send("/host class 5").Room.Code
	first := r.newBrowser().play()
	first.Send("/join "+code, "손님")
	r.startRound(host)
	first.AwaitPrompt("move")
	back := first.Send("U").Back

	// A live link answers the probe, and keeps its seat.
	if room := r.newBrowser().play().Send(back).Room; room != nil && room.You == "손님" {
		t.Fatal("a live guest's seat was taken")
	}
	first.Disconnect()
	host.Await("the drop", func(state socketState) bool { return len(state.Seats) > 0 && state.Seats[0].Away })
	state := r.newBrowser().play().Send(back)
	equal(t, state.Room.You, "손님")
	equal(t, len(state.Game.Steps), 1)
}

func TestAProjectorGetsNoChatAndNoHostCode(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	host := r.newBrowser().play()
	code := host.Send("/host race").Room.Code
	var report struct {
		HostCode string `json:"host_code"`
	}
	check(t, json.Unmarshal([]byte(host.Ask("/room --json", "report").Text), &report))
	_, secret, _ := strings.Cut(report.HostCode, "-")

	b := r.newWebPlayer()
	projector := b.connect("/ws?projector=1")
	equal(t, projector.Send("/watch "+code).Back, "/watch "+code)
	player := r.newWebPlayer().play()
	player.Send("/join " + code)
	host.Send("/say <img src=x onerror=alert(1)>")
	r.startRound(host)
	equal(t, player.AwaitText("<img src=x onerror=alert(1)>").Kind, "chat")
	projector.Await("the round", func(state socketState) bool { return state.Room.State == "playing" })

	lacks(t, strings.Join(projector.Messages(), ""), "onerror", secret)
	lacks(t, strings.Join(player.Messages(), "")+b.page("/r/"+code+"/projector")+b.page("/r/"+report.HostCode+"/projector"), secret)
}
