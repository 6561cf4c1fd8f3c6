package view

import (
	"glassbridge/game"
	"glassbridge/internal/text"
)

// Prompt is the question that stands.
type Prompt string

// The prompts.
const (
	NoPrompt     Prompt = ""
	LengthPrompt Prompt = "length"
	MovePrompt   Prompt = "move"
	RetryPrompt  Prompt = "retry"
	AgainPrompt  Prompt = "again"
	NamePrompt   Prompt = "name"
)

// State is what a session is in the middle of.
type State struct {
	Lang   text.Lang
	Name   string // the player's, or in a room their seat's; empty in a local game
	Title  string // of the game or the room, if it has one
	Hint   string // stands beside a first prompt
	Prompt Prompt
	Game   game.Status // zero before there is one
	Closed bool        // the last Result entry is Game's
	Room   *Room       // nil outside a room
}
