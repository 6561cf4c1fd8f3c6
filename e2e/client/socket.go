package client

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"glassbridge/e2e/assert"
)

// Socket is a player on the WebSocket who reads all that is sent. Its methods
// fail the test on an error or a timeout.
type Socket struct {
	Conn    *websocket.Conn
	t       T
	sent    int
	changed chan struct{}
	ended   chan struct{}

	mu       sync.Mutex
	messages []string
	fields   map[string]json.RawMessage
	entries  []Entry
	fault    error // of a message that is not what docs/web.md says
}

// OpenSocket connects to a ws:// address, and closes the socket with the test. The options may be nil.
func OpenSocket(t T, address string, options *websocket.DialOptions) *Socket {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), assert.Timeout)
	defer cancel()
	conn, _, err := websocket.Dial(ctx, address, options) //nolint:bodyclose // Dial has closed it
	if err != nil {
		t.Fatalf("opening the socket: %v", err)
	}
	conn.SetReadLimit(-1)
	s := &Socket{Conn: conn, t: t, changed: make(chan struct{}, 1), ended: make(chan struct{}), fields: map[string]json.RawMessage{}}
	go s.read()
	t.Cleanup(s.Disconnect)
	return s
}

func (s *Socket) read() {
	defer close(s.ended)
	for {
		_, message, err := s.Conn.Read(context.Background())
		if err != nil {
			return
		}
		s.record(message)
		select {
		case s.changed <- struct{}{}:
		default:
		}
	}
}

func (s *Socket) record(message []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.messages = append(s.messages, string(message))
	var fields map[string]json.RawMessage
	var entries []Entry
	err := json.Unmarshal(message, &fields)
	if err == nil && fields["text"] != nil {
		err = json.Unmarshal(fields["text"], &entries)
	}
	if err != nil {
		s.fault = fmt.Errorf("%w in %s", err, message)
	}
	delete(fields, "text")
	maps.Copy(s.fields, fields)
	s.entries = append(s.entries, entries...)
}

// State returns what the messages so far add up to.
func (s *Socket) State() (state SocketState) {
	s.t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	merged, _ := json.Marshal(s.fields) // they were decoded
	if err := json.Unmarshal(merged, &state); err != nil || s.fault != nil {
		s.t.Fatalf("a message is malformed: %v, %v", err, s.fault)
	}
	return state
}

// Messages returns every message so far.
func (s *Socket) Messages() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.messages
}

// Entries returns all text so far.
func (s *Socket) Entries() []Entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.entries
}

// Await waits until the state is ready, and returns it.
func (s *Socket) Await(what string, ready func(SocketState) bool) SocketState {
	s.t.Helper()
	timeout := time.After(assert.Timeout)
	for over := false; ; {
		if state := s.State(); ready(state) {
			return state
		}
		if over {
			s.t.Fatalf("timed out waiting for %s in:\n%s", what, strings.Join(s.Messages(), "\n"))
		}
		select {
		case <-s.changed:
		case <-s.ended:
			over = true
		case <-timeout:
			over = true
		}
	}
}

// AwaitPrompt waits for a prompt.
func (s *Socket) AwaitPrompt(prompt string) SocketState {
	s.t.Helper()
	return s.Await("the prompt "+prompt, func(state SocketState) bool { return state.Prompt == prompt })
}

// AwaitText waits for an entry that contains words, and returns the first.
func (s *Socket) AwaitText(words string) (found Entry) {
	s.t.Helper()
	s.Await(words, func(SocketState) bool {
		for _, found = range s.Entries() {
			if strings.Contains(found.Text, words) {
				return true
			}
		}
		return false
	})
	return found
}

// Send sends lines, and returns the state once the last has been dealt with.
func (s *Socket) Send(lines ...string) SocketState {
	s.t.Helper()
	for _, line := range lines {
		s.sent++
		if err := s.Conn.Write(context.Background(), websocket.MessageText, []byte(line)); err != nil {
			s.t.Fatalf("sending: %v", err)
		}
	}
	return s.Await(fmt.Sprint("ack ", s.sent), func(state SocketState) bool { return state.Ack == s.sent })
}

// Ask sends a line and returns the first entry of a kind that follows it.
func (s *Socket) Ask(line, kind string) Entry {
	s.t.Helper()
	before := len(s.Entries())
	s.Send(line)
	for _, entry := range s.Entries()[before:] {
		if entry.Kind == kind {
			return entry
		}
	}
	s.t.Fatalf("%.40s was answered with no %s in: %+v", line, kind, s.Entries()[before:])
	return Entry{}
}

// AwaitEnd waits until the server has closed the socket. It returns the reason, or nil if none was given.
func (s *Socket) AwaitEnd() *SocketEnd {
	s.t.Helper()
	select {
	case <-s.ended:
	case <-time.After(assert.Timeout):
		s.t.Fatalf("the socket stayed open:\n%s", strings.Join(s.Messages(), "\n"))
	}
	return s.State().End
}

// Disconnect closes the socket abruptly, as a tunnel does.
func (s *Socket) Disconnect() {
	_ = s.Conn.CloseNow() // the server may have closed it
	<-s.ended
}
