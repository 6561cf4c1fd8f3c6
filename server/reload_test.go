package server_test

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"

	"glassbridge/server"
)

func TestTheHostsFilesAreReloadedEachOnItsOwn(t *testing.T) {
	t.Parallel()
	motd := filepath.Join(t.TempDir(), "motd.txt")
	words := filepath.Join(t.TempDir(), "words.txt")
	inCP949, err := korean.EUCKR.NewEncoder().String("어서 오세요\r\n")
	check(t, err)
	inUTF16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("바보\r\n")
	check(t, err)
	check(t, os.WriteFile(motd, []byte(inCP949), 0o600))
	check(t, os.WriteFile(words, []byte(inUTF16), 0o600))
	r := startServer(t, func(c *server.Config) {
		c.MOTD = motd
		c.BlockedWords = words
	})
	onDumbTerminal(r.ssh).Open(t).Expect("어서 오세요")
	fails(t, r.newPlayer(), "name 왕바보", 1, "")

	check(t, os.WriteFile(motd, []byte("오늘 밤 점검"), 0o600))
	check(t, os.Remove(words))
	check(t, os.WriteFile(r.config.AdminKeys, []byte("oops"), 0o600))
	contains(t, r.Reload().Error(), words, r.config.AdminKeys)
	contains(t, r.log.String(), "the old text stays", words, "the old keys stay")
	onDumbTerminal(r.ssh).Open(t).Expect("오늘 밤 점검")
	fails(t, r.newPlayer(), "name 왕바보", 1, "")
	succeeds(t, r.admin, "admin bans")

	check(t, os.WriteFile(words, nil, 0o600))
	r.setAdmins()
	succeeds(t, r.newPlayer(), "name 왕바보")
}

func TestMakingAHostKeyBesideADatabaseWarns(t *testing.T) {
	t.Parallel()
	const warning = "host keys had to be made"
	removeKey := func(c *server.Config) { check(t, os.Remove(filepath.Join(c.DataDir, "ssh_host_ed25519_key"))) }
	r := startServer(t, removeKey)
	r.restart()
	lacks(t, r.log.String(), warning)

	removeKey(&r.config)
	r.restart()
	contains(t, r.log.String(), warning, "ssh_host_ed25519_key")
}
