package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"
)

// savedForms all hold "한a", a line end and "똠".
var savedForms = map[string]string{
	"UTF-8":          "한a\n똠",
	"UTF-8 with BOM": "\ufeff한a\r\n똠",
	"two files":      "\ufeff한a\n\ufeff똠",
	"CR":             "한a\r똠",
	"UTF-16 LE":      "\xff\xfe\x5c\xd5a\x00\r\x00\n\x00\x20\xb6",
	"UTF-16 BE":      "\xfe\xff\xd5\x5c\x00a\x00\n\xb6\x20",
}

func save(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "words.txt")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEveryEncodingGivesTheSameText(t *testing.T) {
	t.Parallel()
	for form, content := range savedForms {
		if got, err := ReadText(save(t, content)); got != "한a\n똠" || err != nil {
			t.Errorf("%s: got %q, %v", form, got, err)
		}
	}
}

func TestSmallestAndLargestFile(t *testing.T) {
	t.Parallel()
	for _, content := range []string{"", "a", strings.Repeat("a", maxTextSize)} {
		if got, err := ReadText(save(t, content)); got != content || err != nil {
			t.Errorf("%d bytes: got %d, %v", len(content), len(got), err)
		}
	}
}

func TestErrorsNameTheFileAndTheCause(t *testing.T) {
	t.Parallel()
	for path, want := range map[string]string{
		t.TempDir(): "not a regular file",
		save(t, strings.Repeat("a", maxTextSize+1)): "larger than 1 MiB",
		save(t, "tea\r\ncaf\xe9\r\n"):               "line 2 is not valid text",
		save(t, "\ufeffa\nb\n\xc7\xd1"):             "line 3 is not valid text",
		save(t, "Gr\xfc\xdfe"):                      "line 1 is not valid text; save the file as UTF-8",
		save(t, "\xc7\xd1"):                         "line 1 is not valid text",
		save(t, "a\x00b\x00"):                       "line 1 is not valid text",
		save(t, "\xff\xfea\x00b"):                   "line 1 is not valid text",
		save(t, "\xff\xfe\x00\x00a\x00\x00\x00"):    "line 1 is not valid text",
	} {
		_, err := ReadText(path)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want %q and the path", err, want)
		}
	}
	if _, err := ReadText(filepath.Join(t.TempDir(), "missing")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
}

func TestRemovingABOMDoesNotMakeInvalidBytesValid(t *testing.T) {
	t.Parallel()
	if content, err := decode([]byte("\ufeff\xea\xb0\ufeff\x80")); !errors.Is(err, errNotText) {
		t.Errorf("got %q and %v", content, err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, content := range savedForms {
		f.Add([]byte(content))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		content, err := decode(data)
		if err == nil && (!utf8.ValidString(content) || strings.ContainsAny(content, "\x00\r\ufeff")) {
			t.Errorf("%q became %q", data, content)
		}
	})
}
