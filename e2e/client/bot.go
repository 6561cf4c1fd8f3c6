package client

import (
	"regexp"
	"strconv"
	"strings"

	"glassbridge/game"
)

// The arrow keys.
const (
	ArrowUp   = "\x1b[A"
	ArrowDown = "\x1b[B"
)

// Memory is a player who never falls twice in one column.
type Memory struct {
	Position int
	Falls    int
	down     [game.MaxSize]bool
}

// Pick returns the next move as a letter and as an arrow.
func (m *Memory) Pick() (letter, arrow string) {
	if m.down[m.Position] {
		return "D", ArrowDown
	}
	return "U", ArrowUp
}

// Learn notes how the move from Pick went.
func (m *Memory) Learn(held bool) {
	if held {
		m.Position++
		return
	}
	m.down[m.Position] = !m.down[m.Position]
	m.Position = 0
	m.Falls++
}

// Cross plays in line or plain mode, from the first move prompt to the end of
// the result, whose count of attempts it checks and returns.
func (c *Client) Cross() int {
	c.t.Helper()
	var m Memory
	for {
		next := c.Match(`(?:U, (?:아래|down): D\)|: Q\)|(?:횟수|attempts): (\d+))\r?\n`)
		switch {
		case next[1] != "":
			if next[1] != strconv.Itoa(m.Falls+1) {
				c.t.Fatalf("%s attempts after %d falls:\n%s", next[1], m.Falls, c.Output())
			}
			return m.Falls + 1
		case strings.Contains(next[0], "Q"):
			c.Send("R")
		default:
			letter, _ := m.Pick()
			rows := c.Send(letter).Match(`(?m)^\[ [ OX|]+\]\r?\n\[ [ OX|]+\]`)
			m.Learn(!strings.Contains(rows[0], "X"))
		}
	}
}

// Progress is what a screen shows of a game.
type Progress struct {
	Position              int // -1 if it is not shown
	Moving, Fallen, Ended bool
}

var positionPattern = regexp.MustCompile(`(?:진행|Progress) +(\d+)/`)

// ReadProgress reads a screen's text, in either language.
func ReadProgress(screen string) Progress {
	shows := func(korean, english string) bool {
		return strings.Contains(screen, korean) || strings.Contains(screen, english)
	}
	progress := Progress{
		Position: -1,
		Moving:   shows("아래: D)", "down: D)"),
		Fallen:   shows("재시도: R", "retry: R"),
		Ended:    shows("시도한 횟수", "Total attempts"),
	}
	if found := positionPattern.FindStringSubmatch(screen); found != nil {
		progress.Position, _ = strconv.Atoi(found[1])
	}
	return progress
}

// Step makes one move on the screen, with an arrow, and retries if it fell. It
// reports whether the game is over.
func (c *Client) Step(m *Memory) bool {
	c.t.Helper()
	var shown Progress
	c.Await("the move prompt", func() bool {
		shown = ReadProgress(c.Screen())
		return shown.Moving && shown.Position == m.Position
	})
	_, arrow := m.Pick()
	c.Type(arrow)
	c.Await("the move's outcome", func() bool {
		shown = ReadProgress(c.Screen())
		return shown.Fallen || shown.Ended || shown.Moving && shown.Position > m.Position
	})
	m.Learn(!shown.Fallen)
	if shown.Fallen {
		c.Send("R")
	}
	return shown.Ended
}

// CrossScreen is Cross for the screen.
func (c *Client) CrossScreen() int {
	c.t.Helper()
	var m Memory
	for over := false; !over; {
		over = c.Step(&m)
	}
	return m.Falls + 1
}
