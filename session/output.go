package session

import (
	"io"
	"strings"

	"glassbridge/game"
	"glassbridge/internal/i18n"
)

// Language is a language tag, such as "ko".
type Language string

// The languages of the console game's specification.
const (
	Korean  Language = "ko"
	English Language = "en"
)

// OutputView writes the game's text, with LF line ends and no escapes.
type OutputView struct {
	w    io.Writer
	lang Language
}

// NewOutputView returns a view that writes Korean to w.
func NewOutputView(w io.Writer) *OutputView { return &OutputView{w: w, lang: Korean} }

// SetLanguage changes the language of what is printed from now on.
func (v *OutputView) SetLanguage(lang Language) { v.lang = lang }

// PrintStart prints the opening line.
func (v *OutputView) PrintStart() error { return v.PrintLines(i18n.Start.In(i18n.Lang(v.lang))) }

// PrintQuestion prints an empty line and a question.
func (v *OutputView) PrintQuestion(question string) error { return v.PrintLines("", question) }

// PrintMap prints the two rows of an attempt.
func (v *OutputView) PrintMap(steps []game.Step) error {
	rows := MapRows(steps)
	return v.PrintLines(rows[:]...)
}

// PrintResult prints an empty line and a finished game's result.
func (v *OutputView) PrintResult(status game.Status) error {
	return v.PrintLines(append([]string{""}, ResultLines(status, v.lang)...)...)
}

// PrintError prints one line that starts with "[ERROR] ".
func (v *OutputView) PrintError(err error) error { return v.PrintLines(ErrorLine(err, v.lang)) }

// PrintLines prints each line as it is.
func (v *OutputView) PrintLines(lines ...string) error {
	_, err := io.WriteString(v.w, strings.Join(lines, "\n")+"\n")
	return err
}
