package transport

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"

	"glassbridge/internal/metrics"
)

const (
	// maxRequestHeader leaves room for the cookies of other applications on the same host.
	maxRequestHeader = 16 << 10
	// responseTimeout is as long as a session's write may stall.
	responseTimeout = stalledChecks * watchTick
)

// ServeWeb is Serve for browsers. With a TLS configuration it serves HTTPS.
func (s *Server) ServeWeb(l net.Listener, handler http.Handler, secure *tls.Config) error {
	defer l.Close()
	done, err := s.register(l, Web)
	if err != nil {
		return err
	}
	defer done()
	server := &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			defer s.Recover()
			if headerSize(r) > maxRequestHeader {
				const status = http.StatusRequestHeaderFieldsTooLarge
				http.Error(w, http.StatusText(status), status)
				return
			}
			handler.ServeHTTP(w, r)
		}),
		MaxHeaderBytes: maxRequestHeader,
		ReadTimeout:    s.HandshakeTimeout, // also between two requests
		WriteTimeout:   responseTimeout,
		// These are failed TLS handshakes, which scanners cause all day.
		ErrorLog: slog.NewLogLogger(s.Log.Handler(), slog.LevelDebug),
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, httpConnKey{}, unwrap(conn))
		},
		ConnState: func(conn net.Conn, state http.ConnState) {
			if state == http.StateClosed { // a WebSocket never gets here, and releases itself
				unwrap(conn).release()
			}
		},
	}
	l = httpListener{Listener: l, server: s}
	if secure != nil {
		l = tls.NewListener(l, secure)
	}
	err = server.Serve(l)
	// Open pages keep working while the games drain.
	s.tasks.Go(func() {
		<-s.ctx.Done()
		_ = server.Close() // it fails only for the listener, which is closed
	})
	return err
}

// headerSize returns the length of a request's header as clients write it.
// net/http's own limit lets up to 8 KiB more through.
func headerSize(r *http.Request) int {
	size := len(r.Method) + len(r.RequestURI) + len(r.Proto) + len(r.Host) + len("  \r\nHost: \r\n\r\n")
	for name, values := range r.Header {
		for _, value := range values {
			size += len(name) + len(value) + len(": \r\n")
		}
	}
	return size
}

// httpListener bounds the number of HTTP connections. Bans and session limits
// wait for the request, which names the client if it comes through a proxy.
type httpListener struct {
	net.Listener
	server *Server
}

func (l httpListener) Accept() (net.Conn, error) {
	s := l.server
	conn, err := s.accept(l.Listener, Web)
	if err != nil {
		return nil, err
	}
	admitted, _ := s.reserve(s.httpConns, conn, Player) // this admitter evicts, and never refuses
	s.tasks.Add(1)
	return &httpConn{Conn: conn, reader: conn, writer: conn, server: s, admission: admitted}, nil
}

// httpConn is an HTTP connection, beneath TLS if there is any.
type httpConn struct {
	net.Conn
	// These are replaced with limited ones when it becomes a WebSocket.
	reader io.Reader
	writer io.Writer

	server    *Server
	admission *admission
}

// httpConnKey is how a handler finds its connection.
type httpConnKey struct{}

func unwrap(conn net.Conn) *httpConn {
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn()
	}
	return conn.(*httpConn)
}

func (c *httpConn) Read(p []byte) (int, error) { return c.reader.Read(p) }

func (c *httpConn) Write(p []byte) (int, error) {
	n, err := c.writer.Write(p)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		c.server.Metrics.Refused(metrics.Stalled)
	}
	return n, err
}

// CloseWrite lets net/http deliver its error about a request that it has not read to the end.
func (c *httpConn) CloseWrite() error { return closeWrite(c.Conn) }

// release undoes Accept.
func (c *httpConn) release() {
	c.admission.release()
	c.server.tasks.Done()
}
