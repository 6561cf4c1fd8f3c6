package rig

import (
	"errors"
	"io"
	"net"
	"os"
	"regexp"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
)

// What the server says and what a player types.
const (
	Greeting  = "다리 건너기 게임을 시작합니다."
	AskLength = "다리의 길이를 입력해주세요."
	AskMove   = "이동할 칸을 선택해주세요. (위: U, 아래: D)"
	AskRetry  = "게임을 다시 시도할지 여부를 입력해주세요. (재시도: R, 종료: Q)"
	AskAgain  = "한 판 더 할까요?"
	Won       = "게임 성공 여부: 성공"
	Lost      = "게임 성공 여부: 실패"

	EnterScreen = "\x1b[?1049h"
	LeaveScreen = "\x1b[?1049l"

	Up        = client.ArrowUp
	Down      = client.ArrowDown
	Backspace = "\x7f"
	CtrlC     = "\x03"
	CtrlD     = "\x04"
	CtrlU     = "\x15"
)

// OnScreen gives a client a terminal of 80×24. Without one, it is in line mode.
func OnScreen(d client.Dial) client.Dial { return OnScreenOfSize(d, 80, 24) }

// OnScreenOfSize is OnScreen with another size.
func OnScreenOfSize(d client.Dial, width, height int) client.Dial {
	d.Term = "xterm-256color"
	d.Width = width
	d.Height = height
	return d
}

// OnDumbTerminal gives a client a terminal that cannot draw, which means plain mode.
func OnDumbTerminal(d client.Dial) client.Dial {
	d.Term = "dumb"
	return d
}

// AsUser is `ssh user@host`.
func AsUser(user string, d client.Dial) client.Dial {
	d.User = user
	return d
}

// WithCommand is `ssh host command`.
func WithCommand(command string, d client.Dial) client.Dial {
	d.Command = command
	return d
}

// OpenStalling opens a client whose socket can be told to stop reading.
func OpenStalling(t *testing.T, d client.Dial) (*client.Client, *client.StallingConn) {
	t.Helper()
	socket := &client.StallingConn{}
	d.Through = socket.Wrap
	return d.Open(t), socket
}

// ConnectTCP opens a bare connection, which speaks neither SSH nor telnet.
func ConnectTCP(t *testing.T, d client.Dial) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", d.Address)
	assert.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	assert.NoError(t, conn.SetDeadline(time.Now().Add(assert.Timeout)))
	return conn
}

// AwaitClose returns what the server says until it closes conn.
func AwaitClose(t *testing.T, conn net.Conn) string {
	t.Helper()
	said, err := io.ReadAll(conn)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatal("the connection stayed open")
	}
	return string(said)
}

// LastMap returns the upper row of the last map that a client in line mode has got.
func LastMap(c *client.Client) string {
	rows := regexp.MustCompile(`\[ [ OX|]+\]`).FindAllString(c.Output(), -1)
	return rows[len(rows)-2]
}

// PortOf returns the port that a client connects to.
func PortOf(d client.Dial) string {
	_, port, _ := net.SplitHostPort(d.Address)
	return port
}

// OpenRaw is connectTCP for a client that records every byte and answers none.
func OpenRaw(t *testing.T, d client.Dial) *client.Client {
	t.Helper()
	conn := ConnectTCP(t, d)
	return d.Follow(t, &client.Wire{Reader: conn, Writer: conn, Conn: conn})
}
