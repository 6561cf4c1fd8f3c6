package session

import (
	"io"
	"strings"

	"glassbridge/game"
	"glassbridge/internal/text"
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
	lang text.Lang
}

// NewOutputView returns a view that writes Korean to w.
func NewOutputView(w io.Writer) *OutputView {
	return &OutputView{w: w, lang: text.Korean}
}

// SetLanguage changes the language of what is printed from now on.
func (v *OutputView) SetLanguage(lang Language) { v.lang = text.Lang(lang) }

// PrintStart prints the opening line.
func (v *OutputView) PrintStart() error {
	return v.print(text.PartTitle, text.Start.In(v.lang)+"\n")
}

// PrintPrompt prints an empty line and a question.
func (v *OutputView) PrintPrompt(prompt Prompt) error {
	return v.printQuestion(prompt.in(v.lang))
}

// PrintMap prints the two rows of an attempt.
func (v *OutputView) PrintMap(steps []game.Step) error {
	return v.print(text.PartMap, drawMap(steps))
}

// PrintResult prints the closing block.
func (v *OutputView) PrintResult(status game.Status) error {
	outcome := text.Failure
	if status.State == game.Won {
		outcome = text.Success
	}
	return v.print(text.PartResult, "\n"+text.Final.In(v.lang)+"\n"+drawMap(status.Steps)+"\n"+
		text.Outcome.In(v.lang, outcome)+"\n"+text.Attempts.In(v.lang, status.Attempts)+"\n")
}

// PrintError prints one line that starts with "[ERROR] ".
func (v *OutputView) PrintError(err error) error {
	words, _ := text.Describe(err, v.lang)
	return v.print(text.PartError, "[ERROR] "+words+"\n")
}

func (v *OutputView) printQuestion(question string) error {
	return v.print(text.PartPrompt, "\n"+question+"\n")
}

func (v *OutputView) print(part text.Part, s string) error {
	if w, ok := v.w.(text.PartWriter); ok {
		return w.WritePart(part, s)
	}
	_, err := io.WriteString(v.w, s)
	return err
}

func drawMap(steps []game.Step) string {
	return drawLane(steps, game.Up) + drawLane(steps, game.Down)
}

func drawLane(steps []game.Step, lane game.Side) string {
	panes := make([]string, 0, game.MaxSize)
	for _, step := range steps {
		panes = append(panes, drawPane(step, lane))
	}
	return "[ " + strings.Join(panes, " | ") + " ]\n"
}

func drawPane(step game.Step, lane game.Side) string {
	if step.Side != lane {
		return " "
	}
	if step.Held {
		return "O"
	}
	return "X"
}
