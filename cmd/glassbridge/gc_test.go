package main

import (
	"testing"
	"time"
)

func TestTheCollectorsHeadroomFollowsTheHeap(t *testing.T) {
	t.Parallel()
	const mib = 1 << 20
	for _, c := range []struct {
		server         string
		live, overhead int64
		percent        int
		limit          int64
	}{
		{"empty", 1, 4, 1000, 780},
		{"a class", 9, 10, 310, 780},
		{"1,000 sessions", 35, 45, 20, 780},
		{"5,000 sessions", 150, 200, 70, 780},
		{"20,000 sessions", 600, 900, 70, 1650},
	} {
		use := memoryUse{live: c.live * mib, scanned: mib - 1, overhead: c.overhead * mib}
		if use.percent(memoryUse{}) != c.percent || use.limit() != c.limit*mib {
			t.Errorf("%s: %d%% within %d MiB", c.server, use.percent(memoryUse{}), use.limit()/mib)
		}
	}
}

func TestOnlyAHeapThatChurnsGetsMoreHeadroom(t *testing.T) {
	t.Parallel()
	const mib = 1 << 20
	previous := memoryUse{live: 50 * mib, at: time.Unix(0, 0)}
	for server, c := range map[string]struct {
		live    int64
		after   time.Duration
		percent int
	}{
		"busy rooms":      {51, 5 * time.Second, 45},
		"people arriving": {56, 5 * time.Second, 20},
		"quiet":           {51, 2 * time.Minute, 20},
	} {
		use := memoryUse{live: c.live * mib, at: previous.at.Add(c.after)}
		if got := use.percent(previous); got != c.percent {
			t.Errorf("%s: %d%%, want %d%%", server, got, c.percent)
		}
	}
}
