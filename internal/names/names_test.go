package names

import (
	"crypto/sha256"
	"errors"
	"strings"
	"testing"

	"glassbridge/internal/text"
)

func TestRefusalsNameTheCause(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]error{
		"ab": nil, "김_민수-2": nil, strings.Repeat("가", 16): nil, "ㅋㅋ": nil,
		"a": text.NameLength, strings.Repeat("가", 17): text.NameLength,
		"a\x1bb": text.NameInvisible, "a\nb": text.NameInvisible, "a\u202eb": text.NameInvisible,
		"a\u200bb": text.NameInvisible, "\u3164\u3164": text.NameInvisible,
		"a b": text.NameCharacters, "=1+1": text.NameCharacters, "ab\xff": text.NameCharacters,
	} {
		if _, err := Parse(typed); !errors.Is(err, want) {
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
		name, err := Parse(typed)
		if err != nil || Key(name) != Key(typed) {
			t.Errorf("%q: got %q, %v", typed, name, err)
		}
	}
}

func TestMarksMustSitOnALetterAndNotPileUp(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]error{
		"\u0301ab":                   text.NameMarks,
		"\u093fकर":                   text.NameMarks,
		"a1\u0301":                   text.NameMarks,
		"a-\u0301":                   text.NameMarks,
		"ab\u0301\u0301":             text.NameMarks,
		"bé\u0301":                   text.NameMarks,
		"กก\u0e49\u0e49":             text.NameMarks,
		"ab\u0300\u0301\u0302\u0303": text.NameMarks,
		"ab\u0591\u0592\u0593\u0594": text.NameMarks,
		"가나\u0300\u0301\u0302\u0303": text.NameMarks,
		"กก\u0e34\u0e35\u0e36\u0e48\u0e49\u0e4a": text.NameMarks,
		"ab\u20dd":              text.NameCharacters,
		"ab\ufe0f":              text.NameInvisible,
		"x\u0301":               text.NameLength,
		strings.Repeat("कि", 9): text.NameLength,
	} {
		if _, err := Parse(typed); !errors.Is(err, want) {
			t.Errorf("%+q: got %v, want %v", typed, err, want)
		}
	}
}

func TestASuffixKeepsMarksWithTheirLetters(t *testing.T) {
	t.Parallel()
	if got := WithSuffix(strings.Repeat("กิ", 16), 2); got != strings.Repeat("กิ", 14)+"-2" {
		t.Errorf("got %q", got)
	}
}

func TestSpellingsOfOneName(t *testing.T) {
	t.Parallel()
	for a, b := range map[string]string{"\u1112\u1161\u11ab글": "한글", "ＢＯＢ": "bob", "Straße": "STRASSE"} {
		if name, err := Parse(a); err != nil || Key(name) != Key(b) {
			t.Errorf("%q is not %q: %v", a, b, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("ｶﾞ\u1112\u1161")
	f.Add("किरणကျော့်")
	f.Fuzz(func(t *testing.T, typed string) {
		sum := sha256.Sum256([]byte(typed))
		generated := Generate(sum[:])
		if _, err := Parse(WithSuffix(generated, 200)); err != nil || !Generated(generated) || len(generated) > maxLength {
			t.Errorf("generated %q: %v", generated, err)
		}
		name, err := Parse(typed)
		if err != nil {
			return
		}
		if text.Clean(name) != name {
			t.Errorf("%q is not harmless", name)
		}
		if _, err := Parse(WithSuffix(name, 200)); err != nil {
			t.Errorf("%q with a suffix: %v", name, err)
		}
	})
}
