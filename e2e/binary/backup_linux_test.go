package binary

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
)

// nobody is the user as whom a test that runs as root starts a server, since root may write anything.
const nobody = 65534

var sampleFiles = []string{"glassbridge.db", "ssh_host_ed25519_key", "ssh_host_rsa_key"}

// sampleData returns a copy of a data directory, whose host keys save making new ones.
func sampleData(t *testing.T) string {
	dir := t.TempDir()
	for _, name := range sampleFiles {
		sample := readAll(t, filepath.Join("..", "testdata", "format1", name))
		assert.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(sample), 0o600))
	}
	return dir
}

func readAll(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	assert.NoError(t, err)
	return string(data)
}

// runsWith runs a command line, and returns its standard error.
func runsWith(t *testing.T, status int, args ...string) string {
	t.Helper()
	stderr, got := invoke(t, args...)
	if got != status || strings.Count(stderr, "\n") > 1 {
		t.Fatalf("%v: status %d, %q", args, got, stderr)
	}
	return stderr
}

func TestAFullBackupBringsBackPlayersAndHostKeys(t *testing.T) {
	t.Parallel()
	data := sampleData(t)
	key := client.NewKey()
	r := serve(t, data)
	r.as(key, "").Open(t).Send("3").Cross()
	archive := filepath.Join(t.TempDir(), "full")
	assert.Equal(t, runsWith(t, 0, "backup", "--full", "--data", data, archive), "")
	assert.Contains(t, runsWith(t, 1, "backup", "--full", "--data", data, archive), "already exists")
	assert.Contains(t, runsWith(t, 1, "restore", "--force", "--data", data, archive), "in use by another server")

	restored := filepath.Join(t.TempDir(), "new", "data")
	runsWith(t, 0, "restore", "--data", restored, archive)
	for _, name := range sampleFiles[1:] {
		assert.Equal(t, readAll(t, filepath.Join(restored, name)), readAll(t, filepath.Join(data, name)))
	}
	assert.Equal(t, serve(t, restored).me(key), r.me(key))
	assert.Equal(t, r.me(key).Wins, 1)
	for _, path := range []string{archive, restored, filepath.Join(restored, sampleFiles[0]), filepath.Join(restored, sampleFiles[1])} {
		info, err := os.Stat(path)
		assert.NoError(t, err)
		assert.Equal(t, info.Mode().Perm()&0o077, 0)
	}
}

func TestOnlyAForcedRestoreReplacesADatabaseAndItsLog(t *testing.T) {
	t.Parallel()
	data := sampleData(t)
	key := client.NewKey()
	r := serve(t, data)
	r.as(key, "").Open(t).Send("3").Cross()
	plain := filepath.Join(t.TempDir(), "plain.db")
	assert.Contains(t, runsWith(t, 0, "backup", "--data", data, plain), "leaves out the host keys")
	r.as(key, "").Open(t).Send("3").Cross()
	r.kill()

	assert.Contains(t, runsWith(t, 1, "restore", "--data", t.TempDir(), filepath.Join(data, "glassbridge.db")), "incomplete without the -wal")
	assert.Contains(t, runsWith(t, 1, "restore", "--data", data, plain), "already has a database", "--force")
	r = serve(t, data)
	assert.Equal(t, r.me(key).Games, 2)
	r.as(key, "").Open(t).Send("3").Cross()
	r.kill()

	runsWith(t, 0, "restore", plain, "--data", data, "--force")
	assert.Equal(t, serve(t, data).me(key).Games, 1)
}

// handOver gives a data directory to nobody, if the test runs as root.
func handOver(t *testing.T, data string) {
	if os.Geteuid() != 0 {
		return
	}
	assert.NoError(t, os.Chmod(filepath.Dir(data), 0o755))
	assert.NoError(t, filepath.WalkDir(data, func(path string, _ fs.DirEntry, _ error) error { return os.Chown(path, nobody, nobody) }))
}

func TestADatabaseThatCannotBeWrittenStopsTheStartWithItsCause(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		file  string
		mode  fs.FileMode
		cause string
	}{
		{"glassbridge.db", 0o400, "glassbridge.db: permission denied"},
		{"glassbridge.db", 0, "glassbridge.db: permission denied"},
		{"glassbridge.db-wal", 0o400, "glassbridge.db-wal: permission denied"},
		{".", 0o500, "cannot be written"},
	} {
		data := sampleData(t)
		assert.NoError(t, os.WriteFile(filepath.Join(data, "glassbridge.lock"), nil, 0o600))
		if strings.HasSuffix(c.file, "-wal") {
			assert.NoError(t, os.WriteFile(filepath.Join(data, c.file), nil, 0o600))
		}
		handOver(t, data)
		assert.NoError(t, os.Chmod(filepath.Join(data, c.file), c.mode))

		cmd := program(t, "--data", data, "--ssh", "127.0.0.1:0", "--telnet", "off")
		if os.Geteuid() == 0 {
			cmd.Dir = "/"
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		}
		var output assert.Log
		cmd.Stderr = &output
		assert.NoError(t, cmd.Start())
		t.Cleanup(func() { _ = cmd.Process.Kill() })
		assert.Eventually(t, "the refusal", func() bool { return output.Count("glassbridge: ") > 0 })
		assert.Contains(t, cmd.Wait().Error(), "exit status 1")
		assert.Contains(t, output.String(), c.cause)
		assert.Lacks(t, output.String(), "damaged")
		assert.NoError(t, os.Chmod(data, 0o700))
	}
}

func TestARestoreByRootBelongsToTheDirectorysOwner(t *testing.T) {
	t.Parallel()
	if os.Geteuid() != 0 {
		t.Skip("only root can give files away")
	}
	archive := filepath.Join(t.TempDir(), "full")
	runsWith(t, 0, "backup", "--full", "--data", sampleData(t), archive)
	data := t.TempDir()
	handOver(t, data)
	runsWith(t, 0, "restore", "--data", data, archive)
	entries, err := os.ReadDir(data)
	assert.NoError(t, err)
	assert.Equal(t, len(entries), len(sampleFiles)+1) // and the lock
	for _, entry := range entries {
		info, err := entry.Info()
		assert.NoError(t, err)
		assert.Equal(t, info.Sys().(*syscall.Stat_t).Uid, nobody)
	}
}

func TestABackupToADashGoesToStandardOutput(t *testing.T) {
	t.Parallel()
	data := sampleData(t)
	for _, full := range []string{"--full", "--full=false"} {
		cmd := program(t, "backup", full, "-", "--data", data)
		output, err := cmd.Output()
		assert.NoError(t, err)
		left, err := os.ReadDir(cmd.Dir)
		assert.NoError(t, err)
		assert.Equal(t, len(left), 0)

		file := filepath.Join(t.TempDir(), "backup")
		assert.NoError(t, os.WriteFile(file, output, 0o600))
		runsWith(t, 0, "restore", "--data", t.TempDir(), file)
	}
	client.OnTerminal(t, program(t, "backup", "--full", "-", "--data", data)).See("standard output is a terminal")
}
