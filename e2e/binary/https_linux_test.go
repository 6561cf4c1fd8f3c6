package binary

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/coder/websocket"
	"golang.org/x/net/dns/dnsmessage"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
)

const domain = "play.test"

// authority is Pebble, an ACME server for tests. It resolves every name to
// loopback, and really checks the challenges there.
type authority struct {
	t       *testing.T
	dir     string
	address string
	trusted *http.Transport // trusts Pebble's own certificate
	// The addresses at which it expects the game.
	https, web string
}

func newAuthority(t *testing.T) *authority {
	a := &authority{t: t, dir: t.TempDir(), address: client.FreeAddress(t), https: client.FreeAddress(t), web: client.FreeAddress(t)}
	a.trusted = client.WriteCertificate(t, a.dir)
	return a
}

func (a *authority) start() (stop func()) {
	port := func(address string) uint16 { return netip.MustParseAddrPort(address).Port() }
	config := fmt.Sprintf(`{"pebble": {"listenAddress": %q, "certificate": "certificate.pem", "privateKey": "key.pem",
		"managementListenAddress": %q, "tlsPort": %d, "httpPort": %d}}`, a.address, a.management(), port(a.https), port(a.web))
	assert.NoError(a.t, os.WriteFile(filepath.Join(a.dir, "pebble.json"), []byte(config), 0o600))
	cmd := exec.Command(client.Program(a.t, "pebble"), "-config", "pebble.json", "-dnsserver", serveLoopbackDNS(a.t))
	cmd.Dir = a.dir
	cmd.Env = []string{"PEBBLE_VA_NOSLEEP=1", "PEBBLE_AUTHZREUSE=0"}
	return client.RunServer(a.t, cmd, a.address)
}

// management is Pebble's second listener, on the same port of another loopback address.
func (a *authority) management() string {
	return strings.Replace(a.address, "127.0.0.1", "127.0.0.2", 1)
}

// browser trusts what Pebble has issued, and finds the domain on loopback.
func (a *authority) browser() *http.Client {
	trusting := a.trusted.Clone()
	trusting.TLSClientConfig.ServerName = "127.0.0.1"
	response, err := (&http.Client{Transport: trusting}).Get("https://" + a.management() + "/roots/0")
	assert.NoError(a.t, err)
	defer response.Body.Close()
	root, err := io.ReadAll(response.Body)
	assert.NoError(a.t, err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(root)
	jar, err := cookiejar.New(nil)
	assert.NoError(a.t, err)
	return &http.Client{Jar: jar, Transport: &http.Transport{
		TLSClientConfig:   &tls.Config{RootCAs: roots},
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, strings.Replace(address, domain, "127.0.0.1", 1))
		},
	}}
}

// serve starts the game with this authority, and with no other.
func (a *authority) serve(data string, args ...string) *running {
	cmd := program(a.t, append([]string{
		"--data", data, "--ssh", "127.0.0.1:0", "--telnet", "off", "--web", a.web, "--https", a.https,
		"--domain", domain, "--public-host", "127.0.0.1", "--acme-directory", "https://" + a.address + "/dir",
	}, args...)...)
	cmd.Env = append(cmd.Env, "SSL_CERT_FILE="+filepath.Join(a.dir, "certificate.pem"))
	return launch(a.t, cmd)
}

func (a *authority) site() string {
	return "https://" + strings.Replace(a.https, "127.0.0.1", domain, 1)
}

func serveLoopbackDNS(t *testing.T) (address string) {
	conn, err := net.ListenPacket("udp", "127.0.0.1:0")
	assert.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	go func() {
		packet := make([]byte, 1500)
		for {
			n, from, err := conn.ReadFrom(packet)
			var message dnsmessage.Message
			if err != nil || message.Unpack(packet[:n]) != nil {
				return
			}
			message.Response = true
			message.Authoritative = true
			if question := message.Questions[0]; question.Type == dnsmessage.TypeA {
				message.Answers = []dnsmessage.Resource{{
					Header: dnsmessage.ResourceHeader{Name: question.Name, Class: question.Class},
					Body:   &dnsmessage.AResource{A: [4]byte{127, 0, 0, 1}},
				}}
			}
			answer, _ := message.Pack() // if it is missing, the challenge fails
			_, _ = conn.WriteTo(answer, from)
		}
	}()
	return conn.LocalAddr().String()
}

// visit loads a page that must exist. The body of the response is closed.
func visit(t *testing.T, browser *http.Client, link string) *http.Response {
	t.Helper()
	response, err := browser.Get(link)
	assert.NoError(t, err)
	assert.NoError(t, response.Body.Close())
	assert.Equal(t, response.StatusCode, http.StatusOK)
	return response
}

//nolint:bodyclose // visit closes it
func TestADomainGetsACertificateAndKeepsIt(t *testing.T) {
	t.Parallel()
	ca := newAuthority(t)
	stopCA := ca.start()
	data := sampleData(t)
	game := ca.serve(data, "--web", "off") // so that only the TLS challenge can work
	game.log.Await(t, "certificate ready")
	assert.Contains(t, game.log.String(), "terms of service")
	assert.Lacks(t, game.log.String(), "plain http")

	browser := ca.browser()
	first := visit(t, browser, ca.site())
	assert.Contains(t, first.Header.Get("Set-Cookie"), "Secure")
	socket := client.OpenSocket(t, ca.site()+"/ws", &websocket.DialOptions{HTTPClient: browser})
	assert.Equal(t, socket.AwaitPrompt("length").Player.Guest, false)
	socket.Send("3")
	assert.Equal(t, rig.Cross(socket).Game.Success, true)
	room := socket.Send("/host race").Room
	assert.Equal(t, room.Link, ca.site()+"/r/"+room.Code)

	// A restart needs no authority, and nor does a restore on another machine.
	stopCA()
	backup := filepath.Join(t.TempDir(), "backup")
	runsWith(t, 0, "backup", "--full", "--data", data, backup)
	restored := t.TempDir()
	runsWith(t, 0, "restore", "--data", restored, backup)
	for _, dir := range []string{data, restored} {
		game.kill()
		game = ca.serve(dir)
		again := visit(t, browser, "http://"+ca.web+"/top?lang=en")
		assert.Equal(t, again.Request.URL.String(), ca.site()+"/top?lang=en")
		assert.Equal(t, again.TLS.PeerCertificates[0].Equal(first.TLS.PeerCertificates[0]), true)
	}
}

func TestTheChallengeAlsoWorksOverPlainHTTP(t *testing.T) {
	t.Parallel()
	ca := newAuthority(t)
	ca.start()
	ca.serve(sampleData(t), "--https", "127.0.0.1:0").log.Await(t, "certificate ready")
}

func TestWithoutACertificateSSHWorksAndTheLogSaysWhy(t *testing.T) {
	t.Parallel()
	ca := newAuthority(t) // never started
	game := ca.serve(sampleData(t))
	game.log.Await(t, "no certificate")
	assert.Contains(t, game.log.String(), "connection refused", "must point to this machine")
	game.ssh.Open(t).Send("3").Cross()
	_, err := tls.Dial("tcp", ca.https, &tls.Config{ServerName: domain})
	assert.Contains(t, fmt.Sprint(err), "tls: internal error")

	assert.NoError(t, game.cmd.Process.Signal(syscall.SIGTERM))
	assert.NoError(t, game.cmd.Wait())
}

func TestAnAuthorityThatHangsDoesNotDelayAStop(t *testing.T) {
	t.Parallel()
	ca := newAuthority(t)
	silent, err := net.Listen("tcp", ca.address)
	assert.NoError(t, err)
	defer silent.Close()
	game := ca.serve(sampleData(t))
	conn, err := silent.Accept()
	assert.NoError(t, err)
	defer conn.Close()
	assert.NoError(t, game.cmd.Process.Signal(syscall.SIGTERM))
	assert.NoError(t, game.cmd.Wait())
	assert.Lacks(t, game.log.String(), "no certificate")
}
