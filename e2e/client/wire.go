// Package client plays the game through real sockets, for the tests, the
// benchmark and the pictures in the documentation.
package client

import (
	"bufio"
	"crypto/ed25519"
	"errors"
	"io"
	"net"
	"strings"
	"time"

	"golang.org/x/crypto/ssh"

	"glassbridge/e2e/assert"
)

// Dial describes a client.
type Dial struct {
	Address string
	From    net.IP // another loopback address to come from, where the system has one
	Telnet  bool
	Key     ssh.Signer // nil for a guest
	User    string
	Command string
	// Term names the terminal. If it is empty there is none: no PTY, or netcat.
	Term          string
	Width, Height int
	Env           map[string]string
	// Through, if set, stands between the client and its socket.
	Through func(net.Conn) net.Conn
}

// Wire is an open session. Reading it gives the server's text.
type Wire struct {
	io.Reader
	io.Writer
	Conn    net.Conn
	SSH     *ssh.Client // nil for telnet
	Session *ssh.Session
	Stderr  strings.Builder // complete once the session has been waited for
}

// NewKey returns a new player's key.
func NewKey() ssh.Signer {
	_, private, _ := ed25519.GenerateKey(nil) // the system's generator does not fail
	signer, _ := ssh.NewSignerFromKey(private)
	return signer
}

// Connect opens a session.
func (d Dial) Connect() (*Wire, error) {
	dialer := net.Dialer{Timeout: assert.Timeout}
	if d.From != nil {
		dialer.LocalAddr = &net.TCPAddr{IP: d.From}
	}
	conn, err := dialer.Dial("tcp", d.Address)
	if err != nil {
		return nil, err
	}
	if d.Through != nil {
		conn = d.Through(conn)
	}
	w := &Wire{Conn: conn, Writer: conn}
	if d.Telnet {
		w.Reader = &telnetReader{in: bufio.NewReader(conn), wire: w, dial: d}
		return w, nil
	}
	w.SSH, err = d.Handshake(conn)
	if err == nil {
		err = d.OpenSession(w)
	}
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return w, nil
}

// Handshake logs in on conn and opens no session.
func (d Dial) Handshake(conn net.Conn) (*ssh.Client, error) {
	auth := ssh.KeyboardInteractive(func(_, _ string, questions []string, _ []bool) ([]string, error) {
		if len(questions) > 0 {
			return nil, errors.New("the server asked a question")
		}
		return nil, nil
	})
	if d.Key != nil {
		auth = ssh.PublicKeys(d.Key)
	}
	_ = conn.SetDeadline(time.Now().Add(assert.Timeout))
	defer conn.SetDeadline(time.Time{}) //nolint:errcheck // fails only if it is closed
	c, channels, requests, err := ssh.NewClientConn(conn, d.Address, &ssh.ClientConfig{
		User: d.User, Auth: []ssh.AuthMethod{auth},
		HostKeyCallback:   ssh.InsecureIgnoreHostKey(), //nolint:gosec // the server is our own, on loopback
		HostKeyAlgorithms: []string{ssh.KeyAlgoED25519},
	})
	if err != nil {
		return nil, err
	}
	return ssh.NewClient(c, channels, requests), nil
}

// OpenSession starts a session on w.SSH.
func (d Dial) OpenSession(w *Wire) error {
	session, err := w.SSH.NewSession()
	if err != nil {
		return err
	}
	w.Session = session
	w.Session.Stderr = &w.Stderr
	w.Reader, _ = w.Session.StdoutPipe() // these fail only after the start
	w.Writer, _ = w.Session.StdinPipe()
	for name, value := range d.Env {
		err = errors.Join(err, w.Session.Setenv(name, value))
	}
	if d.Term != "" {
		err = errors.Join(err, w.Session.RequestPty(d.Term, d.Height, d.Width, nil))
	}
	if d.Command != "" {
		return errors.Join(err, w.Session.Start(d.Command))
	}
	return errors.Join(err, w.Session.Shell())
}

// Resize reports a new window size.
func (w *Wire) Resize(width, height int) error {
	if w.Session != nil {
		return w.Session.WindowChange(height, width)
	}
	_, err := w.Conn.Write([]byte{iac, sb, naws, byte(width >> 8), byte(width), byte(height >> 8), byte(height), iac, se})
	return err
}

// RoundTrip returns once an SSH server has taken in all that was sent before, so
// that what is sent next reaches it apart.
func (w *Wire) RoundTrip() error {
	_, _, err := w.SSH.SendRequest("keepalive@openssh.com", true, nil)
	return err
}

// EndInput sends the end of input and keeps reading.
func (w *Wire) EndInput() error {
	if tcp, ok := w.Writer.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return w.Writer.(io.Closer).Close()
}
