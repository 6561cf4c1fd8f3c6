package records

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/room"
	"glassbridge/internal/store"
)

// summaryRounds keeps a page small, since a public room has no last round. The downloads have every round.
const summaryRounds = 20

var outcomeLabels = map[store.Outcome]*i18n.Message{
	store.Crossed: i18n.OutcomeCrossed, store.GaveUp: i18n.OutcomeGaveUp, store.Stopped: i18n.OutcomeStopped, store.Fell: i18n.OutcomeFell,
}

// results reports a room's finished rounds.
func (s *Service) results(asker Asker, show model.ShowResults) (model.Stream, error) {
	r, err := s.FindRoom(asker, show.Code)
	if err != nil {
		return nil, err
	}
	events, err := r.Results(show.Format)
	if err != nil {
		return nil, err
	}
	return r.endReport(events, show.Format, model.ShowResults{Code: r.offerCode()}), nil
}

// Results streams the saved rounds, the oldest first.
func (r *Room) Results(format model.Format) (model.Stream, error) {
	if err := r.stored.MayRead(); err != nil {
		return nil, err
	}
	var events model.Stream
	switch format {
	case model.XLSX:
		return r.workbookFile, nil
	case model.JSON:
		events = jsonArray(r.pages, r.resultJSON)
	case model.CSV:
		events = r.csvFile
	default:
		events = r.roundTables
	}
	return func(yield func(model.Event, error) bool) {
		if err := r.sending(func() error { events(yield); return nil }); err != nil {
			yield(nil, err)
		}
	}, nil
}

// pages yields all results. A round is never split between two pages.
func (r *Room) pages(yield func([]room.Result, error) bool) {
	r.stored.Results(r.asker.Context, 0)(yield)
}

// Round is the results of one round, under a title.
type Round struct {
	Title string
	Table *model.Table
}

// rounds splits a page into its rounds.
func rounds(page []room.Result) (split [][]room.Result) {
	for i, result := range page {
		if i == 0 || result.Round != page[i-1].Round {
			split = append(split, nil)
		}
		split[len(split)-1] = append(split[len(split)-1], result)
	}
	return split
}

func newRound(results []room.Result, lang i18n.Lang) Round {
	first := results[0]
	title := i18n.ResultsRound.In(lang, first.Round, first.Length)
	if first.Mode != "" { // format 1 did not always store it
		title += " · " + first.Mode.Title().In(lang)
	}
	if first.Mode == model.Survival {
		return Round{Title: title, Table: survivalTable(results, lang)}
	}
	table := model.NewTable(lang, i18n.ColumnRank, i18n.ColumnName, i18n.ColumnAttempts, i18n.ColumnSlips, i18n.ColumnTime)
	table.MakeOptional(lang, i18n.ColumnAttempts) // ranks follow slips and time
	for _, r := range results {
		taken := i18n.Stopwatch(r.Millis)
		if !r.Success {
			taken = outcomeLabels[r.Outcome].In(lang) // a phone has no room for a column of its own
		}
		table.Add(strconv.Itoa(r.Rank), i18n.WithBotMark(r.Name, r.Bot, lang), strconv.Itoa(r.Attempts), strconv.Itoa(r.Slips), taken)
	}
	return Round{Title: title, Table: table}
}

func survivalTable(results []room.Result, lang i18n.Lang) *model.Table {
	table := model.NewTable(lang, i18n.ColumnRank, i18n.ColumnName, i18n.ColumnResult, i18n.ColumnPrize, i18n.ColumnFalls)
	for _, r := range results {
		name := i18n.WithBotMark(r.Name, r.Bot, lang)
		table.Add(strconv.Itoa(r.Rank), name, outcomeLabels[r.Outcome].In(lang), strconv.Itoa(r.Prize), strconv.Itoa(r.Attempts-1))
	}
	return table
}

func (r *Room) roundTables(yield func(model.Event, error) bool) {
	lang := r.asker.Lang
	for page, err := range r.pages {
		if err != nil {
			yield(nil, err)
			return
		}
		for _, results := range rounds(page) {
			round := newRound(results, lang)
			if number := results[0].Round; r.present() && r.asker.Room.You.Owner {
				erase := r.asker.offer(model.EraseRound{Round: number}, i18n.OfferDeleteRound, number)
				erase.Confirm = i18n.ConfirmDeleteRound.In(lang, number)
				round.Table.Rows[0].Offers = []model.Offer{erase}
			}
			if !yield(model.ReplyText(round.Title), nil) || !yield(round.Table, nil) {
				return
			}
		}
	}
}

// Summary is what a room's results page shows.
type Summary struct {
	Notes  []string // say what is not shown, and why
	Charts []*model.Chart
	Scores *model.Table // nil if there are none to show
	Rounds []Round      // the newest first
}

// SendSummary renders the room's summary and sends it, within the limits on load.
// It returns i18n.ResultsBusy if it would have to wait too long.
func (r *Room) SendSummary(render func(Summary) ([]byte, error), send func([]byte)) error {
	return r.deliver(func() ([]byte, error) {
		summary, err := r.summary()
		if err != nil {
			return nil, err
		}
		return render(summary)
	}, send)
}

func (r *Room) summary() (Summary, error) {
	lang := r.asker.Lang
	if !r.MayRead() {
		return Summary{Notes: []string{i18n.ResultsPrivate.In(lang)}, Charts: r.stored.Charts()}, nil
	}
	summary := Summary{Notes: r.notes(), Charts: r.stored.Charts()}
	for page, err := range r.stored.Results(r.asker.Context, summaryRounds) {
		if err != nil {
			return Summary{}, err
		}
		for _, results := range rounds(page) {
			summary.Rounds = append(summary.Rounds, newRound(results, lang))
		}
	}
	slices.Reverse(summary.Rounds)
	if r.stored.Rounds() > summaryRounds {
		summary.Notes = append(summary.Notes, i18n.LatestRoundsOnly.In(lang, summaryRounds))
	}
	scores, err := r.stored.Scores()
	if len(scores) > 0 {
		summary.Scores = scoresTable(lang, scores)
	}
	return summary, err
}

type resultJSON struct {
	Round      int           `json:"round"`
	Rank       int           `json:"rank"`
	Name       string        `json:"name"`
	Length     int           `json:"length"`
	Success    bool          `json:"success"`
	Attempts   int           `json:"attempts"`
	Slips      int           `json:"slips"`
	Millis     int64         `json:"millis"`
	Mode       model.Mode    `json:"mode"`
	FinishedAt string        `json:"finished_at"`
	Outcome    store.Outcome `json:"outcome"`
	Prize      int           `json:"prize"`
	Bot        bool          `json:"bot"`
}

func (r *Room) resultJSON(p room.Result) resultJSON {
	return resultJSON{
		Round: p.Round, Rank: p.Rank, Name: p.Name, Length: p.Length, Success: p.Success, Attempts: p.Attempts, Slips: p.Slips,
		Millis: p.Millis, Mode: p.Mode, FinishedAt: p.FinishedAt.In(r.service.Zone).Format(time.RFC3339),
		Outcome: p.Outcome, Prize: p.Prize, Bot: p.Bot,
	}
}

// csvHeading starts with a byte order mark, or Excel would read Hangul in the local code page.
const csvHeading = "\ufeffround,rank,name,length,success,attempts,slips,millis,mode,finished_at,outcome,bot\n"

func (p resultJSON) csvRow() []string {
	if strings.IndexAny(p.Name, "=+-@") == 0 {
		p.Name = "'" + p.Name // or a spreadsheet takes it for a formula
	}
	return []string{
		strconv.Itoa(p.Round), strconv.Itoa(p.Rank), p.Name, strconv.Itoa(p.Length), strconv.FormatBool(p.Success),
		strconv.Itoa(p.Attempts), strconv.Itoa(p.Slips), strconv.FormatInt(p.Millis, 10),
		string(p.Mode), p.FinishedAt, string(p.Outcome), strconv.FormatBool(p.Bot),
	}
}

func (r *Room) csvFile(yield func(model.Event, error) bool) {
	if !yield(model.Data{Format: model.CSV, Bytes: []byte(csvHeading)}, nil) {
		return
	}
	for page, err := range r.pages {
		var lines bytes.Buffer
		rows := convertAll(page, func(result room.Result) []string { return r.resultJSON(result).csvRow() })
		_ = csv.NewWriter(&lines).WriteAll(rows) // writing to memory cannot fail
		if !yield(model.Data{Format: model.CSV, Bytes: lines.Bytes()}, err) {
			return
		}
	}
}
