package screen

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/scene"
)

const (
	minChatWidth = 28
	// labelWidth is the longest name in the picture.
	labelWidth = 12
	// rivalWidth is the window's columns for each rival in the picture. More would be a blur.
	rivalWidth = 20
	// smallRoom is the most people whose names are listed in full.
	smallRoom = 12
)

func (s *screen) drawRoom(c canvas) int {
	c.copyable = s.inviting()
	if s.showsCodeLarge() && c.Height < tallWindow {
		c = s.drawRoomCode(c) // it needs the deck's rows too
	}
	room, column := s.state.Room, c.column()
	hasChat := room.Code != "" && (!room.Public || len(room.Chat) > 0)
	rows := 0
	var panes []pane
	switch {
	case s.beat() != nil:
		captions := s.beatCaptions(column)
		panes = append(panes, textPane(column.width(), captions))
		rows = clamp(c.Height/7, 2, 7) + len(captions)
	case room.Phase == model.PhasePlaying:
		rows = clamp(c.Height/7, 2, 7)
	case hasChat && s.state.Summary != nil:
		rows = min(c.Height/3, 10)
	case hasChat:
		rows = clamp(c.Height/6, 2, 9)
	}
	panes = slices.Concat(panes, s.gamePanes(column), s.listPanes(c))
	if hasChat {
		chat := pane{minChatWidth, min(len(room.Chat), 1), rows, func(c canvas) { c.print(s.chatRows(c, c.height())...) }}
		if c.Height < lowWindow && room.You.Playing {
			chat.least = 0
		} else if latest := s.chatRows(column, 1); len(latest) > 1 && !room.You.Playing {
			chat.width, chat.least = column.width(), min(len(latest), c.Height/3) // a long line is shown whole
		}
		panes = append(panes, chat)
	}
	return drawDeck(c, rows, panes, s.drawRoomStage)
}

func (s *screen) drawRoomStage(c canvas) {
	room := s.state.Room
	if room.Phase != model.PhasePlaying || room.Beat != nil && !room.You.Playing {
		c = c.uncovered()
	}
	projected := room.Mode == model.Class && !room.You.Entered
	if projected && room.Phase != model.PhaseWaiting && len(room.Champions) == 0 {
		var ways []row // for latecomers
		for _, way := range firstJoinLines(room) {
			ways = append(ways, row{warm.of(way)})
		}
		rows := c.flow(ways, "   ", 2)
		c.takeTop(len(rows)).printCentered(rows...)
	}
	if next := room.NextPlan; room.Phase != model.PhaseWaiting && next.Mode != "" && next != room.Plan {
		c.takeTop(1).printCentered(row{accent.of(s.say(i18n.NextPlan, next.Mode.Title(), next.Length))})
	}
	if room.Phase == model.PhaseFinished && len(room.Champions) == 0 && room.Mode != model.Class && room.Mode != model.Relay {
		s.drawWinners(&c)
	}
	switch {
	case len(room.Champions) > 0 && room.StartsIn == 0:
		s.drawFinale(c)
	case room.Phase == model.PhaseWaiting:
		s.drawLobby(c)
	case room.Phase == model.PhaseFinished && room.Chart != nil:
		drawChart(c, room.Chart, room.You.Bin)
	case projected:
		s.drawClass(c)
	case room.Beat != nil:
		s.drawSurvival(c)
	default:
		s.drawRace(c)
	}
}

// drawWinners takes a row to name those who crossed first, if anyone did.
func (s *screen) drawWinners(c *canvas) {
	var names []string
	for _, p := range s.state.Room.Standings {
		if p.Rank == 1 && p.Success {
			names = append(names, p.Name+s.markOf(p))
		}
	}
	if names != nil && c.height() > minPictureRows {
		c.takeTop(1).printCentered(row{banner.of("  " + s.say(i18n.ScreenWinner, model.DescribeNames(names, s.state.Lang)) + "  ")})
	}
}

// drawRace shows a race, a relay or a pupil's class round.
func (s *screen) drawRace(c canvas) {
	room := s.state.Room
	picture := pictureOf(shownGame(s.state))
	switch {
	case room.Turn != "":
		s.drawTurn(c.takeTop(1))
	case s.state.Game == nil && room.Mode == model.Race && room.Phase == model.PhasePlaying && len(room.Standings) > 0:
		c.takeTop(1).printCentered(row{warm.of(s.say(i18n.ScreenLeader, room.Standings[0].Name))})
	}
	if room.Mode != model.Relay {
		picture.Rivals = s.rivals(c, func(i int, p model.Standing) bool {
			return p.ID == room.You.ID && !p.Ghost || i == 0 && s.state.Game == nil
		})
	}
	s.drawWithBoards(c, picture, s.raceBoard(c))
}

// rivals returns the leaders, apart from the one whose bridge is drawn.
func (s *screen) rivals(c canvas, isDrawn func(int, model.Standing) bool) (rivals []scene.Rival) {
	for i, p := range s.state.Room.Standings {
		if len(rivals) == c.width()/rivalWidth {
			break
		}
		if p.Success {
			p.Position = s.state.Room.Length + 1
		}
		if !isDrawn(i, p) {
			rivals = append(rivals, scene.Rival{Label: c.name(p.Name, labelWidth), Column: p.Position, Ghost: p.Ghost})
		}
	}
	return rivals
}

// drawClass shows a class's round for a projector. A large class leaves no room for the picture.
func (s *screen) drawClass(c canvas) {
	pupils := s.classBoard()
	if pupils.count >= c.height() {
		pupils.draw(c.middle(c.width() - 2*margin))
		return
	}
	pupils.minWidth = wideEntry
	rivals := s.rivals(c, func(int, model.Standing) bool { return false })
	s.drawWithBoards(c, scene.Scene{Length: s.state.Room.Length, Watching: true, Rivals: rivals}, pupils)
}

// drawTurn says whose move it is in a relay, and for how long.
func (s *screen) drawTurn(c canvas) {
	room := s.state.Room
	turn := plain.of(s.say(i18n.TheirTurn, c.name(room.Turn, labelWidth), c.name(room.Next, labelWidth)))
	if room.You.MayMove {
		turn = banner.of(" " + s.say(i18n.ScreenYourTurn, c.name(room.Next, labelWidth)) + " ")
	}
	c = c.column()
	if room.TurnLeft > 0 {
		left := row{timerTone(room.TurnLeft, 5).of(" " + s.say(i18n.TurnSeconds, room.TurnLeft) + " ")}
		c.takeRight(c.widthOf(left)).print(left)
	}
	c.print(row{turn})
}

func timerTone(seconds, hurry int) tone {
	if seconds <= hurry {
		return alert
	}
	return highlight
}

func (s *screen) drawFinale(c canvas) {
	var names []string
	for _, champion := range s.state.Room.Champions {
		names = append(names, champion.Name)
	}
	label := model.DescribeNames(names, s.state.Lang)
	c.takeTop(1).printCentered(row{banner.of("  " + s.say(i18n.ScreenChampion, label, s.state.Room.Champions[0].Points) + "  ")})
	s.drawWithBoards(c, scene.Scene{Length: homeBridge, Champion: label}, s.totalsBoard())
}

// joinLines returns the ways into a room: the best line for a terminal, the link, and the other lines.
func joinLines(room *model.Room) []string {
	lines := slices.Clone(room.Invites)
	if room.Link != "" {
		lines = slices.Insert(lines, min(len(lines), 1), room.Link)
	}
	return lines
}

// drawLobby shows the crowd at the edge, with the countdown or with how to join.
func (s *screen) drawLobby(c canvas) {
	room := s.state.Room
	if s.inviting() && c.Height >= tallWindow {
		c = s.drawRoomCode(c)
	}
	picture := scene.Scene{Length: room.Length, Watching: true, Crowd: make([]scene.Person, 0, len(room.Seats))}
	for _, person := range room.Seats {
		picture.Crowd = append(picture.Crowd, scene.Person{Label: c.name(person.Name, labelWidth), You: person.ID == room.You.ID})
	}
	if !s.showsCodeLarge() {
		rows := s.lobbyRows(c.column(), 2, c.height()/6)
		c.takeBottom(len(rows)).printCentered(rows...)
		s.drawPicture(c.uncovered(), picture)
		if room.StartsIn > 0 {
			c.drawBadge(strconv.Itoa(room.StartsIn), banner)
		}
		return
	}
	rows := s.lobbyRows(c.column(), len(joinLines(room)), c.height()/3)
	free := c.height() - len(rows)
	if letters := c.lettering(room.Code, c.column().width(), min(free, max(c.height()/3, 3))); letters.scale > 0 {
		c.takeTop(min(free-letters.rows(), 1))
		c.takeTop(letters.rows()).drawBitmap(letters)
		c.takeTop(min(c.height()-len(rows), 1))
	}
	c.takeTop(len(rows)).printCentered(rows...)
	if c.takeTop(1); c.height() >= 2*minPictureRows {
		s.drawPicture(c, picture)
	}
}

// lobbyRows returns some of the join lines, what the room plays, and who is there.
func (s *screen) lobbyRows(c canvas, ways, rosterRows int) (rows []row) {
	room := s.state.Room
	if c.Height < lowWindow {
		ways = min(ways, 2)
	}
	for i, way := range joinLines(room) {
		if i < ways && s.inviting() {
			rows = append(rows, c.wrap([...]tone{warm, accent, muted}[min(i, 2)], way)...)
		}
	}
	if c.Height >= lowWindow {
		rows = append(rows, c.wrap(muted, s.say(cmp.Or(room.Mode.About(), room.Mode.Title())))...)
	}
	return slices.Concat(rows, s.headCount(), c.flow(s.roster(c), "  ", rosterRows))
}

// showsCodeLarge reports whether others may be reading this screen to join.
func (s *screen) showsCodeLarge() bool {
	you := s.state.Room.You
	return s.inviting() && (you.Host || you.Watching || s.display.terminal.Height >= tallWindow)
}

// inviting reports whether the player is in the lobby of a private room.
func (s *screen) inviting() bool {
	room := s.state.Room
	return room.Phase == model.PhaseWaiting && room.StartsIn == 0 && len(room.Champions) == 0 && !room.Public && room.Code != ""
}

// drawRoomCode draws the link's QR code on the right if it fits, and returns what is left.
// A line that is to be typed or copied is never broken to make room for it.
func (s *screen) drawRoomCode(c canvas) canvas {
	room := s.state.Room
	longest := minWidth
	for _, text := range firstJoinLines(room) {
		longest = max(longest, c.TextWidth(text)+2*margin)
	}
	if code := c.qrCode(room.Link, min(c.width()-longest, max(c.width()*5/12, minWidth)), c.height()); code.scale > 0 {
		side := c.takeRight(code.columns())
		side.takeTop((side.height() - code.rows()) / 2)
		side.drawBitmap(code)
	}
	return c
}

func firstJoinLines(room *model.Room) []string {
	lines := joinLines(room)
	return lines[:min(len(lines), 2)]
}

// headCount returns a row, or none for a ghost race.
func (s *screen) headCount() []row {
	room := s.state.Room
	if room.Code == "" {
		return nil
	}
	count := row{strong.of(s.say(i18n.RoomCount, len(room.Seats), room.Watchers))}
	if room.Locked {
		count = append(count, warm.of(" ("+s.say(i18n.ScreenLocked)+")"))
	}
	if room.ChatOff {
		count = append(count, warm.of(" ("+s.say(i18n.ScreenChatOff)+")"))
	}
	return []row{count}
}

func (s *screen) roster(c canvas) []row {
	room := s.state.Room
	items := make([]row, 0, len(room.Seats))
	width := c.width()
	if len(room.Seats) > smallRoom {
		width = labelWidth
	}
	for _, person := range room.Seats {
		name := plain.of(c.name(person.Name, width))
		if person.ID == room.You.ID {
			name.tone = good
		}
		var marks []string
		for _, mark := range []struct {
			applies bool
			word    *i18n.Message
		}{{person.Host, i18n.MarkHost}, {person.Bot, i18n.MarkBot}, {person.Away, i18n.MarkAway}, {person.Muted, i18n.MarkMuted}} {
			if mark.applies {
				marks = append(marks, s.say(mark.word))
			}
		}
		item := row{name}
		if marks != nil {
			item = append(item, muted.of(" ("+strings.Join(marks, ", ")+")"))
		}
		items = append(items, item)
	}
	return items
}

// chatRows returns the latest lines that fit some rows, and at least one. The rest of a
// broken line is indented, so nobody can write under another's name.
func (s *screen) chatRows(c canvas, limit int) (rows []row) {
	for _, said := range slices.Backward(s.state.Room.Chat) {
		author := "<" + c.name(said.Name, labelWidth) + ">"
		if said.Watching {
			author = "<~" + author[1:]
		}
		wrapped := c.wrap(plain, author+" "+said.Text)
		if rest, whole := strings.CutPrefix(wrapped[0][0].text, author); whole {
			wrapped[0] = row{accent.of(author), plain.of(rest)}
		}
		if len(rows) > 0 && len(rows)+len(wrapped) > limit {
			break
		}
		rows = append(wrapped, rows...)
	}
	return rows
}
