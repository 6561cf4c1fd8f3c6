package telnet

import (
	"net"
	"time"

	"golang.org/x/sys/unix"
)

// limitUnacknowledged covers the case that TCP keep-alives leave out: a connection
// that died with output on its way.
func limitUnacknowledged(conn *net.TCPConn, d time.Duration) {
	if raw, err := conn.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { // without it, the idle timeout still applies
			_ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, int(d.Milliseconds()))
		})
	}
}
