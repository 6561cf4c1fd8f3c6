package transport

import (
	"context"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestBulkInputTakesTurnsAndTypingDoesNot(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		one := make(turns, 1)
		input := func(ctx context.Context, size int) io.Reader {
			return one.pace(ctx, strings.NewReader(strings.Repeat("x", size)))
		}
		readWaits := func(what string, r io.Reader, want time.Duration) {
			t.Helper()
			began := time.Now()
			if _, err := r.Read(make([]byte, bulkRead)); err != nil || time.Since(began) != want {
				t.Fatalf("%s waited %v, want %v; error %v", what, time.Since(began), want, err)
			}
		}
		stalled := input(t.Context(), 9*bulkRead)
		readWaits("the first script", stalled, 0)
		readWaits("the first script's next piece", stalled, 0)
		readWaits("a key", input(t.Context(), 1), 0)
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		readWaits("a session that is over", input(ended, bulkRead), 0)

		short := input(t.Context(), bulkRead+1)
		readWaits("the second script", short, turnLength)
		readWaits("the second script's end", short, 0)
		readWaits("the third script", input(t.Context(), bulkRead), 0)
	})
}
