package term

import (
	"io"
	"slices"
	"sync"
	"unicode/utf8"
)

const (
	// maxQueued bounds a session's queued output: beyond it, Write waits for the client.
	maxQueued = 32 << 10
	// newQueue holds a whole screen of the usual size.
	newQueue = 4 << 10
)

// queue is lent to an Output from its first write to the next Flush, so an idle
// session holds none and a busy one allocates none.
type queue struct{ data []byte }

var queues = sync.Pool{New: func() any { return &queue{data: make([]byte, 0, newQueue)} }}

// Output gathers UTF-8 text and sends it in the client's encoding and line
// ends, so that one answer is one packet. Its first error is permanent.
type Output struct {
	// CRLF ends lines as a raw terminal and telnet need.
	CRLF bool

	sink     io.Writer
	encoding Encoding
	queue    *queue // nil while nothing is queued
	err      error
}

// NewOutput returns an Output that flushes to sink.
func NewOutput(sink io.Writer) *Output { return &Output{sink: sink} }

// Encoding returns the client's encoding, on which the width of text depends.
func (o *Output) Encoding() Encoding { return o.encoding }

// Write queues p, which must hold whole characters.
func (o *Output) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		r, size := utf8.DecodeRune(rest)
		o.writeRune(r)
		rest = rest[size:]
	}
	return o.result(len(p))
}

// WriteString is Write for a string.
func (o *Output) WriteString(s string) (int, error) {
	for _, r := range s {
		o.writeRune(r)
	}
	return o.result(len(s))
}

func (o *Output) writeRune(r rune) {
	if o.queue == nil {
		o.queue = queues.Get().(*queue)
	}
	q := o.queue
	if r == '\n' && o.CRLF {
		q.data = append(q.data, '\r')
	}
	q.data = o.encoding.appendRune(q.data, r)
	if len(q.data) >= maxQueued {
		_ = o.Flush() // kept in o.err
	}
}

// WriteRaw sends what is queued and then p as it is, whatever the encoding and
// the line ends. It is for a file that is not text.
func (o *Output) WriteRaw(p []byte) (int, error) {
	_ = o.Flush() // kept in o.err
	// One long write to a slow reader would look like a stalled link.
	for piece := range slices.Chunk(p, maxQueued) {
		o.send(piece)
	}
	return o.result(len(p))
}

// Flush sends what is queued.
func (o *Output) Flush() error {
	if q := o.queue; q != nil {
		o.queue = nil
		o.send(q.data)
		q.data = q.data[:0]
		queues.Put(q)
	}
	return o.err
}

func (o *Output) send(p []byte) {
	if o.err == nil && len(p) > 0 {
		_, o.err = o.sink.Write(p)
	}
}

func (o *Output) result(size int) (int, error) {
	if o.err != nil {
		return 0, o.err
	}
	return size, nil
}
