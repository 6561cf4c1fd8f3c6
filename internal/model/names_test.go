package model

import (
	"crypto/sha256"
	"errors"
	"strings"
	"testing"

	"glassbridge/internal/i18n"
)

func TestRefusalsNameTheCause(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]error{
		"ab": nil, "김_민수-2": nil, strings.Repeat("가", 16): nil, "ㅋㅋ": nil,
		"a": i18n.NameLength, strings.Repeat("가", 17): i18n.NameLength,
		"a\x1bb": i18n.NameInvisible, "a\nb": i18n.NameInvisible, "a\u202eb": i18n.NameInvisible,
		"a\u200bb": i18n.NameInvisible, "\u3164\u3164": i18n.NameInvisible,
		"a b": i18n.NameCharacters, "=1+1": i18n.NameCharacters, "ab\xff": i18n.NameCharacters,
	} {
		if _, err := ParseName(typed); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", typed, err, want)
		}
	}
}

func TestNamesInAnyScript(t *testing.T) {
	t.Parallel()
	for _, typed := range []string{
		"किरण", "श्री", "ज़ैंदा", "முருகன்", "ಕೋಂಡ", "น้ำผึ้ง", "ကျော့်လျှော့", "བསྒྲུབས", "សុខា", "مُحَمَّد", "שָּׁלוֹם",
		"Nguyễn", "Ọ̀ṣun", "ᾄδω", "Ζωή", "Юлия", "さくら", "李明", strings.Repeat("กิ", 16),
	} {
		name, err := ParseName(typed)
		if err != nil || NameKey(name) != NameKey(typed) {
			t.Errorf("%q: got %q, %v", typed, name, err)
		}
	}
}

func TestMarksMustSitOnALetterAndNotPileUp(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]error{
		"\u0301ab":                   i18n.NameMarks,
		"\u093fकर":                   i18n.NameMarks,
		"a1\u0301":                   i18n.NameMarks,
		"a-\u0301":                   i18n.NameMarks,
		"ab\u0301\u0301":             i18n.NameMarks,
		"bé\u0301":                   i18n.NameMarks,
		"กก\u0e49\u0e49":             i18n.NameMarks,
		"ab\u0300\u0301\u0302\u0303": i18n.NameMarks,
		"ab\u0591\u0592\u0593\u0594": i18n.NameMarks,
		"가나\u0300\u0301\u0302\u0303": i18n.NameMarks,
		"กก\u0e34\u0e35\u0e36\u0e48\u0e49\u0e4a": i18n.NameMarks,
		"ab\u20dd":              i18n.NameCharacters,
		"ab\ufe0f":              i18n.NameInvisible,
		"x\u0301":               i18n.NameLength,
		strings.Repeat("कि", 9): i18n.NameLength,
	} {
		if _, err := ParseName(typed); !errors.Is(err, want) {
			t.Errorf("%+q: got %v, want %v", typed, err, want)
		}
	}
}

func TestASuffixKeepsMarksWithTheirLetters(t *testing.T) {
	t.Parallel()
	if got := NameWithSuffix(strings.Repeat("กิ", 24), 2); got != strings.Repeat("กิ", 22)+"-2" {
		t.Errorf("got %q", got)
	}
}

func TestSpellingsOfOneName(t *testing.T) {
	t.Parallel()
	for a, b := range map[string]string{"\u1112\u1161\u11ab글": "한글", "ＢＯＢ": "bob", "Straße": "STRASSE"} {
		if name, err := ParseName(a); err != nil || NameKey(name) != NameKey(b) {
			t.Errorf("%q is not %q: %v", a, b, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("ｶﾞ\u1112\u1161")
	f.Add("किरणကျော့်")
	f.Fuzz(func(t *testing.T, typed string) {
		sum := sha256.Sum256([]byte(typed))
		generated := GenerateName(sum[:])
		if _, err := ParseRoomName(NameWithSuffix(generated, 200)); err != nil || !IsGeneratedName(generated) || len(generated) > maxLength {
			t.Errorf("generated %q: %v", generated, err)
		}
		name, err := ParseName(typed)
		if err != nil {
			return
		}
		if i18n.Clean(name) != name {
			t.Errorf("%q is not harmless", name)
		}
		if _, err := ParseRoomName(NameWithSuffix(name, 200)); err != nil {
			t.Errorf("%q with a suffix: %v", name, err)
		}
	})
}

func TestRoomNamesKeepTheirPunctuationAndIgnoreItInComparisons(t *testing.T) {
	for typed, want := range map[string]string{
		"O'Brien": "O'Brien", " 김  민아 ": "김_민아", "J. R. Smith": "J._R._Smith", "_x0041_": "_x0041_",
		strings.Repeat("a", 24): strings.Repeat("a", 24), strings.Repeat("a", 25): "", HiddenName: "", "a": "", "=1+1": "",
	} {
		if got, err := ParseRoomName(typed); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v", typed, got, err)
		}
	}
	for a, b := range map[string]string{"O'Brien": "obrien", "O’Brien": "O.Brien", "김 민아": "김민아", "Ben_Lee": "ben lee"} {
		if RoomNameKey(a) != RoomNameKey(b) {
			t.Errorf("%q and %q differ", a, b)
		}
	}
}

func TestARoomNameIsMoreThanPunctuation(t *testing.T) {
	for typed, valid := range map[string]bool{"..": false, "''": false, ". ’": false, "J.": true, "__": true} {
		if _, err := ParseRoomName(typed); (err == nil) != valid {
			t.Errorf("%q: got %v", typed, err)
		}
	}
}
