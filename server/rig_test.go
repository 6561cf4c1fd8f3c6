package server_test

import (
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"
	"golang.org/x/crypto/ssh"

	"glassbridge/game"
	"glassbridge/internal/clock/clocktest"
	"glassbridge/internal/playtest"
	"glassbridge/server"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type (
	dial   = playtest.Dial
	client = playtest.Client
)

const (
	askLength = "다리의 길이를 입력해주세요."
	askMove   = "이동할 칸을 선택해주세요. (위: U, 아래: D)"
	askRetry  = "게임을 다시 시도할지 여부를 입력해주세요. (재시도: R, 종료: Q)"
	askAgain  = "한 판 더 할까요?"
	won       = "게임 성공 여부: 성공"
	lost      = "게임 성공 여부: 실패"

	up, down = playtest.ArrowUp, playtest.ArrowDown
)

// generator is a function as a source of bridges.
type generator func() int

func (g generator) Generate() int { return g() }

// cycle repeats numbers, for one player at a time.
func cycle(numbers ...int) generator {
	var n atomic.Int64
	return func() int { return numbers[int(n.Add(1)-1)%len(numbers)] }
}

type option = func(*server.Config)

func bridges(g game.BridgeNumberGenerator) option { return func(c *server.Config) { c.Generator = g } }

var (
	upDownDown    = func(c *server.Config) { c.Generator = cycle(1, 0, 0) }
	randomBridges = bridges(nil)
)

// rig is a running server. Unless an option says otherwise, the upper pane always holds.
type rig struct {
	*server.Server
	t            *testing.T
	config       server.Config
	clock, links *clocktest.Clock
	log          *playtest.Log
	ssh, telnet  dial
	admin        dial
	serving      sync.WaitGroup
}

func start(t *testing.T, options ...option) *rig {
	t.Helper()
	seoul := time.FixedZone("KST", 9*60*60)
	noon := time.Date(2026, 12, 25, 12, 0, 0, 0, seoul)
	r := &rig{t: t, config: server.DefaultConfig(), clock: clocktest.New(noon), links: clocktest.New(noon), log: &playtest.Log{}}
	r.config.DataDir, r.config.Timezone, r.config.Generator = t.TempDir(), seoul, cycle(1)
	r.config.Logger, r.config.AdminKeys = slog.New(slog.NewTextHandler(r.log, nil)), filepath.Join(t.TempDir(), "admins")
	r.config.SetClocks(r.clock, r.links)
	r.admin.Key = playtest.NewKey()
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
		check(t, errors.Join(err, os.WriteFile(filepath.Join(dir, name), data, 0o600)))
	}
}

func (r *rig) listen() {
	var err error
	r.Server, err = server.New(r.config)
	check(r.t, err)
	serve := func(serve func(net.Listener) error) string {
		l, err := net.Listen("tcp", "127.0.0.1:0")
		check(r.t, err)
		r.serving.Go(func() {
			if err := serve(l); !errors.Is(err, server.ErrClosed) {
				r.t.Errorf("serving ended with %v", err)
			}
		})
		return l.Addr().String()
	}
	r.ssh, r.telnet = dial{Address: serve(r.ServeSSH)}, dial{Address: serve(r.ServeTelnet), Telnet: true}
	r.admin.Address = r.ssh.Address
}

func (r *rig) stop() {
	check(r.t, r.Close())
	r.serving.Wait()
}

func (r *rig) restart() {
	r.stop()
	r.listen()
}

// player returns an SSH client with a key of its own.
func (r *rig) player() dial { return dial{Address: r.ssh.Address, Key: playtest.NewKey()} }

func sized(d dial, width, height int) dial {
	d.Term, d.Width, d.Height = "xterm-256color", width, height
	return d
}

func onScreen(d dial) dial { return sized(d, 80, 24) }

func as(user string, d dial) dial {
	d.User = user
	return d
}

func with(command string, d dial) dial {
	d.Command = command
	return d
}

func (r *rig) get(path string) (int, string) {
	response := httptest.NewRecorder()
	r.MetricsHandler().ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
	return response.Code, response.Body.String()
}

// metric sums the series whose names, after the prefix, start with name.
func (r *rig) metric(name string) (sum int) {
	_, body := r.get("/metrics")
	for _, found := range regexp.MustCompile(`(?m)^glassbridge_`+regexp.QuoteMeta(name)+`\S* (\d+)$`).FindAllStringSubmatch(body, -1) {
		n, _ := strconv.Atoi(found[1])
		sum += n
	}
	return sum
}

func (r *rig) awaitMetric(name string, want int) {
	r.t.Helper()
	playtest.Eventually(r.t, name+" = "+strconv.Itoa(want), func() bool { return r.metric(name) == want })
}

func refusals(cause string) string { return `refusals_total{cause="` + cause + `"}` }

// connect opens a bare TCP connection.
func connect(t *testing.T, d dial) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", d.Address)
	check(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	check(t, conn.SetDeadline(time.Now().Add(playtest.Patience)))
	return conn
}

// awaitClose reads until the server closes conn.
func awaitClose(t *testing.T, conn net.Conn) string {
	t.Helper()
	said, err := io.ReadAll(conn)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatal("the connection stayed open")
	}
	return string(said)
}

// together runs count subtests at once.
func together(t *testing.T, name string, count int, f func(t *testing.T, n int)) {
	var group sync.WaitGroup
	for n := range count {
		group.Go(func() { t.Run(name, func(t *testing.T) { f(t, n) }) })
	}
	group.Wait()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[V comparable](t *testing.T, got, want V) {
	t.Helper()
	if got != want {
		t.Fatalf("got  %#v\nwant %#v", got, want)
	}
}

// has checks for each piece in s, or for its absence if it starts with a minus sign.
func has(t *testing.T, s string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if text, absent := strings.CutPrefix(piece, "-"); strings.Contains(s, text) == absent {
			t.Fatalf("want %q in:\n%s", piece, s)
		}
	}
}

// fails checks an ssh command's status, and that it says why on standard error alone.
func fails(t *testing.T, d dial, command string, status int, why string) {
	t.Helper()
	outcome := d.Run(t, command, "")
	if outcome.Status != status || outcome.Stdout != "" || !strings.HasPrefix(outcome.Stderr, "[ERROR] ") || !strings.Contains(outcome.Stderr, why) {
		t.Fatalf("%s: %+v", command, outcome)
	}
}

// works returns the output of an ssh command that must succeed.
func works(t *testing.T, d dial, command string) string {
	t.Helper()
	outcome := d.Run(t, command, "")
	if outcome.Status != 0 || outcome.Stderr != "" {
		t.Fatalf("%s: %+v", command, outcome)
	}
	return outcome.Stdout
}
