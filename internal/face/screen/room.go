package screen

import (
	"fmt"
	"strconv"
	"strings"

	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

const (
	// maxLanes is as many rivals as anyone can follow.
	maxLanes = 30
	// laneExtras is the cells of a lane beside its name and its track.
	laneExtras = 17
)

func (m *model) room(b block, height int) block {
	room := m.state.Room
	if room.Phase == view.Waiting {
		return m.lobby(b, height)
	}
	if room.Turn != "" {
		b.add(vital, m.turn()...)
	}
	if m.state.Game.Size > 0 {
		b.add(spare, "")
		b = m.crossing(b, false)
	}
	b.add(useful, "")
	switch {
	case room.Mode.Team:
		b.add(wanted, m.roster(room.Standings, max(1, height-len(b)))...)
	case room.Phase == view.Finished:
		if height-b.count(useful) >= 7 {
			b.add(useful, m.podium()...)
		}
		fallthrough
	default:
		b = m.rivals(b, min(max(2, height-b.count(useful)), max(1, height-b.count(wanted)+1), maxLanes))
	}
	return b
}

func (m *model) turn() []string {
	p, room := m.palette(), m.state.Room
	if room.MayMove {
		return p.banner.centered(">> "+m.say(text.YourTurn, room.Next)+" <<", m.width())
	}
	return p.strong.centered(m.say(text.TheirTurn, room.Turn, room.Next), m.width())
}

func (m *model) lobby(b block, height int) block {
	p, room, width := m.palette(), m.state.Room, m.width()
	word := room.Code
	if room.StartsIn > 0 {
		word = strconv.Itoa(room.StartsIn)
	}
	b.add(decor, "")
	if height >= 14 && (room.StartsIn > 0 || !room.Public) {
		b.add(wanted, large(word, p.ink, width, 2*max(1, min(height/14, 3)))...)
		b.add(decor, "")
	}
	b = m.invites(b)
	b.add(useful, p.dim.centered(m.say(room.Mode.About), width)...)
	b.add(decor, "")
	count := m.say(text.RoomCount, len(room.Players), room.Watchers)
	if room.Locked {
		count += " (" + m.say(text.MarkLocked) + ")"
	}
	b.add(wanted, center(p.strong.on(count), width))
	b.add(wanted, m.roster(room.Players, max(1, height-len(b)))...)
	return b
}

func (m *model) invites(b block) block {
	for i, invite := range m.state.Room.Invites {
		switch p, width := m.palette(), m.width(); {
		case i > 0:
			b.add(useful, p.dim.centered(invite, width)...)
		case m.projector() && m.state.Room.Phase == view.Waiting && cells(invite)+8 <= width:
			margin := center(p.banner.on(spaces(cells(invite)+8)), width)
			b.add(useful, margin)
			b.add(vital, center(p.banner.on("    "+invite+"    "), width))
			b.add(useful, margin)
		default:
			b.add(vital, p.gold.centered(invite, width)...)
		}
	}
	return b
}

// roster lists names in as many rows as it may use.
func (m *model) roster(players []view.Player, rows int) (lines []string) {
	p, room, width := m.palette(), m.state.Room, m.width()
	row := ""
	for i, player := range players {
		name := player.Name
		switch {
		case player.Away:
			name = p.dim.on(name + " (" + m.say(text.MarkAway) + ")")
		case name == room.Turn:
			name = p.banner.on("[" + name + "]")
		case player.Host:
			name = p.accent.on(name + " (" + m.say(text.MarkHost) + ")")
		}
		last, rest := len(lines) == rows-1, ""
		if last && i < len(players)-1 {
			rest = m.say(text.MoreUnlisted, len(players)-i)
		}
		if row != "" && cells(row)+cells(name)+cells(rest)+2 > width {
			if last {
				return append(lines, center(row+m.say(text.MoreUnlisted, len(players)-i), width))
			}
			lines, row = append(lines, center(row, width)), ""
		}
		row += name + "  "
	}
	return append(lines, center(row, width))
}

// rivals adds everyone's lane, or if there are too many the leaders' and the player's.
func (m *model) rivals(b block, rows int) block {
	room := m.state.Room
	rows = min(rows, len(room.Standings))
	first := len(b)
	b.add(wanted, m.cache.rivals.get(rivalsKey{room.Snapshot, m.state.Lang, rows}, func() (lanes []string) {
		for i, player := range room.Standings[:rows] {
			lanes = append(lanes, m.rival(player, i+1, false))
		}
		return lanes
	})...)
	for i := range room.Standings {
		if room.Standings[i].Name != room.You {
			continue
		}
		own := room.Standings[i]
		if room.Playing { // the shared snapshot may be some moves behind
			own.Position = m.state.Game.Position()
		}
		b[first+min(i, rows-1)].s = m.rival(own, i+1, true)
	}
	return b
}

// laneParts divides a lane's width between the name and the track.
func (m *model) laneParts() (name, track int) {
	name = min(16, m.width()/5)
	track = m.width() - name - laneExtras
	if length := m.state.Room.Length; track >= length {
		track = length * min(track/length, 3)
	}
	return name, track
}

func (m *model) rival(player view.Player, place int, own bool) string {
	p, length := m.palette(), m.state.Room.Length
	nameWidth, track := m.laneParts()
	if player.Rank > 0 {
		place = player.Rank
	}
	label := fmt.Sprintf(" %3d ", place) + pad(player.Name, nameWidth)
	color, note := p.accent, strconv.Itoa(player.Position)+"/"+strconv.Itoa(length)
	if own {
		label, color = p.strong.on(">"+label[1:]), p.held
	}
	switch {
	case player.Success:
		color, note = p.gold, text.Stopwatch(player.Elapsed())
	case player.Finished:
		color, note = p.dim, m.say(text.MarkGaveUp)
	case player.Away:
		color, note = p.dim, m.say(text.MarkAway)
	}
	done := track * player.Position / length
	return spaces((m.width()-nameWidth-track-laneExtras)/2) + label + " " + color.on(repeat("=", done)+">") + p.dim.on(repeat(".", track-done)) + " " + note
}

func (m *model) podium() []string {
	p, standings := m.palette(), m.state.Room.Standings
	if len(standings) == 0 || !standings[0].Success {
		return nil
	}
	step := min(18, m.width()/3)
	rows := make([]string, 4)
	for _, place := range []int{1, 0, 2} {
		name, fill := "", p.glass
		if place < len(standings) && standings[place].Success {
			name = standings[place].Name
		}
		if place == 0 {
			fill = p.banner
		}
		for row := range rows {
			cell := ""
			switch {
			case name == "" || row < place:
			case row == place:
				cell = center(p.strong.on(name), step)
			case row == place+1:
				cell = fill.on("|" + pad(center(strconv.Itoa(place+1), step-2), step-2) + "|")
			default:
				cell = fill.on("|" + spaces(step-2) + "|")
			}
			rows[row] += pad(cell, step)
		}
	}
	for i, row := range rows {
		rows[i] = strings.TrimRight(center(row, m.width()), " ")
	}
	return append(rows, "")
}
