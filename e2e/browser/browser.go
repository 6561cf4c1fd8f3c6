// Package browser drives the pages in a real Chromium, as a person would:
// by the words that they see, with taps and keys.
package browser

import (
	"context"
	"os"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"glassbridge/e2e/client"
)

// Host is a name that the browser resolves to loopback. Unlike localhost it is
// no secure context, so a page is as limited there as on a school's LAN.
const Host = "game.test"

// shared is the one Chromium of a test binary. It starts when a test first needs it.
var shared struct {
	once sync.Once
	ctx  context.Context
	stop func()
	err  error
}

// Main runs a package's tests and then ends the browser, if one was started.
type Main struct{ *testing.M }

// Run returns the tests' exit status.
func (m Main) Run() int {
	status := m.M.Run()
	if shared.stop != nil {
		shared.stop()
	}
	return status
}

// chromium returns the shared browser. Without one the test is skipped, except in CI.
func chromium(t *testing.T) context.Context {
	t.Helper()
	path := client.Program(t, "chromium", "chromium-browser", "google-chrome")
	shared.once.Do(func() { start(path) })
	if shared.err != nil {
		t.Fatalf("starting %s: %v", path, shared.err)
	}
	return shared.ctx
}

func start(path string) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		chromedp.IgnoreCertErrors, // a test's proxy signs its own certificate
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP "+Host+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium has no sandbox for root
	)
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stopBrowser := chromedp.NewContext(allocator)
	shared.ctx = ctx
	shared.stop = func() {
		stopBrowser()
		stopAllocator()
	}
	shared.err = chromedp.Do(ctx)
}
