package room

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/model"
)

func TestANameAloneMakesANewParticipantAndThePINReturnsTheOld(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		teacher := r.host(guest(), model.Class, 3)
		mina := r.join(teacher, guest(), "Mina")
		r.classRound(teacher, mina)
		mina.Drop()

		stranger := r.join(teacher, guest(), "Mina")
		assert.Equal(t, stranger.Namesake()+" "+stranger.Peek().You.Name, "Mina Mina-2")
		r.do(stranger, model.SetName{Name: "Loser"})
		assert.Equal(t, r.results(stranger), "")
		r.refuses(guest(), model.JoinRoom{Code: teacher.Code(), Name: "Mina", PIN: stranger.Peek().You.PIN}, i18n.WrongPIN)

		r.do(teacher, model.SetLock{On: true})
		mina = r.reconnect(mina)
		assert.Equal(t, r.results(mina), "1.1 Mina")
		r.reconnect(mina)
		hasEnded(t, mina, i18n.SeatMoved)
		assert.Equal(t, teacher.Peek().You.PIN, "")
	})
}

func TestNamesakesKeepTheirSeatsThroughARestart(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		teacher := r.host(guest(), model.Class, 3)
		first := r.join(teacher, guest(), "Minjun")
		second := r.join(teacher, guest(), "Minjun")
		r.restart(time.Second)
		for _, m := range []*Member{second, first} {
			back := r.enter(guest(), model.JoinRoom{Code: m.Code(), Name: "minjun", PIN: m.Peek().You.PIN})
			assert.Equal(t, back.Peek().You, m.Peek().You)
		}
	})
}

func TestOnASharedDeviceAnotherNameIsAnotherPerson(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		teacher := r.host(guest(), model.Class, 3)
		link := model.JoinRoom{Code: teacher.Code(), AskWho: true}
		assert.Equal(t, r.asksName(r.keyed("tablet"), link), NameNeeded{})
		r.join(teacher, r.keyed("tablet"), "Alcie").Drop()
		alice := r.join(teacher, r.keyed("tablet"), "Alice") // a typo has nothing to take over
		assert.Equal(t, len(teacher.Peek().Seats), 1)
		r.classRound(teacher, alice)
		r.cannot(alice, model.SetName{Name: "Carol"}, i18n.NameHasResults)
		alice.Leave()

		assert.Equal(t, r.asksName(r.keyed("tablet"), link), NameNeeded{Known: "Alice"})
		carol := r.join(teacher, r.keyed("tablet"), "Carol")
		r.classRound(teacher, carol)
		assert.Equal(t, r.results(teacher), "1.1 Alice, 2.1 Carol")
		assert.Equal(t, r.results(carol), "2.1 Carol")
		assert.Equal(t, r.join(teacher, r.keyed("tablet"), "").Peek().You.Name, "Carol")
	})
}

func TestNextDayAnotherSpellingOrTheOldNameIsTheSameParticipant(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		teacher := r.host(r.keyed("teacher"), model.Class, 3)
		mina := r.join(teacher, r.keyed("mina"), "김 민아")
		rude := r.join(teacher, r.keyed("rude"), "Poop")
		r.classRound(teacher, mina, rude)
		r.do(teacher, model.Rename{Who: named("poop"), Name: "Ben O'Lee"})
		_, err := r.CloseRoom(teacher.Code())
		assert.NoError(t, err)
		r.restart(24 * time.Hour)

		r.refuses(r.keyed("mina"), model.JoinRoom{Code: teacher.Code()}, i18n.RoomEnded)
		teacher = r.reconnect(teacher)
		r.classRound(teacher, r.join(teacher, r.keyed("mina"), "김민아"), r.join(teacher, r.keyed("rude"), "Poop"))
		assert.Equal(t, r.results(teacher), "1.1 김_민아, 1.2 Ben_O'Lee, 2.1 김_민아, 2.2 Ben_O'Lee")
	})
}

func TestTheLockKeepsOutOnlyThoseWhoWereNeverIn(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		owner := r.host(r.keyed("owner"), model.Race, 3)
		r.join(owner, guest(), "stays")
		friend := r.join(owner, guest(), "friend")
		kicked := r.join(owner, r.keyed("kicked"), "")
		watchers := []*Member{r.watch(owner, guest()), r.watch(owner, r.keyed("projector"))}
		r.do(owner, model.SetLock{On: true}, model.Kick{Who: named("kicked")}, model.Readmit{})
		for _, m := range append(watchers, friend, owner) {
			m.Leave()
			assert.Equal(t, r.reconnect(m).Peek().You.ID, m.Peek().You.ID)
		}
		assert.Equal(t, r.join(owner, r.keyed("kicked"), "Sam").Peek().You.ID, kicked.Peek().You.ID)
		r.refuses(guest(), model.JoinRoom{Code: owner.Code(), Name: "friend"}, i18n.RoomLocked)
		r.refuses(r.keyed("new"), model.JoinRoom{Code: owner.Code(), Watch: true}, i18n.RoomLocked)
	})
}

func TestAWatcherWhoJoinsAClassGivesAName(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		teacher := r.host(guest(), model.Class, 3)
		v := guest()
		watcher := r.watch(teacher, v)
		r.asksName(v, model.JoinRoom{Code: teacher.Code()})
		v.AllowName = func(string) error { return errors.ErrUnsupported }
		r.refuses(v, model.JoinRoom{Code: teacher.Code(), Name: "blocked"}, errors.ErrUnsupported)
		v.AllowName = nil
		assert.Equal(t, r.join(teacher, v, "Mina").Peek().You.ID, watcher.Peek().You.ID)
	})
}

func TestKicksAndMutesHoldThroughLinksAndForget(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		host := r.host(guest(), model.Race, 3)
		for _, key := range []string{"rude", "loud", "linked"} {
			r.join(host, r.keyed(key), "")
		}
		r.do(host, model.Kick{Who: named("rude")}, model.Kick{Who: named("linked")}, model.SetMute{Who: named("loud"), On: true})
		r.Merge(r.keyed("linked").Identity.ID, r.keyed("laptop").Identity)
		for _, key := range []string{"rude", "loud"} {
			player := r.keyed(key).Identity
			assert.NoError(t, r.store.Forget(player).Wait(t.Context()))
			r.Forget(player.ID)
		}
		r.restart(time.Second)
		host = r.reconnect(host)

		for _, key := range []string{"rude", "laptop"} {
			r.refuses(r.keyed(key), model.JoinRoom{Code: host.Code(), Name: "polite"}, i18n.Kicked)
		}
		loud := r.join(host, r.keyed("loud"), "quiet")
		r.cannot(loud, model.Say{Text: "hi"}, i18n.MutedHere)
		r.do(host, model.SetMute{Who: named("quiet")}, model.Readmit{})
		r.do(r.reconnect(loud), model.Say{Text: "hi"})
		r.join(host, r.keyed("rude"), "polite")
	})
}

func TestTheSeatThatWasAwayLongestMakesWay(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		host := r.host(guest(), model.Relay, 3)
		members := []*Member{host}
		for n := 1; n < maxPlayers; n++ {
			members = append(members, r.join(host, guest(), fmt.Sprint("p", n)))
		}
		late := model.JoinRoom{Code: host.Code()}
		r.refuses(guest(), late, i18n.RoomFull)
		for _, n := range []int{7, 3} {
			members[n].Drop()
			pass(time.Second)
		}
		r.startRound(host)
		members[1].Drop() // has a game in this round
		r.enter(guest(), late)
		assert.Equal(t, host.Peek().People[7].Gone && !host.Peek().People[3].Gone, true)
		r.enter(guest(), late)
		r.refuses(guest(), late, i18n.RoomFull)
	})
}

func TestWatchersAndPastVisitorsAreBounded(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		host := r.host(guest(), model.Race, 3)
		r.join(host, r.keyed("rude"), "")
		r.do(host, model.Kick{Who: named("rude")})
		for range maxVisitors + 5 {
			r.watch(host, guest()).Leave()
		}
		assert.Equal(t, len(host.Peek().People), 1+maxVisitors)
		assert.Equal(t, host.Peek().Kicked, 1)
		for range maxWatchers {
			r.watch(host, r.keyed("same"))
		}
		r.refuses(guest(), model.JoinRoom{Code: host.Code(), Watch: true}, i18n.RoomFull)
	})
}

func TestRoomsAreBounded(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		open := func(client, origin int) error {
			v := guest()
			v.Client = limit.ClientOf(model.Identity{ID: model.PlayerID(client)}, netip.AddrPort{})
			v.Origin = netip.PrefixFrom(netip.AddrFrom4([4]byte{10, 0, byte(origin >> 8), byte(origin)}), 32)
			_, err := r.Open(t.Context(), v, model.Plan{Mode: model.Race})
			return err
		}
		for range maxRoomsPerPlayer {
			assert.NoError(t, open(1, 0))
		}
		failsWith(t, open(1, 1), i18n.TooManyOwn)
		for n := r.Len(); n < maxRoomsPerAddress; n++ {
			assert.NoError(t, open(n, 0))
		}
		failsWith(t, open(maxRooms, 0), i18n.TooManyOwn)
		for n := r.Len(); n < maxRooms; n++ {
			assert.NoError(t, open(n, n))
		}
		failsWith(t, open(maxRooms, maxRooms), i18n.TooManyRooms)
	})
}

func TestNoCodeIsDigitsAlone(t *testing.T) {
	t.Parallel()
	for range 50_000 { // one draw in 1,024 is
		if code := newCode(); DigitsAlone(code) {
			t.Fatal(code)
		}
	}
}

func FuzzSplitCode(f *testing.F) {
	f.Add("2abcde-token")
	f.Add("ubuntu")
	f.Fuzz(func(t *testing.T, word string) {
		if code, _, ok := SplitCode(word); ok && (len(code) != codeLength || code[0] > '9' || i18n.Clean(code) != code) {
			t.Errorf("%q passed for a code", code)
		}
		issued := newCode()
		if code, _, ok := SplitCode(strings.ToLower(issued) + "-" + word); !ok || code != issued || strings.ContainsAny(code, "0O1I") {
			t.Errorf("%s was read as %s", issued, code)
		}
	})
}

func TestAKickReachesEveryNameOnTheDeviceAtOnce(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		teacher := r.host(guest(), model.Class, 3)
		r.classRound(teacher, r.join(teacher, r.keyed("bobby"), "Bobby"))
		second := r.join(teacher, r.keyed("bobby"), "Bobby2")
		r.do(teacher, model.Kick{Who: named("Bobby")})
		hasEnded(t, second, i18n.Kicked)
		assert.Equal(t, len(teacher.Peek().Seats), 0)
	})
}

func TestTheOwnersRenameOutlastsLeavingAndJoining(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		teacher := r.host(guest(), model.Class, 3)
		r.join(teacher, r.keyed("rude"), "Rude").Leave()
		r.do(teacher, model.Rename{Who: named("Rude"), Name: "Nice"})
		assert.Equal(t, r.join(teacher, r.keyed("rude"), "Ruder").Peek().You.Name, "Nice")
	})
}

func TestAKeyThatGaveAPINIsThatParticipantFromThenOn(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		teacher := r.host(guest(), model.Class, 3)
		gina := r.join(teacher, guest(), "Gina")
		r.classRound(teacher, gina)
		r.enter(r.keyed("phone"), gina.Peek().Back)
		r.restart(time.Second)
		assert.Equal(t, r.results(r.join(teacher, r.keyed("phone"), "")), "1.1 Gina")
		assert.Equal(t, r.results(r.reconnect(gina)), "1.1 Gina")
	})
}

func TestSomeoneWhoComesAfterAClassRoundSeesNoMarks(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		teacher := r.host(guest(), model.Class, 3)
		projector := r.watch(teacher, r.keyed("projector"))
		r.classRound(teacher, r.join(teacher, guest(), "Mina"))
		r.restart(time.Second)
		for _, stranger := range []*Member{r.watch(teacher, guest()), r.join(teacher, guest(), "late")} {
			v := look(t, stranger)
			assert.Equal(t, fmt.Sprint(v.Standings, v.Totals, v.Chart.Finished), "[] [] 1")
		}
		assert.Equal(t, len(r.reconnect(projector).Peek().Standings), 1)
	})
}
