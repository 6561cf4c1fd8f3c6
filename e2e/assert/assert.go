// Package assert holds the checks that tests share. A failed check ends the test.
package assert

import "strings"

// TB is the part of testing.TB that the checks use.
type TB interface {
	Helper()
	Fatalf(format string, args ...any)
}

// NoError checks that err is nil.
func NoError(t TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// Equal checks that got is want.
func Equal[V comparable](t TB, got, want V) {
	t.Helper()
	if got != want {
		t.Fatalf("got  %#v\nwant %#v", got, want)
	}
}

// Contains checks that text contains every piece.
func Contains(t TB, text string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(text, piece) {
			t.Fatalf("want %q in:\n%s", piece, text)
		}
	}
}

// Lacks checks that text contains none of the pieces.
func Lacks(t TB, text string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if strings.Contains(text, piece) {
			t.Fatalf("want no %q in:\n%s", piece, text)
		}
	}
}
