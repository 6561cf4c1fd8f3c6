package e2e

import (
	"net"
	"path/filepath"
	"strings"
	"testing"

	"github.com/charmbracelet/ssh"
	"github.com/charmbracelet/wish"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
)

// embed serves the game from a plain Wish server, and returns a way to make its players.
func embed(t *testing.T, r *rig.Server, options ...ssh.Option) (newPlayer func() client.Dial) {
	t.Helper()
	srv, err := wish.NewServer(append([]ssh.Option{
		wish.WithHostKeyPath(filepath.Join(r.Config.DataDir, "ssh_host_ed25519_key")),
		wish.WithPublicKeyAuth(func(ssh.Context, ssh.PublicKey) bool { return true }),
		wish.WithMiddleware(r.Middleware()),
	}, options...)...)
	assert.NoError(t, err)
	l, err := net.Listen("tcp", "127.0.0.1:0")
	assert.NoError(t, err)
	go func() { _ = srv.Serve(l) }() // until Close
	t.Cleanup(func() { _ = srv.Close() })
	return func() client.Dial { return client.Dial{Address: l.Addr().String(), Key: client.NewKey()} }
}

func TestAnEmbeddedGameHasRecordsAndRooms(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	newPlayer := embed(t, r)
	player := newPlayer()
	embedded := player.Run(t, "", "3\nU\nU\nU\n")
	assert.Equal(t, embedded, r.SSH.Run(t, "", "3\nU\nU\nU\n"))
	assert.Equal(t, len(rig.HistoryOf(t, player)), 1)
	rig.Fails(t, player, "dance", 2, "")

	host, code := rig.HostRoom(t, player, "race 3")
	guest := rig.JoinRoom(t, r.Telnet, code, "Mina")
	r.StartRace(host)
	guest.Cross()
	host.Cross()
}

func TestAnEmbeddedScreenFollowsResizesAndEndsWithItsChannel(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := rig.OnScreen(embed(t, r)()).Open(t).See(rig.AskLength)
	for width := 81; width < 90; width++ {
		player.SetSize(width, 30)
	}
	player.Send("3").See(rig.AskMove)
	assert.NoError(t, player.Session.Close())
	r.AwaitOnline(0)
}

func TestTheNextHandlerRunsAfterTheGame(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	goodbye := func(ssh.Handler) ssh.Handler { return func(s ssh.Session) { wish.Print(s, "Come again!") } }
	outcome := embed(t, r, wish.WithMiddleware(goodbye, r.Middleware()))().Run(t, "", "3\n")
	assert.Equal(t, strings.HasSuffix(outcome.Stdout, "Come again!"), true)
	assert.Equal(t, outcome.Status, 1)
}

func TestCloseEndsEmbeddedSessionsAndRefusesNewOnes(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := embed(t, r)()
	playing := player.Open(t).Send("3").Expect(rig.AskMove)
	assert.NoError(t, r.Close())
	assert.Equal(t, playing.Wait(), 1)
	rig.Fails(t, player, "who", 1, i18n.Stopped.Error())
}

func TestAnAllocatedPTYIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	outcome := rig.OnScreen(embed(t, rig.Start(t), ssh.AllocatePty())()).Run(t, "", "")
	assert.Contains(t, outcome.Stderr, "AllocatePty")
}

func TestAnEmbeddedGameHasItsAdministrators(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	admin := embed(t, r)()
	assert.Equal(t, admin.Run(t, "admin bans", "").Status == 0, false)
	admin.Key = r.Admin.Key
	rig.Succeeds(t, admin, "admin bans")
}
