package admin

import (
	"errors"
	"net/netip"

	lru "github.com/hashicorp/golang-lru/v2"

	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/metrics"
	"glassbridge/internal/room"
)

// At ten guesses a minute, one address needs fifty years to try every code.
const (
	guessBurst       = 20
	guessesPerSecond = 1.0 / 6
	knownCodes       = 1 << 15
)

// CodeGuard slows down the guessing of codes and PINs. Once an address has used a
// valid code, it can always use it, so one student's typos cannot lock a class out.
type CodeGuard struct {
	clock   clock.Clock
	metrics *metrics.Set
	wrong   *limit.Buckets[netip.Prefix]
	known   *lru.Cache[knownCode, struct{}]
}

type knownCode struct {
	origin netip.Prefix
	code   string
}

func newCodeGuard(c clock.Clock, m *metrics.Set) *CodeGuard {
	known, _ := lru.New[knownCode, struct{}](knownCodes) // fails only for a size below 1
	return &CodeGuard{clock: c, metrics: m, wrong: limit.NewBuckets[netip.Prefix](guessesPerSecond, guessBurst), known: known}
}

// Trust exempts a code from the limit for one address.
func (g *CodeGuard) Trust(from netip.Addr, code string) {
	g.known.Add(knownCode{limit.Origin(from), code}, struct{}{})
}

// TryRoom calls use with a typed room code, and with the token of a host code.
// It counts i18n.NoSuchRoom as a wrong guess.
func (g *CodeGuard) TryRoom(from netip.Addr, typed string, use func(code, token string) error) error {
	code, token, ok := room.SplitCode(i18n.Fold(typed))
	if !ok {
		return i18n.NoSuchRoom
	}
	_, known := g.known.Get(knownCode{limit.Origin(from), code})
	return g.try(from, known, i18n.NoSuchRoom, func() error {
		err := use(code, token)
		if err == nil || i18n.KindOf(err) != i18n.Fault && !errors.Is(err, i18n.NoSuchRoom) {
			g.Trust(from, code)
		}
		return err
	})
}

// TryPIN calls use, and counts i18n.WrongPIN as a wrong guess. Knowing a room's
// code does not exempt an address, since the whole class can see that code.
func (g *CodeGuard) TryPIN(from netip.Addr, use func() error) error {
	return g.try(from, false, i18n.WrongPIN, use)
}

func (g *CodeGuard) try(from netip.Addr, known bool, wrong error, use func() error) error {
	origin := limit.Origin(from)
	if !known && g.wrong.Empty(origin, g.clock.Now()) {
		g.metrics.Refused(metrics.CodeGuesses)
		return i18n.TooManyCodes
	}
	err := use()
	if errors.Is(err, wrong) {
		g.wrong.Charge(origin, g.clock.Now()) // simultaneous guesses may all have passed the check above
	}
	return err
}
