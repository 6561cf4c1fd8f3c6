package main

import (
	"context"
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

	// Up to largeHeap a cycle is cheap, so while people arrive there are many and
	// memory stays small. A heap that has stopped growing fills only with the garbage of
	// play. It gets as much room as the stacks take, since they make a cycle long, and at
	// least steadyPercent, which keeps a flood of commands from few clients within 150 MiB.
	largeHeap      = 128 << 20
	growingPercent = 20
	steadyPercent  = 45
	largePercent   = 70
	// leastGrowthPercent, from one cycle to the next, makes a heap a growing one.
	leastGrowthPercent = 5

	// memoryBudget is about what 10,000 sessions need. A large heap grows freely up to it.
	memoryBudget = 780 << 20
	// leastSparePercent gives a server that needs as much or more some minutes between cycles.
	leastSparePercent = 20

	// limitAlone is the percent that leaves the cycles to the memory limit. It also
	// ends Go's cycle every two minutes, which at 10,000 sessions lasts a second.
	limitAlone = -1
)

// memoryUse is what the last collection left, in bytes.
type memoryUse struct {
	live     int64 // heap
	scanned  int64 // the parts of stacks that are in use
	overhead int64 // whole stacks, and all else that is not heap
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
	return memoryUse{live: value(0), scanned: value(1), overhead: value(2) - value(3) - value(4) - value(5)}
}

// paceCollector sets the collector's headroom after every cycle, and starts a
// cycle in each lull that is worth one. It returns when ctx ends.
func paceCollector(ctx context.Context) {
	ticker := time.NewTicker(lullTime)
	defer ticker.Stop()
	var lulls lullWatch
	var previous memoryUse
	for {
		use := readMemoryUse()
		debug.SetGCPercent(use.percent(previous))
		debug.SetMemoryLimit(use.limit())
		previous = use
		for collected := nextCollection(); collected != nil; {
			select {
			case <-collected:
				collected = nil
			case <-ticker.C:
				if lulls.worthACycle(readActivity(), use.live) {
					debug.FreeOSMemory()
					previous = readMemoryUse() // so that the heap counts as steady
				}
			case <-ctx.Done():
				return
			}
		}
	}
}

// nextCollection returns a channel that is closed after the next cycle.
func nextCollection() <-chan struct{} {
	collected := make(chan struct{})
	runtime.AddCleanup(new(*byte), func(c chan struct{}) { close(c) }, collected)
	return collected
}

// percent is of the live heap and the stacks together, as GOGC is.
func (u memoryUse) percent(previous memoryUse) int {
	asPercent := func(bytes int64) int64 { return 100 * bytes / (u.live + u.scanned + 1) }
	var least int64
	switch {
	case asPercent(u.limit()-u.live-u.overhead) < largePercent:
		return limitAlone
	case u.live+u.overhead > largeHeap:
		least = largePercent
	case 100*u.live >= (100+leastGrowthPercent)*previous.live:
		least = growingPercent
	default:
		least = max(steadyPercent, asPercent(u.overhead))
	}
	return int(min(max(asPercent(minHeap-u.live), least), maxPercent))
}

func (u memoryUse) limit() int64 {
	return max(memoryBudget, (u.live+u.overhead)*(100+leastSparePercent)/100)
}
