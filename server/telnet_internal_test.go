package server

import (
	"testing"
	"time"
)

func TestADeadTelnetLinkIsFoundInTimeWheneverItIsWrittenTo(t *testing.T) {
	t.Parallel()
	probing := telnetKeepAlive.Idle + time.Duration(telnetKeepAlive.Count)*telnetKeepAlive.Interval
	// Linux goes on probing until the time for unacknowledged output is up.
	silent := max(probing, telnetUnacknowledged)
	if worst := silent + telnetUnacknowledged; worst > 45*time.Second {
		t.Errorf("a write at the last probe keeps a dead link for %v", worst)
	}
}
