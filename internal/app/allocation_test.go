package app_test

import (
	"io"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
	"time"

	"glassbridge/internal/app"
	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/metrics"
	"glassbridge/internal/store"
	"glassbridge/internal/ui/term"
	"glassbridge/internal/ui/terminal"
)

// upperHolds makes bridges on which the upper pane always holds.
type upperHolds struct{}

func (upperHolds) Generate() int { return 1 }

// keyboard is a client's end that waits for the answer to each key.
type keyboard struct {
	keys     chan string
	answered chan struct{}
}

func (k keyboard) Read(p []byte) (int, error) {
	key, open := <-k.keys
	if !open {
		return 0, io.EOF
	}
	return copy(p, key), nil
}

func (k keyboard) press(key string) {
	k.keys <- key
	<-k.answered
}

// openScreen starts a stored player's session on the screen.
func openScreen(t *testing.T) keyboard {
	t.Helper()
	records, err := store.Open(t.TempDir(), clock.System{}, func(err error) { t.Error(err) })
	if err != nil {
		t.Fatal(err)
	}
	service, err := app.New(app.Config{
		Store: records, Clock: clock.System{}, Log: slog.New(slog.DiscardHandler), Metrics: metrics.New(),
		Generator: upperHolds{}, Lang: i18n.Korean, Zone: time.UTC, IdleTimeout: time.Hour,
	})
	if err != nil {
		t.Fatal(err)
	}
	client := keyboard{keys: make(chan string), answered: make(chan struct{})}
	conn := term.NewConn(client, io.Discard, term.Describe("xterm-256color", nil))
	conn.OnAnswered = func(time.Duration) { client.answered <- struct{}{} }
	var running sync.WaitGroup
	running.Go(func() { conn.Pump(t.Context()) })
	running.Go(func() {
		service.Serve(t.Context(), &app.Client{Face: terminal.New(terminal.Config{Conn: conn}), Credential: "SHA256:key", Hangup: func() {}})
	})
	t.Cleanup(func() {
		close(client.keys)
		running.Wait()
		service.Close()
		if err := records.Close(); err != nil {
			t.Error(err)
		}
	})
	return client
}

// With 10,000 sessions one collection takes most of a second, so steady play must hardly ever cause one.
func TestAKeyOnTheScreenAllocatesNextToNothing(t *testing.T) {
	if raceDetector() {
		t.Skip("the race detector empties sync.Pool at random")
	}
	const arrowUp, arrowDown, steps = "\x1b[A", "\x1b[B", 18
	client := openScreen(t)
	client.press("20\r")
	perAttempt := testing.AllocsPerRun(50, func() {
		for range steps {
			client.press(arrowUp)
		}
		client.press(arrowDown)
		client.press(" ")
	})
	// What is left is the attempt's list of steps, which doubles four times.
	if perAttempt > 6 {
		t.Errorf("an attempt of %d keys allocates %v times", steps+2, perAttempt)
	}
}

func raceDetector() bool {
	build, _ := debug.ReadBuildInfo()
	return slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}
