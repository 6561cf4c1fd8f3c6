package browser

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/chromedp/chromedp"
)

// Auditor checks pages for accessibility with axe-core.
type Auditor struct{ source string }

// NewAuditor finds axe-core where npm ci puts it. Without it the test is skipped, except in CI.
func NewAuditor(t *testing.T) Auditor {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	source, err := os.ReadFile(filepath.Join(filepath.Dir(here), "..", "..", "node_modules", "axe-core", "axe.min.js"))
	if err != nil && os.Getenv("CI") != "" {
		t.Fatalf("axe-core is not installed: %v", err)
	}
	if err != nil {
		t.Skip("axe-core is not installed; npm ci installs it")
	}
	return Auditor{source: string(source)}
}

// Audit fails the test for anything that axe-core finds in the tab, and if the page scrolls sideways.
func (a Auditor) Audit(tab *Tab) {
	tab.t.Helper()
	if !Value[bool](tab, `"axe" in globalThis`) {
		Value[chromedp.Void](tab, a.source)
	}
	for _, fault := range Value[[]string](tab, "browser.audit()") {
		tab.t.Error(fault)
	}
}
