package session

import (
	"io"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/view"
)

// Language selects the words of an OutputView.
type Language string

// The languages.
const (
	Korean  Language = "ko"
	English Language = "en"
)

// OutputView writes the game's text, with LF line ends and no escapes.
type OutputView struct {
	w    io.Writer
	lang i18n.Lang
}

// NewOutputView returns a view that writes Korean to w.
func NewOutputView(w io.Writer) *OutputView {
	return &OutputView{w: w, lang: i18n.Korean}
}

// SetLanguage changes the language of what is printed from now on.
func (v *OutputView) SetLanguage(lang Language) { v.lang = i18n.Lang(lang) }

// PrintStart prints the opening line.
func (v *OutputView) PrintStart() error {
	return v.print(view.Line(view.TitleEntry, i18n.Start.In(v.lang)))
}

// PrintPrompt prints an empty line and a question.
func (v *OutputView) PrintPrompt(prompt Prompt) error {
	return v.printQuestion(prompt.in(v.lang))
}

// PrintMap prints the two rows of an attempt.
func (v *OutputView) PrintMap(steps []game.Step) error {
	return v.print(view.Entry{Kind: view.MapEntry, Game: game.Status{Steps: steps}})
}

// PrintResult prints the closing block.
func (v *OutputView) PrintResult(status game.Status) error {
	outcome := i18n.Failure
	if status.State == game.Won {
		outcome = i18n.Success
	}
	block := "\n" + i18n.Final.In(v.lang) + "\n" + view.Map(status.Steps) + "\n" +
		i18n.Outcome.In(v.lang, outcome) + "\n" + i18n.Attempts.In(v.lang, status.Attempts) + "\n"
	return v.print(view.Entry{Kind: view.ResultEntry, Text: block, Game: status})
}

// PrintError prints one line that starts with "[ERROR] ".
func (v *OutputView) PrintError(err error) error {
	return v.print(view.Error(err, v.lang))
}

func (v *OutputView) printQuestion(question string) error {
	return v.print(view.Entry{Kind: view.PromptEntry, Text: question})
}

// print gives a writer that wants it the value beside the words.
func (v *OutputView) print(entry view.Entry) error {
	if w, ok := v.w.(view.Writer); ok {
		return w.Put(entry)
	}
	_, err := io.WriteString(v.w, entry.Words(view.AnyWidth))
	return err
}
