package web

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/records"
	"glassbridge/internal/room"
	"glassbridge/internal/store"
)

const (
	bigRoom   = "/r/7KQ2MX-ABCDEFGHIJKLMNOP/results"
	smallRoom = "/r/2ABCDE-ABCDEFGHIJKLMNOP/results"
	crowd     = 200
)

// openServer has no bans and no limits.
type openServer struct{ Server }

func (openServer) Allow(Visitor, int) error            { return nil }
func (openServer) Addresses(Visitor, string) Addresses { return Addresses{Site: "http://play.test"} }
func (openServer) TryRoom(_ netip.Addr, typed string, use func(code, token string) error) error {
	code, token, _ := room.SplitCode(typed)
	return use(code, token)
}

// siteWithClasses returns a site with a class of 100 rounds of 200, and one of 5 rounds of 30.
func siteWithClasses(b *testing.B, open bool) *Site {
	s, err := store.Open(b.TempDir(), clock.System{}, func(err error) { b.Error(err) })
	assert.NoError(b, err)
	rooms := room.NewRegistry(room.Config{Clock: clock.System{}, Store: s, Failed: func(err error) { b.Error(err) }})
	b.Cleanup(func() {
		rooms.Close()
		assert.NoError(b, s.Close())
	})
	for code, size := range map[string]struct{ rounds, pupils int }{"7KQ2MX": {100, 200}, "2ABCDE": {5, 30}} {
		var people []store.Participant
		var updates store.RoomUpdates
		for n := range size.pupils {
			id := model.ParticipantID(n + 1)
			people = append(people, store.Participant{ID: id, Person: id, Name: fmt.Sprint("학생", n)})
			for round := range size.rounds {
				updates.Results = append(updates.Results, store.RoomResult{
					Result: model.Result{Length: 10, Success: true, Attempts: 1 + (n+round)%11, Millis: int64(20_000 + n*round)},
					Round:  round + 1, Rank: n + 1, Participant: id, Game: model.NewGameID(), Mode: model.Class,
					FinishedAt: time.Now(), Outcome: store.Crossed,
				})
			}
		}
		stored := store.Room{
			Plan: model.Plan{Mode: model.Class, Length: 10}, Code: code, Token: "ABCDEFGHIJKLMNOP",
			OpenedAt: time.Now(), Rounds: size.rounds, LastParticipant: model.ParticipantID(size.pupils),
		}
		assert.NoError(b, s.Rooms().Save(stored, people, updates).Outcome())
		if open {
			_, err := rooms.Join(b.Context(), room.Visitor{Session: code, Name: "teacher", Wake: func() {}}, model.JoinRoom{Code: code + "-" + stored.Token})
			assert.NoError(b, err)
		}
	}
	log := slog.New(slog.DiscardHandler)
	return NewSite(Config{
		Server: openServer{}, Log: log, Lang: i18n.Korean, IsProxy: func(netip.Addr) bool { return false },
		Records: &records.Service{Store: s, Rooms: rooms, Codes: openServer{}, Clock: clock.System{}, Zone: time.UTC, Log: log},
	})
}

// reader is a client that throws the body away, or with a gate reads none of it until that opens.
type reader struct {
	*httptest.ResponseRecorder
	answered func()
	gate     chan struct{}
}

func (r reader) Write(p []byte) (int, error) {
	r.answered()
	if r.gate != nil {
		<-r.gate
	}
	return len(p), nil
}

func (r reader) get(b *testing.B, site *Site, path string) (ok bool) {
	r.ResponseRecorder = httptest.NewRecorder()
	request := httptest.NewRequest(http.MethodGet, path, nil)
	request.Header.Set("Accept-Encoding", "gzip")
	site.ServeHTTP(r, request)
	if r.Code != http.StatusOK && (r.Code != http.StatusServiceUnavailable || r.Header().Get("Retry-After") == "") {
		b.Errorf("%s: status %d", path, r.Code)
	}
	return r.Code == http.StatusOK
}

// BenchmarkResults measures the results of a full class after 100 rounds, while its room is open and after it has closed.
func BenchmarkResults(b *testing.B) {
	for state, open := range map[string]bool{"open": true, "closed": false} {
		site := siteWithClasses(b, open)
		for name, suffix := range map[string]string{"page": "", "csv": ".csv", "workbook": ".xlsx"} {
			b.Run(state+"/"+name+"/alone", func(b *testing.B) {
				defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // so that the time includes the collector's
				for b.Loop() {
					reader{answered: func() {}}.get(b, site, bigRoom+suffix)
				}
			})
			b.Run(state+"/"+name+"/crowd", func(b *testing.B) { measureCrowd(b, site, bigRoom+suffix, false) })
			b.Run(state+"/"+name+"/unread", func(b *testing.B) { measureCrowd(b, site, bigRoom+suffix, true) })
		}
	}
}

// measureCrowd asks for a path 200 times at once, and meanwhile for another room's page.
func measureCrowd(b *testing.B, site *Site, path string, unread bool) {
	for b.Loop() {
		runtime.GC()
		var answered, served atomic.Int64
		var clients sync.WaitGroup
		gate := make(chan struct{})
		for range crowd {
			client := reader{answered: sync.OnceFunc(func() { answered.Add(1) })}
			if unread {
				client.gate = gate
			}
			clients.Go(func() {
				if client.get(b, site, path) {
					served.Add(1)
				}
			})
		}
		var slowest time.Duration
		var peak uint64
		for tick := time.Tick(100 * time.Millisecond); answered.Load() < crowd; <-tick {
			start := time.Now()
			assert.Equal(b, reader{answered: func() {}}.get(b, site, smallRoom), true)
			slowest = max(slowest, time.Since(start))
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			peak = max(peak, memory.HeapInuse+memory.StackInuse)
		}
		close(gate)
		clients.Wait()
		b.ReportMetric(float64(served.Load()), "served")
		b.ReportMetric(float64(slowest.Milliseconds()), "other-room-ms")
		b.ReportMetric(float64(peak>>20), "peak-MiB")
	}
}
