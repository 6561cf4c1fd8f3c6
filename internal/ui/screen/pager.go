package screen

import (
	"fmt"

	"glassbridge/internal/ui/term"
)

// selectionMark stands before the chosen row of a table of games, and blanks before the others.
const selectionMark = "> "

// pager is the part of a report that is in view.
type pager struct {
	top, rows int
	selected  int // a line, counted from 1; 0 is none
}

// press reports whether a key is one that scrolls. In a table of games, the arrows choose one.
func (r *report) press(key term.Key) bool {
	switch {
	case key.Code == term.KeyUp && r.hasGames:
		r.selectNext(-1)
	case key.Code == term.KeyDown && r.hasGames:
		r.selectNext(1)
	case key.Code == term.KeyUp:
		r.scrollTo(r.top - 1)
	case key.Code == term.KeyDown:
		r.scrollTo(r.top + 1)
	case key.Code == term.KeyPageUp:
		r.scrollTo(r.top - r.rows)
	case key.Code == term.KeyPageDown:
		r.scrollTo(r.top + r.rows)
	case key.Code == term.KeyHome:
		r.scrollTo(0)
	case key.Code == term.KeyEnd:
		r.scrollTo(len(r.lines))
	default:
		return false
	}
	return true
}

// scrolls reports whether the last picture left some lines out.
func (r *report) scrolls() bool { return len(r.lines) > r.rows }

func (r *report) scrollTo(top int) {
	r.top = max(0, min(top, len(r.lines)-r.rows))
	r.selected = 0
}

// selectNext chooses the next game in a direction, or the first in view if none is chosen.
// Where there is no further game, it scrolls to what else the report has.
func (r *report) selectNext(direction int) {
	line := r.selected - 1 + direction
	if r.selected == 0 {
		line = r.top
		direction = 1
	}
	for ; line >= 0 && line < len(r.lines); line += direction {
		if r.lines[line].game != "" {
			r.selected = line + 1
			return
		}
	}
	r.top += direction
}

// selectedGame returns the ID of the chosen game, if one is.
func (r *report) selectedGame() string {
	if r.selected == 0 {
		return ""
	}
	return r.lines[r.selected-1].game
}

// draw fills the screen with the report.
func (r *report) draw(b *block) {
	r.rows = len(r.lines)
	if r.drawLink(b) {
		return
	}
	page := b.newBlock(b.textWidth(), b.height)
	r.drawPage(page)
	b.append(page)
}

func (r *report) drawPage(b *block) {
	r.rows = max(1, b.height-1)
	if r.selected > 0 {
		r.top = max(min(r.top, r.selected-1), r.selected-r.rows)
	}
	r.top = max(0, min(r.top, len(r.lines)-r.rows))
	end := min(len(r.lines), r.top+r.rows)
	for i, line := range r.lines[r.top:end] {
		r.writeLine(b.add(vital), line, r.top+i+1 == r.selected)
	}
	if r.scrolls() {
		b.add(vital).write(dimPen, fmt.Sprintf("-- %d-%d / %d --", r.top+1, end, len(r.lines)))
	}
}

func (r *report) writeLine(out *row, line reportLine, selected bool) {
	switch {
	case selected:
		line.pen = bannerPen
		out.write(line.pen, selectionMark)
	case r.hasGames:
		out.skip(len(selectionMark))
	}
	out.write(line.pen, line.words)
}

// drawLink adds the report with its link's QR code below or beside it. It
// reports whether there was room for that.
func (r *report) drawLink(b *block) bool {
	if r.link == "" {
		return false
	}
	words := b.newBlock(b.textWidth(), b.height)
	if code := r.linkCode.draw(b.sheet, r.link, b.width, b.height-len(r.lines)); code != nil {
		r.drawWhole(words)
		b.append(words)
		b.append(code)
		return true
	}
	code := r.linkCode.draw(b.sheet, r.link, b.width-minColumnWidth-qrGap, b.height)
	if code == nil {
		return false
	}
	words.width = min(words.width, b.width-qrGap-code.width)
	for _, entry := range r.entries {
		words.wrapped(vital, plainPen, entry.Text)
	}
	if len(words.rows) > len(code.rows) {
		return false
	}
	b.besideCode(words, code)
	return true
}
