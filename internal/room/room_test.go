package room

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/model"
	"glassbridge/internal/view"
)

func refusedWith(t *testing.T, r *Room, request Request, want error) {
	t.Helper()
	if _, err := r.Join(context.Background(), request); !errors.Is(err, want) {
		t.Fatalf("%s got %v, want %v", request.Name, err, want)
	}
}

func TestARoundWaitsAMinuteForWhoeverDropped(t *testing.T) {
	inHouse(t, func(t *testing.T, h *house) {
		teacher := h.host(t, Class, 3, keyed("teacher", 1))
		quick := h.join(t, teacher, guest("quick"))
		slow := h.join(t, teacher, guest("slow"))
		check(t, teacher.AsHost().Start())
		play(t, quick, "UUU")
		for _, m := range []*Member{teacher, quick, slow} {
			m.Drop()
		}
		pass(5 * time.Minute) // with nobody there, nobody is kept waiting
		quick = h.join(t, teacher, guest("quick"))
		pass(dropLimit - time.Millisecond)
		equal(t, quick.Peek().Phase, view.Playing)
		pass(time.Millisecond)
		equal(t, quick.Peek().Phase, view.Finished)
	})
}

func TestNobodyWaitsForOneWhoLeftOrQuit(t *testing.T) {
	inHouse(t, func(t *testing.T, h *house) {
		teacher := h.host(t, Class, 3, guest("teacher"))
		for _, goAway := range []func(*Member){(*Member).Leave, (*Member).Quit} {
			student := h.join(t, teacher, guest("student"))
			check(t, teacher.AsHost().Start())
			play(t, student, "U")
			goAway(student)
			equal(t, teacher.Peek().Phase, view.Finished)
		}
		equal(t, teacher.Peek().Totals[0], view.Score{Rank: 1, Name: "student", Rounds: 2})
	})
}

func TestOnlyAWaitingSeatKeepsARoomWithNoResultsOpen(t *testing.T) {
	inHouse(t, func(t *testing.T, h *house) {
		staysOpen := func(hostGoes, friendGoes func(*Member)) bool {
			host := h.host(t, Race, 3, guest("host"))
			friend := h.join(t, host, guest("friend"))
			last := h.join(t, host, watcher("last"))
			friendGoes(friend)
			hostGoes(host)
			last.Leave()
			return h.Find(host.room.Code) != nil
		}
		equal(t, staysOpen((*Member).Leave, (*Member).Leave), false)
		equal(t, staysOpen((*Member).Leave, (*Member).Quit), false)
		equal(t, staysOpen((*Member).Leave, (*Member).Drop), true)
		equal(t, staysOpen((*Member).Quit, (*Member).Leave), true)
	})
}

func TestAGamePastItsPlayersAllowanceCountsInTheRoomAlone(t *testing.T) {
	inHouse(t, func(t *testing.T, h *house) {
		spent := errors.New("spent")
		request := keyed("script", 1)
		request.AllowGame = func() error { return spent }
		host := h.host(t, Relay, 3, request)
		check(t, host.AsHost().Start())
		play(t, host, "UUU")
		h.disk.write(false)
		equal(t, host.Peek().Outcome.Refusal, spent)
		equal(t, fmt.Sprint(len(h.disk.games), len(h.disk.results)), "0 1")
	})
}

func TestNoClockRunsWhileTheServerIsDown(t *testing.T) {
	inHouse(t, func(t *testing.T, h *house) {
		first := h.host(t, Relay, 3, keyed("first", 1))
		h.join(t, first, keyed("second", 2))
		check(t, first.AsHost().Start())
		pass(7 * time.Second)
		play(t, first, "U")
		h.disk.write(true)
		h.crash(time.Hour)

		first = h.join(t, first, keyed("first", 1))
		pass(2 * time.Second)
		equal(t, fmt.Sprint(first.Peek().Turn, first.Peek().TurnLeft), "second13")
		play(t, h.join(t, first, keyed("second", 2)), "U")
		play(t, first, "U")
		equal(t, first.Peek().Outcome.Game.Millis, 9000)
	})
}

func TestACrashedPublicRoundEndsWithTrueRanks(t *testing.T) {
	inHouse(t, func(t *testing.T, h *house) {
		_, err := h.QuickMatch(t.Context(), guest("behind"))
		check(t, err)
		ahead, err := h.QuickMatch(t.Context(), guest("ahead"))
		check(t, err)
		pass(publicDelay)
		for ahead.Peek().Game.Position() == 0 {
			if ahead.Peek().Game.Moves > 0 {
				play(t, ahead, "RD")
			} else {
				play(t, ahead, "U")
			}
		}
		h.disk.write(true)
		h.crash(time.Second)
		h.disk.write(false)
		equal(t, fmt.Sprint(h.Len(), len(h.disk.results), h.disk.results[0].Name), "0 2ahead")
	})
}

func TestAStartCatchesUpOnForgottenAndLinkedPlayers(t *testing.T) {
	inHouse(t, func(t *testing.T, h *house) {
		host := h.host(t, Race, 3, keyed("linked", 1))
		h.join(t, host, keyed("forgotten", 2))
		h.disk.write(true)
		h.disk.former = map[model.PlayerID]model.PlayerID{1: 3, 2: 0}
		h.crash(time.Second)
		h.disk.write(false)
		stored := h.disk.rooms[host.room.Code]
		equal(t, strings.Contains(string(stored.State), "forgotten"), false)
		equal(t, stored.Opener.ID, 3)
		equal(t, h.join(t, host, keyed("other", 3)).Peek().You, "linked")
	})
}

func TestKicksAndMutesFollowALinkedPlayer(t *testing.T) {
	inHouse(t, func(t *testing.T, h *house) {
		host := h.host(t, Race, 3, guest("host"))
		h.join(t, host, keyed("rude", 1))
		h.join(t, host, keyed("loud", 2))
		check(t, host.AsHost().Kick("rude"))
		check(t, host.AsHost().Mute("loud", true))
		h.Merge(1, model.Identity{ID: 11})
		h.Merge(2, model.Identity{ID: 12})
		refusedWith(t, host.room, keyed("polite", 11), i18n.Kicked)
		equal(t, h.join(t, host, keyed("second-name", 12)).Say("hi"), error(i18n.MutedHere))
	})
}

func TestOnlyADeadLinkLosesItsSeat(t *testing.T) {
	inHouse(t, func(t *testing.T, h *house) {
		host := h.host(t, Race, 3, guest("host"))
		alive := true
		request := guest("kim")
		request.Probe = func(ctx context.Context) bool {
			host.Peek() // would never return under the room's lock
			if !alive {
				<-ctx.Done()
			}
			return alive
		}
		old := h.join(t, host, request)
		equal(t, h.join(t, host, guest("kim")).Peek().You, "kim-2")

		alive = false
		asked := time.Now()
		equal(t, h.join(t, host, guest("kim")).Peek().You, "kim")
		equal(t, time.Since(asked) < 3*time.Second, true)
		_, err := old.Look()
		equal(t, err, error(i18n.SeatMoved))
	})
}

func TestTheLongestDroppedSeatMakesWay(t *testing.T) {
	inHouse(t, func(t *testing.T, h *house) {
		host := h.host(t, Relay, 3, guest("host"))
		var members []*Member
		for n := 1; n < maxPlayers; n++ {
			members = append(members, h.join(t, host, guest(fmt.Sprint("p", n))))
		}
		refusedWith(t, host.room, guest("late"), i18n.RoomFull)
		for _, n := range []int{7, 3} {
			members[n-1].Drop()
			pass(time.Second)
		}
		check(t, host.AsHost().Start())
		members[0].Drop() // has a game in this round
		h.join(t, host, guest("late"))
		equal(t, host.room.roster.named("p7"), nil)
		h.join(t, host, guest("later"))
		refusedWith(t, host.room, guest("last"), i18n.RoomFull)
	})
}

func TestWatchersAreBounded(t *testing.T) {
	inHouse(t, func(t *testing.T, h *house) {
		host := h.host(t, Race, 3, guest("host"))
		for range maxWatchers {
			h.join(t, host, watcher("same"))
		}
		refusedWith(t, host.room, watcher("same"), i18n.RoomFull)
	})
}

func TestRoomsAreBounded(t *testing.T) {
	inHouse(t, func(t *testing.T, h *house) {
		open := func(n int, origin netip.Prefix) error {
			client := limit.ClientOf(model.Identity{ID: model.PlayerID(n)}, netip.AddrPort{})
			_, err := h.Host(Plan{Mode: Race, Length: 3}, Opener{Client: client, Origin: origin}, guest("host"))
			return err
		}
		originOf := func(n int) netip.Prefix {
			return netip.PrefixFrom(netip.AddrFrom4([4]byte{10, 0, byte(n >> 8), byte(n)}), 32)
		}
		for n := 1; n <= maxRoomsPerAddress; n++ {
			check(t, open(n, originOf(0)))
		}
		equal(t, open(maxRooms, originOf(0)), error(i18n.TooManyOwn))
		for n := h.Len(); n < maxRooms; n++ {
			check(t, open(n, originOf(n)))
		}
		equal(t, open(maxRooms, originOf(maxRooms)), error(i18n.TooManyRooms))
	})
}

func TestNoRoundStartsOnTopOfTooManyUnsavedResults(t *testing.T) {
	inHouse(t, func(t *testing.T, h *house) {
		host := h.host(t, Relay, 3, guest("host"))
		for range maxUnsaved {
			check(t, host.AsHost().Start())
			pass(time.Second)
			check(t, host.AsHost().Stop())
		}
		equal(t, host.AsHost().Start(), error(i18n.StoreDown))
		h.disk.write(false)
		check(t, host.AsHost().Start())
	})
}

func TestACodeWithResultsIsNotIssuedAgain(t *testing.T) {
	inHouse(t, func(t *testing.T, h *house) {
		h.disk.used = func(code string) bool { return code[0] != '7' }
		equal(t, h.host(t, Race, 3, guest("host")).Room().Code[0], '7')
	})
}

func TestNoCodeIsDigitsAlone(t *testing.T) {
	t.Parallel()
	for range 50_000 { // one draw in 1,024 is
		if code := NewCode(); !strings.ContainsFunc(code, func(r rune) bool { return r > '9' }) {
			t.Fatal(code)
		}
	}
}
