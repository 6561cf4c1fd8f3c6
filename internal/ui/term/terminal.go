package term

import (
	"slices"
	"strings"
)

// Kind is how much a client's terminal can do.
type Kind uint8

// The kinds, from least to most able.
const (
	Pipe     Kind = iota // no terminal, or one that echoes and edits by itself
	Teletype             // sends each key and needs it echoed, but knows no escapes
	Display              // moves its cursor as a VT100 does
)

// Colors is how many colours a terminal shows.
type Colors uint8

// The colour depths.
const (
	NoColors Colors = iota
	Colors16
	Colors256
	TrueColors
)

// The largest terminal. A frame is held in memory, so a client must not choose its size freely.
const (
	MaxWidth  = 300
	MaxHeight = 100
)

// Terminal describes the client's end. The zero value is a pipe.
type Terminal struct {
	Kind          Kind
	Colors        Colors
	Width, Height int
}

// Describe judges a terminal by its type name and by the client's environment,
// given as NAME=value. The server's own environment plays no part.
func Describe(name string, environ []string) Terminal {
	name = strings.ToLower(name)
	if slices.Contains([]string{"dumb", "unknown", "network"}, name) {
		return Terminal{Kind: Teletype}
	}
	return Terminal{Kind: Display, Colors: colorsOf(name, environ)}.Resized(0, 0)
}

func colorsOf(name string, environ []string) Colors {
	var noColor, colorTerm string
	for _, entry := range environ {
		switch key, value, _ := strings.Cut(entry, "="); key {
		case "NO_COLOR":
			noColor = value
		case "COLORTERM":
			colorTerm = strings.ToLower(value)
		}
	}
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
	}
	switch {
	case noColor != "":
		return NoColors
	case colorTerm == "truecolor", colorTerm == "24bit", has("direct", "truecolor", "kitty", "ghostty", "alacritty", "wezterm", "foot"):
		return TrueColors
	case has("256col"):
		return Colors256
	case has("vt1", "vt2", "vt3", "vt4", "mono"), strings.HasSuffix(name, "-m"):
		return NoColors
	}
	return Colors16
}

// Resized returns t at a reported size, clamped. Zero means "not known".
func (t Terminal) Resized(width, height int) Terminal {
	t.Width = 80
	t.Height = 24
	if width > 0 {
		t.Width = min(width, MaxWidth)
	}
	if height > 0 {
		t.Height = min(height, MaxHeight)
	}
	return t
}
