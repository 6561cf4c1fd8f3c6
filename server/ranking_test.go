package server_test

import (
	"fmt"
	"testing"
	"time"
)

func TestAClassRanksByFewestSlips(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	teacher, code := hostRoom(t, r.ssh, "class 3")
	careless := joinRoom(t, r.ssh, code, "careless")
	unlucky := joinRoom(t, r.ssh, code, "unlucky")
	teacher.Send("/start")

	careless.Expect(askMove)
	careless.Send("D", "R", "D", "R", "U", "U", "U").Expect(won, "총 시도한 횟수: 3")
	r.clock.Jump(time.Minute)
	// One fall in each column takes more attempts and more time, but none of them is a slip.
	unlucky.Expect(askMove)
	unlucky.Send("D", "R", "U", "D", "R", "U", "U", "D", "R", "U", "U", "U").Expect(won, "총 시도한 횟수: 4")

	teacher.Expect("* 1라운드가 끝났습니다")
	equal(t, resultsOf(t, r.ssh, code), "1:1 unlucky true, 1:2 careless true, ")
}

func TestAClassRanksEqualSlipsByEachStudentsOwnTime(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	teacher, code := hostRoom(t, r.ssh, "class 3")
	early := joinRoom(t, r.ssh, code, "early")
	teacher.Send("/start")
	early.Expect(askMove)

	r.clock.Jump(5 * time.Minute)
	late := joinRoom(t, r.ssh, code, "late").Expect(askMove)
	early.Send("U", "U", "U").Expect(won)
	late.Send("U", "U", "U").Expect(won)

	teacher.Expect("* 1라운드가 끝났습니다")
	equal(t, resultsOf(t, r.ssh, code), "1:1 late true, 1:2 early true, ")
}

func TestThoseWhoDidNotCrossRankByHowFarTheyGot(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	teacher, code := hostRoom(t, r.ssh, "class 3")
	joinRoom(t, r.ssh, code, "zero")
	one := joinRoom(t, r.ssh, code, "one")
	two := joinRoom(t, r.ssh, code, "two")
	twin := joinRoom(t, r.ssh, code, "two-too")
	across := joinRoom(t, r.ssh, code, "across")
	teacher.Send("/start")
	for _, student := range []*client{one, two, twin, across} {
		student.Expect(askMove)
	}

	one.Send("U").Expect("[ O ]")
	two.Send("U", "U").Expect("[ O | O ]")
	twin.Send("U", "U").Expect("[ O | O ]")
	across.Send("D", "R", "D", "R", "U", "U", "U").Expect(won)
	teacher.Send("/stop").Expect("* 1라운드가 끝났습니다")

	results := resultsOf(t, r.ssh, code)
	contains(t, results, "1:1 across true", "1:2 two false", "1:2 two-too false", "1:4 one false, 1:5 zero false")
}

func TestARaceRanksByWhoIsAcrossFirstWhateverTheirSlips(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	careful, code := hostRoom(t, r.newPlayerNamed("careful"), "race 3")
	hasty := joinRoom(t, r.ssh, code, "hasty")
	r.startRace(careful)

	// On this fair bridge, the first step in the second column breaks.
	hasty.Expect(askMove)
	hasty.Send("U", "U", "R", "D", "R", "U", "D", "U").Expect(won, "총 시도한 횟수: 3")
	r.clock.Jump(time.Second)
	equal(t, careful.Cross(), 2)

	careful.Expect("* 1라운드가 끝났습니다")
	equal(t, resultsOf(t, r.ssh, code), "1:1 hasty true, 1:2 careful true, ")
}

func TestARelayTeamSharesAFailureToo(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	host, code := hostRoom(t, r.newPlayerNamed("host"), "relay 3")
	joinRoom(t, r.ssh, code, "mate")
	host.Send("/start").Expect(askMove)
	host.Send("U").Expect("[ O ]")
	host.Send("/stop").Expect(lost, "* 1라운드가 끝났습니다")
	contains(t, resultsOf(t, r.ssh, code), "1:1 host false", "1:1 mate false")
}

func TestTheChartLeavesSlipsOut(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	teacher, code := hostRoom(t, r.ssh, "class 3")
	student := joinRoom(t, r.ssh, code, "kim")
	teacher.Send("/start")
	student.Expect(askMove)
	student.Send("D", "R", "D", "R", "D", "R", "U", "U", "U").Expect("총 시도한 횟수: 4")
	teacher.Expect(fmt.Sprintf("평균 %.2f, 이론 평균 %.2f", 4.0-2, 1+3.0/2))
}
