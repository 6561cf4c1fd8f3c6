package files

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
)

// Since it replaces flush, this test is not parallel.
func TestAFileIsSyncedBeforeItsRenameAndItsDirectoryAfter(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot flush a directory")
	}
	root := t.TempDir()
	path := filepath.Join(root, "a", "b", "file")
	var flushed []string
	defer func(original func(*os.File) error) { flush = original }(flush)
	flush = func(file *os.File) error {
		what := "contents"
		if info, err := file.Stat(); err == nil && info.IsDir() {
			what, _ = filepath.Rel(root, file.Name())
		}
		if _, err := os.Stat(path); err == nil {
			what += " with the file named"
		}
		flushed = append(flushed, what)
		return nil
	}
	if err := errors.Join(MakeDirectory(filepath.Dir(path)), WriteFile(path, func(*os.File) error { return nil })); err != nil {
		t.Fatal(err)
	}
	if want := []string{".", "a", "contents", "a/b with the file named"}; !slices.Equal(flushed, want) {
		t.Errorf("flushed %q, want %q", flushed, want)
	}
}

func TestAFailedWriteLeavesNoFile(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	errFull := errors.New("full")
	err := WriteFile(filepath.Join(dir, "file"), func(*os.File) error { return errFull })
	if left, _ := os.ReadDir(dir); !errors.Is(err, errFull) || len(left) > 0 {
		t.Errorf("got %v, and the files %v", err, left)
	}
}
