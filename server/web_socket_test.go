package server_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"glassbridge/internal/playtest"
)

func fieldsOf(t *testing.T, message string) string {
	t.Helper()
	var fields map[string]json.RawMessage
	check(t, json.Unmarshal([]byte(message), &fields))
	return strings.Join(slices.Sorted(maps.Keys(fields)), " ")
}

func lastMessage(s *socket) string {
	messages := s.Messages()
	return messages[len(messages)-1]
}

func TestASocketPlaysTheConsolesGame(t *testing.T) {
	t.Parallel()
	r := startServer(t, upDownDown)
	s := r.newBrowser().play()
	equal(t, fieldsOf(t, s.Messages()[0]),
		"ack back chart clock game hint home lang mode player progress prompt question result room seats standings text title totals version")
	contains(t, s.Messages()[0], `"ack":0`, `"game":null`, greeting)
	equal(t, s.State().Question, askLength)

	equal(t, s.Ask("2", "error").Text, "[ERROR] 다리 길이는 3부터 20 사이의 숫자여야 합니다.")
	equal(t, s.Send("3").Prompt, "move")
	contains(t, lastMessage(s), `"game":{"length":3,"attempts":1,"slips":0,"steps":[],"over":false,"success":false}`)
	equal(t, s.Ask("D", "map").Text, "[   ]\n[ X ]")
	equal(t, s.State().Question, askRetry)
	s.Send("R", "U", "D")
	equal(t, fieldsOf(t, lastMessage(s)), "ack game text")

	state := s.Send("D")
	equal(t, state.Prompt, "again")
	equal(t, strings.Join(state.Result.Lines, "\n"), "최종 게임 결과\n[ O |   |   ]\n[   | O | O ]\n\n"+won+"\n총 시도한 횟수: 2")
	equal(t, state.Game.Over && state.Game.Success, true)
	equal(t, s.Send("/lang en").Result.Lines[0], "Final result")

	equal(t, s.Send("R").Prompt, "length")
	equal(t, s.Send("/quit").Prompt, "")
	equal(t, s.AwaitEnd().Reason, "quit")
	equal(t, r.metric(`arrivals_total{protocol="web"}`), 1)
}

func TestALinesEffectsComeWithItsAck(t *testing.T) {
	t.Parallel()
	s := startServer(t).newWebPlayer().play()
	s.Await("the home", func(state socketState) bool { return state.Home != nil })
	for _, line := range []string{"/me --json", "/top", "2", "3", "U", "U", "U", "/lang en", "R", "/quit"} {
		before := len(s.Messages())
		s.Send(line)
		equal(t, len(s.Messages()), before+1)
		contains(t, lastMessage(s), `"ack":`)
		if strings.HasPrefix(line, "/") {
			lacks(t, lastMessage(s), `"home":null`)
		}
	}
}

func TestASocketsLinesHaveTheLimitsOfTypedOnes(t *testing.T) {
	t.Parallel()
	s := startServer(t).newBrowser().play()
	for _, wrong := range []string{"", "3\n3", "3\x00", "\x1b[A", "\xff"} {
		refusal := s.Ask(wrong, "error")
		contains(t, refusal.Text, "3부터 20")
		equal(t, refusal.Cause, "answer")
	}
	contains(t, s.Ask(strings.Repeat("3", 1025), "error").Text, "1,024")
	contains(t, s.Ask(strings.Repeat("3", 100_000), "error").Text, "1,024")
	equal(t, s.Send(strings.Repeat(" ", 1023)+"3\r\n").Prompt, "move")
	contains(t, s.Ask("/plain", "error").Text, "터미널")

	_ = s.Conn.Write(t.Context(), websocket.MessageText, make([]byte, 1<<20)) // the server may close first
	end := s.AwaitEnd()
	contains(t, end.Text, "1 MiB")
	equal(t, end.Retry, false)
}

func TestAHeartbeatIsAnsweredAndIsNotALine(t *testing.T) {
	t.Parallel()
	s := startServer(t).newBrowser().play()
	check(t, s.Conn.Write(t.Context(), websocket.MessageBinary, nil))
	s.Await("the heartbeat's answer", func(socketState) bool { return slices.Contains(s.Messages(), "{}") })
	state := s.Send("3")
	equal(t, state.Ack, 1)
	equal(t, state.Prompt, "move")
}

func TestACookieMakesAPlayer(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	equal(t, r.newBrowser().play().State().Player.Guest, true)
	equal(t, r.newBrowser().with("Cookie", "glassbridge=short").play().State().Player.Guest, true)

	b := r.newBrowser()
	cookie := b.get("/").header.Get("Set-Cookie")
	contains(t, cookie, "HttpOnly", "SameSite=Lax", "Path=/;")
	lacks(t, cookie, "Secure")
	b.play().Send("/name 하늘", "/lang en")
	equal(t, b.get("/").header.Get("Set-Cookie"), cookie)

	r.restart()
	state := b.connect("/ws").AwaitPrompt("length")
	equal(t, state.Player, playtest.SocketPlayer{Name: "하늘"})
	equal(t, state.Lang, "en")
	equal(t, b.connect("/ws?lang=ko").AwaitPrompt("length").Question, askLength)

	r.stop()
	token := strings.TrimPrefix(strings.Split(cookie, ";")[0], "glassbridge=")
	lacks(t, r.log.String(), token)
	names, err := filepath.Glob(filepath.Join(r.config.DataDir, "glassbridge.db*"))
	check(t, err)
	for _, name := range names {
		stored, err := os.ReadFile(name)
		check(t, err)
		equal(t, strings.Contains(string(stored), token), false)
	}
}

func TestASecondSocketReturnsToTheSameGame(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	b := r.newWebPlayer()
	first := b.play()
	back := first.Send("5", "U", "U").Back
	b.play().Send("7", "U") // a later game, in another tab

	second := b.play()
	state := second.Send(back)
	equal(t, state.Game.Length, 5)
	equal(t, len(state.Game.Steps), 2)

	equal(t, first.AwaitPrompt("length").Back, "")
	equal(t, hasCause(first, "taken"), true)

	r.restart()
	equal(t, *second.AwaitEnd(), playtest.SocketEnd{Reason: "stopped", Text: "서버가 종료되어 연결을 닫습니다.", Retry: true})
	equal(t, len(b.play().Send(second.State().Back, "U").Game.Steps), 3)
}

func TestASocketGetsTablesAndReplaysAsValues(t *testing.T) {
	t.Parallel()
	s := startServer(t, upDownDown).newWebPlayer().play()
	id := s.Send("3", "D", "R", "U", "D", "D").Result.ID
	equal(t, s.Ask("/history", "table").Table.Rows[0].Game, id)
	want := []playtest.SocketStep{{Input: "D"}, {Input: "R"}, {Input: "U", Held: true}, {Input: "D", Held: true}, {Input: "D", Held: true}}
	if got := s.Ask("/replay "+id, "replay").Replay.Moves; !slices.Equal(got, want) {
		t.Errorf("the moves are %v", got)
	}
	var history []struct{ ID string }
	check(t, json.Unmarshal([]byte(s.Ask("/history --all --json", "report").Text), &history))
	equal(t, history[0].ID, id)
}

func TestASocketIsOfferedTheDailyAndItsShare(t *testing.T) {
	t.Parallel()
	r := startServer(t, randomBridges)
	s := r.newWebPlayer().play()
	equal(t, s.Await("the home", func(state socketState) bool { return state.Home != nil }).Home.Daily, "open")
	equal(t, s.Send("/daily").Mode, "daily")
	result := cross(s).Result
	contains(t, result.Share, "http://"+r.web+"/g/"+result.ID)
	lacks(t, strings.Join(result.Details, "\n"), "/share") // the page has a button for it
}

func TestOnlyThisSitesPagesOpenASocket(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	b := r.newWebPlayer()
	equal(t, b.upgradeStatus(), 101)
	equal(t, b.with("Origin", "http://"+r.web).upgradeStatus(), 101)
	equal(t, b.with("Origin", "https://play.test").with("Host", "play.test:443").upgradeStatus(), 101)
	for _, other := range []string{"https://other.test", "null", "http://127.0.0.1:1"} {
		equal(t, b.with("Origin", other).upgradeStatus(), 403)
	}
}

func TestASocketIsNeverCompressed(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	options := &websocket.DialOptions{CompressionMode: websocket.CompressionContextTakeover}
	conn, response, err := websocket.Dial(t.Context(), "ws://"+r.web+"/ws", options) //nolint:bodyclose // Dial has closed it
	check(t, err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	equal(t, response.Header.Get("Sec-WebSocket-Extensions"), "")
}
