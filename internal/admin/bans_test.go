package admin

import "testing"

func FuzzBanArguments(f *testing.F) {
	for _, word := range []string{"36500d", "90m", "[::1]:22", "192.0.2.7/24"} {
		f.Add(word)
	}
	f.Fuzz(func(t *testing.T, word string) {
		if d, ok := ParseDuration(word); ok && d <= 0 {
			t.Errorf("a ban for %v", d)
		}
		if prefix, ok := parsePrefix(word); ok && (!prefix.IsValid() || prefix != prefix.Masked()) {
			t.Errorf("a ban on %v", prefix)
		}
	})
}
