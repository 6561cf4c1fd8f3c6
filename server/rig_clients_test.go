package server_test

import (
	"errors"
	"io"
	"net"
	"os"
	"regexp"
	"testing"
	"time"

	"glassbridge/internal/playtest"
)

type (
	dial   = playtest.Dial
	client = playtest.Client
)

// What the server says and what a player types.
const (
	greeting  = "다리 건너기 게임을 시작합니다."
	askLength = "다리의 길이를 입력해주세요."
	askMove   = "이동할 칸을 선택해주세요. (위: U, 아래: D)"
	askRetry  = "게임을 다시 시도할지 여부를 입력해주세요. (재시도: R, 종료: Q)"
	askAgain  = "한 판 더 할까요?"
	won       = "게임 성공 여부: 성공"
	lost      = "게임 성공 여부: 실패"

	enterScreen = "\x1b[?1049h"
	leaveScreen = "\x1b[?7h\x1b[?2004l\x1b[?25h\x1b[?1049l"

	up        = playtest.ArrowUp
	down      = playtest.ArrowDown
	backspace = "\x7f"
	ctrlC     = "\x03"
	ctrlD     = "\x04"
	ctrlU     = "\x15"
)

// onScreen gives a client a terminal of 80×24. Without one, it is in line mode.
func onScreen(d dial) dial { return onScreenOfSize(d, 80, 24) }

func onScreenOfSize(d dial, width, height int) dial {
	d.Term = "xterm-256color"
	d.Width = width
	d.Height = height
	return d
}

// onDumbTerminal gives a client a terminal that cannot draw, which means plain mode.
func onDumbTerminal(d dial) dial {
	d.Term = "dumb"
	return d
}

// asUser is `ssh user@host`.
func asUser(user string, d dial) dial {
	d.User = user
	return d
}

// withCommand is `ssh host command`.
func withCommand(command string, d dial) dial {
	d.Command = command
	return d
}

// openStalling opens a client whose socket can be told to stop reading.
func openStalling(t *testing.T, d dial) (*client, *playtest.StallingConn) {
	t.Helper()
	socket := &playtest.StallingConn{}
	d.Through = socket.Wrap
	return d.Open(t), socket
}

// connectTCP opens a bare connection, which speaks neither SSH nor telnet.
func connectTCP(t *testing.T, d dial) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", d.Address)
	check(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	check(t, conn.SetDeadline(time.Now().Add(playtest.Timeout)))
	return conn
}

// awaitClose returns what the server says until it closes conn.
func awaitClose(t *testing.T, conn net.Conn) string {
	t.Helper()
	said, err := io.ReadAll(conn)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatal("the connection stayed open")
	}
	return string(said)
}

// lastMap returns the upper row of the last map that a client in line mode has got.
func lastMap(c *client) string {
	rows := regexp.MustCompile(`\[ [ OX|]+\]`).FindAllString(c.Output(), -1)
	return rows[len(rows)-2]
}

func portOf(d dial) string {
	_, port, _ := net.SplitHostPort(d.Address)
	return port
}

// openRaw is connectTCP for a client that records every byte and answers none.
func openRaw(t *testing.T, d dial) *client {
	t.Helper()
	conn := connectTCP(t, d)
	return d.Follow(t, &playtest.Wire{Reader: conn, Writer: conn, Conn: conn})
}
