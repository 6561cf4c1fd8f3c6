package model

import (
	"time"

	"glassbridge/game"
	"glassbridge/internal/i18n"
)

// Session is one connection's state machine, as a UI uses it. Only the UI's
// goroutine may call it. The UI calls Update at the start, after each Do, and
// whenever the session wakes it.
type Session interface {
	// Parse reads a typed line: an answer to the prompt, or a /command. It changes nothing.
	Parse(line string) Action
	// Complete returns the lines that the beginning of a command could become.
	Complete(line string) []string
	// Do applies an action. If it is refused, the next Update has a Failure.
	Do(Action)
	// Update returns the state, and the events since the last call.
	Update() Update
	// Menu returns all else that can be done now, beside the state's offers.
	Menu() []Offer
	// Touch notes input that makes no action, so that the player does not count as idle.
	Touch()
}

// Device is what a session is shown on.
type Device uint8

// The devices.
const (
	Pipe      Device = iota // a script, or a client that edits lines by itself
	Teletype                // a terminal that cannot move its cursor
	Display                 // a terminal that can show the screen
	Browser                 // a page, or a bot on the socket
	Projector               // a page that only watches
)

// Update is what a UI shows. The session never changes one that it has returned.
type Update struct {
	State  State
	Events []Event
	// More says that the next Update follows without input, though it may wait for the disk.
	// The UI shows this one and gets the next before it sends another action.
	More bool
	// Ended says that the session is over, and the UI must close it.
	Ended bool
}

// Prompt is the question that the session asks.
type Prompt string

// The prompts.
const (
	NoPrompt     Prompt = ""
	LengthPrompt Prompt = "length"
	MovePrompt   Prompt = "move"
	RetryPrompt  Prompt = "retry"
	AgainPrompt  Prompt = "again"
	NamePrompt   Prompt = "name"
)

// State is all that a UI needs to draw a session. Its text is in Lang. It holds
// no unplayed pane and nobody else's secret, so all of it may go to the client.
type State struct {
	Now      time.Time // on the server's clock, against which the other times are read
	Lang     i18n.Lang
	Player   Player
	Settings Settings

	Prompt   Prompt
	Question string // the prompt in the console game's words
	Hint     string // stands beside the prompt
	Title    string // of the game or the room, if it has one

	Home    *Home    // at a server's length prompt; it may follow the prompt by an Update
	Game    *Game    // the game being played, or that Summary is about
	Summary *Summary // while a finished game's result stands
	Room    *Room    // in a room or a ghost race

	Notices []Notice
	// Offers is what fits the moment, each group in the order to show it. Session.Menu has the rest.
	Offers []Offer
	// Back is what a new session does to return to this place. Its Action is nil if there is none.
	Back Offer
}

// Player is who uses a session.
type Player struct {
	Name  string `json:"name"` // in a room, their participant's; empty in a local game
	Guest bool   `json:"guest"`
	Bot   bool   `json:"bot"`
}

// Settings is how a player wants a terminal to look.
type Settings struct {
	View             View
	CP949, Animation bool
}

// View is which of a terminal's UIs is in use.
type View uint8

// The views.
const (
	LineView View = iota + 1
	PlainView
	ScreenView
)

// Game is a game as its player sees it. In a relay it is the team's, and in
// survival its steps are the crowd's path.
type Game struct {
	game.Status
	ID   string
	Mode Mode
	// ClockStart is when the clock started, while a timed game runs. Otherwise it is zero.
	ClockStart time.Time
}

// Summary is what is shown of a finished game.
type Summary struct {
	Lines   []string `json:"lines"`   // the console game's result
	Details []string `json:"details"` // slips, time, rank and the like
	ID      string   `json:"id"`      // set if anyone can replay the game
	Share   string   `json:"share"`   // text to paste, or empty
}

// DailyState says how far a player is with today's ranked run.
type DailyState string

// The states of a daily. A guest's is always open.
const (
	DailyOpen    DailyState = "open"
	DailyStarted DailyState = "started"
	DailyDone    DailyState = "done"
)

// Home is the first screen's news. The session renews it at midnight.
type Home struct {
	Returning  bool       `json:"returning"` // the player has records
	Named      bool       `json:"named"`     // their name is not a generated one
	Unfinished bool       `json:"unfinished"`
	Streak     int        `json:"streak"`
	Daily      DailyState `json:"daily"`
	DailyID    string     `json:"-"`      // today's ranked run, once it is finished
	Leader     *Leader    `json:"leader"` // nil until someone has crossed today
	Online     int        `json:"online"`
	NextDaily  time.Time  `json:"-"`
	// News has the streak, the leader and the like as short lines of text.
	News []string `json:"news"`
}

// Leader is today's best crossing of the daily.
type Leader struct {
	Name   string `json:"name"`
	ID     string `json:"id"`
	Slips  int    `json:"slips"`
	Millis int64  `json:"millis"`
}

// NoticeKind says what a notice is about. A state has at most one of each kind.
type NoticeKind string

// The kinds of notice.
const (
	MessageOfTheDay NoticeKind = "motd"
	Announcement    NoticeKind = "announcement"
	ServerStopping  NoticeKind = "stopping"
	IdleWarning     NoticeKind = "idle"
	RivalWaiting    NoticeKind = "rival"   // someone has come to the public race
	TakenOver       NoticeKind = "taken"   // another connection has the game or the seat
	KickedOut       NoticeKind = "kicked"  // the host removed the player
	DeadEnd         NoticeKind = "deadend" // a room is locked, has ended or does not exist
	Tip             NoticeKind = "tip"
)

// Notice is a message that stays for as long as it is true, or until it is dismissed.
type Notice struct {
	Kind   NoticeKind
	Text   string
	Offers []Offer // what can be done about it
}

// Group says where a UI puts an offer.
type Group string

// The groups. The first two are always in view, and the others belong in a menu.
const (
	AnswerGroup   Group = "answer" // to the prompt: up, down, wait, retry, give up
	MainGroup     Group = "main"   // what fits the moment; on the first screen, the ways to play
	PlayGroup     Group = "play"
	RoomGroup     Group = "room"
	HostGroup     Group = "host"
	RecordsGroup  Group = "records"
	AccountGroup  Group = "account"
	SettingsGroup Group = "settings"
)

// Offer is an action that the session would accept now.
type Offer struct {
	Action Action
	Group  Group
	Label  string
	Detail string // a second line, or empty
	// Command is the line that does the same when typed, such as "U" or "/daily".
	// A word in capitals stands for what Ask asks for. A few actions have no command.
	Command string
	// Default marks what Enter does on an empty line. At most one offer of a state has it.
	Default bool
	// Ask, if set, asks for the text that Fill puts into the action.
	Ask string
	// Confirm, if set, says what would be lost or started. The UI acts only after a yes.
	Confirm string
}

// Fill completes the action of an offer that asks for text.
func Fill(a Action, text string) Action {
	switch a := a.(type) {
	case JoinRoom:
		if a.Code == "" {
			a.Code = text
		} else {
			a.Name = text
		}
		return a
	case Say:
		return Say{Text: text}
	case SetName:
		return SetName{Name: text}
	case Rename:
		a.Name = text
		return a
	case UseLink:
		a.Code = text
		return a
	case Forget:
		return Forget{Name: text}
	}
	return a
}

// EndReason says why a session ended.
type EndReason string

// The reasons.
const (
	EndQuit    EndReason = "quit"
	EndStopped EndReason = "stopped"
	EndBusy    EndReason = "busy"
	EndIdle    EndReason = "idle"
	EndBanned  EndReason = "banned"
	EndClosed  EndReason = "closed"
)

// End is a session's last output.
type End struct {
	Lang   i18n.Lang
	Reason EndReason
	Text   string // the reason in words
	Status int    // the exit status
	// Scrollback is the last result and its share text, for a screen to leave behind.
	Scrollback []Event
	// Events say why the session ended, and how to come back.
	Events []Event
}
