package limit

import (
	"context"
	"log/slog"
	"sync"
)

// Each message may be logged logBurst times at once, which covers a full class
// arriving, and then logsPerSecond.
const (
	logBurst      = 300
	logsPerSecond = 2
)

// Logger returns a logger that rate-limits each message. The next line that is
// written says how many were skipped.
func Logger(logger *slog.Logger) *slog.Logger {
	return slog.New(limitedHandler{logger.Handler(), &tally{
		buckets: NewBuckets[string](logsPerSecond, logBurst),
		skipped: map[string]int{},
	}})
}

type limitedHandler struct {
	slog.Handler
	tally *tally
}

type tally struct {
	buckets *Buckets[string]
	mu      sync.Mutex
	skipped map[string]int // by message, and messages are constants
}

func (h limitedHandler) Handle(ctx context.Context, record slog.Record) error {
	pass, skipped := h.tally.count(record)
	if !pass {
		return nil
	}
	if skipped > 0 {
		record.AddAttrs(slog.Int("skipped", skipped))
	}
	return h.Handler.Handle(ctx, record)
}

func (t *tally) count(record slog.Record) (pass bool, skipped int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.buckets.Take(record.Message, 1, record.Time) {
		t.skipped[record.Message]++
		return false, 0
	}
	skipped = t.skipped[record.Message]
	delete(t.skipped, record.Message)
	return true, skipped
}

func (h limitedHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return limitedHandler{h.Handler.WithAttrs(attrs), h.tally}
}

func (h limitedHandler) WithGroup(name string) slog.Handler {
	return limitedHandler{h.Handler.WithGroup(name), h.tally}
}
