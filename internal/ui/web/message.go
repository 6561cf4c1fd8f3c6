package web

import (
	"bytes"
	"encoding/json"
	"strings"
	"sync"

	"glassbridge/game"
	"glassbridge/internal/view"
)

// message is one JSON object while it is written: first its text, then its
// fields. Messages are pooled with the values that they encode, so that steady
// play allocates nothing.
type message struct {
	buffer  bytes.Buffer
	encoder *json.Encoder
	state   state
	fields  [fieldCount]field // of state
	entry   entry

	inText     bool // the list of entries is open
	midLine    bool // so is the string of its last entry
	fragmented bool // the beginning has been sent
}

var messages = sync.Pool{New: func() any {
	m := &message{}
	m.encoder = json.NewEncoder(&m.buffer)
	m.encoder.SetEscapeHTML(false)
	m.fields = m.state.fields()
	return m
}}

func newMessage() *message { return messages.Get().(*message) }

func (m *message) release() {
	if m.buffer.Cap() > 2*maxQueued {
		return
	}
	m.buffer.Reset()
	m.fragmented = false
	messages.Put(m)
}

func (m *message) empty() bool { return m.buffer.Len() == 0 && !m.fragmented }

// encode appends a value and returns its bytes.
func (m *message) encode(value any) []byte {
	start := m.buffer.Len()
	if err := m.encoder.Encode(value); err != nil {
		panic(err) // every type here can be encoded
	}
	m.buffer.Truncate(m.buffer.Len() - len("\n"))
	return m.buffer.Bytes()[start:]
}

func (m *message) addName(name string) {
	if m.empty() {
		m.buffer.WriteString(`{"`)
	} else {
		m.buffer.WriteString(`,"`)
	}
	m.buffer.WriteString(name)
	m.buffer.WriteString(`":`)
}

// addField appends a field and returns the bytes of its value.
func (m *message) addField(name string, value any) []byte {
	m.addName(name)
	return m.encode(value)
}

func (m *message) addEntry(from view.Entry) {
	if from.Kind == view.ReportEntry && (m.midLine || !strings.HasSuffix(from.Text, "\n")) {
		m.addPartOfLine(from.Text)
		return
	}
	m.endLine()
	m.beginEntry()
	if from.Kind == view.MapEntry && !from.Narration {
		m.addMap(from.Game.Steps)
		return
	}
	m.entry = entryOf(from)
	m.encode(&m.entry)
	m.entry = entry{}
}

// addMap writes the entry that follows every move without making a string of it.
// A map has nothing that JSON escapes.
func (m *message) addMap(steps []game.Step) {
	m.buffer.WriteString(`{"kind":"map","text":"`)
	m.buffer.Write(view.AppendLane(m.buffer.AvailableBuffer(), steps, game.Up))
	m.buffer.WriteString(`\n`)
	m.buffer.Write(view.AppendLane(m.buffer.AvailableBuffer(), steps, game.Down))
	m.buffer.WriteString(`"}`)
}

func (m *message) beginEntry() {
	if m.inText {
		m.buffer.WriteByte(',')
		return
	}
	m.addName("text")
	m.buffer.WriteByte('[')
	m.inText = true
}

// addPartOfLine makes one entry of a report's line, which arrives in parts.
func (m *message) addPartOfLine(part string) {
	if !m.midLine {
		m.beginEntry()
		m.buffer.WriteString(`{"kind":"report","text":"`)
		m.midLine = true
	}
	part, last := strings.CutSuffix(part, "\n")
	quoted := m.encode(part)
	copy(quoted, quoted[1:])
	m.buffer.Truncate(m.buffer.Len() - len(`""`))
	if last {
		m.endLine()
	}
}

func (m *message) endLine() {
	if m.midLine {
		m.buffer.WriteString(`"}`)
		m.midLine = false
	}
}

// endText closes the list of entries. With evenIfEmpty, a message with none gets an empty list.
func (m *message) endText(evenIfEmpty bool) {
	m.endLine()
	if evenIfEmpty && !m.inText {
		m.beginEntry()
	}
	if m.inText {
		m.buffer.WriteByte(']')
		m.inText = false
	}
}
