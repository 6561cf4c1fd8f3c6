package web

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"glassbridge/internal/i18n"
	"glassbridge/internal/view"
)

const (
	// An idle socket keeps its two buffers, so they are no larger than a typed
	// line and the answer to a move. Anything longer passes them by.
	readBuffer  = 256
	writeBuffer = 1024
	// closeTimeout is how long a client has to take the last message and say goodbye.
	closeTimeout = time.Second
)

// Socket is the face of a browser or a bot: lines come in, and JSON goes out.
// Its owner runs Pump beside the session, and calls Finish after it.
type Socket struct {
	// OnAnswered, if set, is told how long a line took from arrival to its answer.
	OnAnswered func(time.Duration)

	conn      *websocket.Conn
	transport net.Conn
	lines     chan line
	wake      chan struct{}
	finished  chan struct{}
	greeted   atomic.Bool // the first message has been sent
	heard     func()

	taken   int       // lines given to the session
	arrived time.Time // of the line that is being answered
	closed  bool      // what is put from now on is last words
	ending  *ending
	out     output
}

// Accept upgrades a request, or answers it with an error. The Site has checked its origin.
func Accept(w http.ResponseWriter, r *http.Request, lang i18n.Lang) (*Socket, error) {
	upgrade := &upgrade{ResponseWriter: w}
	conn, err := websocket.Accept(upgrade, r, &websocket.AcceptOptions{
		InsecureSkipVerify: true,
		CompressionMode:    websocket.CompressionDisabled, // Safari has broken on it
	})
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(-1) // readLine has a limit that can be put in words
	return &Socket{
		conn:      conn,
		transport: upgrade.transport,
		lines:     make(chan line, 1),
		wake:      make(chan struct{}, 1),
		finished:  make(chan struct{}),
		out:       output{conn: conn, lang: lang, projector: r.URL.Query().Get("projector") == "1"},
	}, nil
}

// upgrade exchanges net/http's buffers of 4 KiB for small ones.
type upgrade struct {
	http.ResponseWriter
	transport net.Conn
}

func (u *upgrade) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(u.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	u.transport = conn
	if buffers.Reader.Buffered() > 0 {
		return conn, buffers, nil
	}
	return conn, bufio.NewReadWriter(bufio.NewReaderSize(conn, readBuffer), bufio.NewWriterSize(conn, writeBuffer)), nil
}

// Open implements view.Face.
func (s *Socket) Open(options view.Options) { s.heard = options.Heard }

// Put implements view.Face.
func (s *Socket) Put(entry view.Entry) error {
	if s.closed && entry.Err != nil {
		s.ending = endingFor(entry.Err, entry.Lang)
	}
	if s.closed && !s.greeted.Load() {
		return nil // a client that is turned away gets the ending alone
	}
	return s.out.put(entry)
}

// Show implements view.Face. While a line is in hand it sends nothing, so that
// all of the line's effects come in one message with its ack.
func (s *Socket) Show(state *view.State) error {
	switch {
	case s.closed && s.greeted.Load():
		last := *state
		last.Prompt = view.NoPrompt
		s.out.ack = s.taken
		s.out.addState(&last) // Finish sends it
	case !s.closed && s.out.ack == s.taken:
		s.out.addState(state)
		s.out.flush()
		s.greeted.Store(true)
	}
	return s.out.err
}

// ReadLine implements view.Face.
func (s *Socket) ReadLine(ctx context.Context, state *view.State) (string, error) {
	// A wake-up goes before input, so that a move meets the turn it was meant for.
	if err := s.interruption(ctx); err != nil {
		return "", err
	}
	s.out.ack = s.taken
	if err := s.Show(state); err != nil {
		return "", err
	}
	if !s.arrived.IsZero() && s.OnAnswered != nil {
		s.OnAnswered(time.Since(s.arrived))
	}
	s.arrived = time.Time{}
	select {
	case next, open := <-s.lines:
		if !open {
			return "", io.EOF
		}
		return s.take(next)
	case <-s.wake:
		return "", view.ErrWoken
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
}

func (s *Socket) interruption(ctx context.Context) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	select {
	case <-s.wake:
		return view.ErrWoken
	default:
		return nil
	}
}

func (s *Socket) take(next line) (string, error) {
	s.taken++
	s.arrived = next.arrived
	if s.heard != nil {
		s.heard()
	}
	return next.text, next.err
}

// Withdraw implements view.NewsKeeper. The name must not be sent again, so a page takes down all that it has.
func (s *Socket) Withdraw(string) {
	_ = s.out.put(view.Entry{Kind: view.WithdrawalEntry, Lang: s.out.lang}) // the next read reports an error
}

// Wake implements view.Face.
func (s *Socket) Wake() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// Restyle implements view.Face. A page has one look, and is always UTF-8.
func (*Socket) Restyle(view.Style) error { return i18n.TerminalOnly }

// Blank implements view.Face. A client keeps all that it was sent, but a closing
// block has to be told again after a change of language.
func (s *Socket) Blank() bool {
	outdated := s.out.closing.outdated && !s.closed
	s.out.closing.outdated = false
	return outdated
}

// Graphical implements view.Face.
func (*Socket) Graphical() bool { return true }

// Close implements view.Face.
func (s *Socket) Close() { s.closed = true }

// Ping returns nil once the client has shown that it is there. Pump must be
// running. Any goroutine may call it.
func (s *Socket) Ping(ctx context.Context) error { return s.conn.Ping(ctx) }

// Refuse tells a client why it gets no session, and closes the socket.
func (s *Socket) Refuse(why error) {
	s.ending = endingFor(why, s.out.lang)
	s.Finish()
}

// Finish sends the last words, says why the session ended, and closes the socket.
func (s *Socket) Finish() {
	close(s.finished)
	if s.ending == nil {
		s.ending = &ending{Reason: "quit", Text: i18n.Goodbye.In(s.out.lang)}
	}
	// A client that is gone cannot be told of any of these errors.
	_ = s.transport.SetDeadline(time.Now().Add(closeTimeout))
	s.out.sendLast(s.ending)
	_ = s.conn.Close(websocket.StatusNormalClosure, s.ending.Reason)
}

// ending says why a socket closes, and whether to open another.
type ending struct {
	Reason string `json:"reason"`
	Text   string `json:"text"`
	Retry  bool   `json:"retry"`
}

func endingFor(why error, lang i18n.Lang) *ending {
	words, _ := i18n.Describe(why, lang)
	switch {
	case isAny(why, i18n.Stopped):
		return &ending{Reason: "stopped", Text: words, Retry: true}
	case isAny(why, i18n.ServerFull, i18n.AddressFull, i18n.ConnectRate):
		return &ending{Reason: "busy", Text: words, Retry: true}
	case isAny(why, i18n.Idle):
		return &ending{Reason: "idle", Text: words}
	case isBan(why):
		return &ending{Reason: "banned", Text: words}
	}
	return &ending{Reason: "closed", Text: words}
}

func isBan(err error) bool { return isAny(err, i18n.Banned, i18n.BannedUntil) }

func isAny(err error, messages ...*i18n.Message) bool {
	for _, message := range messages {
		if errors.Is(err, message) {
			return true
		}
	}
	return false
}
