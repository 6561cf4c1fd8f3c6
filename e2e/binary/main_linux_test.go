// Package binary tests the built program as a process: signals, crashes, files and limits.
package binary

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// asFlood makes the test binary a crowd that floods the address in that variable.
const asFlood = "RUN_AS_FLOOD"

var binary = flag.String("binary", "", "test this program instead of building one")

func TestMain(m *testing.M) {
	flag.Parse()
	if err := run(m); err != nil {
		log.Fatal(err)
	}
}

func run(m *testing.M) error {
	if address := os.Getenv(asFlood); address != "" {
		return floodWithoutReading(address)
	}
	if *binary == "" {
		dir, err := os.MkdirTemp("", "glassbridge")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		if err := os.Chmod(dir, 0o755); err != nil { // some tests run it as another user
			return err
		}
		*binary = filepath.Join(dir, "glassbridge")
		if output, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", *binary, "glassbridge/cmd/glassbridge").CombinedOutput(); err != nil {
			return fmt.Errorf("building: %w\n%s", err, output)
		}
	}
	m.Run()
	return nil
}

// program prepares a run of the binary, with an empty environment.
func program(t testing.TB, args ...string) *exec.Cmd {
	cmd := exec.Command(*binary, args...)
	cmd.Env = []string{"GORACE=atexit_sleep_ms=0"}
	cmd.Dir = t.TempDir()
	return cmd
}

// invoke runs the binary to its end.
func invoke(t *testing.T, args ...string) (stderr string, status int) {
	var errs strings.Builder
	cmd := program(t, args...)
	cmd.Stderr = &errs
	_ = cmd.Run() // the status is -1 if it did not start
	return errs.String(), cmd.ProcessState.ExitCode()
}
