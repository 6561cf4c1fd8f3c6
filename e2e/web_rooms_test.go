package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
)

func hasCause(s *client.Socket, cause string) bool {
	return slices.ContainsFunc(s.Entries(), func(e client.Entry) bool { return e.Cause == cause })
}

func TestBrowsersSSHAndTelnetShareARoom(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host := r.NewWebPlayer().Play()
	room := host.Send("/name 방장", "/host class 3").Room
	assert.Equal(t, room.Link, "http://"+r.Web+"/r/"+room.Code)

	phone := r.NewWebPlayer().Play()
	assert.Equal(t, phone.Send("/join "+room.Code).Prompt, "name")
	assert.Equal(t, phone.Send("휴대폰").Back, "/join "+room.Code+" 휴대폰")
	overSSH := rig.WithCommand("join "+room.Code+" 노트북", r.NewPlayer()).Open(t).Expect("노트북")
	overTelnet := r.Telnet.Open(t).Expect(rig.AskLength).Send("/join " + room.Code + " 텔넷").Expect("텔넷")

	r.StartRound(host)
	phone.AwaitPrompt("move")
	assert.Equal(t, phone.Send("U", "U", "U").Game.Success, true)
	overSSH.Expect(rig.AskMove).Send("U", "U", "U").Expect(rig.Won)
	overTelnet.Expect(rig.AskMove).Send("D", "Q").Expect(rig.Lost)

	state := phone.Await("the round's end", func(state client.SocketState) bool { return state.Room.State == "finished" })
	assert.Equal(t, *state.Progress, client.SocketProgress{Seats: 3, Entrants: 3, Finished: 3, Place: 1})
	assert.Equal(t, state.Standings[2].Name, "텔넷")
}

func TestASecondTabTakesTheSeatAndTheFirstSaysSo(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host := r.NewWebPlayer().Play()
	code := host.Send("/host class 5").Room.Code
	b := r.NewWebPlayer()
	first := b.Play()
	first.Send("/join "+code, "학생")
	r.StartRound(host)
	first.AwaitPrompt("move")

	second := b.Play()
	state := second.Send(first.Send("U", "U").Back)
	assert.Equal(t, state.Room.You, "학생")
	assert.Equal(t, len(state.Game.Steps), 2)
	assert.Equal(t, first.AwaitPrompt("length").Back, "")
	assert.Equal(t, hasCause(first, "taken"), true)

	host.Send("/kick 학생")
	assert.Equal(t, second.AwaitPrompt("length").Back, "")
	assert.Equal(t, hasCause(second, "kicked"), true)
}

func TestAGuestsSocketReturnsToItsSeatByItsPIN(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host := r.NewWebPlayer().Play()
	code := host.Send("/host class 5").Room.Code
	first := r.NewBrowser().Play()
	first.Send("/join "+code, "손님")
	r.StartRound(host)
	first.AwaitPrompt("move")
	back := first.Send("U").Back

	assert.Equal(t, back, "/join "+code+" 손님 "+first.State().Room.PIN)

	state := r.NewBrowser().Play().Send(back)
	assert.Equal(t, state.Room.You, "손님")
	assert.Equal(t, len(state.Game.Steps), 1)
}

func TestAProjectorGetsNoChatAndNoHostCode(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host := r.NewBrowser().Play()
	code := host.Send("/host race").Room.Code
	var report struct {
		HostCode string `json:"host_code"`
	}
	assert.NoError(t, json.Unmarshal([]byte(host.Ask("/room --json", "report").Text), &report))
	_, secret, _ := strings.Cut(report.HostCode, "-")

	b := r.NewWebPlayer()
	projector := b.Connect("/ws?projector=1")
	assert.Equal(t, projector.Send("/watch "+code).Back, "/watch "+code)
	player := r.NewWebPlayer().Play()
	player.Send("/join " + code)
	host.Send("/say <img src=x onerror=alert(1)>")
	r.StartRound(host)
	assert.Equal(t, player.AwaitText("<img src=x onerror=alert(1)>").Kind, "chat")
	projector.Await("the round", func(state client.SocketState) bool { return state.Room.State == "playing" })

	assert.Lacks(t, strings.Join(projector.Messages(), ""), "onerror", secret)
	assert.Lacks(t, strings.Join(player.Messages(), "")+b.Page("/r/"+code+"/projector")+b.Page("/r/"+report.HostCode+"/projector"), secret)
}

func TestAPhoneInAFullClassGetsUnder5KiBASecond(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.NoConnectionLimits)
	host := r.NewWebPlayer().Play()
	code := host.Send("/host class 20").Room.Code
	pupils := make([]*client.Socket, 200)
	for n := range pupils {
		pupils[n] = r.NewBrowser().Play()
		pupils[n].Send(fmt.Sprintf("/join %s 가나다라마바사%d", code, n))
	}
	r.StartRound(host)
	for _, pupil := range pupils {
		pupil.AwaitPrompt("move")
	}

	// Everyone steps once a second, spread over the second.
	const seconds, ticks = 3, 20
	phone := pupils[len(pupils)-1]
	before := len(phone.Messages())
	for range seconds {
		for group := range slices.Chunk(pupils, len(pupils)/ticks) {
			for _, pupil := range group {
				pupil.Send("U")
			}
			r.Clock.Jump(time.Second / ticks)
		}
	}
	perSecond := len(strings.Join(phone.Messages()[before:], "")) / seconds
	t.Logf("%d bytes a second", perSecond)
	assert.Equal(t, perSecond < 5<<10, true)
}
