package screen

import (
	"strings"
	"testing"

	"glassbridge/internal/ui/term"
	"glassbridge/internal/view"
)

func TestEveryoneSeesTheLeadersAndTheirOwnTotal(t *testing.T) {
	t.Parallel()
	for _, size := range sizes {
		for _, mode := range []view.Mode{race, relay} {
			state := stateAfter(acrossMoves)
			state.Room = roomOf(mode, view.Finished, 50)
			w := openWindow(t, size[0], size[1]).show(state, view.News("Round 1 is over."))
			w.shows("Totals", "Result: success").showsMatch(`1\.? +p1 +100`).showsMatch(`50\.? +p50 +51`)
		}
	}
}

func TestOnlyTheHostIsOfferedARematch(t *testing.T) {
	t.Parallel()
	room := roomOf(race, view.Finished, 2)
	w := openWindow(t, 40, 12).show(view.State{Room: room}).hides("rematch")
	room.Host = true
	w.show(view.State{Room: room}).shows("Enter: rematch")
}

func TestARelayShowsTheTimeLeftOfItsTurn(t *testing.T) {
	t.Parallel()
	for _, size := range sizes {
		state := stateAfter("U")
		state.Room = roomOf(relay, view.Playing, 2)
		state.Room.Turn = "p1"
		state.Room.TurnLeft = 12
		openWindow(t, size[0], size[1]).show(state).shows("Turn: p1", "12 s left", "[ O ]")
	}
}

func TestNoticesDoNotPushChatOut(t *testing.T) {
	t.Parallel()
	for _, size := range sizes {
		state := view.State{Room: roomOf(race, view.Waiting, 2)}
		w := openWindow(t, size[0], size[1]).show(state, view.Line(view.ChatEntry, "* <p1> ready?"))
		for range 50 {
			w.show(state, view.News("Joined: someone"))
		}
		w.shows("<p1> ready?")
		w.show(view.State{}).hides("ready?")
	}
}

func TestViewersOfOneSnapshotEachSeeTheirOwnLane(t *testing.T) {
	t.Parallel()
	state := stateAfter("UUU")
	state.Room = roomOf(race, view.Playing, 50)
	state.Room.Playing = true
	openWindow(t, 80, 24).show(state).showsMatch(`> 50 p50 .* 3/10`).showsMatch(`  1 p1 .* 0/10`)
	state.Room.You = "p1"
	openWindow(t, 80, 24).show(state).showsMatch(`>  1 p1 .* 3/10`).hides("p50")

	next := *state.Room.Snapshot
	next.Standings = append([]*view.Player{{Name: "leader", Position: 7}}, next.Standings...)
	state.Room.Snapshot = &next
	openWindow(t, 80, 24).show(state).showsMatch(`1 leader .* 7/10`)
}

func TestTheProjectorShowsTheWholeCodeLargeAtEverySize(t *testing.T) {
	t.Parallel()
	for width := minWidth; width <= term.MaxWidth; width += 13 {
		for height := minHeight; height <= 60; height++ {
			state := asTeacher(roomOf(class, view.Waiting, 25))
			w := openWindow(t, width, height).show(state, view.News("Joined: p25"), view.Line(view.ChatEntry, "* <p1> hello"))
			inked := 0
			for line := range strings.Lines(w.shows(invite).View()) {
				inked += min(strings.Count(line, "#"), 1)
			}
			if inked == 0 || inked%glyphHeight != 0 || width >= 140 && height >= 30 && inked < 2*glyphHeight {
				t.Fatalf("the code has %d rows at %dx%d:\n%s", inked, width, height, w.View())
			}
		}
	}
}

func TestASmallLobbyHasItsPeopleAndTheirChat(t *testing.T) {
	t.Parallel()
	room := roomOf(race, view.Waiting, 2)
	room.Link = roomLink
	w := openWindow(t, 40, 12).show(view.State{Room: room}, view.Line(view.ChatEntry, "* <p1> ready?"))
	w.shows(invite, roomLink, "Players 2", "p1  p2", "ready?")
}

func TestNewsThatDoesNotFitIsLeftOutWhole(t *testing.T) {
	t.Parallel()
	long := view.News("Joined: " + strings.Repeat("somebody, ", 8) + "and others")
	openWindow(t, 40, 12).show(asTeacher(roomOf(class, view.Waiting, 2)), long).hides("Joined")
}
