package scene

// Depth is how many colours a terminal has.
type Depth uint8

// The depths.
const (
	NoColor Depth = iota
	Colors16
	Colors256
	TrueColor
)

// Look is what a terminal can show.
type Look struct {
	Depth Depth
	Light bool // the background is light, so the valley is drawn by day
	ASCII bool // half blocks are missing or two cells wide, so only ASCII is drawn
}

// Color is one of a look's colours, and means nothing in another look. 0 is the terminal's default.
type Color uint8

// Ink is the key of a line in art/palette.txt.
type Ink byte

// The inks for text around the picture.
const (
	Muted   Ink = '1' // secondary text
	Accent  Ink = '2' // glass blue
	Warm    Ink = '3' // the character's amber
	Good    Ink = '4'
	Bad     Ink = '5'
	Panel   Ink = '6' // a background for bars and cards
	OnPanel Ink = '7' // text on Panel
	OnColor Ink = '8' // text on Accent, Warm, Good or Bad
	Black   Ink = '0'
	White   Ink = '9'
)

// Color returns an ink's colour.
func (l Look) Color(ink Ink) Color { return l.palette().inks[ink].shades[l.Depth][0] }

// Foreground returns the SGR parameters that select a text colour, such as "38;5;214" or "39".
func (l Look) Foreground(c Color) string { return l.palette().codes[c].foreground }

// Background returns the SGR parameters that select a background, such as "48;5;17" or "49".
func (l Look) Background(c Color) string { return l.palette().codes[c].background }

func (l Look) palette() *palette {
	if l.Light {
		return &art.palettes[day]
	}
	return &art.palettes[night]
}
