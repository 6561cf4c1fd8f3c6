package browser

import (
	"net"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
)

// Network lies between browsers and a server. It keeps its address when the
// server restarts, counts what it carries, and can fail as a phone's network does.
type Network struct {
	listener net.Listener
	carriers sync.WaitGroup
	received atomic.Int64

	mu     sync.Mutex
	server string
	links  []*link
}

// link is one connection through a Network.
type link struct {
	browser, server net.Conn
	losesRequests   atomic.Bool
	losesAnswers    atomic.Bool
}

// NewNetwork leads to a server's address until the test ends.
func NewNetwork(t *testing.T, server string) *Network {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	n := &Network{listener: listener, server: server}
	var accepting sync.WaitGroup
	accepting.Go(n.accept)
	t.Cleanup(func() {
		_ = listener.Close()
		accepting.Wait()
		n.each((*link).close)
		n.carriers.Wait()
	})
	return n
}

// URL returns the site's address, with no last slash.
func (n *Network) URL() string {
	return "http://" + net.JoinHostPort(Host, strconv.Itoa(n.listener.Addr().(*net.TCPAddr).Port))
}

// Received returns how many bytes the server has sent to browsers.
func (n *Network) Received() int { return int(n.received.Load()) }

// LeadTo sends later connections to another address.
func (n *Network) LeadTo(server string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.server = server
}

// Cut closes the present connections.
func (n *Network) Cut() { n.each((*link).close) }

// LoseAnswers lets the present connections reach the server, and carries nothing back.
func (n *Network) LoseAnswers() {
	n.each(func(l *link) { l.losesAnswers.Store(true) })
}

// LoseEverything makes the present connections silent. To both ends they still look open.
func (n *Network) LoseEverything() {
	n.LoseAnswers()
	n.each(func(l *link) { l.losesRequests.Store(true) })
}

func (n *Network) each(do func(*link)) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, l := range n.links {
		do(l)
	}
}

func (n *Network) accept() {
	for {
		browser, err := n.listener.Accept()
		if err != nil {
			return
		}
		n.connect(browser)
	}
}

func (n *Network) connect(browser net.Conn) {
	n.mu.Lock()
	defer n.mu.Unlock()
	server, err := net.Dial("tcp", n.server)
	if err != nil {
		_ = browser.Close()
		return
	}
	l := &link{browser: browser, server: server}
	n.links = append(n.links, l)
	n.carriers.Go(func() { carry(server, browser, &l.losesRequests, new(atomic.Int64)) })
	n.carriers.Go(func() { carry(browser, server, &l.losesAnswers, &n.received) })
}

// carry copies one direction of a link, its end too, for as long as that is not lost.
func carry(to, from net.Conn, lost *atomic.Bool, carried *atomic.Int64) {
	buffer := make([]byte, 32<<10)
	for {
		count, err := from.Read(buffer)
		if !lost.Load() {
			carried.Add(int64(count))
			_, _ = to.Write(buffer[:count]) // the other direction notices a closed connection
		}
		if err != nil {
			break
		}
	}
	if !lost.Load() {
		_ = to.Close()
	}
}

func (l *link) close() {
	_ = l.browser.Close()
	_ = l.server.Close()
}
