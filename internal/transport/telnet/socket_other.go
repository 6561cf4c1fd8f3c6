//go:build !unix

package telnet

import "net"

// SocketOf returns nil, since only a Unix socket can be asked.
func SocketOf(*net.TCPConn) Socket { return nil }
