package screen

import (
	"slices"
	"strings"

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
	hasMessage  bool   // of the day, which may take more rows before it hides a game
	hasGames    bool   // some lines stand for games, which can be opened
	link        string // to be shown as a QR code
	linkCode    linkCode

	lines   []reportLine
	laidOut look // what the lines were made for
	pager
}

type reportLine struct {
	words string
	pen   pen
	game  string // the ID of the game that it stands for
}

func listChoices(choices []string) *report {
	line := view.Line(view.ReportEntry, strings.Join(choices, "  "))
	return &report{entries: []view.Entry{line}, choices: true}
}

func (r *report) add(entry *view.Entry) {
	r.entries = append(r.entries, *entry)
	r.laidOut = look{}
	r.hasMessage = r.hasMessage || entry.Kind == view.MessageEntry
	if entry.Table != nil && slices.ContainsFunc(entry.Table.Rows, func(row view.Row) bool { return row.Game != "" }) {
		r.hasGames = true
	}
	if entry.Link != nil {
		r.link = entry.Link.URL
		r.alwaysPaged = true
	}
}

// layOut fits the entries to a window, unless they are fitted to it already.
func (r *report) layOut(l *look) {
	if r.laidOut == *l {
		return
	}
	r.laidOut = *l
	r.lines = nil
	r.selected = 0
	width := l.textWidth()
	if r.hasGames {
		width -= len(selectionMark)
	}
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
	lines := table.Lines(width, r.laidOut.encoding)
	headingRows := len(lines) - len(table.Rows)
	for i, words := range lines {
		line := reportLine{words: words}
		if i < headingRows {
			line.pen = strongPen
		} else {
			line.game = table.Rows[i-headingRows].Game
		}
		r.addLines(line, width)
	}
}

func (r *report) addLines(line reportLine, width int) {
	for _, words := range r.laidOut.wrap(line.words, width) {
		line.words = words
		r.lines = append(r.lines, line)
		line.game = "" // only its first line is chosen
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

func (r *report) drawWhole(b *block) {
	for _, line := range r.lines {
		b.add(asked).write(line.pen, line.words)
	}
}
