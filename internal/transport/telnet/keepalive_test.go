package telnet

import (
	"strings"
	"testing"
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
