package screen

import (
	"strings"
	"unicode/utf8"

	"glassbridge/internal/i18n"
	"glassbridge/internal/view"
)

const (
	minWidth  = 40
	minHeight = 12
	// roomyHeight is the lowest window that has rows for scenery.
	roomyHeight = 20
	// In a large window, text stays together in the middle.
	maxTextWidth     = 100
	usualStageHeight = 26

	// barRows is the header and the footer.
	barRows     = 2
	inputPrefix = "> "
)

// textWidth returns the columns that running text may use.
func (l *look) textWidth() int { return min(l.terminal.Width, maxTextWidth) }

// stageHeight returns the rows in which a game outside a room stays together with its prompt.
func (l *look) stageHeight() int {
	if l.isLarge() {
		return l.terminal.Height * 4 / 5
	}
	return usualStageHeight
}

// draw returns the picture, which the caller releases. From the top it has the
// header, the body, the dialogue with its input line, and the footer.
func (m *screenModel) draw() picture {
	s := borrowSheet(m.look)
	frame := s.newBlock(m.terminal.Width, m.terminal.Height)
	if frame.width < minWidth || frame.height < minHeight {
		return m.drawTooSmall(frame)
	}
	height := frame.height - barRows
	if m.room == nil && !m.paging() {
		height = min(height, m.stageHeight())
	}

	dialogue := s.newBlock(m.textWidth(), height)
	m.drawDialogue(dialogue)
	input := dialogue.add(vital)
	cursor := m.drawInput(input)

	body := s.newBlock(frame.width, height-len(dialogue.rows))
	body.most = height - dialogue.count(asked)
	m.drawBody(body)

	dialogue.fit(max(dialogue.count(vital), height-body.count(vital)))
	body.fit(height - len(dialogue.rows))
	for len(dialogue.rows) > height {
		dialogue.rows = dialogue.rows[1:]
	}

	m.drawHeader(frame.add(vital))
	top := 1 + (frame.height-barRows-height)/2
	frame.extendTo(top)
	frame.append(body)
	frame.extendTo(top + height - len(dialogue.rows))
	frame.append(dialogue)
	frame.extendTo(frame.height - 1)
	footer := s.newBlock(m.textWidth(), 1)
	m.drawFooter(footer.add(vital))
	frame.append(footer)
	isFirstScreen := m.room == nil && m.playback == nil && m.state.Game.Size == 0
	return picture{block: frame, x: input.indent + cursor, y: top + height - 1, still: isFirstScreen}
}

// extendTo adds empty rows until there are some in all.
func (b *block) extendTo(rows int) {
	for len(b.rows) < rows {
		b.add(spare)
	}
}

// addMargin adds the rows that keep a body off the header, more of them in a taller window.
func (b *block) addMargin() {
	for range b.terminal.Height / 14 {
		b.add(spare)
	}
}

// drawTooSmall still shows the input line, since typing goes on working.
func (m *screenModel) drawTooSmall(frame *block) picture {
	frame.wrapped(vital, plainPen, m.say(i18n.TooSmall))
	frame.fit(frame.height - 1)
	y := len(frame.rows)
	x := m.drawInput(frame.add(vital))
	frame.extendTo(frame.height)
	return picture{block: frame, x: min(x, frame.width-1), y: y}
}

func (m *screenModel) drawBody(b *block) {
	switch {
	case m.secret != "":
		m.drawSecretPage(b)
	case m.playback != nil:
		m.playback.draw(b)
	case m.paging():
		m.report.draw(b)
	case m.room != nil && m.room.Phase == view.Waiting:
		lobby{Room: m.room, projected: m.onProjector(), linkCode: &m.linkCode}.draw(b)
	case m.onProjector():
		drawProjector(b, m.room)
	case m.room != nil:
		drawRoom(b, m.room, m.crossing())
	case m.state.Game.Size == 0:
		m.drawWelcome(b)
	default:
		m.crossing().drawWithScenery(b)
		if m.state.Share != "" {
			b.centered(wanted, goldPen, m.say(i18n.ShareOffer))
		}
	}
}

func (m *screenModel) crossing() crossing {
	return crossing{game: m.state.Game, closed: m.state.Closed, details: m.details, inEffect: m.inEffect()}
}

// drawHeader shows the game's name, the title and the player, or as many of the last two as fit.
func (m *screenModel) drawHeader(r *row) {
	const separator = " | "
	name, title, player := m.say(i18n.GameName), m.state.Title, m.state.Name
	free := r.limit - len("   ") - m.widthOf(player) - m.widthOf(title)
	r.write(barPen, " ")
	switch {
	case title == "":
		r.write(barPen, name)
	case m.widthOf(name)+len(separator) <= free:
		r.write(barPen, name)
		r.write(barPen, separator)
	}
	r.write(barPen, title)
	if gap := r.free() - m.widthOf(player) - 1; gap > 0 {
		r.repeat(barPen, ' ', gap)
		r.write(barPen, player)
	}
	r.repeat(barPen, ' ', r.free())
}

// drawDialogue adds what stands above the input line: news, a short report, the
// last error and the question.
func (m *screenModel) drawDialogue(b *block) {
	if !m.paging() {
		rows := b.height / 6
		if m.onProjector() || m.room != nil && m.room.Phase == view.Finished {
			rows = b.height / 12 // the results need the room
		}
		m.news.draw(b, rows)
		if m.report != nil && m.playback == nil {
			m.report.drawWhole(b)
		}
	}
	b.wrapped(vital, goldPen, m.warning)
	b.wrapped(vital, brokenPen, m.failure)
	switch {
	case m.state.Prompt != view.NoPrompt:
		b.wrapped(vital, strongPen, m.prompt)
	case m.room != nil:
		b.wrapped(vital, strongPen, m.room.Status)
	}
}

// drawInput writes the line, scrolled so that it holds the cursor, and returns the cursor's column.
func (m *screenModel) drawInput(r *row) int {
	before, after := m.editor.Text()
	before = strings.Map(visible, before)
	excess := m.widthOf(before) - max(r.limit-len(inputPrefix)-1, 0)
	for excess > 0 {
		first, size := utf8.DecodeRuneInString(before)
		before = before[size:]
		excess -= m.runeWidth(first)
	}
	r.write(accentPen, inputPrefix)
	r.write(plainPen, before)
	cursor := r.width
	r.write(plainPen, strings.Map(visible, after))
	return cursor
}

func visible(r rune) rune {
	if i18n.Invisible(r) || r == utf8.RuneError {
		return '?'
	}
	return r
}
