package scene

import (
	"image"
	"math"

	lru "github.com/hashicorp/golang-lru/v2"
)

// The keys in palette.txt of the inks that the valley is drawn with.
const (
	inkSky        Ink = 's'
	inkStar       Ink = '*'
	inkFaintStar  Ink = '\''
	inkPeak       Ink = 'm'
	inkPeakShade  Ink = 'M'
	inkPeakFlat   Ink = '%'
	inkSnow       Ink = 'n'
	inkValley     Ink = 'v'
	inkGorgeWall  Ink = 'V'
	inkTuft       Ink = ','
	inkRiver      Ink = 'w'
	inkRipple     Ink = 'W'
	inkTurf       Ink = 't'
	inkTurfEdge   Ink = 'T'
	inkRock       Ink = 'k'
	inkRockLight  Ink = 'K'
	inkRockCrack  Ink = 'j'
	inkTower      Ink = 'I'
	inkTowerShade Ink = 'i'
	inkBeam       Ink = 'b'
	inkCable      Ink = '-'
	inkHanger     Ink = '|'
	inkLamp       Ink = '@'
)

// valleyKey is all that a valley depends on.
type valleyKey struct {
	layout
	look Look
	size image.Point
	logo bool
}

// valleys holds the cells of recent valleys, which take most of the time to draw and which sessions
// of the same size share. It holds at most 15 MB, at 300×100.
var valleys, _ = lru.New[valleyKey, []Cell](64) // fails only for a size below 1

// drawValley draws all that stays the same during a game.
func (p *picture) drawValley() {
	key := valleyKey{p.layout, p.look, p.area.Size(), p.Logo}
	cells, ok := valleys.Get(key)
	if !ok {
		var grid Grid
		grid.Reset(key.size.X, key.size.Y)
		blank := *p
		blank.grid, blank.area = &grid, grid.Bounds()
		blank.drawLandscape()
		cells = grid.Cells
		valleys.Add(key, cells)
	}
	for y := range key.size.Y {
		row := p.area.Min.Y + y
		p.grid.Set(p.area.Min.X, row, Cell{Rune: ' '}) // splits wide characters at the area's sides
		p.grid.Set(p.area.Max.X-1, row, Cell{Rune: ' '})
		copy(p.grid.Row(row)[p.area.Min.X:p.area.Max.X], cells[y*key.size.X:])
	}
}

// drawLandscape draws the valley from back to front.
func (p *picture) drawLandscape() {
	p.drawSky()
	p.drawPeaks()
	p.drawGorge()
	p.drawCliff(p.left-1, -1)
	p.drawCliff(p.left+p.span, 1)
	if p.tower >= 3 {
		p.drawCables()
	}
	if p.deck >= 4 {
		p.drawPines(p.left-1, -1)
		p.drawPines(p.left+p.span, 1)
	}
	p.drawFlag()
	if p.Logo {
		room := p.deck - p.tower/2
		logo := p.fit("logo", p.width-2, room)
		if logo.width <= p.width && logo.height <= p.deck {
			p.put(logo, image.Pt(p.width/2, max(room-logo.height, 0)/2+logo.height-1))
		}
	}
}

// tallSky reports whether the sky has room for details that would be noise in a low one.
func (p *picture) tallSky() bool { return !p.ascii && p.deck >= 16 }

func (p *picture) drawSky() {
	band, depth := 1, p.deck-1
	if !p.tallSky() { // fewer and calmer bands
		band, depth = p.perRow, p.deck+p.perRow
	}
	for y := range p.front() {
		for x := range p.width {
			p.shade(x, y, inkSky, y/band*band, depth)
		}
	}
	if !p.look.Light {
		gap, reach := max(9-p.deck/6, 4), p.deck/2
		if p.Logo {
			reach = p.deck / 6
		}
		for i := range p.width / gap {
			ink := inkFaintStar
			if i%3 == 0 {
				ink = inkStar
			}
			p.dot(i*gap+noise(i, 1, gap-1), noise(i, 2, reach), ink)
		}
	}
	if p.Logo || p.deck < 4*p.perRow {
		return
	}
	orb := p.fit("orb", p.width, p.deck/3)
	p.put(orb, image.Pt(p.left+p.span*3/4, p.deck/10+orb.height))
	if p.tallSky() || p.look.Light {
		p.put(p.fit("cloud", p.width/5, p.deck/5), image.Pt(p.left+p.span/4, p.deck/3))
		p.put(p.fit("cloud", p.width/8, p.deck/8), image.Pt(p.left+p.span*3/5, p.deck/5))
	}
}

// drawPeaks draws the far mountains, which are lit from the right.
func (p *picture) drawPeaks() {
	rise := p.deck * 3 / 5
	if !p.tallSky() || p.Logo {
		rise = p.deck * 2 / 5
	}
	gap := max(rise*5/p.perRow, 16)
	for i := range p.width/gap + 2 {
		summit := image.Pt(i*gap+noise(i, 3, gap/3), p.deck-rise+i%2*rise/3+noise(i, 4, rise/4))
		for y := summit.Y; y < p.front(); y++ {
			down := (y - summit.Y) * 2 / p.perRow
			reach := down*3/2 + noise(y, i, 2)
			for dx := -reach; dx <= reach; dx++ {
				ink := inkPeak
				switch {
				case !p.tallSky():
					ink = inkPeakFlat
				case dx < abs(down%6-3)-2-down/4:
					ink = inkPeakShade
				case y < p.deck-rise*2/3+abs(dx)%2:
					ink = inkSnow
				}
				p.shade(summit.X+dx, y, ink, y-p.deck+rise, rise)
			}
		}
	}
}

// drawGorge draws the near hills, which darken down to the river.
func (p *picture) drawGorge() {
	for x := range p.width {
		along := float64(x*p.perRow) / float64(p.lane*6)
		ridge := p.deck - int(float64(p.tower)*(0.12+0.08*math.Sin(along)+0.04*math.Sin(along*2.7)))
		// The gorge's walls close in with depth, in ragged steps.
		outward := abs(2*(x-p.left+p.lean(p.front())) - p.span)
		wall := p.river - (p.river-p.deck)*(outward-p.span/4)/p.span - noise(x/4, 11, p.lane/3)
		for y := ridge; y < p.river; y++ {
			ink := inkValley
			if y > wall {
				ink = inkGorgeWall
			}
			p.shade(x, y, ink, y-p.deck, p.river-p.deck)
		}
		for y := p.river; y < p.height; y++ {
			p.dot(x, y, inkRiver)
			if noise((x+y*3)/3, y, 8) == 0 {
				p.dot(x, y, inkRipple)
			}
		}
	}
}

// drawCliff draws the land from the deck's end to the side of the picture. Inland is -1 or 1.
func (p *picture) drawCliff(end, inland int) {
	back, lip := p.deck+1-p.perRow, p.front()+p.lane/8
	ledge := max(p.lane/2, 2)
	for y := back; y < p.height; y++ {
		edge := end - p.lean(min(y, p.front()-1))
		if y > lip {
			edge += inland * ((y-lip)/p.perRow + noise(y/ledge, inland, ledge))
		}
		for x := edge; x >= 0 && x < p.width; x += inland {
			slab := (x + noise(y/ledge, 5, 9)) / (ledge * 3)
			switch {
			case y < p.front():
				p.shade(x, y, inkTurf, y-back, p.front()-back)
				if noise(x/2, y, 24) == 0 {
					p.dot(x, y, inkTuft)
				}
			case y <= lip+noise(x/2, 6, 3)/2*(p.perRow-1):
				p.dot(x, y, inkTurfEdge)
			case abs(x-edge) < ledge || y%ledge == 0 && noise(slab, y, 4) == 0:
				p.shade(x, y, inkRockLight, y-lip, p.height-lip)
			case y%ledge == 1 && noise(slab, y-1, 4) == 0:
				p.dot(x, y, inkRockCrack)
			default:
				p.shade(x, y, inkRock, y-lip, p.height-lip)
			}
		}
	}
}

func (p *picture) drawPines(end, inland int) {
	for i, x := 0, end; x >= 0 && x < p.width; i++ {
		pine := p.fit("pine", p.width, max(p.tower*(4-i%2)/6, 3*p.perRow))
		x += inland * (pine.width + noise(i, inland, pine.width/2+1))
		p.put(pine, image.Pt(x, p.deck-1+i%2*p.lane/4))
	}
}

// drawCables draws the towers and what hangs between them.
func (p *picture) drawCables() {
	beam, top := p.deck-1, p.deck-p.tower
	thick := 1 + p.lane*2/p.perRow/6
	every := p.pitch * (1 + 7/(p.pitch+1))
	for x := range p.span {
		along := float64(x) / float64(p.span-1)
		y := top + int(float64(p.tower-2)*3.4*along*(1-along)+0.5)
		p.dot(p.left+x, y, inkCable)
		if x > 0 && x%every == 0 {
			if p.detailed || p.ascii {
				p.box(p.left+x, y, 1, beam-y, inkHanger)
			}
			p.dot(p.left+x, y, inkLamp)
		}
	}
	p.box(p.left, beam, p.span, 1, inkBeam)
	for _, x := range []int{p.left - thick, p.left + p.span} {
		p.box(x, top, thick, p.tower, inkTower)
		p.box(x, top, thick/2, p.tower, inkTowerShade)
		p.box(x, top-1, thick, 1, inkLamp)
	}
	stay := p.tower * 2 / p.perRow
	for i := range stay {
		y := top + i*p.tower/stay
		p.dot(p.left-thick-1-i, y, inkCable)
		p.dot(p.left+p.span+thick+i, y, inkCable)
	}
}

func (p *picture) drawFlag() {
	goal := p.spot(Place{Column: p.Length + 1})
	flag := p.fit("flag", p.width, p.figure*4/3)
	p.put(flag, image.Pt(min(goal.X+p.figure*2/p.perRow, p.width-flag.width/2-1), goal.Y-p.lane/2))
}
