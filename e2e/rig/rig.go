// Package rig starts a server for a test, with fake clocks and free ports, and
// holds the steps that many tests share.
package rig

import (
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/game"
	"glassbridge/internal/clock/clocktest"
	"glassbridge/server"
)

// Server is a running server, and the ways to reach it.
type Server struct {
	*server.Server
	T            *testing.T
	Config       server.Config
	Clock        *clocktest.Clock
	NetworkClock *clocktest.Clock // times the checks for dead and stalled connections
	Log          *assert.Log
	SSH          client.Dial // a guest
	Telnet       client.Dial
	Web          string // the address of the pages
	Admin        client.Dial
	serving      sync.WaitGroup
}

// Option changes a server's configuration before it starts.
type Option = func(*server.Config)

// Start runs a server until the test ends. Its clock starts at noon on
// 2026-12-25 in Seoul. Unless an option says otherwise, the upper pane always holds.
func Start(t *testing.T, options ...Option) *Server {
	t.Helper()
	seoul := time.FixedZone("KST", 9*60*60)
	noon := time.Date(2026, 12, 25, 12, 0, 0, 0, seoul)
	r := &Server{
		T:            t,
		Config:       server.DefaultConfig(),
		Clock:        clocktest.New(noon),
		NetworkClock: clocktest.New(noon),
		Log:          &assert.Log{},
		Admin:        client.Dial{Key: client.NewKey()},
	}
	r.Config.DataDir = t.TempDir()
	r.Config.Timezone = seoul
	r.Config.Generator = Cycle(1)
	r.Config.Logger = slog.New(slog.NewTextHandler(r.Log, nil))
	r.Config.AdminKeys = filepath.Join(t.TempDir(), "admins")
	r.Config.Clock = r.Clock
	r.Config.NetworkClock = r.NetworkClock
	assert.NoError(t, os.WriteFile(r.Config.AdminKeys, ssh.MarshalAuthorizedKey(r.Admin.Key.PublicKey()), 0o600))
	CopyFixture(t, r.Config.DataDir, "ssh_host_ed25519_key", "ssh_host_rsa_key") // making an RSA key is slow
	for _, apply := range options {
		apply(&r.Config)
	}
	r.Listen()
	t.Cleanup(r.Stop)
	return r
}

// CopyFixture copies files of the format 1 sample into dir.
func CopyFixture(t *testing.T, dir string, names ...string) {
	t.Helper()
	for _, name := range names {
		data, err := os.ReadFile(Path("e2e/testdata/format1/" + name))
		assert.NoError(t, err)
		assert.NoError(t, os.WriteFile(filepath.Join(dir, name), data, 0o600)) //nolint:gosec // the tests name the files
	}
}

// Listen starts the server again after Stop.
func (r *Server) Listen() {
	r.T.Helper()
	var err error
	r.Server, err = server.New(r.Config)
	assert.NoError(r.T, err)
	r.SSH = client.Dial{Address: r.Serve(r.ServeSSH)}
	r.Telnet = client.Dial{Address: r.Serve(r.ServeTelnet), Telnet: true}
	r.Web = r.Serve(r.ServeWeb)
	r.Admin.Address = r.SSH.Address
}

// Serve runs one of the server's Serve methods on a free port, and returns its address.
func (r *Server) Serve(method func(net.Listener) error) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	assert.NoError(r.T, err)
	r.serving.Go(func() {
		if err := method(listener); !errors.Is(err, server.ErrClosed) {
			r.T.Errorf("serving ended with %v", err)
		}
	})
	return listener.Addr().String()
}

// Stop closes the server and waits for its listeners.
func (r *Server) Stop() {
	assert.NoError(r.T, r.Close())
	r.serving.Wait()
}

// Restart starts a new server on the same data and new ports, and points the given SSH clients at it.
func (r *Server) Restart(clients ...*client.Dial) {
	r.Stop()
	r.Listen()
	for _, d := range clients {
		d.Address = r.SSH.Address
	}
}

// NewPlayer returns an SSH client with a key of its own.
func (r *Server) NewPlayer() client.Dial {
	return client.Dial{Address: r.SSH.Address, Key: client.NewKey()}
}

// NewPlayerNamed is NewPlayer for a player who has set a name.
func (r *Server) NewPlayerNamed(name string) client.Dial {
	r.T.Helper()
	player := r.NewPlayer()
	Succeeds(r.T, player, "name "+name)
	return player
}

// AwaitOnline asks `who` until it counts that many sessions besides the one that asks.
func (r *Server) AwaitOnline(sessions int) {
	r.T.Helper()
	assert.Eventually(r.T, strconv.Itoa(sessions)+" sessions online", func() bool {
		return Who(r.T, r.NewPlayer()).Online == sessions+1
	})
}

// Get requests a path from the metrics listener.
func (r *Server) Get(path string) (status int, body string) {
	response := httptest.NewRecorder()
	r.MetricsHandler().ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
	return response.Code, response.Body.String()
}

// Metric sums the series whose names, after "glassbridge_", start with name.
func (r *Server) Metric(name string) (sum int) {
	_, body := r.Get("/metrics")
	series := regexp.MustCompile(`(?m)^glassbridge_` + regexp.QuoteMeta(name) + `\S* (\d+)$`)
	for _, found := range series.FindAllStringSubmatch(body, -1) {
		value, _ := strconv.Atoi(found[1])
		sum += value
	}
	return sum
}

// Refusals names the metric that counts refusals with one cause.
func Refusals(cause string) string { return `refusals_total{cause="` + cause + `"}` }

// Generator is a function as a source of bridges.
type Generator func() int

// Generate implements game.BridgeNumberGenerator.
func (g Generator) Generate() int { return g() }

// Cycle repeats numbers, for one player at a time. A 1 makes the upper pane hold.
func Cycle(numbers ...int) Generator {
	var drawn atomic.Int64
	return func() int { return numbers[int(drawn.Add(1)-1)%len(numbers)] }
}

// BridgesFrom sets the source of bridges.
func BridgesFrom(g game.BridgeNumberGenerator) Option {
	return func(c *server.Config) { c.Generator = g }
}

// UpDownDown makes every bridge of 3 the one in the rules.
func UpDownDown(c *server.Config) { c.Generator = Cycle(1, 0, 0) }

// RandomBridges uses the real generator.
func RandomBridges(c *server.Config) { c.Generator = nil }

// NoConnectionLimits lets a test's crowd come from one address.
func NoConnectionLimits(c *server.Config) {
	c.MaxPerAddress = 0
	c.ConnectRate = 0
}

// Path returns the location of a file, given its path within the repository.
func Path(name string) string {
	_, source, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(source), "..", "..", name)
}
