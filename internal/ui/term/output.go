package term

import (
	"bytes"
	"io"
	"slices"
)

// maxQueued bounds a session's queued output: beyond it, Write waits for the client.
const maxQueued = 32 << 10

// Output gathers UTF-8 text and sends it in the client's encoding and line
// ends, so that one answer is one packet. Its first error is permanent.
type Output struct {
	// CRLF ends lines as a raw terminal and telnet need.
	CRLF bool

	sink     io.Writer
	encoding Encoding
	queue    []byte // dropped once it is sent, so that an idle session holds no buffer
	err      error
}

// NewOutput returns an Output that flushes to sink.
func NewOutput(sink io.Writer) *Output { return &Output{sink: sink} }

// Encoding returns the client's encoding, on which the width of text depends.
func (o *Output) Encoding() Encoding { return o.encoding }

// Write queues p, which must hold whole characters.
func (o *Output) Write(p []byte) (int, error) {
	if o.encoding != UTF8 || len(o.queue)+len(p) >= maxQueued || bytes.IndexByte(p, '\n') >= 0 {
		return o.WriteString(string(p))
	}
	o.queue = append(o.queue, p...) // a frame of the screen, which needs no conversion
	return o.result(len(p))
}

// WriteString is Write for a string.
func (o *Output) WriteString(s string) (int, error) {
	o.queue = slices.Grow(o.queue, min(len(s), maxQueued))
	for _, r := range s {
		o.writeRune(r)
	}
	return o.result(len(s))
}

func (o *Output) writeRune(r rune) {
	if r == '\n' && o.CRLF {
		o.queue = append(o.queue, '\r')
	}
	o.queue = o.encoding.appendRune(o.queue, r)
	if len(o.queue) >= maxQueued {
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
	o.send(o.queue)
	o.queue = nil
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
