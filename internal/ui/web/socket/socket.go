// Package socket is the UI of a browser or a bot. Typed lines and JSON actions
// come in over a WebSocket, and the state goes out as JSON, as docs/web.md describes.
package socket

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"glassbridge/internal/model"
)

const (
	// An idle socket keeps its buffers, so they only fit a move and its answer.
	readBuffer  = 256
	writeBuffer = 1024
	// closeTimeout is how long a client has to read the last message and close.
	closeTimeout = time.Second
)

// Socket is one client's WebSocket. Its owner calls Run, unless the client is
// turned away, and then always Finish.
type Socket struct {
	// OnAnswered, if set, is told how long each message took from arrival to its answer.
	OnAnswered func(time.Duration)

	conn      *websocket.Conn
	transport net.Conn
	out       output

	inputs   chan input
	wake     chan struct{}
	finished chan struct{}
	reading  sync.WaitGroup
	greeted  atomic.Bool // the first message has been sent

	taken int // the messages given to the session
	state model.State
}

// Accept upgrades a request whose origin has been checked, or answers it with an
// error. The version is that of the page's scripts.
func Accept(w http.ResponseWriter, r *http.Request, version string) (*Socket, error) {
	upgrade := &hijacker{ResponseWriter: w}
	conn, err := websocket.Accept(upgrade, r, &websocket.AcceptOptions{
		InsecureSkipVerify: true,
		CompressionMode:    websocket.CompressionDisabled, // some Safari versions break on it
	})
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(-1) // readLine has a limit whose error can be explained
	return &Socket{
		conn:      conn,
		transport: upgrade.transport,
		out: output{
			message:   message{conn: conn},
			version:   version,
			projector: r.URL.Query().Get("projector") == "1",
		},
		inputs:   make(chan input, 1),
		wake:     make(chan struct{}, 1),
		finished: make(chan struct{}),
	}, nil
}

// hijacker keeps the connection, for its deadline, and swaps net/http's buffers for small ones.
type hijacker struct {
	http.ResponseWriter
	transport net.Conn
}

func (h *hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	h.transport = conn
	if err != nil || buffers.Reader.Buffered() > 0 {
		return conn, buffers, err
	}
	return conn, bufio.NewReadWriter(bufio.NewReaderSize(conn, readBuffer), bufio.NewWriterSize(conn, writeBuffer)), nil
}

// Device says whether the client plays, or is a room's projector.
func (s *Socket) Device() model.Device {
	if s.out.projector {
		return model.Projector
	}
	return model.Browser
}

// Wake makes Run ask for an update. It never blocks, and any goroutine may call it.
func (s *Socket) Wake() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// Ping returns nil once the client has answered. Any goroutine may call it during Run.
func (s *Socket) Ping(ctx context.Context) error { return s.conn.Ping(ctx) }

// Run serves a session. It returns nil when the session has ended, io.EOF when
// the client has gone, and otherwise the cause of ctx or the error that stopped it.
func (s *Socket) Run(ctx context.Context, session model.Session) error {
	s.reading.Go(s.read)
	var arrived time.Time // of the message that is being answered
	for {
		update := session.Update()
		s.state = update.State
		s.out.addEvents(update.Events, update.State.Lang)
		if update.Ended {
			return nil
		}
		// All effects of a message go out together, with its ack.
		if !update.More || arrived.IsZero() {
			s.out.send(s.state, session.Menu(), s.taken, nil)
			s.greeted.Store(true)
		}
		if s.out.err != nil {
			return s.out.err
		}
		if update.More {
			continue
		}
		if !arrived.IsZero() && s.OnAnswered != nil {
			s.OnAnswered(time.Since(arrived))
		}
		next, err := s.next(ctx)
		if err != nil {
			return err
		}
		if arrived = next.arrived; !arrived.IsZero() {
			s.taken++
			session.Do(next.action(session))
		}
	}
}

// next waits for a message, and returns the zero input after a wake-up.
func (s *Socket) next(ctx context.Context) (input, error) {
	if ctx.Err() != nil {
		return input{}, context.Cause(ctx)
	}
	// Handle a wake-up first, so that a move applies to the turn it was meant for.
	select {
	case <-s.wake:
		return input{}, nil
	default:
	}
	select {
	case <-s.wake:
		return input{}, nil
	case <-ctx.Done():
		return input{}, context.Cause(ctx)
	case next, open := <-s.inputs:
		if !open {
			return input{}, io.EOF
		}
		return next, next.fatal
	}
}

// Finish sends the last message and closes the socket. A client that was turned away gets only the reason.
func (s *Socket) Finish(end model.End) {
	close(s.finished)
	// A client that has gone cannot be told about any of these errors.
	_ = s.transport.SetDeadline(time.Now().Add(closeTimeout))
	last := &ending{Reason: end.Reason, Text: end.Text, Retry: end.Reason == model.EndStopped || end.Reason == model.EndBusy}
	if s.greeted.Load() {
		s.state.Prompt, s.state.Question = model.NoPrompt, ""
		s.out.addEvents(end.Events, s.state.Lang)
		s.out.send(s.state, s.out.menu, s.taken, last)
	} else {
		refusal := message{conn: s.conn}
		refusal.finish(map[string]any{"end": last})
	}
	_ = s.conn.Close(websocket.StatusNormalClosure, string(end.Reason))
	s.reading.Wait()
}

// ending says why a socket closes, and whether to open another.
type ending struct {
	Reason model.EndReason `json:"reason"`
	Text   string          `json:"text"`
	Retry  bool            `json:"retry"`
}
