package screen

import "strings"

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

// pixels returns one row of a word, with # for ink.
func pixels(word string, row int) string {
	var out []byte
	for _, r := range word {
		bits, width := glyphs[r]>>(4*(glyphHeight-1-row)), 4
		if wide, ok := wideGlyphs[r]; ok {
			bits, width = uint32(wide[row]), 5
		}
		for bit := width - 1; bit >= 0; bit-- {
			out = append(out, " #"[bits>>bit&1])
		}
		out = append(out, ' ')
	}
	return string(out[:len(out)-1])
}

// logo returns the game's name in large letters, drawn once for each width.
func (p *palette) logo(width int) []string {
	if rows := p.logos[width].Load(); rows != nil {
		return *rows
	}
	rows := large("GLASSBRIDGE", p.ink, width, 1)
	p.logos[width].Store(&rows)
	return rows
}

// large draws a word in the middle of a width, with pixels up to zoom cells
// wide and half as tall. It returns nothing if the word does not fit.
func large(word string, ink style, width, zoom int) (rows []string) {
	if zoom = min(zoom, width/len(pixels(word, 0))); zoom == 0 {
		return nil
	}
	for row := range glyphHeight {
		var drawn strings.Builder
		for rest := pixels(word, row); rest != ""; {
			inked := strings.TrimLeft(rest, " ")
			drawn.WriteString(spaces(zoom * (len(rest) - len(inked))))
			rest = strings.TrimLeft(inked, "#")
			drawn.WriteString(ink.fill(zoom * (len(inked) - len(rest))))
		}
		for range max(zoom/2, 1) {
			rows = append(rows, center(drawn.String(), width))
		}
	}
	return rows
}
