package records

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/xuri/excelize/v2"

	"glassbridge/internal/store"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

// maxWorkbookRows is a hundred rounds of a full room. A workbook is made in
// memory, so past this only the CSV is offered.
const maxWorkbookRows = 20_000

// makingWorkbook lets one workbook be made at a time, so that downloads take one core at most.
var makingWorkbook = make(chan struct{}, 1)

// Workbook returns an Excel file with a sheet each for the results, the scores and the chart.
func (r *Room) Workbook(lang text.Lang) ([]byte, error) {
	select {
	case makingWorkbook <- struct{}{}:
		defer func() { <-makingWorkbook }()
	case <-r.ctx.Done():
		return nil, context.Cause(r.ctx)
	}
	results, err := r.allResults()
	if err != nil {
		return nil, err
	}
	scores, err := r.Scores()
	if err != nil {
		return nil, err
	}
	chart, err := r.Chart()
	if err != nil {
		return nil, err
	}
	book := newWorkbook(lang)
	book.addResults(results, r.service.Zone)
	book.addScores(scores)
	book.addChart(chart)
	return book.finish(text.WorkbookTitle.In(lang, r.Code))
}

func (r *Room) allResults() (all []store.RoomResult, err error) {
	for page, err := range r.Results() {
		if err != nil {
			return nil, err
		}
		all = append(all, page...)
		if len(all) > maxWorkbookRows {
			return nil, text.WorkbookTooLarge
		}
	}
	return all, nil
}

// column is how one column of a sheet looks.
type column struct {
	title  *text.Message
	width  float64
	format string // Excel's notation
}

const (
	wholeNumber   = "0"
	twoDecimals   = "0.00"
	threeDecimals = "0.000"
	// plainText keeps a name such as 0312 or 3-15 as it is, also when someone edits its cell.
	plainText   = "@"
	dateAndTime = "yyyy-mm-dd hh:mm:ss"
)

// workbook remembers its errors, so that making one reads as a list of steps.
type workbook struct {
	file *excelize.File
	lang text.Lang
	err  error
}

func newWorkbook(lang text.Lang) *workbook { return &workbook{file: excelize.NewFile(), lang: lang} }

func (b *workbook) note(err error) {
	if b.err == nil {
		b.err = err
	}
}

func (b *workbook) style(style excelize.Style) int {
	id, err := b.file.NewStyle(&style)
	b.note(err)
	return id
}

// addSheet adds a sheet that prints one page wide, with a heading that stays in view.
func (b *workbook) addSheet(title *text.Message, columns []column) (sheet string) {
	const a4 = 9
	sheet = title.In(b.lang)
	_, err := b.file.NewSheet(sheet)
	b.note(err)
	heading := b.style(excelize.Style{
		Font:      &excelize.Font{Bold: true},
		Fill:      excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"DDEBF7"}},
		Alignment: &excelize.Alignment{Horizontal: "center"},
	})
	for i, c := range columns {
		letter := string(rune('A' + i))
		style := excelize.Style{CustomNumFmt: &c.format}
		if c.format == plainText {
			style.Alignment = &excelize.Alignment{Horizontal: "left", Indent: 1}
		}
		b.note(b.file.SetColWidth(sheet, letter, letter, c.width))
		b.note(b.file.SetColStyle(sheet, letter, b.style(style)))
		b.note(b.file.SetCellStr(sheet, letter+"1", c.title.In(b.lang)))
		b.note(b.file.SetCellStyle(sheet, letter+"1", letter+"1", heading))
	}
	b.note(b.file.SetPanes(sheet, &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}))
	b.note(b.file.SetSheetProps(sheet, &excelize.SheetPropsOptions{FitToPage: new(true)}))
	b.note(b.file.SetPageLayout(sheet, &excelize.PageLayoutOptions{
		Size: new(a4), Orientation: new("landscape"), FitToWidth: new(1), FitToHeight: new(0),
	}))
	return sheet
}

// setRow fills a row, counted from the one below the heading. A string is never read as a formula.
func (b *workbook) setRow(sheet string, index int, cells ...any) {
	b.note(b.file.SetSheetRow(sheet, "A"+strconv.Itoa(index+2), &cells))
}

func (b *workbook) addResults(results []store.RoomResult, zone *time.Location) {
	sheet := b.addSheet(text.SheetResults, []column{
		{text.ColumnRound, 10, wholeNumber}, {text.ColumnMode, 10, plainText}, {text.ColumnLength, 10, wholeNumber},
		{text.ColumnRank, 9, wholeNumber}, {text.ColumnName, 26, plainText}, {text.ColumnResult, 12, plainText},
		{text.ColumnAttempts, 12, wholeNumber}, {text.ColumnSlips, 9, wholeNumber}, {text.ColumnNeeded, 19, wholeNumber},
		{text.ColumnSeconds, 12, threeDecimals}, {text.ColumnPoints, 10, wholeNumber}, {text.ColumnEndedAt, 21, dateAndTime},
		{text.ColumnNote, 9, plainText},
	})
	for i, r := range results {
		var needed, remark any // empty cells, which an average leaves out
		if r.Success {
			needed = view.Needed(r.Result)
		}
		if r.Bot {
			remark = text.MarkBot.In(b.lang)
		}
		b.setRow(sheet, i, r.Round, roundMode(r.Mode, b.lang), r.Length, r.Rank, r.Name, outcomeTitles[r.Outcome].In(b.lang),
			r.Attempts, r.Slips, needed, float64(r.Millis)/1000, r.Points, r.FinishedAt.In(zone).Truncate(time.Second), remark)
		b.restyle(sheet, "L", i)
	}
	b.note(b.file.AutoFilter(sheet, "A1:M"+strconv.Itoa(len(results)+1), nil))
}

// restyle gives a cell its column's format again, since a time brings one of its own.
func (b *workbook) restyle(sheet, letter string, index int) {
	style, err := b.file.GetColStyle(sheet, letter)
	b.note(err)
	cell := letter + strconv.Itoa(index+2)
	b.note(b.file.SetCellStyle(sheet, cell, cell, style))
}

func (b *workbook) addScores(scores []view.Score) {
	sheet := b.addSheet(text.SheetScores, []column{
		{text.ColumnRank, 9, wholeNumber}, {text.ColumnName, 26, plainText},
		{text.ColumnPoints, 10, wholeNumber}, {text.ColumnWins, 10, wholeNumber}, {text.ColumnRounds, 10, wholeNumber},
	})
	for i, s := range scores {
		b.setRow(sheet, i, s.Rank, s.Name, s.Points, s.Wins, s.Rounds)
	}
}

func (b *workbook) addChart(chart *view.Chart) {
	sheet := b.addSheet(text.SheetChart, []column{
		{text.ChartAttempts, 24, wholeNumber}, {text.ChartObserved, 16, wholeNumber}, {text.ColumnExpected, 16, twoDecimals},
	})
	for i, bin := range chart.Bins {
		b.setRow(sheet, i, bin.From, bin.Count, bin.Expected)
	}
	below := len(chart.Bins) + 1
	b.setRow(sheet, below, text.HistogramRest.In(b.lang, chart.Finished, chart.Unfinished))
	if chart.Finished == 0 {
		return
	}
	b.setRow(sheet, below+1, text.HistogramMeans.In(b.lang, chart.Mean, chart.ExpectedMean))
	b.setRow(sheet, below+2, text.ChartExpected.In(b.lang, chart.Length))

	series := func(letter, colour string) []excelize.ChartSeries {
		fill := excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}}
		return []excelize.ChartSeries{{
			Name:       fmt.Sprintf("'%s'!$%s$1", sheet, letter),
			Categories: fmt.Sprintf("'%s'!$A$2:$A$%d", sheet, below),
			Values:     fmt.Sprintf("'%s'!$%[2]s$2:$%[2]s$%[3]d", sheet, letter, below),
			Fill:       fill,
		}}
	}
	b.note(b.file.AddChart(sheet, "E2", &excelize.Chart{
		Type:       excelize.Col,
		Series:     append(series("B", "2F75B5"), series("C", "ED9B40")...),
		VaryColors: new(false),
		Dimension:  excelize.ChartDimension{Width: 720, Height: 400},
		Title:      chartTitle(text.ChartTitle.In(b.lang, chart.Length, chart.Rounds)),
		Legend:     excelize.ChartLegend{Position: "bottom"},
		XAxis:      excelize.ChartAxis{Title: chartTitle(text.ChartAttempts.In(b.lang))},
		YAxis:      excelize.ChartAxis{Title: chartTitle(text.ChartPeople.In(b.lang)), MajorGridLines: true},
	}))
}

func chartTitle(words string) excelize.ChartTitle {
	return excelize.ChartTitle{Paragraph: []excelize.RichTextRun{{Text: words}}}
}

func (b *workbook) finish(title string) ([]byte, error) {
	b.note(b.file.DeleteSheet(b.file.GetSheetName(0))) // the empty one that a new file has
	b.note(b.file.SetDocProps(&excelize.DocProperties{Title: title, Creator: "Glassbridge"}))
	var encoded bytes.Buffer
	b.note(b.file.Write(&encoded))
	return encoded.Bytes(), errors.Join(b.err, b.file.Close())
}
