package names

import (
	"crypto/sha256"
	"errors"
	"strings"
	"testing"

	"glassbridge/internal/text"
)

func TestRefusalsNameTheCause(t *testing.T) {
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

func TestSpellingsOfOneName(t *testing.T) {
	for a, b := range map[string]string{"\u1112\u1161\u11ab글": "한글", "ＢＯＢ": "bob", "Straße": "STRASSE"} {
		if name, err := Parse(a); err != nil || Key(name) != Key(b) {
			t.Errorf("%q is not %q: %v", a, b, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("ｶﾞ\u1112\u1161")
	f.Fuzz(func(t *testing.T, typed string) {
		sum := sha256.Sum256([]byte(typed))
		generated := Generate(sum[:])
		if _, err := Parse(WithSuffix(generated, 200)); err != nil || !Generated(generated) || len(generated) > maxLength {
			t.Errorf("generated %q: %v", generated, err)
		}
		if name, err := Parse(typed); err == nil && text.Clean(name) != name {
			t.Errorf("%q is not harmless", name)
		}
	})
}
