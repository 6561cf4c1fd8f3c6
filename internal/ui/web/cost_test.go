//go:build !race

package web

import "testing"

// The race detector empties pools at random, so this test is not built with it.
func TestAMoveAllocatesNothing(t *testing.T) { //nolint:paralleltest // allocations are counted for the whole process
	if count := testing.AllocsPerRun(500, moving(t)); count > 0 {
		t.Errorf("a move allocates %v times", count)
	}
}

func TestAllAssetsFitAFirstVisit(t *testing.T) {
	t.Parallel()
	const firstVisit, page, headersEach = 100 << 10, 6 << 10, 600
	total := page
	for _, file := range assets().byName {
		total += len(file.gzipped) + headersEach
	}
	if total > firstVisit {
		t.Errorf("a visit that loads every asset takes %d bytes", total)
	}
}
