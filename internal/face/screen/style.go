package screen

import (
	"io"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"glassbridge/internal/term"
)

const reset = "\x1b[m"

// style is the escape that a Lip Gloss style starts with. Rendering it once and
// reusing it costs a frame far less than laying each word out again.
type style string

// on returns s in the style. Styles do not nest.
func (st style) on(s string) string {
	if st == "" || s == "" {
		return s
	}
	return string(st) + s + reset
}

// end returns what ends the style.
func (st style) end() string {
	if st == "" {
		return ""
	}
	return reset
}

// palette has text in middle tones, which read on light and dark backgrounds
// alike, and fills that bring their own text colour.
type palette struct {
	held, broken, accent, gold, dim, strong style
	bar, glass, shard, rock, banner, ink    style

	logos [stageWidth + 1]atomic.Pointer[[]string]
}

var palettes = sync.OnceValue(func() (all [term.TrueColors + 1]*palette) {
	for colors, profile := range map[term.Colors]termenv.Profile{
		term.NoColors: termenv.Ascii, term.Colors16: termenv.ANSI, term.Colors256: termenv.ANSI256, term.TrueColors: termenv.TrueColor,
	} {
		renderer := lipgloss.NewRenderer(io.Discard)
		renderer.SetColorProfile(profile)
		all[colors] = newPalette(renderer.NewStyle())
	}
	return all
})

func newPalette(plain lipgloss.Style) *palette {
	color := func(rgb, of256, of16 string) lipgloss.CompleteColor {
		return lipgloss.CompleteColor{TrueColor: rgb, ANSI256: of256, ANSI: of16}
	}
	var (
		green = color("#1f9d4d", "28", "2")
		red   = color("#e5383b", "160", "1")
		blue  = color("#1c86d8", "32", "6")
		amber = color("#b87a00", "130", "3")
		grey  = color("#7d8590", "244", "")
		white = color("#ffffff", "231", "15")
		black = color("#0b2538", "16", "0")
		bold  = plain.Bold(true)
	)
	compile := func(s lipgloss.Style) style {
		escape, _, _ := strings.Cut(s.Render("x"), "x")
		return style(escape)
	}
	return &palette{
		held:   compile(bold.Foreground(green)),
		broken: compile(bold.Foreground(red)),
		accent: compile(plain.Foreground(blue)),
		gold:   compile(bold.Foreground(amber)),
		dim:    compile(plain.Foreground(grey)),
		strong: compile(bold),
		bar:    compile(bold.Foreground(white).Background(color("#1d4e89", "24", "4"))),
		glass:  compile(plain.Foreground(black).Background(color("#9fdcf5", "117", "6"))),
		shard:  compile(bold.Foreground(white).Background(red)),
		rock:   compile(plain.Background(color("#7a6f66", "95", "8"))),
		banner: compile(bold.Foreground(black).Background(color("#ffd24a", "221", "3"))),
		ink:    compile(plain.Background(blue)),
	}
}

// fill returns n solid cells, made of # where there is no colour.
func (st style) fill(n int) string {
	if st == "" {
		return repeat("#", n)
	}
	return st.on(spaces(n))
}
