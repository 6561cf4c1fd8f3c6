package scene

import "image"

// halfBlock shows a cell's background in its upper half and its text colour in the lower.
const halfBlock = '▄'

const (
	minPixelRows   = 7  // in fewer rows, characters are easier to read than pixels
	detailedRows   = 18 // more than an 80×24 window has to spare
	ditheredHeight = 60 // in pixels; lower bands are too thin to blend
)

// canvas draws pixels into an area of a grid. A cell holds two pixels, or one if only ASCII is drawn.
type canvas struct {
	grid          *Grid
	area          image.Rectangle
	look          Look
	palette       *palette
	ascii         bool
	detailed      bool // the window is larger than 80×24, so a step may cost more to send
	perRow        int  // pixels in a cell
	width, height int  // in pixels
}

func newCanvas(grid *Grid, area image.Rectangle, look Look) canvas {
	c := canvas{grid: grid, area: area, look: look, palette: look.palette(), perRow: 2}
	if look.ASCII || look.Depth == NoColor || area.Dy() < minPixelRows {
		c.ascii, c.perRow = true, 1
	}
	c.width, c.height = area.Dx(), area.Dy()*c.perRow
	c.detailed = !c.ascii && area.Dy() >= detailedRows
	if !c.detailed {
		// True colour's escapes are twice as long, and its gradients barely show in a small picture.
		c.look.Depth = min(look.Depth, Colors256)
	}
	return c
}

// dot draws a pixel.
func (c *canvas) dot(x, y int, ink Ink) { c.shade(x, y, ink, 0, 1) }

// shade draws a pixel in the shade that is part/whole of the way down an ink's gradient.
func (c *canvas) shade(x, y int, ink Ink, part, whole int) {
	cell := c.cell(x, y)
	if cell == nil {
		return
	}
	paint := &c.palette.inks[ink]
	shades := paint.shades[c.look.Depth]
	color := shades[0]
	if len(shades) > 1 {
		if c.detailed && c.height >= ditheredHeight && (x+y)%2 == 0 && c.look.Depth != TrueColor {
			part++ // few shades meet in a chequered row
		}
		color = shades[min(max(part*len(shades)/max(whole, 1), 0), len(shades)-1)]
	}
	switch {
	case !c.ascii:
		setHalf(cell, y%2 == 1, color)
	case paint.line || c.look.Depth == NoColor:
		*cell = Cell{rune(paint.char), Style{Fg: color, Bg: cell.Bg}}
	default:
		*cell = Cell{' ', Style{Bg: color}}
	}
}

func setHalf(cell *Cell, isLower bool, color Color) {
	upper, lower := cell.Bg, cell.Bg
	if cell.Rune == halfBlock {
		lower = cell.Fg
	}
	if isLower {
		lower = color
	} else {
		upper = color
	}
	if upper == lower {
		*cell = Cell{' ', Style{Bg: upper}}
	} else {
		*cell = Cell{halfBlock, Style{Fg: lower, Bg: upper}}
	}
}

// cell returns the cell that holds a pixel, or nil outside the area.
func (c *canvas) cell(x, y int) *Cell {
	if x < 0 || y < 0 || x >= c.width || y >= c.height {
		return nil
	}
	if !c.ascii {
		y /= 2
	}
	return &c.grid.Cells[(c.area.Min.Y+y)*c.grid.Width+c.area.Min.X+x]
}

// box fills a rectangle of pixels.
func (c *canvas) box(x, y, width, height int, ink Ink) {
	for row := range height {
		for column := range width {
			c.dot(x+column, y+row, ink)
		}
	}
}

// stamp is a sprite at the size at which it is drawn.
type stamp struct {
	sprite
	scale, width, height int
	body, scarf          Ink // if set, they replace the character's own
}

// fit returns the largest form of a sprite within a size, or else the smallest.
func (c *canvas) fit(name string, width, height int) stamp {
	sizes := art.sprites[spriteName{name, c.ascii}]
	best := sizes[0]
	for _, s := range sizes {
		if len(s.inks[0]) <= width && len(s.inks) <= height {
			best = s
		}
	}
	w, h, scale := len(best.inks[0]), len(best.inks), 1
	if !c.ascii && len(best.inks) == len(sizes[len(sizes)-1].inks) {
		scale = max(min(width/w, height/h), 1)
	}
	return stamp{sprite: best, scale: scale, width: w * scale, height: h * scale}
}

// put draws a stamp with the middle of its bottom row at a point.
func (c *canvas) put(s stamp, at image.Point) {
	left, top := at.X-s.width/2, at.Y-s.height+1
	for y := range s.height {
		for x := range s.width {
			ink := Ink(s.inks[y/s.scale][x/s.scale])
			if ink == transparent {
				continue
			}
			line := c.ascii && c.palette.inks[ink].line
			ink = s.recolor(ink)
			if !line {
				c.dot(left+x, top+y, ink)
				ink = inkEye
			}
			if cell := c.cell(left+x, top+y); c.ascii && cell != nil && s.chars[y][x] != ' ' {
				cell.Rune, cell.Fg = rune(s.chars[y][x]), c.look.Color(ink)
			}
		}
	}
}

func (s *stamp) recolor(ink Ink) Ink {
	switch {
	case s.body != 0 && (ink == inkBody || ink == inkBodyShade || ink == inkBodyLight || ink == inkLegs):
		return s.body
	case s.scarf != 0 && (ink == inkScarf || ink == inkScarfShade):
		return s.scarf
	default:
		return ink
	}
}

// noise returns a number from 0 to n-1 that looks random but depends only on its arguments.
func noise(a, b, n int) int {
	h := uint32(a)*0x9e3779b1 ^ uint32(b+1)*0x85ebca6b
	h = (h ^ h>>15) * 0x2c1b3c6d
	return int((h ^ h>>13) % uint32(max(n, 1)))
}

func abs(n int) int { return max(n, -n) }
