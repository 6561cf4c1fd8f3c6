package scene

import (
	"image"
	"slices"
	"strconv"

	"glassbridge/game"
)

// namedCrowd is the size up to which everyone in a crowd has a label.
const namedCrowd = 8

// revealFollow is the frame of a reveal in which those who waited follow.
const revealFollow = 5

// crowd places survival's players, from back to front.
func (p *picture) crowd() ([]actor, []label) {
	height := p.crowdHeight()
	stand := p.pose("stand", height)
	waiting := p.queue(p.Player, stand)
	landed := waiting
	if p.Effect == Reveal {
		waiting = p.queue(p.From, stand)
	}
	var actors []actor
	var labels []label
	stepped := map[game.Side]int{}
	for n, i := range p.crowdOrder() {
		person := p.Crowd[i]
		a := actor{stamp: stand, at: waiting[n%len(waiting)]}
		switch {
		case p.Effect == Reveal && person.Step != 0:
			spots := p.spotsOn(Place{p.Player.Column, person.Step}, stand)
			a = p.stepper(a.at, spots[stepped[person.Step]%len(spots)], person.Step, height)
			stepped[person.Step]++
		case n >= len(waiting):
			continue
		case p.Effect == Reveal && p.Frame == revealFollow:
			a = actor{stamp: p.pose("jump", height), at: p.leap(a.at, landed[n%len(landed)], 0)}
		case p.Effect != Reveal && p.Player.Column > p.Length:
			a.stamp = p.pose("cheer", height)
		}
		tag := inkBody
		if !person.You {
			tag = partyInks[i%len(partyInks)]
			a.body, a.scarf = tag, inkRivalScarf
		}
		actors = append(actors, a)
		if p.Effect != Reveal && (person.You || person.Pushed || len(p.Crowd) <= namedCrowd) {
			if person.Pushed {
				person.Label += "!"
			}
			labels = append(labels, label{person.Label, image.Pt(a.at.X, min(a.at.Y-a.height, p.deck-height)), tag})
		}
	}
	slices.Reverse(actors)
	slices.SortStableFunc(actors, func(a, b actor) int { return a.at.Y - b.at.Y })
	return actors, append(labels, p.stepCounts(stepped)...)
}

// crowdOrder returns the indexes of those who are drawn, with the viewer and whoever would be
// pushed at the front.
func (p *picture) crowdOrder() []int {
	var front, rest []int
	for i, person := range p.Crowd {
		switch {
		case person.Out && (p.Effect != Reveal || person.Step == 0):
		case person.You || person.Pushed:
			front = append(front, i)
		default:
			rest = append(rest, i)
		}
	}
	return append(front, rest...)
}

// crowdHeight returns the tallest figure with which the near cliff holds the whole crowd.
func (p *picture) crowdHeight() int {
	height := min(p.figure, p.lane*5/4)
	for height > p.perRow && len(p.spotsOn(Place{}, p.pose("stand", height))) < len(p.Crowd) {
		height--
	}
	return height
}

// stepper returns someone who chose a pane, during the reveal.
func (p *picture) stepper(from, to image.Point, side game.Side, height int) actor {
	switch {
	case p.Frame == 0:
		return actor{stamp: p.pose("jump", height), at: p.leap(from, to, 0)}
	case side == p.Player.Side:
		return actor{stamp: p.pose("cheer", height), at: to}
	default:
		return p.falling(p.pose("fall", height), to, p.Frame-1, side)
	}
}

// stepCounts returns labels that say how many chose each pane, since not all of them fit on it.
func (p *picture) stepCounts(stepped map[game.Side]int) []label {
	var labels []label
	for _, side := range []game.Side{game.Up, game.Down} {
		if stepped[side] == 0 {
			continue
		}
		l := label{" " + strconv.Itoa(stepped[side]) + " ", p.spot(Place{p.Player.Column + 1, side}), crackedGlass.surface}
		l.at.X++
		if side == p.Player.Side {
			l.ink = heldGlass.rim
		}
		labels = append(labels, l)
	}
	return labels
}

// queue returns the spots for a crowd whose front is at a place. It reaches back over the panes
// that held, to the near cliff.
func (p *picture) queue(front Place, s stamp) []image.Point {
	spots := p.spotsOn(front, s)
	for column := min(front.Column-1, p.Length); column >= 0 && len(spots) < len(p.Crowd); column-- {
		place := Place{column, game.Down}
		if column > 0 && p.Columns[column-1].Up == Holds {
			place.Side = game.Up
		}
		spots = append(spots, p.spotsOn(place, s)...)
	}
	return spots
}

// spotsOn returns where figures can stand on a pane or a cliff, foremost first. There is always one.
func (p *picture) spotsOn(place Place, s stamp) []image.Point {
	width, depth := p.paneSize()
	right, top := p.left+(place.Column-1)*p.pitch+width, p.laneTop(place.Side)
	switch {
	case place.Column <= 0:
		right, top, width, depth = p.left-1, p.deck, p.left-p.lean(p.front()), 2*p.lane
	case place.Column > p.Length:
		right, top, width, depth = p.width, p.deck, p.width-p.left-p.span, 2*p.lane
	}
	across, down := min(s.width+1, s.height*2/p.perRow+1, s.width*4/5+2), min(s.height*2/3+1, s.height)
	if s.width == 1 {
		across = 2
	}
	var spots []image.Point
	for file := range max(width/across, 1) {
		for rank := range (depth-1)/down + 1 {
			y := top + max(depth-2, 0) - rank*down + min(p.perRow%2, depth-1)
			x := right - (across+1)/2 - file*across - rank%2*across/2
			spots = append(spots, image.Pt(x-p.lean(y), y))
		}
	}
	return spots
}
