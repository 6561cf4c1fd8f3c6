package session

import (
	"strings"

	"glassbridge/game"
	"glassbridge/internal/i18n"
)

// Prompt is one of the game's questions.
type Prompt int

// The questions. The zero Prompt is none of them.
const (
	LengthPrompt Prompt = iota + 1
	MovePrompt
	RetryPrompt
)

// PromptFor returns the question that a started game asks, if it is not over.
func PromptFor(status game.Status) Prompt {
	switch status.State {
	case game.Crossing:
		return MovePrompt
	case game.Fallen:
		return RetryPrompt
	default:
		return 0
	}
}

var questions = map[Prompt]*i18n.Message{LengthPrompt: i18n.AskLength, MovePrompt: i18n.AskMove, RetryPrompt: i18n.AskRetry}

// MapRows returns the upper and the lower row of an attempt's map.
func MapRows(steps []game.Step) [2]string {
	return [2]string{mapRow(steps, game.Up), mapRow(steps, game.Down)}
}

func mapRow(steps []game.Step, lane game.Side) string {
	marks := make([]string, len(steps))
	for i, step := range steps {
		switch {
		case step.Side != lane:
			marks[i] = " "
		case step.Held:
			marks[i] = "O"
		default:
			marks[i] = "X"
		}
	}
	return "[ " + strings.Join(marks, " | ") + " ]"
}

// ResultLines returns a finished game's result: a heading, the last map, the outcome and the attempts.
func ResultLines(status game.Status, language Language) []string {
	lang := i18n.Lang(language)
	outcome := i18n.Failure
	if status.State == game.Won {
		outcome = i18n.Success
	}
	rows := MapRows(status.Steps)
	return []string{i18n.Final.In(lang), rows[0], rows[1], "", i18n.Outcome.In(lang, outcome), i18n.Attempts.In(lang, status.Attempts)}
}

// ErrorLine returns the line that tells a player of an error.
func ErrorLine(err error, lang Language) string {
	words, _ := i18n.Describe(err, i18n.Lang(lang))
	return "[ERROR] " + words
}
