package i18n

import (
	"slices"
	"testing"
)

func TestMatch(t *testing.T) {
	for header, want := range map[string]Lang{
		"ko-KR,ko;q=0.9,en;q=0.8": Korean, "ko;q=0.2,en-GB": English, "hu,ko;q=0.5": Korean,
		"hu": "", "": "", "*": "", "en;q=0": "", ";;=": "",
	} {
		if got, ok := Match(header); got != want || ok != (want != "") {
			t.Errorf("%q: got %q, %v, want %q", header, got, ok, want)
		}
	}
}

func TestFromLocale(t *testing.T) {
	for locale, want := range map[string]Lang{
		"ko_KR.UTF-8": Korean, "ko_KR.eucKR": Korean, "en_IE@euro": English, "en": English,
		"C": "", "C.UTF-8": "", "POSIX": "", "": "", "hu_US.UTF-8": "",
	} {
		if got, ok := FromLocale(locale); got != want || ok != (want != "") {
			t.Errorf("%q: got %q, %v, want %q", locale, got, ok, want)
		}
	}
}

func FuzzLanguage(f *testing.F) {
	for _, seed := range []string{"KO", "ko_KR.UTF-8", "en-US,en;q=0.9", "\xff@."} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, parse := range []func(string) (Lang, bool){ParseLang, Match, FromLocale} {
			if lang, ok := parse(text); ok != slices.Contains(Languages(), lang) {
				t.Errorf("%q: got %q, %v", text, lang, ok)
			}
		}
	})
}
