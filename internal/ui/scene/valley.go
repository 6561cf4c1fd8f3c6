package scene

import (
	"image"
	"math"
)

// The keys in palette.txt of the inks that the valley is drawn with.
const (
	inkSky        Ink = 's'
	inkStar       Ink = '*'
	inkFaintStar  Ink = '\''
	inkPeak       Ink = 'm'
	inkPeakShade  Ink = 'M'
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

// drawValley draws all that stays the same during a game, from back to front.
func (p *picture) drawValley() {
	p.drawSky()
	p.drawPeaks()
	p.drawGorge()
	p.drawCliff(p.left-1, -1)
	p.drawCliff(p.left+p.span, 1)
	p.drawCables()
	if p.Logo {
		room := p.deck - p.tower/2 - 1
		logo := p.fit("logo", p.width-2, room)
		if logo.width <= p.width && logo.height <= p.deck {
			p.put(logo, image.Pt(p.width/2, max(room-logo.height+1, 0)/2+logo.height-1))
		}
	}
}

func (p *picture) drawSky() {
	for y := range p.front() {
		for x := range p.width {
			p.shade(x, y, inkSky, y, p.deck-1)
		}
	}
	if !p.look.Light {
		gap := max(9-p.deck/6, 4)
		for i := range p.width / gap {
			ink := inkFaintStar
			if i%3 == 0 {
				ink = inkStar
			}
			p.dot(i*gap+noise(i, 1, gap-1), noise(i, 2, p.deck/2), ink)
		}
	}
	if p.Logo || p.deck < 4*p.perRow {
		return
	}
	orb := p.fit("orb", p.width, p.deck/3)
	p.put(orb, image.Pt(p.left+p.span*3/4, p.deck/10+orb.height))
	if p.detailed || p.look.Light {
		p.put(p.fit("cloud", p.width/5, p.deck/5), image.Pt(p.left+p.span/4, p.deck/3))
		p.put(p.fit("cloud", p.width/8, p.deck/8), image.Pt(p.left+p.span*3/5, p.deck/5))
	}
}

// drawPeaks draws the far mountains, which are lit from the right.
func (p *picture) drawPeaks() {
	rise := p.deck * 3 / 5
	gap := max(rise*5/p.perRow, 16)
	for i := range p.width/gap + 2 {
		summit := image.Pt(i*gap+noise(i, 3, gap/3), p.deck-rise+i%2*rise/3+noise(i, 4, rise/4))
		for y := summit.Y; y < p.front(); y++ {
			down := (y - summit.Y) * 2 / p.perRow
			reach := down*2 + noise(y, i, 2)
			for dx := -reach; dx <= reach; dx++ {
				ink := inkPeakShade
				if p.detailed && dx >= abs(down%6-3)-2-down/4 {
					ink = inkPeak
					if y < p.deck-rise*2/3+abs(dx)%2 {
						ink = inkSnow
					}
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
			if noise((x+y*3)/3, y, 8) == 0 {
				p.dot(x, y, inkRipple)
			} else {
				p.dot(x, y, inkRiver)
			}
		}
	}
}

// drawCliff draws the land from the deck's end to the side of the picture. Inland is -1 or 1.
func (p *picture) drawCliff(end, inland int) {
	back, lip := p.deck-1, p.front()+p.lane/8
	ledge := max(p.lane/2, 2)
	for y := back; y < p.height; y++ {
		edge := end - p.lean(min(y, p.front()-1))
		if y > lip {
			edge += inland * ((y-lip)/p.perRow + noise(y/ledge, inland, ledge))
		}
		for x := edge; x >= 0 && x < p.width; x += inland {
			slab := (x + noise(y/ledge, 5, 9)) / (ledge * 3)
			switch {
			case y < p.front() && y > p.deck && noise(x/2, y, 24) == 0:
				p.dot(x, y, inkTuft)
			case y < p.front():
				p.shade(x, y, inkTurf, y-back, p.front()-back)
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
	for i, x := 0, end; x >= 0 && x < p.width; i++ {
		pine := p.fit("pine", p.width, p.tower*(4-i%2)/6)
		x += inland * (pine.width + noise(i, inland, pine.width/2+1))
		p.put(pine, image.Pt(x, back+i%2*p.lane/4))
	}
}

// drawCables draws the towers and what hangs between them.
func (p *picture) drawCables() {
	beam, top := p.deck-1, p.deck-p.tower
	thick := 1 + p.lane*2/p.perRow/6
	every := p.pitch * (1 + 7/(p.pitch+1))
	for x := range p.span {
		along := float64(x) / float64(p.span-1)
		y := top + 1 + int(float64(p.tower-3)*3.4*along*(1-along)+0.5)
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
		y := top + 1 + i*(p.tower-1)/stay
		p.dot(p.left-thick-1-i, y, inkCable)
		p.dot(p.left+p.span+thick+i, y, inkCable)
	}
	goal := p.spot(Place{Column: p.Length + 1})
	flag := p.fit("flag", p.width, p.figure*4/3)
	p.put(flag, image.Pt(min(goal.X+p.figure*2/p.perRow, p.width-flag.width/2-1), goal.Y-p.lane/2))
}
