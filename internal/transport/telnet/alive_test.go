package telnet

import (
	"context"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestKeepAliveFillsOnlySilence(t *testing.T) {
	t.Parallel()
	for in, nothing := range map[string]string{"3": "\x00", wont + "\x18": "\xff\xf1"} {
		stream := &script{Reader: strings.NewReader(in)}
		c := NewConn(stream)
		c.Negotiate()
		stream.sent.Reset()
		for range 3 {
			_, _ = c.Write([]byte("a"))
			c.KeepAlive()
		}
		for range 4 {
			c.KeepAlive()
		}
		if got := stream.sent.String(); got != "aaa"+nothing+nothing {
			t.Errorf("after %q: sent %q", in, got)
		}
	}
}

func TestATerminalMustAnswerAProbe(t *testing.T) {
	t.Parallel()
	for answer, want := range map[string]bool{will + "\x06": true, wont + "\x06": true, "": false} {
		synctest.Test(t, func(t *testing.T) {
			later, client := io.Pipe()
			stream := &script{Reader: io.MultiReader(strings.NewReader(xterm+size("\x00\x50\x00\x18")), later)}
			c := NewConn(stream)
			c.Negotiate()
			stream.sent.Reset()
			go func() { _, _ = io.Copy(io.Discard, c) }()
			time.AfterFunc(time.Second, func() {
				_, _ = io.WriteString(client, answer)
				_ = client.Close()
			})
			ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
			defer cancel()
			alive := c.Probe(ctx)
			synctest.Wait()
			if alive != want || !strings.HasPrefix(stream.sent.String(), do+"\x06") {
				t.Errorf("answered %q: alive is %v after %q", answer, alive, stream.sent.String())
			}
		})
	}
}
