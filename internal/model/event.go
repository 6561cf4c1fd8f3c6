package model

import (
	"encoding/json"
	"iter"

	"glassbridge/game"
)

// Event is a piece of a session's output, in the session's language. Line mode
// prints every event. A UI that draws the State needs only Failure, Report, and
// Text that is not narration.
type Event interface{ isEvent() }

// Role says what a Text is.
type Role string

// The roles.
const (
	Opening Role = "title"   // the game's first line
	Welcome Role = "welcome" // for a person on arrival, and not for a script
	Motd    Role = "message" // the host's message of the day
	Details Role = "details" // for a person, after a result
	Reply   Role = "report"  // the answer to an action
	Share   Role = "share"   // lines to paste
	News    Role = "news"    // no input asked for it
	Warning Role = "warning" // the idle warning
	Private Role = "secret"  // a reply that the people around the player must not see
)

// Text is a message of one or more lines, without a final line end.
type Text struct {
	Role Role
	Text string
	// Narration marks a text that only line UIs need, because the State already shows it.
	Narration bool
	// Notice is the kind of the notice that the text announces, if it does.
	Notice NoticeKind
}

// ReplyText returns a text that answers an action.
func ReplyText(text string) Text { return Text{Role: Reply, Text: text} }

// Question asks a prompt, or repeats it.
type Question struct {
	Prompt Prompt
	Text   string
}

// Moved is an attempt's map, after a step.
type Moved struct {
	Steps []game.Step
	// Described says that the next event puts the step into words.
	Described bool
}

// Finished is a game's result.
type Finished struct{ Game game.Status }

// Failure says why an action was refused, or why the session ends.
type Failure struct {
	Err  error
	Text string
	// Answer marks a wrong answer to the prompt.
	Answer bool
	// Opening marks the failure of the command that the session was opened with.
	Opening bool
	// Narration marks a failure that the State shows as a notice.
	Narration bool
}

// Withdrawal says that someone was kicked, muted or renamed, so that earlier news should leave the view.
type Withdrawal struct{}

// RoundChart is a class's chart as news, when a round has ended. The State shows it too.
type RoundChart struct{ Chart *Chart }

// Report is the answer to an action that asks for something. Its events are made
// as they are read, so a long one is never held in memory. A UI may stop early.
type Report struct {
	Action Action // sending it again refreshes the report
	Title  string // for a window; line mode does not print it
	Events iter.Seq[Event]
}

// Stream is the events of a report. An error is its last item.
type Stream iter.Seq2[Event, error]

// StreamOf returns a stream of the given events.
func StreamOf(events ...Event) Stream {
	return func(yield func(Event, error) bool) {
		for _, event := range events {
			if !yield(event, nil) {
				return
			}
		}
	}
}

// Data is a part of a report in JSON, CSV or XLSX. A text format's last part ends its line.
type Data struct {
	Format Format
	Bytes  []byte
}

// JSONLine returns a report that is a value as one line of JSON.
func JSONLine[T any](value T) (Stream, error) {
	line, err := json.Marshal(value)
	return StreamOf(Data{Format: JSON, Bytes: append(line, '\n')}), err
}

// Menu is what can be done next with a report, such as the other periods of a leaderboard.
type Menu struct{ Offers []Offer }

// Link is a code that links another device, and the ways to use it.
type Link struct {
	Text string // says what to do with it
	Code string
	URL  string // empty if the server has no pages
	SSH  string // empty if it has no SSH
}

// Replay is a finished game, to be played back.
type Replay struct {
	Result
	Title   string
	ID      string
	Name    string
	Mode    Mode
	CanRace bool // it can be a ghost
	Moves   []ReplayMove
}

// ReplayMove is an input, its time from the start, and the game just after it.
type ReplayMove struct {
	Input  Input
	Millis int64
	Game   game.Status
}

// LastSteps returns the step that ended each attempt.
func (r *Replay) LastSteps() (last []ReplayMove) {
	for _, move := range r.Moves {
		if move.Input.Step() {
			last = append(last[:move.Game.Attempts-1], move)
		}
	}
	return last
}

func (Text) isEvent()       {}
func (Question) isEvent()   {}
func (Moved) isEvent()      {}
func (Finished) isEvent()   {}
func (Failure) isEvent()    {}
func (ChatLine) isEvent()   {}
func (Withdrawal) isEvent() {}
func (RoundChart) isEvent() {}
func (Report) isEvent()     {}
func (Data) isEvent()       {}
func (Menu) isEvent()       {}
func (Link) isEvent()       {}
func (*Table) isEvent()     {}
func (*Chart) isEvent()     {}
func (*Replay) isEvent()    {}
