package e2e

import (
	"strings"
	"testing"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
)

func TestResume(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.NewPlayer()
	player.Run(t, "", "5\nD\nR\nU\nU\n")
	r.Restart(&player)
	assert.Equal(t, rig.ProfileOf(t, player).Unfinished, true)

	// The first connection never learns that it has been left behind.
	first, socket := rig.OpenStalling(t, rig.WithCommand("resume", player))
	first.Expect("[ O | O ]\n[   |   ]\n", rig.AskMove)
	first.Send("U").Expect("[ O | O | O ]")
	socket.StopReading()

	second := rig.OnScreen(player).Open(t).See(rig.Korean(i18n.OfferResume), rig.AskLength)
	second.Send("/resume").See("[ O | O | O ]", rig.AskMove)
	second.Type(rig.Up).See("4/5")

	third := rig.WithCommand("resume", player).Open(t).Expect("[ O | O | O | O ]")
	second.See(rig.Korean(i18n.TakenOver), rig.AskLength)
	third.Send("U").Expect(rig.Won, "총 시도한 횟수: 2")
	assert.Equal(t, len(rig.HistoryOf(t, player)), 1)
	rig.Fails(t, player, "resume", 1, rig.Korean(i18n.NothingToResume))
}

func TestAGameLeftForAnotherCanBeResumed(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for _, d := range []client.Dial{r.NewPlayer(), r.SSH} {
		c := d.Open(t)
		c.Send("4", "U").Expect("[ O ]", rig.AskMove)
		c.Send("/daily").Expect(rig.AskMove)
		c.Send("/host race").Expect("코드")
		c.Send("/leave").Expect(rig.AskLength)
		c.Send("/resume").Expect("길이 15")
		c.Send("/resume").Expect("[ O ]")
		c.Send("U", "U", "U").Expect(rig.Won)
	}
}

func TestTwoResumesAtOnceLoseNoMove(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for range 40 {
		player := r.NewPlayer()
		first := player.Open(t)
		first.Send("20", "U").Expect("[ O ]", rig.AskMove)
		second := player.Open(t).Expect(rig.AskLength)

		second.Send("/resume", "U", "/who")
		first.Send("/resume", "/who")
		first.Expect("게임 중")
		second.Expect("게임 중")

		moved := strings.Contains(second.Output(), "[ O | O ]")
		resumed := rig.WithCommand("resume", player).Open(t).Match(`\[.*\]`)[0]
		assert.Equal(t, resumed == "[ O | O ]", moved)
	}
}

func TestTheGameInHandIsTheLatest(t *testing.T) {
	t.Parallel()
	player := rig.Start(t).NewPlayer()
	c := player.Open(t)
	c.Send("5", "U", "/daily", "/resume", "/resume").Expect("(일반, 길이 5", "(오늘의 다리, 길이 15")
	rig.WithCommand("resume", player).Open(t).Expect("(오늘의 다리, 길이 15")
}

func TestResumeGoesBackToARoom(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.SSH, "class 3")
	teacher.Send("/daily").Expect(rig.Korean(i18n.SeatWaits, code), "/resume")
	student := rig.JoinRoom(t, r.SSH, code, "학생")
	teacher.Send("/resume", "/start").Expect("* 1라운드")

	student.Expect(rig.AskMove)
	student.Send("U").Expect("[ O ]")
	student.Send("/daily").Expect(rig.Korean(i18n.SeatWaits, code))
	student.Send("/resume").Expect(code, "[ O ]")
	student.Send("U", "U").Expect(rig.Won)
}
