//go:build !linux

package server

import (
	"io"
	"net"
)

func streamOf(conn net.Conn) io.ReadWriter { return conn }
