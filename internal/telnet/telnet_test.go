package telnet

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"glassbridge/internal/term"
)

type script struct {
	io.Reader
	sent bytes.Buffer
}

func (s *script) Write(p []byte) (int, error)   { return s.sent.Write(p) }
func (*script) SetReadDeadline(time.Time) error { return nil }

type outcome struct {
	data, sent string
	terminal   term.Terminal
	endless    bool
}

func converse(r io.Reader) outcome {
	stream := &script{Reader: r}
	c := NewConn(stream)
	o := outcome{terminal: c.Negotiate()}
	c.OnTerminal = func(t term.Terminal) { o.terminal = t }
	data, err := io.ReadAll(c)
	o.data, o.sent, o.endless = string(data), stream.sent.String(), errors.Is(err, ErrEndlessSubnegotiation)
	return o
}

const (
	will, wont, do, dont = "\xff\xfb", "\xff\xfc", "\xff\xfd", "\xff\xfe"
	askName              = "\xff\xfa\x18\x01\xff\xf0"
	opening              = do + "\x18"
	binaryOffer          = will + "\x00" + do + "\x00"
	terminalOffer        = binaryOffer + will + "\x01" + will + "\x03" + do + "\x03" + do + "\x1f"
	xterm                = will + "\x18\xff\xfa\x18\x00XTERM\xff\xf0" + do + "\x01" + will + "\x1f"
)

func name(s string) string { return "\xff\xfa\x18\x00" + s + "\xff\xf0" }
func size(s string) string { return "\xff\xfa\x1f" + s + "\xff\xf0" }

func display(width, height int) term.Terminal {
	return term.Terminal{Kind: term.Display, Colors: term.Colors16, Width: width, Height: height}
}

var conversations = map[string]struct {
	in   string
	want outcome
}{
	"netcat":   {"3\nU\n", outcome{data: "3\nU\n", sent: opening}},
	"terminal": {xterm + size("\x00\x64\x00\x1e") + "한", outcome{"한", opening + askName + terminalOffer, display(100, 30), false}},
	"resize":   {xterm + size("\x00\x64\x00\x1e") + "a" + size("\x00\x28\x00\x0c") + "b", outcome{"ab", opening + askName + terminalOffer, display(40, 12), false}},
	"255 doubled": {xterm + size("\x00\xff\xff\x00\xff\xff") + "a",
		outcome{"a", opening + askName + terminalOffer, display(255, 100), false}},
	"255 as BusyBox sends it": {xterm + size("\x00\xff\x00\xff") + "a",
		outcome{"a", opening + askName + terminalOffer, display(255, 100), false}},
	"echo refused": {will + "\x18" + name("xterm") + dont + "\x01", outcome{sent: opening + askName + terminalOffer}},
	"MUD client": {will + "\x18" + name("NEWCLIENT") + name("XTERM") + name("MTTS 137"),
		outcome{sent: opening + askName + askName + askName + binaryOffer}},
	"PuTTY speaks first": {do + "\x01" + will + "\x18" + name("XTERM") + will + "\x1f" + size("\x00\x50\x00\x18"),
		outcome{"", opening + askName + terminalOffer, display(80, 24), false}},
	"echo for a client with no name": {do + "\x01" + wont + "\x18", outcome{sent: opening + binaryOffer + wont + "\x01"}},
	"unknown options are refused once": {will + "\x22a" + will + "\x22" + do + "\xc9" + do + "\xc9" + wont + "\x63\xff\xfa\xc9x\xff\xffy\xff\xf0b",
		outcome{data: "ab", sent: opening + dont + "\x22" + wont + "\xc9"}},
	"interrupt and timing mark": {"\xff\xf4" + do + "\x06\xff\xf1\xff\xff", outcome{data: "\x03\xff", sent: opening + will + "\x06"}},
	"endless subnegotiation":    {"a\xff\xfa\x18" + strings.Repeat("x", maxSubnegotiation), outcome{data: "a", sent: opening, endless: true}},
	"longest subnegotiation":    {"\xff\xfa\x63" + strings.Repeat("x", maxSubnegotiation-1) + "\xff\xf0a", outcome{data: "a", sent: opening}},
}

func TestConversationsSplitAnywhere(t *testing.T) {
	for label, c := range conversations {
		for cut := range len(c.in) {
			if got := converse(io.MultiReader(strings.NewReader(c.in[:cut]), strings.NewReader(c.in[cut:]))); got != c.want {
				t.Fatalf("%s, cut at %d:\n got %#v\nwant %#v", label, cut, got, c.want)
			}
		}
	}
}

func TestWriteDoubles255(t *testing.T) {
	stream := &script{}
	if n, err := NewConn(stream).Write([]byte("a\xffb")); n != 3 || err != nil || stream.sent.String() != "a\xff\xffb" {
		t.Errorf("wrote %q: %d, %v", stream.sent.String(), n, err)
	}
}

func FuzzConn(f *testing.F) {
	for _, c := range conversations {
		f.Add([]byte(c.in))
	}
	f.Fuzz(func(t *testing.T, in []byte) {
		whole, split := converse(bytes.NewReader(in)), converse(iotest.OneByteReader(bytes.NewReader(in)))
		if whole.data != split.data || whole.endless != split.endless || !whole.endless && whole != split {
			t.Errorf("splitting matters:\n%#v\n%#v", whole, split)
		}
		if len(whole.sent) > 2*len(in)+64 {
			t.Errorf("%d bytes drew %d in reply", len(in), len(whole.sent))
		}
	})
}
