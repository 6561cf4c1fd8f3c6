package model

import (
	"encoding/binary"
	"errors"
	"strings"

	"glassbridge/game"
)

// Input is an answer that changed a game: the letter that was typed.
type Input byte

// The inputs besides the two game.Side values.
const (
	RetryInput  Input = 'R'
	GiveUpInput Input = 'Q'
	// WaitInput is a choice in survival, and is never in a MoveLog.
	WaitInput Input = 'W'
)

// inputs gives each input its number in a MoveLog.
const inputs = "UDRQ"

func (i Input) String() string { return string(rune(i)) }

// Step reports whether the input is a step on a pane.
func (i Input) Step() bool { return i != RetryInput && i != GiveUpInput }

func (i Input) apply(g *game.BridgeGame) error {
	switch i {
	case RetryInput:
		return g.Retry()
	case GiveUpInput:
		return g.GiveUp()
	default:
		_, err := g.Move(game.Side(i))
		return err
	}
}

// Move is an input and its time from the start of the run.
type Move struct {
	Input  Input
	Millis int64
}

// MoveLog is a run's moves as they are stored. Each is an unsigned varint: the
// milliseconds since the move before, times four, plus 0 for U, 1 for D, 2 for R
// or 3 for Q.
type MoveLog []byte

func (l MoveLog) add(input Input, millis int64) MoveLog {
	return binary.AppendUvarint(l, uint64(millis)<<2|uint64(strings.IndexByte(inputs, byte(input))))
}

// Inputs counts the moves. The last byte of a varint is the one under 0x80.
func (l MoveLog) Inputs() int {
	count := 0
	for _, b := range l {
		if b < 0x80 {
			count++
		}
	}
	return count
}

func (l MoveLog) moves() ([]Move, error) {
	var moves []Move
	var millis int64
	for len(l) > 0 {
		n, size := binary.Uvarint(l)
		millis += int64(n >> 2)
		if size <= 0 || millis < 0 {
			return nil, errors.New("a move is cut short or out of range")
		}
		moves = append(moves, Move{Input: Input(inputs[n&3]), Millis: millis})
		l = l[size:]
	}
	return moves, nil
}
