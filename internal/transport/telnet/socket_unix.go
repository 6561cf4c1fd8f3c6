//go:build unix

package telnet

import (
	"net"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"
)

// SocketOf returns the Socket of conn, or nil if the system refuses. From
// then on the urgent byte stays in the stream: it is half of the command that
// marks a Synch, and the other half would be taken for text or eat a key.
func SocketOf(conn *net.TCPConn) Socket {
	raw, err := conn.SyscallConn()
	if err != nil {
		return nil
	}
	var refused error
	err = raw.Control(func(fd uintptr) {
		refused = unix.SetsockoptInt(int(fd), unix.SOL_SOCKET, unix.SO_OOBINLINE, 1)
	})
	if err != nil || refused != nil {
		return nil
	}
	return socket{raw}
}

type socket struct{ raw syscall.RawConn }

func (s socket) UrgentAhead() bool {
	// Some systems set POLLPRI for more than urgent data, and a false positive would lose input.
	if runtime.GOOS != "linux" {
		return false
	}
	ahead := false
	_ = s.raw.Control(func(fd uintptr) { // a closed socket has no urgent data
		events := []unix.PollFd{{Fd: int32(fd), Events: unix.POLLPRI}}
		_, err := unix.Poll(events, 0)
		ahead = err == nil && events[0].Revents&unix.POLLPRI != 0
	})
	return ahead
}

func (s socket) SendUrgent(b byte) {
	_ = s.raw.Control(func(fd uintptr) {
		_, _ = unix.SendmsgN(int(fd), []byte{b}, nil, nil, unix.MSG_OOB) // without it, the client only drops less
	})
}
