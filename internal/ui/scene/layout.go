package scene

import (
	"image"

	"glassbridge/game"
)

// layout places the bridge on a canvas, in pixels. The whole bridge is always in view, so a step
// changes few cells.
type layout struct {
	left   int // where the deck's back edge leaves the near cliff
	span   int // the deck's length
	pitch  int // a column's width
	deck   int // the top of the upper lane
	lane   int // a lane's height
	slant  int // the deck leans by one pixel in this many rows
	tower  int // the towers' height above the deck
	figure int // the character's height
	river  int // the top of the water
}

func newLayout(c canvas, s *Scene) layout {
	var l layout
	near, far := c.width/8, c.width/8
	switch {
	case len(s.Crowd) > 0:
		near, far = max(c.width/5, min(c.width/3, 17)), c.width/10 // 17 pixels fit six people
	case s.Length > 12:
		near, far = c.width/10, c.width/10
	}
	// A lane is a whole number of rows, which keeps its edges sharp and the escapes few.
	rows := c.area.Dy()
	laneRows := (rows + 2) / 6
	if rows < detailedRows {
		laneRows = min(rows/9+1, 2)
	}
	l.pitch = max(min((c.width-near-far)/s.Length, laneRows*5), 1)
	l.span = l.pitch * s.Length
	laneRows = min(laneRows, max((l.pitch*5+4)/8, 2))
	l.lane = laneRows * c.perRow
	l.figure = max(min(laneRows*7/2, max(l.pitch*3/2, 5)), 3) * c.perRow / 2
	l.slant = 2 * c.perRow
	if laneRows == 2 && l.pitch > 4 {
		l.slant = c.perRow
	}

	spare := rows - 2*laneRows // above and below the deck
	below := (spare + 1) / 3
	if s.Logo {
		below = spare / 6
	}
	l.deck = (spare - below) * c.perRow
	l.left = (c.width-l.span+near-far)/2 + l.lean(l.deck+l.lane)
	l.tower = l.deck * 3 / 4
	if s.Logo {
		l.tower = l.deck * 2 / 5
		if rows < detailedRows {
			l.tower = 0 // the logo needs the whole sky
		}
	}
	l.river = c.height - max((c.height-l.front())/4, 1)
	return l
}

// lean returns how far the deck has moved left at a row.
func (l *layout) lean(y int) int { return (y - l.deck) / l.slant }

// front returns the row below the deck.
func (l *layout) front() int { return l.deck + 2*l.lane }

// laneTop returns the first row of a lane.
func (l *layout) laneTop(side game.Side) int {
	if side == game.Down {
		return l.deck + l.lane
	}
	return l.deck
}

// spot returns where feet stand at a place.
func (p *picture) spot(place Place) image.Point {
	y := p.laneTop(place.Side) + (p.lane-1)*2/3
	x := p.left + place.Column*p.pitch - (p.pitch+2)/2
	inland := p.figure*3/2/p.perRow + 1
	switch {
	case place.Column <= 0:
		y = p.deck + p.lane + p.lane/4
		x = p.left - min(inland, (p.left-p.lean(y))/2+1)
	case place.Column > p.Length:
		y = p.deck + p.lane + p.lane/4
		x = p.left + p.span + min(inland, (p.width-p.left-p.span)/2)
	}
	return image.Pt(x-p.lean(y), y)
}
