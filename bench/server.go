//go:build linux

package main

import (
	"bufio"
	"cmp"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// build compiles the servers into dir.
func build(dir string) error {
	args := []string{"build", "-o", dir + "/"}
	if *pprof != "" {
		// An overlay adds one file to the program, so that a release has no route for profiles.
		overlay := filepath.Join(dir, "overlay.json")
		if err := os.WriteFile(overlay, []byte(`{"Replace": {"cmd/glassbridge/pprof.go": "bench/testdata/pprof.go"}}`), 0o600); err != nil {
			return err
		}
		args = append(args, "-overlay", overlay)
	}
	builds := [][]string{{"build", "-o", dir + "/", "./floor"}}
	if *binary == "" {
		builds = append(builds, slices.Concat([]string{"-C", ".."}, args, []string{"./cmd/glassbridge"}))
	}
	for _, args := range builds {
		if output, err := exec.Command("go", args...).CombinedOutput(); err != nil {
			return fmt.Errorf("building the servers: %w\n%s", err, output)
		}
	}
	return nil
}

// server is a running process.
type server struct {
	cmd     *exec.Cmd
	address string
	echoes  bool // it is the floor
}

func startFloor(dir string) (*server, error) {
	s := &server{cmd: exec.Command(filepath.Join(dir, "floor")), echoes: true}
	return s, s.start(dir)
}

// startGlassbridge starts the game with its log and metrics on. The limits are the
// default ones, except that the warm-up's sessions must fit beside the largest load.
func startGlassbridge(dir string) (*server, error) {
	data, err := os.MkdirTemp(dir, "data")
	if err != nil {
		return nil, err
	}
	const free = "127.0.0.1:0"
	s := &server{cmd: exec.Command(cmp.Or(*binary, filepath.Join(dir, "glassbridge")),
		"--data", data, "--ssh", free, "--telnet", free, "--web", free, "--metrics", free, "--max-sessions", "11000")}
	s.cmd.Env = append(os.Environ(), "BENCH_PPROF="+*pprof)
	return s, s.start(dir)
}

// start runs the process, and reads its address from the ssh command that it prints.
func (s *server) start(dir string) error {
	logFile, err := os.CreateTemp(dir, "log")
	if err != nil {
		return err
	}
	defer logFile.Close()
	s.cmd.Stderr = logFile
	s.cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	stdout, err := s.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := s.cmd.Start(); err != nil {
		return err
	}
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if words := strings.Fields(lines.Text()); len(words) == 4 && words[0] == "ssh" {
			s.address = net.JoinHostPort(words[3], words[2])
			return nil
		}
	}
	s.stop()
	said, _ := os.ReadFile(logFile.Name())
	return fmt.Errorf("the server did not start: %s", said)
}

func (s *server) stop() {
	_ = s.cmd.Process.Kill() // it may have ended already
	_ = s.cmd.Wait()
}

func (s *server) cpuTime() time.Duration { return cpuTime(s.cmd.Process.Pid) }

// cpuTime returns a process's user and system time.
func cpuTime(pid int) time.Duration {
	const schedulerClock = 2
	var t unix.Timespec
	_ = unix.ClockGettime(int32(^pid<<3|schedulerClock), &t) // as clock_getcpuclockid does; if it has died, its clients say so
	return time.Duration(t.Nano())
}

// peakKiB returns the most resident memory that the process has had.
func (s *server) peakKiB() (kib float64) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid))
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	_, _ = fmt.Sscan(rest, &kib) // if it has died, its clients say so
	return kib
}
