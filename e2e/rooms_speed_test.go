package e2e

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"

	"glassbridge/e2e/rig"
	"glassbridge/game"
	"glassbridge/internal/clock"
	"glassbridge/internal/limit"
	"glassbridge/internal/model"
	"glassbridge/internal/room"
	"glassbridge/internal/store"
	"glassbridge/server"
)

// storeBusyRooms leaves classes in a data directory, each in the middle of its first round.
func storeBusyRooms(b *testing.B, dir string, rooms, seats int) {
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	data, err := store.Open(dir, clock.System{}, func(err error) { b.Error(err) })
	must(err)
	registry := room.NewRegistry(room.Config{
		Clock: clock.System{}, Maker: game.NewBridgeMaker(rig.Cycle(1)), Store: data.Rooms(), Finished: func(model.Record) {},
	})
	players := 0
	newcomer := func() room.Request {
		players++
		name := fmt.Sprint("학생", players)
		player := model.Identity{ID: model.PlayerID(players), Credential: model.Credential(fmt.Sprintf("SHA256:%043d", players))}
		return room.Request{Player: player, Name: name, Chosen: true, Wake: func() {}}
	}
	for n := range rooms {
		teacher := newcomer()
		address := netip.AddrFrom4([4]byte{10, 0, byte(n >> 8), byte(n)})
		opener := room.Opener{Client: limit.ClientOf(teacher.Player, netip.AddrPort{}), Origin: limit.Origin(address)}
		host, err := registry.Host(room.Plan{Mode: room.Class, Length: 10}, opener, teacher)
		must(err)
		for seat := range seats {
			student, err := host.Room().Join(b.Context(), newcomer())
			must(err)
			if seat == 0 {
				must(host.AsHost().Start())
			}
			for _, input := range []model.Input("UDRUUDRUUUUDRUUUUUUDRUUUUUUUU") {
				_, err := student.Play(input)
				must(err)
			}
		}
	}
	registry.Close()
	must(data.Close())
}

// BenchmarkAStartWithAThousandRooms times server.New, after which every room can be joined.
func BenchmarkAStartWithAThousandRooms(b *testing.B) {
	config := server.DefaultConfig()
	config.DataDir = b.TempDir()
	config.Logger = slog.New(slog.DiscardHandler)
	storeBusyRooms(b, config.DataDir, 1000, 20)
	start := func() *server.Server {
		s, err := server.New(config)
		if err != nil {
			b.Fatal(err)
		}
		return s
	}
	checkAndClose := func(s *server.Server) {
		metrics := httptest.NewRecorder()
		s.MetricsHandler().ServeHTTP(metrics, httptest.NewRequest(http.MethodGet, "/metrics", nil))
		if err := s.Close(); err != nil || !strings.Contains(metrics.Body.String(), "\nglassbridge_rooms 1000\n") {
			b.Fatalf("%v, with these metrics:\n%s", err, metrics.Body)
		}
	}
	checkAndClose(start()) // the first start makes the host keys
	for b.Loop() {
		s := start()
		b.StopTimer()
		checkAndClose(s)
		b.StartTimer()
	}
}
