package web

import (
	"strings"

	"glassbridge/internal/view"
)

// wayBack is the line that returns a new socket to a session's game or seat.
type wayBack struct {
	words [3]string
	line  string // of words, kept so that a move need not join them again
}

func (w *wayBack) lineFor(state *view.State) string {
	if words := wordsBack(state); words != w.words {
		w.words = words
		w.line = strings.TrimSpace(strings.Join(words[:], " "))
	}
	return w.line
}

func wordsBack(state *view.State) [3]string {
	r := state.Room
	switch {
	case r != nil && r.Code != "" && r.You == "":
		return [3]string{"/watch", r.Code}
	case r != nil && r.Code != "" && state.Guest:
		return [3]string{"/join", r.Code, r.You} // a guest's seat is known by its name alone
	case r != nil && r.Code != "":
		return [3]string{"/join", r.Code}
	case state.Game.Size > 0 && !state.Game.Over() && !state.Guest:
		return [3]string{"/resume", state.GameID}
	}
	return [3]string{}
}
