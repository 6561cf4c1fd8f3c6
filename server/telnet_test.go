package server_test

import (
	"errors"
	"io"
	"net"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"glassbridge/internal/playtest"
)

// Telnet's commands and options, as they are on the wire.
const (
	telnetNOP       = "\xff\xf1"
	telnetIP        = "\xff\xf4"
	telnetAYT       = "\xff\xf6"
	telnetEC        = "\xff\xf7"
	telnetEL        = "\xff\xf8"
	telnetWillEcho  = "\xff\xfb\x01"
	telnetWontEcho  = "\xff\xfc\x01"
	telnetDoEcho    = "\xff\xfd\x01"
	telnetWillTType = "\xff\xfb\x18"
	telnetWontTType = "\xff\xfc\x18"
	telnetDoTType   = "\xff\xfd\x18"
)

func TestTelnetErasesWithoutATerminal(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	for _, mistake := range []string{";\b", ";\x7f", "가" + telnetEC, "wrong" + telnetEL} {
		c := openRaw(t, r.telnet).Type(telnetWontTType + mistake + "3\r\n").Expect(askMove)
		lacks(t, c.Output(), "[ERROR]")
	}
}

func TestTelnetCommandsInTheMiddleOfALine(t *testing.T) {
	t.Parallel()
	c := openRaw(t, startServer(t).telnet).Type(telnetWontTType).Expect(askLength)
	c.Type("1" + telnetAYT).Expect("[Yes]").Send("0").Expect(askMove)
	c.Type("U" + telnetIP).Wait()
	lacks(t, c.Output(), "[ERROR]", "[ O ]")
}

func TestTheScreenIsRepairedAfterAreYouThere(t *testing.T) {
	t.Parallel()
	c := onScreen(startServer(t).telnet).Open(t).See(askLength)
	c.Type(telnetAYT).See("[Yes]")
	c.Type("3").SeeNo("[Yes]").See(askLength).Send("").See(askMove)
}

func TestClientsThatAreNotTerminalsGetLineModeAndNoEcho(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	const atlantis = "\xff\xfa\x18\x00Atlantis\xff\xf0"
	for _, opening := range []string{telnetDoEcho, telnetWontTType + telnetDoEcho, telnetWillTType + telnetDoEcho + atlantis + atlantis} {
		c := openRaw(t, r.telnet).Type(opening + "3\r\n").Expect(askMove)
		contains(t, c.Output(), telnetWontEcho)
		lacks(t, c.Output(), telnetWillEcho, "\x1b")
	}
}

func TestASilentTelnetLinkGetsBytesThatShowNothing(t *testing.T) {
	t.Parallel()
	for opening, nothing := range map[string]string{"": "\x00", telnetWontTType: telnetNOP} {
		r := startServer(t)
		c := openRaw(t, r.telnet).Type(opening + "3\r\n").Expect(askMove + "\r\n")
		before := c.Output()
		playtest.Eventually(t, "output on a silent link", func() bool {
			r.linkClock.Jump(14 * time.Second)
			r.awaitOnline(1)
			return c.Output() != before
		})
		equal(t, strings.ReplaceAll(strings.TrimPrefix(c.Output(), before), nothing, ""), "")
		c.Send("U").Expect("[ O ]")
	}
}

func TestProbesOfTheTelnetPortLeaveNoTrace(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	before := r.log.String()
	for range 10 {
		reset := connectTCP(t, r.telnet).(*net.TCPConn)
		check(t, reset.SetLinger(0)) // as HAProxy ends its checks
		check(t, reset.Close())
		closed := connectTCP(t, r.telnet).(*net.TCPConn)
		check(t, closed.CloseWrite())
		equal(t, awaitClose(t, closed), telnetDoTType)
	}
	equal(t, r.log.String(), before)
}

func TestTheSendCommandsOfARealTelnet(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	c := playtest.OnTerminal(t, exec.Command(playtest.Program(t, "inetutils-telnet", "telnet"), "127.0.0.1", portOf(r.telnet)))
	send := func(command string) {
		c.Type("\x1d").Expect("telnet> ").Send("send " + command)
	}
	c.See(askLength).Type("1").See("> 1")
	send("synch ayt")
	c.Expect("[Yes]")
	c.Send("2").See(askMove, "0/12")
	send("ip")
	c.Wait()
}

// timingOut accepts connections on which TCP gives up when the client closes, or at the first write that holds a word.
type timingOut struct {
	net.Listener
	word string
}

func (l timingOut) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return timingOutConn{conn, l.word}, err
}

type timingOutConn struct {
	net.Conn
	word string
}

func (c timingOutConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if errors.Is(err, io.EOF) || errors.Is(err, syscall.ECONNRESET) {
		err = syscall.ETIMEDOUT
	}
	return n, err
}

func (c timingOutConn) Write(p []byte) (int, error) {
	if strings.Contains(string(p), c.word) {
		return 0, syscall.ETIMEDOUT
	}
	return c.Conn.Write(p)
}

func TestTelnetClientsThatTCPGivesUpOnAreCounted(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	address := r.serve(func(l net.Listener) error { return r.ServeTelnet(timingOut{l, askMove}) })
	client := dial{Address: address, Telnet: true}

	client.Open(t).Expect(askLength).Send("3")
	playtest.Eventually(t, "a stalled client", func() bool { return r.metric(refusals("stalled")) == 1 })
	equal(t, r.metric(refusals("dead_link")), 0)

	client.Open(t).Expect(askLength).Disconnect()
	playtest.Eventually(t, "a dead link", func() bool { return r.metric(refusals("dead_link")) == 1 })
	equal(t, r.metric(refusals("stalled")), 1)
}
