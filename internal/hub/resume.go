package hub

import (
	"errors"
	"slices"

	"glassbridge/game"
	"glassbridge/internal/run"
	"glassbridge/internal/store"
	"glassbridge/internal/text"
)

const dailyLength = 15

func (h *Hub) today() run.Day { return run.DayOf(h.Clock.Now().In(h.Zone)) }

func (v *visit) mentionUnfinished() {
	if games, _ := v.account.ledger.unfinished(); len(games) == 0 { // only a hint is lost
		return
	}
	if v.hint = text.HasUnfinished; v.mode == plainMode {
		v.news(v.say(v.hint))
	}
}

// claim takes the latest unfinished game that is wanted, from whichever
// connection holds it. It returns nil if there is none.
func (v *visit) claim(wanted func(run.Record) bool) (*run.Run, error) {
	a := v.account
	a.mu.Lock()
	defer a.mu.Unlock()
	games, err := a.ledger.unfinished()
	i := slices.IndexFunc(games, func(g run.Record) bool { return a.holders[g.ID] != v && wanted(g) })
	if i < 0 {
		return nil, v.hub.stored(err)
	}
	played, err := run.Resume(games[i])
	if err == nil {
		a.hold(games[i].ID, v)
	}
	return played, v.hub.stored(err)
}

// resumeWhere goes on with a wanted game, which may be the one in hand.
func (v *visit) resumeWhere(wanted func(run.Record) bool) error {
	played, err := v.claim(wanted)
	current, _ := v.activity.(*solo)
	switch {
	case played != nil:
		v.enter(&solo{visit: v, run: played})
	case current != nil && current.run != nil && !current.closed && wanted(current.run.Record()):
		played = current.run
	case err != nil:
		return err
	default:
		return text.NothingToResume
	}
	if status := played.Status(); v.mode != lineMode || len(status.Steps) == 0 {
		v.print(text.PartReport, v.say(text.Resumed, status.Size, status.Attempts))
	}
	v.printMap(played.Status())
	return nil
}

func (v *visit) resume(call) error { return v.resumeWhere(func(run.Record) bool { return true }) }

func (v *visit) daily(call) error {
	h := v.hub
	today := h.today()
	if err := v.resumeWhere(func(g run.Record) bool { return g.Day == today }); err == nil {
		return nil
	}
	secret, err := run.Fair(h.maker, dailyLength)
	if err != nil {
		return text.Internal
	}
	played, _ := run.New(run.Daily, secret, h.Clock.Now()) // the secret is sound
	record, notice := played.Record(), error(text.DailyGuest)
	if record.Day = today; v.Key != "" {
		notice = h.Store.StartDaily(v.Key, record).Wait(v.ctx)
	}
	switch {
	case notice == nil:
		notice = text.DailyBegins.With(today, dailyLength)
	case !errors.Is(notice, text.DailyDone) && !errors.Is(notice, text.DailyGuest):
		notice = text.DailyUnsaved
	}
	if !errors.Is(notice, text.DailyBegins) {
		record.ID, record.Mode, record.Day = run.NewID(), run.Practice, 0
	}
	record.Started = h.Clock.Now() // the wait for the disk is not the player's time
	if played, err = run.Resume(record); err != nil {
		return err
	}
	v.begin(played)
	if errors.Is(notice, text.DailyUnsaved) {
		v.fail(notice)
		return nil
	}
	return v.report(v.words(notice))
}

// details are what a terminal shows after a closing block.
func (s *solo) details(onDisk bool) []error {
	v, record, status := s.visit, s.run.Record(), s.run.Status()
	details := []error{text.Details.With(record.Slips, text.Stopwatch(record.Elapsed()))}
	if record.Mode == run.Solo {
		return details
	}
	attempts, moves := game.Par(record.Length)
	details = append(details, text.ParLine.With(attempts, moves, status.Moves))
	if record.Mode != run.Daily || !onDisk {
		return details
	}
	own, errOwn := v.hub.Store.Standing(v.Key, record.Day)
	best, errBest := v.hub.Store.Standing(v.Key, store.AllTime)
	streak, errStreak := v.hub.Store.Streak(v.Key, v.hub.today())
	if v.hub.stored(errors.Join(errOwn, errBest, errStreak)) != nil {
		return details
	}
	share := text.ShareFell.With(record.Day, status.Position(), record.Length)
	if own.Rank > 0 {
		details = slices.Insert(details, 1, text.RankLine.With(own.Rank, own.Of, streak))
		share = text.ShareCrossed.With(record.Day, record.Slips, text.Stopwatch(record.Elapsed()), own.Rank)
	}
	if best.Rank > 0 {
		details = append(details, text.BestLine.With(best.Slips, stopwatch(best.Millis)))
	}
	return append(details, share)
}
