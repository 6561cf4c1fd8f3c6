package scene

import (
	"image"
	"math"

	"glassbridge/game"
)

// The keys in palette.txt of the inks that people are drawn with.
const (
	inkBody       Ink = 'Y'
	inkBodyShade  Ink = 'y'
	inkBodyLight  Ink = 'H'
	inkScarf      Ink = 'R'
	inkScarfShade Ink = 'r'
	inkLegs       Ink = 'l'
	inkTag        Ink = '['
	inkEye        Ink = 'e'
	inkRival      Ink = 'q'
	inkRivalScarf Ink = 'Q'
	inkGhost      Ink = 'U'
)

var (
	crowdInks    = []Ink{'B', 'D', 'J', 'N', 'q', '('}
	fireworkInks = []Ink{'{', '}', ')'}
)

// actor is a figure in one frame.
type actor struct {
	stamp
	at      image.Point
	through game.Side // the lane that it is falling through, or 0
}

// drawAction draws all that can change during a game.
func (p *picture) drawAction() {
	var actors []actor
	var labels []label
	switch {
	case p.Champion != "":
		p.drawLane(game.Up)
		p.drawLane(game.Down)
		p.drawChampion()
		return
	case len(p.Crowd) > 0:
		actors, labels = p.crowd()
	default:
		if p.Player.Column > p.Length {
			p.drawFireworks()
		}
		labels = p.drawRivals()
		if !p.Watching {
			actors = p.player()
		}
	}
	// Whoever falls through the upper lane passes behind the lower one.
	p.drawLane(game.Up)
	p.drawActors(actors, game.Up)
	p.drawLane(game.Down)
	p.drawActors(actors, game.Down)
	p.drawActors(actors, 0)
	p.drawShards()
	for _, l := range labels {
		p.drawLabel(l)
	}
}

func (p *picture) drawActors(actors []actor, through game.Side) {
	for _, a := range actors {
		if a.through == through {
			p.put(a.stamp, a.at)
		}
	}
}

// pose returns one of the character's sprites, no taller than height.
func (p *picture) pose(name string, height int) stamp { return p.fit(name, p.width, height) }

// faceHeight returns the height of the smallest figure that has a face.
func (p *picture) faceHeight() int { return 5 * p.perRow / 2 }

func (p *picture) player() []actor {
	at, from := p.spot(p.Player), p.spot(p.From)
	pose := "stand"
	switch column := p.Player.Column; {
	case p.Effect == Hop, p.Effect == Celebrate && p.Frame == 0:
		pose, at = "jump", p.leap(from, at, p.Frame)
	case p.Effect == Fall:
		return []actor{p.falling(p.pose("fall", p.figure), at, p.Frame, p.Player.Side)}
	case column > p.Length:
		pose = "cheer"
		if p.Effect == Celebrate && p.Frame == 2 {
			at.Y -= p.lane / 2
		}
	case column > 0 && p.Columns[column-1].Pane(p.Player.Side) == Broken:
		return p.swimmer(at.X)
	}
	return []actor{{stamp: p.pose(pose, p.figure), at: at}}
}

// leap returns where a jump is in its frame 0 or 1.
func (p *picture) leap(from, to image.Point, frame int) image.Point {
	at := from.Add(to.Sub(from).Mul(3 + 2*frame).Div(6))
	at.Y -= p.lane * (2 - frame) / 3
	return at
}

func (p *picture) falling(s stamp, at image.Point, age int, side game.Side) actor {
	if age == 0 {
		return actor{stamp: s, at: at}
	}
	return actor{s, at.Add(image.Pt(0, p.drop(at.Y, age))), side}
}

// swimmer returns the character afloat in a life ring.
func (p *picture) swimmer(x int) []actor {
	s := p.pose("stand", min(p.figure, (p.height-p.front())*3/2))
	ring := p.fit("ring", s.width+1, s.height)
	s.height = (s.height + 1) / 2 // the rest is under water
	water := (p.river + p.height) / 2
	return []actor{{stamp: s, at: image.Pt(x, water-ring.height)}, {stamp: ring, at: image.Pt(x, water)}}
}

// drawRivals draws the rivals on the beam behind the deck, and returns their labels.
func (p *picture) drawRivals() []label {
	var labels []label
	var inColumn [game.MaxSize + 2]int
	s := p.pose("stand", min(p.figure, max(p.pose("stand", p.figure).height*7/10, p.faceHeight())))
	for _, rival := range p.Rivals {
		column := min(max(rival.Column, 0), p.Length+1)
		behind := inColumn[column] * (s.width*2/3 + 1)
		if inColumn[column]++; behind > max(p.pitch-s.width/2, s.width) {
			continue
		}
		s.body, s.scarf = inkRival, inkRivalScarf
		if rival.Ghost {
			s.body, s.scarf = inkGhost, inkGhost
		}
		at := p.spot(Place{column, game.Up})
		at = image.Pt(at.X+p.lean(at.Y)-behind, p.deck-1-p.perRow/2)
		p.put(s, at)
		labels = append(labels, label{rival.Label, at.Sub(image.Pt(0, s.height+p.perRow-1)), s.body})
	}
	return labels
}

// drawFireworks draws bursts that grow with the celebration and then stay. No frame erases
// anything, which halves what it costs to send.
func (p *picture) drawFireworks() {
	grown := Celebrate.Frames()
	if p.Effect == Celebrate {
		grown = p.Frame
	}
	radius := float64(p.deck) / float64(p.perRow) * 0.6
	rays := 8 + int(radius)/6*4
	for i, percent := range []int{62, 12, 36} {
		x, y := p.left+p.span*percent/100, p.deck*(3+i%2)/10
		reach := radius * min(float64(grown-i+1)/3, 1)
		for ray := range rays {
			sin, cos := math.Sincos(2 * math.Pi * float64(ray) / float64(rays))
			for r := radius / 2; r <= reach; r += 2 / float64(p.perRow) {
				p.dot(x+int(math.Round(r*cos)), y+int(math.Round(r*sin*float64(p.perRow)/2)), fireworkInks[i])
			}
		}
	}
}

func (p *picture) drawChampion() {
	p.drawFireworks()
	s := p.pose("cheer", p.height/2)
	crown := p.fit("crown", s.width/2, s.height/2)
	podium := (p.height - max(p.height/4, 1)) / p.perRow * p.perRow
	at := image.Pt(p.width/2, podium-1)
	half := max(s.width*2/3, p.grid.TextWidth(p.Champion)/2+3)
	p.box(at.X-2*half, (podium+p.height+1)/2, 4*half, p.height, inkTowerShade)
	p.box(at.X-half, podium, 2*half, p.height, inkTower)
	p.box(at.X-half-1, podium, 2*half+2, 1, inkScarf)
	name := label{" " + p.Champion + " ", image.Pt(at.X, podium+p.perRow), inkBody}
	if p.Effect == Celebrate && p.Frame%2 == 0 {
		at.Y -= s.height / 5
	}
	p.put(s, at)
	p.put(crown, at.Sub(image.Pt(0, s.height)))
	p.drawLabel(name)
}

// label is a name on a coloured tag, at or above a pixel.
type label struct {
	text string
	at   image.Point
	ink  Ink
}

// drawLabel uses the lowest of three rows in which the label covers no other, or leaves it out.
func (p *picture) drawLabel(l label) {
	width := p.grid.TextWidth(l.text)
	if width == 0 || width > p.width {
		return
	}
	x := min(max(l.at.X-width/2, 0), p.width-width)
	style := Style{Fg: p.look.Color(l.ink), Bg: p.look.Color(inkTag), Attr: Bold}
	if p.look.Depth == NoColor {
		style.Attr = Reverse
	}
	lowest := min(l.at.Y, p.height-1) / p.perRow
rows:
	for y := lowest; y >= max(lowest-2, 0); y-- {
		cells := image.Rect(x-1, y, x+width+1, y+1)
		for _, taken := range p.labels {
			if taken.Overlaps(cells) {
				continue rows
			}
		}
		p.labels = append(p.labels, image.Rect(x, y, x+width, y+1))
		p.grid.Text(p.area.Min.X+x, p.area.Min.Y+y, l.text, style)
		return
	}
}
