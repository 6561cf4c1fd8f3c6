package screen

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"glassbridge/internal/term"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

const (
	minWidth  = 40
	minHeight = 12
	// On a large terminal a game stays together in the middle.
	stageWidth  = 100
	stageHeight = 26

	roomyWidth    = 60
	firstKeyWidth = 16
)

func (m *model) palette() *palette { return palettes()[m.terminal.Colors] }

func (m *model) say(message *text.Message, args ...any) string {
	return message.In(m.state.Lang, args...)
}

// projector reports whether the screen is a class's, for all to look at.
func (m *model) projector() bool {
	room := m.state.Room
	return room != nil && room.Mode.Led && (room.Teacher || room.You == "")
}

// width returns the cells that text may use.
func (m *model) width() int {
	if m.projector() {
		return m.terminal.Width
	}
	return min(m.terminal.Width, stageWidth)
}

// scratch is the lines of a layout in progress, which sessions share.
var scratch = sync.Pool{New: func() any { return new([2]block) }}

func (m *model) draw() picture {
	t := m.terminal
	if t.Width < minWidth || t.Height < minHeight {
		return m.drawTooSmall()
	}
	height := t.Height - 2
	if m.state.Room == nil && !m.paging {
		height = min(height, stageHeight)
	}
	input, x := m.input(m.width())
	lines := scratch.Get().(*[2]block)
	defer scratch.Put(lines)
	foot := m.dialogue(lines[0][:0], height)
	foot.add(vital, input)

	body := m.body(lines[1][:0], height-foot.count(wanted))
	lines[0], lines[1] = foot, body
	foot.fit(max(foot.count(vital), height-body.count(vital)))
	body.fit(height - len(foot))
	foot.fit(height)

	keys := footerKey{m.state.Lang, m.width(), m.keys()}
	footer := m.cache.footer.get(keys, func() string { return m.footer(keys.keys) })
	top, left := (t.Height-2-height)/2, (t.Width-m.width())/2
	rows := slices.Grow(m.rows[:0], t.Height)[:t.Height]
	clear(rows)
	m.rows = rows
	rows[0] = m.cache.header.get(headerKey{m.state.Lang, m.state.Title, m.state.Name}, m.header)
	body.place(rows[1+top:], left, m.width())
	foot.place(rows[1+top+height-len(foot):], left, m.width())
	rows[len(rows)-1] = spaces(left) + footer
	return picture{rows: rows, width: t.Width, x: left + x, y: top + height}
}

// drawTooSmall still shows the input line, since typing goes on working.
func (m *model) drawTooSmall() picture {
	t := m.terminal
	input, x := m.input(t.Width)
	rows := make([]string, t.Height)
	y := copy(rows[:t.Height-1], term.Wrap(m.say(text.TooSmall), t.Width))
	rows[y] = input
	for i, row := range rows {
		rows[i] = clip(row, t.Width)
	}
	return picture{rows: rows, width: t.Width, x: min(x, t.Width-1), y: y}
}

func (m *model) body(b block, height int) block {
	switch {
	case m.paging:
		return m.pager(b, height)
	case m.projector():
		return m.class(b, height)
	case m.state.Room != nil:
		return m.room(b, height)
	case m.state.Game.Size == 0:
		return m.welcome(b)
	}
	return m.crossing(b, true)
}

func (m *model) header() string {
	left, right := " "+m.say(text.GameName), m.state.Name+" "
	if m.state.Title != "" {
		left += " | " + m.state.Title
	}
	if cells(left)+cells(right) >= m.terminal.Width && m.state.Title != "" {
		left = " " + m.state.Title
	}
	if cells(left)+cells(right) >= m.terminal.Width {
		right = ""
	}
	return m.palette().bar.on(pad(left, m.terminal.Width-cells(right)) + right)
}

// dialogue is what stands above the input line: news, a short report, the last
// error and the question.
func (m *model) dialogue(b block, height int) block {
	p, width := m.palette(), m.width()
	if !m.paging {
		rows := height / 6
		if room := m.state.Room; room != nil && (room.Phase == view.Finished || m.projector()) {
			rows = height / 12 // the results need the room
		}
		key := newsKey{m.heard, len(m.news), rows, width}
		b.add(wanted, m.cache.news.get(key, func() []string { return m.latestNews(rows) })...)
		b.add(wanted, m.reportLines()...)
	}
	b.add(vital, p.gold.wrapped(m.warning, width)...)
	b.add(vital, p.broken.wrapped(m.failure, width)...)
	question := m.prompt
	if m.state.Prompt == view.NoPrompt {
		question = m.status()
	}
	b.add(vital, m.cache.question.get(textKey{question, width}, func() []string { return p.strong.wrapped(question, width) })...)
	return b
}

// latestNews returns about rows of news, and always the whole of the last piece.
func (m *model) latestNews(rows int) (lines []string) {
	for _, n := range slices.Backward(m.news) {
		st := m.palette().accent
		if n.chat {
			st = ""
		}
		piece := st.wrapped(n.words, m.width())
		if len(lines) > 0 && len(lines)+len(piece) > rows {
			break
		}
		lines = append(piece, lines...)
	}
	return lines
}

// input returns the input line, scrolled so that it holds the cursor, and the cursor's column.
func (m *model) input(width int) (string, int) {
	visible := func(r rune) rune {
		if text.Invisible(r) || r == utf8.RuneError {
			return '?'
		}
		return r
	}
	before, after := m.editor.Text()
	before, after = strings.Map(visible, before), strings.Map(visible, after)
	for excess := term.Width(before) - max(width-3, 0); excess > 0; {
		r, size := utf8.DecodeRuneInString(before)
		before, excess = before[size:], excess-term.RuneWidth(r)
	}
	return m.palette().accent.on(">") + " " + before + after, 2 + term.Width(before)
}

func (m *model) reportLines() []string {
	if m.report == nil {
		return nil
	}
	return m.cache.report.get(m.reports, func() []string {
		var words strings.Builder
		for _, entry := range m.report {
			words.WriteString(entry.Words(m.width()))
		}
		return style("").wrapped(strings.TrimRight(words.String(), "\n"), m.width())
	})
}

// status returns what a member of a room who is not asked anything is waiting for.
func (m *model) status() string {
	if m.state.Room == nil {
		return ""
	}
	return m.state.Room.Status
}

func (m *model) pager(b block, height int) block {
	lines := m.reportLines()
	rows := max(1, height-1)
	m.scroll = max(0, min(m.scroll, len(lines)-rows))
	end := min(len(lines), m.scroll+rows)
	b.add(vital, lines[m.scroll:end]...)
	if len(lines) > rows {
		b.add(vital, m.palette().dim.on(fmt.Sprintf("-- %d-%d / %d --", m.scroll+1, end, len(lines))))
	}
	return b
}

var promptKeys = map[view.Prompt]*text.Message{
	view.LengthPrompt: text.KeysLength, view.MovePrompt: text.KeysMove, view.RetryPrompt: text.KeysRetry,
	view.AgainPrompt: text.KeysAgain, view.NamePrompt: text.KeysName,
}

// keys returns what can be pressed now, the most useful first.
func (m *model) keys() (all [3]*text.Message) {
	keys := all[:0]
	switch room := m.state.Room; {
	case m.paging:
		keys = append(keys, text.KeysPager)
	case m.state.Prompt != view.NoPrompt:
		keys = append(keys, promptKeys[m.state.Prompt])
	case room == nil:
		keys = append(keys, text.KeysMove) // for the moment before a closing block
	default:
		if room.Host && room.Phase == view.Playing {
			keys = append(keys, text.KeysStop)
		} else if room.Host {
			keys = append(keys, text.KeysStart)
		}
		if !room.Public {
			keys = append(keys, text.KeysSay)
		}
		keys = append(keys, text.KeysLeave)
	}
	copy(all[:], keys)
	return all
}

// footer lists as many keys as fit, and always the way to the other language.
// The first has a place of fixed width, so that the rest stay still.
func (m *model) footer(keys [3]*text.Message) string {
	language, footer := m.say(text.KeysLanguage), m.say(keys[0])
	if m.width() < roomyWidth { // the command alone is the way
		_, language, _ = strings.Cut(language, " ")
	} else {
		footer = pad(footer, max(cells(footer), firstKeyWidth))
	}
	footer += "  "
	free := m.width() - cells(language)
	for _, key := range []*text.Message{keys[1], keys[2], text.KeysHelp, text.KeysQuit} {
		if key != nil && cells(footer+m.say(key))+2 <= free {
			footer += m.say(key) + "  "
		}
	}
	return m.palette().dim.on(pad(footer, m.width()-cells(language)) + language)
}

// welcome shows no sample map, which could be taken for a game's.
func (m *model) welcome(b block) block {
	p, width := m.palette(), m.width()
	b.add(decor, "")
	if m.terminal.Height >= 22 {
		b.add(decor, "")
		b.add(useful, p.logo(width)...)
		b.add(decor, "")
	}
	b.add(vital, p.strong.centered(m.title, width)...)
	b.add(decor, "")
	b.add(wanted, style("").centered(m.say(text.Rules), width)...)
	b.add(decor, "")
	b.add(wanted, p.gold.centered(m.state.Hint, width)...)
	if m.mayNeedEncoding {
		b.add(wanted, p.dim.centered(m.say(text.KeysEncoding), width)...)
	}
	return b
}
