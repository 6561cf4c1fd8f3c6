package term

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"
)

// piece is some bytes, and the silence before them.
type piece struct {
	after time.Duration
	bytes string
}

// spaced sends each byte of s by itself.
func spaced(s string, gap time.Duration) (pieces []piece) {
	for i := range len(s) {
		pieces = append(pieces, piece{gap, s[i : i+1]})
	}
	return pieces
}

// readKeys returns the keys of pieces that arrive in virtual time, for a session
// that is busy for a while after each key.
func readKeys(t *testing.T, busy time.Duration, pieces []piece) (keys []Key) {
	synctest.Test(t, func(t *testing.T) {
		source, client := io.Pipe()
		conn := NewConn(source, io.Discard, Terminal{})
		go conn.Pump(t.Context())
		go func() {
			defer client.Close()
			for _, p := range pieces {
				time.Sleep(p.after)
				conn.Wake() // which must not restart the count
				synctest.Wait()
				_, _ = io.WriteString(client, p.bytes)
			}
		}()
		for {
			key, err := conn.ReadKey(t.Context(), true, conn.Flush)
			if errors.Is(err, io.EOF) {
				return
			}
			if err == nil && key.Code != KeyEscape {
				keys = append(keys, key)
				time.Sleep(busy)
			}
		}
	})
	return keys
}

func TestNoUnfinishedSequenceSwallowsLaterTyping(t *testing.T) {
	t.Parallel()
	for _, start := range []string{
		"\x1b", "\x1b]", "\x1bP", "\x1bX", "\x1b^", "\x1b_", "\x1b[", "\x1bO", "\x1b[1;", "\x1b[<0;3", "\x1b[M", "\x1b[M ", "\x1b[[",
		"\x1b]11;rgb\x1b", "\x1b[200~", "\x1b[200~\x1b[20",
	} {
		for _, typed := range []string{"3", "D", "OP", "[A"} {
			got := readKeys(t, 0, []piece{{0, start}, {2 * time.Second, typed + "\r"}})
			if !slices.Equal(got, keysOf(typed, KeyEnter)) {
				t.Errorf("%q and then %q: got %v", start, typed, got)
			}
		}
	}
}

func TestSilencesTellTypingFromASlowLink(t *testing.T) {
	t.Parallel()
	const hand = 300 * time.Millisecond
	line := strings.Repeat("x", burstSize-1)
	for label, c := range map[string]struct {
		pieces []piece
		want   []Key
	}{
		"a key on a slow link":       {spaced("\x1b[1;5A", time.Second), keysOf("", KeyUp)},
		"a mouse on a slow link":     {spaced("\x1b[M UD", time.Second), nil},
		"a syllable on a dead link":  {spaced("한\r", time.Minute), keysOf("한", KeyEnter)},
		"a reply a byte at a time":   {spaced("\x1b]11;rgb:0/0/0\x1b\\", 20*time.Millisecond), nil},
		"Esc, then a name":           {[]piece{{0, "\x1b"}, {2 * hand, "Pat\r"}}, keysOf("Pat", KeyEnter)},
		"Alt+] and steady typing":    {append([]piece{{0, "\x1b]"}}, spaced("abc\r", hand)...), keysOf("bc", KeyEnter)},
		"a lost end mark and Enters": {append([]piece{{0, "\x1b[200~3"}}, spaced("\r\r\r\r\r", hand)...), keysOf("3    ", KeyEnter)},
		"a paste that waits its turn": {
			[]piece{{0, "\x1b[200~"}, {time.Minute, strings.Repeat("\r", chunkSize)}, {0, "\x1b[201~\r"}},
			keysOf(strings.Repeat(" ", chunkSize), KeyEnter),
		},
		"a long paste on a slow link": {
			slices.Concat([]piece{{0, "\x1b[200~"}}, slices.Repeat([]piece{{time.Second, line + "\r"}}, 5), []piece{{time.Second, "\x1b[201~\r"}}),
			keysOf(strings.Repeat(line+" ", 5), KeyEnter),
		},
	} {
		if got := readKeys(t, 0, c.pieces); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", label, got, c.want)
		}
	}
}

func TestABusySessionIsNotASlowLink(t *testing.T) {
	t.Parallel()
	got := readKeys(t, time.Minute, []piece{{0, "\r\x1b"}, {0, "["}, {0, "A"}})
	if !slices.Equal(got, keysOf("", KeyEnter, KeyUp)) {
		t.Errorf("got %v", got)
	}
}

func TestOnlyTelnetErasesWithoutEditing(t *testing.T) {
	t.Parallel()
	for input, want := range map[string]string{";\b3\r\n": "3", "가\x7f3\r\x00": "3", "no\x153\n": "3", "\x003\x04\n": "3", "\x1b[A\n": "\x1b[A"} {
		for _, telnet := range []bool{true, false} {
			d := decoder{telnet: telnet}
			d.feed([]byte(input))
			var editor Editor
			for _, key := range drain(&d, false) {
				editor.Edit(key)
			}
			if !telnet {
				want = strings.TrimRight(input, "\r\n\x00")
			}
			if got, _ := editor.Take(); got != want {
				t.Errorf("%q, telnet %v: got %q", input, telnet, got)
			}
		}
	}
}

func TestALoneEscapeIsAKeyAndMayStillStartASequence(t *testing.T) {
	t.Parallel()
	conn := NewConn(iotest.OneByteReader(strings.NewReader("\x1b[A")), io.Discard, Terminal{})
	go conn.Pump(t.Context())
	for _, want := range []KeyCode{KeyEscape, KeyUp, 0} {
		if key, _ := conn.ReadKey(t.Context(), true, conn.Flush); key.Code != want {
			t.Errorf("got %v, want %v", key, want)
		}
	}
}
