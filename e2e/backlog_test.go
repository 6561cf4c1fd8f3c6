package e2e

import (
	"io"
	"strings"
	"testing"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
)

// A client grants 2 MiB of output at first, and its leave for more comes after
// all the input that it has already sent.
func TestALongPipedScriptIsAnsweredInFull(t *testing.T) {
	t.Parallel()
	const moves = 9000
	r := rig.Start(t)
	pad := strings.Repeat(" ", 30)
	attempt := strings.Repeat("U"+pad+"\n", 18) + "D\nR\n"
	wire, err := r.SSH.Connect()
	assert.NoError(t, err)
	defer wire.Conn.Close()
	game := "20\n" + strings.Repeat(attempt, moves/20) + "D\nQ\n"
	go func() {
		_, _ = io.WriteString(wire, "/plain\n"+game+"R\n"+game+"Q\n") // the answers show whether it arrived
	}()

	answers, err := io.ReadAll(wire)
	assert.NoError(t, err)
	assert.Equal(t, strings.Count(string(answers), rig.Lost), 2)
	assert.NoError(t, wire.Conn.Close())
}

func TestInputAfterASessionsEndHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.SSH.Open(t).Expect(rig.AskLength)
	for range 3 {
		finished := &client.Wire{SSH: player.SSH}
		assert.NoError(t, r.SSH.OpenSession(finished))
		_, _ = io.WriteString(finished, "/quit\n"+strings.Repeat("x", 200<<10)) // the session ends on the way
		assert.Equal(t, r.SSH.Follow(t, finished).Wait(), 0)
	}
	player.Send("3").Expect(rig.AskMove)
}
