package ssh

import (
	"net"
	"testing"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
)

func TestOnlyDiffieHellmanExchangesAreRateLimited(t *testing.T) {
	t.Parallel()
	for exchange, want := range map[string]int{
		gossh.KeyExchangeMLKEM768X25519: 0,
		gossh.KeyExchangeCurve25519:     0,
		gossh.KeyExchangeDH14SHA256:     1,
		gossh.KeyExchangeDHGEXSHA256:    1,
	} {
		limiter := rate.NewLimiter(1e-6, slowExchangeBurst)
		config := &gossh.ServerConfig{NoClientAuth: true}
		config.KeyExchanges = []string{exchange}
		config.Rand = pacedRandom{ctx: t.Context(), limiter: limiter}
		config.AddHostKey(client.NewKey())
		l, err := net.Listen("tcp", "127.0.0.1:0")
		assert.NoError(t, err)
		go func() {
			defer l.Close()
			if conn, err := l.Accept(); err == nil {
				_, _, _, _ = gossh.NewServerConn(conn, config) // the client reports a failure
			}
		}()
		conn, err := gossh.Dial("tcp", l.Addr().String(), &gossh.ClientConfig{
			Config:          gossh.Config{KeyExchanges: config.KeyExchanges},
			HostKeyCallback: gossh.InsecureIgnoreHostKey(),
		})
		assert.NoError(t, err)
		assert.NoError(t, conn.Close())
		assert.Equal(t, slowExchangeBurst-int(limiter.Tokens()), want)
	}
}
