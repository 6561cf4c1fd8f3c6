package e2e

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
)

func fieldsOf(t *testing.T, message string) string {
	t.Helper()
	var fields map[string]json.RawMessage
	assert.NoError(t, json.Unmarshal([]byte(message), &fields))
	return strings.Join(slices.Sorted(maps.Keys(fields)), " ")
}

func lastMessage(s *client.Socket) string {
	messages := s.Messages()
	return messages[len(messages)-1]
}

func TestASocketPlaysTheConsolesGame(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.UpDownDown)
	s := r.NewBrowser().Play()
	const released = "ack back chart clock game hint home lang mode player progress prompt question result room seats standings text title totals version"
	for field := range strings.FieldsSeq(released) {
		assert.Contains(t, " "+fieldsOf(t, s.Messages()[0])+" ", " "+field+" ")
	}
	assert.Contains(t, s.Messages()[0], `"ack":0`, `"game":null`, rig.Greeting)
	assert.Equal(t, s.State().Question, rig.AskLength)

	assert.Equal(t, s.Ask("2", "error").Text, "[ERROR] 다리 길이는 3부터 20 사이의 숫자여야 합니다.")
	assert.Equal(t, s.Send("3").Prompt, "move")
	assert.Contains(t, lastMessage(s), `"game":{"length":3,"attempts":1,"slips":0,"steps":[],"over":false,"success":false}`)
	assert.Equal(t, s.Ask("D", "map").Text, "[   ]\n[ X ]")
	assert.Equal(t, s.State().Question, rig.AskRetry)
	s.Send("R", "U", "D")
	assert.Equal(t, fieldsOf(t, lastMessage(s)), "ack game text")

	state := s.Send("D")
	assert.Equal(t, state.Prompt, "again")
	assert.Equal(t, strings.Join(state.Result.Lines, "\n"), "최종 게임 결과\n[ O |   |   ]\n[   | O | O ]\n\n"+rig.Won+"\n총 시도한 횟수: 2")
	assert.Equal(t, state.Game.Over && state.Game.Success, true)
	assert.Equal(t, s.Send("/lang en").Result.Lines[0], "Final result")

	assert.Equal(t, s.Send("R").Prompt, "length")
	assert.Equal(t, s.Send("/quit").Prompt, "")
	assert.Equal(t, s.AwaitEnd().Reason, "quit")
	assert.Equal(t, r.Metric(`arrivals_total{protocol="web"}`), 1)
}

func TestASocketPlaysByItsOffersAlone(t *testing.T) {
	t.Parallel()
	s := rig.Start(t, rig.UpDownDown).NewWebPlayer().Play()
	take := func(label string) client.SocketState {
		t.Helper()
		offers := s.State().Offers
		i := slices.IndexFunc(offers, func(o client.SocketOffer) bool { return o.Label == label })
		if i < 0 {
			t.Fatalf("%s is not among %s", label, offers)
		}
		return s.Send(string(offers[i].Action))
	}
	s.Send(`{"type":"NewGame","length":3}`)
	for _, label := range []*i18n.Message{i18n.OfferDown, i18n.OfferRetry, i18n.OfferUp, i18n.OfferDown, i18n.OfferDown} {
		take(label.In(i18n.Korean))
	}
	assert.Contains(t, strings.Join(s.State().Result.Lines, "\n"), rig.Won)
	assert.Contains(t, s.Ask(`{"type":"Step","side":"X"}`, "error").Text, i18n.ActionValue.In(i18n.Korean, "Step", "side"))
	for _, refused := range []string{`{"type":"NewGame","length":21}`, `{"type":"Wait"}`, `{"type":"OpenRoom","mode":"race","length":-1}`} {
		s.Ask(refused, "error")
	}
	assert.Equal(t, s.State().Prompt, "again")
}

func TestTheManualHasEveryFieldOfAMessage(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile(rig.Path("docs/web.md"))
	assert.NoError(t, err)
	for field := range strings.FieldsSeq(fieldsOf(t, rig.Start(t).NewBrowser().Play().Messages()[0])) {
		assert.Contains(t, string(manual), "`"+field+"`")
	}
}

func TestALinesEffectsComeWithItsAck(t *testing.T) {
	t.Parallel()
	s := rig.Start(t).NewWebPlayer().Play()
	s.Await("the home", func(state client.SocketState) bool { return state.Home != nil })
	for _, line := range []string{"/me --json", "/top", "2", "3", "U", "U", "U", "/lang en", "R", "/quit"} {
		before := len(s.Messages())
		s.Send(line)
		assert.Equal(t, len(s.Messages()), before+1)
		assert.Contains(t, lastMessage(s), `"ack":`)
		if strings.HasPrefix(line, "/") {
			assert.Lacks(t, lastMessage(s), `"home":null`)
		}
	}
}

func TestASocketsLinesHaveTheLimitsOfTypedOnes(t *testing.T) {
	t.Parallel()
	s := rig.Start(t).NewBrowser().Play()
	for _, wrong := range []string{"", "3\n3", "3\x00", "\x1b[A", "\xff"} {
		refusal := s.Ask(wrong, "error")
		assert.Contains(t, refusal.Text, "3부터 20")
		assert.Equal(t, refusal.Cause, "answer")
	}
	assert.Contains(t, s.Ask(strings.Repeat("3", 1025), "error").Text, "1,024")
	assert.Contains(t, s.Ask(strings.Repeat("3", 100_000), "error").Text, "1,024")
	assert.Equal(t, s.Send(strings.Repeat(" ", 1023)+"3\r\n").Prompt, "move")
	assert.Contains(t, s.Ask("/plain", "error").Text, "터미널")

	_ = s.Conn.Write(t.Context(), websocket.MessageText, make([]byte, 1<<20)) // the server may close first
	end := s.AwaitEnd()
	assert.Contains(t, end.Text, "1 MiB")
	assert.Equal(t, end.Retry, false)
}

func TestAHeartbeatIsAnsweredAndIsNotALine(t *testing.T) {
	t.Parallel()
	s := rig.Start(t).NewBrowser().Play()
	assert.NoError(t, s.Conn.Write(t.Context(), websocket.MessageBinary, nil))
	s.Await("the heartbeat's answer", func(client.SocketState) bool { return slices.Contains(s.Messages(), "{}") })
	state := s.Send("3")
	assert.Equal(t, state.Ack, 1)
	assert.Equal(t, state.Prompt, "move")
}

func TestACookieMakesAPlayer(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	assert.Equal(t, r.NewBrowser().Play().State().Player.Guest, true)
	assert.Equal(t, r.NewBrowser().With("Cookie", "glassbridge=short").Play().State().Player.Guest, true)

	b := r.NewBrowser()
	cookie := b.Get("/").Header.Get("Set-Cookie")
	assert.Contains(t, cookie, "HttpOnly", "SameSite=Lax", "Path=/;")
	assert.Lacks(t, cookie, "Secure")
	b.Play().Send("/name 하늘", "/lang en")
	assert.Equal(t, b.Get("/").Header.Get("Set-Cookie"), cookie)

	r.Restart()
	state := b.Connect("/ws").AwaitPrompt("length")
	assert.Equal(t, state.Player, client.SocketPlayer{Name: "하늘"})
	assert.Equal(t, state.Lang, "en")
	assert.Equal(t, b.Connect("/ws?lang=ko").AwaitPrompt("length").Question, rig.AskLength)

	r.Stop()
	token := strings.TrimPrefix(strings.Split(cookie, ";")[0], "glassbridge=")
	assert.Lacks(t, r.Log.String(), token)
	names, err := filepath.Glob(filepath.Join(r.Config.DataDir, "glassbridge.db*"))
	assert.NoError(t, err)
	for _, name := range names {
		stored, err := os.ReadFile(name)
		assert.NoError(t, err)
		assert.Equal(t, strings.Contains(string(stored), token), false)
	}
}

func TestASecondSocketReturnsToTheSameGame(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	b := r.NewWebPlayer()
	first := b.Play()
	back := first.Send("5", "U", "U").Back
	b.Play().Send("7", "U") // a later game, in another tab

	second := b.Play()
	state := second.Send(back)
	assert.Equal(t, state.Game.Length, 5)
	assert.Equal(t, len(state.Game.Steps), 2)

	assert.Equal(t, first.AwaitPrompt("length").Back, "")
	assert.Equal(t, hasCause(first, "taken"), true)

	r.Restart()
	assert.Equal(t, *second.AwaitEnd(), client.SocketEnd{Reason: "stopped", Text: i18n.Stopped.In(i18n.Korean), Retry: true})
	assert.Equal(t, len(b.Play().Send(second.State().Back, "U").Game.Steps), 3)
}

func TestASocketGetsTablesAndReplaysAsValues(t *testing.T) {
	t.Parallel()
	s := rig.Start(t, rig.UpDownDown).NewWebPlayer().Play()
	id := s.Send("3", "D", "R", "U", "D", "D").Result.ID
	assert.Equal(t, s.Ask("/history", "table").Table.Rows[0].Game, id)
	want := []client.SocketStep{{Input: "D"}, {Input: "R"}, {Input: "U", Held: true}, {Input: "D", Held: true}, {Input: "D", Held: true}}
	if got := s.Ask("/replay "+id, "replay").Replay.Moves; !slices.Equal(got, want) {
		t.Errorf("the moves are %v", got)
	}
	var history []struct{ ID string }
	assert.NoError(t, json.Unmarshal([]byte(s.Ask("/history --all --json", "report").Text), &history))
	assert.Equal(t, history[0].ID, id)
}

func TestASocketIsOfferedTheDailyAndItsShare(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.RandomBridges)
	s := r.NewWebPlayer().Play()
	assert.Equal(t, s.Await("the home", func(state client.SocketState) bool { return state.Home != nil }).Home.Daily, "open")
	assert.Equal(t, s.Send("/daily").Mode, "daily")
	result := rig.Cross(s).Result
	assert.Contains(t, result.Share, "http://"+r.Web+"/g/"+result.ID)
	assert.Lacks(t, strings.Join(result.Details, "\n"), "/share") // the page has a button for it
}

func TestOnlyThisSitesPagesOpenASocket(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	b := r.NewWebPlayer()
	assert.Equal(t, b.UpgradeStatus(), 101)
	assert.Equal(t, b.With("Origin", "http://"+r.Web).UpgradeStatus(), 101)
	assert.Equal(t, b.With("Origin", "https://play.test").With("Host", "play.test:443").UpgradeStatus(), 101)
	for _, other := range []string{"https://other.test", "null", "http://127.0.0.1:1"} {
		assert.Equal(t, b.With("Origin", other).UpgradeStatus(), 403)
	}
}

func TestASocketIsNeverCompressed(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	options := &websocket.DialOptions{CompressionMode: websocket.CompressionContextTakeover}
	conn, response, err := websocket.Dial(t.Context(), "ws://"+r.Web+"/ws", options) //nolint:bodyclose // Dial has closed it
	assert.NoError(t, err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	assert.Equal(t, response.Header.Get("Sec-WebSocket-Extensions"), "")
}
