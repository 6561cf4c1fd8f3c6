package hub

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"glassbridge/game"
	"glassbridge/internal/run"
	"glassbridge/internal/store"
	"glassbridge/internal/text"
	"glassbridge/session"
)

const historyPage = 100

func (v *visit) top(c call) error {
	day, title := store.AllTime, v.say(text.BoardAll)
	if c.args[0] != "all" {
		day = v.hub.today()
		title = v.say(text.DailyTitle, day)
	}
	rows, err := v.hub.Store.Top(day)
	switch {
	case err != nil:
		return v.hub.stored(err)
	case c.has("--json"):
		return reportList(v, onePage(rows))
	case len(rows) == 0:
		return v.report(title + "\n" + v.say(text.BoardEmpty))
	}
	own, err := v.hub.Store.Standing(v.Key, day)
	if err != nil {
		return v.hub.stored(err)
	}
	if own.Rank > len(rows) {
		rows = append(rows, own.Crossing)
	}
	t := v.headed(text.ColumnRank, text.ColumnName, text.ColumnSlips, text.ColumnTime, text.ColumnGame)
	for _, row := range rows {
		if row.ID == own.ID {
			row.Name += " (" + v.say(text.You) + ")"
		}
		t.add(strconv.Itoa(row.Rank), row.Name, strconv.Itoa(row.Slips), stopwatch(row.Millis), row.ID)
	}
	return v.report(title + "\n" + t.render(v.columns()))
}

type finishedGame struct {
	ID         string    `json:"id"`
	Mode       run.Mode  `json:"mode"`
	Length     int       `json:"length"`
	Success    bool      `json:"success"`
	Attempts   int       `json:"attempts"`
	Slips      int       `json:"slips"`
	Millis     int64     `json:"millis"`
	FinishedAt time.Time `json:"finished_at"`
}

func (v *visit) summary(g run.Record) finishedGame {
	return finishedGame{g.ID, g.Mode, g.Length, g.Success, g.Attempts, g.Slips, g.Millis, g.Updated.In(v.hub.Zone).Truncate(time.Second)}
}

func (v *visit) historyPages(all bool) iter.Seq2[[]finishedGame, error] {
	return func(yield func([]finishedGame, error) bool) {
		var page []finishedGame
		for g, err := range v.account.ledger.history() {
			if err != nil {
				yield(nil, v.hub.stored(err))
				return
			}
			if page = append(page, v.summary(g)); len(page) < historyPage {
				continue
			}
			if !yield(page, nil) || !all {
				return
			}
			page = nil
		}
		yield(page, nil)
	}
}

func (v *visit) history(c call) error {
	pages := v.historyPages(c.has("--all"))
	if c.has("--json") {
		return reportList(v, pages)
	}
	return reportPages(v, pages, text.NoHistory, func(page []finishedGame) *table {
		t := v.headed(text.ColumnGame, text.ColumnMode, text.ColumnLength, text.ColumnResult,
			text.ColumnAttempts, text.ColumnSlips, text.ColumnTime, text.ColumnFinished)
		for _, g := range page {
			t.add(g.ID, v.say(modeTitle(g.Mode)), strconv.Itoa(g.Length), v.outcome(g.Success),
				strconv.Itoa(g.Attempts), strconv.Itoa(g.Slips), stopwatch(g.Millis), g.FinishedAt.Format(time.DateOnly))
		}
		return t
	})
}

func (v *visit) findGame(id string) (run.Record, error) {
	if guest, ok := v.account.ledger.(*memoryLedger); ok {
		if i := slices.IndexFunc(guest.finished, func(g run.Record) bool { return g.ID == id }); i >= 0 {
			return guest.finished[i], nil
		}
	}
	record, err := v.hub.Store.Game(id)
	return record, v.hub.stored(err)
}

func (v *visit) replay(c call) error {
	record, err := v.findGame(keyword(c.args[0]))
	switch {
	case err != nil:
		return err
	case c.has("--json"):
		return v.replayJSON(record)
	}
	type attempt struct {
		game.Status
		millis int64
	}
	var attempts []attempt
	err = record.Replay(func(move run.Move, status game.Status) {
		if move.Input.Step() {
			attempts = append(attempts[:status.Attempts-1], attempt{status, move.Millis})
		}
	})
	if err != nil {
		return v.hub.stored(err)
	}
	err = v.report(v.say(text.ReplayTitle, record.ID, modeTitle(record.Mode), record.Length, v.outcome(record.Success)))
	for i := 0; err == nil && i < len(attempts); i++ {
		var lines strings.Builder
		lines.WriteString("\n" + v.say(text.Attempt, i+1, stopwatch(attempts[i].millis)) + "\n")
		_ = session.NewOutputView(&lines).PrintMap(attempts[i].Steps) // a Builder never fails
		if v.mode == plainMode {
			lines.WriteString(v.describeAttempt(attempts[i].Steps) + "\n")
		}
		err = v.WritePart(text.PartReport, lines.String())
	}
	return err
}

// describeAttempt says a whole map, for someone who cannot see it.
func (v *visit) describeAttempt(steps []game.Step) string {
	sides := make([]string, len(steps))
	for i, step := range steps {
		sides[i] = step.Side.String()
	}
	return strings.Join(sides, ", ") + ". " + v.describeStep(len(steps), steps[len(steps)-1])
}

func (v *visit) replayJSON(record run.Record) error {
	type move struct {
		Input  string `json:"input"`
		Held   *bool  `json:"held,omitempty"`
		Millis int64  `json:"millis"`
	}
	moves := []move{}
	err := record.Replay(func(m run.Move, status game.Status) {
		next := move{Input: m.Input.String(), Millis: m.Millis}
		if m.Input.Step() {
			next.Held = &status.Steps[len(status.Steps)-1].Held
		}
		moves = append(moves, next)
	})
	if err != nil {
		return v.hub.stored(err)
	}
	return v.report(toJSON(struct {
		finishedGame
		Moves []move `json:"moves"`
	}{v.summary(record), moves}))
}
