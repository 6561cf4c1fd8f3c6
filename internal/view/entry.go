package view

import (
	"math"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/ui/term"
)

// Kind is the role of an entry. Line mode prints entries in order; other faces
// give each kind its own place.
type Kind uint8

// The kinds.
const (
	TitleEntry      Kind = iota + 1 // the opening line
	WelcomeEntry                    // what a person is told on arrival, and a script is not
	MessageEntry                    // the host's message of the day
	PromptEntry                     // a question
	MapEntry                        // the two rows of Game's attempt
	ResultEntry                     // Game's closing block
	DetailsEntry                    // slips, time or rank, for a person, after a closing block
	ErrorEntry                      // an [ERROR] line
	FailureEntry                    // the [ERROR] line of the command that a session was opened with
	ReportEntry                     // what a command answered; one that ends no line goes on in the next
	TableEntry                      // Table, as a command's answer
	ChartEntry                      // Chart, as a command's answer
	FileEntry                       // bytes that only a pipe can take
	ShareEntry                      // lines to paste into a chat
	LinkEntry                       // Link, and the words that go with it
	ReplayEntry                     // Replay's title; its attempts follow as narration
	AttemptEntry                    // Game's attempt, in a replay
	NewsEntry                       // a line that no input asked for
	ChatEntry                       // news in another player's words
	WarningEntry                    // news that the next key answers
	SecretEntry                     // a line that the people around the player must not see
	WithdrawalEntry                 // a NewsKeeper's own note of Withdraw, in order with the news; Text is the name
)

// Entry is a piece of a session's output.
type Entry struct {
	Kind Kind
	Lang i18n.Lang
	// Text is line mode's words, with their line ends. Words makes those of a
	// table or a chart, which depend on the width, and those of a map and the
	// lines around a question, which most faces would throw away at every move.
	Text string
	// Narration marks what the State shows too. A face that draws the State leaves it out.
	Narration bool
	// Unasked marks a secret or a chart that arrives as news.
	Unasked bool

	Prompt Prompt // which question a PromptEntry asks
	Err    error  // what an error, or the news that a session ends, is about
	Game   game.Status
	Table  *Table
	Chart  *Chart
	Replay *Replay
	Link   *Link
}

// Line returns an entry of one kind whose text is words and a line end.
func Line(kind Kind, words string) Entry { return Entry{Kind: kind, Text: words + "\n"} }

// News returns a line that no input asked for.
func News(words string) Entry { return Line(NewsEntry, newsPrefix+words) }

const newsPrefix = "* "

// Error returns the line that tells a player of err.
func Error(err error, lang i18n.Lang) Entry {
	words, _ := i18n.Describe(err, lang)
	return Entry{Kind: ErrorEntry, Text: "[ERROR] " + words + "\n", Err: err}
}

// Narrated returns e as narration.
func (e Entry) Narrated() Entry {
	e.Narration = true
	return e
}

// AnyWidth is the width of a face that has no window.
const AnyWidth = math.MaxInt

// Words returns the entry as text with its line ends, fitted to a width where it can be.
func (e Entry) Words(width int) string { return e.WordsIn(width, term.UTF8) }

// WordsIn is Words for a terminal whose encoding may give a letter more cells.
func (e Entry) WordsIn(width int, encoding term.Encoding) string {
	var lines []string
	switch {
	case e.Kind == MapEntry:
		return Map(e.Game.Steps)
	case e.Kind == PromptEntry:
		return "\n" + e.Text + "\n"
	case e.Table != nil:
		lines = e.Table.Lines(width, encoding)
	case e.Chart != nil:
		lines = e.Chart.Lines(e.Lang, min(width, textChartWidth), len(e.Chart.Bins)+chartCaptionRows)
	default:
		return e.Text
	}
	var words []byte
	for _, line := range lines {
		if e.Unasked {
			words = append(words, newsPrefix...)
		}
		words = append(words, line...)
		words = append(words, '\n')
	}
	return string(words)
}

// DescribeStep says the last of some steps in a sentence, for someone who cannot see a map.
func DescribeStep(steps []game.Step, lang i18n.Lang) string {
	step := steps[len(steps)-1]
	lane := i18n.UpperLane
	if step.Side == game.Down {
		lane = i18n.LowerLane
	}
	if step.Held {
		return i18n.PaneHeld.In(lang, len(steps), lane)
	}
	return i18n.PaneBroke.In(lang, len(steps), lane)
}
