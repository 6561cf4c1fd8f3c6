package room

import (
	"strconv"
	"testing"
	"time"
)

func TestInACrowdAMoversOwnKeyBringsTheOthersProgress(t *testing.T) {
	inHouse(t, func(t *testing.T, h *house) {
		teacher := h.host(t, Class, 20, guest("teacher"))
		wakes := 0
		request := guest("mover")
		request.Wake = func() { wakes++ }
		mover := h.join(t, teacher, request)
		var other *Member
		for n := range smallRoom {
			other = h.join(t, teacher, guest("student"+strconv.Itoa(n)))
		}
		check(t, teacher.AsHost().Start())
		pass(time.Second)
		look(t, mover)

		wakes = 0
		const moves = 8
		for range moves {
			play(t, other, "U")
			play(t, mover, "U")
			look(t, mover)
			pass(moverGap / 2)
		}
		equal(t, wakes, 0)
		equal(t, look(t, mover).Players[smallRoom].Position >= moves-2, true)

		play(t, other, "U")
		pass(2 * moverGap)
		equal(t, wakes, 1) // one who has stopped is woken like anyone else
	})
}

func TestSnapshotsShareTheSeatsThatHaveNotChanged(t *testing.T) {
	inHouse(t, func(t *testing.T, h *house) {
		teacher := h.host(t, Class, 20, guest("teacher"))
		mover := h.join(t, teacher, guest("mover"))
		h.join(t, teacher, guest("thinker"))
		check(t, teacher.AsHost().Start())
		before := teacher.Peek()
		play(t, mover, "U")
		after := teacher.Peek()

		equal(t, before.Players[0].Position, 0)
		equal(t, after.Players[0].Position, 1)
		equal(t, after.Standings[0] == after.Players[0], true)
		equal(t, after.Players[1] == before.Players[1], true)
	})
}
