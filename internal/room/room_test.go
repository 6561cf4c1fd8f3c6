package room

import (
	"errors"
	"flag"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"glassbridge/game"
	"glassbridge/internal/clock"
	"glassbridge/internal/commit"
	"glassbridge/internal/identity"
	"glassbridge/internal/limit"
	"glassbridge/internal/run"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

// These tests run in synctest bubbles, where the clock is fake and a wait takes no time.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.steps", "120")
	goleak.VerifyTestMain(m)
}

type alternating struct{ n atomic.Int64 }

func (a *alternating) Generate() int { return int(a.n.Add(1) % 3 % 2) }

type house struct {
	*Registry
	recorded sync.Map // game → Result
}

func newHouse() *house {
	h := &house{}
	h.Registry = NewRegistry(Config{
		Clock: clock.System{}, Maker: game.NewBridgeMaker(&alternating{}), Used: func(string) bool { return false },
		Record: func(r Result) *commit.Pending { h.recorded.Store(r.Game.ID, r); return nil },
	})
	return h
}

func pass(d time.Duration) {
	<-time.After(d)
	synctest.Wait()
}

func request(name string) Request { return Request{Name: name, Chosen: true, Wake: func() {}} }

func client(n int) limit.Client {
	return limit.ClientOf(identity.Player{ID: identity.ID(n)}, netip.AddrPort{})
}

// model is a person, who has a seat from joining until they leave or are kicked.
type model struct {
	Request
	member *Member
	seated bool
}

type party struct {
	*house
	room   *Room
	people []*model
}

func (p *party) pick(t *rapid.T, connected bool) *model {
	among := slices.DeleteFunc(slices.Clone(p.people), func(who *model) bool { return (who.member != nil) != connected })
	if len(among) == 0 {
		t.Skip("nobody")
	}
	return among[rapid.IntRange(0, len(among)-1).Draw(t, "who")]
}

func refused(err error) bool { return errors.Is(err, text.NotHost) || errors.Is(err, text.NoHost) }

func (p *party) actions() map[string]func(*rapid.T) {
	move := func(t *rapid.T) {
		who := p.pick(t, true)
		before, input := who.member.Peek(), rapid.SampledFrom([]run.Input("UUDDRRQ")).Draw(t, "input")
		if _, err := who.member.Play(input); err == nil && !before.MayMove {
			t.Fatalf("%s moved out of turn", who.Name)
		} else if err != nil && (!errors.Is(err, game.ErrState) || who.member.Peek().Game.Moves != before.Game.Moves) {
			t.Fatalf("a refused move changed something: %v", err)
		}
	}
	asAnyone := func(command func(*Member) error) func(*rapid.T) {
		return func(t *rapid.T) {
			who := p.pick(t, true)
			if host := who.member.Peek().HostCode != ""; refused(command(who.member)) == host {
				t.Fatalf("%s is host: %v", who.Name, host)
			}
		}
	}
	return map[string]func(*rapid.T){
		"move": move, "move again": move, "move more": move,
		"start": asAnyone((*Member).Start), "start again": asAnyone((*Member).Start), "stop": asAnyone((*Member).Stop),
		"lock": func(t *rapid.T) { asAnyone(func(m *Member) error { return m.Lock(rapid.Bool().Draw(t, "locked")) })(t) },
		"join": func(t *rapid.T) {
			who := p.pick(t, false)
			member, err := p.room.Join(who.Request)
			if err != nil && who.seated && p.Find(p.room.Code) != nil {
				t.Fatalf("%s lost their seat: %v", who.Name, err)
			}
			if who.member = member; err == nil {
				who.seated = !who.Watch
			}
		},
		"drop": func(t *rapid.T) {
			who := p.pick(t, true)
			who.member.Drop()
			who.member, who.seated = nil, who.seated && !p.room.Public
		},
		"leave": func(t *rapid.T) {
			who := p.pick(t, true)
			who.seated = who.member.Peek().Teacher
			who.member.Leave()
			who.member, who.Token = nil, map[bool]string{true: who.Token}[who.seated]
		},
		"kick": func(t *rapid.T) {
			target := p.people[rapid.IntRange(0, len(p.people)-1).Draw(t, "target")]
			if p.pick(t, true).member.Kick(target.Name) == nil {
				target.member, target.seated, target.Token = nil, false, ""
			}
		},
		"wait": func(t *rapid.T) {
			pass(rapid.SampledFrom([]time.Duration{time.Second, 3 * time.Second, 15 * time.Second, hostLimit, roundLimit}).Draw(t, "time"))
		},
		"": p.invariants,
	}
}

func (p *party) invariants(t *rapid.T) {
	var hosts, turns, playing int
	var seats []string
	for _, who := range p.people {
		if who.member == nil {
			continue
		}
		view, err := who.member.Look()
		if errors.Is(err, text.SeatAbsent) {
			who.member, who.seated = nil, false
			continue
		} else if err != nil || who.seated && view.You != who.Name {
			t.Fatalf("%s is %q: %v", who.Name, view.You, err)
		}
		if _, token, _ := SplitCode(view.HostCode); token != "" {
			hosts, who.Token = hosts+1, token
		}
		if view.MayMove {
			turns++
		}
		if view.Playing {
			playing++
		}
	}
	p.room.mu.Lock()
	defer p.room.mu.Unlock()
	for _, s := range p.room.seats {
		seats = append(seats, s.name)
	}
	for _, who := range p.people {
		if !p.room.Public && slices.Contains(seats, who.Name) != who.seated {
			t.Fatalf("%s has a seat: %v; the seats are %v", who.Name, who.seated, seats)
		}
	}
	if hosts > 1 || p.room.Mode.Turn > 0 && turns != min(playing, 1) {
		t.Fatalf("%d hosts, and %d turns among %d", hosts, turns, playing)
	}
	if p.room.phase == view.Playing && !time.Now().Before(p.room.round.endsAt) {
		t.Fatalf("the round is overdue")
	}
	for _, e := range p.room.round.entries {
		if _, recorded := p.recorded.Load(e.id); !recorded && p.room.phase == view.Finished {
			t.Fatalf("%s has no result", e.seat.name)
		}
	}
}

func TestARoomSurvivesAnything(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			p := &party{house: newHouse()}
			defer p.Close()
			for i := range 6 {
				who := &model{Request: request(fmt.Sprint("p", i))}
				if who.Watch = i == 5; rapid.Bool().Draw(t, "has a key") {
					who.Player.ID = identity.ID(i + 1)
				}
				p.people = append(p.people, who)
			}
			first := p.people[0]
			if mode := ModeNamed(rapid.SampledFrom(append(ModeNames(), "public")).Draw(t, "mode")); mode != nil {
				first.member, _ = p.Host(mode, 3, Opener{}, first.Request)
			} else {
				first.member, _ = p.QuickMatch(first.Request)
			}
			first.seated, p.room = true, first.member.Room()
			t.Repeat(p.actions())

			for _, who := range p.people {
				if who.member != nil {
					who.member.Drop()
				}
			}
			if pass(emptyLimit); p.Len() != 0 || p.room.PlayingRound() != 0 {
				t.Fatalf("the room or its round is still there")
			}
		})
	})
}

func TestViewersGetTenUpdatesASecondAtMost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHouse()
		defer h.Close()
		host, _ := h.Host(Race, 20, Opener{}, request("host"))
		var woken, stalled atomic.Int64
		viewer, _ := host.Room().Join(Request{Watch: true, Wake: func() { woken.Add(1) }})
		frozen, _ := host.Room().Join(Request{Watch: true, Wake: func() { stalled.Add(1) }})
		_ = host.Start()
		pass(3 * time.Second)
		looks, before := int64(0), stalled.Load()
		for woken.Store(1); looks == 0 || time.Since(host.room.round.endsAt.Add(-roundLimit)) < 2*time.Second; pass(time.Millisecond) {
			_ = host.Lock(true)
			if woken.Swap(0) > 0 {
				_, _ = viewer.Look()
				looks++
			}
		}
		if looks < 10 || looks > 21 || stalled.Load() != before {
			t.Errorf("%d updates in two seconds, and %d to one who never looks", looks, stalled.Load()-before)
		}
		if view, _ := frozen.Look(); len(view.Events) != maxEvents+1 || view.Events[0].Kind != Missed {
			t.Errorf("%d events were kept", len(view.Events))
		}
		for range 3 {
			pass(time.Second)
			_, _ = viewer.Look()
			_, _ = frozen.Look()
		}
		pass(time.Second)
		host.room.mu.Lock()
		defer host.room.mu.Unlock()
		if host.room.feed.running {
			t.Error("a quiet room still has its feed running")
		}
	})
}

func TestBounds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHouse()
		defer h.Close()
		host, _ := h.Host(Relay, 3, Opener{}, request("same"))
		for n := 1; n <= maxPlayers+1; n++ {
			_, errSeat := host.Room().Join(request("same"))
			_, errWatch := host.Room().Join(Request{Watch: true, Wake: func() {}})
			if (errSeat == nil) != (n < maxPlayers) || (errWatch == nil) != (n <= maxWatchers) {
				t.Fatalf("number %d: %v, %v", n, errSeat, errWatch)
			}
		}
		for n := 1; n <= maxRoomsPerAddress; n++ {
			if _, err := h.Host(Race, 3, Opener{Client: client(n)}, request("host")); (err == nil) != (n < maxRoomsPerAddress) {
				t.Fatalf("room %d of one address: %v", n+1, err)
			}
		}
		for n := h.Len(); n <= maxRooms; n++ {
			if _, err := h.Host(Race, 3, Opener{client(n), netip.PrefixFrom(netip.AddrFrom4([4]byte{10, 0, byte(n >> 8), byte(n)}), 32)}, request("host")); (err == nil) != (n < maxRooms) {
				t.Fatalf("room %d: %v", n+1, err)
			}
		}
	})
}

func TestACodeWithResultsIsNotIssuedAgain(t *testing.T) {
	h := newHouse()
	defer h.Close()
	h.config.Used = func(code string) bool { return code[0] != '7' }
	if host, err := h.Host(Race, 3, Opener{}, request("host")); err != nil || host.Room().Code[0] != '7' {
		t.Errorf("%v, %v", host, err)
	}
}

func FuzzSplitCode(f *testing.F) {
	f.Add("2abcde-token")
	f.Add("ubuntu")
	f.Fuzz(func(t *testing.T, word string) {
		if code, _, ok := SplitCode(word); ok && (len(code) != codeLength || code[0] > '9' || text.Clean(code) != code) {
			t.Errorf("%q passed for a code", code)
		}
		issued := NewCode()
		if code, _, ok := SplitCode(strings.ToLower(issued) + "-" + word); !ok || code != issued || strings.ContainsAny(code, "0O1I") {
			t.Errorf("%s was read as %s", issued, code)
		}
	})
}
