//go:build linux

package main

import (
	"encoding/json"
	"strings"

	playtest "glassbridge/e2e/client"
)

// shown is all that a player needs to know of the output. A key is
// answered when this first changes, which other players' moves never make it do.
type shown struct {
	ready                 bool // the session has begun
	moving, fallen, ended bool
	position              int
	typed                 string // on the screen's input line
	answers               int    // so far, where the protocol lets them be counted
}

// prompted is false until there is something to act on.
func (s shown) prompted() bool { return s.ready || s.moving || s.fallen || s.ended }

// follows reports whether all the effects of a key have arrived. A last move is
// shown at once, but its closing block waits for the disk.
func (s shown) follows(before shown) bool {
	if s.answers > 0 {
		return s.answers > before.answers
	}
	return s != before && (s.moving || s.fallen || s.ended || s.typed != "")
}

// readText returns what a piece of the game's text shows.
func readText(text string) shown {
	progress := playtest.ReadProgress(text)
	return shown{
		ready:    strings.Contains(text, "길이를") || strings.Contains(text, "/lang"),
		moving:   progress.Moving,
		fallen:   progress.Fallen,
		ended:    progress.Ended,
		position: progress.Position,
	}
}

// A display follows one kind of output.
type display interface {
	update(output []byte) shown
}

// echoDisplay follows the floor, where every move holds.
type echoDisplay struct{ answers int }

func (d *echoDisplay) update([]byte) shown {
	d.answers++
	return shown{ready: true, moving: true, answers: d.answers}
}

// lineDisplay follows line mode, where an answer ends with a prompt.
type lineDisplay struct {
	sincePrompt []byte
	last        shown
}

func (d *lineDisplay) update(output []byte) shown {
	d.sincePrompt = append(d.sincePrompt, output...)
	next := readText(string(d.sincePrompt))
	next.answers = d.last.answers + 1
	if next.prompted() {
		d.last = next
		d.sincePrompt = d.sincePrompt[:0]
	}
	return d.last
}

// socketDisplay follows the WebSocket. A message leaves the fields that it lacks as they were.
type socketDisplay struct {
	Ack    int    `json:"ack"`
	Prompt string `json:"prompt"`
	Game   struct {
		Over bool `json:"over"`
	} `json:"game"`
}

func (d *socketDisplay) update(message []byte) shown {
	if json.Unmarshal(message, d) != nil {
		return shown{} // so the key counts as unanswered
	}
	return shown{ready: true, moving: d.Prompt == "move", fallen: d.Prompt == "retry", ended: d.Game.Over, answers: d.Ack}
}
