package records

import (
	"bytes"
	"errors"
	"strconv"

	"github.com/xuri/excelize/v2"

	"glassbridge/internal/i18n"
)

// column is how one column of a sheet looks.
type column struct {
	title  *i18n.Message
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
	lang i18n.Lang
	err  error
}

func newWorkbook(lang i18n.Lang) *workbook { return &workbook{file: excelize.NewFile(), lang: lang} }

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

// addSheet adds a sheet with a heading that stays in view.
func (b *workbook) addSheet(title *i18n.Message, columns []column) (sheet string) {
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
		style := excelize.Style{CustomNumFmt: &c.format, Alignment: &excelize.Alignment{Horizontal: "center"}}
		b.note(b.file.SetColWidth(sheet, letter, letter, c.width))
		b.note(b.file.SetColStyle(sheet, letter, b.style(style)))
		b.note(b.file.SetCellStr(sheet, letter+"1", c.title.In(b.lang)))
		b.note(b.file.SetCellStyle(sheet, letter+"1", letter+"1", heading))
	}
	b.note(b.file.SetPanes(sheet, &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}))
	return sheet
}

// setRow fills a row, counted from the one below the heading. A string is never read as a formula.
func (b *workbook) setRow(sheet string, index int, cells ...any) {
	b.note(b.file.SetSheetRow(sheet, "A"+strconv.Itoa(index+2), &cells))
}

// setNote writes a sentence, which may run on over the cells beside it.
func (b *workbook) setNote(sheet string, index int, words string) {
	cell := "A" + strconv.Itoa(index+2)
	b.setRow(sheet, index, words)
	b.note(b.file.SetCellStyle(sheet, cell, cell, b.style(excelize.Style{Alignment: &excelize.Alignment{Horizontal: "left"}})))
}

// setUpPrinting fits a sheet to the width of A4, with the title and the heading on
// each page. It comes last, since a filter would undo it.
func (b *workbook) setUpPrinting(sheet, title string) {
	const a4 = 9
	b.note(b.file.SetSheetProps(sheet, &excelize.SheetPropsOptions{FitToPage: new(true)}))
	b.note(b.file.SetPageLayout(sheet, &excelize.PageLayoutOptions{
		Size: new(a4), Orientation: new("landscape"), FitToWidth: new(1), FitToHeight: new(0),
	}))
	b.note(b.file.SetHeaderFooter(sheet, &excelize.HeaderFooterOptions{OddHeader: "&L" + title + "&R&P / &N"}))
	b.note(b.file.SetDefinedName(&excelize.DefinedName{Name: "_xlnm.Print_Titles", RefersTo: "'" + sheet + "'!$1:$1", Scope: sheet}))
}

func (b *workbook) finish(title string) ([]byte, error) {
	b.note(b.file.DeleteSheet(b.file.GetSheetName(0))) // the empty one that a new file has
	for _, sheet := range b.file.GetSheetList() {
		b.setUpPrinting(sheet, title)
	}
	b.note(b.file.SetDocProps(&excelize.DocProperties{Title: title, Creator: "Glassbridge"}))
	var encoded bytes.Buffer
	b.note(b.file.Write(&encoded))
	return encoded.Bytes(), errors.Join(b.err, b.file.Close())
}
