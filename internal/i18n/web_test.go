package i18n

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// pageSources returns the browser's scripts and templates as one text.
func pageSources(t *testing.T) string {
	t.Helper()
	paths, err := filepath.Glob("../ui/web/*/*.[jh]*")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no scripts or templates: %v", err)
	}
	var sources strings.Builder
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		sources.Write(source)
	}
	return sources.String()
}

func TestThePagesAndTheCatalogueHaveTheSameKeys(t *testing.T) {
	sources := pageSources(t)
	for _, use := range regexp.MustCompile(`(?:say\(|\.T |data-word=)"([\w.]+)"`).FindAllStringSubmatch(sources, -1) {
		if Web[use[1]] == nil {
			t.Errorf("the catalogue lacks %q", use[1])
		}
	}
	for key := range Web {
		// A script makes a key such as "mode.race" from its family and a value.
		family, _, _ := strings.Cut(key, ".")
		if !strings.Contains(sources, `"`+key+`"`) && !strings.Contains(sources, "`"+family+".${") {
			t.Errorf("no page uses %q", key)
		}
	}
}

func TestScriptsCanFillEveryWebMessage(t *testing.T) {
	known := regexp.MustCompile(`%(\[\d\])?[sd]`)
	for key, message := range Web {
		if strings.Contains(known.ReplaceAllString(message.ko+message.en, ""), "%") {
			t.Errorf("%q has a verb that language.js does not know", key)
		}
	}
}
