package client

import "encoding/json"

// SocketState is the fields of all messages so far, merged.
type SocketState struct {
	Ack                    int
	Prompt, Question, Mode string
	Lang, Back, Version    string
	Game                   *SocketGame
	Result                 *SocketResult
	Player                 SocketPlayer
	Home                   *SocketHome
	Room                   *SocketRoom
	Progress               *SocketProgress
	Seats, Standings       []SocketRival
	Offers                 []SocketOffer
	Beat                   *SocketBeat
	End                    *SocketEnd
}

// SocketOffer is an item of the field offers.
type SocketOffer struct {
	Label  string
	Action json.RawMessage
}

// SocketGame is the field game.
type SocketGame struct {
	Length, Attempts, Slips int
	Steps                   []SocketStep
	Over, Success           bool
}

// SocketStep is a move of a game or a replay.
type SocketStep struct {
	Input string
	Held  bool
}

// SocketResult is the field result.
type SocketResult struct {
	ID, Share      string
	Lines, Details []string
}

// SocketPlayer is the field player.
type SocketPlayer struct {
	Name  string
	Guest bool
}

// SocketHome is the field home.
type SocketHome struct {
	Daily  string
	Streak int
}

// SocketRoom is the field room.
type SocketRoom struct {
	Pushed                            string
	Code, Mode, State, You, Link, PIN string
	Host                              bool
	Invites                           []string
}

// SocketBeat is the field beat.
type SocketBeat struct{ Column, Chosen int }

// SocketProgress is the field progress.
type SocketProgress struct{ Seats, Entrants, Finished, Place int }

// SocketRival is an item of the fields seats and standings.
type SocketRival struct {
	Name            string
	Place, Position int
	Away, Ghost     bool
}

// SocketEnd is the field end.
type SocketEnd struct {
	Reason, Text string
	Retry        bool
}

// Entry is an item of the field text.
type Entry struct {
	Kind, Text, Cause string
	Table             *struct{ Rows []struct{ Game string } }
	Replay            *struct{ Moves []SocketStep }
	Link              *struct{ Code, URL, QR string }
}
