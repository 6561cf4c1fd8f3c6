package web

import (
	"encoding/base64"
	"errors"
	"strings"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/view"
)

var kindNames = map[view.Kind]string{
	view.TitleEntry:      "title",
	view.WelcomeEntry:    "welcome",
	view.MessageEntry:    "message",
	view.PromptEntry:     "prompt",
	view.MapEntry:        "map",
	view.ResultEntry:     "result",
	view.DetailsEntry:    "details",
	view.ErrorEntry:      "error",
	view.FailureEntry:    "error",
	view.ReportEntry:     "report",
	view.TableEntry:      "table",
	view.ChartEntry:      "chart",
	view.ReplayEntry:     "replay",
	view.AttemptEntry:    "attempt",
	view.LinkEntry:       "link",
	view.ShareEntry:      "share",
	view.NewsEntry:       "news",
	view.ChatEntry:       "chat",
	view.WarningEntry:    "warning",
	view.SecretEntry:     "secret",
	view.WithdrawalEntry: "withdrawal",
}

// entry is an item of a message's text.
type entry struct {
	Kind      string      `json:"kind"`
	Text      string      `json:"text"`
	Narration bool        `json:"narration,omitempty"`
	Cause     string      `json:"cause,omitempty"`
	Table     *table      `json:"table,omitempty"`
	Chart     *chart      `json:"chart,omitempty"`
	Replay    *replay     `json:"replay,omitempty"`
	Link      *deviceLink `json:"link,omitempty"`
}

func entryOf(from view.Entry) entry {
	words := from.Text // a prompt's Words would only add the line ends that are trimmed here
	if from.Kind != view.PromptEntry {
		words = from.Words(view.AnyWidth)
	}
	return entry{
		Kind:      kindNames[from.Kind],
		Text:      strings.Trim(words, "\n"),
		Narration: from.Narration,
		Cause:     causeOf(from.Err),
		Table:     tableOf(from.Table),
		Chart:     chartOf(from.Chart),
		Replay:    replayOf(from.Replay),
		Link:      linkOf(from.Link),
	}
}

func causeOf(err error) string {
	switch {
	case isAny(err, i18n.TakenOver, i18n.SeatMoved):
		return "taken"
	case isAny(err, i18n.Kicked):
		return "kicked"
	case isAny(err, i18n.Announcement, i18n.Draining):
		return "announcement"
	case errors.Is(err, game.ErrArgument):
		return "answer"
	}
	return ""
}

type table struct {
	Columns []column `json:"columns"`
	Rows    []row    `json:"rows"`
}

type column struct {
	Title    string `json:"title"`
	Numeric  bool   `json:"numeric"`
	Priority int    `json:"priority"`
}

type row struct {
	Cells []string `json:"cells"`
	Game  string   `json:"game"`
}

func tableOf(from *view.Table) *table {
	if from == nil {
		return nil
	}
	t := &table{Rows: make([]row, 0, len(from.Rows))}
	for _, c := range from.Columns {
		t.Columns = append(t.Columns, column{Title: c.Title, Numeric: c.Numeric, Priority: c.Priority})
	}
	for _, r := range from.Rows {
		t.Rows = append(t.Rows, row{Cells: r.Cells, Game: r.Game})
	}
	return t
}

type chart struct {
	Length       int     `json:"length"`
	Rounds       int     `json:"rounds"`
	Finished     int     `json:"finished"`
	Unfinished   int     `json:"unfinished"`
	Mean         float64 `json:"mean"`
	ExpectedMean float64 `json:"expected_mean"`
	Own          int     `json:"own,omitempty"`
	Bins         []bin   `json:"bins"`
}

type bin struct {
	Attempts int     `json:"attempts"`
	Count    int     `json:"count"`
	Expected float64 `json:"expected"`
}

func chartOf(from *view.Chart) *chart {
	if from == nil {
		return nil
	}
	c := &chart{
		Length: from.Length, Rounds: from.Rounds, Finished: from.Finished, Unfinished: from.Unfinished,
		Mean: from.Mean, ExpectedMean: from.ExpectedMean, Own: from.Own, Bins: make([]bin, 0, len(from.Bins)),
	}
	for _, b := range from.Bins {
		c.Bins = append(c.Bins, bin{Attempts: b.From, Count: b.Count, Expected: b.Expected})
	}
	return c
}

type replay struct {
	ID       string       `json:"id"`
	Name     string       `json:"name"`
	Mode     model.Mode   `json:"mode"`
	Length   int          `json:"length"`
	Success  bool         `json:"success"`
	Bot      bool         `json:"bot"`
	Attempts int          `json:"attempts"`
	Slips    int          `json:"slips"`
	Millis   int64        `json:"millis"`
	Moves    []replayMove `json:"moves"`
}

type replayMove struct {
	Input  string `json:"input"`
	Held   bool   `json:"held"`
	Millis int64  `json:"millis"`
}

func replayOf(from *view.Replay) *replay {
	if from == nil {
		return nil
	}
	r := &replay{
		ID: from.ID, Name: from.Name, Mode: from.Mode, Length: from.Length, Success: from.Success, Bot: from.Bot,
		Attempts: from.Attempts, Slips: from.Slips, Millis: from.Millis, Moves: make([]replayMove, 0, len(from.Moves)),
	}
	for _, move := range from.Moves {
		steps := move.Game.Steps
		held := len(steps) > 0 && steps[len(steps)-1].Held
		r.Moves = append(r.Moves, replayMove{Input: move.Input.String(), Held: held, Millis: move.Millis})
	}
	return r
}

type deviceLink struct {
	Code string `json:"code"`
	URL  string `json:"url"`
	SSH  string `json:"ssh"`
	QR   string `json:"qr"`
}

func linkOf(from *view.Link) *deviceLink {
	if from == nil {
		return nil
	}
	link := &deviceLink{Code: from.Code, URL: from.URL, SSH: from.SSH}
	if picture, err := qrPicture(from.URL); err == nil { // without it, the code and the link still work
		link.QR = "data:image/png;base64," + base64.StdEncoding.EncodeToString(picture)
	}
	return link
}
