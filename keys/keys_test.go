package keys

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestHostKeysAreMadeOnceAndNeverReplaced(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	first, err := LoadHost(dir)
	if err != nil {
		t.Fatal(err)
	}
	second, err := LoadHost(dir)
	if err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(files) != 2 {
		t.Fatalf("files: %v", files)
	}
	for i, path := range files {
		if Fingerprint(first[i].PublicKey()) != Fingerprint(second[i].PublicKey()) {
			t.Errorf("%s changed", path)
		}
		if info, _ := os.Stat(path); info.Mode() != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		good, _ := os.ReadFile(path)
		other, _ := os.ReadFile(files[1-i])
		for _, bad := range [][]byte{{}, good[:len(good)/2], other} {
			write(t, path, bad)
			_, err := LoadHost(dir)
			if kept, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), path) || !bytes.Equal(kept, bad) {
				t.Errorf("a damaged %s gave %v", path, err)
			}
		}
		write(t, path, good)
	}
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}
