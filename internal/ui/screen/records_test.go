package screen

import (
	"image/color"
	"strconv"
	"testing"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/term"
	"glassbridge/internal/view"
)

// replayOf returns a crossing whose first move takes half a second, whose second takes an hour, and whose others take a second each.
func replayOf() view.Entry {
	replay := &view.Replay{ID: "abcdefghij", Name: "Maya", CanRace: true, Result: model.Result{Length: 10, Success: true, Bot: true}}
	for i := range len(acrossMoves) {
		millis := 500 + int64(min(i, 1))*time.Hour.Milliseconds() + int64(max(i-1, 0))*1000
		replay.Moves = append(replay.Moves, view.ReplayMove{Millis: millis, Game: stateAfter(acrossMoves[:i+1]).Game})
	}
	return view.Entry{Kind: view.ReplayEntry, Replay: replay}
}

func (w *window) wait(delay time.Duration) *window {
	w.setTime(w.now.Add(delay))
	return w
}

func TestAReplayPlaysAtItsOwnPaceAndThenRests(t *testing.T) {
	t.Parallel()
	for _, size := range sizes {
		w := openWindow(t, size[0], size[1]).show(homeState(), replayOf()).shows("Maya (bot)")
		w.wait(499 * time.Millisecond).hides("[ O ]").wait(time.Millisecond).shows("[ O ]")
		w.wait(maxPause).shows("[ O | O ]").wait(time.Second).shows("[ O | O | O ]")
		if delay := w.nextChange(); delay != time.Second {
			t.Errorf("the next move is due in %v", delay)
		}
		w.wait(time.Minute).shows("Result: success", "/ghost abcdefghij")
		if delay := w.nextChange(); delay != 0 {
			t.Errorf("after its end it changes in %v", delay)
		}
	}
}

func TestAReplayIsPausedSteppedAndClosedWithoutAMove(t *testing.T) {
	t.Parallel()
	w := openWindow(t, 80, 24).show(stateAfter("UUUUU"), replayOf()).shows("Space: pause", "Left/Right")
	w.typeIn(" ").wait(time.Minute).hides("[ O")
	w.hit(term.KeyRight, term.KeyRight, term.KeyLeft, term.KeyUp, term.KeyDown).shows("[ O ]")
	if w.arrowsMove() {
		t.Error("arrows would move in the game behind the replay")
	}
	w.hit(term.KeyEnter).answered().shows("5/10").hides("Maya")
}

func tableOfGames(count int) view.Entry {
	table := view.NewTable(i18n.English, i18n.ColumnRank, i18n.ColumnLength)
	for i := range count {
		number := strconv.Itoa(i + 1)
		table.Rows = append(table.Rows, view.Row{Cells: []string{number, "row" + number}, Game: "id" + number})
	}
	return table.Entry()
}

func TestAGameInATableOpensWithoutItsID(t *testing.T) {
	t.Parallel()
	for _, size := range sizes {
		w := openWindow(t, size[0], size[1]).show(homeState(), tableOfGames(100))
		for range 70 {
			w.hit(term.KeyDown)
		}
		w.hit(term.KeyUp).showsMatch(`> +69 +row69`).hit(term.KeyEnter).answered("/replay id69")
		w.show(homeState(), replayOf()).shows("Maya").hides("row69")
		w.hit(term.KeyEnter).showsMatch(`> +69 +row69`).typeIn("q").hides("row69")
	}
}

func TestAShortTableTakesTheArrowsOnlyOutsideAGame(t *testing.T) {
	t.Parallel()
	openWindow(t, 80, 24).show(homeState(), tableOfGames(1)).hit(term.KeyDown, term.KeyEnter).answered("/replay id1")
	openWindow(t, 80, 24).show(homeState(), tableOfGames(1)).hit(term.KeyEnter).answered().hides("row1")
	openWindow(t, 80, 24).show(stateAfter("U"), tableOfGames(1)).shows("row1").hit(term.KeyDown).answered("D")
}

func TestALinksQRCodeScans(t *testing.T) {
	t.Parallel()
	const url = "http://192.168.0.10:2280/link/ABCD2345"
	entry := view.Line(view.LinkEntry, "Your code: ABCD2345\nIt works once.\nssh -p 2222 host link ABCD2345\n"+url)
	entry.Link = &view.Link{Code: "ABCD2345", URL: url}
	openWindow(t, 40, 12).show(homeState(), entry).shows(url)
	for _, size := range sizes[1:] {
		w := openWindow(t, size[0], size[1]).show(homeState(), askLength, entry).shows(url, "It works once.", "Enter closes").hides("scroll")
		w.terminal.Colors = term.Colors256
		if read := scan(t, photograph(w, color.Black, color.White)); read != url {
			t.Errorf("at %v it scans as %q", size, read)
		}
	}
}
