package socket

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"glassbridge/e2e/assert"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/term"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// script is a session that starts with an update, and answers each action with the next list of updates.
type script struct {
	pending []model.Update
	answers [][]model.Update
}

func (*script) Parse(line string) model.Action { return model.Say{Text: line} }
func (*script) Complete(string) []string       { return nil }
func (*script) Menu() []model.Offer            { return nil }
func (*script) Touch()                         {}

func (s *script) Do(action model.Action) {
	if invalid, ok := action.(model.Invalid); ok {
		s.pending = []model.Update{{Events: []model.Event{model.Failure{Err: invalid.Err, Answer: invalid.Answer}}}}
		return
	}
	s.pending, s.answers = s.answers[0], s.answers[1:]
}

func (s *script) Update() (next model.Update) {
	next, s.pending = s.pending[0], s.pending[1:]
	return next
}

type client struct {
	*testing.T
	conn *websocket.Conn
}

func dial(t *testing.T, query string, serve func(*Socket)) client {
	t.Helper()
	served := make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer close(served)
		if socket, err := Accept(w, r, "v1"); err == nil {
			serve(socket)
		}
	}))
	t.Cleanup(server.Close)
	conn, _, err := websocket.Dial(t.Context(), server.URL+query, nil) //nolint:bodyclose // Dial has closed it
	assert.NoError(t, err)
	conn.SetReadLimit(-1)
	t.Cleanup(func() {
		_ = conn.CloseNow()
		<-served
	})
	return client{t, conn}
}

func play(t *testing.T, query string, first model.Update, answers ...[]model.Update) client {
	t.Helper()
	return dial(t, query, func(s *Socket) {
		end := model.End{Reason: model.EndQuit}
		if err := s.Run(context.Background(), &script{[]model.Update{first}, answers}); errors.Is(err, i18n.EndlessLine) {
			end.Reason = model.EndClosed
		}
		s.Finish(end)
	})
}

type received struct {
	Ack              *int
	Text             []entry
	Seats, Standings []struct{ Name string }
	Report           *report
	End              *ending
	raw              string
}

func (c client) receive() (got received) {
	c.Helper()
	_, text, err := c.conn.Read(c.Context())
	assert.NoError(c, err)
	assert.NoError(c, json.Unmarshal(text, &got))
	got.raw = string(text)
	return got
}

func (c client) ask(line string) received {
	c.Helper()
	assert.NoError(c, c.conn.Write(c.Context(), websocket.MessageText, []byte(line)))
	return c.receive()
}

// classOf returns a round as its last pupil sees it. Every name is as long as a name can be.
func classOf(pupils, position int) model.Update {
	snapshot := &model.Snapshot{Code: "2ABCDE", Phase: model.PhasePlaying, Plan: model.Plan{Mode: model.Class, Length: 20}}
	var last model.Self
	for n := range pupils {
		last = model.Self{ID: model.ParticipantID(n + 1), Name: fmt.Sprintf("%s%03d", strings.Repeat("한", 21), n)}
		snapshot.Seats = append(snapshot.Seats, model.Person{ID: last.ID, Name: last.Name})
		snapshot.Standings = append(snapshot.Standings, model.Standing{
			ID: last.ID, Name: last.Name, Position: position, Reached: position, Result: model.Result{Attempts: 10, Slips: 10},
		})
	}
	return model.Update{State: model.State{Room: &model.Room{Snapshot: snapshot, You: last}}}
}

func reportOf(events ...model.Event) []model.Update {
	return []model.Update{{Events: []model.Event{model.Report{Title: "T", Action: model.ShowRooms{}, Events: slices.Values(events)}}}}
}

func TestOnlyTheHostAndTheProjectorGetWholeLists(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		who, query   string
		pupils, want int
	}{
		{"pupil", "", 200, excerptLength + 1},
		{"pupil", "", wholeList, wholeList},
		{"host", "", 200, 200},
		{"projector", "?projector=1", 200, 200},
	} {
		update := classOf(c.pupils, 1)
		update.State.Room.You.Host = c.who == "host"
		got := play(t, c.query, update).receive()
		if len(got.Standings) != c.want || got.Standings[c.want-1].Name != update.State.Room.You.Name {
			t.Errorf("the %s of %d got %v", c.who, c.pupils, got.Standings)
		}
	}
}

func TestAClassUpdateIsSmallOnAPhone(t *testing.T) {
	t.Parallel()
	c := play(t, "", classOf(200, 1), []model.Update{classOf(200, 1)}, []model.Update{classOf(200, 12)})
	c.receive()
	assert.Equal(t, c.ask("").raw, `{"ack":1}`)
	if got := c.ask(""); len(got.raw) > 1000 || got.Seats != nil || got.Standings == nil {
		t.Errorf("an update of %d bytes: %s", len(got.raw), got.raw)
	}
}

func TestAProjectorGetsNoSecrets(t *testing.T) {
	t.Parallel()
	update := classOf(2, 1)
	room := update.State.Room
	room.You.PIN, room.You.HostCode, room.Chat = "4711", "HOSTCODE", []model.ChatLine{{Text: "gossip"}}
	room.You.Choice, room.Beat = model.WaitInput, &model.Beat{}
	update.State.Back = model.Offer{Action: model.JoinRoom{Code: "HOSTCODE", PIN: "4711"}, Command: "/join HOSTCODE x 4711"}
	update.Events = []model.Event{room.Chat[0], model.Text{Role: model.Private, Text: "HOSTCODE"}}
	assert.Contains(t, play(t, "", update).receive().raw, `"pin":"4711"`, `"choice":"W"`, "HOSTCODE", "gossip")
	assert.Lacks(t, play(t, "?projector=1", update).receive().raw, "4711", `"choice":"W"`, "HOSTCODE", "gossip")
}

func TestTheAckComesWithAllEffects(t *testing.T) {
	t.Parallel()
	c := play(t, "", model.Update{}, []model.Update{
		{Events: []model.Event{model.Moved{}}, More: true},
		{Events: []model.Event{model.Text{Role: model.Details, Text: "saved"}}},
	})
	assert.Contains(t, c.receive().raw, `"text":[]`, `"ack":0`, `"room":null`, `"version":"v1"`)
	if got := c.ask("U"); got.Ack == nil || len(got.Text) != 2 {
		t.Errorf("got %s", got.raw)
	}
}

func TestALongLineIsOneEntryWithTheAck(t *testing.T) {
	t.Parallel()
	part := strings.Repeat(`"한\`, 2000)
	parts := slices.Repeat([]model.Event{model.Data{Format: model.JSON, Bytes: []byte(part)}}, 100)
	c := play(t, "", model.Update{}, reportOf(append(parts, model.Data{Format: model.JSON, Bytes: []byte("]\n")})...))
	c.receive()
	got := c.ask("")
	if want := []entry{{Kind: "report", Text: strings.Repeat(part, 100) + "]"}}; got.Ack == nil || !slices.Equal(got.Text, want) {
		t.Errorf("got %.200s", got.raw)
	}
}

func TestALongTableGoesAheadInParts(t *testing.T) {
	t.Parallel()
	var part model.Event = &model.Table{Columns: []model.Column{{}}, Rows: []model.Row{{Cells: []string{strings.Repeat("x", 4000)}}}}
	menu := model.Menu{Offers: []model.Offer{{Action: model.ShowRooms{}}, {Action: model.SetPlain{}}}}
	c := play(t, "", model.Update{}, reportOf(append(slices.Repeat([]model.Event{part}, 50), menu)...))
	c.receive()
	got := c.ask("")
	tables := len(got.Text)
	for got.Ack == nil {
		if len(got.raw) > 2*maxQueued {
			t.Fatalf("a message of %d bytes", len(got.raw))
		}
		got = c.receive()
		tables += len(got.Text)
	}
	assert.Equal(t, tables, 50)
	assert.Equal(t, len(got.Report.Offers), 1)
}

func TestBadMessagesAreExplainedAndAnEndlessOneCloses(t *testing.T) {
	t.Parallel()
	c := play(t, "", model.Update{})
	c.receive()
	assert.Equal(t, c.ask(strings.Repeat("x", term.MaxLine+1)).Text[0].Cause, "answer")
	assert.Equal(t, c.ask("{").Text[0].Kind, "error")
	assert.NoError(t, c.conn.Write(t.Context(), websocket.MessageBinary, nil))
	assert.Equal(t, c.receive().raw, "{}")
	assert.Equal(t, c.ask(strings.Repeat("x", term.MaxUnended)).End.Reason, model.EndClosed)
}

func TestARefusedClientGetsOnlyTheReason(t *testing.T) {
	t.Parallel()
	c := dial(t, "", func(s *Socket) { s.Finish(model.End{Reason: model.EndBusy, Text: "full"}) })
	assert.Equal(t, c.receive().raw, `{"end":{"reason":"busy","text":"full","retry":true}}`)
}

func TestChatChangesRebuildTheChat(t *testing.T) {
	t.Parallel()
	lines := func(seqs ...int) []model.ChatLine {
		return convert(seqs, func(seq int) model.ChatLine { return model.ChatLine{Seq: seq} })
	}
	for _, c := range []struct {
		before, after []model.ChatLine
		keep, added   int
	}{
		{nil, lines(1), 0, 1},
		{lines(1, 2, 3), lines(2, 3, 4), 2, 1},
		{lines(1, 2, 3), lines(1, 3), 0, 2},
		{lines(1), nil, 0, 0},
	} {
		if got := chatChangeOf(c.before, c.after); got.Keep != c.keep || len(got.Lines) != c.added {
			t.Errorf("%v to %v: %+v", c.before, c.after, got)
		}
	}
}
