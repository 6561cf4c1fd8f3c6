package server_test

import (
	"io"
	"net"
	"os"
	"os/exec"
	"runtime"
	"testing"

	"github.com/pires/go-proxyproto"

	"glassbridge/internal/playtest"
	"glassbridge/server"
)

func behindProxies(t *testing.T, list string) option {
	proxies, err := server.ParseNetworks(list)
	check(t, err)
	return func(c *server.Config) { c.ProxyProtocol = proxies }
}

// proxyHeader says that a client at this address connected to 203.0.113.1.
func proxyHeader(t *testing.T, version byte, address string) string {
	source := &net.TCPAddr{IP: net.ParseIP(address), Port: 4321}
	destination := &net.TCPAddr{IP: net.ParseIP("203.0.113.1"), Port: 22}
	header, err := proxyproto.HeaderProxyFromAddrs(version, source, destination).Format()
	check(t, err)
	return string(header)
}

// startingWith makes a client send some bytes before all else.
func startingWith(first string, d dial) dial {
	d.Through = func(conn net.Conn) net.Conn {
		_, _ = io.WriteString(conn, first) // the client's own first step fails too
		return conn
	}
	return d
}

func TestAProxysHeaderCountsForLimitsBansAndLogs(t *testing.T) {
	t.Parallel()
	r := startServer(t, behindProxies(t, "127.0.0.0/8"), func(c *server.Config) { c.MaxPerAddress = 1 })
	startingWith(proxyHeader(t, 1, "192.0.2.1"), r.ssh).Open(t).Expect(askLength)
	startingWith(proxyHeader(t, 2, "2001:db8::2"), r.ssh).Open(t).Expect(askLength)
	startingWith(proxyHeader(t, 1, "192.0.2.3")+"3\r\nU\r\n", r.telnet).Open(t).Expect("[ O ]")
	startingWith(proxyHeader(t, 2, "192.0.2.4")+"/host race\r\n", r.telnet).Open(t).Expect("@203.0.113.1")
	contains(t, r.log.String(), "192.0.2.1:4321", "[2001:db8::2]:4321", "192.0.2.3:4321", "192.0.2.4:4321")

	startingWith(proxyHeader(t, 2, "192.0.2.1"), r.telnet).Open(t).Expect("Too many connections from your address")
	succeeds(t, startingWith(proxyHeader(t, 2, "192.0.2.5"), r.admin), "admin ban 198.51.100.0/24")
	startingWith(proxyHeader(t, 1, "198.51.100.9"), r.telnet).Open(t).Expect("You are banned")
	lacks(t, r.log.String(), "127.0.0.1")
}

func TestAHeaderFromElsewhereIsNotBelieved(t *testing.T) {
	t.Parallel()
	r := startServer(t, behindProxies(t, "192.0.2.200"))
	forged := proxyHeader(t, 1, "192.0.2.1")
	r.setAdmins(authorizedLine(`from="192.0.2.1"`, r.admin))
	fails(t, startingWith(forged, r.admin), "admin bans", 2, "")
	startingWith(forged, r.telnet).Open(t).Expect("[ERROR]")
	lacks(t, r.log.String(), "192.0.2.1:")
}

func TestAProxyMustSendAHeaderInTime(t *testing.T) {
	t.Parallel()
	const why = "must start with a PROXY header"
	r := startServer(t, behindProxies(t, "127.0.0.1"))
	for _, wrong := range []string{"3\r\n", "PROXY TCP4 nonsense\r\n"} {
		startingWith(wrong, r.telnet).Open(t).Expect(why).Wait()
	}
	contains(t, runProgram(r.openSSH(t, "ssh", "127.0.0.1"), "").Stderr, why)

	// These hold up nobody who comes after them.
	silent := r.telnet.Open(t)
	unfinished := startingWith("PROXY TCP4 192.", r.telnet).Open(t)
	startingWith(proxyHeader(t, 2, "192.0.2.1"), r.telnet).Open(t).Expect(askLength)
	playtest.Eventually(t, "both timeouts", func() bool {
		r.clock.Jump(server.HeaderTimeout)
		return r.log.Count("no valid PROXY header") == 5
	})
	silent.Expect(why).Wait()
	unfinished.Expect(why).Wait()
	equal(t, r.metric(refusals("proxy_header")), 5)
}

func TestHealthChecksAreNotLoggedEvenOnAFullServer(t *testing.T) {
	t.Parallel()
	const local = "\r\n\r\n\x00\r\nQUIT\n\x20\x00\x00\x00"
	r := startServer(t, behindProxies(t, "127.0.0.1"), func(c *server.Config) { c.MaxSessions = 1 })
	startingWith(proxyHeader(t, 2, "192.0.2.1"), r.telnet).Open(t).Expect(askLength)
	for _, d := range []dial{r.ssh, r.telnet} {
		for _, header := range []string{"", local, "PROXY UNKNOWN\r\n"} {
			conn := connectTCP(t, d)
			_, err := io.WriteString(conn, header)
			check(t, err)
			check(t, conn.(*net.TCPConn).CloseWrite())
			awaitClose(t, conn)
		}
	}
	lacks(t, r.log.String(), "127.0.0.1")
}

func TestThroughHAProxy(t *testing.T) {
	t.Parallel()
	haproxy := playtest.Program(t, "haproxy", "/usr/sbin/haproxy")
	if runtime.GOOS != "linux" {
		t.Skip("the player needs a second loopback address")
	}
	r := startServer(t, behindProxies(t, "127.0.0.1"), func(c *server.Config) {
		c.PublicHost = "play.example.org"
		c.PublicSSHPort = 2022
		c.PublicTelnetPort = 2023
	})
	cmd := exec.Command(haproxy, "-db", "-f", "../deploy/haproxy.cfg")
	cmd.Env = []string{
		"PLAY_SSH_PUBLIC=fd@3", "PLAY_SSH_GAME=" + r.ssh.Address,
		"PLAY_TELNET_PUBLIC=fd@4", "PLAY_TELNET_GAME=" + r.telnet.Address,
		"PLAY_MAX_CONNECTIONS=50",
	}
	cmd.Stderr = os.Stderr
	// HAProxy inherits ports that are open already, so no other test can take them.
	publicAddress := func() string {
		listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
		check(t, err)
		defer listener.Close()
		file, err := listener.File()
		check(t, err)
		t.Cleanup(func() { _ = file.Close() })
		cmd.ExtraFiles = append(cmd.ExtraFiles, file)
		return listener.Addr().String()
	}
	overSSH := dial{Address: publicAddress(), From: net.IPv4(127, 0, 0, 7)}
	overTelnet := dial{Address: publicAddress(), From: net.IPv4(127, 0, 0, 8), Telnet: true}
	check(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill() // it may have ended already
		_ = cmd.Wait()
	})

	overSSH.Open(t).Send("/host race").Expect("ssh -p 2022 ", "@play.example.org", "telnet play.example.org 2023")
	contains(t, overTelnet.Run(t, "", "3\nU\nU\nU\n").Stdout, won)
	contains(t, r.log.String(), "address=127.0.0.7:", "address=127.0.0.8:")

	admin := dial{Address: overSSH.Address, Key: r.admin.Key, From: net.IPv4(127, 0, 0, 9)}
	succeeds(t, admin, "admin ban 127.0.0.8")
	overTelnet.Open(t).Expect("You are banned")
	lacks(t, r.log.String(), "PROXY header")
}
