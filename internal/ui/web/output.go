package web

import (
	"context"
	"hash/maphash"
	"io"
	"strings"

	"github.com/coder/websocket"

	"glassbridge/internal/i18n"
	"glassbridge/internal/view"
)

// maxQueued bounds a socket's queued output: beyond it, put waits for the client.
const maxQueued = 32 << 10

// output turns entries and states into messages. Its first error is permanent.
type output struct {
	conn      *websocket.Conn
	projector bool
	lang      i18n.Lang
	ack       int
	closing   closing
	wayBack   wayBack

	// sent has a hash of each field as the client has it, which is far less to
	// keep than the fields.
	sent [fieldCount]uint64
	// message is nil between messages, so that an idle socket holds no buffer.
	message *message
	// stream is open while a line that is too long to hold goes out in fragments.
	stream io.WriteCloser
	err    error
}

// closing is the words of the latest closing block.
type closing struct {
	lines, details []string
	lang           i18n.Lang
	stands         bool // the client shows it
	outdated       bool // it stands, and the session has gone on in another language
}

var hashSeed = maphash.MakeSeed()

func (o *output) current() *message {
	if o.message == nil {
		o.message = newMessage()
	}
	return o.message
}

func (o *output) put(entry view.Entry) error {
	private := entry.Kind == view.ChatEntry || entry.Kind == view.SecretEntry
	if o.err != nil || o.projector && private {
		return o.err
	}
	if entry.Kind == view.FileEntry {
		return i18n.FileInBrowser
	}
	o.closing.note(entry)
	m := o.current()
	m.addEntry(entry)
	switch {
	case m.buffer.Len() < maxQueued:
	case m.midLine:
		o.sendFragment()
	default:
		o.flush()
	}
	return o.err
}

func (c *closing) note(entry view.Entry) {
	switch entry.Kind {
	case view.ResultEntry:
		*c = closing{lines: linesOf(entry.Text), lang: entry.Lang}
	case view.DetailsEntry:
		if !entry.Narration {
			c.details = append(c.details, linesOf(entry.Text)...)
		}
	default:
		c.outdated = c.stands && entry.Lang != c.lang
	}
}

func linesOf(words string) []string { return strings.Split(strings.Trim(words, "\n"), "\n") }

// addState ends the message's text, and adds the fields that have changed.
func (o *output) addState(state *view.State) {
	o.lang = state.Lang
	o.closing.stands = state.Closed
	m := o.current()
	m.state.describe(state, o)
	first := o.sent == [fieldCount]uint64{}
	m.endText(first)
	for i, field := range m.fields {
		start := m.buffer.Len()
		hash := maphash.Bytes(hashSeed, m.addField(field.name, field.value))
		if hash == o.sent[i] {
			m.buffer.Truncate(start)
		}
		o.sent[i] = hash
	}
}

// sendLast sends the message in hand, and why nothing follows.
func (o *output) sendLast(end *ending) {
	m := o.current()
	m.endText(false)
	m.addField("end", end)
	o.flush()
}

func (o *output) sendFragment() {
	if o.stream == nil {
		o.stream, o.err = o.conn.Writer(context.Background(), websocket.MessageText)
	}
	if o.err == nil {
		_, o.err = o.stream.Write(o.message.buffer.Bytes())
	}
	o.message.buffer.Reset()
	o.message.fragmented = true
}

// flush ends the message in hand and sends it, unless it is empty.
func (o *output) flush() {
	m := o.message
	m.endText(false)
	if o.err == nil && !m.empty() {
		m.buffer.WriteByte('}')
		o.err = o.write(m.buffer.Bytes())
	}
	o.message = nil
	m.release()
}

func (o *output) write(rest []byte) error {
	stream := o.stream
	if stream == nil {
		return o.conn.Write(context.Background(), websocket.MessageText, rest)
	}
	o.stream = nil
	if _, err := stream.Write(rest); err != nil {
		return err
	}
	return stream.Close()
}
