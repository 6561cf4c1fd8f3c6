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
	unseen := 0
	stepped := map[game.Side]int{}
	for n, i := range p.crowdOrder() {
		person := p.Crowd[i]
		a := actor{stamp: stand, at: waiting[n%len(waiting)]}
		switch {
		case p.Effect == Reveal && person.Step != 0:
			spots := p.spotsOn(Place{p.Player.Column, person.Step}, stand)
			nth := stepped[person.Step]
			if stepped[person.Step]++; nth > len(spots) {
				continue
			}
			// One extra figure shows behind the first, so that a shared pane always looks shared.
			to := spots[nth%len(spots)].Sub(image.Pt(nth/len(spots)*stand.width/2, 0))
			a = p.stepper(a.at, to, person.Step, height)
		case n >= len(waiting):
			unseen++
			continue
		case p.Effect == Reveal && p.Frame == revealFollow:
			a = actor{stamp: p.pose("jump", height), at: p.leap(a.at, landed[n%len(landed)], 0)}
		case p.Effect != Reveal && p.Player.Column > p.Length:
			a.stamp = p.pose("cheer", height)
		}
		tag := inkBody
		if !person.You {
			tag = crowdInks[i%len(crowdInks)]
			a.body, a.scarf = tag, tag
		}
		actors = append(actors, a)
		if p.Effect != Reveal && (person.You || person.Pushed || p.detailed && len(p.Crowd) <= namedCrowd) {
			if person.Pushed {
				person.Label += "!"
			}
			labels = append(labels, label{person.Label, image.Pt(a.at.X, p.deck-stand.height+p.lane/4), tag})
		}
	}
	if unseen > 0 {
		labels = append(labels, label{" +" + strconv.Itoa(unseen) + " ", image.Pt(0, p.front()+p.perRow/2), inkRival})
	}
	slices.Reverse(actors)
	slices.SortStableFunc(actors, func(a, b actor) int { return a.at.Y - b.at.Y })
	return actors, append(labels, p.stepCounts(stepped)...)
}

// crowdOrder returns the indexes of those who are drawn, with the viewer and whoever would be
// pushed at the front.
func (p *picture) crowdOrder() []int {
	var front []int
	rest := make([]int, 0, len(p.Crowd))
	for i, person := range p.Crowd {
		switch {
		case person.Out && (p.Effect != Reveal || person.Step == 0):
		case person.You || person.Pushed:
			front = append(front, i)
		default:
			rest = append(rest, i)
		}
	}
	return slices.Insert(rest, 0, front...)
}

// crowdHeight returns the tallest figure with which the near cliff holds the whole crowd.
func (p *picture) crowdHeight() int {
	height := min(p.figure, max(p.lane*5/4, p.faceHeight()))
	for height > p.faceHeight() && len(p.spotsOn(Place{}, p.pose("stand", height))) < len(p.Crowd) {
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
	across, down := s.width*2/3+1, s.height*2/3+1
	var spots []image.Point
	for file := range max((width+1)/across, 1) {
		for rank := range max(depth-p.perRow, 0)/down + 1 {
			y := top + max(depth-p.perRow, 0) - rank*down
			x := right - (across+1)/2 - file*across - rank%2*across/2
			spots = append(spots, image.Pt(x-p.lean(y), y))
		}
	}
	return spots
}
