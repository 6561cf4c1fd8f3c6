package server_test

import (
	"io"
	"math/rand/v2"
	"net"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"go.uber.org/goleak"

	"glassbridge/game"
	"glassbridge/internal/playtest"
	"glassbridge/server"
)

// ordinary plays a whole game, and Cross checks its count of attempts.
func (r *rig) ordinary(t *testing.T, n int, ready func()) {
	c := []dial{r.ssh, r.telnet, r.newPlayer()}[n%3].Open(t).Expect(askLength).Send("6")
	ready()
	c.Cross()
	equal(t, c.Wait(), 0)
}

func TestThreeHundredPlayersAtOnce(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	t.Run("server", func(t *testing.T) {
		r := startServer(t, randomBridges, noConnectionLimits)
		r.stall(t)
		var connected sync.WaitGroup
		connected.Add(300)
		runConcurrently(t, "player", 330, func(t *testing.T, n int) {
			if n >= 300 {
				r.reset(t)
				return
			}
			arrive := sync.OnceFunc(connected.Done)
			defer arrive()
			r.ordinary(t, n, func() {
				arrive()
				connected.Wait()
			})
		})
		equal(t, r.metric("games_total"), 300)
	})
}

func (r *rig) stall(t *testing.T) {
	for _, d := range []dial{r.ssh, r.telnet, onScreen(r.newPlayer())} {
		socket := &playtest.StallingConn{}
		d.Through = socket.Wrap
		c := d.Open(t).Expect("길이를")
		socket.StopReading()
		c.Type(strings.Repeat("/help\r", 250))
	}
}

func (r *rig) reset(t *testing.T) {
	for _, d := range []dial{r.newPlayer(), onScreen(r.telnet)} {
		c := d.Open(t).Send("20").Expect("이동할").Send("U")
		check(t, c.Conn.(*net.TCPConn).SetLinger(0))
		check(t, c.Conn.Close())
	}
}

// pour writes a piece again and again, until the server closes the connection.
func pour(t *testing.T, w io.Writer, piece string) {
	for sent := 0; sent < 256<<20; sent += len(piece) {
		if _, err := io.WriteString(w, piece); err != nil {
			return
		}
	}
	t.Error("the server took 256 MiB")
}

// trickle sends a byte at a time.
type trickle struct{ net.Conn }

func (c trickle) Write(p []byte) (int, error) {
	for i := range p {
		if _, err := c.Conn.Write(p[i : i+1]); err != nil {
			return i, err
		}
	}
	return len(p), nil
}

var faults = map[string]func(t *testing.T, r *rig, trap *atomic.Bool){
	"silent connections": func(t *testing.T, r *rig, _ *atomic.Bool) {
		for n := range 1000 {
			connectTCP(t, []dial{r.ssh, r.ssh, r.ssh, r.telnet}[n%4])
		}
	},
	"a byte at a time": func(t *testing.T, r *rig, _ *atomic.Bool) {
		for _, d := range []dial{r.newPlayer(), onScreen(r.telnet)} {
			d.Through = func(conn net.Conn) net.Conn { return trickle{conn} }
			d.Open(t).Send("3").Expect("이동할")
			_, _ = io.WriteString(trickle{connectTCP(t, d)}, "SSH-2.0-never finis")
		}
	},
	"random bytes": func(t *testing.T, r *rig, _ *atomic.Bool) {
		random, noise := rand.NewChaCha8([32]byte{}), make([]byte, 32<<10)
		for n := range 20 {
			_, _ = random.Read(noise)
			conn := connectTCP(t, []dial{r.ssh, r.telnet}[n%2])
			_, _ = conn.Write(append([]byte("SSH-2.0-x\r\n")[:11*(n/2%2)], noise...)) // it may be closed on the way
			_ = conn.(*net.TCPConn).CloseWrite()
			awaitClose(t, conn)
		}
	},
	"an endless line": func(t *testing.T, r *rig, _ *atomic.Bool) {
		for _, d := range []dial{r.ssh, r.telnet} {
			c := d.Open(t)
			pour(t, c, strings.Repeat("x", 8<<10))
			c.Wait()
		}
	},
	"an endless subnegotiation": func(t *testing.T, r *rig, _ *atomic.Bool) {
		c := r.telnet.Open(t).Type("\xff\xfa\x18")
		pour(t, c, strings.Repeat("x", 8<<10))
		c.Wait()
	},
	"a resize flood": func(t *testing.T, r *rig, _ *atomic.Bool) {
		for _, d := range []dial{r.ssh, r.telnet} {
			c := onScreen(d).Open(t).See(askLength)
			for n := 0; c.Resize(40+n%40, 12+n%12) == nil; {
				n++
			}
			c.Wait()
		}
	},
	"a channel flood": func(t *testing.T, r *rig, _ *atomic.Bool) {
		c, opened := r.ssh.Open(t), 1
		for range 2 * server.RequestBurst {
			if _, err := c.SSH.NewSession(); err == nil {
				opened++
			}
		}
		equal(t, opened, server.MaxChannels)
	},
	"readers that stall": func(t *testing.T, r *rig, _ *atomic.Bool) { r.stall(t) },
	"resets mid-game": func(t *testing.T, r *rig, _ *atomic.Bool) {
		runConcurrently(t, "reset", 10, func(t *testing.T, _ int) { r.reset(t) })
	},
	"a panic": func(t *testing.T, r *rig, trap *atomic.Bool) {
		for _, d := range []dial{onScreen(r.newPlayer()), onScreen(r.telnet)} {
			c := d.Open(t).See(askLength)
			trap.Store(true)
			c.Send("3").Expect(leaveScreen, "[ERROR] 서버에 문제가 생겼습니다").Wait()
		}
		equal(t, r.metric("panics_total"), 2)
	},
}

func heap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestFaultsHarmNobodyElse(t *testing.T) {
	var trap atomic.Bool
	r := startServer(t, noConnectionLimits, bridgesFrom(generator(func() int {
		if trap.Swap(false) {
			panic("trapped")
		}
		return game.BridgeRandomNumberGenerator{}.Generate()
	})))
	runConcurrently(t, "warm-up", 50, func(t *testing.T, n int) { r.ordinary(t, n, func() {}) })
	r.awaitOnline(0)
	baseline, before := goleak.IgnoreCurrent(), heap()

	for name, fault := range faults {
		t.Run(name, func(t *testing.T) {
			// Fifty are at their first move when the fault begins, and fifty more arrive after it.
			var playing, done sync.WaitGroup
			playing.Add(50)
			done.Go(func() {
				runConcurrently(t, "during", 50, func(t *testing.T, n int) {
					arrive := sync.OnceFunc(playing.Done)
					defer arrive()
					c := []dial{r.ssh, r.telnet, r.newPlayer()}[n%3].Open(t).Send("12")
					c.Await("a bridge", func() bool { return strings.Contains(c.Output(), askMove) })
					arrive()
					playing.Wait()
					c.Cross()
				})
			})
			defer done.Wait()
			playing.Wait()
			fault(t, r, &trap)
			runConcurrently(t, "after", 50, func(t *testing.T, n int) { r.ordinary(t, n, func() {}) })
		})
		r.awaitOnline(0)
		playtest.Eventually(t, "the goroutines' return to their baseline", func() bool { return goleak.Find(baseline) == nil })
	}
	// The runtime keeps a record of each goroutine that was ever alive at once.
	if grown := heap() - before; grown > 6<<20 {
		t.Errorf("the heap grew by %d KiB", grown>>10)
	}
}
