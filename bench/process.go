//go:build linux

package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// process is a running server.
type process struct {
	cmd         *exec.Cmd
	data        string
	ssh, telnet string
}

// start runs a server. Glassbridge has its default limits, its store, its log and its metrics.
func start(bin, server string) (*process, error) {
	data, err := os.MkdirTemp(bin, "data")
	if err != nil {
		return nil, err
	}
	logFile, err := os.Create(filepath.Join(data, "log"))
	if err != nil {
		return nil, err
	}
	defer logFile.Close()
	p := &process{data: data, cmd: exec.Command(filepath.Join(bin, server),
		"--data", data, "--ssh", "127.0.0.1:0", "--telnet", "127.0.0.1:0", "--metrics", "127.0.0.1:0")}
	p.cmd.Stderr, p.cmd.SysProcAttr = logFile, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	stdout, err := p.cmd.StdoutPipe()
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		switch words := strings.Fields(lines.Text()); words[0] {
		case "ssh":
			p.ssh = "127.0.0.1:" + words[2]
		case "telnet":
			p.telnet = "127.0.0.1:" + words[2]
		case "Host":
			return p, nil
		}
	}
	said, _ := os.ReadFile(logFile.Name())
	p.stop()
	return nil, errors.New("the server did not start: " + string(said))
}

func (p *process) stop() {
	_ = p.cmd.Process.Kill() // it may have ended already
	_ = p.cmd.Wait()
	_ = os.RemoveAll(p.data)
}

// cpu returns the process's user and system time.
func (p *process) cpu() time.Duration {
	const schedulerClock = 2
	var t unix.Timespec
	if err := unix.ClockGettime(int32(^p.cmd.Process.Pid<<3|schedulerClock), &t); err != nil { // as clock_getcpuclockid does
		return 0 // it has died, which its clients report
	}
	return time.Duration(t.Nano())
}

// resident returns the process's resident memory in KiB.
func (p *process) resident() float64 {
	var size, pages int
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", p.cmd.Process.Pid)) // as in cpu
	_, _ = fmt.Sscan(string(statm), &size, &pages)
	return float64(pages*os.Getpagesize()) / 1024
}

func (p *process) descriptors() int {
	entries, _ := os.ReadDir(fmt.Sprintf("/proc/%d/fd", p.cmd.Process.Pid)) // as in cpu
	return len(entries)
}
