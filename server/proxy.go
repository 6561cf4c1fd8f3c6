package server

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"time"

	"github.com/pires/go-proxyproto"

	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/metrics"
)

const (
	// headerTimeout is ample, since a proxy sends its header before anything else.
	headerTimeout = 5 * time.Second
	// maxV1Header is from the PROXY protocol's specification.
	maxV1Header = 107
)

var errNoBytes = errors.New("the connection was closed with nothing sent")

// admitFromProxy is admit for a connection that must start with a PROXY header.
// It waits for that on a goroutine of its own. Limits and bans come afterwards,
// since they are for the client's address.
func (a acceptor) admitFromProxy(direct arrival) {
	closeConn := func() { _ = direct.Close() } // its goroutine does the rest
	// With no limit but that on handshakes, which evicts, this cannot fail.
	waiting, _ := a.awaitingHeader.Admit(addressOf(direct.remote).Addr(), limit.Player, a.config.Clock.Now(), func() {
		a.metrics.Refused(metrics.HandshakeEvicted)
		closeConn()
	})
	a.tasks.Go(func() {
		defer a.play.Recover()
		defer waiting.Release()
		stopWatching := context.AfterFunc(a.ctx, closeConn)
		defer stopWatching()
		timeout := a.config.Clock.AfterFunc(min(headerTimeout, a.config.HandshakeTimeout), func() {
			_ = direct.SetReadDeadline(time.Now()) // fails only if it is closed
		})
		proxied, err := readProxyHeader(direct)
		inTime := timeout.Stop()
		waiting.Release()
		switch {
		case errors.Is(err, errNoBytes), errors.Is(err, net.ErrClosed):
			closeConn()
		case err != nil || !inTime:
			a.metrics.Refused(metrics.ProxyHeader)
			a.log.Warn("no valid PROXY header", "protocol", a.protocol.name, "address", direct.remote.String())
			a.closeWithRefusal(direct.Conn, i18n.NoProxyHeader)
		default:
			a.admit(proxied)
		}
	})
}

// readProxyHeader returns the connection as its header describes it.
func readProxyHeader(a arrival) (arrival, error) {
	reader := bufio.NewReaderSize(a.Conn, 2*maxV1Header)
	if _, err := reader.Peek(1); err != nil {
		if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
			return a, err
		}
		return a, errNoBytes
	}
	if err := awaitV1Line(reader); err != nil {
		return a, err
	}
	header, err := proxyproto.Read(reader)
	if err != nil {
		return a, err
	}
	a.early, _ = reader.Peek(reader.Buffered()) // they are there
	if header.Command.IsLocal() {
		a.healthCheck = true
		return a, nil
	}
	// A proxy that was reached over a Unix socket has no address to give.
	if source, destination, ok := header.TCPAddrs(); ok {
		a.remote = source
		a.local = destination
	}
	return a, nil
}

// awaitV1Line buffers the whole of a version 1 header. The library refuses one
// that arrives in pieces.
func awaitV1Line(reader *bufio.Reader) error {
	for {
		buffered, _ := reader.Peek(reader.Buffered()) // they are there
		mayBeV1 := bytes.HasPrefix(buffered, proxyproto.SIGV1) || bytes.HasPrefix(proxyproto.SIGV1, buffered)
		if !mayBeV1 || bytes.ContainsRune(buffered, '\n') || len(buffered) >= maxV1Header {
			return nil
		}
		if _, err := reader.Peek(len(buffered) + 1); err != nil {
			return err
		}
	}
}

// readWriter returns what the client sends and is sent, without the header.
func (a arrival) readWriter() io.ReadWriter {
	socket := streamOf(a.Conn)
	if len(a.early) == 0 {
		return socket
	}
	return struct {
		io.Reader
		io.Writer
	}{io.MultiReader(bytes.NewReader(a.early), socket), socket}
}
