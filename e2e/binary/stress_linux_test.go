package binary

import (
	"bufio"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
)

// stressed is a server process with no limits on one address, for a test or a benchmark.
type stressed struct {
	tb      testing.TB
	cmd     *exec.Cmd
	data    string
	address string
	log     assert.Log
}

func (s *stressed) check(err error) {
	s.tb.Helper()
	if err != nil {
		s.tb.Fatal(err)
	}
}

func startStressed(tb testing.TB) *stressed {
	s := &stressed{tb: tb, data: tb.TempDir()}
	s.cmd = program(tb, "--data", s.data, "--ssh", "127.0.0.1:0", "--telnet", "off", "--web", "off", "--lang", "en",
		"--drain", "1h", "--max-per-address", "0", "--connect-rate", "0")
	s.cmd.Stderr = &s.log
	s.check(s.cmd.Start())
	tb.Cleanup(func() {
		_ = s.cmd.Process.Kill() // it may have ended already
		_ = s.cmd.Wait()
	})
	s.log.Await(tb, "msg=started")
	s.address = regexp.MustCompile(`ssh=(\S+)`).FindStringSubmatch(s.log.String())[1]
	return s
}

func (s *stressed) connect() *client.Wire {
	wire, err := client.Dial{Address: s.address, Key: client.NewKey()}.Connect()
	s.check(err)
	s.tb.Cleanup(func() { _ = wire.Conn.Close() })
	return wire
}

// ask sends input and reads up to a line that starts with answer.
func (s *stressed) ask(wire *client.Wire, input, answer string) {
	_, err := io.WriteString(wire, input)
	s.check(err)
	for lines := bufio.NewScanner(wire); lines.Scan(); {
		if strings.HasPrefix(lines.Text(), answer) {
			return
		}
	}
	s.tb.Fatalf("%q was not answered", input)
}

// lockDatabase holds the write lock, as a forgotten sqlite3 shell does.
func (s *stressed) lockDatabase() {
	db, err := sql.Open("sqlite", filepath.Join(s.data, "glassbridge.db")+"?_pragma=busy_timeout(5000)")
	s.check(err)
	s.tb.Cleanup(func() { _ = db.Close() })
	db.SetMaxOpenConns(1)
	_, err = db.Exec("BEGIN IMMEDIATE")
	s.check(err)
}

// stopTwice has players make a move, and returns how long the second signal took.
func (s *stressed) stopTwice(players int) time.Duration {
	for range players {
		s.ask(s.connect(), "20\nU\n", "[")
	}
	s.check(s.cmd.Process.Signal(syscall.SIGTERM))
	s.log.Await(s.tb, "draining")
	began := time.Now()
	s.check(s.cmd.Process.Signal(syscall.SIGTERM))
	_ = s.cmd.Wait() // the status tells
	return time.Since(began)
}

func (s *stressed) lastWords() string {
	lines := strings.Split(strings.TrimSpace(s.log.String()), "\n")
	return lines[len(lines)-1]
}

func TestASecondSignalSaysWhatALockedDatabaseLost(t *testing.T) {
	t.Parallel()
	s := startStressed(t)
	s.lockDatabase()
	s.stopTwice(20)
	if status := s.cmd.ProcessState.ExitCode(); status != 1 || !strings.Contains(s.lastWords(), "20 games could not be saved") {
		t.Errorf("status %d after %q", status, s.lastWords())
	}
}

func BenchmarkSecondSignalWithALockedDatabase(b *testing.B) {
	for b.Loop() {
		s := startStressed(b)
		s.lockDatabase()
		b.ReportMetric(s.stopTwice(1000).Seconds(), "s-to-stop")
		b.Log(s.lastWords())
	}
}

// startFlood returns once a flood has begun. It runs in a process of its own,
// or a player in this one would wait behind its goroutines and not for the server.
func (s *stressed) startFlood() {
	self, err := os.Executable()
	s.check(err)
	cmd := exec.Command(self)
	cmd.Env = []string{asFlood + "=" + s.address}
	cmd.Stderr = os.Stderr
	stdin, err := cmd.StdinPipe()
	s.check(err)
	stdout, err := cmd.StdoutPipe()
	s.check(err)
	s.check(cmd.Start())
	s.tb.Cleanup(func() { s.check(errors.Join(stdin.Close(), cmd.Wait())) })
	_, err = bufio.NewReader(stdout).ReadString('\n')
	s.check(err)
}

// BenchmarkClientsThatNeverRead reports the server's peak memory, and how long
// another player waits for answers, during a flood.
func BenchmarkClientsThatNeverRead(b *testing.B) {
	const duration = 10 * time.Second
	for b.Loop() {
		s := startStressed(b)
		player := s.connect()
		s.ask(player, "", "Enter the length")
		s.startFlood()
		waits := s.timeAnswers(player, duration)
		b.ReportMetric(s.peakMiB(), "peak-MiB")
		b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "median-wait-ms")
		b.ReportMetric(waits[len(waits)-1].Seconds()*1000, "worst-wait-ms")
	}
}

// peakMiB returns the most memory that the server has had resident.
func (s *stressed) peakMiB() float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid))
	s.check(err)
	kib, err := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	s.check(err)
	return kib / 1024
}

// timeAnswers asks four times a second, and returns the waits, sorted.
func (s *stressed) timeAnswers(player *client.Wire, duration time.Duration) (waits []time.Duration) {
	ticker := time.NewTicker(time.Second / 4)
	defer ticker.Stop()
	for end := time.Now().Add(duration); time.Now().Before(end); <-ticker.C {
		began := time.Now()
		s.ask(player, "/who\n", "Enter the length")
		waits = append(waits, time.Since(began))
	}
	slices.Sort(waits)
	return waits
}
