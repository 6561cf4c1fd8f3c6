package screen

import (
	"strconv"

	"glassbridge/internal/i18n"
	"glassbridge/internal/view"
)

const (
	// podiumRows is a podium's names and steps.
	podiumRows = 4
	// lanesAndTotalsWidth is the narrowest window that has both side by side.
	lanesAndTotalsWidth = 72
	timerWidth          = 27
	// hurrySeconds is when a turn's timer goes red.
	hurrySeconds = 5
)

// isPrivate reports whether a room is one that people are invited to.
func isPrivate(room *view.Room) bool { return !room.Public && room.Code != "" }

// drawRoom shows a round to someone who plays in it, or watches on a screen of their own.
func drawRoom(b *block, room *view.Room, own crossing) {
	b.addMargin()
	if room.Turn != "" {
		drawTurn(b, room)
	}
	if own.game.Size > 0 {
		own.draw(b)
	}
	drawComing(b, room)
	b.add(useful)
	switch {
	case room.Phase == view.Finished && room.Chart != nil:
		drawStudentsChart(b, room)
	case room.Phase == view.Finished:
		drawResults(b, room)
	case room.Mode.Team:
		drawRoster(b, room.Standings, room.Turn, b.left(spare))
	default:
		drawLanes(b, room, own.game.Position(), laneRows(b))
	}
}

// laneRows returns the rows for lanes: what is free, or two taken from less useful rows.
func laneRows(b *block) int { return max(b.left(useful), min(b.left(wanted), 2), 1) }

// drawTurn says whose move it is in a team, and for how long.
func drawTurn(b *block, room *view.Room) {
	turnPen := strongPen
	turn := i18n.TheirTurn.In(b.lang, room.Turn, room.Next)
	if room.MayMove {
		turnPen = bannerPen
		turn = ">> " + i18n.YourTurn.In(b.lang, room.Next) + " <<"
	}
	left := i18n.TurnSeconds.In(b.lang, room.TurnLeft)
	hasTimerRow := b.terminal.Height >= roomyHeight
	if !hasTimerRow && room.TurnLeft > 0 {
		turn += " (" + left + ")"
	}
	b.centered(vital, turnPen, turn)
	if !hasTimerRow {
		return
	}
	p := accentPen
	if room.TurnLeft <= hurrySeconds {
		p = brokenPen
	}
	r := b.add(vital)
	if room.TurnLeft == 0 {
		return
	}
	r.indent = (b.width - timerWidth) / 2
	r.field(p, left, timerWidth/3+1)
	r.repeat(p, '|', room.TurnLeft)
}

// drawComing says how the next round is played, if the host has changed that.
func drawComing(b *block, room *view.Room) {
	coming := room.Coming
	if coming.Mode.Title != nil && (coming.Mode.Name != room.Mode.Name || coming.Length != room.Length) {
		b.centered(wanted, accentPen, i18n.ComingPlan.In(b.lang, coming.Mode.Title, coming.Length))
	}
}

// drawResults adds what follows a member's own closing block when a round has ended.
func drawResults(b *block, room *view.Room) {
	if !room.Mode.Team && b.left(useful) >= podiumRows+4 {
		drawPodium(b, room.Standings)
	}
	rows := min(laneRows(b), maxLanes)
	switch {
	case room.Mode.Team && len(room.Totals) == 0:
		drawRoster(b, room.Standings, "", rows)
	case len(room.Totals) == 0:
		drawLanes(b, room, 0, rows)
	case b.width < lanesAndTotalsWidth || rows < 3:
		drawTotalsLine(b, vital, room)
		if !room.Mode.Team {
			drawLanes(b, room, 0, laneRows(b))
		}
	case room.Mode.Team:
		totals := b.newBlock(totalsWidth, rows)
		drawTotals(totals, room, rows)
		b.append(totals)
	default:
		drawLanesAndTotals(b, room, rows)
	}
}

func drawLanesAndTotals(b *block, room *view.Room, rows int) {
	width := min(b.width, maxLaneWidth) - 1
	both := b.newBlock(width-totalsWidth, rows)
	both.centered(wanted, goldPen, i18n.RoundTitle.In(b.lang, room.Round))
	drawLanes(both, room, 0, rows-1)
	totals := b.newBlock(totalsWidth, rows)
	drawTotals(totals, room, rows)
	both.width = width
	both.beside(totals, width-totalsWidth)
	b.append(both)
}

func drawPodium(b *block, standings []*view.Player) {
	if len(standings) == 0 || !standings[0].Success {
		return
	}
	stepWidth := min(18, b.width/3)
	for y := range podiumRows {
		r := b.add(useful)
		for _, place := range [...]int{1, 0, 2} {
			end := r.width + stepWidth
			if place < len(standings) && standings[place].Success && y >= place {
				step := b.newRow(stepWidth)
				writeStep(step, standings[place], place, y-place)
				r.join(step)
			}
			r.padTo(end)
		}
		r.center()
	}
	b.add(useful)
}

// writeStep writes one row of a podium's step, of which the first is the name on it.
func writeStep(r *row, player *view.Player, place, y int) {
	if y == 0 {
		writeName(r, strongPen, player)
		r.center()
		return
	}
	p := glassPen
	if place == 0 {
		p = bannerPen
	}
	r.write(p, "|")
	if y == 1 {
		r.repeat(p, ' ', r.limit/2-2)
		r.write(p, strconv.Itoa(max(player.Rank, 1)))
	}
	r.repeat(p, ' ', r.free()-1)
	r.write(p, "|")
}
