package assert

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"
)

const (
	// timeoutVariable names the environment variable that gives a slow machine more time.
	timeoutVariable = "GLASSBRIDGE_TEST_TIMEOUT"
	// defaultTimeout is far more than any answer needs, and keeps a failing test short.
	defaultTimeout = 10 * time.Second
	// longestPause keeps a condition that asks the server below its rate limits.
	longestPause = 250 * time.Millisecond
)

// Timeout is how long anything is waited for before it counts as a failure.
var Timeout = timeoutFromEnvironment()

func timeoutFromEnvironment() time.Duration {
	setting := os.Getenv(timeoutVariable)
	if setting == "" {
		return defaultTimeout
	}
	timeout, err := time.ParseDuration(setting)
	if err != nil || timeout <= 0 {
		panic(fmt.Sprintf("%s is %q: want a duration such as 60s", timeoutVariable, setting))
	}
	return timeout
}

// Eventually waits for a condition that no output announces. It polls often at
// first, and then less and less.
func Eventually(t TB, what string, holds func() bool) {
	t.Helper()
	if !poll(holds) {
		t.Fatalf("timed out after %v waiting for %s", Timeout, what)
	}
}

func poll(holds func() bool) bool {
	deadline := time.Now().Add(Timeout)
	for pause := time.Millisecond; !holds(); pause = min(pause*3/2, longestPause) {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(pause)
	}
	return true
}

// Log is a buffer that a server may write to while a test reads it.
type Log struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// Count returns how often text is in the log.
func (l *Log) Count(text string) int { return strings.Count(l.String(), text) }

// Await waits until the log has text in it.
func (l *Log) Await(t TB, text string) {
	t.Helper()
	l.AwaitCount(t, text, 1)
}

// AwaitCount waits until the log has text in it at least count times.
func (l *Log) AwaitCount(t TB, text string, count int) {
	t.Helper()
	if !poll(func() bool { return l.Count(text) >= count }) {
		t.Fatalf("want %q %d times in the log:\n%s", text, count, l)
	}
}
