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
	i := slices.IndexFunc(games, func(g run.Record) bool { return a.holders[g.ID].visit != v && wanted(g) })
	if i < 0 {
		return nil, v.hub.stored(err)
	}
	played, err := run.Resume(games[i])
	if err == nil {
		a.hold(played, v)
	}
	return played, v.hub.stored(err)
}

// resumeWhere goes on with a wanted game, which may be the one in hand.
func (v *visit) resumeWhere(wanted func(run.Record) bool) error {
	played, err := v.claim(wanted)
	current, _ := v.activity.(*solo)
	switch {
	case played != nil:
		v.begin(played)
	case current != nil && current.run != nil && !current.closed && wanted(current.run.Record()):
		played = current.run
	case err != nil:
		return err
	default:
		return text.NothingToResume
	}
	v.printMap(played.Status())
	record := played.Record()
	return v.report(v.say(text.Resumed, modeTitle(record.Mode), record.Length, record.Attempts))
}

func (v *visit) resume(call) error {
	if away := v.away; away != nil {
		v.away = nil
		if member, err := away.Rejoin(); err == nil {
			v.takeSeat(member, false)
			return nil
		}
	}
	return v.resumeWhere(func(run.Record) bool { return true })
}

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
	switch err = v.beginRanked(secret, today); {
	case err == nil:
		return v.report(v.say(text.DailyBegins, today, dailyLength))
	case errors.Is(err, text.DailyDone), errors.Is(err, text.DailyGuest):
		v.beginPractice(secret)
		return v.report(v.words(err))
	}
	v.beginPractice(secret)
	v.fail(text.DailyUnsaved)
	return nil
}

// beginRanked holds the run from before its start is stored, since from then on
// another connection can take it.
func (v *visit) beginRanked(secret run.Secret, day run.Day) error {
	if v.Key == "" {
		return text.DailyGuest
	}
	a, now := v.account, v.hub.Clock.Now()
	played, _ := run.Resume(run.Record{ID: run.NewID(), Mode: run.Daily, Day: day, Secret: secret, Started: now, Updated: now}) // the secret is sound
	a.take(played, v)
	if err := v.hub.Store.StartDaily(v.Key, played.Record()).Wait(v.ctx); err != nil {
		_ = a.holding(played, func() error { // if not, there is nothing to let go of
			delete(a.holders, played.ID())
			return nil
		})
		return err
	}
	played.StartClock(v.hub.Clock.Now()) // the wait for the disk is not the player's time
	v.begin(played)
	return nil
}

func (v *visit) beginPractice(secret run.Secret) {
	played, _ := run.New(run.Practice, secret, v.hub.Clock.Now()) // the secret is sound
	v.account.take(played, v)
	v.begin(played)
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
