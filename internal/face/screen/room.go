package screen

import (
	"strconv"

	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

// podiumRows is a podium's names and steps.
const podiumRows = 4

// isPrivate reports whether a room is one that people are invited to.
func isPrivate(room *view.Room) bool { return !room.Public && room.Code != "" }

// drawRoom shows a room to someone who plays in it, or watches on a screen of their own.
func drawRoom(b *block, room *view.Room, own crossing) {
	if room.Phase == view.Waiting {
		drawLobby(b, room, false)
		return
	}
	if room.Turn != "" {
		drawTurn(b, room)
	}
	if own.game.Size > 0 {
		b.add(spare)
		own.draw(b)
	}
	b.add(useful)
	switch {
	case room.Phase == view.Finished:
		drawResults(b, room)
	case room.Mode.Team:
		drawRoster(b, room.Standings, room.Turn, b.left(spare))
	default:
		drawLanes(b, room, own.game.Position(), max(b.left(useful), min(b.left(wanted), 2), 1))
	}
}

func drawTurn(b *block, room *view.Room) {
	if room.MayMove {
		b.centered(vital, bannerPen, ">> "+text.YourTurn.In(b.lang, room.Next)+" <<")
	} else {
		b.centered(vital, strongPen, text.TheirTurn.In(b.lang, room.Turn, room.Next))
	}
}

// drawResults adds what follows a member's own closing block when a round has ended.
func drawResults(b *block, room *view.Room) {
	if room.Mode.Team {
		drawRoster(b, room.Standings, "", b.left(spare))
		return
	}
	if b.left(useful) >= podiumRows+3 {
		drawPodium(b, room.Standings)
	}
	drawLanes(b, room, 0, max(b.left(useful), min(b.left(wanted), 2), 1))
}

func drawPodium(b *block, standings []view.Player) {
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
func writeStep(r *row, player view.Player, place, y int) {
	if y == 0 {
		r.write(strongPen, player.Name)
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
