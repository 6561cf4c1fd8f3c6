package screen

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/line"
	"glassbridge/internal/ui/term"
)

const (
	// maxReportBytes bounds what a screen holds of one report.
	maxReportBytes = 256 << 10
	// maxReplyLines is the longest report that stands above the prompt instead of covering the game.
	maxReplyLines = 2
)

// sheet is a report or a question that covers the game: lines that scroll, above a row of buttons.
type sheet struct {
	title  string
	action model.Action  // renews it, or nil
	events []model.Event // its lines
	menu   []choice
	link   string       // of the first event, shown as a QR code
	chart  *model.Chart // shown in place of the lines

	laidOut    []sheetLine
	laidOutFor displayMsg

	top      int
	selected int // a line with offers, counted from 1; 0 is none
	button   int
}

// sheetLine is one line of a sheet at some width.
type sheetLine struct {
	span
	offers []model.Offer
}

func (s *screen) openReport(report model.Report) {
	sh := &sheet{title: report.Title, action: report.Action}
	size, short := 0, true
	var file []byte
	for event := range report.Events {
		switch event := event.(type) {
		case *model.Replay:
			s.openReplay(event)
			return
		case model.Failure:
			s.failure = errorPrefix + event.Text
			continue
		case model.Menu:
			sh.menu = append(sh.menu, choicesOf(event.Offers)...)
		case *model.Chart:
			sh.chart = event
		case model.Data:
			file = append(file, event.Bytes...)
		default:
			sh.events = append(sh.events, event)
			size += len(line.Words(event, s.state.Lang))
		}
		if link, isLink := event.(model.Link); isLink {
			sh.link = link.URL
		}
		text, isText := event.(model.Text)
		short = short && isText && text.Role != model.Private && text.Role != model.Share
		if size+len(file) > maxReportBytes {
			file = append(file, "\n"+s.say(i18n.ScreenReportCut)...)
			break
		}
	}
	if file != nil {
		sh.events = append(sh.events, model.Text{Text: string(file)})
	}
	if lines := sh.lines(s); short && len(lines) <= maxReplyLines {
		for _, l := range lines {
			s.replies = append(s.replies, l.text)
		}
		return
	}
	// Another page of the same report, such as yesterday's leaderboard, takes its place.
	if top, isSheet := s.overlay().(*sheet); isSheet && top.title == sh.title && reflect.TypeOf(top.action) == reflect.TypeOf(sh.action) {
		s.close()
	}
	s.open(sh)
}

// confirm asks before an offer is taken. Enter alone declines, so that a double press loses nothing.
func (s *screen) confirm(offer model.Offer) {
	question := offer.Confirm
	offer.Confirm = ""
	yes := ownChoice(offer.Label, func() {
		s.close()
		s.choose(choice{Offer: offer})
	})
	s.open(&sheet{title: offer.Label, events: []model.Event{model.Text{Text: question}}, menu: []choice{yes}})
}

func (s *screen) openHostCode() {
	text := s.say(i18n.ScreenHostCode, s.state.Room.You.HostCode)
	s.open(&sheet{title: s.say(i18n.ScreenShowHostCode), events: []model.Event{model.Text{Text: text}}})
}

// lines returns the events laid out for the window. They are kept, since a long report would slow every key.
func (sh *sheet) lines(s *screen) []sheetLine {
	if sh.laidOut == nil || sh.laidOutFor != s.display {
		sh.laidOut, sh.laidOutFor = sh.layOut(s), s.display
	}
	return sh.laidOut
}

func (sh *sheet) layOut(s *screen) (lines []sheetLine) {
	width, encoding := min(s.display.terminal.Width, maxColumnWidth)-2*margin, s.textEncoding()
	add := func(t tone, text string, offers []model.Offer) {
		for _, part := range encoding.Wrap(strings.TrimRight(text, "\n"), width) {
			lines = append(lines, sheetLine{t.of(part), offers})
			offers = nil
		}
	}
	for _, event := range sh.events {
		switch event := event.(type) {
		case *model.Table:
			texts := line.TableLines(event, width, encoding)
			if len(texts) > len(event.Rows) {
				add(accent, texts[0], nil)
			}
			for i, text := range texts[len(texts)-len(event.Rows):] {
				add(plain, text, event.Rows[i].Offers)
			}
		default:
			add(plain, line.Words(event, s.state.Lang), nil)
		}
	}
	return lines
}

// buttons returns what can be done with the selected line and with the whole sheet.
func (sh *sheet) buttons(s *screen, lines []sheetLine) (buttons []choice) {
	if sh.selected > 0 && sh.selected <= len(lines) {
		buttons = choicesOf(lines[sh.selected-1].offers)
	}
	label := i18n.ScreenClose
	if sh.action == nil && sh.menu != nil {
		label = i18n.ScreenCancel
	}
	return slices.Concat(buttons, []choice{ownChoice(s.say(label), s.close)}, sh.menu)
}

func (sh *sheet) press(s *screen, key term.Key) bool {
	lines := sh.lines(s)
	buttons := sh.buttons(s, lines)
	page := s.draw().page
	sh.top = page.top
	switch {
	case closes(key):
		s.close()
	case key.Code == term.KeyEnter:
		s.choose(buttons[min(sh.button, len(buttons)-1)])
	case key.Code == term.KeyLeft:
		sh.button = max(sh.button-1, 0)
	case key.Code == term.KeyRight, key.Code == term.KeyTab:
		sh.button = min(sh.button+1, len(buttons)-1)
	case direction(key) != 0:
		sh.move(lines, direction(key), page.rows)
	default:
		distance, scrolls := map[term.KeyCode]int{
			term.KeyPageUp: -page.rows, term.KeyPageDown: page.rows, term.KeyHome: -len(lines), term.KeyEnd: len(lines),
		}[key.Code]
		if scrolls {
			sh.top, sh.selected, sh.button = sh.top+distance, 0, 0
		}
		return scrolls
	}
	return true
}

// move selects the next line with offers that is in view or just beyond it, and otherwise scrolls.
func (sh *sheet) move(lines []sheetLine, direction, rows int) {
	from := sh.selected - 1
	if sh.selected == 0 {
		from = sh.top - 1
	}
	sh.button = 0
	for i := from + direction; i >= max(sh.top-1, 0) && i < min(sh.top+rows+1, len(lines)); i += direction {
		if lines[i].offers != nil {
			sh.selected = i + 1
			return
		}
	}
	if direction < 0 || sh.top+rows < len(lines) {
		sh.top, sh.selected = sh.top+direction, 0
	}
}

func selectable(lines []sheetLine) bool {
	return slices.ContainsFunc(lines, func(l sheetLine) bool { return l.offers != nil })
}

// page is the part of a sheet's lines that a frame shows.
type page struct{ top, rows int }

func (sh *sheet) draw(s *screen, c canvas) {
	lines := sh.lines(s)
	buttons := sh.buttons(s, lines)
	var chips []row
	for i, button := range buttons {
		chip := span{"[ " + button.Label + " ]", plain, func() { s.choose(button) }}
		if i == min(sh.button, len(buttons)-1) {
			chip.text, chip.tone = "[>"+chip.text[2:], highlight
		}
		chips = append(chips, row{chip})
	}
	if len(buttons) == 1 && !selectable(lines) {
		chips = nil // the footer says how to close
	}
	buttonRows := c.column().flow(chips, " ", c.height())
	height := len(lines) + len(buttonRows) + 2
	if sh.chart != nil || sh.link != "" {
		height = c.height()
	}
	c = s.drawSheetBackground(c, height)
	title := c.takeTop(1)
	title.print(row{warm.of(sh.title)})
	c.takeBottom(len(buttonRows)).print(buttonRows...)
	c.copyable = sh.menu == nil && !selectable(lines)

	top := sh.top
	if sh.selected > 0 {
		top = clamp(top, sh.selected-c.height(), sh.selected-1)
	}
	c.page = page{clamp(top, 0, len(lines)-c.height()), c.height()}
	end := min(len(lines), c.page.top+c.page.rows)
	if len(lines) > c.page.rows {
		title.printRight(row{muted.of(fmt.Sprintf(" %d-%d / %d", c.page.top+1, end, len(lines)))})
	}
	if code := c.qrCode(sh.link, c.width()-minWidth, c.height()); code.scale > 0 {
		c.takeRight(code.columns()).drawBitmap(code)
		c.print(c.wrap(plain, line.Words(sh.events[0], s.state.Lang))...)
		return
	}
	for i := c.page.top; i < end; i++ {
		text := lines[i].span
		if lines[i].offers != nil {
			text.click = func() { sh.selected, sh.button = i+1, 0 }
		}
		if i+1 == sh.selected {
			text.tone = banner
		}
		c.takeTop(1).print(row{text})
	}
	if sh.chart != nil {
		drawChart(c, sh.chart, sh.chart.Own)
	}
}

func (sh *sheet) keys(s *screen) []keyHint {
	if sh.menu == nil && !selectable(sh.lines(s)) {
		return []keyHint{{keyEnter, s.say(i18n.ScreenClose), s.close}, {keysUpDown, s.say(i18n.ScreenKeyScroll), nil}}
	}
	return []keyHint{
		{keysArrows, s.say(i18n.ScreenKeySelect), nil},
		{keyEnter, s.say(i18n.ScreenKeyOK), nil},
		{keyEscape, s.say(i18n.ScreenClose), s.close},
	}
}

// drawSheetBackground draws the place under a panel of some rows, and returns the panel's column.
func (s *screen) drawSheetBackground(c canvas, rows int) canvas {
	deckRows := s.drawPlace(c)
	c.targets = slices.DeleteFunc(c.targets, func(t target) bool { return t.area.Overlaps(c.area) })
	c.copyable = false
	return c.takeBottom(max(rows, deckRows)).panel().column()
}
