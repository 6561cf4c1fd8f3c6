package server

import (
	"io"
	"net"
	"syscall"
	"unsafe"
)

// directIO reads and writes a socket without telling the scheduler, which is
// safe because the socket never blocks. An ordinary call wakes the runtime's
// monitor thread, and on a quiet server that is a fifth of a key's CPU time.
// It takes one reader and one writer at a time, as SSH and telnet both have.
type directIO struct {
	raw     syscall.RawConn
	in, out call
}

// call is one direction's system call, kept so that making it allocates nothing.
type call struct {
	number uintptr
	try    func(fd uintptr) bool
	buffer []byte
	n      uintptr
	errno  syscall.Errno
}

func streamOf(conn net.Conn) io.ReadWriter {
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return conn
	}
	raw, err := tcp.SyscallConn()
	if err != nil {
		return conn
	}
	d := &directIO{raw: raw, in: call{number: syscall.SYS_READ}, out: call{number: syscall.SYS_WRITE}}
	d.in.try = d.in.attempt
	d.out.try = d.out.attempt
	return d
}

// attempt reports false if the socket is not ready.
func (c *call) attempt(fd uintptr) bool {
	for {
		c.n, _, c.errno = syscall.RawSyscall(c.number, fd, uintptr(unsafe.Pointer(&c.buffer[0])), uintptr(len(c.buffer))) //nolint:gosec // as syscall.Read does
		if c.errno != syscall.EINTR {
			return c.errno != syscall.EAGAIN
		}
	}
}

func (c *call) result(err error) (int, error) {
	c.buffer = nil
	switch {
	case err != nil:
		return 0, err
	case c.errno != 0:
		return 0, c.errno
	}
	return int(c.n), nil
}

func (d *directIO) Read(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	d.in.buffer = p
	n, err := d.in.result(d.raw.Read(d.in.try))
	if n == 0 && err == nil {
		return 0, io.EOF
	}
	return n, err
}

func (d *directIO) Write(p []byte) (int, error) {
	sent := 0
	for sent < len(p) {
		d.out.buffer = p[sent:]
		n, err := d.out.result(d.raw.Write(d.out.try))
		sent += n
		if err != nil {
			return sent, err
		}
	}
	return sent, nil
}
