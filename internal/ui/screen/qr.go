package screen

import (
	"glassbridge/internal/ui/qr"
	"glassbridge/internal/ui/term"
)

// qrGap is the columns between a QR code and what stands beside it.
const qrGap = 1

// linkCode is a link's QR code, made when it is first drawn.
type linkCode struct {
	link string
	code *qr.Code // nil if the link is too long for one
}

// draw returns a link's code as large as some columns and rows allow, or nil if they allow none.
func (c *linkCode) draw(s *sheet, link string, width, height int) *block {
	if link != c.link {
		*c = linkCode{link: link}
		if code, err := qr.New(link); err == nil && link != "" {
			c.code = &code
		}
	}
	if c.code == nil {
		return nil
	}
	size := c.code.Size()
	colored := s.terminal.Colors != term.NoColors
	switch {
	case colored && 2*size <= width && size <= height:
		return drawWholeModules(s, c.code)
	case size > width || (size+1)/2 > height || s.encoding != term.UTF8:
		return nil
	case colored:
		return drawHalfModules(s, c.code)
	}
	b := s.newBlock(size, height)
	for _, line := range c.code.Rows() {
		b.add(vital).write(plainPen, line)
	}
	return b
}

// modulePen is black or white whatever the terminal's own colours, with the other for its text.
func modulePen(dark bool) pen {
	if dark {
		return blackPen
	}
	return whitePen
}

// drawWholeModules gives each module two blank cells, which needs no special character.
func drawWholeModules(s *sheet, code *qr.Code) *block {
	b := s.newBlock(2*code.Size(), code.Size())
	for y := range code.Size() {
		r := b.add(vital)
		for x := range code.Size() {
			r.repeat(modulePen(code.Dark(x, y)), ' ', 2)
		}
	}
	return b
}

// drawHalfModules puts two modules in a cell. The upper is its background, so
// that a font's gaps between lines do not show as stripes.
func drawHalfModules(s *sheet, code *qr.Code) *block {
	b := s.newBlock(code.Size(), code.Size())
	for y := 0; y < code.Size(); y += 2 {
		r := b.add(vital)
		for x := range code.Size() {
			upper := code.Dark(x, y)
			if upper == code.Dark(x, y+1) {
				r.write(modulePen(upper), " ")
			} else {
				r.write(modulePen(upper), "▄")
			}
		}
	}
	return b
}

// besideCode adds a block with a QR code to its right. The block is cut to the code's height.
func (b *block) besideCode(left, code *block) {
	left.fit(len(code.rows))
	both := b.newBlock(left.width, 0)
	both.extendTo((len(code.rows) - len(left.rows)) / 2)
	both.append(left)
	both.width += qrGap + code.width
	both.beside(code, left.width+qrGap)
	b.append(both)
}
