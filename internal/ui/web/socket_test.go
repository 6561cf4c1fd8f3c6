package web

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/view"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// connect returns both ends of a socket.
func connect(t testing.TB, query string) (*Socket, *websocket.Conn) {
	t.Helper()
	accepted := make(chan *Socket, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		socket, _ := Accept(w, r, i18n.English) // Dial fails too
		accepted <- socket
	}))
	t.Cleanup(server.Close)
	client, _, err := websocket.Dial(t.Context(), server.URL+query, nil) //nolint:bodyclose // Dial has closed it
	if err != nil {
		t.Fatal(err)
	}
	client.SetReadLimit(-1)
	socket := <-accepted
	go socket.Pump()
	t.Cleanup(func() {
		_ = client.CloseNow()
		socket.Finish()
	})
	return socket, client
}

type received struct {
	Text             []entry
	Seats, Standings []struct{ Name string }
	size             int
}

func receive(t *testing.T, client *websocket.Conn) (got received) {
	t.Helper()
	_, message, err := client.Read(t.Context())
	if err == nil {
		err = json.Unmarshal(message, &got)
	}
	if err != nil {
		t.Fatalf("%v in %.200s", err, message)
	}
	got.size = len(message)
	return got
}

// classOf returns a round as its last student sees it. Every name is as long as a name can be.
func classOf(students, position int) *view.State {
	snapshot := &view.Snapshot{Code: "2ABCDE", Phase: view.Playing, Mode: view.Mode{Title: i18n.SiteName, About: i18n.SiteAbout}}
	for n := range students {
		name := fmt.Sprintf("%s%03d", strings.Repeat("한", 13), n)
		snapshot.Players = append(snapshot.Players, &view.Player{Name: name, Position: position, Result: model.Result{Attempts: 10, Slips: 10}})
	}
	snapshot.Standings = snapshot.Players
	return &view.State{Room: &view.Room{Snapshot: snapshot, You: snapshot.Players[students-1].Name}}
}

func TestOnlyTheHostAndTheProjectorAreSentACrowd(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		who, query     string
		students, want int
	}{
		{"student", "", 200, excerptLength + 1},
		{"student", "", wholeList, wholeList},
		{"host", "", 200, 200},
		{"projector", "?projector=1", 200, 200},
	} {
		socket, client := connect(t, c.query)
		state := classOf(c.students, 1)
		state.Room.Host = c.who == "host"
		_ = socket.Show(state)
		got := receive(t, client).Standings
		if len(got) != c.want || got[len(got)-1].Name != state.Room.You {
			t.Errorf("the %s of %d was sent %v", c.who, c.students, got)
		}
	}
}

func TestAClassUpdateIsSmallOnAPhone(t *testing.T) {
	t.Parallel()
	socket, client := connect(t, "")
	_ = socket.Show(classOf(200, 1))
	receive(t, client)
	_ = socket.Show(classOf(200, 1)) // nothing has changed, so nothing is sent
	_ = socket.Show(classOf(200, 12))
	if got := receive(t, client); got.size > 800 || got.Seats != nil || got.Standings == nil {
		t.Errorf("an update was %+v", got)
	}
}

func TestALongLineIsOneEntryAndIsNotHeld(t *testing.T) {
	t.Parallel()
	socket, client := connect(t, "")
	const parts = 100
	part := strings.Repeat(`"한\`, 2000)
	largest := make(chan int, 1)
	go func() {
		held := 0
		for range parts {
			_ = socket.Put(view.Entry{Kind: view.ReportEntry, Text: part})
			held = max(held, socket.out.message.buffer.Len())
		}
		_ = socket.Put(view.Line(view.ReportEntry, "]"))
		_ = socket.Put(view.News("next"))
		_ = socket.Show(&view.State{})
		largest <- held
	}()
	want := []entry{{Kind: "report", Text: strings.Repeat(part, parts) + "]"}, {Kind: "news", Text: "* next"}}
	if got := receive(t, client).Text; !slices.Equal(got, want) {
		t.Errorf("got %d entries: %.100v", len(got), got)
	}
	if held := <-largest; held > maxQueued {
		t.Errorf("%d bytes were held", held)
	}
}

func TestEveryKindOfEntryHasAName(t *testing.T) {
	t.Parallel()
	highest := slices.Max(append(slices.Collect(maps.Keys(kindNames)), view.FileEntry))
	for kind := view.TitleEntry; kind <= highest; kind++ {
		if kindNames[kind] == "" && kind != view.FileEntry {
			t.Errorf("kind %d has no name", kind)
		}
	}
}

// moving returns a function that sends a move, answers it and reads the answer.
func moving(t testing.TB) func() {
	socket, client := connect(t, "")
	steps := slices.Repeat([]game.Step{{Side: game.Up, Held: true}}, 10)
	state := &view.State{Prompt: view.MovePrompt, GameID: "abcdefghij", Game: game.Status{Size: 20, Steps: steps}}
	answer := view.Entry{Kind: view.MapEntry, Game: state.Game}
	question := view.Entry{Kind: view.PromptEntry, Text: i18n.AskMove.In(i18n.Korean)}
	move := []byte("U")
	return func() {
		state.Game.Attempts++
		_ = client.Write(context.Background(), websocket.MessageText, move)
		_ = socket.Put(answer)
		_ = socket.Put(question)
		if line, err := socket.ReadLine(context.Background(), state); line != "U" {
			t.Fatal(line, err)
		}
		_, message, err := client.Reader(context.Background())
		if err != nil {
			t.Fatal(err)
		}
		_, _ = io.Copy(io.Discard, message)
	}
}

func BenchmarkMove(b *testing.B) {
	move := moving(b)
	b.ReportAllocs()
	for b.Loop() {
		move()
	}
}
