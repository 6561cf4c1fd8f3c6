package client

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/vt"
	"golang.org/x/crypto/ssh"

	"glassbridge/e2e/assert"
)

// T is the part of a testing.T that a Client needs.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
}

// Client is a player who reads all that is sent. Its methods fail the test
// on an error or a timeout.
type Client struct {
	*Wire
	t       T
	changed chan struct{}
	ended   chan struct{}

	mu       sync.Mutex
	output   strings.Builder
	consumed int
	emulator *vt.Emulator // nil without a terminal
}

// Open connects a client, which is closed with the test.
func (d Dial) Open(t T) *Client {
	t.Helper()
	wire, err := d.Connect()
	if err != nil {
		t.Fatalf("connecting: %v", err)
	}
	t.Cleanup(func() { _ = wire.Conn.Close() })
	return d.Follow(t, wire)
}

// Follow starts reading a wire.
func (d Dial) Follow(t T, wire *Wire) *Client {
	c := &Client{Wire: wire, t: t, changed: make(chan struct{}, 1), ended: make(chan struct{})}
	if d.Term != "" {
		c.emulator = vt.NewEmulator(cmp.Or(d.Width, 80), cmp.Or(d.Height, 24))
		_ = c.emulator.InputPipe().(io.Closer).Close() // or a reply to a query would wait for a reader
	}
	go func() {
		defer close(c.ended)
		_, _ = io.Copy(recorder{c}, wire) // any error is the end
	}()
	return c
}

type recorder struct{ *Client }

func (r recorder) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.output.Write(p)
	if r.emulator != nil {
		_, _ = r.emulator.Write(p)
	}
	select {
	case r.changed <- struct{}{}:
	default:
	}
	return len(p), nil
}

// Type sends keys as they are.
func (c *Client) Type(keys string) *Client {
	c.t.Helper()
	if _, err := io.WriteString(c.Wire, keys); err != nil {
		c.t.Fatalf("typing: %v\n%s", err, c.Output())
	}
	return c
}

// Send types lines, each with its Enter.
func (c *Client) Send(lines ...string) *Client {
	c.t.Helper()
	return c.Type(strings.Join(lines, "\r") + "\r")
}

// Output returns every byte so far.
func (c *Client) Output() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.output.String()
}

// Screen returns the text on the terminal.
func (c *Client) Screen() (screen string) {
	c.Inspect(func(e *vt.Emulator) { screen = e.String() })
	return screen
}

// Inspect calls f with the emulator locked.
func (c *Client) Inspect(f func(*vt.Emulator)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	f(c.emulator)
}

// SetSize resizes the terminal and tells the server.
func (c *Client) SetSize(width, height int) {
	c.t.Helper()
	c.Inspect(func(e *vt.Emulator) { e.Resize(width, height) })
	if err := c.Resize(width, height); err != nil {
		c.t.Fatalf("resizing: %v", err)
	}
}

// Await waits until more output has made ready true.
func (c *Client) Await(what string, ready func() bool) {
	c.t.Helper()
	timeout := time.After(assert.Timeout)
	for over := false; !ready(); {
		if over && c.emulator != nil {
			c.t.Fatalf("timed out waiting for %s on:\n%s", what, strings.TrimRight(c.Screen(), "\n"))
		} else if over {
			c.t.Fatalf("timed out waiting for %s in:\n%s", what, c.Output())
		}
		select {
		case <-c.changed:
		case <-c.ended:
			over = true
		case <-timeout:
			over = true
		}
	}
}

// Match waits for a pattern in the output that follows the last match, and returns its groups.
func (c *Client) Match(pattern string) (groups []string) {
	c.t.Helper()
	re := regexp.MustCompile(pattern)
	c.Await(strconv.Quote(pattern), func() bool {
		rest := c.Output()[c.consumed:]
		groups = re.FindStringSubmatch(rest)
		if groups != nil {
			c.consumed += re.FindStringIndex(rest)[1]
		}
		return groups != nil
	})
	return groups
}

// Expect is Match for pieces of plain text, in order.
func (c *Client) Expect(texts ...string) *Client {
	c.t.Helper()
	for _, text := range texts {
		c.Match(regexp.QuoteMeta(text))
	}
	return c
}

// ExpectLines waits for exactly these lines, straight after the last match.
func (c *Client) ExpectLines(lines ...string) *Client {
	c.t.Helper()
	for _, want := range lines {
		if got := c.Match(`^(.*?)\r?\n`)[1]; got != want {
			c.t.Fatalf("got the line %q, want %q, in:\n%s", got, want, c.Output())
		}
	}
	return c
}

// See waits until the terminal shows all of texts at once.
func (c *Client) See(texts ...string) *Client {
	c.t.Helper()
	c.Await(fmt.Sprintf("%q", texts), func() bool {
		screen := c.Screen()
		return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(screen, text) })
	})
	return c
}

// SeeNo waits until the terminal shows none of texts. That is true of a screen
// that is yet to be drawn, so call See first.
func (c *Client) SeeNo(texts ...string) *Client {
	c.t.Helper()
	c.Await(fmt.Sprintf("a screen without %q", texts), func() bool {
		screen := c.Screen()
		return !slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(screen, text) })
	})
	return c
}

// Disconnect closes the connection abruptly, as a closed window does.
func (c *Client) Disconnect() {
	c.t.Helper()
	if err := c.Conn.Close(); err != nil {
		c.t.Fatalf("disconnecting: %v", err)
	}
}

// Wait waits for the session's end and returns its exit status: 0 over telnet,
// and -1 if the connection was closed without one.
func (c *Client) Wait() int {
	c.t.Helper()
	select {
	case <-c.ended:
	case <-time.After(assert.Timeout):
		c.t.Fatalf("the session did not end:\n%s", c.Output())
	}
	if c.Session == nil {
		return 0
	}
	err := c.Session.Wait()
	if exit, ok := errors.AsType[*ssh.ExitError](err); ok {
		return exit.ExitStatus()
	} else if err != nil {
		return -1
	}
	return 0
}
