package room

import (
	"fmt"
	"net/netip"
	"testing"

	"glassbridge/e2e/assert"
	"glassbridge/game"
	"glassbridge/internal/clock"
	"glassbridge/internal/limit"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// plainConfig opens a store for a test that runs on the real clock.
func plainConfig(t testing.TB) Config {
	s, err := store.Open(t.TempDir(), clock.System{}, func(error) {})
	assert.NoError(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return Config{
		Clock: clock.System{}, Maker: game.NewBridgeMaker(&generator{}), Store: s, Finished: func(model.Record) {}, Failed: func(error) {},
	}
}

// startClass opens the nth class, and returns its pupils in a running round.
func startClass(b *testing.B, g *Registry, n, size int) (pupils []*Member) {
	v := guest()
	address := netip.AddrFrom4([4]byte{10, 0, byte(n >> 8), byte(n)})
	v.Client, v.Origin = limit.ClientOf(v.Identity, netip.AddrPortFrom(address, 1)), limit.Origin(address)
	teacher, err := g.Open(b.Context(), v, model.Plan{Mode: model.Class})
	assert.NoError(b, err)
	for i := range size {
		m, err := g.Join(b.Context(), guest(), model.JoinRoom{Code: teacher.Code(), Name: fmt.Sprint("학생", i)})
		assert.NoError(b, err)
		pupils = append(pupils, m)
	}
	assert.NoError(b, teacher.Do(b.Context(), model.StartRound{}))
	assert.NoError(b, teacher.Saved().Wait(b.Context()))
	return pupils
}

func BenchmarkMoveInAFullRoom(b *testing.B) {
	g := NewRegistry(plainConfig(b))
	defer g.Close()
	pupils := startClass(b, g, 0, maxPlayers)
	actions := []model.Action{model.Step{Side: game.Up}, model.Step{Side: game.Down}, model.Retry{}}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		m := pupils[i%len(pupils)]
		assert.NoError(b, m.Do(b.Context(), actions[i/len(pupils)%len(actions)]))
		look(b, m)
	}
}

func BenchmarkRestoreAThousandRooms(b *testing.B) {
	config := plainConfig(b)
	g := NewRegistry(config)
	for n := range 1000 {
		startClass(b, g, n, 20)
	}
	for b.Loop() {
		b.StopTimer()
		g.Close()
		_ = config.Store.Settle().Wait(b.Context()) // a slow disk only adds to the figure
		g = NewRegistry(config)
		b.StartTimer()
		g.Restore()
	}
	assert.Equal(b, g.Len(), 1000)
	g.Close()
}
