//go:build linux

package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// fixture has host keys, which take long to make, and a database to add games to.
const fixture = "server/testdata/format1"

// process is a running server.
type process struct {
	*program
	cmd                        *exec.Cmd
	data                       string
	ssh, telnet, web, profiles string // addresses
}

// start runs a server. Glassbridge has its default limits, its store, its log and its metrics.
func (p *program) start(storedGames int) (*process, error) {
	server := &process{program: p}
	if err := server.prepareData(storedGames); err != nil {
		return nil, err
	}
	if err := server.prepareCommand(); err != nil {
		return nil, err
	}
	logFile, err := os.Create(filepath.Join(server.data, "log"))
	if err != nil {
		return nil, err
	}
	defer logFile.Close()
	server.cmd.Stderr = logFile
	stdout, err := server.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := server.cmd.Start(); err != nil {
		return nil, err
	}
	if !server.readGreeting(stdout) {
		said, _ := os.ReadFile(logFile.Name())
		server.stop()
		return nil, errors.New("the server did not start: " + string(said))
	}
	return server, nil
}

func (p *process) prepareData(storedGames int) (err error) {
	p.data, err = os.MkdirTemp(p.scratch, "data")
	if err != nil {
		return err
	}
	names := []string{"ssh_host_ed25519_key", "ssh_host_rsa_key"}
	if storedGames > 0 {
		names = append(names, "glassbridge.db")
	}
	for _, name := range names {
		content, err := os.ReadFile(filepath.Join(fixture, name))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(p.data, name), content, 0o600); err != nil { //nolint:gosec // the directory is our own
			return err
		}
	}
	if storedGames > 0 {
		return storeGames(filepath.Join(p.data, "glassbridge.db"), storedGames)
	}
	return nil
}

func (p *process) prepareCommand() error {
	for _, address := range []*string{&p.web, &p.profiles} {
		free, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return err
		}
		defer free.Close()
		*address = free.Addr().String()
	}
	var args []string
	if p.isGlassbridge() {
		args = []string{"--data", p.data, "--ssh", "127.0.0.1:0", "--telnet", "127.0.0.1:0", "--metrics", "127.0.0.1:0"}
	}
	if p.servesWeb {
		args = append(args, "--web", p.web)
	}
	p.cmd = exec.Command(p.path, args...)
	p.cmd.Env = append(os.Environ(), "BENCH_PROFILES="+p.profiles)
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return nil
}

// readGreeting takes the ports from the commands that a server prints when it is ready.
func (p *process) readGreeting(stdout io.Reader) bool {
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		words := strings.Fields(lines.Text())
		switch {
		case len(words) > 2 && words[0] == "ssh":
			p.ssh = "127.0.0.1:" + words[2]
		case len(words) > 2 && words[0] == "telnet":
			p.telnet = "127.0.0.1:" + words[2]
		case strings.HasPrefix(lines.Text(), "Host keys"):
			return true
		}
	}
	return false
}

func (p *process) stop() {
	_ = p.cmd.Process.Kill() // it may have ended already
	_ = p.cmd.Wait()
	_ = os.RemoveAll(p.data)
}

func (p *process) pid() int { return p.cmd.Process.Pid }

// cpuTime returns a process's user and system time.
func cpuTime(pid int) time.Duration {
	const schedulerClock = 2
	var t unix.Timespec
	if err := unix.ClockGettime(int32(^pid<<3|schedulerClock), &t); err != nil { // as clock_getcpuclockid does
		return 0 // it has died, which its clients report
	}
	return time.Duration(t.Nano())
}

// resident returns the process's resident memory in KiB.
func (p *process) resident() float64 {
	var size, pages int
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", p.pid())) // as in cpuTime
	_, _ = fmt.Sscan(string(statm), &size, &pages)
	return float64(pages*os.Getpagesize()) / 1024
}

func (p *process) descriptors() int {
	entries, _ := os.ReadDir(fmt.Sprintf("/proc/%d/fd", p.pid())) // as in cpuTime
	return len(entries)
}
