package room

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

func TestAStandInKeepsOrderUntilTheOwnerReturns(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		teacher := r.host(r.keyed("teacher"), model.Class, 3)
		pupil := r.join(teacher, guest(), "pupil")
		r.classRound(teacher, pupil, r.join(teacher, guest(), "other"), r.join(teacher, guest(), "Rude"))
		teacher.Drop()
		pass(2 * hostLimit)
		assert.Equal(t, pupil.Peek().You.Host, false) // a class waits

		teacher = r.reconnect(teacher)
		r.do(teacher, model.SetPlan{Mode: model.Race})
		teacher.Drop()
		pass(hostLimit - time.Millisecond)
		r.cannot(pupil, model.StartRound{}, i18n.NotHost)
		pass(time.Millisecond)
		r.do(pupil, model.SetLock{On: true}, model.Kick{Who: named("Rude")})
		r.cannot(pupil, model.Kick{Who: named("teacher")}, i18n.OwnerImmune)
		for _, action := range []model.Action{
			model.Rename{Who: named("other"), Name: "x1"}, model.ErasePerson{Who: named("other")}, model.EraseRound{Round: 1}, model.Finale{},
		} {
			r.cannot(pupil, action, i18n.NotOwner)
		}
		v := pupil.Peek()
		assert.Equal(t, fmt.Sprint(v.You.HostCode, len(v.Totals), r.results(pupil)), "11.1 pupil")
		assert.Lacks(t, fmt.Sprint(v.People), "Rude")

		assert.Equal(t, r.reconnect(teacher).Peek().You.Host, true)
		assert.Equal(t, pupil.Peek().You.Host, false)
	})
}

func TestTheOwnerSitsOutAndStaysHost(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		for _, v := range []Visitor{guest(), r.keyed("owner")} {
			seat := r.host(v, model.Race, 3)
			friend := r.join(seat, guest(), "friend")
			watching := r.watch(seat, v)
			look(t, seat) // a projector displaces nothing
			seat.Leave()
			pass(2 * hostLimit)
			r.startRound(watching)
			assert.Equal(t, fmt.Sprint(len(friend.Peek().Standings), friend.Peek().You.Host), "1 false")
			assert.Equal(t, r.join(watching, v, "").Peek().You.Owner, true)
		}
	})
}

func TestRenewingTheHostCodeEndsWhatCameInByTheOldOne(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		closed := r.host(r.keyed("owner"), model.Class, 3)
		r.classRound(closed, r.join(closed, guest(), "pupil"))
		closedCode := closed.Peek().You.HostCode
		_, err := r.CloseRoom(closed.Code())
		assert.NoError(t, err)
		assert.Equal(t, r.read(guest(), closedCode).Owner, true)

		owner := r.host(r.keyed("owner"), model.Class, 3)
		old := owner.Peek().You.HostCode
		thief := guest()
		stolen := r.enter(thief, model.JoinRoom{Code: old})
		projector := r.watch(owner, r.keyed("owner"))
		assert.NoError(t, r.RenewHostCodes(owner.visitor.Identity.ID).Wait(t.Context()))

		hasEnded(t, stolen, i18n.HostCodeRenewed)
		assert.Lacks(t, fmt.Sprint(stolen.Peek().You, stolen.Peek().Back), look(t, projector).You.HostCode)
		assert.Equal(t, r.join(owner, thief, "thief").Peek().You.Host, false)
		for _, code := range []string{old, closedCode} {
			r.refuses(guest(), model.JoinRoom{Code: code}, i18n.NoSuchRoom)
		}
	})
}

func TestAKickedWinnerKeepsOneHiddenEntry(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		teacher := r.host(guest(), model.Class, 3)
		rude := r.join(teacher, guest(), "Rude")
		other := r.join(teacher, guest(), "other")
		r.startRound(teacher)
		r.do(rude, model.Say{Text: "bad words"})
		r.play(rude, "UUU")
		back := rude.Peek().Back
		r.do(teacher, model.Kick{Who: named("Rude")})
		r.refuses(guest(), back, i18n.Kicked)
		r.do(teacher, model.Readmit{Who: named("Rude")})
		seen, err := json.Marshal(look(t, other))
		assert.NoError(t, err)
		assert.Lacks(t, string(seen), "Rude", "bad words")

		assert.Equal(t, r.asksName(guest(), back), NameNeeded{Readmitted: true})
		r.refuses(r.keyed("friend"), model.JoinRoom{Code: back.Code, Name: "rude"}, i18n.NameKicked)
		back.Name = "Sam"
		sam := r.enter(guest(), back)
		assert.Equal(t, sam.Peek().You.MayMove, false)
		r.play(other, "UUU")
		assert.Equal(t, r.results(teacher), "1.1 Sam, 1.2 other")

		r.do(teacher, model.Kick{Who: named("Sam")}, model.Finale{})
		v := teacher.Peek()
		assert.Equal(t, fmt.Sprint(v.Standings[0].Name, v.Totals[0].Name, v.Chart.Finished, len(v.Standings)), "******2 2")
		assert.Equal(t, v.Champions[0], v.Totals[0])

		r.do(teacher, model.ErasePerson{Who: named("Sam")})
		v = teacher.Peek()
		assert.Equal(t, fmt.Sprint(v.Standings[0].Rank, v.Champions, r.results(teacher)), "1 [{3 1 other 1 1 1}]1.1 other")
	})
}

func TestAMergeKeepsTheFirstGameOfARoundAndBothPINs(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		teacher := r.host(guest(), model.Class, 3)
		r.join(teacher, guest(), "slow")
		for _, midRound := range []bool{true, false} {
			name := fmt.Sprint("Mina", midRound)
			first := r.join(teacher, guest(), name)
			r.startRound(teacher)
			r.play(first, "DRDRUUU")
			first.Drop()
			second := r.join(teacher, guest(), name)
			r.play(second, "UUU")
			merge := model.Rename{Who: named(name), Name: name + "-2", Merge: true}
			if midRound {
				r.do(teacher, merge, model.StopRound{})
			} else {
				r.do(teacher, model.StopRound{}, merge)
			}
			rows := r.rows(r.read(second.visitor, teacher.Code()))
			assert.Equal(t, fmt.Sprint(len(rows), rows[0].Attempts, rows[0].Name), fmt.Sprint(1, 3, name+"-2"))
			assert.Equal(t, second.Peek().Game.Attempts, 3)
			back := r.enter(guest(), model.JoinRoom{Code: first.Code(), Name: name, PIN: first.Peek().You.PIN})
			assert.Equal(t, back.Peek().You.ID, second.Peek().You.ID)
			back.Leave()
		}
	})
}

func TestAMergeDropsAGameWithNoMoveAndNeverTakesInTheOwner(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		teacher := r.host(r.keyed("teacher"), model.Class, 3)
		r.join(teacher, guest(), "Gus")
		r.startRound(teacher)
		pass(time.Second)
		r.play(r.join(teacher, guest(), "Gus"), "UUU")
		r.do(teacher, model.StopRound{})
		r.restart(time.Second)
		teacher = r.reconnect(teacher)
		r.do(teacher, model.Rename{Who: named("Gus-2"), Name: "Gus", Merge: true})
		assert.Equal(t, fmt.Sprint(teacher.Peek().Totals), "[{2 1 Gus 1 1 1}]")
		r.cannot(teacher, model.Rename{Who: named("Gus"), Name: "teacher", Merge: true}, i18n.OwnerImmune)
	})
}

func TestErasingARoundOrARoomTakesTheChartsAlong(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		for _, closed := range []bool{false, true} {
			teacher := r.host(guest(), model.Class, 3)
			hostCode := teacher.Peek().You.HostCode
			pupil := r.join(teacher, guest(), "Gonezo")
			r.classRound(teacher, pupil)
			r.do(teacher, model.SetPlan{Mode: model.Class, Length: 4})
			r.classRound(teacher)
			records := r.read(guest(), teacher.Code())
			assert.Equal(t, fmt.Sprint(len(records.Charts()), records.Chart(0).Length, records.Chart(3).Finished), "2 4 1")
			r.cannot(teacher, model.EraseRound{Round: 3}, i18n.NoSuchRound)
			r.do(teacher, model.EraseRound{Round: 2})
			assert.Equal(t, r.read(guest(), teacher.Code()).Chart(0).Length, 3)

			if closed {
				_, err := r.CloseRoom(teacher.Code())
				assert.NoError(t, err)
			}
			failsWith(t, r.EraseRoom(t.Context(), Reader{}, teacher.Code()), i18n.NotOwner)
			assert.NoError(t, r.EraseRoom(t.Context(), Reader{}, hostCode))
			_, err := r.Lookup(teacher.Code())
			failsWith(t, err, i18n.NoSuchRoom)
			assert.Equal(t, r.onDisk("Gonezo"), false)
		}
	})
}

func TestResultsStayPrivateWhenTheOwnerIsForgotten(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		teacher := r.host(r.keyed("teacher"), model.Class, 3)
		pupil := r.join(teacher, r.keyed("pupil"), "Mina")
		r.classRound(teacher, pupil)
		assert.NoError(t, r.store.Forget(teacher.visitor.Identity).Wait(t.Context()))
		r.Forget(teacher.visitor.Identity.ID)
		hasEnded(t, pupil, i18n.RoomClosed)
		failsWith(t, r.read(guest(), teacher.Code()).MayRead(), i18n.ResultsPrivate)
		assert.Equal(t, r.results(pupil), "1.1 Mina")
	})
}

func TestChatIsShownUnderCurrentNamesWithoutTheMuted(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		host := r.host(guest(), model.Race, 3)
		kim := r.join(host, guest(), "kim")
		loud := r.watch(host, r.keyed("loud"))
		for range maxChatLines {
			r.do(kim, model.Say{Text: "hello"})
		}
		r.do(loud, model.Say{Text: "spam"})
		r.do(host, model.SetMute{Who: named("~loud"), On: true}, model.Rename{Who: named("kim"), Name: "lee"})
		chat := r.reconnect(kim).Peek().Chat
		assert.Equal(t, len(chat), maxChatLines-1)
		assert.Lacks(t, fmt.Sprint(chat, look(t, host).News), "kim", "spam")
	})
}

func TestAnAdministratorsRenameLeavesClassResultsToTheOwner(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		for _, closed := range []bool{false, true} {
			key := fmt.Sprint("rude", closed)
			teacher := r.host(guest(), model.Class, 3)
			pupil := r.join(teacher, r.keyed(key), "Mina")
			r.classRound(teacher, pupil)
			relay := r.host(r.keyed(key), model.Relay, 3)
			r.classRound(relay, relay)
			if closed {
				pupil.Drop()
				teacher.Drop()
				relay.Drop()
				pass(emptyLimit)
			}
			assert.NoError(t, r.Rename(t.Context(), relay.visitor.Identity.ID, "polite"))
			assert.Equal(t, r.results(pupil)+", "+r.results(relay), "1.1 Mina, 1.1 polite")
		}
	})
}
