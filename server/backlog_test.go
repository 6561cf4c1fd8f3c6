package server_test

import (
	"io"
	"strings"
	"testing"

	"glassbridge/internal/playtest"
)

// A client grants 2 MiB of output at first, and its leave for more comes after
// all the input that it has already sent.
func TestALongPipedScriptIsAnsweredInFull(t *testing.T) {
	t.Parallel()
	const moves = 9000
	r := startServer(t)
	pad := strings.Repeat(" ", 30)
	attempt := strings.Repeat("U"+pad+"\n", 18) + "D\nR\n"
	wire, err := r.ssh.Connect()
	check(t, err)
	defer wire.Conn.Close()
	game := "20\n" + strings.Repeat(attempt, moves/20) + "D\nQ\n"
	go func() {
		_, _ = io.WriteString(wire, "/plain\n"+game+"R\n"+game+"Q\n") // the answers show whether it arrived
	}()
	playtest.Eventually(t, "the unread script", func() bool { return r.LargeBacklogsInUse() == 1 })

	answers, err := io.ReadAll(wire)
	check(t, err)
	equal(t, strings.Count(string(answers), lost), 2)
	check(t, wire.Conn.Close())
	playtest.Eventually(t, "the room to be given back", func() bool { return r.LargeBacklogsInUse() == 0 })
}

func TestInputAfterASessionsEndHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	r.FillLargeBacklogs()
	player := r.ssh.Open(t).Expect(askLength)
	for range 3 {
		finished := &playtest.Wire{SSH: player.SSH}
		check(t, r.ssh.OpenSession(finished))
		_, _ = io.WriteString(finished, "/quit\n"+strings.Repeat("x", 200<<10)) // the session ends on the way
		equal(t, r.ssh.Follow(t, finished).Wait(), 0)
	}
	player.Send("3").Expect(askMove)
}
