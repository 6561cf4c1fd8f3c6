package i18n

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"text/template"
)

// sources returns the files under dir with one of the extensions as one text, without Go tests.
func sources(t *testing.T, dir string, extensions ...string) string {
	t.Helper()
	var all strings.Builder
	fsys := os.DirFS(dir)
	err := fs.WalkDir(fsys, ".", func(name string, _ fs.DirEntry, err error) error {
		if name == "node_modules" {
			return fs.SkipDir
		}
		if err != nil || !slices.Contains(extensions, path.Ext(name)) || strings.HasSuffix(name, "_test.go") {
			return err
		}
		content, err := fs.ReadFile(fsys, name)
		all.Write(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all.String()
}

// captures returns the distinct values of a pattern's first group, sorted.
func captures(pattern, text string) []string {
	var found []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func placeholders(text string) []string { return captures(`\{\{[^}]*\.([A-Z]\w*)\s*\}\}`, text) }

// declarations returns each declared message's sorted argument names, by ID.
func declarations(t *testing.T) map[string][]string {
	t.Helper()
	declared := map[string][]string{}
	for _, match := range regexp.MustCompile(`(\w+) += define\("(\w+)"([^)]*)\)`).FindAllStringSubmatch(sources(t, ".", ".go"), -1) {
		if !strings.EqualFold(match[1], match[2]) {
			t.Errorf("%s is declared with the ID %s", match[1], match[2])
		}
		declared[match[2]] = captures(`"(\w+)"`, match[3])
	}
	return declared
}

func TestFilesMatchDeclarations(t *testing.T) {
	want := declarations(t)
	for key, forms := range PageMessages(Fallback) {
		want[pagePrefix+key] = placeholders(forms["other"])
	}
	seen := map[[2]string]bool{}
	for _, file := range current.Load().files {
		for _, message := range file.Messages {
			params, declared := want[message.ID]
			key := [2]string{file.Tag.String(), message.ID}
			if !declared || seen[key] || message.Other == "" {
				t.Errorf("%s: %s is undeclared, repeated or lacks its other form", file.Path, message.ID)
			}
			seen[key] = true
			for form, text := range formsOf(message) {
				if _, err := template.New(message.ID).Parse(text); err != nil {
					t.Errorf("%s: %v", file.Path, err)
				}
				if got := placeholders(text); !slices.Equal(got, params) {
					t.Errorf("%s: %s has the placeholders %v, want %v", file.Path, message.ID, got, params)
				}
				if form != "other" && !slices.Contains(params, "Count") {
					t.Errorf("%s: %s has plural forms but no Count", file.Path, message.ID)
				}
			}
		}
	}
	for _, lang := range Languages() {
		for id := range want {
			if !seen[[2]string{string(lang), id}] {
				t.Errorf("%s lacks %s", lang, id)
			}
		}
	}
}

func TestEveryDeclarationIsUsed(t *testing.T) {
	used := slices.Concat(captures(`i18n\.(\w+)`, sources(t, "../..", ".go")), captures(`(\w+)\.In\(`, sources(t, ".", ".go")))
	for id := range declarations(t) {
		if id != languageName.ID() && !slices.Contains(used, id) {
			t.Errorf("nothing uses %s", id)
		}
	}
}

func TestPagesMatchPageMessages(t *testing.T) {
	pages := sources(t, "../ui/web", ".js", ".html")
	for _, key := range captures(`(?:\bsay\(|\.T |data-word=)"([\w.]+)"`, pages) {
		if PageMessages(Fallback)[key] == nil {
			t.Errorf("the catalogue lacks %s%s", pagePrefix, key)
		}
	}
	for key := range PageMessages(Fallback) {
		// A script makes a key such as "mode.race" from its family and a value.
		family, _, _ := strings.Cut(key, ".")
		if !strings.Contains(pages, `"`+key+`"`) && !strings.Contains(pages, "`"+family+".${") {
			t.Errorf("no page uses %s%s", pagePrefix, key)
		}
	}
}

func TestScriptsCanFillEveryPageMessage(t *testing.T) {
	simple := regexp.MustCompile(`\{\{\.\w+\}\}`)
	for _, lang := range Languages() {
		for key, forms := range PageMessages(lang) {
			for _, text := range forms {
				if strings.Contains(simple.ReplaceAllString(text, ""), "{{") {
					t.Errorf("%s: %s has more than plain placeholders", lang, key)
				}
			}
		}
	}
}

// load adds one file to the catalogue until the test ends.
func load(t *testing.T, name, content string) error {
	t.Helper()
	before := current.Load()
	t.Cleanup(func() { current.Store(before) })
	return Load(fstest.MapFS{name: {Data: []byte(content)}})
}

func TestPluralsAndFallback(t *testing.T) {
	for name, content := range map[string]string{
		"test.en.toml": `
			Cats.one = "{{.Name}}: {{.Count}} cat"
			Cats.other = "{{.Name}}: {{.Count}} cats"
			web_cats.one = "{{.Count}} cat"
			web_cats.other = "{{.Count}} cats"
			Laps = "Laps: {{.Count}}"`,
		"pl.toml": `
			LanguageName = "Polski"
			Cats.few = "{{.Count}} koty"
			Cats.other = "{{.Count}} kota"`,
		"art.toml": `LanguageName = "Made up"`,
	} {
		if err := load(t, name, content); err != nil {
			t.Fatal(err)
		}
	}
	cats := define("Cats", "Name", "Count")
	page, err := PageText("pl", "cats", "Count", 1)
	if err != nil {
		t.Fatal(err)
	}
	matched, _ := Match("pl-PL,en;q=0.5")
	for _, c := range []struct{ got, want string }{
		{cats.In(English, "a", 1), "a: 1 cat"},
		{cats.In(English, "a", uint8(2)), "a: 2 cats"},
		{cats.In(English, "{{.Count}} <%d>", 0), "{{.Count}} <%d>: 0 cats"},
		{cats.In("pl", "a", 3), "3 koty"},
		{cats.In("art", "a", 1), "a: 1 cat"},
		{define("Laps", "Count").In(English, 1), "Laps: 1"},
		{define("Laps", "Count").In("pl", 1), "Laps: 1"},
		{Start.In("pl"), Start.In(Fallback)},
		{Start.In(""), Start.In(Korean)},
		{matched.Name(), "Polski"},
		{Lang("art").Name(), "Made up"},
		{page, "1 cat"},
		{PageMessages("pl")["cats"]["one"], "{{.Count}} cat"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestLoadRefusesBadFiles(t *testing.T) {
	before := Languages()
	for name, content := range map[string]string{"pl.toml": `Start = `, "messages.toml": `Start = "x"`} {
		if err := load(t, name, content); err == nil || !strings.Contains(err.Error(), name) || !slices.Equal(Languages(), before) {
			t.Errorf("%s: error %v, languages %v", name, err, Languages())
		}
	}
}
