package screen

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/scene"
)

const (
	// The widths of a board's entries, with their gap.
	narrowEntry, wideEntry, maxEntryWidth = 22, 34, 56
	minTrackWidth                         = 4
)

// board is a list of people, in as many columns as it needs and can have.
type board struct {
	title     row
	count     int
	own       int // the viewer's index, which is always shown, or -1
	minWidth  int // of an entry
	drawEntry func(c canvas, i int)
}

func (b board) draw(c canvas) {
	if c.height() > min(b.count, 2) {
		c.takeTop(1).print(b.title)
	}
	rows := c.height()
	if rows == 0 || b.count == 0 {
		return
	}
	columns := clamp((b.count+rows-1)/rows, 1, (c.width()+1)/b.minWidth)
	width := min((c.width()+1)/columns, maxEntryWidth)
	shown := min(b.count, rows*columns)
	hidden := shown < b.count && shown > 2 // the last slot then says how many more there are
	if hidden {
		shown--
	}
	var column canvas
	for i := range shown {
		if i%rows == 0 {
			column = c.takeLeft(width)
		}
		if i == shown-1 {
			i = max(i, b.own)
		}
		entry := column.takeTop(1)
		b.drawEntry(entry.takeLeft(width-1), i)
	}
	if hidden && column.height() == 0 {
		column = c
	}
	if hidden {
		column.print(row{muted.of(moreCount(b.count - shown))})
	}
}

// drawWithBoards draws a picture with a board beside it, or in a narrow window under it.
// After a round the totals join the board.
func (s *screen) drawWithBoards(c canvas, picture scene.Scene, first board) {
	room := s.state.Room
	boards := []board{first}
	if room.Phase == model.PhaseFinished && len(room.Champions) == 0 && len(room.Totals) > 0 && room.Round > 1 {
		boards = append(boards, s.totalsBoard())
	}
	var side canvas
	if c.width() < minWidth+first.minWidth+2*margin {
		side = c.takeBottom(min(first.count+1, c.height()/3))
		if c.height() < minPictureRows+1 {
			side.area.Min.Y, c.area.Max.Y = c.area.Min.Y, c.area.Min.Y
		}
		c = c.uncovered()
	} else {
		width := max(first.minWidth, first.minWidth*c.width()/140)
		if !room.You.Playing { // someone who only watches wants to see everyone
			columns := min((first.count-1)/max(c.height()-1, 1)+1, c.width()/2/first.minWidth)
			width = max(width, columns*first.minWidth)
		}
		whole := c
		side = c.takeRight(min(width, c.width()/2) + margin)
		if len(boards) == 1 && first.count < (c.floor-c.area.Min.Y)/3 { // a short board fits in the sky
			c, side = whole, side.takeTop(first.count+1)
		}
	}
	s.drawPicture(c, picture)
	side = side.panel()
	side = side.middle(side.width() - 2*margin)
	if len(boards) > 1 && side.height() >= 6 {
		rows := max(side.height()/2, side.height()-first.count-2)
		boards[1].draw(side.takeBottom(rows))
	}
	first.draw(side)
}

// standingsBoard returns a board of the round's players. Each entry has its place, its name, and what drawRest adds.
func (s *screen) standingsBoard(c canvas, title string, minWidth, restWidth int, drawRest func(canvas, model.Standing)) board {
	room := s.state.Room
	longest, places := 0, len(strconv.Itoa(len(room.Standings)))
	for _, p := range room.Standings {
		longest = max(longest, c.TextWidth(p.Name)+c.TextWidth(s.markOf(p)))
	}
	isOwn := func(p model.Standing) bool { return p.ID == room.You.ID && !p.Ghost && !p.Computer }
	if room.Phase == model.PhaseFinished {
		title = s.say(i18n.ScreenRound, max(room.Round, 1))
	}
	return board{row{warm.of(title)}, len(room.Standings), slices.IndexFunc(room.Standings, isOwn), minWidth, func(c canvas, i int) {
		p := room.Standings[i]
		nameWidth := min(longest, c.width()-places-restWidth-2)
		mark := s.markOf(p)
		name := plain.of(c.name(p.Name, nameWidth-c.TextWidth(mark)))
		switch {
		case isOwn(p):
			name.tone = banner
		case p.Away, p.Finished && !p.Success:
			name.tone = muted
		}
		c.takeLeft(places + 1).printRight(row{muted.number(cmp.Or(p.Rank, i+1)), muted.of(" ")})
		c.takeLeft(nameWidth).print(row{name, muted.of(mark)})
		c.takeLeft(1)
		drawRest(c, p)
	}}
}

// markOf returns what follows the name of a rival who is not a person playing now.
func (s *screen) markOf(p model.Standing) string {
	switch {
	case p.Ghost:
		return "(" + s.say(i18n.ModeGhost) + ")"
	case p.Bot && !p.Computer: // a computer player's name has its mark
		return "(" + s.say(i18n.MarkBot) + ")"
	}
	return ""
}

func (s *screen) raceBoard(c canvas) board {
	const progressWidth, fallsWidth = 6, 3
	room := s.state.Room
	if room.Mode == model.Relay {
		return s.standingsBoard(c, s.say(i18n.ScreenTeam), narrowEntry, 2, func(c canvas, p model.Standing) {
			if p.Name == room.Turn {
				c.print(row{warm.of(c.glyph("◂", "<"))})
			}
		})
	}
	return s.standingsBoard(c, s.say(i18n.ScreenRaceBoard), wideEntry, 2*minTrackWidth+progressWidth+fallsWidth, func(c canvas, p model.Standing) {
		if g := s.state.Game; g != nil && p.ID == room.You.ID && !p.Ghost && room.You.Playing {
			p.Position, p.Reached = g.Position(), max(p.Reached, g.Position()) // the snapshot may be behind
		}
		var falls row
		if p.Attempts > 1 {
			falls = row{bad.of(c.glyph("×", "x")), bad.number(p.Attempts - 1)}
		}
		c.takeRight(max(fallsWidth, c.widthOf(falls))).printRight(falls)
		progress := row{plain.number(p.Reached), plain.of("/"), plain.number(room.Length)}
		if p.Success {
			progress = row{good.of(fmt.Sprintf("%.1fs", float64(p.Millis)/1000))}
		}
		c.takeRight(max(progressWidth, c.widthOf(progress))).printRight(progress)
		drawTrack(c, p, room.Length)
	})
}

// drawTrack shows where a player is, and marks the furthest that they have been.
func drawTrack(c canvas, p model.Standing, length int) {
	at := c.width() * p.Position / length
	furthest := (c.width()*p.Reached + length - 1) / length
	walked := accent
	if p.Success {
		walked = good
	}
	c.takeLeft(at).repeat(walked, c.glyph("━", "="))
	if p.Reached > p.Position && furthest > at {
		c.takeLeft(furthest-at-1).repeat(muted, c.glyph("─", "-"))
		c.takeLeft(1).repeat(warm, c.glyph("┃", "|"))
	}
	c.repeat(muted, c.glyph("·", "."))
}

// inSeatOrder returns the indexes of standings in an order that does not change with the ranks.
func inSeatOrder(standings []model.Standing) []int {
	order := make([]int, len(standings))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(standings[a].ID, standings[b].ID) })
	return order
}

// classBoard is for a projector, so it is in seat order and ranks nobody. As the
// class grows, its entries shrink from a name and a track to the position alone.
func (s *screen) classBoard() board {
	room := s.state.Room
	pupils := inSeatOrder(room.Standings)
	done := 0
	for _, p := range room.Standings {
		if p.Finished {
			done++
		}
	}
	return board{row{strong.of(s.say(i18n.ScreenClassBoard, done, len(pupils)))}, len(pupils), -1, 3, func(c canvas, i int) {
		p := room.Standings[pupils[i]]
		position := accent.number(p.Position)
		switch {
		case p.Success:
			position = good.of("OK")
		case p.Finished:
			position = bad.of("X")
		case p.Away:
			position = muted.of("-")
		}
		nameWidth := min(c.width()-3, max(8, c.width()/3))
		c.takeLeft(2).printRight(row{position})
		if c.takeLeft(1); nameWidth >= 2 {
			c.takeLeft(nameWidth + 1).print(row{plain.of(c.name(p.Name, nameWidth))})
		}
		if c.takeRight(1); c.width() >= minTrackWidth {
			drawTrack(c, p, room.Length)
		}
	}}
}

func (s *screen) totalsBoard() board {
	const figuresWidth = 9
	room := s.state.Room
	places := len(strconv.Itoa(len(room.Totals)))
	own := slices.IndexFunc(room.Totals, func(score model.Score) bool { return score.ID == room.You.ID })
	return board{row{warm.of(s.say(i18n.TotalsTitle))}, len(room.Totals), own, narrowEntry, func(c canvas, i int) {
		score := room.Totals[i]
		name := plain.of(c.name(score.Name, c.width()-figuresWidth))
		if i == own {
			name.tone = banner
		}
		c.takeLeft(places + 1).printRight(row{muted.number(score.Rank), muted.of(" ")})
		c.print(row{name})
		c.printRight(row{warm.number(score.Points)})
	}}
}
