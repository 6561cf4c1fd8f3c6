package room

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"glassbridge/internal/model"
	"glassbridge/internal/view"
)

func look(t testing.TB, m *Member) View {
	t.Helper()
	seen, err := m.Look()
	check(t, err)
	return seen
}

func TestViewersGetTenUpdatesASecondAtMost(t *testing.T) {
	inHouse(t, func(t *testing.T, h *house) {
		host := h.host(t, Race, 20, guest("host"))
		var woken, stalled atomic.Int64
		viewer := h.join(t, host, Request{Watch: true, Wake: func() { woken.Add(1) }})
		frozen := h.join(t, host, Request{Watch: true, Wake: func() { stalled.Add(1) }})
		look(t, viewer)
		look(t, frozen)
		updates := 0
		for range 2000 {
			check(t, host.Say("hello"))
			pass(time.Millisecond)
			if woken.Swap(0) > 0 {
				look(t, viewer)
				updates++
			}
		}
		if updates < 10 || updates > 20 || stalled.Load() != 1 {
			t.Errorf("%d updates in two seconds, and %d to one who never looks", updates, stalled.Load())
		}
		events := look(t, frozen).Events
		equal(t, len(events), maxEvents+1)
		equal(t, events[0].Kind, Missed)

		for range 3 {
			pass(time.Second)
			look(t, viewer)
			look(t, frozen)
		}
		pass(time.Second)
		host.room.update(func() { equal(t, host.room.feed.running, false) })
	})
}

// crowd is members who look as soon as they are woken, and counts when that was.
type crowd struct {
	mu      sync.Mutex
	members []*Member
	woken   []int
	wakes   map[time.Time]int
}

func (c *crowd) add(t *testing.T, h *house, host *Member, request Request) {
	index := len(c.members)
	request.Wake = func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.woken = append(c.woken, index)
		c.wakes[time.Now()]++
	}
	c.members = append(c.members, h.join(t, host, request))
	look(t, c.members[index])
}

func (c *crowd) passMillisecond(t *testing.T) {
	pass(time.Millisecond)
	c.mu.Lock()
	woken := c.woken
	c.woken = nil
	c.mu.Unlock()
	for _, index := range woken {
		look(t, c.members[index])
	}
}

func TestStartingAndStoppingAFullRoomIsPacedAndSpreadOut(t *testing.T) {
	inHouse(t, func(t *testing.T, h *house) {
		teacher := h.host(t, Class, 3, guest("teacher"))
		c := &crowd{wakes: map[time.Time]int{}}
		for n := range maxPlayers {
			c.add(t, h, teacher, guest(fmt.Sprint("p", n)))
			c.add(t, h, teacher, watcher("w"))
		}
		check(t, teacher.AsHost().Start())
		for range 100 {
			c.passMillisecond(t)
		}
		for _, m := range c.members {
			equal(t, m.shown.Phase, view.Playing)
		}

		for range 3000 {
			check(t, teacher.AsHost().Stop())
			check(t, teacher.AsHost().Start())
			c.passMillisecond(t)
		}
		if rounds := teacher.Peek().Round; rounds > 4 {
			t.Errorf("%d rounds in three seconds", rounds)
		}
		for at, wakes := range c.wakes {
			if wakes > 3*urgentBatch {
				t.Errorf("%d members were woken at %v", wakes, at)
			}
		}
	})
}

// A move allocates only as the game's steps and its log grow.
func TestOwnMovesAllocateNextToNothing(t *testing.T) {
	h := newHouse(allUp{})
	defer h.Close()
	teacher := h.host(t, Class, 20, guest("teacher"))
	student := h.join(t, teacher, guest("student"))
	check(t, teacher.AsHost().Start())
	const attempt = "UUUUUUUUUUUUUUUUUUUDR"
	perAttempt := testing.AllocsPerRun(100, func() {
		for _, input := range []model.Input(attempt) {
			_, _ = student.Play(input)
			_, _ = student.Look()
		}
	})
	equal(t, student.Peek().Game.Attempts, 102)
	if perMove := perAttempt / float64(len(attempt)); perMove > 0.5 {
		t.Errorf("%.2f allocations a move", perMove)
	}
}

func BenchmarkSnapshotOfAFullRoom(b *testing.B) {
	h := newHouse(allUp{})
	defer h.Close()
	teacher := h.host(b, Class, 20, guest("teacher"))
	var students []*Member
	for n := range maxPlayers {
		students = append(students, h.join(b, teacher, guest(fmt.Sprint("p", n))))
	}
	check(b, teacher.AsHost().Start())
	for n, student := range students {
		play(b, student, strings.Repeat("U", n%20))
	}
	b.ReportAllocs()
	for b.Loop() {
		teacher.room.update(teacher.room.feed.changed)
		teacher.Peek()
	}
}
