package app

import (
	"testing"

	"glassbridge/game"
	"glassbridge/internal/model"
)

// BenchmarkKey is what one answer costs the state machine: a fall or a retry, and the next state.
func BenchmarkKey(b *testing.B) {
	w := openWorld(b, b.TempDir())
	defer w.stop()
	p := w.connect(model.Display, Client{Credential: "key"})
	for n := 0; b.Loop(); n++ {
		switch {
		case n%1000 == 0:
			p.do(model.NewGame{Length: game.MaxSize})
		case p.state.Prompt == model.MovePrompt:
			p.do(model.Step{Side: game.Down})
		default:
			p.do(model.Retry{})
		}
	}
}
