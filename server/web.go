package server

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"glassbridge/internal/clock"
	"glassbridge/internal/limit"
	"glassbridge/internal/metrics"
)

const (
	// maxPageConnections bounds the HTTP connections that are not sockets. A
	// browser opens up to six, so this holds a hall of 512 and their sockets' upgrades.
	maxPageConnections = 4096
	// maxRequestHeader leaves room for the cookies of other applications on the same host.
	maxRequestHeader = 16 << 10
	// answerTimeout is as long as a session may go without reading.
	answerTimeout = (stalledChecks + 1) * watchTick
)

var webProtocol = &protocol{name: "web"}

// ServeWeb is ServeSSH for browsers: it serves the pages and their socket over
// plain HTTP. TLS is a proxy's job.
func (s *Server) ServeWeb(l net.Listener) error {
	defer l.Close()
	site := siteServer{acceptor{s, webProtocol}}
	if !site.track(l) {
		return ErrClosed
	}
	defer s.tasks.Done()
	handler := site.handler()
	pages := &http.Server{ //nolint:gosec // each webConn has a timer for every phase
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			defer s.play.Recover()
			if r.ContentLength != 0 {
				connOf(r).allow(s.config.HandshakeTimeout) // the request is still arriving
			}
			handler.ServeHTTP(w, r)
		}),
		MaxHeaderBytes: maxRequestHeader,
		ErrorLog:       slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
		ConnState:      func(conn net.Conn, state http.ConnState) { conn.(*webConn).enter(state) },
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, webConnKey{}, conn)
		},
	}
	err := pages.Serve(webListener{Listener: l, server: site})
	// Pages that are open go on working while games drain.
	s.tasks.Go(func() {
		<-s.ctx.Done()
		_ = pages.Close() // it fails only for the listener, which is closed
	})
	return err
}

// webListener gives every connection a place and a timer. Bans and the limits
// on sessions wait for its request, which may name the client behind a proxy.
type webListener struct {
	net.Listener
	server siteServer
}

func (l webListener) Accept() (net.Conn, error) {
	s := l.server
	conn, err := s.accept(l.Listener)
	if err != nil {
		return nil, err
	}
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(sendBuffer) // the kernel's own bound remains
	}
	c := &webConn{Conn: conn, stream: conn, server: s.Server}
	c.timer = s.config.Clock.AfterFunc(s.config.HandshakeTimeout, c.expire)
	// With no limit but that on handshakes, which evicts, this cannot fail.
	c.place, _ = s.pageConnections.Admit(addressOf(conn.RemoteAddr()).Addr(), limit.Player, s.config.Clock.Now(), func() {
		c.drop(metrics.HandshakeEvicted)
	})
	s.tasks.Add(1)
	return c, nil
}

// webConn is an HTTP connection, which may become a socket.
type webConn struct {
	net.Conn
	// stream is the connection itself, and a limited one once it carries a session.
	stream io.ReadWriter
	server *Server
	place  *limit.Admission
	timer  clock.Timer
	state  atomic.Int32 // an http.ConnState
}

// net/http has no other way to tell a handler its connection.
type webConnKey struct{}

func connOf(r *http.Request) *webConn { return r.Context().Value(webConnKey{}).(*webConn) }

func (c *webConn) Read(p []byte) (int, error)  { return c.stream.Read(p) }
func (c *webConn) Write(p []byte) (int, error) { return c.stream.Write(p) }

// CloseWrite lets net/http say why it refuses a request that it has not read to the end.
func (c *webConn) CloseWrite() error {
	if half, ok := c.Conn.(interface{ CloseWrite() error }); ok {
		return half.CloseWrite()
	}
	return errors.ErrUnsupported
}

func (c *webConn) enter(state http.ConnState) {
	c.state.Store(int32(state))
	switch state {
	case http.StateNew:
	case http.StateActive:
		c.allow(answerTimeout)
	case http.StateIdle:
		c.allow(c.server.config.HandshakeTimeout)
	case http.StateHijacked:
		c.timer.Stop() // whoever took it calls release
	case http.StateClosed:
		c.timer.Stop()
		c.release()
	}
}

// allow sets the time that the connection has for its present phase.
func (c *webConn) allow(timeout time.Duration) { c.timer.Reset(timeout) }

func (c *webConn) expire() {
	switch http.ConnState(c.state.Load()) {
	case http.StateNew:
		c.drop(metrics.HandshakeTimeout)
	case http.StateActive:
		c.drop(metrics.Stalled)
	case http.StateIdle:
		_ = c.Close() // browsers leave these open, so it is no refusal
	default:
	}
}

func (c *webConn) drop(cause metrics.Cause) {
	c.server.metrics.Refused(cause)
	_ = c.Close() // its goroutine does the rest
}

// release gives back what Accept took.
func (c *webConn) release() {
	c.place.Release()
	c.server.tasks.Done()
}
