package hub

import (
	"errors"
	"net/netip"

	lru "github.com/hashicorp/golang-lru/v2"

	"glassbridge/internal/answer"
	"glassbridge/internal/limit"
	"glassbridge/internal/metrics"
	"glassbridge/internal/room"
	"glassbridge/internal/text"
)

// At ten guesses a minute, one address needs fifty years to try every code.
const (
	guessBurst       = 20
	guessesPerSecond = 1.0 / 6
	knownCodes       = 1 << 15
)

// codeGuard slows down the guessing of codes. A code that was right from an
// address stays usable there, so one student's typos cannot lock a class out.
type codeGuard struct {
	wrong *limit.Buckets[netip.Prefix]
	known *lru.Cache[knownCode, struct{}]
}

type knownCode struct {
	origin netip.Prefix
	code   string
}

func newCodeGuard() *codeGuard {
	known, _ := lru.New[knownCode, struct{}](knownCodes) // fails only for a size below 1
	return &codeGuard{wrong: limit.NewBuckets[netip.Prefix](guessesPerSecond, guessBurst), known: known}
}

func (v *visit) origin() netip.Prefix { return limit.Origin(v.Address.Addr()) }

func (v *visit) trustCode(code string) {
	v.hub.codes.known.Add(knownCode{v.origin(), code}, struct{}{})
}

// withCode calls use with a typed code, and counts text.NoSuchRoom as a wrong guess.
func (v *visit) withCode(typed string, use func(code, token string) error) error {
	guard, now := v.hub.codes, v.hub.Clock.Now()
	code, token, ok := room.SplitCode(answer.Fold(typed))
	if !ok {
		return text.NoSuchRoom
	}
	if _, known := guard.known.Get(knownCode{v.origin(), code}); !known && guard.wrong.Empty(v.origin(), now) {
		v.hub.Metrics.Refused(metrics.CodeGuesses)
		return text.TooManyCodes
	}
	err := use(code, token)
	switch {
	case errors.Is(err, text.NoSuchRoom):
		guard.wrong.Take(v.origin(), 1, now)
	case !errors.Is(err, text.StoreDown):
		v.trustCode(code)
	}
	return err
}
