// Package scene draws the bridge and its valley in terminal cells. It has no clock, no I/O and
// no words: the same [Scene] always gives the same cells. The colours and sprites are the text
// files in the art directory, which describe their own format.
package scene

import (
	"image"
	"time"

	"glassbridge/game"
)

// Scene is everything that a picture shows. During an effect it is the state after the step.
type Scene struct {
	Length   int                  // columns in the bridge
	Columns  [game.MaxSize]Column // what is known of them, the first at index 0
	Player   Place                // on a broken pane the player has fallen; in survival, the crowd's place
	From     Place                // where the effect's jump began
	Watching bool                 // the player is not drawn
	Choosing bool                 // the two panes after Player are lit
	Rivals   []Rival              // the most important first, since labels that do not fit are left out
	Crowd    []Person             // survival's players in a steady order, drawn in place of the player
	Logo     bool                 // the game's name is in the sky
	Champion string               // if set, the finale's podium with this label replaces all figures
	Effect   Effect
	Frame    int // from 0; at Effect.Frames() or later the picture is still
}

// Pane is what is known of a pane.
type Pane uint8

// The states of a pane.
const (
	Unknown Pane = iota
	Holds
	Broken
)

// Column is the two panes of a column.
type Column struct{ Up, Down Pane }

// Pane returns one of the column's panes.
func (c Column) Pane(side game.Side) Pane {
	if side == game.Up {
		return c.Up
	}
	return c.Down
}

// Place is where somebody stands. Column 0 is the near cliff, and Length+1 the far one.
type Place struct {
	Column int
	Side   game.Side // ignored on a cliff
}

// Rival is another racer. Rivals walk behind the deck, since their panes are not this bridge's.
type Rival struct {
	Label  string
	Column int // as in Place
	Ghost  bool
}

// Person is a member of survival's crowd. Those who are out stay in it, so that the others keep
// their colours.
type Person struct {
	Label  string
	You    bool
	Pushed bool      // would be pushed if nobody stepped
	Step   game.Side // the pane they jumped on, during Reveal; 0 if they waited
	Out    bool      // has no life left, and is drawn only while falling
}

// Effect is an animation. Its frame 0 already shows whether the pane held.
type Effect uint8

// The effects.
const (
	Still     Effect = iota
	Hop              // the player jumps to a pane that holds
	Fall             // the player jumps to a pane that cracks and shatters
	Celebrate        // the player reaches the far cliff, or the champion is crowned
	Reveal           // those who stepped jump together, a pane shatters, and the rest follow
)

var timings = [...]struct {
	each time.Duration
	// For each frame, the one that a small picture shows. Repeats keep a step within 2.5 KB at 80×24.
	small []int
}{
	Still:     {},
	Hop:       {60 * time.Millisecond, []int{0, 1}},
	Fall:      {130 * time.Millisecond, []int{0, 0, 1, 1}},
	Celebrate: {180 * time.Millisecond, []int{1, 1, 3, 3}},
	Reveal:    {260 * time.Millisecond, []int{0, 1, 2, 3, 4, 4}},
}

// Frames returns the number of frames before the picture is still again.
func (e Effect) Frames() int { return len(timings[e].small) }

// FrameTime returns how long each frame is shown.
func (e Effect) FrameTime() time.Duration { return timings[e].each }

// Draw fills an area of the grid with the scene. The area is best 80×12 or larger, and the picture
// is complete down to 40×4.
func Draw(grid *Grid, area image.Rectangle, look Look, scene Scene) {
	area = area.Intersect(grid.Bounds())
	if area.Empty() {
		return
	}
	if scene.Frame >= scene.Effect.Frames() {
		scene.Effect = Still
	}
	scene.Length = min(max(scene.Length, game.MinSize), game.MaxSize)
	scene.Player.Column = min(scene.Player.Column, scene.Length+1)

	c := newCanvas(grid, area, look)
	p := picture{canvas: c, layout: newLayout(c, &scene), Scene: scene}
	if !c.detailed && p.Effect != Still {
		p.Frame = timings[p.Effect].small[p.Frame]
	}
	p.drawValley()
	p.drawAction()
}

// picture is one frame while it is drawn.
type picture struct {
	canvas
	layout
	Scene
	labels []image.Rectangle // the cells that labels have taken
}
