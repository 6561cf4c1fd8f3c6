package screen

import (
	"io"
	"strings"
	"sync"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"glassbridge/internal/ui/term"
)

// pen is a style by its purpose. Only the painter knows its escape.
type pen uint8

// Text is in middle tones, which read on light and dark backgrounds alike.
// The pens from barPen on fill their cells and bring their own text colour.
const (
	plainPen pen = iota
	heldPen
	brokenPen
	accentPen
	goldPen
	dimPen
	strongPen

	barPen
	glassPen
	safePen
	shardPen
	rockPen
	bannerPen
	skyPen
	inkPen
	blackPen
	whitePen

	penCount
)

// fills reports whether the pen shows on a blank cell.
func (p pen) fills() bool { return p >= barPen }

// palette has each pen's SGR parameters for one colour depth.
type palette [penCount]string

var palettes = sync.OnceValue(func() *[term.TrueColors + 1]palette {
	return &[...]palette{
		term.NoColors:   newPalette(termenv.Ascii),
		term.Colors16:   newPalette(termenv.ANSI),
		term.Colors256:  newPalette(termenv.ANSI256),
		term.TrueColors: newPalette(termenv.TrueColor),
	}
})

// newPalette renders each Lip Gloss style once, so that no frame has to.
func newPalette(profile termenv.Profile) (p palette) {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(profile)
	for i, style := range styles(renderer.NewStyle()) {
		escape, _, _ := strings.Cut(style.Render("x"), "x")
		p[i] = strings.Trim(escape, "\x1b[m")
	}
	return p
}

func styles(plain lipgloss.Style) [penCount]lipgloss.Style {
	color := func(rgb, of256, of16 string) lipgloss.CompleteColor {
		return lipgloss.CompleteColor{TrueColor: rgb, ANSI256: of256, ANSI: of16}
	}
	var (
		green      = color("#1f9d4d", "28", "2")
		red        = color("#e5383b", "160", "1")
		blue       = color("#1c86d8", "32", "6")
		amber      = color("#b87a00", "130", "3")
		grey       = color("#7d8590", "244", "")
		white      = color("#ffffff", "231", "15")
		black      = color("#0b2538", "16", "0")
		pitchBlack = color("#000000", "16", "0")
		bold       = plain.Bold(true)
	)
	return [penCount]lipgloss.Style{
		plainPen:  plain,
		heldPen:   bold.Foreground(green),
		brokenPen: bold.Foreground(red),
		accentPen: plain.Foreground(blue),
		goldPen:   bold.Foreground(amber),
		dimPen:    plain.Foreground(grey),
		strongPen: bold,
		barPen:    bold.Foreground(white).Background(color("#1d4e89", "24", "4")),
		glassPen:  plain.Foreground(black).Background(color("#9fdcf5", "117", "6")),
		safePen:   bold.Foreground(white).Background(green),
		shardPen:  bold.Foreground(white).Background(red),
		rockPen:   plain.Foreground(white).Background(color("#7a6f66", "95", "8")),
		bannerPen: bold.Foreground(black).Background(color("#ffd24a", "221", "3")),
		blackPen:  plain.Foreground(white).Background(pitchBlack),
		whitePen:  plain.Foreground(pitchBlack).Background(white),
		skyPen:    plain.Background(color("#58b4ea", "75", "6")),
		inkPen:    plain.Background(blue),
	}
}
