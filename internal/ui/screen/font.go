package screen

// glyphs has every character of a room code and of the logo, four pixels by
// five: each hexadecimal digit is a row. The wide letters are in wideGlyphs.
var glyphs = map[rune]uint32{
	'0': 0x69996, '1': 0x26227, '2': 0xe168f, '3': 0xe161e, '4': 0x99f11, '5': 0xf8e1e, '6': 0x68e96, '7': 0xf1244,
	'8': 0x69696, '9': 0x69716, 'A': 0x69f99, 'B': 0xe9e9e, 'C': 0x78887, 'D': 0xe999e, 'E': 0xf8e8f, 'F': 0xf8e88,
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

// lettering is a word in large letters, with the size of a pixel in cells.
type lettering struct {
	word                    string
	pixelWidth, pixelHeight int
	width                   int // of the whole word
}

// fitLettering returns a word as large as a space allows. It reports false if even the smallest is too large.
func fitLettering(word string, width, height int) (lettering, bool) {
	pixels := -1 // a gap follows each letter but the last
	for _, char := range word {
		_, glyphWidth := glyphRow(char, 0)
		pixels += glyphWidth + 1
	}
	// A cell is about twice as tall as it is wide.
	pixelWidth := min(width/pixels, 2*(height/glyphHeight))
	return lettering{word: word, pixelWidth: pixelWidth, pixelHeight: (pixelWidth + 1) / 2, width: pixels * pixelWidth}, pixelWidth > 0
}

func (l lettering) height() int { return glyphHeight * l.pixelHeight }

// writeRow writes one of the lettering's rows of cells.
func (l lettering) writeRow(r *row, p pen, y int) {
	for i, char := range l.word {
		if i > 0 {
			r.skip(l.pixelWidth)
		}
		bits, width := glyphRow(char, y/l.pixelHeight)
		for bit := width - 1; bit >= 0; bit-- {
			if bits>>bit&1 == 1 {
				r.fill(p, l.pixelWidth)
			} else {
				r.skip(l.pixelWidth)
			}
		}
	}
}

// drawLarge adds a word in large letters on at most some rows, or nothing if it does not fit.
func drawLarge(b *block, n need, word string, rows int) {
	letters, fits := fitLettering(word, b.width, rows)
	if !fits {
		return
	}
	for y := range letters.height() {
		r := b.add(n)
		letters.writeRow(r, inkPen, y)
		r.center()
	}
}
