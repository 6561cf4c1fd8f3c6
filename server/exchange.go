package server

import (
	"crypto/rand"

	"golang.org/x/time/rate"
)

// A Diffie-Hellman key exchange takes up to 75 ms of CPU time, far more than
// the usual ones. The whole server makes only so many, so a flood of them
// delays only the few clients that know no other kind.
const (
	slowExchangeBurst      = 8
	slowExchangesPerSecond = 3
	// minSlowSecret is below the 256 bytes of the smallest Diffie-Hellman secret,
	// and above all else that the SSH library draws.
	minSlowSecret = 200
)

func newSlowExchanges() *rate.Limiter {
	return rate.NewLimiter(slowExchangesPerSecond, slowExchangeBurst)
}

// pacedRandom is a connection's source of random bytes. Drawing the secret is the
// only step of a key exchange at which the library lets a server make it wait.
type pacedRandom struct{ connection *connection }

func (r pacedRandom) Read(p []byte) (int, error) {
	if len(p) >= minSlowSecret {
		if err := r.connection.server.slowExchanges.Wait(r.connection.ctx); err != nil {
			return 0, err
		}
	}
	return rand.Read(p)
}
