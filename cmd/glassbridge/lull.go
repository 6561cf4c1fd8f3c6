package main

import (
	runtimemetrics "runtime/metrics"
	"time"

	"glassbridge/internal/metrics"
)

// A lull is a time in which no key is pressed and hardly anyone arrives, such as a
// race's countdown. A cycle then holds nobody up, gives back the memory that the
// arrivals left, and puts off the next one for as long as can be.
const (
	lullTime = time.Second
	// lullBytes is about what ten arrivals allocate.
	lullBytes = 1 << 20
	// A lull gets a cycle once this much has been allocated since the last one that did.
	leastGarbage        = 8 << 20
	leastGarbagePercent = 20 // of the live heap
	// It also gets one after this long, since people who leave allocate little and free much.
	longestWait = 2 * time.Minute
)

// activity is running totals of the process.
type activity struct {
	answers   int64
	allocated int64 // bytes
}

func readActivity() activity {
	samples := []runtimemetrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	runtimemetrics.Read(samples)
	return activity{answers: metrics.Answers(), allocated: int64(samples[0].Value.Uint64())}
}

// lullWatch is shown the activity once every lullTime.
type lullWatch struct {
	last        activity
	collectedAt int64         // the bytes allocated up to the last lull's cycle
	waited      time.Duration // since then
}

// worthACycle reports whether there is a lull, with enough garbage or time since it last said so.
func (w *lullWatch) worthACycle(now activity, live int64) bool {
	quiet := now.answers == w.last.answers && now.allocated-w.last.allocated < lullBytes
	w.last = now
	w.waited += lullTime
	littered := now.allocated-w.collectedAt >= max(leastGarbage, live*leastGarbagePercent/100)
	if !quiet || !littered && w.waited < longestWait {
		return false
	}
	w.collectedAt = now.allocated
	w.waited = 0
	return true
}
