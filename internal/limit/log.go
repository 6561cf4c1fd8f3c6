package limit

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
)

// Each message may be logged logBurst times at once, which is enough for a whole
// class connecting, and then logsPerSecond.
const (
	logBurst      = 300
	logsPerSecond = 2
)

// Logger returns a logger that rate-limits each message. The next line that is
// written says how many were skipped.
func Logger(logger *slog.Logger) *slog.Logger {
	return slog.New(limitedHandler{logger.Handler(), NewBuckets[string](logsPerSecond, logBurst), &sync.Map{}})
}

type limitedHandler struct {
	slog.Handler
	buckets *Buckets[string]
	skipped *sync.Map // message → *atomic.Int64; messages are constants
}

func (h limitedHandler) Handle(ctx context.Context, record slog.Record) error {
	counter, _ := h.skipped.LoadOrStore(record.Message, &atomic.Int64{})
	skipped := counter.(*atomic.Int64)
	if !h.buckets.Take(record.Message, 1, record.Time) {
		skipped.Add(1)
		return nil
	}
	if n := skipped.Swap(0); n > 0 {
		record.AddAttrs(slog.Int64("skipped", n))
	}
	return h.Handler.Handle(ctx, record)
}

func (h limitedHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return limitedHandler{h.Handler.WithAttrs(attrs), h.buckets, h.skipped}
}

func (h limitedHandler) WithGroup(name string) slog.Handler {
	return limitedHandler{h.Handler.WithGroup(name), h.buckets, h.skipped}
}
