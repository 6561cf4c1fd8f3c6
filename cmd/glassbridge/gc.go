package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// gcPercent is below Go's 100 because sessions live long and make little
	// garbage. It keeps 10,000 of them under 1 GiB, for some CPU when they connect.
	gcPercent = 20
	// minHeap is how far a small heap may grow anyway. Held to gcPercent, it
	// would be collected several times a second, and keys would wait for that.
	minHeap = 40 << 20
	// maxPercent is where Go's own least heap, 4 MiB at 100, reaches minHeap.
	maxPercent = minHeap / (4 << 20) * 100
)

// paceCollector sets the collector's headroom, now and after every collection.
func paceCollector(struct{}) {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	metrics.Read(samples)
	debug.SetGCPercent(headroom(int64(samples[0].Value.Uint64()), int64(samples[1].Value.Uint64())))
	runtime.AddCleanup(new(*byte), paceCollector, struct{}{})
}

// headroom is a percentage of the live heap and the stacks together, as GOGC is.
func headroom(live, stacks int64) int {
	return int(min(max(100*(minHeap-live)/(live+stacks+1), gcPercent), maxPercent))
}
