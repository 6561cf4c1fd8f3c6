package telnet

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"glassbridge/internal/ui/term"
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
	o.data = string(data)
	o.sent = stream.sent.String()
	o.endless = errors.Is(err, ErrEndlessSubnegotiation)
	return o
}

const (
	will, wont, do, dont = "\xff\xfb", "\xff\xfc", "\xff\xfd", "\xff\xfe"
	askName              = "\xff\xfa\x18\x01\xff\xf0"
	dataMark             = "\xff\xf2"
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
	"PuTTY speaks first": {will + "\x18" + do + "\x01" + name("XTERM") + will + "\x1f" + size("\x00\x50\x00\x18"),
		outcome{"", opening + askName + terminalOffer, display(80, 24), false}},
	"MUD client with only its own name": {will + "\x18" + do + "\x01" + name("Atlantis") + name("Atlantis"),
		outcome{sent: opening + askName + askName + binaryOffer + wont + "\x01"}},
	"echo for a client with no name":              {wont + "\x18" + do + "\x01", outcome{sent: opening + binaryOffer + wont + "\x01"}},
	"echo for a client that ignores the question": {do + "\x01", outcome{sent: opening + wont + "\x01"}},
	"echo is refused and then offered": {do + "\x01" + xterm + size("\x00\x50\x00\x18"),
		outcome{"", opening + wont + "\x01" + askName + terminalOffer, display(80, 24), false}},
	"echo is turned off": {xterm + size("\x00\x50\x00\x18") + dont + "\x01" + dont + "\x01",
		outcome{sent: opening + askName + terminalOffer + wont + "\x01"}},
	"what is on is not agreed again": {do + "\x03" + do + "\x03", outcome{sent: opening + will + "\x03"}},
	"a loop of requests ends":        {strings.Repeat(do+"\xc9", 100), outcome{sent: opening + strings.Repeat(wont+"\xc9", maxRefusals)}},
	"erasing and leaving":            {"a\xff\xf7\xff\xf8\xff\xf3\xff\xee\xff\xec", outcome{data: "a\x7f\x15\x03\x03\x04", sent: opening}},
	"commands that do nothing":       {"a\xff\xf1\xff\xf2\xff\xf9\xff\xf0\xff\x07b", outcome{data: "ab", sent: opening}},
	"are you there":                  {"a\xff\xf6b", outcome{data: "ab", sent: opening + presence}},
	"are you there, on a terminal": {xterm + size("\x00\x50\x00\x18") + "a\xff\xf6bc",
		outcome{"a\x0cbc", opening + askName + terminalOffer + presence, display(80, 24), false}},
	"abort output": {"\xff\xf5a", outcome{data: "a", sent: opening + dataMark}},
	"each unknown request is refused": {will + "\x22a" + will + "\x22" + do + "\xc9" + do + "\xc9" + wont + "\x63\xff\xfa\xc9x\xff\xffy\xff\xf0b",
		outcome{data: "ab", sent: opening + dont + "\x22" + dont + "\x22" + wont + "\xc9" + wont + "\xc9"}},
	"interrupt and timing mark": {"\xff\xf4" + do + "\x06\xff\xf1\xff\xff", outcome{data: "\x03\xff", sent: opening + will + "\x06"}},
	"endless subnegotiation":    {"a\xff\xfa\x18" + strings.Repeat("x", maxSubnegotiation), outcome{data: "a", sent: opening, endless: true}},
	"longest subnegotiation":    {"\xff\xfa\x63" + strings.Repeat("x", maxSubnegotiation-1) + "\xff\xf0a", outcome{data: "a", sent: opening}},
}

func TestConversationsSplitAnywhere(t *testing.T) {
	t.Parallel()
	for label, c := range conversations {
		for cut := range len(c.in) {
			if got := converse(io.MultiReader(strings.NewReader(c.in[:cut]), strings.NewReader(c.in[cut:]))); got != c.want {
				t.Fatalf("%s, cut at %d:\n got %#v\nwant %#v", label, cut, got, c.want)
			}
		}
	}
}

func TestOnlyKnownTerminalsGetTheScreen(t *testing.T) {
	t.Parallel()
	for names, want := range map[string]clientKind{
		"xterm-256color": terminalClient, "vt100": terminalClient, "dec-vt220": terminalClient, "ansi": terminalClient,
		"st-256color": terminalClient, "screen.linux": terminalClient, "foot": terminalClient, "dumb": terminalClient,
		"newterm,newterm": terminalClient, "new-256color,new-256color": terminalClient,
		"atlantis": undecided, "atlantis,atlantis": lineClient, "stormfront,stormfront": lineClient, ",": lineClient,
		"beip,ansi,ansi": lineClient, "mudlet": lineClient, "newterm,xterm,mtts 137": lineClient,
	} {
		if got := kindOf(strings.Split(names, ",")); got != want {
			t.Errorf("%q: got kind %d, want %d", names, got, want)
		}
	}
}

func TestEchoIsAnsweredWhenThePromisedNameNeverComes(t *testing.T) {
	t.Parallel()
	stream := &script{Reader: io.MultiReader(strings.NewReader(will+"\x18"+do+"\x01"), iotest.ErrReader(os.ErrDeadlineExceeded))}
	c := NewConn(stream)
	if terminal := c.Negotiate(); terminal.Kind != term.Pipe || c.Abandoned() {
		t.Errorf("got %+v, abandoned: %v", terminal, c.Abandoned())
	}
	if got := stream.sent.String(); got != opening+askName+wont+"\x01" {
		t.Errorf("sent %q", got)
	}
}

func TestOnlyAClientThatLeavesWithoutTypingHasAbandoned(t *testing.T) {
	t.Parallel()
	for in, want := range map[string]bool{"": true, wont + "\x01": true, "3": false} {
		c := NewConn(&script{Reader: strings.NewReader(in)})
		c.Negotiate()
		if c.Abandoned() != want {
			t.Errorf("%q: want %v", in, want)
		}
	}
}

func TestReadingAKeyAllocatesNothing(t *testing.T) {
	input := strings.NewReader(xterm + size("\x00\x50\x00\x18"))
	c := NewConn(&script{Reader: input})
	c.OnTerminal = term.NewConn(c, c, c.Negotiate()).SetTerminal
	buffer := make([]byte, 16)
	allocations := testing.AllocsPerRun(100, func() {
		input.Reset("\x1b[A")
		if n, err := c.Read(buffer); n != 3 || err != nil {
			t.Fatalf("read %d bytes: %v", n, err)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestWriteDoubles255(t *testing.T) {
	t.Parallel()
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
		whole := converse(bytes.NewReader(in))
		split := converse(iotest.OneByteReader(bytes.NewReader(in)))
		// One Synch answers every Abort Output of a read, and negotiation stops waiting between reads.
		repliesVary := whole.endless || bytes.Contains(in, []byte{cmdIAC, cmdAO}) || len(in) >= maxEarly
		if whole.data != split.data || whole.endless != split.endless || !repliesVary && whole != split {
			t.Errorf("splitting matters:\n%#v\n%#v", whole, split)
		}
		if len(whole.sent) > len(presence)*len(in)/2+64 {
			t.Errorf("%d bytes drew %d in reply", len(in), len(whole.sent))
		}
	})
}
