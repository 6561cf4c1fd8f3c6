package server_test

import (
	"strings"
	"sync"
	"testing"
)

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

func contains(t *testing.T, text string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(text, piece) {
			t.Fatalf("want %q in:\n%s", piece, text)
		}
	}
}

func lacks(t *testing.T, text string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if strings.Contains(text, piece) {
			t.Fatalf("want no %q in:\n%s", piece, text)
		}
	}
}

// succeeds returns the output of an ssh command that must exit with 0.
func succeeds(t *testing.T, d dial, command string) string {
	t.Helper()
	outcome := d.Run(t, command, "")
	if outcome.Status != 0 || outcome.Stderr != "" {
		t.Fatalf("%s: %+v", command, outcome)
	}
	return outcome.Stdout
}

// fails checks an ssh command's status, and that it says why on standard error alone.
func fails(t *testing.T, d dial, command string, status int, why string) {
	t.Helper()
	outcome := d.Run(t, command, "")
	saysWhy := strings.HasPrefix(outcome.Stderr, "[ERROR] ") && strings.Contains(outcome.Stderr, why)
	if outcome.Status != status || outcome.Stdout != "" || !saysWhy {
		t.Fatalf("%s: want status %d and %q, got %+v", command, status, why, outcome)
	}
}

// runConcurrently runs count subtests at once, however few cores there are.
func runConcurrently(t *testing.T, name string, count int, test func(t *testing.T, n int)) {
	var group sync.WaitGroup
	for n := range count {
		group.Go(func() { t.Run(name, func(t *testing.T) { test(t, n) }) })
	}
	group.Wait()
}
