package main

import (
	"testing"
	"time"

	"glassbridge/e2e/assert"
)

const mib = 1 << 20

func TestTheCollectorsHeadroomFollowsTheHeap(t *testing.T) {
	t.Parallel()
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
		{"10,000 sessions", 370, 430, limitAlone, 960},
		{"20,000 sessions", 740, 860, limitAlone, 1920},
	} {
		use := memoryUse{live: c.live * mib, scanned: mib - 1, overhead: c.overhead * mib}
		if use.percent(memoryUse{}) != c.percent || use.limit() != c.limit*mib {
			t.Errorf("%s: %d%% within %d MiB", c.server, use.percent(memoryUse{}), use.limit()/mib)
		}
	}
}

func TestOnlyAHeapThatHasStoppedGrowingGetsMoreHeadroom(t *testing.T) {
	t.Parallel()
	for server, c := range map[string]struct {
		live, overhead int64
		percent        int
	}{
		"people arriving": {53, 60, 20},
		"busy rooms":      {50, 60, 119},
		"a flood":         {52, 20, 45},
	} {
		use := memoryUse{live: c.live * mib, overhead: c.overhead * mib}
		if got := use.percent(memoryUse{live: 50 * mib}); got != c.percent {
			t.Errorf("%s: %d%%, want %d%%", server, got, c.percent)
		}
	}
}

func TestOnlyALullWithGarbageGetsACycle(t *testing.T) {
	t.Parallel()
	var watch lullWatch
	for _, second := range []struct {
		what               string
		answers, allocated int64
		cycle              bool
	}{
		{"an empty server", 0, 0, false},
		{"people arrive", 0, 90, false},
		{"the host types", 7, 90, false},
		{"the countdown", 7, 90, true},
		{"more of it", 7, 90, false},
		{"a short round", 5000, 99, false},
		{"a lull with little garbage", 5000, 99, false},
		{"another round", 9000, 110, false},
		{"a lull with more", 9000, 110, true},
	} {
		if got := watch.worthACycle(activity{second.answers, second.allocated * mib}, 50*mib); got != second.cycle {
			t.Errorf("%s: a cycle is %v", second.what, got)
		}
	}
}

func TestALongLullGetsACycleEveryTwoMinutes(t *testing.T) {
	t.Parallel()
	var watch lullWatch
	cycles := 0
	for range 5 * time.Minute / lullTime {
		if watch.worthACycle(activity{}, 50*mib) {
			cycles++
		}
	}
	assert.Equal(t, cycles, 2)
}
