package screen

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

func tableOf(rows int, offers func(row int) []model.Offer) *model.Table {
	table := &model.Table{Columns: []model.Column{{Title: "Heading"}}}
	for i := range rows {
		table.Rows = append(table.Rows, model.Row{Cells: []string{fmt.Sprintf("row-%03d", i)}, Offers: offers(i)})
	}
	return table
}

func TestAShortReportStandsAboveThePromptAndLeavesTheArrowsToTheGame(t *testing.T) {
	t.Parallel()
	run(t, playing("UUU"), func(w *window) {
		w.tell(w.next.State, reportOf(model.ShowOnline{}, model.Text{Role: model.Reply, Text: "3 online"})).see("3 online")
		w.press(up).did(stepUp).seeNo("3 online")
	})
}

func TestALongReportScrollsAndAnAnswerClosesIt(t *testing.T) {
	t.Parallel()
	run(t, playing("UUU"), func(w *window) {
		w.tell(w.next.State, reportOf(model.ShowHistory{}, tableOf(100, func(int) []model.Offer { return nil })))
		w.see("Heading", "1-", "Choose a pane").press(down, down).see("3-").seeNo("Heading")
		assert.Equal(t, w.mouseIsOn(), false)
		w.press("\x1b[F").see("row-099").press("\x1b[H").see("Heading").did()
		w.press("U\r").did(stepUp).seeNo("Heading")
	})
}

func TestAnEndlessReportIsCut(t *testing.T) {
	t.Parallel()
	run(t, playing("UUU"), func(w *window) {
		w.tell(w.next.State, model.Report{Events: func(yield func(model.Event) bool) {
			for yield(model.Data{Format: model.CSV, Bytes: []byte(strings.Repeat("a,b,c,d\n", 4000))}) {
			}
		}})
		w.press("\x1b[F").see(english(i18n.ScreenReportCut))
	})
}

func TestARowsOffersAreItsButtonsAndTheReportIsRenewedAfterOne(t *testing.T) {
	t.Parallel()
	mute := func(row int) model.Action {
		return model.SetMute{Who: model.Who{ID: model.ParticipantID(row)}, On: true}
	}
	people := reportOf(model.ShowPeople{}, tableOf(40, func(row int) []model.Offer {
		return []model.Offer{{Action: mute(row), Label: "Mute"}, {Action: model.Kick{}, Label: "Kick", Confirm: "Really?"}}
	}))
	run(t, showing(roomState(model.Race, model.PhaseWaiting, 3)), func(w *window) {
		w.answer = func(action model.Action) {
			if action == people.Action {
				w.next.Events = []model.Event{people}
			}
		}
		w.tell(w.next.State, people).seeNo("Mute")
		w.press(strings.Repeat(down, 31)).see("row-030").press(enter).did(mute(30), people.Action)
		w.press(up, enter).did(mute(29), people.Action)
		w.click("row-025").click("Kick").see("Really?").press(right, enter).did(model.Kick{}, people.Action)
		w.press(escape).seeNo("row-")
	})
}

func TestARoundsStartClosesWhatCoversTheGame(t *testing.T) {
	t.Parallel()
	run(t, showing(roomState(model.Race, model.PhaseWaiting, 3)), func(w *window) {
		w.tell(w.next.State, reportOf(model.ShowResults{}, tableOf(5, func(int) []model.Offer { return nil }))).see("Heading")
		w.tell(roomState(model.Race, model.PhasePlaying, 3)).seeNo("Heading").press(up).did(stepUp)
	})
}

func TestAReplayPlaysAtItsOwnPaceAndMakesNoMoves(t *testing.T) {
	t.Parallel()
	replay := &model.Replay{Result: model.Result{Length: 3}, Name: "minji", ID: "abc", CanRace: true}
	for i, millis := range []int64{1000, 60_000, 61_000} {
		replay.Moves = append(replay.Moves, model.ReplayMove{Millis: millis, Game: statusAfter("DDD", "DDD"[:i+1])})
	}
	run(t, playing("UUU"), func(w *window) {
		w.tell(w.next.State, reportOf(model.ShowReplay{}, replay)).see("minji", "0/3").pass(time.Second)
		w.see("move 1/3", "[ O ]").pass(maxPause)
		w.see("move 2/3").press(" ", up).pass(time.Minute)
		w.see("move 2/3").press(left).see("move 1/3").press(" ").pass(time.Minute)
		w.see("[ O | O | O ]", "Result: success", "/ghost abc")
		assert.Equal(t, w.pass(time.Hour), "")
		w.press(enter).seeNo("minji").did()
	})
}
