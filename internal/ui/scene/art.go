package scene

import (
	_ "embed"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

var (
	//go:embed art/palette.txt
	paletteFile string
	//go:embed art/sprites.txt
	spritesFile string

	art = func() *artwork {
		parsed, err := parseArt(paletteFile, spritesFile)
		if err != nil {
			panic(err)
		}
		return parsed
	}()
)

const (
	night = iota
	day
)

// transparent is the key of a sprite's empty pixels.
const transparent Ink = '.'

// gradientSteps is the number of shades in a true-colour gradient.
const gradientSteps = 16

// artwork is the content of the art directory.
type artwork struct {
	palettes [day + 1]palette
	sprites  map[spriteName][]sprite // from small to large
}

// palette holds the inks by night or by day.
type palette struct {
	inks  [math.MaxUint8 + 1]paint
	codes []code // by Color
}

// paint is what an ink draws.
type paint struct {
	shades [TrueColor + 1][]Color // by Depth; more than one in a gradient
	char   byte
	line   bool
}

// code holds a colour's SGR parameters.
type code struct{ foreground, background string }

type spriteName struct {
	name  string
	ascii bool
}

// sprite holds rows of ink keys and, for an ASCII sprite, as many rows of characters.
type sprite struct{ inks, chars []string }

func parseArt(paletteText, spritesText string) (*artwork, error) {
	a := &artwork{sprites: map[spriteName][]sprite{}}
	if err := eachLine("palette.txt", paletteText, a.addInk); err != nil {
		return nil, err
	}
	var current spriteName
	err := eachLine("sprites.txt", spritesText, func(line string) error {
		header, ok := strings.CutPrefix(line, "= ")
		if !ok {
			return a.addRow(current, line)
		}
		current.name, current.ascii = strings.CutSuffix(header, " ascii")
		a.sprites[current] = append(a.sprites[current], sprite{})
		return nil
	})
	if err != nil {
		return nil, err
	}
	for name, sizes := range a.sprites {
		if slices.ContainsFunc(sizes, func(s sprite) bool { return s.inks == nil }) {
			return nil, fmt.Errorf("sprites.txt: %s has no rows", name.name)
		}
	}
	return a, nil
}

// eachLine parses every line that is not blank or a comment.
func eachLine(file, text string, parse func(line string) error) error {
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		err := parse(line)
		if strings.ContainsFunc(line, func(r rune) bool { return r < ' ' || r > '~' }) {
			err = errors.New("only printable ASCII is allowed")
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", file, i+1, err)
		}
	}
	return nil
}

func (a *artwork) hasInk(key Ink) bool { return a.palettes[night].inks[key].char != 0 }

func (a *artwork) addInk(line string) error {
	f := strings.Fields(line)
	if len(f) != 11 || len(f[0]) != 1 || len(f[1]) != 1 && f[1] != "sp" || f[2] != "fill" && f[2] != "line" {
		return errors.New(`want "KEY CHAR fill|line | 16 256 TRUE | 16 256 TRUE"`)
	}
	key := Ink(f[0][0])
	if key == transparent || a.hasInk(key) {
		return fmt.Errorf("the key %c is taken", key)
	}
	for theme, values := range [][]string{night: f[4:7], day: f[8:11]} {
		p := &a.palettes[theme]
		p.inks[key] = paint{char: strings.Replace(f[1], "sp", " ", 1)[0], line: f[2] == "line"}
		for depth := range TrueColor + 1 {
			codes, err := parseColors(values, depth)
			if err != nil {
				return err
			}
			p.inks[key].shades[depth] = p.colors(codes)
		}
		if len(p.codes) > math.MaxUint8+1 {
			return errors.New("more than 255 colours; use fewer gradients")
		}
	}
	return nil
}

// colors gives equal codes the same Color, so that a painter never sets a colour that is already set.
func (p *palette) colors(codes []code) []Color {
	var colors []Color
	for _, c := range codes {
		if !slices.Contains(p.codes, c) {
			p.codes = append(p.codes, c)
		}
		colors = append(colors, Color(slices.Index(p.codes, c)))
	}
	return colors
}

// parseColors reads the shades for one depth from a theme's three values.
func parseColors(values []string, depth Depth) ([]code, error) {
	switch {
	case depth == NoColor:
		return []code{{"39", "49"}}, nil // the first code, and so Color 0
	case depth == Colors16:
		return parseIndexed(values[0], 16)
	case depth == Colors256 || values[2] == "=":
		return parseIndexed(values[1], 256)
	default:
		return parseRGB(values[2])
	}
}

func parseIndexed(list string, limit int) ([]code, error) {
	var codes []code
	for value := range strings.SplitSeq(list, ",") {
		n, err := strconv.Atoi(value)
		switch {
		case err != nil || n < 0 || n >= limit:
			return nil, fmt.Errorf("%q is not a colour from 0 to %d", value, limit-1)
		case limit == 16:
			sgr := 30 + n%8 + n/8*60 // the bright colours start at 90
			codes = append(codes, code{strconv.Itoa(sgr), strconv.Itoa(sgr + 10)})
		default:
			codes = append(codes, code{fmt.Sprint("38;5;", n), fmt.Sprint("48;5;", n)})
		}
	}
	return codes, nil
}

func parseRGB(list string) ([]code, error) {
	var stops [][]byte
	for value := range strings.SplitSeq(list, ",") {
		rgb, err := hex.DecodeString(value)
		if err != nil || len(rgb) != 3 {
			return nil, fmt.Errorf("%q is not a colour such as 5fd6ff", value)
		}
		stops = append(stops, rgb)
	}
	var codes []code
	for step := range gradientSteps {
		at, part := math.Modf(float64(step*(len(stops)-1)) / (gradientSteps - 1))
		from, to := stops[int(at)], stops[min(int(at)+1, len(stops)-1)]
		mix := func(i int) int { return int(float64(from[i]) + part*(float64(to[i])-float64(from[i]))) }
		rgb := fmt.Sprintf("2;%d;%d;%d", mix(0), mix(1), mix(2))
		codes = append(codes, code{"38;" + rgb, "48;" + rgb})
	}
	return slices.Compact(codes), nil
}

func (a *artwork) addRow(name spriteName, line string) error {
	sizes := a.sprites[name]
	if len(sizes) == 0 {
		return errors.New(`a row comes before the first "= NAME"`)
	}
	s := &sizes[len(sizes)-1]
	inks, chars, _ := strings.Cut(line, " ")
	if len(s.inks) > 0 && len(inks) != len(s.inks[0]) {
		return fmt.Errorf("the row is %d wide, and the one above %d", len(inks), len(s.inks[0]))
	}
	if len(chars) > len(inks) || chars != "" && !name.ascii {
		return errors.New("too many characters after the keys")
	}
	for _, key := range []Ink(inks) {
		if key != transparent && !a.hasInk(key) {
			return fmt.Errorf("palette.txt has no key %c", key)
		}
	}
	s.inks = append(s.inks, inks)
	s.chars = append(s.chars, chars+strings.Repeat(" ", len(inks)-len(chars)))
	return nil
}
