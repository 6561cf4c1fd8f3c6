package playtest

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
	m.Position, m.Falls = 0, m.Falls+1
}

// Cross plays in line or plain mode, from the first move prompt to the end of
// the closing block, whose count of attempts it checks and returns.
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

// Sight is what a screen shows of a game.
type Sight struct {
	Position              int // -1 if it is not shown
	Moving, Fallen, Ended bool
}

var progress = regexp.MustCompile(`(?:진행|Progress) +(\d+)/`)

// Look reads a screen's text.
func Look(screen string) Sight {
	has := func(korean, english string) bool {
		return strings.Contains(screen, korean) || strings.Contains(screen, english)
	}
	sight := Sight{Position: -1, Moving: has("아래: D)", "down: D)"), Fallen: has("재시도: R", "retry: R"), Ended: has("시도한 횟수", "Total attempts")}
	if found := progress.FindStringSubmatch(screen); found != nil {
		sight.Position, _ = strconv.Atoi(found[1])
	}
	return sight
}

// Step makes one move on the screen, with an arrow, and retries if it fell. It
// reports whether the game is over.
func (c *Client) Step(m *Memory) bool {
	c.t.Helper()
	var sight Sight
	look := func() Sight { sight = Look(c.Screen()); return sight }
	c.Await("the move prompt", func() bool { return look().Moving && sight.Position == m.Position })
	_, arrow := m.Pick()
	c.Type(arrow).Await("the move's outcome", func() bool { return look().Fallen || sight.Ended || sight.Moving && sight.Position > m.Position })
	if m.Learn(!sight.Fallen); sight.Fallen {
		c.Send("R")
	}
	return sight.Ended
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
