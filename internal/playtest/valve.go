package playtest

import (
	"net"
	"sync"
	"sync/atomic"
)

// Valve is a client's socket that can stop reading, as a frozen client's does.
type Valve struct {
	net.Conn
	shut   atomic.Bool
	closed chan struct{}
	once   sync.Once
}

// Wrap is a Dial's Through. It shrinks the socket's buffer, so that a stall soon reaches the server.
func (v *Valve) Wrap(conn net.Conn) net.Conn {
	_ = conn.(*net.TCPConn).SetReadBuffer(4096) // a larger one only takes longer to fill
	v.Conn, v.closed = conn, make(chan struct{})
	return v
}

// Shut stops reading for good.
func (v *Valve) Shut() { v.shut.Store(true) }

func (v *Valve) Read(p []byte) (int, error) {
	n, err := v.Conn.Read(p)
	if v.shut.Load() {
		<-v.closed
		return 0, net.ErrClosed
	}
	return n, err
}

// Close implements net.Conn.
func (v *Valve) Close() error {
	v.once.Do(func() { close(v.closed) })
	return v.Conn.Close()
}
