// Package e2e tests a running server from outside, through real sockets.
package e2e

import (
	"testing"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// Limits that docs/limits.md promises.
const (
	watchTick     = 14 * time.Second
	maxChannels   = 8
	maxAuthTries  = 20
	requestBurst  = 500
	inputBurst    = 1536 << 10
	adminSessions = 4
	headerTimeout = 5 * time.Second
)
