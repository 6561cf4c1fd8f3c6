package limit

import (
	"bytes"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

var start = time.Unix(1e9, 0)

func TestTablesAreBounded(t *testing.T) {
	b := NewBuckets[int](1, 1)
	for key := range 2 * tableSize {
		b.Take(key, 1, start)
	}
	if b.table.Len() != tableSize {
		t.Errorf("%d entries", b.table.Len())
	}
}

func TestAFloodDoesNotFloodTheLog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out bytes.Buffer
		log := Logger(slog.New(slog.NewTextHandler(&out, nil)))
		for range logBurst + 5000 {
			log.With("a", 1).Info("refused")
		}
		log.Info("other")
		<-time.After(time.Second)
		log.Info("refused")
		if lines := strings.Count(out.String(), "\n"); lines != logBurst+2 || !strings.HasSuffix(out.String(), "skipped=5000\n") {
			t.Errorf("%d lines", lines)
		}
	})
}
