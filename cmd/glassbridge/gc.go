package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// Sessions live long and make little garbage, so the collector's work is mostly
// in the cycles that run while they connect. Each of those scans every stack.
const (
	// minHeap is how far a small heap may grow in any case. Held to a percentage,
	// it would be collected several times a second, and keys would wait for that.
	minHeap = 40 << 20
	// maxPercent is where Go's own least heap, 4 MiB at 100, reaches minHeap.
	maxPercent = minHeap / (4 << 20) * 100

	// Up to largeHeap a cycle is cheap, so there are many and memory stays small.
	largeHeap    = 128 << 20
	smallPercent = 20
	largePercent = 70

	// A cycle that comes this soon and finds the heap hardly grown was caused by
	// the garbage of play, as in busy rooms. Such a heap gets churnPercent,
	// which still keeps a flood of commands within 150 MiB.
	churnTime          = 20 * time.Second
	churnGrowthPercent = 5
	churnPercent       = 45

	// memoryBudget is what 10,000 sessions need. A large heap grows freely up to it.
	memoryBudget = 780 << 20
	// leastSparePercent keeps a server that needs more from collecting without pause.
	leastSparePercent = 10
)

// memoryUse is what the last collection left, in bytes.
type memoryUse struct {
	live     int64 // heap
	scanned  int64 // the parts of stacks that are in use
	overhead int64 // whole stacks, and all else that is not heap
	at       time.Time
}

func readMemoryUse() memoryUse {
	samples := []metrics.Sample{
		{Name: "/gc/heap/live:bytes"},
		{Name: "/gc/scan/stack:bytes"},
		{Name: "/memory/classes/total:bytes"},
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/memory/classes/heap/free:bytes"},
		{Name: "/memory/classes/heap/released:bytes"},
	}
	metrics.Read(samples)
	value := func(i int) int64 { return int64(samples[i].Value.Uint64()) }
	return memoryUse{live: value(0), scanned: value(1), overhead: value(2) - value(3) - value(4) - value(5), at: time.Now()}
}

// paceCollector sets the collector's headroom, now and after every collection.
func paceCollector(previous memoryUse) {
	use := readMemoryUse()
	debug.SetGCPercent(use.percent(previous))
	debug.SetMemoryLimit(use.limit())
	runtime.AddCleanup(new(*byte), paceCollector, use)
}

// percent is of the live heap and the stacks together, as GOGC is.
func (u memoryUse) percent(previous memoryUse) int {
	churning := u.at.Sub(previous.at) < churnTime && 100*u.live < (100+churnGrowthPercent)*previous.live
	least := int64(smallPercent)
	switch {
	case u.live+u.overhead > largeHeap:
		least = largePercent
	case churning:
		least = churnPercent
	}
	return int(min(max(100*(minHeap-u.live)/(u.live+u.scanned+1), least), maxPercent))
}

func (u memoryUse) limit() int64 {
	return max(memoryBudget, (u.live+u.overhead)*(100+leastSparePercent)/100)
}
