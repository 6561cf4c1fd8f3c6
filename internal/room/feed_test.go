package room

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/internal/model"
)

func counting(wakes *atomic.Int64) Visitor {
	v := guest()
	v.Wake = func() { wakes.Add(1) }
	return v
}

func TestViewersGetTenUpdatesASecondAtMost(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		host := r.host(guest(), model.Race, 20)
		var woken, stalled atomic.Int64
		viewer := r.watch(host, counting(&woken))
		frozen := r.watch(host, counting(&stalled))
		look(t, viewer)
		look(t, frozen)
		updates := 0
		for range 2000 {
			r.do(host, model.Say{Text: "hello"})
			pass(time.Millisecond)
			if woken.Swap(0) > 0 {
				look(t, viewer)
				updates++
			}
		}
		if updates < 10 || updates > 20 || stalled.Load() != 1 {
			t.Errorf("%d updates in two seconds, and %d for a viewer who never looks", updates, stalled.Load())
		}
		news := look(t, frozen).News
		assert.Equal(t, len(news), maxNews+1)
		assert.Equal(t, news[0].Kind, Missed)

		for range 3 {
			pass(time.Second)
			look(t, viewer)
			look(t, frozen)
		}
		pass(time.Second)
		host.room.update(func() { assert.Equal(t, host.room.feed.wakesAt.IsZero() && host.room.timerAt.IsZero(), true) })
	})
}

func TestStartingAndStoppingAFullRoomIsPacedAndSpreadOut(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		teacher := r.host(guest(), model.Class, 3)
		var mu sync.Mutex
		var members []*Member
		var woken []int
		wakes := map[time.Time]int{}
		for n := range maxPlayers + maxWatchers {
			v := guest()
			v.Wake = func() {
				mu.Lock()
				defer mu.Unlock()
				woken = append(woken, n)
				wakes[time.Now()]++
			}
			members = append(members, r.enter(v, model.JoinRoom{Code: teacher.Code(), Name: fmt.Sprint("p", n), Watch: n >= maxPlayers}))
			look(t, members[n])
		}
		passMillisecond := func() {
			pass(time.Millisecond)
			mu.Lock()
			due := woken
			woken = nil
			mu.Unlock()
			for _, n := range due {
				look(t, members[n])
			}
		}
		r.do(teacher, model.StartRound{})
		for range 100 {
			passMillisecond()
		}
		for _, m := range members {
			assert.Equal(t, m.shown.Phase, model.PhasePlaying)
		}

		for range 100 {
			r.do(teacher, model.StopRound{}, model.StartRound{})
			passMillisecond()
		}
		if rounds := teacher.Peek().Round; rounds > 3 {
			t.Errorf("%d rounds in quick succession", rounds)
		}
		for at, count := range wakes {
			if count > 3*urgentBatch {
				t.Errorf("%d members were woken at %v", count, at)
			}
		}
	})
}

func TestInACrowdAMoversOwnKeysBringTheOthersProgress(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		teacher := r.host(guest(), model.Class, 20)
		var wakes atomic.Int64
		mover := r.join(teacher, counting(&wakes), "mover")
		var other *Member
		for n := range smallRoom {
			other = r.join(teacher, guest(), fmt.Sprint("pupil", n))
		}
		r.startRound(teacher)
		pass(time.Second)
		r.play(mover, "D")
		look(t, mover)

		wakes.Store(0)
		for range 5 {
			r.play(other, "UU")
			r.play(mover, "RD")
			look(t, mover)
		}
		assert.Equal(t, wakes.Load(), 0)
		assert.Equal(t, look(t, mover).Standings[0].Position >= 6, true)

		r.play(other, "U")
		pass(2 * moverGap)
		assert.Equal(t, wakes.Load(), 1) // someone who has stopped is woken like anyone else
	})
}
