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
)

// soak has connections of every kind come and go, and fails if the server grows.
func soak(bin string, connections int) error {
	server, err := start(bin, "glassbridge")
	if err != nil {
		return err
	}
	defer server.stop()
	fmt.Print("\nsoak\n\n| connections | resident memory | descriptors |\n| --- | --- | --- |\n")
	var failed atomic.Int64
	var memory []float64
	var descriptors []int
	batch := max(connections/soakReports, 1)
	for report := range soakReports {
		each(batch, func(n int) {
			if err := visit(server, report*batch+n); err != nil {
				log.Print(err)
				failed.Add(1)
			}
		})
		time.Sleep(min(2*time.Second, time.Duration(batch)*10*time.Millisecond))
		memory, descriptors = append(memory, server.resident()/1024), append(descriptors, server.descriptors())
		fmt.Printf("| %d | %.0f MiB | %d |\n", (report+1)*batch, memory[report], descriptors[report])
	}
	switch last := soakReports - 1; {
	case failed.Load() > 0:
		return fmt.Errorf("%d connections failed", failed.Load())
	case memory[last] > memory[1]*allowedGrowth || descriptors[last] > descriptors[1]+allowedDescriptors:
		return errors.New("the server grew")
	}
	return nil
}

// visit is one of five kinds of connection. The last three end with a reset.
func visit(server *process, n int) error {
	kind := n % 5
	d := (&crowd{trial: trial{way: []way{inLineMode, overTelnet, overSSH, overTelnet, overSSH}[kind]}, server: server}).dial(n)
	if kind == 4 {
		conn, err := (&net.Dialer{LocalAddr: &net.TCPAddr{IP: d.From}}).Dial("tcp", d.Address)
		if err != nil {
			return err
		}
		_, err = io.WriteString(conn, "GET / HTTP/1.1\r\n\r\n")
		return errors.Join(err, conn.(*net.TCPConn).SetLinger(0), conn.Close())
	}
	c, err := connect(d, false, "길이를")
	if err != nil {
		return err
	}
	defer c.wire.Conn.Close()
	if kind >= 2 {
		_, err = io.WriteString(c.wire, "20\rU\r")
		return errors.Join(err, c.wire.Conn.(*net.TCPConn).SetLinger(0))
	}
	_, err = io.WriteString(c.wire, "3\rU\rQ\rU\rQ\rU\rQ\rQ\r")
	for open := true; open; { // until the server ends the session
		_, open = <-c.arrived
	}
	return err
}
