package term

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
)

func TestCP949BothWays(t *testing.T) {
	t.Parallel()
	if got := decodeAll(CP949, true, []byte("\xc7"), []byte("\xd1\x8cc\xb0\r")); !slices.Equal(got, keysOf("한똠\ufffd", KeyEnter)) {
		t.Errorf("decoded %v", got)
	}
	var sink strings.Builder
	out := NewOutput(&sink)
	out.CRLF = true
	out.encoding = CP949
	_, err := out.Write([]byte("한똠é👋\n"))
	err = errors.Join(err, out.Flush())
	if err != nil || sink.String() != "\xc7\xd1\x8cc???\r\n" {
		t.Errorf("encoded %q, %v", sink.String(), err)
	}
}

func TestOutputQueueIsBounded(t *testing.T) {
	t.Parallel()
	var sink strings.Builder
	out := NewOutput(&sink)
	line := []byte(strings.Repeat("x", 1023) + "\n")
	for written := 1; written <= 32; written++ {
		if _, err := out.Write(line); err != nil || (sink.Len() > 0) != (written == 32) {
			t.Fatalf("after %d KiB, %d bytes were sent: %v", written, sink.Len(), err)
		}
	}
}

func TestRawBytesAreSentUnchangedAndInOrder(t *testing.T) {
	t.Parallel()
	var sink strings.Builder
	out := NewOutput(&sink)
	out.CRLF = true
	out.encoding = CP949
	file := strings.Repeat("PK\x00\n\xff한", maxQueued)
	_, textErr := out.WriteString("한\n")
	n, rawErr := out.WriteRaw([]byte(file))
	if err := errors.Join(textErr, rawErr, out.Flush()); err != nil || n != len(file) || sink.String() != "\xc7\xd1\r\n"+file {
		t.Errorf("wrote %d bytes, sent %.20q: %v", n, sink.String(), err)
	}
}

func TestTheFirstErrorIsPermanent(t *testing.T) {
	t.Parallel()
	reader, sink := io.Pipe()
	_ = reader.Close()
	out := NewOutput(sink)
	_, rawErr := out.WriteRaw([]byte("a"))
	_, textErr := out.WriteString("b")
	for _, err := range []error{rawErr, textErr, out.Flush()} {
		if !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("got %v", err)
		}
	}
}

func TestWidthsFollowTheEncoding(t *testing.T) {
	t.Parallel()
	for s, want := range map[string][2]int{
		"★★★a": {4, 7}, "─→": {2, 4}, "한a": {3, 3}, "é": {1, 1}, "👋": {2, 2}, "किरण": {4, 4}, "ผึ้ง": {2, 2},
	} {
		if got := [2]int{UTF8.Width(s), CP949.Width(s)}; got != want {
			t.Errorf("%s: got %v, want %v", s, got, want)
		}
	}
	if got := CP949.Wrap("★★★★", 6); !slices.Equal(got, []string{"★★★", "  ★"}) {
		t.Errorf("wrapped as %q", got)
	}
	for r := ' '; r < 0x20000; r++ {
		if sent := CP949.appendRune(nil, r); r != del && len(sent) != CP949.RuneWidth(r) {
			t.Fatalf("%U is sent as %q, but counted as %d cells", r, sent, CP949.RuneWidth(r))
		}
	}
}
