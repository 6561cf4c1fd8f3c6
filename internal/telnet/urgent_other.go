//go:build !unix

package telnet

import "net"

// UrgentOf returns nil, since urgent data is used only on Unix systems.
func UrgentOf(*net.TCPConn) Urgent { return nil }
