package screen

import (
	"strings"
	"testing"

	"glassbridge/game"
	"glassbridge/internal/ui/term"
	"glassbridge/internal/view"
)

func TestEnterSpaceOrRightRetriesAfterAFall(t *testing.T) {
	t.Parallel()
	w := openWindow(t, 80, 24).show(stateAfter("UD")).shows("Enter retry, Q quit")
	w.hit(term.KeyEnter, term.KeyRight, term.KeyUp, term.KeyDown).typeIn(" ").answered("R", "R", "R")
}

func TestTheRetryKeysDoNothingSpecialElsewhere(t *testing.T) {
	t.Parallel()
	typed := openWindow(t, 80, 24).show(stateAfter("UD"))
	typed.typeIn("/say a").hit(term.KeyRight, term.KeyEnter).answered("/say a")
	moving := openWindow(t, 80, 24).show(stateAfter("U"))
	moving.hit(term.KeyRight, term.KeyEnter).typeIn(" ").answered("")
}

func TestALargeWindowHasALargeBridgeAndTheMap(t *testing.T) {
	t.Parallel()
	for length := game.MinSize; length <= game.MaxSize; length++ {
		state := stateAfter("UU")
		state.Game.Size = length
		w := openWindow(t, 200, 55).show(state).shows("[ O | O ]", "[   |   ]", `/|\`)
		rows, widest := 0, 0
		for line := range strings.Lines(w.View()) {
			if strings.Contains(line, "###") {
				rows++
				widest = max(widest, len(strings.TrimSpace(line)))
			}
		}
		if rows < 15 || widest < min(18*length, 180) {
			t.Fatalf("a bridge of %d is %dx%d:\n%s", length, widest, rows, w.View())
		}
	}
}

func TestTheCountdownGrowsWithTheWindow(t *testing.T) {
	t.Parallel()
	room := roomOf(race, view.Waiting, 2)
	room.StartsIn = 3
	openWindow(t, 40, 12).show(view.State{Room: room}).shows("######")
	openWindow(t, 200, 55).show(view.State{Room: room}).shows(strings.Repeat("#", 30))
}

func TestAFallIsShownOnceAndThenThePictureRests(t *testing.T) {
	t.Parallel()
	w := openWindow(t, 80, 24).show(stateAfter("U")).show(stateAfter("UD")).shows("' @ .")
	w.now = w.now.Add(w.nextChange())
	w.show(stateAfter("UD")).shows("~@~")
	if delay := w.nextChange(); delay != 0 {
		t.Errorf("it changes again in %v", delay)
	}
}

func TestGhostsAndBotsAreAlwaysMarked(t *testing.T) {
	t.Parallel()
	for _, size := range sizes {
		for _, phase := range []view.Phase{view.Waiting, view.Playing, view.Finished} {
			room := roomOf(view.Mode{Name: "ghost"}, phase, 3)
			room.Code, room.Invites, room.Totals = "", nil, nil
			room.Players[0].Name = "p3" // the player's own earlier game
			room.Players[0].Ghost = true
			room.Players[1].Bot = true
			w := openWindow(t, size[0], size[1]).show(view.State{Room: room}).hides("/say", "> 1")
			w.showsMatch(`p3 +\(ghost\)`).showsMatch(`p2 +\(bot\)`)
		}
	}
}
