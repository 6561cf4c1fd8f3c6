package screen

import (
	"glassbridge/internal/ui/qr"
	"glassbridge/internal/ui/scene"
)

// glyphs has every character of a room code, four pixels by
// five: each hexadecimal digit is a row. The wide letters are in wideGlyphs.
var glyphs = map[rune]uint32{
	'0': 0xf999f, '1': 0x26227, '2': 0xf1f8f, '3': 0xf171f, '4': 0x99f11, '5': 0xf8f1f, '6': 0xf8f9f, '7': 0xf1244,
	'8': 0xf9f9f, '9': 0xf9f1f, 'A': 0x69f99, 'B': 0xe9e9e, 'C': 0x78887, 'D': 0xe999e, 'E': 0xf8e8f, 'F': 0xf8e88,
	'G': 0x78b97, 'H': 0x99f99, 'I': 0xe444e, 'J': 0x11196, 'K': 0x9aca9, 'L': 0x8888f, 'P': 0xe9e88, 'R': 0xe9ea9,
	'S': 0x7861e, 'U': 0x99996, 'Z': 0xf124f,
}

// wideGlyphs are five pixels wide, a byte to a row.
var wideGlyphs = map[rune][5]uint8{
	'M': {0x11, 0x1b, 0x15, 0x11, 0x11}, 'N': {0x11, 0x19, 0x15, 0x13, 0x11}, 'Q': {0x0e, 0x11, 0x15, 0x12, 0x0d},
	'T': {0x1f, 0x04, 0x04, 0x04, 0x04}, 'V': {0x11, 0x11, 0x11, 0x0a, 0x04}, 'W': {0x11, 0x11, 0x15, 0x1b, 0x11},
	'X': {0x11, 0x0a, 0x04, 0x0a, 0x11}, 'Y': {0x11, 0x0a, 0x04, 0x04, 0x04},
}

const glyphHeight = 5

// glyphRow returns one row of a character's pixels, the leftmost in the highest bit, and their number.
func glyphRow(char rune, y int) (bits uint32, width int) {
	if wide, isWide := wideGlyphs[char]; isWide {
		return uint32(wide[y]), 5
	}
	return glyphs[char] >> (4 * (glyphHeight - 1 - y)), 4
}

// bitmap is a picture in two colours: large letters or a QR code.
type bitmap struct {
	width, height int
	// scale is a pixel's side, in columns and in half rows. It is 0 if the bitmap does not fit.
	scale   int
	isSet   func(x, y int) bool
	on, off scene.Color
}

func (b bitmap) columns() int { return b.width * b.scale }
func (b bitmap) rows() int    { return (b.height*b.scale + 1) / 2 }

// fit returns a bitmap as large as some columns and rows allow.
func (c canvas) fit(b bitmap, columns, rows int) bitmap {
	b.scale = max(min(columns/b.width, 2*rows/b.height), 0)
	if c.look.ASCII {
		b.scale &^= 1 // whole rows need no half blocks
	}
	return b
}

func (c canvas) lettering(word string, columns, rows int) bitmap {
	var pixels [glyphHeight][]bool
	for y := range pixels {
		for _, char := range word {
			bits, width := glyphRow(char, y)
			for bit := width - 1; bit >= 0; bit-- {
				pixels[y] = append(pixels[y], bits>>bit&1 == 1)
			}
			pixels[y] = append(pixels[y], false)
		}
	}
	isSet := func(x, y int) bool { return y < glyphHeight && pixels[y][x] }
	return c.fit(bitmap{width: len(pixels[0]) - 1, height: glyphHeight, isSet: isSet, on: c.look.Color(scene.Accent)}, columns, rows)
}

// qrCode is black on white, whatever the terminal's own colours.
func (c canvas) qrCode(link string, columns, rows int) bitmap {
	code, err := qr.New(link)
	if link == "" || err != nil || c.look.ASCII && c.look.Depth == scene.NoColor {
		return bitmap{}
	}
	b := bitmap{width: code.Size(), height: code.Size(), isSet: code.Dark, on: c.look.Color(scene.Black), off: c.look.Color(scene.White)}
	if c.look.Depth == scene.NoColor && !c.look.Light {
		b.isSet = func(x, y int) bool { return !code.Dark(x, y) }
	}
	return c.fit(b, columns, rows)
}

// drawBitmap draws at the top, in the middle.
func (c canvas) drawBitmap(b bitmap) {
	c = c.middle(b.columns())
	for y := range min(b.rows(), c.height()) {
		for x := range c.width() {
			upper, lower := b.isSet(x/b.scale, 2*y/b.scale), b.isSet(x/b.scale, (2*y+1)/b.scale)
			cell := scene.Cell{Rune: ' ', Style: scene.Style{Fg: b.on, Bg: b.off}}
			// Only the lower half block is used, since fonts leave hairlines around the others.
			if upper != lower {
				cell.Rune = '▄'
			}
			if upper {
				cell.Attr = scene.Reverse
			}
			c.Set(c.area.Min.X+x, c.area.Min.Y+y, cell)
		}
	}
}

// drawBadge draws a number that can be read from afar, over the top of a picture.
func (c canvas) drawBadge(number string, t tone) {
	if number == "" {
		return
	}
	letters := c.lettering(number, c.width()-4, max(c.height()/3, min(c.height()-2, 3)))
	if letters.scale == 0 {
		c.printCentered(row{t.of(" " + number + " ")})
		return
	}
	style := c.style(t)
	style.Attr = 0
	letters.on, letters.off = style.Fg, style.Bg
	c.takeTop(c.height() / 12)
	c = c.takeTop(letters.rows() + 2).middle(letters.columns() + 4)
	c.fill(style)
	c.takeTop(1)
	c.drawBitmap(letters)
}
