package records

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// maxWorkbookRows is a hundred rounds of a full room. A workbook is made in
// memory, so beyond this there is only the CSV.
const maxWorkbookRows = 20_000

// workbookFile yields an Excel file with sheets for the results, the scores and each chart.
func (r *Room) workbookFile(yield func(model.Event, error) bool) {
	var err error = i18n.WorkbookTooLarge
	if r.stored.Rows() <= maxWorkbookRows {
		err = r.deliver(r.buildWorkbook, func(file []byte) { yield(model.Data{Format: model.XLSX, Bytes: file}, nil) })
	}
	if err != nil {
		yield(nil, err)
	}
}

func (r *Room) buildWorkbook() ([]byte, error) {
	book := &workbook{file: excelize.NewFile(), lang: r.asker.Lang, title: i18n.WorkbookTitle.In(r.asker.Lang, r.Code)}
	book.addResults(r)
	book.addScores(r)
	for _, chart := range r.stored.Charts() {
		book.addChart(chart)
	}
	book.check(book.file.SetDocProps(&excelize.DocProperties{Title: book.title, Creator: "Glassbridge"}))
	encoded, err := book.file.WriteToBuffer()
	return encoded.Bytes(), errors.Join(book.err, err, book.file.Close())
}

// workbook keeps its first error, so that making one reads as a list of steps.
type workbook struct {
	file   *excelize.File
	lang   i18n.Lang
	title  string
	sheets int
	err    error
}

func (b *workbook) check(err error) {
	if b.err == nil {
		b.err = err
	}
}

func (b *workbook) addResults(r *Room) {
	name := b.addSheet(i18n.SheetResults.In(b.lang))
	b.check(b.file.AutoFilter(name, "A1:N"+strconv.Itoa(r.stored.Rows()+1), nil))
	sheet := b.beginRows(name, []column{
		{i18n.ColumnRound, 10, wholeNumber}, {i18n.ColumnMode, 10, plainText}, {i18n.ColumnLength, 10, wholeNumber},
		{i18n.ColumnRank, 9, wholeNumber}, {i18n.ColumnName, 26, plainText}, {i18n.ColumnResult, 12, plainText},
		{i18n.ColumnAttempts, 12, wholeNumber}, {i18n.ColumnSlips, 9, wholeNumber}, {i18n.ColumnNeeded, 19, wholeNumber},
		{i18n.ColumnSeconds, 12, threeDecimals}, {i18n.ColumnPoints, 10, wholeNumber}, {i18n.ColumnEndedAt, 21, dateAndTime},
		{i18n.ColumnNote, 9, plainText}, {i18n.ColumnPrize, 9, wholeNumber},
	})
	for page, err := range r.pages {
		b.check(err)
		for _, p := range page {
			var mode, needed, note, prize any // empty cells, which an average leaves out
			if p.Mode != "" {
				mode = p.Mode.Title().In(b.lang)
			}
			if p.Mode == model.Survival {
				prize = p.Prize
			} else if p.Success {
				needed = model.Needed(p.Result)
			}
			if p.Bot {
				note = i18n.MarkBot.In(b.lang)
			}
			sheet.add(p.Round, mode, p.Length, p.Rank, exactText(p.Name), outcomeLabels[p.Outcome].In(b.lang), p.Attempts, p.Slips,
				needed, float64(p.Millis)/1000, p.Points, p.FinishedAt.In(r.service.Zone).Truncate(time.Second), note, prize)
		}
	}
	sheet.end(r.notes()...)
}

func (b *workbook) addScores(r *Room) {
	sheet := b.beginRows(b.addSheet(i18n.SheetScores.In(b.lang)), []column{
		{i18n.ColumnRank, 9, wholeNumber}, {i18n.ColumnName, 26, plainText},
		{i18n.ColumnPoints, 10, wholeNumber}, {i18n.ColumnWins, 10, wholeNumber}, {i18n.ColumnRounds, 10, wholeNumber},
	})
	scores, err := r.stored.Scores()
	b.check(err)
	for _, s := range scores {
		sheet.add(s.Rank, exactText(s.Name), s.Points, s.Wins, s.Rounds)
	}
	sheet.end()
}

func (b *workbook) addChart(chart *model.Chart) {
	name := b.addSheet(i18n.SheetChart.In(b.lang, chart.Length))
	notes := []string{i18n.HistogramRest.In(b.lang, chart.Finished, chart.Unfinished)}
	if chart.Finished > 0 {
		notes = append(notes, i18n.HistogramMeans.In(b.lang, chart.Mean, chart.ExpectedMean), i18n.ChartExpected.In(b.lang, chart.Length))
		b.drawChart(name, chart)
	}
	sheet := b.beginRows(name, []column{
		{i18n.ChartAttempts, 24, wholeNumber}, {i18n.ChartObserved, 16, wholeNumber}, {i18n.ColumnExpected, 16, twoDecimals},
	})
	for _, bin := range chart.Bins {
		sheet.add(bin.From, bin.Count, bin.Expected)
	}
	sheet.end(notes...)
}

func (b *workbook) drawChart(sheet string, chart *model.Chart) {
	lastRow := len(chart.Bins) + 1
	series := func(letter, colour string) excelize.ChartSeries {
		return excelize.ChartSeries{
			Name:       fmt.Sprintf("'%s'!$%s$1", sheet, letter),
			Categories: fmt.Sprintf("'%s'!$A$2:$A$%d", sheet, lastRow),
			Values:     fmt.Sprintf("'%s'!$%[2]s$2:$%[2]s$%[3]d", sheet, letter, lastRow),
			Fill:       solid(colour),
		}
	}
	title := func(message *i18n.Message, args ...any) excelize.ChartTitle {
		return excelize.ChartTitle{Paragraph: []excelize.RichTextRun{{Text: message.In(b.lang, args...)}}}
	}
	labels := excelize.Font{Color: "000000", Size: 10}
	b.check(b.file.AddChart(sheet, "E2", &excelize.Chart{
		Type:       excelize.Col,
		Series:     []excelize.ChartSeries{series("B", "2F75B5"), series("C", "ED9B40")},
		VaryColors: new(false),
		Dimension:  excelize.ChartDimension{Width: 720, Height: 400},
		Title:      title(i18n.ChartTitle, chart.Length, chart.Rounds),
		Legend:     excelize.ChartLegend{Position: "bottom"},
		XAxis:      excelize.ChartAxis{Font: labels, Title: title(i18n.ChartAttempts)},
		YAxis:      excelize.ChartAxis{Font: labels, Title: title(i18n.ChartPeople), MajorGridLines: true},
	}))
}

func solid(colour string) excelize.Fill {
	return excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}}
}

var excelEscape = regexp.MustCompile(`_x[[:xdigit:]]{4}_`)

// exactText returns a cell's value for a name. Excel reads _x0041_ as A. Excelize
// escapes such a sequence, but misses the second in _x0041_x0042_. Splitting the
// name into runs of rich text after each sequence avoids that.
func exactText(name string) any {
	runs := strings.FieldsFunc(excelEscape.ReplaceAllString(name, "$0\n"), func(r rune) bool { return r == '\n' })
	if len(runs) < 2 {
		return name
	}
	return convertAll(runs, func(run string) excelize.RichTextRun { return excelize.RichTextRun{Text: run} })
}

// addSheet adds a sheet that prints at the width of A4. Whatever else it has must be set before beginRows.
func (b *workbook) addSheet(name string) string {
	const a4 = 9
	b.sheets++
	if b.sheets == 1 {
		b.check(b.file.SetSheetName(b.file.GetSheetName(0), name)) // a new file has one
	}
	_, err := b.file.NewSheet(name)
	b.check(err)
	b.check(b.file.SetPageLayout(name, &excelize.PageLayoutOptions{
		Size: new(a4), Orientation: new("landscape"), FitToWidth: new(1), FitToHeight: new(0),
	}))
	b.check(b.file.SetHeaderFooter(name, &excelize.HeaderFooterOptions{OddHeader: "&L" + b.title + "&R&P / &N"}))
	b.check(b.file.SetDefinedName(&excelize.DefinedName{Name: "_xlnm.Print_Titles", RefersTo: "'" + name + "'!$1:$1", Scope: name}))
	return name
}

// column is how one column of a sheet looks.
type column struct {
	title  *i18n.Message
	width  float64
	format string // in Excel's notation
}

const (
	wholeNumber   = "0"
	twoDecimals   = "0.00"
	threeDecimals = "0.000"
	// plainText keeps a name such as 0312 or 3-15 as it is, also when someone edits its cell.
	plainText   = "@"
	dateAndTime = "yyyy-mm-dd hh:mm:ss"
)

// rows writes a sheet from the top down.
type rows struct {
	book   *workbook
	stream *excelize.StreamWriter // nil after an error
	count  int
}

// beginRows writes a heading that stays in view.
func (b *workbook) beginRows(sheet string, columns []column) *rows {
	b.check(b.file.SetSheetProps(sheet, &excelize.SheetPropsOptions{FitToPage: new(true)})) // after any filter, which would undo it
	b.check(b.file.SetPanes(sheet, &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}))
	stream, err := b.file.NewStreamWriter(sheet)
	if b.check(err); err != nil {
		return &rows{book: b}
	}
	centred := &excelize.Alignment{Horizontal: "center"}
	headingStyle := b.style(excelize.Style{Font: &excelize.Font{Bold: true}, Fill: solid("DDEBF7"), Alignment: centred})
	var heading []any
	for i, c := range columns {
		b.check(stream.SetColWidth(i+1, i+1, c.width))
		b.check(stream.SetColStyle(i+1, i+1, b.style(excelize.Style{CustomNumFmt: &c.format, Alignment: centred})))
		heading = append(heading, excelize.Cell{StyleID: headingStyle, Value: c.title.In(b.lang)})
	}
	r := &rows{book: b, stream: stream}
	r.add(heading...)
	return r
}

func (b *workbook) style(style excelize.Style) int {
	id, err := b.file.NewStyle(&style)
	b.check(err)
	return id
}

// add writes the next row. A string is never read as a formula.
func (r *rows) add(cells ...any) {
	r.count++
	if r.stream != nil {
		r.book.check(r.stream.SetRow("A"+strconv.Itoa(r.count), cells))
	}
}

// end finishes the sheet, with notes below an empty row.
func (r *rows) end(notes ...string) {
	r.count++
	for _, note := range notes {
		r.add(excelize.Cell{StyleID: r.book.style(excelize.Style{Alignment: &excelize.Alignment{Horizontal: "left"}}), Value: note})
	}
	if r.stream != nil {
		r.book.check(r.stream.Flush())
	}
}
