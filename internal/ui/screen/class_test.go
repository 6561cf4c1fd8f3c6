package screen

import (
	"strings"
	"testing"

	"glassbridge/internal/model"
	"glassbridge/internal/ui/term"
	"glassbridge/internal/view"
)

// finishedClass has 12 students who needed 6 attempts, 3 who needed 4, and one who did not cross.
func finishedClass() *view.Room {
	room := roomOf(class, view.Finished, 16)
	results := make([]model.Result, 16)
	for i := range 15 {
		results[i] = model.Result{Success: true, Attempts: 6 - 2*(i/12)}
	}
	room.Chart = view.NewChart(10, results)
	return room
}

func TestTheChartHasLabelledAxesAndALegend(t *testing.T) {
	t.Parallel()
	for _, size := range sizes {
		w := openWindow(t, size[0], size[1]).show(asTeacher(finishedClass()))
		w.shows("People who crossed", "Attempts, without slips", "## What happened", "heory", "Finished 15, did not finish 1")
		w.showsMatch(`1[02] \|`).showsMatch(`0 \+-+1-+2-+3`)
	}
}

func TestABarIsAsTallAsItsCount(t *testing.T) {
	t.Parallel()
	w := openWindow(t, 80, 24).show(asTeacher(finishedClass()))
	w.shows("oo What theory expects: 1 + Binomial(10, 1/2)", "Mean 5.60, in theory 6.00", "Totals")
	w.showsMatch(`\| +12 +\n.*####.*\n +10 \|`)
	// Below the rows that have their counts, the bars of 12 and of 3 have 10 rows and 2.
	if rows := strings.Count(w.View(), "####"); rows != 10+2 {
		t.Errorf("the bars have %d rows:\n%s", rows, w.View())
	}
}

func TestAStudentSeesWhereTheyStand(t *testing.T) {
	t.Parallel()
	state := stateAfter(acrossMoves)
	state.Room = finishedClass()
	state.Room.Own = 4
	for _, size := range sizes {
		w := openWindow(t, size[0], size[1]).show(state).shows("Result: success", "You needed 4", "16. p16")
		if size[0] >= 80 {
			w.shows("-*4*-", "People who crossed")
		}
	}
}

var secret = view.Line(view.SecretEntry, "Come back with: /join 7HOSTCODE")

func TestATeacherSeesTheirWayBackBeforeProjecting(t *testing.T) {
	t.Parallel()
	for _, size := range sizes {
		state := asTeacher(roomOf(class, view.Waiting, 0))
		w := openWindow(t, size[0], size[1]).show(state, secret).shows("/join 7HOSTCODE").hides("#")
		w.show(state).shows("7HOSTCODE")
		w.hit(term.KeyEnter).answered().hides("7HOSTCODE").shows("#")
		w.show(state, secret).hides("7HOSTCODE")
	}
}

func TestTypingOrAStudentsArrivalTakesTheSecretAway(t *testing.T) {
	t.Parallel()
	opened := asTeacher(roomOf(class, view.Waiting, 0))
	w := openWindow(t, 80, 24).show(opened, secret)
	w.typeIn("/lock").hides("7HOSTCODE").shows("/room --json").hit(term.KeyEnter).answered("/lock")
	w = openWindow(t, 80, 24).show(opened, secret)
	w.show(asTeacher(roomOf(class, view.Waiting, 1))).hides("7HOSTCODE").shows("/room --json")
}

func TestAScreenThatOthersMayBeLookingAtShowsNoSecret(t *testing.T) {
	t.Parallel()
	for _, state := range []view.State{asTeacher(roomOf(class, view.Playing, 2)), {Room: roomOf(race, view.Waiting, 1)}} {
		openWindow(t, 80, 24).show(state, secret).hides("7HOSTCODE").shows("/room --json")
	}
}
