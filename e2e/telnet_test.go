package e2e

import (
	"errors"
	"io"
	"net"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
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
	r := rig.Start(t)
	for _, mistake := range []string{";\b", ";\x7f", "가" + telnetEC, "wrong" + telnetEL} {
		c := rig.OpenRaw(t, r.Telnet).Type(telnetWontTType + mistake + "3\r\n").Expect(rig.AskMove)
		assert.Lacks(t, c.Output(), "[ERROR]")
	}
}

func TestTelnetCommandsInTheMiddleOfALine(t *testing.T) {
	t.Parallel()
	c := rig.OpenRaw(t, rig.Start(t).Telnet).Type(telnetWontTType).Expect(rig.AskLength)
	c.Type("1" + telnetAYT).Expect("[Yes]").Send("0").Expect(rig.AskMove)
	c.Type("U" + telnetIP).Wait()
	assert.Lacks(t, c.Output(), "[ERROR]", "[ O ]")
}

func TestTheScreenIsRepairedAfterAreYouThere(t *testing.T) {
	t.Parallel()
	c := rig.OnScreen(rig.Start(t).Telnet).Open(t).See(rig.AskLength)
	c.Type(telnetAYT).See("[Yes]")
	c.Type("3").SeeNo("[Yes]").See(rig.AskLength).Send("").See(rig.AskMove)
}

func TestClientsThatAreNotTerminalsGetLineModeAndNoEcho(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	const atlantis = "\xff\xfa\x18\x00Atlantis\xff\xf0"
	for _, opening := range []string{telnetDoEcho, telnetWontTType + telnetDoEcho, telnetWillTType + telnetDoEcho + atlantis + atlantis} {
		c := rig.OpenRaw(t, r.Telnet).Type(opening + "3\r\n").Expect(rig.AskMove)
		assert.Contains(t, c.Output(), telnetWontEcho)
		assert.Lacks(t, c.Output(), telnetWillEcho, "\x1b")
	}
}

func TestASilentTelnetLinkGetsBytesThatShowNothing(t *testing.T) {
	t.Parallel()
	for opening, nothing := range map[string]string{"": "\x00", telnetWontTType: telnetNOP} {
		r := rig.Start(t)
		c := rig.OpenRaw(t, r.Telnet).Type(opening + "3\r\n").Expect(rig.AskMove + "\r\n")
		before := c.Output()
		assert.Eventually(t, "output on a silent link", func() bool {
			r.NetworkClock.Jump(14 * time.Second)
			r.AwaitOnline(1)
			return c.Output() != before
		})
		assert.Equal(t, strings.ReplaceAll(strings.TrimPrefix(c.Output(), before), nothing, ""), "")
		c.Send("U").Expect("[ O ]")
	}
}

func TestScansOfTheTelnetPortLeaveNoTrace(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	before := r.Log.String()
	for range 10 {
		reset := rig.ConnectTCP(t, r.Telnet).(*net.TCPConn)
		assert.NoError(t, reset.SetLinger(0)) // as HAProxy ends its checks
		assert.NoError(t, reset.Close())
		closed := rig.ConnectTCP(t, r.Telnet).(*net.TCPConn)
		assert.NoError(t, closed.CloseWrite())
		assert.Equal(t, rig.AwaitClose(t, closed), telnetDoTType)
	}
	assert.Equal(t, r.Log.String(), before)
}

func TestTheSendCommandsOfARealTelnet(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	c := client.OnTerminal(t, exec.Command(client.Program(t, "inetutils-telnet", "telnet"), "127.0.0.1", rig.PortOf(r.Telnet)))
	send := func(command string) {
		c.Type("\x1d").Expect("telnet> ").Send("send " + command)
	}
	c.See(rig.AskLength).Type("1").See("> 1")
	send("synch ayt")
	c.Expect("[Yes]")
	c.Send("2").See(rig.AskMove, "0/12")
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
	r := rig.Start(t)
	address := r.Serve(func(l net.Listener) error { return r.ServeTelnet(timingOut{l, rig.AskMove}) })
	client := client.Dial{Address: address, Telnet: true}

	client.Open(t).Expect(rig.AskLength).Send("3")
	assert.Eventually(t, "a stalled client", func() bool { return r.Metric(rig.Refusals("stalled")) == 1 })
	assert.Equal(t, r.Metric(rig.Refusals("dead_link")), 0)

	client.Open(t).Expect(rig.AskLength).Disconnect()
	assert.Eventually(t, "a dead link", func() bool { return r.Metric(rig.Refusals("dead_link")) == 1 })
	assert.Equal(t, r.Metric(rig.Refusals("stalled")), 1)
}
