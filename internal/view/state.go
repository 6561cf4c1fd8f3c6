package view

import (
	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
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
	Lang   i18n.Lang
	Name   string // the player's, or in a room their seat's; empty in a local game
	Title  string // of the game or the room, if it has one
	Hint   string // stands beside a first prompt
	Prompt Prompt
	Game   game.Status // zero before there is one
	Closed bool        // the last Result entry is Game's
	Room   *Room       // nil outside a room or a ghost race

	Guest  bool
	Bot    bool       // the player's coming games are marked as a bot's
	Mode   model.Mode // of Game
	GameID string     // of a game outside a room
	Timed  bool       // Game is outside a room, is not over, and is against the clock
	Millis int64      // on that clock now
	Stored bool       // Game is closed, and anyone can replay it by its ID
	Share  string     // the lines to pass on, while a daily's closing block stands
	Home   *Home      // at a server's length prompt; it may come a moment after the prompt
}
