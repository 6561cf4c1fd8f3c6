package server

import "testing"

func FuzzParsePublicURL(f *testing.F) {
	for _, seed := range []string{"https://play.test/bridge/", "http://[::1]:80", "https://다리.test/a/../b", "http://a?"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, written string) {
		once, err := ParsePublicURL(written)
		if err != nil {
			return
		}
		if twice, err := ParsePublicURL(once); err != nil || twice != once {
			t.Fatalf("%q became %q, and then %q, %v", written, once, twice, err)
		}
	})
}
