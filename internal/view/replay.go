package view

import (
	"glassbridge/game"
	"glassbridge/internal/model"
)

// Replay is a finished game, to be played back.
type Replay struct {
	model.Result
	ID      string
	Name    string
	Mode    model.Mode
	CanRace bool // it can be a ghost
	Moves   []ReplayMove
}

// ReplayMove is an input, its time from the start, and the game just after it.
type ReplayMove struct {
	Input  model.Input
	Millis int64
	Game   game.Status
}

// Link is a code that makes another device the same player, and the ways to use it.
type Link struct {
	Code string
	URL  string // empty if the server has no browser's face
	SSH  string // empty if it has no SSH
}
