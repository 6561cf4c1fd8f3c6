package browser

import (
	"cmp"
	"context"
	_ "embed"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"glassbridge/e2e/assert"
)

// PageScript defines the helpers that tests call in a page.
//
//go:embed page.js
var PageScript string

// Device is a screen and its owner's settings.
type Device struct {
	Width, Height int64
	Touch         bool
	Dark          bool
	// Motion lets the page animate. Without it a test spends no time on that.
	Motion    bool
	UserAgent string
	// Language is the Accept-Language header. If it is empty, the server's language wins.
	Language string
}

// The devices.
var (
	SmallPhone = Device{Width: 320, Height: 568, Touch: true, Dark: true}
	Phone      = Device{Width: 390, Height: 760, Touch: true}
	Laptop     = Device{Width: 1280, Height: 720}
	Projector  = Device{Width: 1280, Height: 720, Dark: true}
)

// Tab is one tab. A script's exception or a breach of the Content-Security-Policy fails its test.
type Tab struct {
	t      *testing.T
	ctx    context.Context
	device Device
	// pass is called before each input and while waiting, to move a server's clock.
	pass func()
}

// Open returns a blank tab in a browser profile of its own, until the test ends.
func Open(t *testing.T, device Device, pass func()) *Tab {
	t.Helper()
	tab := &Tab{t: t, device: device, pass: pass}
	tab.open(chromium(t), chromedp.WithNewBrowserContext())
	return tab
}

// NewTab returns a blank tab with the same cookies.
func (tab *Tab) NewTab() *Tab {
	tab.t.Helper()
	other := *tab
	other.open(tab.ctx)
	return &other
}

func (tab *Tab) open(parent context.Context, options ...chromedp.ContextOption) {
	tab.t.Helper()
	faults := &assert.Log{}
	listener := chromedp.WithListener(func(event any) { noteFault(faults, event) })
	ctx, closeTab := chromedp.NewContext(parent, append(options, listener, chromedp.WithNewWindow(true))...)
	tab.ctx = ctx
	tab.t.Cleanup(func() {
		closeTab()
		if faults.String() != "" {
			tab.t.Errorf("the page reported:\n%s", faults)
		}
	})
	tab.check(chromedp.Do(ctx))
	call(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	tab.BeforeEachPage(PageScript)
	tab.Become(tab.device)
}

// BeforeEachPage runs a script in every document, before the document's own.
func (tab *Tab) BeforeEachPage(script string) {
	tab.t.Helper()
	call(tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

func noteFault(faults *assert.Log, event any) {
	switch event := event.(type) {
	case *runtime.EventExceptionThrown:
		_, _ = faults.Write([]byte(event.ExceptionDetails.Exception.Description + "\n"))
	case *log.EventEntryAdded:
		if strings.Contains(event.Entry.Text, "Content Security Policy") {
			_, _ = faults.Write([]byte(event.Entry.Text + "\n"))
		}
	}
}

// Become changes the tab's screen and settings.
func (tab *Tab) Become(device Device) {
	tab.t.Helper()
	tab.device = device
	var options []chromedp.EmulateViewportOption
	if device.Touch {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	run(tab, chromedp.EmulateViewport(device.Width, device.Height, options...))
	scheme := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: "light"}
	if device.Dark {
		scheme.Value = "dark"
	}
	motion := &emulation.MediaFeature{Name: "prefers-reduced-motion", Value: "reduce"}
	if device.Motion {
		motion.Value = "no-preference"
	}
	call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{scheme, motion}})
	call(tab, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{
		UserAgent: cmp.Or(device.UserAgent, "test"), AcceptLanguage: cmp.Or(device.Language, "zxx"),
	})
}

// Visit loads a page.
func (tab *Tab) Visit(url string) *Tab {
	tab.t.Helper()
	run(tab, chromedp.Navigate(url))
	return tab
}

// Reload loads the page again.
func (tab *Tab) Reload() *Tab {
	tab.t.Helper()
	run(tab, chromedp.Reload())
	return tab
}

// Back presses the browser's Back button.
func (tab *Tab) Back() *Tab {
	tab.t.Helper()
	Value[chromedp.Void](tab, "history.back()")
	return tab
}

// Value returns what a JavaScript expression comes to, once it has settled if it is a promise.
func Value[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	return run(tab, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Text returns the words that can be seen. An open dialog hides the rest.
func (tab *Tab) Text() string {
	text, _ := try(tab, chromedp.Evaluate[string]("browser.text()")) // a page that is loading shows none
	return text
}

// Await waits until a JavaScript expression is true.
func (tab *Tab) Await(expression string) *Tab {
	tab.t.Helper()
	tab.await(expression, func() bool {
		holds, err := try(tab, chromedp.Evaluate[bool]("Boolean("+expression+")"))
		return err == nil && holds
	})
	return tab
}

// See waits until the page shows each of the texts.
func (tab *Tab) See(texts ...string) *Tab {
	tab.t.Helper()
	for _, text := range texts {
		tab.Await("browser.text().includes(" + strconv.Quote(text) + ")")
	}
	return tab
}

// SeeNo waits until the page does not show a text.
func (tab *Tab) SeeNo(text string) *Tab {
	tab.t.Helper()
	return tab.Await("!browser.text().includes(" + strconv.Quote(text) + ")")
}

// Hear waits until a screen reader has been given a text.
func (tab *Tab) Hear(text string) *Tab {
	tab.t.Helper()
	return tab.Await(`document.querySelector("[role=log]").textContent.includes(` + strconv.Quote(text) + ")")
}

// Picture returns what the window shows, as a PNG.
func (tab *Tab) Picture() []byte {
	tab.t.Helper()
	return run(tab, chromedp.CaptureScreenshot())
}

func (tab *Tab) await(what string, holds func() bool) {
	tab.t.Helper()
	held := false
	defer func() {
		if !held {
			tab.t.Logf("the page shows:\n%s", tab.Text())
		}
	}()
	assert.Eventually(tab.t, what, func() bool {
		held = holds()
		if !held {
			tab.pass()
		}
		return held
	})
}

func (tab *Tab) check(err error) {
	tab.t.Helper()
	if err != nil {
		tab.t.Fatal(err)
	}
}

// timeouts is how many of a test's timeouts one action gets. A busy machine loads a page slowly.
const timeouts = 3

func try[T any](tab *Tab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(tab.ctx, timeouts*assert.Timeout)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	value, err := try(tab, action)
	tab.check(err)
	return value
}

func call[P, R any](tab *Tab, command cdp.Command[P, R], params P) {
	tab.t.Helper()
	run(tab, func(ctx context.Context, target *chromedp.Target) (R, error) {
		return cdp.Call(ctx, target, command, params)
	})
}
