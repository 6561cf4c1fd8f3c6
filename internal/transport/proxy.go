package transport

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"net"
	"os"
	"time"

	"github.com/pires/go-proxyproto"

	"glassbridge/internal/i18n"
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
// Limits and bans apply to the client's address, so they wait for the header.
func (s *Server) admitFromProxy(direct incoming, p Protocol) {
	waiting, _ := s.reserve(s.awaitingHeader, direct, Player) // this admitter evicts, and never refuses
	s.tasks.Go(func() {
		defer s.Recover()
		defer waiting.release()
		stop := context.AfterFunc(s.ctx, func() { _ = direct.Close() })
		defer stop()
		timeout := s.Clock.AfterFunc(min(headerTimeout, s.HandshakeTimeout), func() {
			_ = direct.SetReadDeadline(time.Now()) // fails only if it is closed
		})
		proxied, err := readProxyHeader(direct)
		inTime := timeout.Stop()
		waiting.release()
		switch {
		case errors.Is(err, errNoBytes), errors.Is(err, net.ErrClosed):
			_ = direct.Close()
		case err != nil || !inTime:
			s.Metrics.Refused(metrics.ProxyHeader)
			s.Log.Warn("no valid PROXY header", "protocol", p.Name, "address", direct.remote.String())
			s.refuse(direct.Conn, p.Refusal(i18n.NoProxyHeader))
		default:
			s.admit(proxied, p)
		}
	})
}

// readProxyHeader returns the connection as its header describes it.
func readProxyHeader(in incoming) (incoming, error) {
	reader := bufio.NewReaderSize(in.Conn, 2*maxV1Header)
	if _, err := reader.Peek(1); errors.Is(err, os.ErrDeadlineExceeded) {
		return in, err
	} else if err != nil {
		return in, errNoBytes
	}
	if err := bufferV1Header(reader); err != nil {
		return in, err
	}
	header, err := proxyproto.Read(reader)
	if err != nil {
		return in, err
	}
	in.early, _ = reader.Peek(reader.Buffered()) // cannot fail
	in.healthCheck = header.Command.IsLocal()
	// A proxy that was reached over a Unix socket has no address to report.
	if source, destination, ok := header.TCPAddrs(); ok && !in.healthCheck {
		in.remote = source
		in.local = destination
	}
	return in, nil
}

// bufferV1Header waits for all of a version 1 header, because the library
// rejects one that arrives in pieces.
func bufferV1Header(reader *bufio.Reader) error {
	for {
		buffered, _ := reader.Peek(reader.Buffered()) // cannot fail
		mayBeV1 := bytes.HasPrefix(buffered, proxyproto.SIGV1) || bytes.HasPrefix(proxyproto.SIGV1, buffered)
		if !mayBeV1 || bytes.ContainsRune(buffered, '\n') || len(buffered) >= maxV1Header {
			return nil
		}
		if _, err := reader.Peek(len(buffered) + 1); err != nil {
			return err
		}
	}
}

// read returns what the client has sent after the header.
func (in *incoming) read(p []byte) (int, error) {
	if len(in.early) == 0 {
		return in.Read(p)
	}
	n := copy(p, in.early)
	in.early = in.early[n:]
	return n, nil
}
