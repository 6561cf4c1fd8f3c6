package scene

import (
	"strings"
	"testing"
)

const oneInk = "Y sp fill | 11 214 = | 3 214,172 ffb938,c9860a\n"

func TestMistakesInTheArtAreNamed(t *testing.T) {
	for _, test := range []struct{ palette, sprites, want string }{
		{"# comment\nY sp fill | 11", "", `palette.txt:2: want "KEY CHAR`},
		{oneInk + oneInk, "", "palette.txt:2: the key Y is taken"},
		{"Y sp fill | 16 214 = | 3 214 =", "", `"16" is not a colour from 0 to 15`},
		{"Y sp fill | 11 214 = | 3 214 amber", "", `"amber" is not a colour such as`},
		{oneInk, "YY", "sprites.txt:1: a row comes before"},
		{oneInk, "= a\nYY\nY", "sprites.txt:3: the row is 1 wide, and the one above 2"},
		{oneInk, "= a\nYZ", "palette.txt has no key Z"},
		{oneInk, "= a ascii\nY oo", "too many characters"},
		{oneInk, "= a ascii\nYYY ●", "only printable ASCII"},
		{oneInk, "= a\n= b\nY", "sprites.txt: a has no rows"},
	} {
		if _, err := parseArt(test.palette, test.sprites); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}

func TestEverySpriteHasBothFormsInOrderOfSize(t *testing.T) {
	for name, sizes := range art.sprites {
		if art.sprites[spriteName{name.name, !name.ascii}] == nil {
			t.Errorf("%s needs a form in pixels and one in ASCII", name.name)
		}
		for i := 1; i < len(sizes); i++ {
			if len(sizes[i].inks) < len(sizes[i-1].inks) {
				t.Errorf("%+v: size %d is smaller than the one before", name, i+1)
			}
		}
	}
}

func TestColorsSuitTheDepth(t *testing.T) {
	for look, want := range map[Look]string{
		{Depth: NoColor}:               "39 49",
		{Depth: Colors16}:              "93 103",
		{Depth: Colors16, Light: true}: "33 43",
		{Depth: Colors256}:             "38;5;214 48;5;214",
	} {
		if got := look.Foreground(look.Color(Warm)) + " " + look.Background(look.Color(Warm)); got != want {
			t.Errorf("%+v: got %s, want %s", look, got, want)
		}
	}
}

func FuzzParseArt(f *testing.F) {
	f.Add(oneInk, "= a\n.Y\nYY\n= a ascii\nYY o")
	f.Fuzz(func(t *testing.T, palette, sprites string) {
		parsed, err := parseArt(palette, sprites)
		if err != nil {
			return
		}
		for name, sizes := range parsed.sprites {
			for _, s := range sizes {
				for y, row := range s.inks {
					if row == "" || len(row) != len(s.inks[0]) || len(s.chars[y]) != len(row) {
						t.Errorf("%+v is not a rectangle", name)
					}
				}
			}
		}
	})
}
