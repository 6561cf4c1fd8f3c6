package room

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

func hasNews(v View, kind NewsKind) bool {
	return slices.ContainsFunc(v.News, func(n News) bool { return n.Kind == kind })
}

func TestARoundWaitsAMinuteForWhoeverDropped(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		teacher := r.host(guest(), model.Class, 3)
		quick := r.join(teacher, guest(), "quick")
		slow := r.join(teacher, guest(), "slow")
		r.startRound(teacher)
		r.play(quick, "UUU")
		for _, m := range []*Member{teacher, quick, slow} {
			m.Drop()
		}
		pass(5 * time.Minute) // with nobody there, nobody is kept waiting
		quick = r.reconnect(quick)
		pass(dropLimit - time.Millisecond)
		assert.Equal(t, quick.Peek().Phase, model.PhasePlaying)
		pass(time.Millisecond)
		assert.Equal(t, quick.Peek().Phase, model.PhaseFinished)
	})
}

func TestNobodyWaitsForSomeoneWhoLeftOrQuit(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		teacher := r.host(guest(), model.Class, 3)
		for _, depart := range []func(*Member){(*Member).Leave, (*Member).Quit} {
			pupil := r.join(teacher, r.keyed("pupil"), "pupil")
			r.startRound(teacher)
			r.play(pupil, "U")
			depart(pupil)
			assert.Equal(t, teacher.Peek().Phase, model.PhaseFinished)
		}
		assert.Equal(t, teacher.Peek().Totals[0], model.Score{ID: 2, Rank: 1, Name: "pupil", Rounds: 2})
	})
}

func TestOnlyAWaitingSeatKeepsARoomWithNoResultsOpen(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		staysOpen := func(hostGoes, friendGoes func(*Member)) bool {
			host := r.host(guest(), model.Race, 3)
			friend := r.join(host, guest(), "friend")
			last := r.watch(host, guest())
			friendGoes(friend)
			hostGoes(host)
			last.Leave()
			return r.find(host.Code()) != nil
		}
		assert.Equal(t, staysOpen((*Member).Leave, (*Member).Leave), false)
		assert.Equal(t, staysOpen((*Member).Leave, (*Member).Quit), false)
		assert.Equal(t, staysOpen((*Member).Leave, (*Member).Drop), true)
		assert.Equal(t, staysOpen((*Member).Quit, (*Member).Leave), true)
		pass(emptyLimit)
		assert.Equal(t, r.Len(), 0)
	})
}

func TestAMoveAtTheWrongTimeIsRefused(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		first := r.host(guest(), model.Relay, 3)
		second := r.join(first, guest(), "second")
		r.cannot(first, model.Step{Side: game.Up}, i18n.NotPlaying)
		r.startRound(first)
		r.cannot(second, model.Step{Side: game.Up}, i18n.NotYourTurn)
		for _, action := range []model.Action{model.Wait{}, model.Retry{}, model.GiveUp{}, model.Step{Side: 'R'}} {
			r.cannot(first, action, game.ErrState)
		}
		pass(turnLimit)
		r.play(second, "D")
		assert.Equal(t, fmt.Sprint(first.Peek().You.MayMove, first.Peek().Game.State == game.Fallen), "true true")
	})
}

func TestAGamePastItsPlayersAllowanceCountsOnlyInTheRoom(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		spent := errors.New("spent")
		v := r.keyed("script")
		v.AllowGame = func() error { return spent }
		host := r.host(v, model.Relay, 3)
		r.classRound(host, host)
		outcome := host.Peek().Outcome
		assert.Equal(t, outcome.Refusal, spent)
		assert.Equal(t, r.results(host), "1.1 script")
		_, err := r.store.Game(outcome.Game.ID)
		failsWith(t, err, i18n.NoSuchGame)
	})
}

func TestAFailedDealIsReportedAndTold(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		teacher := r.host(guest(), model.Class, 3)
		pupil := r.join(teacher, guest(), "pupil")
		r.generator.offset.Store(5)
		r.startRound(teacher)
		v := look(t, pupil)
		assert.Equal(t, fmt.Sprint(hasNews(v, DealFailed), v.Phase, v.Round), "truewaiting0")

		r.generator.offset.Store(0)
		r.startRound(teacher)
		r.generator.offset.Store(5)
		v = look(t, r.join(teacher, guest(), "late"))
		assert.Equal(t, fmt.Sprint(hasNews(v, DealFailed), v.You.Entered, len(r.takeFailures())), "true false 2")
	})
}

func TestSomeoneAloneInThePublicRaceKeepsTheRoomThroughAReload(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		wakes := 0
		defer r.WatchWaiting(func() { wakes++ })()
		anna := r.joinPublic(guest(), model.Race)
		assert.Equal(t, fmt.Sprint(r.Waiting(model.Race), r.Waiting(model.Survival), wakes), "1 0 1")
		anna.Drop()
		pass(time.Minute)
		assert.Equal(t, r.Waiting(model.Race), 0)
		back := r.reconnect(anna)
		assert.Equal(t, back.Peek().You.ID, anna.Peek().You.ID)
		assert.Equal(t, r.join(back, guest(), "").Peek().StartsIn, 10)
	})
}

func TestThePublicRaceGivesAReloadAFewSeconds(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		anna := r.joinPublic(r.keyed("anna"), model.Race)
		idle := r.joinPublic(guest(), model.Race)
		pass(10 * time.Second)
		r.play(anna, "U")
		game := anna.Peek().GameID
		idle.Leave()
		anna.Drop()
		pass(reloadGrace - time.Millisecond)
		r.joinPublic(r.keyed("anna"), model.Race)
		r.crash(time.Hour)
		pass(2 * reloadGrace)
		anna = r.joinPublic(r.keyed("anna"), model.Race)
		assert.Equal(t, fmt.Sprint(anna.Peek().GameID, anna.Peek().You.Playing), game+"true")
		anna.Drop()
		pass(reloadGrace)
		assert.Equal(t, r.results(anna), "1.1 anna")
	})
}

func TestSomeoneWhoSkipsAPublicRoundIsOneParticipant(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		for _, v := range []Visitor{guest(), r.keyed("anna")} {
			others := []*Member{r.joinPublic(guest(), model.Race), r.joinPublic(guest(), model.Race)}
			anna := r.joinPublic(v, model.Race)
			pass(10 * time.Second)
			anna.Leave()
			elsewhere := r.joinPublic(v, model.Race)
			assert.Equal(t, elsewhere.Code() != anna.Code() && !look(t, elsewhere).Regroup, true)
			for _, m := range others {
				for m.Peek().Game.State != game.Fallen {
					r.play(m, "U")
				}
				r.play(m, "Q")
			}
			assert.Equal(t, elsewhere.Peek().Regroup, true)
			elsewhere.Leave()
			back := r.joinPublic(v, model.Race)
			assert.Equal(t, back.Peek().Back, anna.Peek().Back)
			for _, m := range append(others, back) {
				m.Quit()
			}
			assert.Equal(t, r.Len(), 0)
		}
	})
}
