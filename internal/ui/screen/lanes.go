package screen

import (
	"hash/maphash"
	"sync"

	"glassbridge/internal/i18n"
	"glassbridge/internal/view"
)

const (
	// maxLanes is as many rivals as anyone can follow.
	maxLanes = 30
	// maxLaneWidth keeps a name within sight of its note.
	maxLaneWidth = 120
	placeWidth   = 4
	markWidth    = 8
	noteWidth    = 10
	// laneGaps is the blanks between a lane's parts, and the head of its track.
	laneGaps = 4
)

// laneLayout is how the lanes of one snapshot are drawn. Viewers who agree in it see the same rows.
type laneLayout struct {
	look
	snapshot    *view.Snapshot
	width, rows int
	marked      bool // some name has a mark after it
}

// sharedLanes has the rows that were last drawn of a room, for its other
// viewers to copy. Rooms that meet in one slot only draw more often.
var (
	sharedLanes [128]laneSlot
	slotSeed    = maphash.MakeSeed()
)

type laneSlot struct {
	sync.Mutex
	layout laneLayout
	rows   []row
}

// drawLanes adds everyone's lane, or if there are too many the leaders' and the viewer's.
func drawLanes(b *block, room *view.Room, position, rows int) {
	rows = min(rows, maxLanes, len(room.Standings))
	layout := laneLayout{look: b.look, snapshot: room.Snapshot, width: b.width, rows: rows}
	for _, player := range room.Standings {
		layout.marked = layout.marked || markOf(player) != nil
	}
	first := len(b.rows)
	layout.drawShared(b)
	for i, player := range room.Standings {
		if player.Name != room.You || player.Ghost {
			continue
		}
		own := *player
		if room.Playing { // the shared snapshot may be some moves behind
			own.Position = position
		}
		r := b.rows[first+min(i, rows-1)]
		r.clear()
		layout.writeLane(r, &own, i+1, true)
		return
	}
}

func (l *laneLayout) drawShared(b *block) {
	hash := maphash.String(slotSeed, l.snapshot.Code) + uint64(l.width*maxLanes+l.rows)
	slot := &sharedLanes[hash%uint64(len(sharedLanes))]
	slot.Lock()
	defer slot.Unlock()
	if slot.layout == *l {
		for i := range l.rows {
			b.add(wanted).copy(&slot.rows[i])
		}
		return
	}
	slot.layout = *l
	for len(slot.rows) < l.rows {
		slot.rows = append(slot.rows, row{})
	}
	for i := range l.rows {
		r := b.add(wanted)
		l.writeLane(r, l.snapshot.Standings[i], i+1, false)
		slot.rows[i].copy(r)
	}
}

// divide shares a lane's width between the name and the track.
func (l *laneLayout) divide() (nameWidth, trackWidth int) {
	width := min(l.width, maxLaneWidth)
	nameWidth = min(16, width/5)
	if l.marked {
		nameWidth += markWidth
	}
	trackWidth = width - nameWidth - placeWidth - noteWidth - laneGaps
	if length := l.snapshot.Length; trackWidth >= length {
		trackWidth = length * min(trackWidth/length, max(3, width/15-2))
	}
	return nameWidth, trackWidth
}

func (l *laneLayout) writeLane(r *row, player *view.Player, place int, own bool) {
	nameWidth, trackWidth := l.divide()
	r.indent = (l.width - nameWidth - trackWidth - placeWidth - noteWidth - laneGaps) / 2
	if player.Rank > 0 {
		place = player.Rank
	}
	labelPen := plainPen
	if own {
		labelPen = strongPen
		r.write(labelPen, ">")
	}
	r.number(labelPen, place, placeWidth-r.width)
	r.skip(1)
	name := r.sheet.newRow(nameWidth)
	writeName(name, labelPen, player)
	r.join(name)
	r.skip(name.free() + 1)

	done := trackWidth * player.Position / l.snapshot.Length
	p := trackPen(player, own)
	r.repeat(p, '=', done)
	r.write(p, ">")
	r.repeat(dimPen, '.', trackWidth-done)
	r.skip(1)
	l.writeNote(r, player)
}

func trackPen(player *view.Player, own bool) pen {
	switch {
	case player.Success:
		return goldPen
	case player.Finished, player.Away:
		return dimPen
	case own:
		return heldPen
	}
	return accentPen
}

func (l *laneLayout) writeNote(r *row, player *view.Player) {
	switch {
	case player.Success:
		r.write(plainPen, i18n.Stopwatch(player.Millis))
	case player.Finished:
		r.write(plainPen, l.say(i18n.MarkGaveUp))
	case player.Away:
		r.write(plainPen, l.say(i18n.MarkAway))
	default:
		r.number(plainPen, player.Position, 0)
		r.write(plainPen, "/")
		r.number(plainPen, l.snapshot.Length, 0)
	}
}
