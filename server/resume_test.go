package server_test

import (
	"strings"
	"testing"
)

func TestResume(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	player := r.newPlayer()
	player.Run(t, "", "5\nD\nR\nU\nU\n")
	r.restart(&player)
	equal(t, profileOf(t, player).Unfinished, true)

	// The first connection never learns that it has been left behind.
	first, socket := openStalling(t, withCommand("resume", player))
	first.Expect("[ O | O ]\n[   |   ]\n", askMove)
	first.Send("U").Expect("[ O | O | O ]")
	socket.StopReading()

	second := onScreen(player).Open(t).See("/resume", askLength)
	second.Send("/resume").See("[ O | O | O ]", askMove)
	second.Type(up).See("4/5")

	third := withCommand("resume", player).Open(t).Expect("[ O | O | O | O ]")
	second.See("다른 접속에서", askLength)
	third.Send("U").Expect(won, "총 시도한 횟수: 2")
	equal(t, len(historyOf(t, player)), 1)
	fails(t, player, "resume", 1, "없습니다")
}

func TestAGameLeftForAnotherCanBeResumed(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	for _, d := range []dial{r.newPlayer(), r.ssh} {
		c := d.Open(t)
		c.Send("4", "U").Expect("[ O ]", askMove)
		c.Send("/daily").Expect(askMove)
		c.Send("/host race").Expect("코드")
		c.Send("/leave").Expect(askLength)
		c.Send("/resume").Expect("길이 15")
		c.Send("/resume").Expect("[ O ]")
		c.Send("U", "U", "U").Expect(won)
	}
}

func TestTwoResumesAtOnceLoseNoMove(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	for range 40 {
		player := r.newPlayer()
		first := player.Open(t)
		first.Send("20", "U").Expect("[ O ]", askMove)
		second := player.Open(t).Expect(askLength)

		second.Send("/resume", "U", "/who")
		first.Send("/resume", "/who")
		first.Expect("게임 중")
		second.Expect("게임 중")

		moved := strings.Contains(second.Output(), "[ O | O ]")
		resumed := withCommand("resume", player).Open(t).Match(`\[.*\]`)[0]
		equal(t, resumed == "[ O | O ]", moved)
	}
}

func TestTheGameInHandIsTheLatest(t *testing.T) {
	t.Parallel()
	player := startServer(t).newPlayer()
	c := player.Open(t)
	c.Send("5", "U", "/daily", "/resume", "/resume").Expect("(일반, 길이 5", "(오늘의 다리, 길이 15")
	withCommand("resume", player).Open(t).Expect("(오늘의 다리, 길이 15")
}

func TestResumeGoesBackToARoom(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	teacher, code := hostRoom(t, r.ssh, "class 3")
	teacher.Send("/daily").Expect("돌아가려면: /resume")
	student := joinRoom(t, r.ssh, code, "학생")
	teacher.Send("/resume", "/start").Expect("* 1라운드")

	student.Expect(askMove)
	student.Send("U").Expect("[ O ]")
	student.Send("/daily").Expect("돌아가려면")
	student.Send("/resume").Expect(code, "[ O ]")
	student.Send("U", "U").Expect(won)
}
