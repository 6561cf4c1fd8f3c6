package game

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
)

// patternBits is how many numbers choose a pattern. The longest bridge has
// 5,448 patterns, so 31 bits leave a bias below three in a million.
const patternBits = 31

// Par returns the attempts and moves that a player with perfect memory needs on
// any fair bridge of size columns.
func Par(size int) (attempts, moves int) {
	due := quotaOf(size)
	return 1 + due.breaks, size + due.sum
}

// MakePattern draws the secret of a fair bridge: for each column, whether the
// player's first step in it breaks. Every pattern of one size has size/2 breaks
// whose column numbers have the same sum, and all such patterns are equally likely.
func (m BridgeMaker) MakePattern(size int) ([]bool, error) {
	bits, err := draw(m.generator, patternBits, [2]int{0, 1})
	err = cmp.Or(checkSize(size), err)
	if err != nil {
		return nil, err
	}
	return nthPattern(size, binary(bits)%quotaOf(size).ways(size)), nil
}

// NewFairGame starts a game on a fair bridge, whose columns are fixed by the
// player's first step in each, as a pattern from MakePattern dictates.
func NewFairGame(pattern []bool) (*BridgeGame, error) {
	if err := cmp.Or(checkSize(len(pattern)), checkPattern(pattern)); err != nil {
		return nil, err
	}
	return start(make([]Side, len(pattern)), slices.Clone(pattern)), nil
}

// fix decides a fair bridge's column at the first step in it.
func (g *BridgeGame) fix(column int, side Side) {
	if g.pattern == nil || column < g.reached {
		return
	}
	g.bridge[column] = side
	if g.pattern[column] {
		g.bridge[column] = side.Other()
	}
}

// quota is a number of breaks to place, and the sum of their column numbers.
type quota struct{ breaks, sum int }

// quotaOf takes the middle sum, because it has the most patterns.
func quotaOf(size int) quota {
	return quota{breaks: size / 2, sum: size / 2 * (size + 1) / 2}
}

// after returns what is left of q once a column is decided.
func (q quota) after(column int, breaks bool) quota {
	if breaks {
		return quota{breaks: q.breaks - 1, sum: q.sum - column}
	}
	return q
}

// ways counts the patterns that meet q within the first columns.
func (q quota) ways(columns int) int { return waysTable()[columns][q] }

var waysTable = sync.OnceValue(func() (table [MaxSize + 1]map[quota]int) {
	table[0] = map[quota]int{{}: 1}
	for column := 1; column <= MaxSize; column++ {
		table[column] = extend(table[column-1], column)
	}
	return table
})

func extend(before map[quota]int, column int) map[quota]int {
	after := map[quota]int{}
	for q, ways := range before {
		after[q] += ways
		after[quota{breaks: q.breaks + 1, sum: q.sum + column}] += ways
	}
	return after
}

// nthPattern numbers the patterns so that those whose last column holds come first.
func nthPattern(size, n int) []bool {
	pattern, due := make([]bool, size), quotaOf(size)
	for column := size; column > 0; column-- {
		if holding := due.ways(column - 1); n >= holding {
			pattern[column-1], n, due = true, n-holding, due.after(column, true)
		}
	}
	return pattern
}

func checkPattern(pattern []bool) error {
	due := quotaOf(len(pattern))
	for i, breaks := range pattern {
		due = due.after(i+1, breaks)
	}
	if due != (quota{}) {
		return fmt.Errorf("%w: the pattern is not a fair one", ErrArgument)
	}
	return nil
}

func binary(bits []int) (number int) {
	for _, bit := range bits {
		number = number<<1 | bit
	}
	return number
}
