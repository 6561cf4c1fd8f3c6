package rig

import (
	"strings"
	"sync"
	"testing"

	"glassbridge/e2e/client"
	"glassbridge/internal/i18n"
)

// Succeeds returns the output of an ssh command that must exit with 0.
func Succeeds(t *testing.T, d client.Dial, command string) string {
	t.Helper()
	outcome := d.Run(t, command, "")
	if outcome.Status != 0 || outcome.Stderr != "" {
		t.Fatalf("%s: %+v", command, outcome)
	}
	return outcome.Stdout
}

// Fails checks an ssh command's status, and that it says why on standard error alone.
func Fails(t *testing.T, d client.Dial, command string, status int, why string) {
	t.Helper()
	outcome := d.Run(t, command, "")
	saysWhy := strings.HasPrefix(outcome.Stderr, "[ERROR] ") && strings.Contains(outcome.Stderr, why)
	if outcome.Status != status || outcome.Stdout != "" || !saysWhy {
		t.Fatalf("%s: want status %d and %q, got %+v", command, status, why, outcome)
	}
}

// RunConcurrently runs count subtests at once, however few cores there are.
func RunConcurrently(t *testing.T, name string, count int, test func(t *testing.T, n int)) {
	var group sync.WaitGroup
	for n := range count {
		group.Go(func() { t.Run(name, func(t *testing.T) { test(t, n) }) })
	}
	group.Wait()
}

// Korean returns a message as the rig's sessions show it.
func Korean(message *i18n.Message, args ...any) string { return message.In(i18n.Korean, args...) }
