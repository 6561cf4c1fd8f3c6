package e2e

import (
	"io"
	"net"
	"os/exec"
	"runtime"
	"testing"

	"github.com/pires/go-proxyproto"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/server"
)

func behindProxies(t *testing.T, list string) rig.Option {
	proxies, err := server.ParseNetworks(list)
	assert.NoError(t, err)
	return func(c *server.Config) { c.ProxyProtocol = proxies }
}

// proxyHeader says that a client at this address connected to 203.0.113.1.
func proxyHeader(t *testing.T, version byte, address string) string {
	source := &net.TCPAddr{IP: net.ParseIP(address), Port: 4321}
	destination := &net.TCPAddr{IP: net.ParseIP("203.0.113.1"), Port: 22}
	header, err := proxyproto.HeaderProxyFromAddrs(version, source, destination).Format()
	assert.NoError(t, err)
	return string(header)
}

// startingWith makes a client send some bytes before all else.
func startingWith(first string, d client.Dial) client.Dial {
	d.Through = func(conn net.Conn) net.Conn {
		_, _ = io.WriteString(conn, first) // the client's own first step fails too
		return conn
	}
	return d
}

func TestAProxysHeaderCountsForLimitsBansAndLogs(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, behindProxies(t, "127.0.0.0/8"), func(c *server.Config) { c.MaxPerAddress = 1 })
	startingWith(proxyHeader(t, 1, "192.0.2.1"), r.SSH).Open(t).Expect(rig.AskLength)
	startingWith(proxyHeader(t, 2, "2001:db8::2"), r.SSH).Open(t).Expect(rig.AskLength)
	startingWith(proxyHeader(t, 1, "192.0.2.3")+"3\r\nU\r\n", r.Telnet).Open(t).Expect("[ O ]")
	startingWith(proxyHeader(t, 2, "192.0.2.4")+"/host race\r\n", r.Telnet).Open(t).Expect("@203.0.113.1")
	assert.Contains(t, r.Log.String(), "192.0.2.1:4321", "[2001:db8::2]:4321", "192.0.2.3:4321", "192.0.2.4:4321")

	startingWith(proxyHeader(t, 2, "192.0.2.1"), r.Telnet).Open(t).Expect("Too many connections from your address")
	rig.Succeeds(t, startingWith(proxyHeader(t, 2, "192.0.2.5"), r.Admin), "admin ban 198.51.100.0/24")
	startingWith(proxyHeader(t, 1, "198.51.100.9"), r.Telnet).Open(t).Expect("You are banned")
	assert.Lacks(t, r.Log.String(), "127.0.0.1")
}

func TestAHeaderFromElsewhereIsNotTrusted(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, behindProxies(t, "192.0.2.200"))
	forged := proxyHeader(t, 1, "192.0.2.1")
	setAdmins(r, authorizedLine(`from="192.0.2.1"`, r.Admin))
	rig.Fails(t, startingWith(forged, r.Admin), "admin bans", 2, "")
	startingWith(forged, r.Telnet).Open(t).Expect("[ERROR]")
	assert.Lacks(t, r.Log.String(), "192.0.2.1:")
}

func TestAProxyMustSendAHeaderInTime(t *testing.T) {
	t.Parallel()
	const why = "must start with a PROXY header"
	r := rig.Start(t, behindProxies(t, "127.0.0.1"))
	for _, wrong := range []string{"3\r\n", "PROXY TCP4 nonsense\r\n"} {
		startingWith(wrong, r.Telnet).Open(t).Expect(why).Wait()
	}
	assert.Contains(t, runProgram(openSSH(r, t, "ssh", "127.0.0.1"), "").Stderr, why)

	// These hold up nobody who comes after them.
	silent := r.Telnet.Open(t)
	unfinished := startingWith("PROXY TCP4 192.", r.Telnet).Open(t)
	startingWith(proxyHeader(t, 2, "192.0.2.1"), r.Telnet).Open(t).Expect(rig.AskLength)
	assert.Eventually(t, "both timeouts", func() bool {
		r.Clock.Jump(headerTimeout)
		return r.Log.Count("no valid PROXY header") == 5
	})
	silent.Expect(why).Wait()
	unfinished.Expect(why).Wait()
	assert.Equal(t, r.Metric(rig.Refusals("proxy_header")), 5)
}

func TestHealthChecksAreNotLoggedEvenOnAFullServer(t *testing.T) {
	t.Parallel()
	const local = "\r\n\r\n\x00\r\nQUIT\n\x20\x00\x00\x00"
	r := rig.Start(t, behindProxies(t, "127.0.0.1"), func(c *server.Config) { c.MaxSessions = 1 })
	startingWith(proxyHeader(t, 2, "192.0.2.1"), r.Telnet).Open(t).Expect(rig.AskLength)
	for _, d := range []client.Dial{r.SSH, r.Telnet} {
		for _, header := range []string{"", local, "PROXY UNKNOWN\r\n"} {
			conn := rig.ConnectTCP(t, d)
			_, err := io.WriteString(conn, header)
			assert.NoError(t, err)
			assert.NoError(t, conn.(*net.TCPConn).CloseWrite())
			rig.AwaitClose(t, conn)
		}
	}
	assert.Lacks(t, r.Log.String(), "127.0.0.1")
}

func TestThroughHAProxy(t *testing.T) {
	t.Parallel()
	haproxy := client.Program(t, "haproxy", "/usr/sbin/haproxy")
	if runtime.GOOS != "linux" {
		t.Skip("the player needs a second loopback address")
	}
	r := rig.Start(t, behindProxies(t, "127.0.0.1"), func(c *server.Config) {
		c.PublicHost = "play.example.org"
		c.PublicSSHPort = 2022
		c.PublicTelnetPort = 2023
	})
	overSSH := client.Dial{Address: client.FreeAddress(t), From: net.IPv4(127, 0, 0, 7)}
	overTelnet := client.Dial{Address: client.FreeAddress(t), From: net.IPv4(127, 0, 0, 8), Telnet: true}
	cmd := exec.Command(haproxy, "-db", "-f", rig.Path("deploy/haproxy.cfg"))
	cmd.Env = []string{
		"PLAY_SSH_PUBLIC=" + overSSH.Address, "PLAY_SSH_GAME=" + r.SSH.Address,
		"PLAY_TELNET_PUBLIC=" + overTelnet.Address, "PLAY_TELNET_GAME=" + r.Telnet.Address,
		"PLAY_MAX_CONNECTIONS=50",
	}
	client.RunServer(t, cmd, overTelnet.Address)

	overSSH.Open(t).Send("/host race").Expect("ssh -p 2022 ", "@play.example.org", "telnet play.example.org 2023")
	assert.Contains(t, overTelnet.Run(t, "", "3\nU\nU\nU\n").Stdout, rig.Won)
	assert.Contains(t, r.Log.String(), "address=127.0.0.7:", "address=127.0.0.8:")

	admin := client.Dial{Address: overSSH.Address, Key: r.Admin.Key, From: net.IPv4(127, 0, 0, 9)}
	rig.Succeeds(t, admin, "admin ban 127.0.0.8")
	overTelnet.Open(t).Expect("You are banned")
	assert.Lacks(t, r.Log.String(), "PROXY header")
}
