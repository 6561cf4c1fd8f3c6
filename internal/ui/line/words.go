package line

import (
	"math"
	"slices"
	"strings"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/term"
	"glassbridge/session"
)

// newsPrefix starts every line that is not a reply to input.
const newsPrefix = "* "

// Words returns an event as line mode prints it, without the line ends around it.
// A Report, Data, a Menu and a Withdrawal have no words of their own, and those
// of a Replay are its title.
func Words(event model.Event, lang i18n.Lang) string { return wordsIn(event, lang, term.UTF8) }

// wordsIn is Words for a terminal whose encoding may make a letter wider.
func wordsIn(event model.Event, lang i18n.Lang, encoding term.Encoding) string {
	switch e := event.(type) {
	case model.Text:
		if e.Role == model.News || e.Role == model.Warning {
			return newsPrefix + strings.ReplaceAll(e.Text, "\n", "\n"+newsPrefix)
		}
		return e.Text
	case model.Question:
		return e.Text
	case model.Moved:
		return mapText(e.Steps)
	case model.Finished:
		return strings.Join(session.ResultLines(e.Game, session.Language(lang)), "\n")
	case model.Failure:
		return session.ErrorLine(e.Err, session.Language(lang))
	case model.ChatLine:
		return chatText(e)
	case model.Link:
		return strings.Join(slices.DeleteFunc([]string{e.Text, e.SSH, e.URL}, func(line string) bool { return line == "" }), "\n")
	case *model.Table:
		return strings.Join(TableLines(e, math.MaxInt, encoding), "\n")
	case *model.Chart:
		return strings.Join(chartLines(e, lang), "\n")
	case model.RoundChart:
		return wordsIn(model.Text{Role: model.News, Text: wordsIn(e.Chart, lang, encoding)}, lang, encoding)
	case *model.Replay:
		return e.Title
	}
	return ""
}

func mapText(steps []game.Step) string {
	rows := session.MapRows(steps)
	return rows[0] + "\n" + rows[1]
}

// chatText puts the name in angle brackets, which no name or server message has.
// So chat cannot be mistaken for the server's text.
func chatText(line model.ChatLine) string {
	name := line.Name
	if line.Watching {
		name = "~" + name
	}
	return newsPrefix + "<" + name + "> " + line.Text
}

// AttemptText returns one attempt of a replay, given its number from 1 and its last step.
func AttemptText(number int, last model.ReplayMove, lang i18n.Lang) string {
	return i18n.Attempt.In(lang, number, i18n.Stopwatch(last.Millis)) + "\n" + mapText(last.Game.Steps)
}
