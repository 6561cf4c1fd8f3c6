package screen

import (
	"strings"
	"testing"

	"glassbridge/internal/ui/term"
)

func TestTheWheelIsOffUntilTheScreenCloses(t *testing.T) {
	t.Parallel()
	const redraw = "\x0c"
	shown, closing := sentTo(t, redraw, stateAfter(""))
	if times := strings.Count(shown, "\x1b[?1007l"); times != 2 {
		t.Errorf("the wheel is turned off %d times, and not at the start and at the redraw: %q", times, shown)
	}
	if !strings.Contains(shown, "\x1b[?1007s") || !strings.Contains(closing, "\x1b[?1007r") {
		t.Errorf("the wheel's mode is not saved and restored: %q", closing)
	}
}

func TestAKeyThatChangesNothingSendsNothing(t *testing.T) {
	t.Parallel()
	const left = "\x1b[D"
	untouched, _ := sentTo(t, "", stateAfter("U"))
	if touched, _ := sentTo(t, left, stateAfter("U")); touched != untouched {
		t.Errorf("it sent %q", strings.TrimPrefix(touched, untouched))
	}
}

func TestTheCursorFollowsTheWidthsOfTheEncoding(t *testing.T) {
	t.Parallel()
	for encoding, column := range map[term.Encoding]int{term.UTF8: 6, term.CP949: 9} {
		w := openWindow(t, 80, 24).show(stateAfter("")).typeIn("★★★a")
		w.encoding = encoding
		if x := w.draw().x; x != column {
			t.Errorf("in %v the cursor is in column %d, not %d", encoding, x, column)
		}
	}
}
