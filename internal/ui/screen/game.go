package screen

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/scene"
	"glassbridge/session"
)

const (
	minPictureRows = 4
	// homeBridge is the length of the bridge on the first screen.
	homeBridge = 5
	// mapPitch is the cells from one column of the map to the next.
	mapPitch = 4
	// gameRows is the map and the figures under it.
	gameRows = 3
)

// drawPlace draws where the player is, and returns the height of its deck.
func (s *screen) drawPlace(c canvas) int {
	switch {
	case s.state.Room != nil:
		return s.drawRoom(c)
	case s.state.Game != nil:
		panes := append(s.gamePanes(c.column()), s.listPanes(c)...)
		return drawDeck(c, gameRows, panes, func(c canvas) { s.drawPicture(c, pictureOf(s.state.Game.Status)) })
	}
	return s.drawHome(c)
}

// drawHome shows no sample map, which could be taken for a game's.
func (s *screen) drawHome(c canvas) int {
	column := c.column()
	rows := min(c.Height/3, 10)
	if c.floor-c.area.Min.Y-rows < minPictureRows {
		rows = c.floor - c.area.Min.Y
	}
	// Short news stands above the list, and longer advice under it.
	var short, long []row
	if s.state.Home != nil {
		for _, news := range s.state.Home.News {
			if c.TextWidth(news) <= column.width() {
				short = append(short, row{warm.of(news)})
			} else if c.Height >= lowWindow {
				long = append(long, column.wrap(muted, news)...)
			}
		}
	}
	if short == nil && s.state.Prompt == model.LengthPrompt {
		short = []row{{warm.of(s.say(i18n.Start))}}
	}
	list := s.listPanes(c)
	for i := range list {
		list[i].width, list[i].least = column.width(), min(list[i].most, rows-1)
	}
	panes := slices.Concat([]pane{textPane(column.width(), column.flow(short, "   ", 3))}, list, []pane{textPane(column.width(), long)})
	return drawDeck(c, rows, panes, func(c canvas) { s.drawPicture(c.uncovered(), scene.Scene{Length: homeBridge, Logo: true}) })
}

// listPanes returns the main list, if there is one.
func (s *screen) listPanes(c canvas) []pane {
	choices, selected := s.list()
	if choices == nil {
		return nil
	}
	if !s.Editor.Empty() || s.field != nil {
		selected = -1 // Enter sends the line
	}
	width := 0
	for _, entry := range choices {
		width = max(width, c.TextWidth(entry.Label)+listMargins)
	}
	return []pane{{width, 1, len(choices), func(c canvas) { drawList(c, choices, selected, s.choose) }}}
}

// gamePanes returns the player's own game in the console game's words, if they have one.
func (s *screen) gamePanes(c canvas) []pane {
	var rows []row
	width := 0
	switch g, summary := s.state.Game, s.state.Summary; {
	case g == nil:
		return nil
	case summary != nil:
		rows = resultRows(c, g.Status, summary.Lines, summary.Details)
	case s.beat() != nil:
		rows, width = append(mapOf(c, g.Steps), s.ownStake()), mapPitch*g.Size+1
	default:
		rows, width = append(mapOf(c, g.Steps), s.figures(g.Status)), mapPitch*g.Size+1
	}
	for _, r := range rows {
		width = max(width, c.widthOf(r))
	}
	return []pane{textPane(width, rows)}
}

// figures keeps each number in its place, so that a move changes one digit.
func (s *screen) figures(status game.Status) row {
	return row{
		muted.of(s.say(i18n.ScreenProgress) + " "), plain.of(fmt.Sprintf("%-6s", fmt.Sprintf("%d/%d", status.Position(), status.Size))),
		muted.of(s.say(i18n.ColumnAttempts) + " "), plain.of(fmt.Sprintf("%-3d", status.Attempts)),
		muted.of(s.say(i18n.ColumnSlips) + " "), plain.of(fmt.Sprint(status.Slips)),
	}
}

func mapOf(c canvas, steps []game.Step) []row {
	if len(steps) == 0 {
		return []row{nil, nil}
	}
	lanes := session.MapRows(steps)
	return []row{mapRow(c, lanes[0]), mapRow(c, lanes[1])}
}

// mapRow colours a row of the map. If it is too long, it keeps the latest columns.
func mapRow(c canvas, text string) row {
	if excess := len(text) - c.width(); excess > 0 {
		text = "<" + text[(excess+mapPitch-1)/mapPitch*mapPitch+1:]
	}
	if before, after, fell := strings.Cut(text, "X"); fell {
		return row{good.of(before), bad.of("X"), good.of(after)}
	}
	return row{good.of(text)}
}

// resultRows returns the console game's result and the details after it.
func resultRows(c canvas, status game.Status, lines, details []string) (rows []row) {
	outcome := bad
	if status.State == game.Won {
		outcome = good
	}
	for i, text := range lines {
		switch {
		case text == "":
		case i == 0:
			rows = append(rows, row{warm.of(text)})
		case strings.HasPrefix(text, "["):
			rows = append(rows, mapRow(c, text))
		case i == len(lines)-2:
			rows = append(rows, row{outcome.of(text)})
		default:
			rows = append(rows, row{plain.of(text)})
		}
	}
	return append(rows, c.wrap(muted, strings.Join(details, "\n"))...)
}

// pictureOf shows only the current attempt, since remembering the earlier ones is the game.
func pictureOf(status game.Status) scene.Scene {
	picture := scene.Scene{Length: status.Size, Choosing: status.State == game.Crossing}
	for i, step := range status.Steps {
		pane := scene.Holds
		if !step.Held {
			pane = scene.Broken
		}
		picture.Columns[i] = columnWith(step.Side, pane, scene.Unknown)
		picture.From, picture.Player = picture.Player, scene.Place{Column: i + 1, Side: step.Side}
	}
	if status.State == game.Won {
		picture.From, picture.Player = picture.Player, scene.Place{Column: status.Size + 1}
	}
	return picture
}

// columnWith returns a column that has pane on one side, and other on the other.
func columnWith(side game.Side, pane, other scene.Pane) scene.Column {
	if side == game.Up {
		return scene.Column{Up: pane, Down: other}
	}
	return scene.Column{Up: other, Down: pane}
}

// uncovered makes the picture end where the canvas does, although it must then be sent again whenever that moves.
func (c canvas) uncovered() canvas {
	c.floor = c.area.Max.Y
	return c
}

// drawPicture fills the canvas down to the floor.
func (s *screen) drawPicture(c canvas, picture scene.Scene) {
	c.area.Max.Y = c.floor
	if c.height() >= minPictureRows {
		picture.Effect, picture.Frame = s.animation.frame(s.now)
		scene.Draw(&c.Grid, c.area, c.look, picture)
	}
}

// animation is an effect under way. Its frame follows the clock, so a slow link or a busy server skips frames.
type animation struct {
	effect  scene.Effect
	started time.Time
}

func (s *screen) animate(effect scene.Effect, changed bool) {
	if changed && s.state.Settings.Animation && !s.now.Before(s.calmUntil) {
		s.animation = animation{effect, s.now}
	}
}

// calmIfLate suspends animation after a late frame, which leaves a busy server
// or a slow link more time for keys.
func (s *screen) calmIfLate(frameDue time.Time) {
	const late, calm = 8 * time.Millisecond, 5 * time.Second
	if !frameDue.IsZero() && s.now.Sub(frameDue) > late {
		s.animation, s.calmUntil = animation{}, s.now.Add(calm)
	}
}

func (a animation) frame(now time.Time) (scene.Effect, int) {
	if a.effect != scene.Still {
		if frame := int(now.Sub(a.started) / a.effect.FrameTime()); frame >= 0 && frame < a.effect.Frames() {
			return a.effect, frame
		}
	}
	return scene.Still, 0
}

func (a animation) nextFrame(now time.Time) time.Time {
	effect, frame := a.frame(now)
	if effect == scene.Still {
		return time.Time{}
	}
	return a.started.Add(time.Duration(frame+1) * effect.FrameTime())
}

// effectBetween returns the effect that leads to a state, if its picture differs from the one before.
func effectBetween(before, after model.State) (effect scene.Effect, changed bool) {
	was, is := before.Room, after.Room
	switch {
	case was == nil || is == nil:
	case len(is.Champions) > 0:
		return scene.Celebrate, len(was.Champions) == 0
	case was.Beat != nil && is.Beat != nil && len(is.Beat.Path) > 0:
		return scene.Reveal, len(is.Beat.Path) > len(was.Beat.Path)
	}
	return stepEffect(shownGame(before), shownGame(after))
}

func stepEffect(before, after game.Status) (effect scene.Effect, changed bool) {
	switch {
	case len(after.Steps) != len(before.Steps)+1:
		return scene.Still, !slices.Equal(before.Steps, after.Steps)
	case after.State == game.Won:
		return scene.Celebrate, true
	case after.Position() < len(after.Steps):
		return scene.Fall, true
	}
	return scene.Hop, true
}

// shownGame returns the game in the picture: the player's own, or else the leader's.
func shownGame(state model.State) game.Status {
	switch {
	case state.Game != nil:
		return state.Game.Status
	case state.Room == nil:
		return game.Status{}
	}
	status := game.Status{Size: state.Room.Length, Steps: state.Room.Leader}
	if status.Position() < len(status.Steps) {
		status.State = game.Fallen
	} else if status.Position() == status.Size {
		status.State = game.Won
	}
	return status
}
