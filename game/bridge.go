// Package game holds the rules of the bridge crossing game. It does no I/O,
// reads no clock and starts no goroutine.
//
// A bridge has two panes in each column and exactly one of them holds. The
// player picks a pane per column, left to right, and after a fall either starts
// again on the same bridge or gives up.
package game

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"unicode/utf8"
)

// The number of columns that a bridge may have.
const (
	MinSize = 3
	MaxSize = 20
)

// Every error of this package wraps one of these two.
var (
	// ErrArgument marks a value that is never valid, such as a length of 2.
	ErrArgument = errors.New("game: wrong argument")
	// ErrState marks a call that is not valid now, such as a move after a fall.
	ErrState = errors.New("game: wrong state")
)

// Side is one of the two panes of a column.
type Side byte

// The two sides. Each is the letter that the player types.
const (
	Up   Side = 'U'
	Down Side = 'D'
)

// String returns "U" or "D".
func (s Side) String() string {
	if s < utf8.RuneSelf {
		return string([]byte{byte(s)}) // Go allocates nothing for one byte
	}
	return string(rune(s))
}

// Other returns the other pane of the same column.
func (s Side) Other() Side {
	if s == Up {
		return Down
	}
	return Up
}

func checkSides(sides ...Side) error {
	for _, side := range sides {
		if side != Up && side != Down {
			return fmt.Errorf("%w: side %q is neither U nor D", ErrArgument, side)
		}
	}
	return nil
}

func checkSize(size int) error {
	if size < MinSize || size > MaxSize {
		return fmt.Errorf("%w: length %d is outside %d to %d", ErrArgument, size, MinSize, MaxSize)
	}
	return nil
}

// BridgeNumberGenerator is the source of chance.
type BridgeNumberGenerator interface {
	// Generate returns 0 or 1.
	Generate() int
}

// BridgeRandomNumberGenerator generates numbers that players cannot predict.
// It is safe for concurrent use.
type BridgeRandomNumberGenerator struct{}

// Generate returns 0 or 1 from the runtime's ChaCha8 generator, which the
// operating system seeds.
func (BridgeRandomNumberGenerator) Generate() int { return rand.IntN(2) }

// BridgeMaker builds bridges from a generator's numbers.
type BridgeMaker struct {
	generator BridgeNumberGenerator
}

// NewBridgeMaker returns a maker that draws from generator.
func NewBridgeMaker(generator BridgeNumberGenerator) BridgeMaker {
	return BridgeMaker{generator: generator}
}

// MakeBridge returns the side that holds in each of size columns. It draws one
// number per column, in order: 1 gives Up and 0 gives Down.
func (m BridgeMaker) MakeBridge(size int) ([]Side, error) {
	if err := checkSize(size); err != nil {
		return nil, err
	}
	return draw(m.generator, size, [2]Side{Down, Up})
}

// draw maps count of the generator's numbers to their meaning.
func draw[T any](generator BridgeNumberGenerator, count int, meaning [2]T) (drawn []T, err error) {
	for range count {
		number := generator.Generate()
		if number != 0 && number != 1 {
			return nil, fmt.Errorf("%w: generator gave %d, not 0 or 1", ErrArgument, number)
		}
		drawn = append(drawn, meaning[number])
	}
	return drawn, nil
}
