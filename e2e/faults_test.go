package e2e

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

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/game"
	"glassbridge/internal/i18n"
)

// The tests in this file count the process's goroutines and memory, so they do not run in parallel.

// playCrowd has count players begin a game, over SSH with and without a key and
// over telnet. When all are at their first move, they finish it while meanwhile runs.
func playCrowd(r *rig.Server, t *testing.T, count int, meanwhile func()) {
	var ready, done sync.WaitGroup
	ready.Add(count)
	done.Go(func() {
		rig.RunConcurrently(t, "player", count, func(t *testing.T, n int) {
			markReady := sync.OnceFunc(ready.Done)
			defer markReady() // a failure must not leave the others waiting
			c := []client.Dial{r.SSH, r.Telnet, r.NewPlayer()}[n%3].Open(t)
			c.Send("8").Expect(rig.AskLength)
			c.Await("a bridge", func() bool { return strings.Contains(c.Output(), rig.AskMove) })
			markReady()
			ready.Wait()
			c.Cross()
			assert.Equal(t, c.Wait(), 0)
		})
	})
	defer done.Wait()
	ready.Wait()
	meanwhile()
}

func TestThreeHundredPlayersAtOnce(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	t.Run("server", func(t *testing.T) {
		r := rig.Start(t, rig.RandomBridges, rig.NoConnectionLimits)
		stallReaders(t, r)
		playCrowd(r, t, 300, func() { resetMidGame(t, r) })
		assert.Equal(t, r.Metric("games_total"), 300)
	})
}

func TestFaultsHarmNobodyElse(t *testing.T) {
	r := rig.Start(t, rig.RandomBridges, rig.NoConnectionLimits)
	playCrowd(r, t, 50, func() {}) // fills the pools and caches that stay
	r.AwaitOnline(0)
	goroutines := goleak.IgnoreCurrent()
	heap := liveHeap()

	for name, fault := range map[string]func(*testing.T, *rig.Server){
		"silent connections":        staySilent,
		"a byte at a time":          sendBytesSingly,
		"random bytes":              sendRandomBytes,
		"an endless line":           sendEndlessLine,
		"an endless subnegotiation": sendEndlessSubnegotiation,
		"a resize flood":            floodResizes,
		"a channel flood":           floodChannels,
		"readers that stall":        stallReaders,
		"resets mid-game":           resetMidGame,
	} {
		t.Run(name, func(t *testing.T) {
			playCrowd(r, t, 50, func() { fault(t, r) })
			playCrowd(r, t, 50, func() {})
		})
		assert.Eventually(t, "the end of the goroutines of "+name, func() bool { return goleak.Find(goroutines) == nil })
	}
	// The runtime keeps a record of each goroutine that was ever alive at once.
	if grown := liveHeap() - heap; grown > 6<<20 {
		t.Errorf("the heap grew by %d KiB", grown>>10)
	}
}

func TestAPanicCostsOneSession(t *testing.T) {
	var armed atomic.Bool
	r := rig.Start(t, rig.BridgesFrom(rig.Generator(func() int {
		if armed.Swap(false) {
			panic("a fault in the generator")
		}
		return game.BridgeRandomNumberGenerator{}.Generate()
	})))
	playCrowd(r, t, 50, func() {
		for _, d := range []client.Dial{r.NewPlayer(), r.Telnet} {
			c := rig.OnScreen(d).Open(t).See(rig.AskLength)
			armed.Store(true)
			c.Send("3").Expect(rig.LeaveScreen, "[ERROR] "+rig.Korean(i18n.Internal))
			c.Wait()
		}
	})
	assert.Equal(t, r.Metric("panics_total"), 2)
	r.AwaitOnline(0)
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func staySilent(t *testing.T, r *rig.Server) {
	for range 750 {
		rig.ConnectTCP(t, r.SSH)
	}
	for range 250 {
		rig.ConnectTCP(t, r.Telnet)
	}
}

// bytewiseConn writes a byte at a time.
type bytewiseConn struct{ net.Conn }

func (c bytewiseConn) Write(p []byte) (int, error) {
	for i := range p {
		if _, err := c.Conn.Write(p[i : i+1]); err != nil {
			return i, err
		}
	}
	return len(p), nil
}

func sendBytesSingly(t *testing.T, r *rig.Server) {
	for _, d := range []client.Dial{r.NewPlayer(), rig.OnScreen(r.Telnet)} {
		d.Through = func(conn net.Conn) net.Conn { return bytewiseConn{conn} }
		c := d.Open(t)
		c.Send("3").Expect("이동할")
		_, _ = io.WriteString(bytewiseConn{rig.ConnectTCP(t, d)}, "SSH-2.0-never finis")
	}
}

func sendRandomBytes(t *testing.T, r *rig.Server) {
	random := rand.NewChaCha8([32]byte{})
	for range 5 {
		for _, d := range []client.Dial{r.SSH, r.Telnet} {
			for _, opening := range []string{"", "SSH-2.0-x\r\n"} {
				conn := rig.ConnectTCP(t, d)
				_, _ = io.WriteString(conn, opening) // the server may close it at any point
				_, _ = io.CopyN(conn, random, 32<<10)
				_ = conn.(*net.TCPConn).CloseWrite()
				rig.AwaitClose(t, conn)
			}
		}
	}
}

// writeUntilClosed sends one letter again and again, until the server ends the session.
func writeUntilClosed(t *testing.T, c *client.Client) {
	piece := strings.Repeat("x", 8<<10)
	for sent := 0; sent < 256<<20; sent += len(piece) {
		if _, err := io.WriteString(c, piece); err != nil {
			c.Wait()
			return
		}
	}
	t.Error("the server took 256 MiB")
}

func sendEndlessLine(t *testing.T, r *rig.Server) {
	writeUntilClosed(t, r.SSH.Open(t))
	writeUntilClosed(t, r.Telnet.Open(t))
}

func sendEndlessSubnegotiation(t *testing.T, r *rig.Server) {
	c := r.Telnet.Open(t)
	c.Type("\xff\xfa\x18")
	writeUntilClosed(t, c)
}

func floodResizes(t *testing.T, r *rig.Server) {
	for _, d := range []client.Dial{r.SSH, r.Telnet} {
		c := rig.OnScreen(d).Open(t).See(rig.AskLength)
		for n := 0; c.Resize(40+n%40, 12+n%12) == nil; {
			n++
		}
		c.Wait()
	}
}

func floodChannels(t *testing.T, r *rig.Server) {
	c := r.SSH.Open(t)
	opened := 1
	for range 2 * requestBurst {
		if _, err := c.SSH.NewSession(); err == nil {
			opened++
		}
	}
	assert.Equal(t, opened, maxChannels)
}

func stallReaders(t *testing.T, r *rig.Server) {
	for _, d := range []client.Dial{r.SSH, r.Telnet, rig.OnScreen(r.NewPlayer())} {
		c, socket := rig.OpenStalling(t, d)
		c.Expect("길이를")
		socket.StopReading()
		c.Type(strings.Repeat("/help\r", 250))
	}
}

func resetMidGame(t *testing.T, r *rig.Server) {
	rig.RunConcurrently(t, "reset", 15, func(t *testing.T, _ int) {
		for _, d := range []client.Dial{r.NewPlayer(), rig.OnScreen(r.Telnet)} {
			c := d.Open(t)
			c.Send("20").Expect("이동할")
			c.Send("U")
			assert.NoError(t, c.Conn.(*net.TCPConn).SetLinger(0))
			c.Disconnect()
		}
	})
}
