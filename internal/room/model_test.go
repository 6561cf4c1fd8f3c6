package room

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/view"
)

// visitor is the model: someone has a seat from joining until they leave or are kicked.
type visitor struct {
	Request
	member *Member
	seated bool
}

type party struct {
	*house
	room   *Room
	people []*visitor
}

func (p *party) pick(t *rapid.T, connected bool) *visitor {
	among := slices.DeleteFunc(slices.Clone(p.people), func(who *visitor) bool { return (who.member != nil) != connected })
	if len(among) == 0 {
		t.Skip("nobody")
	}
	return among[rapid.IntRange(0, len(among)-1).Draw(t, "who")]
}

func (p *party) anyone(t *rapid.T) *visitor {
	return p.people[rapid.IntRange(0, len(p.people)-1).Draw(t, "target")]
}

func (p *party) move(t *rapid.T) {
	who := p.pick(t, true)
	before := who.member.Peek()
	_, err := who.member.Play(rapid.SampledFrom([]model.Input("UUDDRRQ")).Draw(t, "input"))
	if err == nil && !before.MayMove {
		t.Fatalf("%s moved out of turn", who.Name)
	}
	if err != nil && (!errors.Is(err, game.ErrState) || who.member.Peek().Game.Moves != before.Game.Moves) {
		t.Fatalf("a refused move changed something: %v", err)
	}
}

// byAnyone makes an action of a host's command, which only the host may get past.
func (p *party) byAnyone(command func(*rapid.T, Host) error) func(*rapid.T) {
	return func(t *rapid.T) {
		who := p.pick(t, true)
		before := who.member.Peek()
		err := command(t, who.member.AsHost())
		if refused := errors.Is(err, i18n.NotHost) || errors.Is(err, i18n.NoHost); refused == before.Host {
			t.Fatalf("%s is host: %v, and got %v", who.Name, before.Host, err)
		}
		if after := who.member.Peek(); err != nil && !reflect.DeepEqual(before, after) {
			t.Fatalf("%v changed %+v to %+v", err, before, after)
		}
	}
}

func (p *party) enter(t *rapid.T) {
	who := p.pick(t, false)
	member, err := p.room.Join(context.Background(), who.Request)
	if err != nil && who.seated && p.Find(p.room.Code) != nil {
		t.Fatalf("%s lost their seat: %v", who.Name, err)
	}
	who.member = member
	if err == nil {
		who.seated = !who.Watch
	}
}

func (p *party) goAway(t *rapid.T) {
	who := p.pick(t, true)
	rapid.SampledFrom([]func(*Member){(*Member).Drop, (*Member).Quit, (*Member).Pause}).Draw(t, "how")(who.member)
	who.member = nil
	who.seated = who.seated && !p.room.Public
}

func (p *party) leave(t *rapid.T) {
	who := p.pick(t, true)
	p.room.update(func() { who.seated = who.member.seat != nil && p.room.teaches(who.member.seat) })
	who.member.Leave()
	who.member = nil
	if !who.seated {
		who.Token = ""
	}
}

func (p *party) kick(t *rapid.T, h Host) error {
	target := p.anyone(t)
	err := h.Kick(target.Name)
	if err == nil {
		target.member = nil
		target.seated = false
		target.Token = ""
	}
	return err
}

// restart checks that a room which was written comes back as it was, however long the server was down.
func (p *party) restart(t *rapid.T) {
	if p.room.Public || p.Find(p.room.Code) == nil {
		t.Skip("the room does not last")
	}
	p.disk.write(true)
	before := p.lasting()
	p.crash(rapid.SampledFrom([]time.Duration{time.Second, 24 * time.Hour}).Draw(t, "downtime"))
	p.room = p.Find(p.room.Code)
	if after := p.lasting(); !reflect.DeepEqual(before, after) {
		t.Fatalf("before: %+v\nafter:  %+v", before, after)
	}
	for _, who := range p.people {
		who.member = nil
	}
}

// lasting returns what a restart must leave as it was.
func (p *party) lasting() (kept view.Snapshot) {
	p.room.update(func() {
		kept = p.room.describe()
		kept.Totals = p.room.roster.totals()
	})
	kept.StartsIn = 0
	kept.Watchers = 0
	for _, players := range [][]*view.Player{kept.Players, kept.Standings} {
		for i, shared := range players {
			players[i] = new(*shared)
			players[i].Away = false
		}
	}
	return kept
}

func (p *party) actions() map[string]func(*rapid.T) {
	start := p.byAnyone(func(_ *rapid.T, h Host) error { return h.Start() })
	return map[string]func(*rapid.T){
		"move": p.move, "move again": p.move, "move more": p.move, "move on": p.move,
		"start": start, "start again": start,
		"join": p.enter, "join too": p.enter, "go away": p.goAway, "leave": p.leave, "restart": p.restart,
		"kick": p.byAnyone(p.kick),
		"stop": p.byAnyone(func(_ *rapid.T, h Host) error { return h.Stop() }),
		"lock": p.byAnyone(func(t *rapid.T, h Host) error { return h.Lock(rapid.Bool().Draw(t, "locked")) }),
		"mute": p.byAnyone(func(t *rapid.T, h Host) error { return h.Mute(p.anyone(t).Name, rapid.Bool().Draw(t, "muted")) }),
		"readmit": p.byAnyone(func(_ *rapid.T, h Host) error {
			_, err := h.Readmit("")
			return err
		}),
		"next": p.byAnyone(func(t *rapid.T, h Host) error {
			return h.Plan(ModeNamed(rapid.SampledFrom(ModeNames()).Draw(t, "mode")), rapid.IntRange(3, 4).Draw(t, "length"))
		}),
		"wait": func(t *rapid.T) {
			pass(rapid.SampledFrom([]time.Duration{time.Second, 3 * time.Second, Relay.Turn, hostLimit, roundLimit}).Draw(t, "time"))
		},
		"": p.invariants,
	}
}

func (p *party) invariants(t *rapid.T) {
	var hosts, turns int
	for _, who := range p.people {
		if who.member == nil {
			continue
		}
		seen, err := who.member.Look()
		if errors.Is(err, i18n.SeatAbsent) {
			who.member = nil
			who.seated = false
			continue
		}
		if err != nil || who.seated && seen.You != who.Name {
			t.Fatalf("%s is %q: %v", who.Name, seen.You, err)
		}
		if seen.Host {
			hosts++
			_, who.Token, _ = SplitCode(seen.HostCode)
		}
		if seen.MayMove && seen.Mode.Team {
			turns++
		}
	}
	if hosts > 1 || turns > 1 {
		t.Fatalf("%d hosts and %d turns", hosts, turns)
	}
	p.disk.write(false)
	p.room.update(func() {
		p.checkSeats(t)
		p.checkRound(t)
	})
}

func (p *party) checkSeats(t *rapid.T) {
	for _, who := range p.people {
		s := p.room.roster.named(who.Name)
		if seated := s != nil && !s.givenUp; !p.room.Public && seated != who.seated {
			t.Fatalf("%s has a seat: %v", who.Name, seated)
		}
	}
}

func (p *party) checkRound(t *rapid.T) {
	d := &p.room.round
	if p.room.phase == view.Playing && !time.Now().Before(d.endsAt) {
		t.Fatalf("the round is overdue")
	}
	if p.room.phase == view.Playing && d.team != nil && d.team.turn == nil && d.following() >= 0 {
		t.Fatalf("nobody has the turn")
	}
	stored := map[string]int{}
	points := map[string]int{}
	for _, result := range p.disk.results {
		stored[result.Game]++
		points[result.Seat] += result.Points
	}
	for _, e := range d.entries {
		if ended := p.room.phase != view.Playing; ended != (stored[e.id] == 1) {
			t.Fatalf("%s has %d results while the room is %s", e.seat.Name, stored[e.id], p.room.phase)
		}
		if e.done && !e.seat.Player.Guest() && !slices.Contains(p.disk.games, e.id) {
			t.Fatalf("the game of %s is not stored", e.seat.Name)
		}
		if e.seat.Points != points[e.seat.ID] {
			t.Fatalf("%s has %d points, and %d are stored", e.seat.Name, e.seat.Points, points[e.seat.ID])
		}
	}
}

func (p *party) open(t *rapid.T) {
	first := p.people[0]
	var err error
	if mode := ModeNamed(rapid.SampledFrom(append(ModeNames(), "public")).Draw(t, "mode")); mode != nil {
		first.member, err = p.Host(Plan{Mode: mode, Length: 3}, Opener{}, first.Request)
	} else {
		first.member, err = p.QuickMatch(context.Background(), first.Request)
	}
	if err != nil {
		t.Fatal(err)
	}
	first.seated = true
	p.room = first.member.Room()
}

func TestARoomSurvivesAnything(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			p := &party{house: newHouse(&everyThirdUp{})}
			defer func() { p.Close() }()
			for i := range 6 {
				who := &visitor{Request: guest(fmt.Sprint("p", i))}
				who.Watch = i == 5
				if rapid.Bool().Draw(t, "has a key") {
					who.Player.ID = model.PlayerID(i + 1)
				}
				p.people = append(p.people, who)
			}
			p.open(t)
			t.Repeat(p.actions())

			for _, who := range p.people {
				if who.member != nil {
					who.member.Drop()
				}
			}
			pass(emptyLimit)
			p.disk.write(false)
			if p.Len() != 0 || p.disk.rooms[p.room.Code].State != nil {
				t.Fatalf("the room is still there")
			}
			if finished := int(p.finished.Load()); finished != len(p.disk.results) {
				t.Fatalf("%d games were counted, and %d have results", finished, len(p.disk.results))
			}
		})
	})
}
