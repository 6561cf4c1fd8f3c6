package model

import (
	"time"

	"glassbridge/game"
	"glassbridge/internal/i18n"
)

// Action is something that a player asks for. A key, a tap, a typed line and an
// ssh command all become one. Every action is a comparable struct of this file.
type Action interface{ isAction() }

type action struct{}

func (action) isAction() {}

// Format is the form of a report.
type Format string

// The formats. The zero Format is for people.
const (
	JSON Format = "json"
	CSV  Format = "csv"
	XLSX Format = "xlsx"
)

// Period is the days that a leaderboard covers.
type Period string

// The periods.
const (
	Today     Period = "today"
	Yesterday Period = "yesterday"
	Week      Period = "week"
	AllTime   Period = "all"
)

// Who picks a participant of a room: by ID in an offer, and by name in a typed command.
type Who struct {
	ID   ParticipantID `json:"id,omitempty"`
	Name string        `json:"name,omitempty"`
}

// Playing.
type (
	// NewGame starts a solo game on a random bridge.
	NewGame struct {
		action
		Length int
	}
	// Step steps on a pane.
	Step struct {
		action
		Side game.Side
	}
	// Wait lets the others step in a beat of survival.
	Wait struct{ action }
	// Retry starts the same bridge again after a fall.
	Retry struct{ action }
	// GiveUp ends the game after a fall.
	GiveUp struct{ action }
	// PlayDaily starts or continues the ranked run, or practice if that has been played.
	// With a Day that is no longer today, it starts nothing.
	PlayDaily struct {
		action
		Day Day
	}
	// PlayPractice starts a run like the daily that is never ranked.
	PlayPractice struct{ action }
	// RaceGhosts races a finished game, or with no ID some near the player's pace.
	RaceGhosts struct {
		action
		ID string
	}
	// Resume returns to a game or its result, or with no ID to the latest game or seat.
	Resume struct {
		action
		ID string
	}
	// GoHome returns to the length prompt. An unfinished game or a seat is kept.
	GoHome struct{ action }
)

// Entering and leaving rooms.
type (
	// JoinPublic joins the public room of a mode.
	JoinPublic struct {
		action
		Mode Mode
	}
	// OpenRoom opens a private room. A Length of 0 is the default.
	OpenRoom struct {
		action
		Mode   Mode
		Length int
	}
	// JoinRoom enters a room by its code or its host code.
	JoinRoom struct {
		action
		Code      string
		Name, PIN string
		Watch     bool
		// AskWho makes a class ask a returning device who is using it.
		AskWho bool
	}
	// LeaveRoom gives up the seat. The participant and their results stay.
	LeaveRoom struct{ action }
	// Say sends a line of chat.
	Say struct {
		action
		Text string
	}
)

// Hosting a room.
type (
	// StartRound starts the next round.
	StartRound struct{ action }
	// StopRound ends the round or its countdown.
	StopRound struct{ action }
	// SetPlan sets the next rounds. A Length of 0 keeps the present one.
	SetPlan struct {
		action
		Mode   Mode
		Length int
	}
	// SetLock keeps out, or lets in, those who have never been in the room.
	SetLock struct {
		action
		On bool
	}
	// SetChat lets everyone chat, or only the host.
	SetChat struct {
		action
		On bool
	}
	// SetMute keeps a participant from chatting, or allows it again.
	SetMute struct {
		action
		Who Who
		On  bool
	}
	// Kick removes a participant and hides their name.
	Kick struct {
		action
		Who Who
	}
	// Readmit undoes a kick, or with the zero Who all kicks.
	Readmit struct {
		action
		Who Who
	}
	// Rename renames a participant. With Merge, they are merged with the participant who has that name.
	Rename struct {
		action
		Who   Who
		Name  string
		Merge bool
	}
	// ErasePerson deletes a participant's results.
	ErasePerson struct {
		action
		Who Who
	}
	// EraseRound deletes a round's results.
	EraseRound struct {
		action
		Round int
	}
	// EraseRoom deletes all results of a room, which may be closed.
	EraseRoom struct {
		action
		Code string
	}
	// Finale crowns the champion by the totals.
	Finale struct{ action }
)

// Reports. An empty Code is the room that the player is in.
type (
	// ShowHelp lists the commands that fit the moment, "all" of them, or explains one.
	ShowHelp struct {
		action
		Topic string
	}
	// ShowOnline counts who is connected.
	ShowOnline struct {
		action
		Format Format
	}
	// ShowProfile shows the player's totals.
	ShowProfile struct {
		action
		Format Format
	}
	// ShowTop shows a leaderboard of the daily.
	ShowTop struct {
		action
		Period Period
		Bots   bool
		Format Format
	}
	// ShowHistory lists the player's finished games.
	ShowHistory struct {
		action
		All    bool
		Format Format
	}
	// ShowReplay plays back a finished game, or with no ID the player's latest.
	ShowReplay struct {
		action
		ID     string
		Format Format
	}
	// ShowShare gives the text that shares a finished game, or with no ID the player's latest.
	ShowShare struct {
		action
		ID string
	}
	// ShowRoom describes the room and its players.
	ShowRoom struct {
		action
		Format Format
	}
	// ShowPeople lists a room's participants, or one, with what the host can do to each.
	ShowPeople struct {
		action
		Only ParticipantID
	}
	// ShowResults lists a room's results.
	ShowResults struct {
		action
		Code   string
		Format Format
	}
	// ShowScores lists a room's totals.
	ShowScores struct {
		action
		Code   string
		Format Format
	}
	// ShowChart shows the chart of a room's class rounds of one length, or with 0 the latest.
	ShowChart struct {
		action
		Code   string
		Length int
		Format Format
	}
	// ShowRooms lists the rooms that the player opened.
	ShowRooms struct {
		action
		Format Format
	}
	// ShowDevices lists the player's keys and browsers.
	ShowDevices struct {
		action
		Format Format
	}
)

// The account and its settings.
type (
	// SetName sets the player's name. In a room it names their participant.
	SetName struct {
		action
		Name string
	}
	// OfferLink makes a code that links another device.
	OfferLink struct {
		action
		Format Format
	}
	// UseLink links this device to the player who made a code.
	UseLink struct {
		action
		Code  string
		Merge bool
	}
	// Unlink removes a device.
	Unlink struct {
		action
		ID string
	}
	// SetBot marks the player's next games as a bot's.
	SetBot struct {
		action
		On bool
	}
	// Forget deletes the player's data. Name is their own, to confirm.
	Forget struct {
		action
		Name string
	}
	// SetLanguage switches the language.
	SetLanguage struct {
		action
		Lang i18n.Lang
	}
	// SetPlain switches a terminal between plain mode and the screen.
	SetPlain struct {
		action
		On bool
	}
	// SetCP949 switches a terminal between CP949 and UTF-8.
	SetCP949 struct {
		action
		On bool
	}
	// SetAnimation turns the screen's animation on or off.
	SetAnimation struct {
		action
		On bool
	}
	// Dismiss takes down a notice.
	Dismiss struct {
		action
		Kind NoticeKind
	}
	// Quit ends the session.
	Quit struct{ action }
)

// Actions that only the server's own code makes.
type (
	// Invalid is input that could not be read. Answer is set if it was meant for the prompt.
	Invalid struct {
		action
		Err    error
		Answer bool
	}
	// Recap asks for events that describe the state, after a change of UI.
	Recap struct{ action }
	// Administer is an administrator's command, such as "ban", with its arguments.
	Administer struct {
		action
		Command      string
		Target, Text string
		Duration     time.Duration
		Recent       bool
		Format       Format
	}
)

// ClientActions returns a zero value of each action that a client may send.
func ClientActions() []Action {
	return []Action{
		NewGame{}, Step{}, Wait{}, Retry{}, GiveUp{}, PlayDaily{}, PlayPractice{}, RaceGhosts{}, Resume{}, GoHome{},
		JoinPublic{}, OpenRoom{}, JoinRoom{}, LeaveRoom{}, Say{},
		StartRound{}, StopRound{}, SetPlan{}, SetLock{}, SetChat{}, SetMute{}, Kick{}, Readmit{}, Rename{},
		ErasePerson{}, EraseRound{}, EraseRoom{}, Finale{},
		ShowHelp{}, ShowOnline{}, ShowProfile{}, ShowTop{}, ShowHistory{}, ShowReplay{}, ShowShare{}, ShowRoom{},
		ShowPeople{}, ShowResults{}, ShowScores{}, ShowChart{}, ShowRooms{}, ShowDevices{},
		SetName{}, OfferLink{}, UseLink{}, Unlink{}, SetBot{}, Forget{}, SetLanguage{}, Dismiss{}, Quit{},
	}
}
