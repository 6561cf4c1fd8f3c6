package telnet

import (
	"testing"
	"time"
)

func TestADeadTelnetLinkIsFoundInTimeWheneverItIsWrittenTo(t *testing.T) {
	t.Parallel()
	probing := tcpKeepAlive.Idle + time.Duration(tcpKeepAlive.Count)*tcpKeepAlive.Interval
	// Linux goes on probing until the time for unacknowledged output is up.
	silent := max(probing, maxUnacknowledged)
	if worst := silent + maxUnacknowledged; worst > 45*time.Second {
		t.Errorf("a write at the last probe keeps a dead link for %v", worst)
	}
}
