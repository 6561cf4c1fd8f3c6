package ssh

import (
	"bytes"
	"context"
	"errors"
	"io"
	"testing"
	"testing/synctest"
	"time"
)

const packetSize = 1024

// flood gives packets to a backlog for as long as it takes them within a minute.
func flood(t *testing.T, b *backlog) (taken int) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for taken < 4*largeBacklog && b.awaitRoom(ctx) == nil {
		b.received(packetSize)
		taken += packetSize
	}
	return taken
}

func unreadBacklog(shared largeBacklogs) (*backlog, *stream) {
	b := newBacklog(shared)
	return b, b.add(bytes.NewReader(make([]byte, largeBacklog)))
}

func TestFewConnectionsMayHaveALargeBacklog(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		shared := make(largeBacklogs, maxLargeBacklogs)
		var last *backlog
		for range maxLargeBacklogs {
			last, _ = unreadBacklog(shared)
			if taken := flood(t, last); taken != largeBacklog {
				t.Fatalf("one of the first took %d bytes", taken)
			}
		}
		late, stream := unreadBacklog(shared)
		if taken := flood(t, late); taken != smallBacklog {
			t.Fatalf("the next took %d bytes", taken)
		}
		if _, err := stream.Read(make([]byte, 3*packetSize)); err != nil {
			t.Fatal(err)
		}
		if taken := flood(t, late); taken != 3*packetSize {
			t.Fatalf("reading made room for %d bytes", taken)
		}
		last.close()
		if taken := flood(t, late); taken != largeBacklog-smallBacklog {
			t.Fatalf("a free place made room for %d bytes", taken)
		}
	})
}

func TestTheProtocolsOwnBytesAreNoBacklog(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		b := newBacklog(nil)
		silent, writer := io.Pipe()
		defer writer.Close()
		for _, source := range []io.Reader{silent, bytes.NewReader(nil)} {
			stream := b.add(source)
			go func() { _, _ = io.Copy(io.Discard, stream) }()
		}
		synctest.Wait()
		if taken := flood(t, b); taken != 4*largeBacklog {
			t.Errorf("with empty streams it took only %d bytes", taken)
		}

		b.writing.Store(true)
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		b.received(smallBacklog)
		if err := b.awaitRoom(ended); !errors.Is(err, errBacklog) {
			t.Errorf("a read that is stuck behind a write counted as empty: %v", err)
		}
	})
}

func TestTypingNeverPauses(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		const keyPacket = 40
		var typed bytes.Buffer
		b := newBacklog(nil)
		stream := b.add(&typed)
		began := time.Now()
		for range smallBacklog {
			typed.WriteByte('U')
			b.received(keyPacket)
			_, err := stream.Read(make([]byte, 256))
			if err := errors.Join(err, b.awaitRoom(t.Context())); err != nil {
				t.Fatal(err)
			}
		}
		if paused := time.Since(began); paused > 0 {
			t.Errorf("paused for %v", paused)
		}
	})
}
