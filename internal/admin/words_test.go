package admin

import (
	"strings"
	"testing"
)

func FuzzBlockedWords(f *testing.F) {
	f.Add("Darn\n\n바보\n", "oh ＤＡＲＮ")
	f.Add(" \n_\n", "a b")
	f.Fuzz(func(t *testing.T, file, typed string) {
		var blocked BlockedWords
		blocked.Set(file)
		want := false
		for line := range strings.Lines(file) {
			word := normalize(line)
			want = want || strings.TrimSpace(word) != "" && strings.Contains(normalize(typed), word)
		}
		if got := blocked.Check(typed) != nil; got != want {
			t.Errorf("%q in %q: got %v", file, typed, got)
		}
	})
}
