package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/rig"
	"glassbridge/server"
)

func TestTheHostsFilesAreReloadedEachOnItsOwn(t *testing.T) {
	t.Parallel()
	motd := filepath.Join(t.TempDir(), "motd.txt")
	words := filepath.Join(t.TempDir(), "words.txt")
	inUTF16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("바보\r\n")
	assert.NoError(t, err)
	assert.NoError(t, os.WriteFile(motd, []byte("어서 오세요\r\n"), 0o600))
	assert.NoError(t, os.WriteFile(words, []byte(inUTF16), 0o600))
	r := rig.Start(t, func(c *server.Config) {
		c.MOTD = motd
		c.BlockedWords = words
	})
	rig.OnDumbTerminal(r.SSH).Open(t).Expect("어서 오세요")
	rig.Fails(t, r.NewPlayer(), "name 왕바보", 1, "")

	assert.NoError(t, os.WriteFile(motd, []byte("오늘 밤 점검"), 0o600))
	assert.NoError(t, os.Remove(words))
	assert.NoError(t, os.WriteFile(r.Config.AdminKeys, []byte("oops"), 0o600))
	assert.Contains(t, r.Reload().Error(), words, r.Config.AdminKeys)
	assert.Contains(t, r.Log.String(), "the old content stays", words)
	rig.OnDumbTerminal(r.SSH).Open(t).Expect("오늘 밤 점검")
	rig.Fails(t, r.NewPlayer(), "name 왕바보", 1, "")
	rig.Succeeds(t, r.Admin, "admin bans")

	assert.NoError(t, os.WriteFile(words, nil, 0o600))
	setAdmins(r)
	rig.Succeeds(t, r.NewPlayer(), "name 왕바보")
}

func TestMakingAHostKeyBesideADatabaseWarns(t *testing.T) {
	t.Parallel()
	const warning = "host keys were missing"
	removeKey := func(c *server.Config) { assert.NoError(t, os.Remove(filepath.Join(c.DataDir, "ssh_host_ed25519_key"))) }
	r := rig.Start(t, removeKey)
	r.Restart()
	assert.Lacks(t, r.Log.String(), warning)

	removeKey(&r.Config)
	r.Restart()
	assert.Contains(t, r.Log.String(), warning, "ssh_host_ed25519_key")
}
