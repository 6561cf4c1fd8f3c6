package term

import (
	"bytes"
	"io"
)

const (
	// maxQueued bounds a session's queued output: beyond it, Write waits for the client.
	maxQueued = 32 << 10
	// keptBuffer is the largest buffer that a session keeps between writes.
	keptBuffer = 512
)

// Output gathers UTF-8 text and sends it in the client's encoding and line
// ends, so that one answer is one packet. Its first error is permanent.
type Output struct {
	// CRLF ends lines as a raw terminal and telnet need.
	CRLF bool

	sink     io.Writer
	encoding Encoding
	queued   []byte
	err      error
}

// NewOutput returns an Output that flushes to sink.
func NewOutput(sink io.Writer) *Output { return &Output{sink: sink} }

// Write queues p, which must hold whole characters.
func (o *Output) Write(p []byte) (int, error) {
	for line := range bytes.Lines(p) {
		body, ended := bytes.CutSuffix(line, []byte{'\n'})
		o.queued = o.encoding.append(o.queued, body)
		if ended && o.CRLF {
			o.queued = append(o.queued, '\r')
		}
		if ended {
			o.queued = append(o.queued, '\n')
		}
		if len(o.queued) >= maxQueued {
			_ = o.Flush() // kept in o.err
		}
	}
	if o.err != nil {
		return 0, o.err
	}
	return len(p), nil
}

// Flush sends what is queued.
func (o *Output) Flush() error {
	if len(o.queued) > 0 && o.err == nil {
		_, o.err = o.sink.Write(o.queued)
	}
	if o.queued = o.queued[:0]; cap(o.queued) > keptBuffer {
		o.queued = nil
	}
	return o.err
}
