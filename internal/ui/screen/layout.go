package screen

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/scene"
	"glassbridge/internal/ui/term"
)

const (
	minWidth, minHeight = 40, 12
	// Below lowWindow rows only the game has room. From tallWindow, the window may be a projector's.
	lowWindow, tallWindow = 18, 32

	errorPrefix = "[ERROR] "
	inputPrefix = "> "
	toCP949     = "/encoding cp949  "
)

var depths = map[term.Colors]scene.Depth{
	term.NoColors: scene.NoColor, term.Colors16: scene.Colors16, term.Colors256: scene.Colors256, term.TrueColors: scene.TrueColor,
}

// textEncoding returns the encoding whose character widths the terminal has.
func (s *screen) textEncoding() term.Encoding {
	if s.wideBlocks {
		return term.CP949
	}
	return s.display.encoding
}

func (s *screen) look() scene.Look {
	return scene.Look{Depth: depths[s.display.terminal.Colors], Light: s.light, ASCII: s.textEncoding() == term.CP949}
}

// draw returns the frame. From the top it has the header, the stage with the
// picture, the deck with the map and the list, messages, the prompt, the input
// line and the footer.
func (s *screen) draw() *frame {
	f := newFrame(s.display.terminal.Width, s.display.terminal.Height)
	f.look, f.lang, f.encoding = s.look(), s.state.Lang, s.textEncoding()
	f.AmbiguousWide = f.look.ASCII
	c := canvas{frame: f, area: f.Bounds()}
	if f.Width < minWidth || f.Height < minHeight {
		s.drawInput(c.takeBottom(1)) // typing still works
		c.print(c.wrap(plain, s.say(i18n.ScreenTooSmall))...)
		return f
	}

	s.drawHeader(c.takeTop(1))
	s.drawFooter(c.takeBottom(1).column())
	s.drawInput(c.takeBottom(1).column())
	dialogue := s.dialogue(c.column())
	// The picture keeps its size when a message takes more than its one row, or all of it would be sent again.
	c.floor = c.area.Max.Y - 2
	below := c.takeBottom(len(dialogue))
	if top := s.overlay(); top != nil {
		top.draw(s, c)
	} else {
		s.drawPlace(c)
	}
	below.fill(scene.Style{})
	below.column().print(dialogue[len(dialogue)-below.height():]...)

	// Mouse reports keep the wheel from sending arrows. But they stop the mouse from
	// selecting text and outlive a dropped link, so they are on only where they help.
	listed, _ := s.list()
	f.mouse = !s.clockOrigin().IsZero() && listed == nil || (listed != nil || s.overlay() != nil) && !f.copyable
	return f
}

func (s *screen) drawHeader(c canvas) {
	c = c.panel()
	c = c.middle(c.width() - 2*margin)
	var right row
	if origin := s.clockOrigin(); !origin.IsZero() && s.beat() == nil {
		seconds := int(max(s.now.Sub(origin), 0) / time.Second)
		right = append(right, banner.of(fmt.Sprintf(" %d:%02d ", seconds/60, seconds%60)), plain.of("  "))
	}
	right = append(right, plain.of(c.name(s.state.Player.Name, c.width()/3)))
	if room := s.state.Room; room != nil && room.You.PIN != "" && !room.You.Watching { // a watcher's screen may be projected
		right = append(right, warm.of(" PIN "+room.You.PIN))
	}
	c.takeRight(c.widthOf(right) + 1).printRight(right)
	left := row{accent.of(s.say(i18n.ScreenGameName) + "  "), plain.of(s.state.Title)}
	if c.widthOf(left) > c.width() && s.state.Title != "" {
		left = left[1:]
	}
	c.print(left)
}

// dialogue returns the messages, or else one row of advice, and then the prompt.
func (s *screen) dialogue(c canvas) (rows []row) {
	limit := max(c.height()/4, 2)
	add := func(t tone, text string) {
		wrapped := c.wrap(t, text)
		rows = append(rows, wrapped[:min(len(wrapped), limit)]...)
	}
	for _, notice := range s.state.Notices {
		add(warm, notice.Text)
		var offers []row
		for _, offer := range choicesOf(notice.Offers) {
			label := strings.TrimSpace(offer.Label + " " + offer.Command)
			offers = append(offers, row{{"[ " + label + " ]", accent, func() { s.choose(offer) }}})
		}
		rows = append(rows, c.flow(offers, " ", 1)...)
	}
	switch {
	case s.overlay() != nil, s.failure != "", s.replies != nil:
	case s.beat() != nil:
		rows = append(rows, s.pushWarning(c))
	default:
		add(muted, strings.Join(s.news, "\n"))
	}
	add(accent, strings.Join(s.replies, "\n"))
	rows = append(rows, c.wrap(bad, s.failure)...)

	question, hint := s.state.Question, s.state.Hint
	if room := s.state.Room; room != nil && question == "" {
		question = room.Status
	}
	if s.field != nil {
		question, hint = s.field.offer.Ask, ""
	}
	prompt := c.wrap(strong, question)
	if both := (row{strong.of(question), muted.of("  " + hint)}); c.widthOf(both) <= c.width() {
		prompt, hint = []row{both}, ""
	}
	if home := s.state.Home; s.state.Prompt == model.LengthPrompt && (home == nil || !home.Returning) && s.field == nil {
		hint = cmp.Or(hint, s.say(i18n.Rules))
	}
	if rows == nil {
		rows = []row{nil}
		if c.TextWidth(hint) <= c.width() && s.overlay() == nil {
			rows[0] = row{muted.of(hint)}
		}
	}
	return append(rows, prompt...)
}

// drawInput draws the line, scrolled so that it holds the cursor.
func (s *screen) drawInput(c canvas) {
	editor := s.Editor
	if s.field != nil {
		editor = &s.field.editor
	}
	visible := func(r rune) rune {
		if i18n.Invisible(r) || r == utf8.RuneError {
			return '?'
		}
		return r
	}
	before, after := editor.Text()
	before = strings.Map(visible, before)
	for excess := c.TextWidth(before) - max(c.width()-len(inputPrefix)-1, 0); excess > 0; {
		_, size := utf8.DecodeRuneInString(before)
		excess -= c.TextWidth(before[:size])
		before = before[size:]
	}
	typed := row{accent.of(inputPrefix), plain.of(before)}
	c.cursor = image.Pt(min(c.area.Min.X+c.widthOf(typed), c.Width-1), c.area.Min.Y)
	c.print(append(typed, plain.of(strings.Map(visible, after))))
}

// keyName is a key as the footer shows it, with symbols and without.
type keyName struct{ symbol, ascii string }

var (
	keyEnter     = keyName{"Enter", "Enter"}
	keyEscape    = keyName{"Esc", "Esc"}
	keySpace     = keyName{"Space", "Space"}
	keyMenu      = keyName{"←", "Tab"}
	keysUpDown   = keyName{"↑↓", "Up/Down"}
	keysSideways = keyName{"←→", "Left/Right"}
	keysArrows   = keyName{"↑↓←→", "Arrows"}

	answerKeys = map[model.Action]keyName{
		model.Step{Side: game.Up}:   {"↑", "Up"},
		model.Step{Side: game.Down}: {"↓", "Down"},
		model.Wait{}:                {"→", "Right"},
		model.Retry{}:               keyEnter,
	}
)

// keyHint is an entry of the footer.
type keyHint struct {
	key   keyName
	label string
	click func()
}

func (s *screen) keyHints() (hints []keyHint) {
	const usualHints = 4
	if s.field != nil {
		return []keyHint{{keyEnter, s.say(i18n.ScreenKeyOK), nil}, {keyEscape, s.say(i18n.ScreenCancel), func() { s.field = nil }}}
	}
	if top := s.overlay(); top != nil {
		return top.keys(s)
	}
	hints = make([]keyHint, 0, usualHints)
	for i, offer := range s.state.Offers {
		if offer.Group == model.AnswerGroup {
			key := cmp.Or(answerKeys[offer.Action], keyName{offer.Command, offer.Command})
			hints = append(hints, keyHint{key, offer.Label, func() { s.choose(choice{Offer: s.state.Offers[i]}) }})
		}
	}
	if listed, _ := s.list(); listed != nil {
		hints = append(hints, keyHint{keysUpDown, s.say(i18n.ScreenKeySelect), nil}, keyHint{keyEnter, s.say(i18n.ScreenKeyOK), nil})
	}
	hints = append(hints, keyHint{keyMenu, s.say(i18n.ScreenKeyMenu), s.openMenu})
	if s.dismissal() != nil {
		hints = append(hints, keyHint{keyEscape, s.say(i18n.ScreenKeyDismiss), func() { s.send(s.dismissal()) }})
	}
	return append(hints, keyHint{keyName{"Ctrl+C", "Ctrl+C"}, s.say(i18n.ScreenKeyQuit), nil})
}

// drawFooter lists as many keys as fit. The first screen also says how to change an unreadable language or encoding.
func (s *screen) drawFooter(c canvas) {
	if s.state.Prompt == model.LengthPrompt && s.overlay() == nil {
		var escape, brief row
		if s.MayNeedEncoding && s.display.encoding == term.UTF8 {
			escape, brief = row{muted.of(s.say(i18n.ScreenGarbled) + " " + toCP949)}, row{muted.of(toCP949)}
		}
		settings := choicesIn(s.state.Offers, model.SettingsGroup)
		if i := slices.IndexFunc(settings, func(c choice) bool { _, is := c.Action.(model.SetLanguage); return is }); i >= 0 {
			other := settings[i]
			escape = append(escape, span{other.Label + " " + other.Command, muted, func() { s.choose(other) }})
			brief = append(brief, muted.of(other.Command))
		}
		if c.widthOf(escape) >= c.width() {
			escape = brief
		}
		c.takeRight(c.widthOf(escape) + 1).printRight(escape)
	}
	for _, hint := range s.keyHints() {
		r := row{{c.glyph(hint.key.symbol, hint.key.ascii), accent, hint.click}, {" ", muted, hint.click}, {hint.label, muted, hint.click}}
		if c.widthOf(r) <= c.width() {
			c.takeLeft(c.widthOf(r) + 3).print(r)
		}
	}
}

// pane is a part of the deck.
type pane struct {
	width       int // the least that it needs; the last pane of a band gets the rest
	least, most int // rows
	draw        func(canvas)
}

func textPane(width int, rows []row) pane {
	return pane{width, len(rows), len(rows), func(c canvas) { c.print(rows...) }}
}

// drawDeck draws the stage and, under it, panes in bands, side by side where they fit.
// The deck has its usual rows, or covers some of the picture if its panes need more.
// It returns the deck's height.
func drawDeck(c canvas, usual int, panes []pane, drawStage func(canvas)) int {
	const gap = 2
	var bands [][]pane
	var heights []int
	free := 0
	for _, p := range panes {
		if p.width > free {
			bands, heights, free = append(bands, nil), append(heights, 0), c.column().width()
		}
		last := len(bands) - 1
		bands[last], heights[last] = append(bands[last], p), max(heights[last], p.least)
		free -= p.width + gap
	}
	total := 0
	for _, height := range heights {
		total += height
	}
	for ; total > c.height(); total-- {
		heights[slices.Index(heights, slices.Max(heights))]--
	}
	room := min(usual, c.height())
	for i, band := range bands {
		for _, p := range band {
			extra := clamp(p.most-heights[i], 0, room-total)
			heights[i] += extra
			total += extra
		}
	}

	c.floor -= usual
	deck := c.takeBottom(max(total, c.area.Max.Y-c.floor))
	rows := deck.height()
	drawStage(c)
	deck.fill(scene.Style{})
	deck = deck.column()
	for i, band := range bands {
		strip := deck.takeTop(heights[i])
		for _, p := range band[:len(band)-1] {
			p.draw(strip.takeLeft(p.width))
			strip.takeLeft(gap)
		}
		band[len(band)-1].draw(strip)
	}
	return rows
}

func moreCount(n int) string { return "+" + strconv.Itoa(n) }
