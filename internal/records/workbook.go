package records

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/xuri/excelize/v2"

	"glassbridge/internal/i18n"
	"glassbridge/internal/store"
	"glassbridge/internal/view"
)

// maxWorkbookRows is a hundred rounds of a full room. A workbook is made in
// memory, so past this only the CSV is offered.
const maxWorkbookRows = 20_000

// makingWorkbook lets one workbook be made at a time, so that downloads take one core at most.
var makingWorkbook = make(chan struct{}, 1)

// Workbook returns an Excel file with a sheet each for the results, the scores and the chart.
func (r *Room) Workbook(lang i18n.Lang) ([]byte, error) {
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
	return book.finish(i18n.WorkbookTitle.In(lang, r.Code))
}

func (r *Room) allResults() (all []store.RoomResult, err error) {
	for page, err := range r.Results() {
		if err != nil {
			return nil, err
		}
		all = append(all, page...)
		if len(all) > maxWorkbookRows {
			return nil, i18n.WorkbookTooLarge
		}
	}
	return all, nil
}

func (b *workbook) addResults(results []store.RoomResult, zone *time.Location) {
	sheet := b.addSheet(i18n.SheetResults, []column{
		{i18n.ColumnRound, 10, wholeNumber}, {i18n.ColumnMode, 10, plainText}, {i18n.ColumnLength, 10, wholeNumber},
		{i18n.ColumnRank, 9, wholeNumber}, {i18n.ColumnName, 26, plainText}, {i18n.ColumnResult, 12, plainText},
		{i18n.ColumnAttempts, 12, wholeNumber}, {i18n.ColumnSlips, 9, wholeNumber}, {i18n.ColumnNeeded, 19, wholeNumber},
		{i18n.ColumnSeconds, 12, threeDecimals}, {i18n.ColumnPoints, 10, wholeNumber}, {i18n.ColumnEndedAt, 21, dateAndTime},
		{i18n.ColumnNote, 9, plainText},
	})
	for i, r := range results {
		var needed, remark any // empty cells, which an average leaves out
		if r.Success {
			needed = view.Needed(r.Result)
		}
		if r.Bot {
			remark = i18n.MarkBot.In(b.lang)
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
	sheet := b.addSheet(i18n.SheetScores, []column{
		{i18n.ColumnRank, 9, wholeNumber}, {i18n.ColumnName, 26, plainText},
		{i18n.ColumnPoints, 10, wholeNumber}, {i18n.ColumnWins, 10, wholeNumber}, {i18n.ColumnRounds, 10, wholeNumber},
	})
	for i, s := range scores {
		b.setRow(sheet, i, s.Rank, s.Name, s.Points, s.Wins, s.Rounds)
	}
}

func (b *workbook) addChart(chart *view.Chart) {
	sheet := b.addSheet(i18n.SheetChart, []column{
		{i18n.ChartAttempts, 24, wholeNumber}, {i18n.ChartObserved, 16, wholeNumber}, {i18n.ColumnExpected, 16, twoDecimals},
	})
	for i, bin := range chart.Bins {
		b.setRow(sheet, i, bin.From, bin.Count, bin.Expected)
	}
	below := len(chart.Bins) + 1
	b.setNote(sheet, below, i18n.HistogramRest.In(b.lang, chart.Finished, chart.Unfinished))
	if chart.Finished == 0 {
		return
	}
	b.setNote(sheet, below+1, i18n.HistogramMeans.In(b.lang, chart.Mean, chart.ExpectedMean))
	b.setNote(sheet, below+2, i18n.ChartExpected.In(b.lang, chart.Length))

	series := func(letter, colour string) []excelize.ChartSeries {
		fill := excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}}
		return []excelize.ChartSeries{{
			Name:       fmt.Sprintf("'%s'!$%s$1", sheet, letter),
			Categories: fmt.Sprintf("'%s'!$A$2:$A$%d", sheet, below),
			Values:     fmt.Sprintf("'%s'!$%[2]s$2:$%[2]s$%[3]d", sheet, letter, below),
			Fill:       fill,
		}}
	}
	labels := excelize.Font{Color: "000000", Size: 10}
	b.note(b.file.AddChart(sheet, "E2", &excelize.Chart{
		Type:       excelize.Col,
		Series:     append(series("B", "2F75B5"), series("C", "ED9B40")...),
		VaryColors: new(false),
		Dimension:  excelize.ChartDimension{Width: 720, Height: 400},
		Title:      chartTitle(i18n.ChartTitle.In(b.lang, chart.Length, chart.Rounds)),
		Legend:     excelize.ChartLegend{Position: "bottom"},
		XAxis:      excelize.ChartAxis{Font: labels, Title: chartTitle(i18n.ChartAttempts.In(b.lang))},
		YAxis:      excelize.ChartAxis{Font: labels, Title: chartTitle(i18n.ChartPeople.In(b.lang)), MajorGridLines: true},
	}))
}

func chartTitle(words string) excelize.ChartTitle {
	return excelize.ChartTitle{Paragraph: []excelize.RichTextRun{{Text: words}}}
}
