package view

import "glassbridge/game"

// mapBytes is the size of the longest map.
const mapBytes = 2 * (4*game.MaxSize + 2)

// Map returns the two rows of an attempt, each with its line end.
func Map(steps []game.Step) string {
	rows := make([]byte, 0, mapBytes)
	rows = append(AppendLane(rows, steps, game.Up), '\n')
	rows = append(AppendLane(rows, steps, game.Down), '\n')
	return string(rows)
}

// AppendLane appends one row of an attempt's map.
func AppendLane(row []byte, steps []game.Step, lane game.Side) []byte {
	row = append(row, "[ "...)
	for column, step := range steps {
		if column > 0 {
			row = append(row, " | "...)
		}
		row = append(row, mark(step, lane))
	}
	return append(row, " ]"...)
}

func mark(step game.Step, lane game.Side) byte {
	switch {
	case step.Side != lane:
		return ' '
	case step.Held:
		return 'O'
	}
	return 'X'
}
