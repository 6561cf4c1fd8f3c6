package i18n

import (
	"errors"
	"fmt"
	"testing"
	"time"
)

func TestDescribe(t *testing.T) {
	err := fmt.Errorf("wrapped: %w", BadChoice.With(MoveChoices))
	if got, ok := Describe(err, Korean); !ok || got != "U(위) 또는 D(아래)만 입력할 수 있습니다." || !errors.Is(err, BadChoice) {
		t.Errorf("got %q, %v", got, ok)
	}
	if _, ok := Describe(errors.New("disk on fire"), English); ok {
		t.Error("an internal error passed for a player's message")
	}
}

func TestClean(t *testing.T) {
	for in, want := range map[string]string{
		"  안녕  hi\t👋 ":            "안녕 hi 👋",
		"\x1b[2Jx\u009b\a":        "[2Jx",
		"a\r\n[ERROR] b\u2028c":   "a [ERROR] b c",
		"a\u202eb\u200b\u2066c":   "abc",
		"a\u3164\u3164\u2800 b":   "a b",
		"\u1112\u1161\u11ab":      "한",
		"x\ufe0f\U000e0041\u034f": "x",
	} {
		if got := Clean(in); got != want {
			t.Errorf("%q: got %q, want %q", in, got, want)
		}
	}
}

func TestStopwatch(t *testing.T) {
	for d, want := range map[time.Duration]string{0: "0:00.0", 61990 * time.Millisecond: "1:01.9", 26*time.Hour + 62*time.Second: "26:01:02"} {
		if got := Stopwatch(d.Milliseconds()); got != want {
			t.Errorf("%v: got %s, want %s", d, got, want)
		}
	}
}
