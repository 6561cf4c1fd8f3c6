package client

import (
	"net"
	"sync"
	"sync/atomic"
)

// StallingConn is a client's socket that can stop reading, as a frozen client's does.
type StallingConn struct {
	net.Conn
	stalled atomic.Bool
	closed  chan struct{}
	once    sync.Once
}

// Wrap is a Dial's Through. It shrinks the socket's buffer, so that a stall soon reaches the server.
func (s *StallingConn) Wrap(conn net.Conn) net.Conn {
	_ = conn.(*net.TCPConn).SetReadBuffer(4096) // a larger one only takes longer to fill
	s.Conn = conn
	s.closed = make(chan struct{})
	return s
}

// StopReading makes every later Read wait until the connection is closed.
func (s *StallingConn) StopReading() { s.stalled.Store(true) }

func (s *StallingConn) Read(p []byte) (int, error) {
	n, err := s.Conn.Read(p)
	if s.stalled.Load() {
		<-s.closed
		return 0, net.ErrClosed
	}
	return n, err
}

// Close implements net.Conn.
func (s *StallingConn) Close() error {
	s.once.Do(func() { close(s.closed) })
	return s.Conn.Close()
}
