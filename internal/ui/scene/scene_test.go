package scene

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"glassbridge/game"
)

func draw(width, height int, look Look, s Scene) *Grid {
	var grid Grid
	grid.Reset(width, height)
	Draw(&grid, grid.Bounds(), look, s)
	return &grid
}

func text(grid *Grid) string {
	var out []byte
	for y := range grid.Height {
		for _, cell := range grid.Row(y) {
			out = grid.AppendGlyph(out, cell)
		}
		out = append(out, '\n')
	}
	return string(out)
}

// walked returns a game in which the player has zigzagged over some columns.
func walked(length, columns int) Scene {
	s := Scene{Length: length, Choosing: true}
	for i := range columns {
		s = stepped(s, []game.Side{game.Up, game.Down}[i%2], Holds)
	}
	s.Effect = Still
	return s
}

// stepped returns the scene after a step on a pane, with its effect.
func stepped(s Scene, side game.Side, pane Pane) Scene {
	s.From, s.Player = s.Player, Place{s.Player.Column + 1, side}
	s.Columns[s.From.Column] = Column{Up: pane}
	if side == game.Down {
		s.Columns[s.From.Column] = Column{Down: pane}
	}
	switch {
	case pane == Broken:
		s.Effect, s.Choosing = Fall, false
	case s.Player.Column == s.Length:
		s.Effect, s.Player.Column = Celebrate, s.Length+1
	default:
		s.Effect = Hop
	}
	return s
}

func eachLook(f func(Look)) {
	for depth := range TrueColor + 1 {
		for flags := range 4 {
			f(Look{Depth: depth, Light: flags&1 != 0, ASCII: flags&2 != 0})
		}
	}
}

func anyScene(t *rapid.T) Scene {
	side := rapid.SampledFrom([]game.Side{0, game.Up, game.Down})
	column := rapid.IntRange(-1, game.MaxSize+2)
	name := rapid.SampledFrom([]string{"", "Mina", "김민준", "a\x1b[2Jb", strings.Repeat("long", 30)})
	s := Scene{
		Length:   column.Draw(t, "length"),
		Player:   Place{column.Draw(t, "column"), side.Draw(t, "side")},
		From:     Place{column.Draw(t, "from"), side.Draw(t, "side")},
		Watching: rapid.Bool().Draw(t, "watching"),
		Choosing: rapid.Bool().Draw(t, "choosing"),
		Logo:     rapid.Bool().Draw(t, "logo"),
		Effect:   Effect(rapid.IntRange(0, int(Reveal)).Draw(t, "effect")),
		Frame:    rapid.IntRange(0, 7).Draw(t, "frame"),
	}
	for i := range s.Columns {
		n := rapid.IntRange(0, 8).Draw(t, "panes")
		s.Columns[i] = Column{Pane(n % 3), Pane(n / 3)}
	}
	for i := range rapid.SampledFrom([]int{0, 1, 6, 200}).Draw(t, "people") {
		s.Rivals = append(s.Rivals, Rival{name.Draw(t, "name"), column.Draw(t, "at"), i%2 == 0})
		s.Crowd = append(s.Crowd, Person{name.Draw(t, "name"), i == 2, i == 3, side.Draw(t, "step"), i%4 == 1})
	}
	switch rapid.IntRange(0, 3).Draw(t, "kind") {
	case 0:
		s.Champion = name.Draw(t, "champion")
	case 1, 2:
		s.Crowd = nil
	}
	return s
}

func TestAnySceneStaysInItsAreaAndCharacterSet(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		look := Look{Depth(rapid.IntRange(0, 3).Draw(t, "depth")), rapid.Bool().Draw(t, "light"), rapid.Bool().Draw(t, "ascii")}
		area := image.Rect(2, 1, 2+rapid.IntRange(0, 300).Draw(t, "width"), 1+rapid.IntRange(0, 90).Draw(t, "height"))
		var grid Grid
		grid.Reset(area.Max.X+2, area.Max.Y+1)
		outside := Cell{' ', Style{Attr: Underline}}
		grid.Fill(grid.Bounds(), outside)
		Draw(&grid, area, look, anyScene(t))
		for i, cell := range grid.Cells {
			at := image.Pt(i%grid.Width, i/grid.Width)
			allowed := cell.Rune >= ' ' && cell.Rune <= '~' || strings.ContainsRune("김민준\x00", cell.Rune) ||
				cell.Rune == halfBlock && !look.ASCII && look.Depth != NoColor
			if at.In(area) == (cell == outside) || !allowed {
				t.Fatalf("cell %v is %+v", at, cell)
			}
		}
	})
}

func TestTheFirstFrameShowsWhetherThePaneHeld(t *testing.T) {
	eachLook(func(look Look) {
		for _, size := range []image.Point{{40, 4}, {80, 12}, {120, 23}} {
			for length := game.MinSize; length <= game.MaxSize; length++ {
				held := stepped(walked(length, 1), game.Down, Holds)
				broke := stepped(walked(length, 1), game.Down, Broken)
				held.Choosing, held.Watching, broke.Watching = false, true, true
				unknown := held
				unknown.Columns[1] = Column{}
				cells := func(s Scene) []Cell { return draw(size.X, size.Y, look, s).Cells }
				if a, b, c := cells(held), cells(broke), cells(unknown); slices.Equal(a, b) || slices.Equal(a, c) || slices.Equal(b, c) {
					t.Errorf("%+v at %v, length %d: two states of a pane look the same", look, size, length)
				}
			}
		}
	})
}

func TestAnEffectEndsInTheStillPicture(t *testing.T) {
	for effect := range Reveal + 1 {
		s := walked(5, 2)
		still := draw(80, 12, Look{Depth: Colors256}, s)
		s.Effect, s.Frame = effect, effect.Frames()
		if !slices.Equal(draw(80, 12, Look{Depth: Colors256}, s).Cells, still.Cells) {
			t.Errorf("effect %d leaves something behind", effect)
		}
	}
}

func TestALargeCrowdShowsTheViewerThePushedAndItsNumbers(t *testing.T) {
	s := walked(10, 3)
	s.Crowd = make([]Person, 200)
	s.Crowd[150] = Person{Label: "Mina", You: true}
	s.Crowd[199] = Person{Label: "Fox", Pushed: true}
	reveal := stepped(s, game.Up, Holds)
	reveal.Effect, reveal.Crowd = Reveal, slices.Clone(s.Crowd)
	for i := range 60 {
		reveal.Crowd[i].Step = game.Up
		if i < 23 {
			reveal.Crowd[i].Step = game.Down
		}
	}
	eachLook(func(look Look) {
		shown := text(draw(80, 12, look, s)) + text(draw(80, 12, look, reveal))
		for _, want := range []string{"Mina", "Fox!", " +1", " 37 ", " 23 "} {
			if !strings.Contains(shown, want) {
				t.Errorf("%+v lacks %q:\n%s", look, want, shown)
			}
		}
	})
}

func TestLabelsNeverCoverEachOther(t *testing.T) {
	s := walked(10, 0)
	for i := range 30 {
		s.Rivals = append(s.Rivals, Rival{Label: fmt.Sprintf("{racer%02d}", i), Column: i % 7})
	}
	shown := text(draw(80, 12, Look{Depth: Colors256}, s))
	if whole := strings.Count(shown, "{racer"); !strings.Contains(shown, "{racer00}") || whole != strings.Count(shown, "}") {
		t.Errorf("a label is cut or the first is missing:\n%s", shown)
	}
}

// cost returns the bytes that a painter sends if it skips unchanged cells and remembers the colours.
func cost(look Look, before, after *Grid) int {
	var pen Style
	total, cursor := 0, -1
	for i, cell := range after.Cells {
		if cell == before.Cells[i] {
			continue
		}
		switch {
		case cursor < 0 || cursor/after.Width != i/after.Width:
			total += len("\x1b[10;40H")
		case cursor != i:
			total += len("\x1b[5C")
		}
		sgr := ""
		if cell.Rune != ' ' && cell.Fg != pen.Fg {
			sgr, pen.Fg = look.Foreground(cell.Fg)+";", cell.Fg
		}
		if cell.Bg != pen.Bg {
			sgr, pen.Bg = sgr+look.Background(cell.Bg)+";", cell.Bg
		}
		if sgr != "" {
			total += len("\x1b[") + len(sgr)
		}
		total, cursor = total+len(string(cell.Rune)), i+1
	}
	return total
}

// A step may cost 2.5 KB at 80×24, and the text around the picture needs its share.
func TestAStepIsCheapToSend(t *testing.T) {
	const budget = 1900
	eachLook(func(look Look) {
		worst := map[Effect]int{}
		for n, length := range []int{3, 3, 5, 5, 7, 10, 15, 20} {
			rows := []int{12, detailedRows - 1}[n%2]
			for column := range length {
				before := walked(length, column)
				for i := range 4 {
					s := stepped(before, []game.Side{game.Up, game.Down}[i%2], []Pane{Holds, Broken}[i/2])
					total, shown := 0, draw(80, rows, look, before)
					for ; s.Frame <= s.Effect.Frames(); s.Frame++ {
						next := draw(80, rows, look, s)
						total, shown = total+cost(look, shown, next), next
					}
					worst[s.Effect] = max(worst[s.Effect], total)
				}
			}
		}
		if t.Logf("%+v: %v", look, worst); max(worst[Hop], worst[Fall], worst[Celebrate]) > budget {
			t.Errorf("%+v: an effect costs more than %d bytes", look, budget)
		}
	})
}

func BenchmarkDraw(b *testing.B) {
	for _, size := range []image.Point{{80, 12}, {200, 42}} {
		b.Run(fmt.Sprintf("%dx%d", size.X, size.Y), func(b *testing.B) {
			s := walked(10, 4)
			grid := draw(size.X, size.Y, Look{Depth: Colors256}, s)
			b.ReportAllocs()
			for b.Loop() {
				Draw(grid, grid.Bounds(), Look{Depth: Colors256}, s)
			}
		})
	}
}
