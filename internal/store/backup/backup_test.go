package backup

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"glassbridge/internal/store"
)

var sampleDir = filepath.Join("..", "..", "..", "e2e", "testdata", "format1")

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func failsSaying(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got the error %v, want one with %q", err, cause)
	}
}

// tree is a directory's contents by name.
type tree map[string][]byte

func filesIn(t testing.TB, dir string) tree {
	t.Helper()
	found := tree{}
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && name != store.LockName && name != "README.md" {
			found[name], err = os.ReadFile(filepath.Join(dir, name))
		}
		return err
	}))
	return found
}

// with returns the files with one changed, or left out if data is nil.
func (f tree) with(name string, data []byte) tree {
	changed := maps.Clone(f)
	changed[name] = data
	if data == nil {
		delete(changed, name)
	}
	return changed
}

func (f tree) write(t testing.TB) (dir string) {
	dir = t.TempDir()
	for name, data := range f {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		check(t, os.WriteFile(filepath.Join(dir, name), data, 0o600))
	}
	return dir
}

func (f tree) archive(t testing.TB, prefix string) []byte {
	var out bytes.Buffer
	archive := tar.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		check(t, archive.WriteHeader(&tar.Header{Name: prefix + name, Size: int64(len(f[name]))}))
		_, err := archive.Write(f[name])
		check(t, err)
	}
	check(t, archive.Close())
	return out.Bytes()
}

func compress(t testing.TB, data []byte) []byte {
	var out bytes.Buffer
	compressed := gzip.NewWriter(&out)
	_, err := compressed.Write(data)
	check(t, err)
	check(t, compressed.Close())
	return out.Bytes()
}

func restore(t *testing.T, dir string, backup []byte, force bool) error {
	_, err := Restore(dir, filepath.Join(tree{"backup": backup}.write(t), "backup"), force)
	return err
}

func flipped(data []byte, offset int) []byte {
	data = slices.Clone(data)
	data[offset] ^= 0x10
	return data
}

func TestABackupRestoresHoweverItWasRepacked(t *testing.T) {
	t.Parallel()
	sample := filesIn(t, sampleDir)
	plain := tree{store.FileName: sample[store.FileName]}
	for name, c := range map[string]struct {
		backup []byte
		want   tree
	}{
		"plain":             {sample[store.FileName], plain},
		"plain compressed":  {compress(t, sample[store.FileName]), plain},
		"uncompressed":      {sample.archive(t, ""), sample},
		"in a directory":    {compress(t, sample.archive(t, "./data/")), sample},
		"with a ../ prefix": {sample.archive(t, "../"), sample},
	} {
		dir := t.TempDir()
		check(t, restore(t, dir, c.backup, false))
		if !maps.EqualFunc(filesIn(t, dir), c.want, bytes.Equal) {
			t.Errorf("%s: other files were restored", name)
		}
	}
}

func TestABadBackupChangesNothingEvenWithForce(t *testing.T) {
	t.Parallel()
	sample := filesIn(t, sampleDir)
	database := sample[store.FileName]
	full := compress(t, sample.archive(t, ""))
	present := tree{store.FileName: []byte("old"), store.FileName + "-wal": []byte("log"), hostKeyFiles[0]: []byte("key")}
	const versionOffset = 63
	for _, c := range []struct {
		cause  string
		backup []byte
	}{
		{"not a Glassbridge backup", []byte{}},
		{"not a Glassbridge backup", bytes.Repeat([]byte("text\n"), 1000)},
		{"damaged", database[:len(database)/2]},
		{"newer Glassbridge", flipped(database, versionOffset)},
		{"truncated", full[:len(full)/2]},
		{"checksum", flipped(full, len(full)-6)},
		{"has no ssh_host_rsa_key", sample.with(hostKeyFiles[1], nil).archive(t, "")},
		{"host key ssh_host_rsa_key: damaged", sample.with(hostKeyFiles[1], []byte("key")).archive(t, "")},
		{`contains "certs/.."`, sample.with("certs/..", []byte("cert")).archive(t, "")},
		{`contains "glassbridge.db-wal"`, sample.with(store.FileName+"-wal", []byte("log")).archive(t, "")},
	} {
		dir := present.write(t)
		failsSaying(t, restore(t, dir, c.backup, true), c.cause)
		if !maps.EqualFunc(filesIn(t, dir), present, bytes.Equal) {
			t.Errorf("%s: the directory changed", c.cause)
		}
	}
}

func TestOnlyAForcedRestoreReplacesAnotherHostKey(t *testing.T) {
	t.Parallel()
	sample := filesIn(t, sampleDir)
	keysOnly := sample.with(store.FileName, nil)
	check(t, restore(t, keysOnly.write(t), sample.archive(t, ""), false))

	dir := keysOnly.with(hostKeyFiles[1], []byte("another")).write(t)
	failsSaying(t, restore(t, dir, sample.archive(t, ""), false), "a different ssh_host_rsa_key")
	check(t, restore(t, dir, sample.archive(t, ""), true))
	if !maps.EqualFunc(filesIn(t, dir), sample, bytes.Equal) {
		t.Error("the key was not replaced")
	}
}

func TestAFullBackupNeedsBothKeysAndCreatesNone(t *testing.T) {
	t.Parallel()
	present := filesIn(t, sampleDir).with(hostKeyFiles[0], nil)
	dir := present.write(t)
	out := t.TempDir()
	failsSaying(t, Create(filepath.Join(out, "full"), dir, true), "host key ssh_host_ed25519_key")
	if len(filesIn(t, out)) > 0 || len(filesIn(t, dir)) != len(present) {
		t.Error("a file was left behind")
	}
}

func TestAWrittenBackupRestoresAndLeavesNoCopyBehind(t *testing.T) {
	t.Parallel()
	source := filesIn(t, sampleDir).with("certs/example.org", []byte("certificate")).with("certs/acme_account+key", []byte("key"))
	for full, want := range map[bool]tree{true: source.with(store.FileName, nil), false: {}} {
		dir, restored := source.write(t), t.TempDir()
		var out bytes.Buffer
		check(t, Write(&out, dir, full))
		check(t, restore(t, restored, out.Bytes(), false))
		check(t, store.Check(filepath.Join(restored, store.FileName)))
		if !maps.EqualFunc(filesIn(t, restored).with(store.FileName, nil), want, bytes.Equal) {
			t.Errorf("full=%v restored %v", full, slices.Sorted(maps.Keys(filesIn(t, restored))))
		}
		if len(filesIn(t, dir)) != len(source) {
			t.Error("a file was left behind")
		}
	}
}

func FuzzUnpack(f *testing.F) {
	small := tree{store.FileName: []byte(sqliteMagic), hostKeyFiles[0]: {1}, hostKeyFiles[1]: {2}}
	f.Add(small.archive(f, ""))
	f.Add(compress(f, small.archive(f, "../")))
	f.Fuzz(func(t *testing.T, backup []byte) {
		dir := t.TempDir()
		names, err := unpack(bytes.NewReader(backup), dir)
		for name := range filesIn(t, dir) {
			if !slices.Contains(required, name) && !strings.HasPrefix(name, CertsDir+"/") || err == nil && !slices.Contains(names, name) {
				t.Errorf("unpacked %s, and reported %v", name, names)
			}
		}
	})
}
