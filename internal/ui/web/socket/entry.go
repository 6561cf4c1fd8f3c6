package socket

import (
	"encoding/base64"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/line"
	"glassbridge/internal/ui/qr"
)

// entry is an item of a message's text.
type entry struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
	// Plain is the text without line mode's mark, where it has one.
	Plain     string       `json:"plain,omitempty"`
	Narration bool         `json:"narration,omitempty"`
	InReport  bool         `json:"in_report,omitempty"`
	Cause     string       `json:"cause,omitempty"`
	Table     *table       `json:"table,omitempty"`
	Chart     *model.Chart `json:"chart,omitempty"`
	Replay    *replay      `json:"replay,omitempty"`
	Link      *deviceLink  `json:"link,omitempty"`
}

// report is what a page needs to show the entries that are InReport as a dialog.
type report struct {
	Title  string         `json:"title"`
	Action map[string]any `json:"action"`
	Offers []offer        `json:"offers"`
}

var causes = map[model.NoticeKind]string{
	model.TakenOver:      "taken",
	model.KickedOut:      "kicked",
	model.Announcement:   "announcement",
	model.ServerStopping: "announcement",
}

func (o *output) addEvents(events []model.Event, lang i18n.Lang) {
	for _, event := range events {
		if asked, ok := event.(model.Report); ok {
			o.addReport(asked, lang)
		} else {
			o.addEvent(event, lang, nil)
		}
	}
}

func (o *output) addReport(asked model.Report, lang i18n.Lang) {
	o.report = &report{Title: asked.Title, Action: encodeAction(asked.Action), Offers: []offer{}}
	for event := range asked.Events {
		if data, ok := event.(model.Data); ok && data.Format == model.XLSX {
			o.addEvent(model.Failure{Err: i18n.FileInBrowser, Text: i18n.FileInBrowser.In(lang)}, lang, o.report)
			return
		}
		if o.addEvent(event, lang, o.report); o.err != nil {
			return
		}
	}
}

func (o *output) addEvent(event model.Event, lang i18n.Lang, within *report) {
	e := entry{Text: line.Words(event, lang), InReport: within != nil}
	switch event := event.(type) {
	case model.Data:
		o.addToLine(event.Bytes)
	case model.Menu:
		if within != nil {
			within.Offers = append(within.Offers, offersOf(event.Offers)...)
		}
	case model.Text:
		e.Kind, e.Narration, e.Cause = string(event.Role), event.Narration, causes[event.Notice]
		if event.Text != e.Text && !event.Narration {
			e.Plain = event.Text
		}
	case model.Failure:
		e.Kind, e.Plain, e.Narration = "error", event.Text, event.Narration
		if event.Answer {
			e.Cause = "answer"
		}
	case model.Question:
		e.Kind = "prompt"
	case model.Moved:
		e.Kind = "map"
	case model.Finished:
		e.Kind = "result"
	case model.ChatLine:
		e.Kind, e.Plain = "chat", event.Name+": "+event.Text
	case model.Withdrawal:
		e.Kind = "withdrawal"
	case model.Link:
		e.Kind, e.Plain = "link", event.Text
		e.Link = &deviceLink{Code: event.Code, URL: event.URL, SSH: event.SSH, QR: qrDataURL(event.URL)}
	case *model.Table:
		e.Kind, e.Table = "table", tableOf(event)
	case *model.Chart:
		e.Kind, e.Chart = "chart", event
	case model.RoundChart:
		e.Kind, e.Chart, e.Narration = "chart", event.Chart, true
	case *model.Replay:
		e.Kind, e.Replay = "replay", replayOf(event)
		o.addEntry(e)
		for i, last := range event.LastSteps() {
			o.addEntry(entry{Kind: "attempt", Text: line.AttemptText(i+1, last, lang), Narration: true})
		}
		return
	}
	private := e.Kind == "chat" || e.Kind == string(model.Private)
	if e.Kind != "" && (!o.projector || !private) {
		o.addEntry(e)
	}
}

type table struct {
	Columns []model.Column `json:"columns"`
	Rows    []row          `json:"rows"`
}

type row struct {
	Cells  []string `json:"cells"`
	Game   string   `json:"game"`
	Offers []offer  `json:"offers,omitempty"`
}

func tableOf(from *model.Table) *table {
	return &table{
		Columns: from.Columns,
		Rows: convert(from.Rows, func(r model.Row) row {
			return row{Cells: r.Cells, Game: r.Game, Offers: offersOf(r.Offers)}
		}),
	}
}

// ChartJSON returns a chart as the socket sends it, for a page to embed.
func ChartJSON(from *model.Chart) string { return string(marshal(from)) }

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

func replayOf(from *model.Replay) *replay {
	return &replay{
		ID: from.ID, Name: from.Name, Mode: from.Mode, Length: from.Length, Success: from.Success, Bot: from.Bot,
		Attempts: from.Attempts, Slips: from.Slips, Millis: from.Millis,
		Moves: convert(from.Moves, func(move model.ReplayMove) replayMove {
			steps := move.Game.Steps
			return replayMove{Input: move.Input.String(), Held: len(steps) > 0 && steps[len(steps)-1].Held, Millis: move.Millis}
		}),
	}
}

// ReplayJSON returns a replay as the socket sends it, for a page to embed.
func ReplayJSON(from *model.Replay) string { return string(marshal(replayOf(from))) }

type deviceLink struct {
	Code string `json:"code"`
	URL  string `json:"url"`
	SSH  string `json:"ssh"`
	QR   string `json:"qr"`
}

// qrDataURL returns a link's QR code, or "" if it has none. The link works without it.
func qrDataURL(link string) string {
	code, err := qr.New(link)
	if link == "" || err != nil {
		return ""
	}
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(code.PNG())
}
