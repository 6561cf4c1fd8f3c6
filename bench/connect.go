//go:build linux

package main

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"

	"github.com/coder/websocket"

	playtest "glassbridge/e2e/client"
)

// perAddress keeps the clients under Glassbridge's default limits, which stay on.
const perAddress = 100

// sourceAddress returns the loopback address that the nth client comes from.
func sourceAddress(n int) net.IP {
	n /= perAddress
	return net.IPv4(127, 1, byte(n/250), byte(1+n%250))
}

// terminalDial describes the nth client of a server, with a key of its own.
func terminalDial(server *process, p protocol, n int) playtest.Dial {
	d := playtest.Dial{Address: server.ssh, From: sourceAddress(n), Key: playtest.NewKey(), User: "player"}
	if p != sshLineMode {
		d.Term = "xterm-256color"
		d.Width = screenWidth
		d.Height = screenHeight
	}
	if p == telnetScreen {
		d.Address = server.telnet
		d.Telnet = true
	}
	return d
}

// terminalConnection is a session over SSH or telnet.
type terminalConnection struct {
	*playtest.Wire
	buffer [4096]byte
}

func connectTerminal(d playtest.Dial) (connection, error) {
	wire, err := d.Connect()
	if err != nil {
		return nil, err
	}
	return &terminalConnection{Wire: wire}, nil
}

func (c *terminalConnection) receive() ([]byte, error) {
	n, err := c.Read(c.buffer[:])
	if n == 0 {
		return nil, err
	}
	if bytes.Contains(c.buffer[:n], []byte("\x1b]11;?")) { // stock asks for the background colour
		_, _ = io.WriteString(c, "\x1b]11;rgb:0000/0000/0000\a\x1b[?62c")
	}
	return c.buffer[:n], nil
}

func (c *terminalConnection) Close() error { return c.Conn.Close() }

// socketConnection is a browser's session. Each write is one message.
type socketConnection struct {
	conn    *websocket.Conn
	message bytes.Buffer
}

// connectSocket loads the page for its cookie, as a browser does, and opens the socket on the same connection.
func connectSocket(server *process, n int, query string) (connection, error) {
	dialer := &net.Dialer{LocalAddr: &net.TCPAddr{IP: sourceAddress(n)}}
	jar, _ := cookiejar.New(nil) // it cannot fail
	browser := &http.Client{Transport: &http.Transport{DialContext: dialer.DialContext}, Jar: jar, Timeout: answerLimit}
	defer browser.CloseIdleConnections()
	if err := download(browser, "http://"+server.web+"/", io.Discard); err != nil {
		return nil, err
	}
	options := &websocket.DialOptions{HTTPClient: browser}
	conn, _, err := websocket.Dial(context.Background(), "ws://"+server.web+"/ws"+query, options) //nolint:bodyclose // the socket owns it
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(-1)
	return &socketConnection{conn: conn}, nil
}

func download(client *http.Client, url string, to io.Writer) error {
	response, err := client.Get(url)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return errors.New(url + ": " + response.Status)
	}
	_, err = io.Copy(to, response.Body)
	return err
}

func (c *socketConnection) receive() ([]byte, error) {
	_, reader, err := c.conn.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	c.message.Reset()
	_, err = c.message.ReadFrom(reader)
	return c.message.Bytes(), err
}

func (c *socketConnection) Write(line []byte) (int, error) {
	return len(line), c.conn.Write(context.Background(), websocket.MessageText, line)
}

func (c *socketConnection) Close() error { return c.conn.CloseNow() }
