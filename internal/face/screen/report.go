package screen

import (
	"fmt"
	"strings"

	"glassbridge/internal/term"
	"glassbridge/internal/view"
)

// maxReport bounds the command output that a screen holds for scrolling.
const maxReport = 256 << 10

// isReport reports whether an entry is a part of a command's answer.
func isReport(entry view.Entry) bool {
	switch entry.Kind {
	case view.ReportEntry, view.TableEntry, view.ChartEntry, view.AttemptEntry,
		view.MessageEntry, view.ShareEntry, view.LinkEntry:
		return !entry.Unasked
	default:
		return false
	}
}

// report is a command's answer. A short one stands above the prompt, and a long
// one fills the screen and scrolls. Either goes with the player's next answer.
type report struct {
	entries     []view.Entry
	choices     bool // it lists what a Tab could mean
	alwaysPaged bool
	hasMessage  bool // of the day, which may take more rows before it hides a game

	lines   []reportLine
	laidOut look // what the lines were made for
	top     int  // the first line in view
	page    int  // the lines in view
}

type reportLine struct {
	words string
	pen   pen
}

func listChoices(choices []string) *report {
	line := view.Line(view.ReportEntry, strings.Join(choices, "  "))
	return &report{entries: []view.Entry{line}, choices: true}
}

func (r *report) add(entry *view.Entry) {
	r.entries = append(r.entries, *entry)
	r.laidOut = look{}
	r.hasMessage = r.hasMessage || entry.Kind == view.MessageEntry
}

// layOut fits the entries to a window, unless they are fitted to it already.
func (r *report) layOut(l *look) {
	if r.laidOut == *l {
		return
	}
	r.laidOut = *l
	r.lines = nil
	width := l.textWidth()
	var unended strings.Builder // one entry's line may go on in the next
	for _, entry := range r.entries {
		if entry.Table != nil {
			r.layOutTable(entry.Table, width)
			continue
		}
		unended.WriteString(entry.Words(width))
		if words, ended := strings.CutSuffix(unended.String(), "\n"); ended {
			r.addLines(reportLine{words: words, pen: penOf(entry.Kind)}, width)
			unended.Reset()
		}
	}
	if unended.Len() > 0 {
		r.addLines(reportLine{words: unended.String()}, width)
	}
}

func penOf(kind view.Kind) pen {
	if kind == view.MessageEntry {
		return goldPen
	}
	return plainPen
}

func (r *report) layOutTable(table *view.Table, width int) {
	lines := table.Lines(width)
	headingRows := len(lines) - len(table.Rows)
	for i, words := range lines {
		line := reportLine{words: words}
		if i < headingRows {
			line.pen = strongPen
		}
		r.addLines(line, width)
	}
}

func (r *report) addLines(line reportLine, width int) {
	for _, words := range r.laidOut.wrap(line.words, width) {
		line.words = words
		r.lines = append(r.lines, line)
	}
}

// paged reports whether the report needs the screen to itself.
func (r *report) paged(l *look) bool {
	r.layOut(l)
	shortRows := max(3, l.terminal.Height/6)
	if r.hasMessage {
		shortRows = max(3, l.terminal.Height/3)
	}
	return r.alwaysPaged || !r.choices && len(r.lines) > shortRows
}

// scrollBy reports whether a key is one that scrolls.
func (r *report) scrollBy(key term.Key) bool {
	switch key.Code {
	case term.KeyUp:
		r.top--
	case term.KeyDown:
		r.top++
	case term.KeyPageUp:
		r.top -= r.page
	case term.KeyPageDown:
		r.top += r.page
	case term.KeyHome:
		r.top = 0
	case term.KeyEnd:
		r.top = len(r.lines)
	default:
		return false
	}
	r.top = max(r.top, 0)
	return true
}

func (r *report) drawWhole(b *block) {
	for _, line := range r.lines {
		b.add(asked).write(line.pen, line.words)
	}
}

func (r *report) drawPage(b *block) {
	r.page = max(1, b.height-1)
	r.top = max(0, min(r.top, len(r.lines)-r.page))
	end := min(len(r.lines), r.top+r.page)
	for _, line := range r.lines[r.top:end] {
		b.add(vital).write(line.pen, line.words)
	}
	if len(r.lines) > r.page {
		b.add(vital).write(dimPen, fmt.Sprintf("-- %d-%d / %d --", r.top+1, end, len(r.lines)))
	}
}
