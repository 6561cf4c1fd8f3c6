package socket

import (
	"bytes"
	"context"
	"encoding/json"
	"io"

	"github.com/coder/websocket"
)

// maxQueued bounds the output that a socket holds. Beyond it, the session waits for the client.
const maxQueued = 32 << 10

// message is the JSON object that is being sent: first its text entries, then its
// other fields. A report's line can be megabytes long, so a message is written
// in pieces and may go out in fragments. The first error is permanent.
type message struct {
	conn   *websocket.Conn
	queued []byte
	stream io.WriteCloser // open from the first fragment on
	inText bool           // the list of entries is open
	inLine bool           // so is the string of its last entry
	err    error
}

// addEntry sends the entries so far as a message of their own if they are over the bound.
func (m *message) addEntry(e entry) {
	m.beginEntry()
	m.queued = append(m.queued, marshal(e)...)
	if len(m.queued) > maxQueued {
		m.finish(nil)
	}
}

// addToLine adds a part of a report in JSON or CSV. An entry ends where a part ends a line.
func (m *message) addToLine(part []byte) {
	if !m.inLine {
		m.beginEntry()
		m.queued = append(m.queued, `{"kind":"report","text":"`...)
		m.inLine = true
	}
	part, last := bytes.CutSuffix(part, []byte("\n"))
	quoted := marshal(string(part))
	m.queued = append(m.queued, quoted[1:len(quoted)-1]...)
	if last {
		m.endLine()
	}
	if len(m.queued) > maxQueued {
		m.sendFragment()
	}
}

func (m *message) beginEntry() {
	m.endLine()
	if m.inText {
		m.queued = append(m.queued, ',')
	} else {
		m.queued = append(m.queued, `{"text":[`...)
	}
	m.inText = true
}

func (m *message) endLine() {
	if m.inLine {
		m.queued = append(m.queued, `"}`...)
	}
	m.inLine = false
}

// finish adds the fields and sends the message, unless it is empty.
func (m *message) finish(fields map[string]any) {
	m.endLine()
	switch {
	case m.inText && len(fields) > 0:
		m.queued = append(append(m.queued, "],"...), marshal(fields)[1:]...)
	case m.inText:
		m.queued = append(m.queued, "]}"...)
	case len(fields) > 0:
		m.queued = marshal(fields)
	default:
		return
	}
	if m.stream != nil {
		m.sendFragment()
	}
	switch {
	case m.err != nil:
	case m.stream != nil:
		m.err = m.stream.Close()
	default:
		m.err = m.conn.Write(context.Background(), websocket.MessageText, m.queued)
	}
	*m = message{conn: m.conn, err: m.err}
}

func (m *message) sendFragment() {
	if m.stream == nil && m.err == nil {
		m.stream, m.err = m.conn.Writer(context.Background(), websocket.MessageText)
	}
	if m.err == nil {
		_, m.err = m.stream.Write(m.queued)
	}
	m.queued = m.queued[:0]
}

// marshal is json.Marshal for this package's types, which cannot fail.
func marshal(value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return text
}
