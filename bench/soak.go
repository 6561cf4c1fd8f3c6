//go:build linux

package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"sync/atomic"
	"time"
)

const (
	soakConnections = 100_000
	soakReports     = 10
	// Growth is measured from the second report, when the caches have filled.
	allowedGrowth      = 1.25
	allowedDescriptors = 8 // the database opens its readers as it needs them
	// leastBatch fills them. In a run with smaller batches, growth says nothing.
	leastBatch = 1000
)

// soakVisits are the kinds of connection, which take turns.
var soakVisits = []func(*crowd) error{
	func(c *crowd) error { return finishAGame(c, sshLineMode) },
	func(c *crowd) error { return finishAGame(c, telnetScreen) },
	func(c *crowd) error { return resetMidGame(c, sshScreen) },
	func(c *crowd) error { return resetMidGame(c, telnetScreen) },
	speakHTTPToSSH,
}

// soak has connections of every kind come and go, and fails if the server grows.
func soak(p *program, connections int) error {
	server, err := p.start(0)
	if err != nil {
		return err
	}
	defer server.stop()
	fmt.Print("\n## soak\n\n| connections | resident memory | descriptors |\n|--:|--:|--:|\n")
	c := &crowd{server: server}
	var failed atomic.Int64
	var memory []float64
	var descriptors []int
	batch := max(connections/soakReports, 1)
	for report := range soakReports {
		severalAtATime(batch, func(n int) {
			if err := soakVisits[n%len(soakVisits)](c); err != nil {
				log.Print(err)
				failed.Add(1)
			}
		})
		time.Sleep(min(2*time.Second, time.Duration(batch)*10*time.Millisecond))
		memory = append(memory, server.resident()/1024)
		descriptors = append(descriptors, server.descriptors())
		fmt.Printf("| %d | %.0f MiB | %d |\n", (report+1)*batch, memory[report], descriptors[report])
	}
	switch last := soakReports - 1; {
	case failed.Load() > 0:
		return fmt.Errorf("%d connections failed", failed.Load())
	case batch < leastBatch:
		log.Print("the soak was too short to judge growth")
	case memory[last] > memory[1]*allowedGrowth || descriptors[last] > descriptors[1]+allowedDescriptors:
		return errors.New("the server grew")
	}
	return nil
}

func finishAGame(c *crowd, p protocol) error {
	player, err := c.connect(arrival{protocol: p})
	if err != nil {
		return err
	}
	defer player.conn.Close()
	// Whatever the bridge, this wins or gives up, and then leaves.
	if _, err := io.WriteString(player.conn, "3\rU\rQ\rU\rQ\rU\rQ\rQ\r"); err != nil {
		return err
	}
	select {
	case <-player.closed:
		return nil
	case <-time.After(answerLimit):
		return errors.New("a session did not end after its game")
	}
}

func resetMidGame(c *crowd, p protocol) error {
	player, err := c.connect(arrival{protocol: p})
	if err != nil {
		return err
	}
	return sendAndReset(player.conn, "20\rU\r", player.conn.(*terminalConnection).Conn)
}

func speakHTTPToSSH(c *crowd) error {
	dialer := &net.Dialer{LocalAddr: &net.TCPAddr{IP: sourceAddress(int(c.dialed.Add(1)))}}
	conn, err := dialer.Dial("tcp", c.server.ssh)
	if err != nil {
		return err
	}
	return sendAndReset(conn, "GET / HTTP/1.1\r\n\r\n", conn)
}

func sendAndReset(session io.Writer, input string, socket net.Conn) error {
	defer socket.Close()
	if _, err := io.WriteString(session, input); err != nil {
		return err
	}
	return socket.(*net.TCPConn).SetLinger(0)
}
