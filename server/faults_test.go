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

// The tests in this file count the process's goroutines and memory, so they do not run in parallel.

// playCrowd has count players begin a game, over SSH with and without a key and
// over telnet. When all are at their first move, they finish it while meanwhile runs.
func (r *rig) playCrowd(t *testing.T, count int, meanwhile func()) {
	var ready, done sync.WaitGroup
	ready.Add(count)
	done.Go(func() {
		runConcurrently(t, "player", count, func(t *testing.T, n int) {
			markReady := sync.OnceFunc(ready.Done)
			defer markReady() // a failure must not leave the others waiting
			c := []dial{r.ssh, r.telnet, r.newPlayer()}[n%3].Open(t)
			c.Send("8").Expect(askLength)
			c.Await("a bridge", func() bool { return strings.Contains(c.Output(), askMove) })
			markReady()
			ready.Wait()
			c.Cross()
			equal(t, c.Wait(), 0)
		})
	})
	defer done.Wait()
	ready.Wait()
	meanwhile()
}

func TestThreeHundredPlayersAtOnce(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	t.Run("server", func(t *testing.T) {
		r := startServer(t, randomBridges, noConnectionLimits)
		stallReaders(t, r)
		r.playCrowd(t, 300, func() { resetMidGame(t, r) })
		equal(t, r.metric("games_total"), 300)
	})
}

func TestFaultsHarmNobodyElse(t *testing.T) {
	r := startServer(t, randomBridges, noConnectionLimits)
	r.playCrowd(t, 50, func() {}) // fills the pools and caches that stay
	r.awaitOnline(0)
	goroutines := goleak.IgnoreCurrent()
	heap := liveHeap()

	for name, fault := range map[string]func(*testing.T, *rig){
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
			r.playCrowd(t, 50, func() { fault(t, r) })
			r.playCrowd(t, 50, func() {})
		})
		playtest.Eventually(t, "the end of the goroutines of "+name, func() bool { return goleak.Find(goroutines) == nil })
	}
	// The runtime keeps a record of each goroutine that was ever alive at once.
	if grown := liveHeap() - heap; grown > 6<<20 {
		t.Errorf("the heap grew by %d KiB", grown>>10)
	}
}

func TestAPanicCostsOneSession(t *testing.T) {
	var armed atomic.Bool
	r := startServer(t, bridgesFrom(generator(func() int {
		if armed.Swap(false) {
			panic("a fault in the generator")
		}
		return game.BridgeRandomNumberGenerator{}.Generate()
	})))
	r.playCrowd(t, 50, func() {
		for _, d := range []dial{r.newPlayer(), r.telnet} {
			c := onScreen(d).Open(t).See(askLength)
			armed.Store(true)
			c.Send("3").Expect(leaveScreen, "[ERROR] 서버에 문제가 생겼습니다")
			c.Wait()
		}
	})
	equal(t, r.metric("panics_total"), 2)
	r.awaitOnline(0)
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func staySilent(t *testing.T, r *rig) {
	for range 750 {
		connectTCP(t, r.ssh)
	}
	for range 250 {
		connectTCP(t, r.telnet)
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

func sendBytesSingly(t *testing.T, r *rig) {
	for _, d := range []dial{r.newPlayer(), onScreen(r.telnet)} {
		d.Through = func(conn net.Conn) net.Conn { return bytewiseConn{conn} }
		c := d.Open(t)
		c.Send("3").Expect("이동할")
		_, _ = io.WriteString(bytewiseConn{connectTCP(t, d)}, "SSH-2.0-never finis")
	}
}

func sendRandomBytes(t *testing.T, r *rig) {
	random := rand.NewChaCha8([32]byte{})
	for range 5 {
		for _, d := range []dial{r.ssh, r.telnet} {
			for _, opening := range []string{"", "SSH-2.0-x\r\n"} {
				conn := connectTCP(t, d)
				_, _ = io.WriteString(conn, opening) // the server may close it at any point
				_, _ = io.CopyN(conn, random, 32<<10)
				_ = conn.(*net.TCPConn).CloseWrite()
				awaitClose(t, conn)
			}
		}
	}
}

// writeUntilClosed sends one letter again and again, until the server ends the session.
func writeUntilClosed(t *testing.T, c *client) {
	piece := strings.Repeat("x", 8<<10)
	for sent := 0; sent < 256<<20; sent += len(piece) {
		if _, err := io.WriteString(c, piece); err != nil {
			c.Wait()
			return
		}
	}
	t.Error("the server took 256 MiB")
}

func sendEndlessLine(t *testing.T, r *rig) {
	writeUntilClosed(t, r.ssh.Open(t))
	writeUntilClosed(t, r.telnet.Open(t))
}

func sendEndlessSubnegotiation(t *testing.T, r *rig) {
	c := r.telnet.Open(t)
	c.Type("\xff\xfa\x18")
	writeUntilClosed(t, c)
}

func floodResizes(t *testing.T, r *rig) {
	for _, d := range []dial{r.ssh, r.telnet} {
		c := onScreen(d).Open(t).See(askLength)
		for n := 0; c.Resize(40+n%40, 12+n%12) == nil; {
			n++
		}
		c.Wait()
	}
}

func floodChannels(t *testing.T, r *rig) {
	c := r.ssh.Open(t)
	opened := 1
	for range 2 * server.RequestBurst {
		if _, err := c.SSH.NewSession(); err == nil {
			opened++
		}
	}
	equal(t, opened, server.MaxChannels)
}

func stallReaders(t *testing.T, r *rig) {
	for _, d := range []dial{r.ssh, r.telnet, onScreen(r.newPlayer())} {
		c, socket := openStalling(t, d)
		c.Expect("길이를")
		socket.StopReading()
		c.Type(strings.Repeat("/help\r", 250))
	}
}

func resetMidGame(t *testing.T, r *rig) {
	runConcurrently(t, "reset", 15, func(t *testing.T, _ int) {
		for _, d := range []dial{r.newPlayer(), onScreen(r.telnet)} {
			c := d.Open(t)
			c.Send("20").Expect("이동할")
			c.Send("U")
			check(t, c.Conn.(*net.TCPConn).SetLinger(0))
			c.Disconnect()
		}
	})
}
