package browser_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/browser"
	"glassbridge/e2e/rig"
)

// tooNew is what iOS 15.4 or Chrome 100 lacks and the other checks let through: tsc
// holds the language to ES2022, and Biome knows only the CSS of the last few years.
var tooNew = map[string]*regexp.Regexp{
	".css": regexp.MustCompile(`(?m)\d[dsl]v[hwib]\b|\dcq[a-z]+\b|@container|container-type|:has\(|color-mix\(|ok(lab|lch)\(|light-dark\(|` +
		`\bsubgrid\b|text-wrap|^\s*(translate|rotate|scale|mask[a-z-]*):|&|@media[^{]*[<>]|overflow[a-z-]*: clip|@(property|scope|starting-style)`),
	".js": regexp.MustCompile(`\.(requestSubmit|showPicker|showPopover|checkVisibility|startViewTransition|inert|randomUUID|roundRect)\b|` +
		`URL\.(parse|canParse)|AbortSignal\.|requestIdleCallback|\(\?<[=!]|\bstatic \{|(?m:^(const \w+ = )?await )`),
}

// guarded is a CSS block that only browsers with the feature read.
var guarded = regexp.MustCompile(`(?s)@supports.*?\n}`)

func TestAssetsKeepToOldBrowsers(t *testing.T) {
	t.Parallel()
	for extension, features := range tooNew {
		names, err := filepath.Glob(rig.Path("internal/ui/web/assets/*" + extension))
		assert.NoError(t, err)
		assert.Equal(t, len(names) > 0, true)
		for _, name := range names {
			source, err := os.ReadFile(name)
			assert.NoError(t, err)
			if found := features.FindAllString(guarded.ReplaceAllString(string(source), ""), -1); found != nil {
				t.Errorf("%s uses %s", filepath.Base(name), strings.Join(found, ", "))
			}
		}
	}
}

func TestAnOlderBrowserIsTold(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	phone := s.blank(browser.Phone)
	phone.BeforeEachPage("delete window.HTMLDialogElement")
	phone.Visit(s.url("/")).See(word("tooOld"))
}
