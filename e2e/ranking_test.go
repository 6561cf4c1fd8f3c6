package e2e

import (
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
)

func TestAClassRanksByFewestSlips(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	owner := r.NewPlayer()
	teacher, code := rig.HostRoom(t, owner, "class 3")
	careless := rig.JoinRoom(t, r.SSH, code, "careless")
	unlucky := rig.JoinRoom(t, r.SSH, code, "unlucky")
	teacher.Send("/start")

	careless.Expect(rig.AskMove)
	careless.Send("D", "R", "D", "R", "U", "U", "U").Expect(rig.Won, "총 시도한 횟수: 3")
	r.Clock.Jump(time.Minute)
	// One fall in each column takes more attempts and more time, but none of them is a slip.
	unlucky.Expect(rig.AskMove)
	unlucky.Send("D", "R", "U", "D", "R", "U", "U", "D", "R", "U", "U", "U").Expect(rig.Won, "총 시도한 횟수: 4")

	teacher.Expect("* 1라운드가 끝났습니다")
	assert.Equal(t, rig.ResultsOf(t, owner, code), "1:1 unlucky true, 1:2 careless true, ")
}

func TestAClassRanksEqualSlipsByEachStudentsOwnTime(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	owner := r.NewPlayer()
	teacher, code := rig.HostRoom(t, owner, "class 3")
	early := rig.JoinRoom(t, r.SSH, code, "early")
	teacher.Send("/start")
	early.Expect(rig.AskMove)

	r.Clock.Jump(5 * time.Minute)
	late := rig.JoinRoom(t, r.SSH, code, "late").Expect(rig.AskMove)
	early.Send("U", "U", "U").Expect(rig.Won)
	late.Send("U", "U", "U").Expect(rig.Won)

	teacher.Expect("* 1라운드가 끝났습니다")
	assert.Equal(t, rig.ResultsOf(t, owner, code), "1:1 late true, 1:2 early true, ")
}

func TestThoseWhoDidNotCrossRankByHowFarTheyGot(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	owner := r.NewPlayer()
	teacher, code := rig.HostRoom(t, owner, "class 3")
	rig.JoinRoom(t, r.SSH, code, "zero")
	one := rig.JoinRoom(t, r.SSH, code, "one")
	two := rig.JoinRoom(t, r.SSH, code, "two")
	twin := rig.JoinRoom(t, r.SSH, code, "two-too")
	across := rig.JoinRoom(t, r.SSH, code, "across")
	teacher.Send("/start")
	for _, student := range []*client.Client{one, two, twin, across} {
		student.Expect(rig.AskMove)
	}

	one.Send("U").Expect("[ O ]")
	two.Send("U", "U").Expect("[ O | O ]")
	twin.Send("U", "U").Expect("[ O | O ]")
	across.Send("D", "R", "D", "R", "U", "U", "U").Expect(rig.Won)
	teacher.Send("/stop").Expect("* 1라운드가 끝났습니다")

	results := rig.ResultsOf(t, owner, code)
	assert.Contains(t, results, "1:1 across true", "1:2 two false", "1:2 two-too false", "1:4 one false, 1:5 zero false")
}

func TestARaceRanksByWhoIsAcrossFirstWhateverTheirSlips(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	careful, code := rig.HostRoom(t, r.NewPlayerNamed("careful"), "race 3")
	hasty := rig.JoinRoom(t, r.SSH, code, "hasty")
	r.StartRace(careful)

	// On this fair bridge, the first step in the second column breaks.
	hasty.Expect(rig.AskMove)
	hasty.Send("U", "U", "R", "D", "R", "U", "D", "U").Expect(rig.Won, "총 시도한 횟수: 3")
	r.Clock.Jump(time.Second)
	assert.Equal(t, careful.Cross(), 2)

	careful.Expect("* 1라운드가 끝났습니다")
	assert.Equal(t, rig.ResultsOf(t, r.SSH, code), "1:1 hasty true, 1:2 careful true, ")
}

func TestARelayTeamSharesAFailureToo(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host, code := rig.HostRoom(t, r.NewPlayerNamed("host"), "relay 3")
	rig.JoinRoom(t, r.SSH, code, "mate")
	host.Send("/start").Expect(rig.AskMove)
	host.Send("U").Expect("[ O ]")
	host.Send("/stop").Expect(rig.Lost, "* 1라운드가 끝났습니다")
	assert.Contains(t, rig.ResultsOf(t, r.SSH, code), "1:1 host false", "1:1 mate false")
}

func TestTheChartLeavesSlipsOut(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	owner := r.NewPlayer()
	teacher, code := rig.HostRoom(t, owner, "class 3")
	student := rig.JoinRoom(t, r.SSH, code, "kim")
	teacher.Send("/start")
	student.Expect(rig.AskMove)
	student.Send("D", "R", "D", "R", "D", "R", "U", "U", "U").Expect("총 시도한 횟수: 4")
	teacher.Expect(i18n.HistogramMeans.In(i18n.Korean, 4.0-2, 1+3.0/2))
}
