package room

import (
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/room/survival"
	"glassbridge/internal/store"
)

// startCrowd starts a round of survival for people named p0, p1 and so on. The first is the host.
func (r *rig) startCrowd(people, length int) []*Member {
	r.t.Helper()
	members := []*Member{r.host(r.keyed("p0"), model.Survival, length)}
	for i := 1; i < people; i++ {
		members = append(members, r.join(members[0], guest(), fmt.Sprint("p", i)))
	}
	r.startRound(members[0])
	return members
}

// choose gives each member its letter, or nothing for a dot.
func (r *rig) choose(members []*Member, letters string) {
	r.t.Helper()
	for i, letter := range letters {
		if letter != '.' {
			r.play(members[i], string(letter))
		}
	}
}

func beatOf(m *Member) *model.Beat { return m.Peek().Beat }

// timeBeat returns how much longer the open beat lasts, in steps of 50 ms.
func timeBeat(m *Member) time.Duration {
	start := time.Now()
	for turns := m.Peek().Turns; m.Peek().Turns == turns; {
		pass(50 * time.Millisecond)
	}
	return time.Since(start)
}

func TestABeatWaitsOnlyForThoseWhoArePresent(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		crowd := r.startCrowd(6, 5)
		host := crowd[0]
		assert.Equal(t, len(host.Peek().Standings), 6)
		assert.Equal(t, timeBeat(host), beatLimit)
		assert.Equal(t, beatOf(host).Reveal.Pushed, true)

		r.choose(crowd, "UWWWW.")
		assert.Equal(t, beatOf(host).Chosen, 5)
		crowd[5].Drop()
		assert.Equal(t, beatOf(host).Column, 3)
		r.choose(crowd, "UWWWW.")
		assert.Equal(t, beatOf(host).Column, 4)
	})
}

func TestBeatsDoNotRushWhileOnlyTheFallenAreThere(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		crowd := r.startCrowd(6, 5)
		r.choose(crowd, "DWWWWW")
		r.choose(crowd, "DWWWWW")
		for _, m := range crowd[1:] {
			m.Drop()
		}
		assert.Equal(t, timeBeat(crowd[0]), beatLimit)
	})
}

func TestARefusedChoiceChangesNothing(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		crowd := r.startCrowd(6, 5)
		r.choose(crowd, "DWWWWW")
		r.choose(crowd, "DWWWWW")
		r.play(crowd[1], "U")
		r.cannot(crowd[0], model.Wait{}, i18n.NoLivesLeft)
		r.cannot(crowd[1], model.Wait{}, i18n.AlreadyChosen)
		r.cannot(crowd[2], model.GiveUp{}, i18n.NotABeatInput)
		r.cannot(r.watch(crowd[0], guest()), model.Wait{}, i18n.NotPlaying)
		assert.Equal(t, beatOf(crowd[0]).Chosen, 1)
		assert.Equal(t, crowd[1].Peek().You.Choice, 'U')
	})
}

func TestComputersPauseWhileAPersonIsInTheRound(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		host := r.startCrowd(1, 20)[0]
		for _, choice := range []string{"D", "D", ""} { // the last fall is shown for as long as any
			opened := time.Now()
			r.play(host, choice)
			timeBeat(host)
			if took := time.Since(opened); took < survival.MinPause || took > survival.MaxPause+50*time.Millisecond {
				t.Errorf("a beat took %v", took)
			}
			if host.Peek().Phase != model.PhasePlaying {
				return // by rare chance, the computers have fallen too
			}
		}
		if took := timeBeat(host); took > briskPause {
			t.Errorf("a beat of computers alone took %v", took)
		}
	})
}

func TestARevealWakesEveryoneAtOnce(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		var woken atomic.Int64
		host := r.host(guest(), model.Survival, 5)
		var crowd []*Member
		for range maxPlayers - 1 {
			v := guest()
			v.Wake = func() { woken.Add(1) }
			crowd = append(crowd, r.join(host, v, ""))
		}
		r.startRound(host)
		for _, m := range crowd {
			r.do(m, model.Wait{})
			look(t, m)
		}
		woken.Store(0)
		r.do(host, model.Wait{})
		assert.Equal(t, int(woken.Load()), len(crowd))
		assert.Equal(t, look(t, crowd[0]).Beat.Reveal.Column, 1)
	})
}

func TestAFallenPlayersGameHoldsNothingOfTheColumnsAhead(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		r.generator.offset.Store(-1)
		crowd := r.startCrowd(6, 5)
		r.choose(crowd, "UWWWWW")
		r.choose(crowd, "UWWWWW")
		assert.Equal(t, crowd[0].Peek().Outcome.Game.Secret, "DDUUU")
	})
}

func TestStoppingSurvivalRanksItAsItStands(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		crowd := r.startCrowd(6, 5)
		r.choose(crowd, "UDDWWW")
		r.choose(crowd, "WDWUUW")
		r.play(crowd[5], "U")
		r.do(crowd[0], model.StopRound{})
		assert.Equal(t, r.results(crowd[0]), "1.1 p0, 1.2 p3, 1.2 p4, 1.4 p5, 1.5 p2, 1.6 p1")
		for _, row := range r.rows(r.read(crowd[0].visitor, crowd[0].Code())) {
			assert.Equal(t, row.Outcome == store.Fell, row.Name == "p1")
			assert.Equal(t, row.Success || row.Bot, false)
		}
	})
}

func TestTheLastOneLeftWalksAcross(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		crowd := r.startCrowd(6, 5)
		r.choose(crowd, "WUDDDD")
		r.choose(crowd, "WUDDDD")
		r.do(crowd[0], model.ErasePerson{Who: named("p1")})
		v := crowd[0].Peek()
		assert.Equal(t, v.Phase, model.PhaseFinished)
		assert.Equal(t, v.Outcome.Status.Position(), 5)
		assert.Equal(t, r.results(crowd[0]), "1.1 p0, 1.2 p2, 1.2 p3, 1.2 p4, 1.2 p5")
		assert.Equal(t, len(v.Beat.Reveal.Winners), 0)
	})
}

func TestAKickedNameLeavesTheBeat(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		crowd := r.startCrowd(6, 5)
		r.choose(crowd, "UDUUUU")
		r.do(crowd[0], model.Kick{Who: named("p1")})
		assert.Lacks(t, fmt.Sprint(beatOf(crowd[2]).Pushed, *beatOf(crowd[2]).Reveal), "p1")
		for _, news := range look(t, crowd[2]).News {
			assert.Lacks(t, fmt.Sprint(news.Reveal), "p1")
		}
	})
}

func TestSurvivalOutlivesACrash(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		crowd := r.startCrowd(6, 5)
		r.choose(crowd, "UDDWWW")
		r.choose(crowd, "WDWUUW")
		r.play(crowd[0], "D")
		pass(time.Second)
		r.crash(time.Hour)
		pass(5 * beatLimit)

		host := r.reconnect(crowd[0])
		assert.Equal(t, beatOf(host).Column, 3)
		assert.Equal(t, host.Peek().You.Choice, 'D')
		assert.Equal(t, r.reconnect(crowd[1]).Peek().Outcome.Status.Attempts, 3)
		assert.Equal(t, timeBeat(host), beatLimit) // the others get the whole beat to come back
		assert.Equal(t, beatOf(host).Reveal.Fallen[0], model.Jumper{ID: host.Peek().You.ID, Name: "p0", Lives: 1})
	})
}

func TestPublicSurvivalGoesOnUntilSomeoneWalksAway(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		m := r.joinPublic(guest(), model.Survival)
		pass(5 * time.Second)
		computers := slices.DeleteFunc(slices.Clone(m.Peek().Standings), func(s model.Standing) bool { return !s.Computer })
		assert.Equal(t, len(computers), 5)
		r.play(m, "W")
		rounds := 0
		for v, err := m.Look(); err == nil && v.Round < 5; v, err = m.Look() {
			rounds = v.Round
			assert.Equal(t, len(v.Standings), 6) // a result stays up until the next round
			pass(time.Second)
		}
		assert.Equal(t, rounds, 1+maxIdleRounds)
		hasEnded(t, m, i18n.SeatIdle)
	})
}
