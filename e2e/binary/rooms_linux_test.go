package binary

import (
	"fmt"
	"strings"
	"testing"

	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
)

// crossWithSlips forgets its first falls. Only one bridge of 20 columns in a million has none.
func crossWithSlips(c *client.Client, slips int) {
	var memory client.Memory
	for c.Expect("아래: D)"); memory.Position < 20; {
		letter, _ := memory.Pick()
		held := !strings.Contains(c.Send(letter).Match(`(?m)^\[ [ OX|]+\]\n\[ [ OX|]+\]`)[0], "X")
		if !held {
			c.Send("R")
		}
		if !held && slips > 0 {
			slips--
			memory.Position = 0
			continue
		}
		memory.Learn(held)
	}
	c.Expect("게임 성공 여부: 성공")
}

func TestARoundOutlivesSIGKILLAndEndsWithTrueRanks(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	first := serve(t, data)
	teacherKey := client.NewKey()
	teacher := first.as(teacherKey, "host class 20").Open(t)
	code := teacher.Match(`(\w{6})@`)[1]
	join := func(r *running, name string) *client.Client {
		return r.as(nil, "join "+code+" "+name).Open(t).Expect(code)
	}
	slipping := join(first, "slipping")
	careful := join(first, "careful")
	pin := rig.RoomOf(t, join(first, "slow")).PIN
	teacher.Send("/start")
	crossWithSlips(slipping, 3)
	careful.Cross()
	first.kill()

	second := serve(t, data)
	join(second, "slow "+pin).Cross()
	var ranks strings.Builder
	for _, r := range client.Ask[[]rig.Placing](t, second.as(teacherKey, ""), "results "+code) {
		fmt.Fprint(&ranks, r.Rank, ":", r.Name, " ", r.Outcome, ", ")
	}
	if want := "1:careful crossed, 2:slow crossed, 3:slipping crossed, "; ranks.String() != want {
		t.Errorf("got %q, want %q", ranks.String(), want)
	}
}
