package browser

import (
	"strconv"
	"strings"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"glassbridge/e2e/client"
)

// imeKeyCode is what a browser reports for any key that an input method takes.
const imeKeyCode = 229

type point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Tap presses the link, button or label with these words, once nothing covers it.
func (tab *Tab) Tap(words string) *Tab {
	tab.t.Helper()
	return tab.TapTimes(words, 1)
}

// TapTimes presses one spot again and again, and waits for nothing in between.
func (tab *Tab) TapTimes(words string, times int) *Tab {
	tab.t.Helper()
	var at *point
	tab.await("a control named "+words, func() bool {
		at, _ = try(tab, chromedp.Evaluate[*point]("browser.locate("+strconv.Quote(words)+")")) // a page that is loading has none
		return at != nil
	})
	for range times {
		tab.pass()
		tab.tapAt(at)
	}
	return tab
}

// DoubleTap taps a control, and taps the same spot again as soon as the page has changed.
// The second tap is stamped 100 ms after the first, however slow the machine is.
func (tab *Tab) DoubleTap(words string) *Tab {
	tab.t.Helper()
	before := tab.Text()
	tab.Tap(words)
	tab.await("the answer to "+words, func() bool { return tab.Text() != before })
	Value[chromedp.Void](tab, "browser.tapAgain()")
	return tab
}

func (tab *Tab) tapAt(at *point) {
	tab.t.Helper()
	if tab.device.Touch {
		run(tab, chromedp.TapXY(at.X, at.Y))
	} else {
		run(tab, chromedp.MouseClickXY(at.X, at.Y))
	}
}

// Fill taps a field's label and types in place of what the field holds.
func (tab *Tab) Fill(label, text string) *Tab {
	tab.t.Helper()
	tab.Tap(label).Await("document.activeElement.labels?.[0].innerText === " + strconv.Quote(label))
	Value[chromedp.Void](tab, "document.activeElement.select()")
	call(tab, input.InsertText, input.InsertTextParams{Text: text})
	return tab
}

// Press types keys. The package kb names those that are no characters.
func (tab *Tab) Press(keys string) *Tab {
	tab.t.Helper()
	tab.pass()
	run(tab, chromedp.KeyEvent(keys))
	return tab
}

// PressInKorean presses the key with a code such as KeyU while Korean input is on.
func (tab *Tab) PressInKorean(code string) *Tab {
	tab.t.Helper()
	tab.pass()
	key := input.DispatchKeyEventParams{Key: "Process", Code: code, WindowsVirtualKeyCode: imeKeyCode}
	key.Type = input.DispatchKeyEventTypeRawKeyDown
	call(tab, input.DispatchKeyEvent, key)
	return tab
}

// EnterWhileComposing begins a syllable in the focused field, and ends it with Enter.
// Some systems follow that with a plain Enter, which is the caller's to press.
func (tab *Tab) EnterWhileComposing(syllable string) *Tab {
	tab.t.Helper()
	call(tab, input.ImeSetComposition, input.ImeSetCompositionParams{Text: syllable, SelectionStart: 1, SelectionEnd: 1})
	tab.PressInKorean("Enter")
	call(tab, input.InsertText, input.InsertTextParams{Text: syllable})
	return tab
}

// Marks returns the O and X of this attempt's map, those of the upper row first.
func (tab *Tab) Marks() string {
	tab.t.Helper()
	return Value[string](tab, marks)
}

// SeeSteps waits until the map has so many marks.
func (tab *Tab) SeeSteps(count int) *Tab {
	tab.t.Helper()
	return tab.Await(marks + ".length === " + strconv.Itoa(count))
}

const marks = `document.querySelector(".map").textContent`

// Cross plays a bridge with perfect memory, and returns its attempts. It uses the
// keys, and does not wait between the steps that it knows.
func (tab *Tab) Cross(length int) int {
	tab.t.Helper()
	var memory client.Memory
	for column := 0; column < length; {
		tab.Await(`document.querySelector(".pad .up")`)
		for memory.Position < column {
			side, _ := memory.Pick()
			tab.Press(side)
			memory.Learn(true)
		}
		side, _ := memory.Pick()
		tab.Press(side).SeeSteps(column + 1)
		fell := strings.Contains(tab.Marks(), "X")
		memory.Learn(!fell)
		if fell {
			tab.Press("R")
		} else {
			column++
		}
	}
	return memory.Falls + 1
}
