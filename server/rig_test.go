package server_test

import (
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"
	"golang.org/x/crypto/ssh"

	"glassbridge/game"
	"glassbridge/internal/browsertest"
	"glassbridge/internal/clock/clocktest"
	"glassbridge/internal/playtest"
	"glassbridge/server"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(browsertest.Main{M: m}) }

// rig is a running server, and the ways to reach it.
type rig struct {
	*server.Server
	t         *testing.T
	config    server.Config
	clock     *clocktest.Clock
	linkClock *clocktest.Clock // times the search for dead and stalled connections
	log       *playtest.Log
	ssh       dial // a guest
	telnet    dial
	web       string // the address of the pages
	admin     dial
	serving   sync.WaitGroup
}

// option changes a server's configuration before it starts.
type option = func(*server.Config)

// startServer runs a server until the test ends. Its clock starts at noon on
// 2026-12-25 in Seoul. Unless an option says otherwise, the upper pane always holds.
func startServer(t *testing.T, options ...option) *rig {
	t.Helper()
	seoul := time.FixedZone("KST", 9*60*60)
	noon := time.Date(2026, 12, 25, 12, 0, 0, 0, seoul)
	r := &rig{
		t:         t,
		config:    server.DefaultConfig(),
		clock:     clocktest.New(noon),
		linkClock: clocktest.New(noon),
		log:       &playtest.Log{},
		admin:     dial{Key: playtest.NewKey()},
	}
	r.config.DataDir = t.TempDir()
	r.config.Timezone = seoul
	r.config.Generator = cycle(1)
	r.config.Logger = slog.New(slog.NewTextHandler(r.log, nil))
	r.config.AdminKeys = filepath.Join(t.TempDir(), "admins")
	r.config.SetClocks(r.clock, r.linkClock)
	check(t, os.WriteFile(r.config.AdminKeys, ssh.MarshalAuthorizedKey(r.admin.Key.PublicKey()), 0o600))
	copyFixture(t, r.config.DataDir, "ssh_host_ed25519_key", "ssh_host_rsa_key") // making an RSA key is slow
	for _, apply := range options {
		apply(&r.config)
	}
	r.listen()
	t.Cleanup(r.stop)
	return r
}

func copyFixture(t *testing.T, dir string, names ...string) {
	t.Helper()
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join("testdata", "format1", name))
		check(t, err)
		check(t, os.WriteFile(filepath.Join(dir, name), data, 0o600))
	}
}

func (r *rig) listen() {
	r.t.Helper()
	var err error
	r.Server, err = server.New(r.config)
	check(r.t, err)
	r.ssh = dial{Address: r.serve(r.ServeSSH)}
	r.telnet = dial{Address: r.serve(r.ServeTelnet), Telnet: true}
	r.web = r.serve(r.ServeWeb)
	r.admin.Address = r.ssh.Address
}

// serve runs one of the server's Serve methods on a free port, and returns its address.
func (r *rig) serve(method func(net.Listener) error) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(r.t, err)
	r.serving.Go(func() {
		if err := method(listener); !errors.Is(err, server.ErrClosed) {
			r.t.Errorf("serving ended with %v", err)
		}
	})
	return listener.Addr().String()
}

func (r *rig) stop() {
	check(r.t, r.Close())
	r.serving.Wait()
}

// restart starts a new server on the same data and new ports, and points the given SSH clients at it.
func (r *rig) restart(clients ...*dial) {
	r.stop()
	r.listen()
	for _, d := range clients {
		d.Address = r.ssh.Address
	}
}

// newPlayer returns an SSH client with a key of its own.
func (r *rig) newPlayer() dial { return dial{Address: r.ssh.Address, Key: playtest.NewKey()} }

func (r *rig) newPlayerNamed(name string) dial {
	r.t.Helper()
	player := r.newPlayer()
	succeeds(r.t, player, "name "+name)
	return player
}

// awaitOnline asks `who` until it counts that many sessions besides the one that asks.
func (r *rig) awaitOnline(sessions int) {
	r.t.Helper()
	playtest.Eventually(r.t, strconv.Itoa(sessions)+" sessions online", func() bool {
		return whoOf(r.t, r.newPlayer()).Online == sessions+1
	})
}

// get requests a path from the metrics listener.
func (r *rig) get(path string) (status int, body string) {
	response := httptest.NewRecorder()
	r.MetricsHandler().ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
	return response.Code, response.Body.String()
}

// metric sums the series whose names, after "glassbridge_", start with name.
func (r *rig) metric(name string) (sum int) {
	_, body := r.get("/metrics")
	series := regexp.MustCompile(`(?m)^glassbridge_` + regexp.QuoteMeta(name) + `\S* (\d+)$`)
	for _, found := range series.FindAllStringSubmatch(body, -1) {
		value, _ := strconv.Atoi(found[1])
		sum += value
	}
	return sum
}

// refusals names the metric that counts refusals with one cause.
func refusals(cause string) string { return `refusals_total{cause="` + cause + `"}` }

// generator is a function as a source of bridges.
type generator func() int

func (g generator) Generate() int { return g() }

// cycle repeats numbers, for one player at a time. A 1 makes the upper pane hold.
func cycle(numbers ...int) generator {
	var drawn atomic.Int64
	return func() int { return numbers[int(drawn.Add(1)-1)%len(numbers)] }
}

func bridgesFrom(g game.BridgeNumberGenerator) option {
	return func(c *server.Config) { c.Generator = g }
}

func upDownDown(c *server.Config)    { c.Generator = cycle(1, 0, 0) }
func randomBridges(c *server.Config) { c.Generator = nil }

// noConnectionLimits lets a test's crowd come from one address.
func noConnectionLimits(c *server.Config) {
	c.MaxPerAddress = 0
	c.ConnectRate = 0
}
