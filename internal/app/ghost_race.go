package app

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"glassbridge/internal/account"
	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/view"
)

// ghostGap is the least time between updates of the ghosts, as of the others in a room.
const ghostGap = 100 * time.Millisecond

var ghostMode = view.Mode{Name: model.Ghost, Title: i18n.ModeGhost, About: i18n.AboutGhost}

// ghostRace sets finished games beside a solo game, each at the point that it had
// reached after the same time. Its one timer only wakes the session.
type ghostRace struct {
	session      *Session
	game         *account.Game
	ghosts       []ghost
	room         view.Room
	timer        clock.Timer
	dissolved    int64  // what the directory had counted when the ghosts were last known to exist
	stopWatching func() // for a person in the public race; may be nil
}

type ghost struct {
	*view.Replay
	played int // moves so far
}

func newGhostRace(s *Session, game *account.Game, replays []*view.Replay) *ghostRace {
	r := &ghostRace{session: s, game: game, timer: s.service.Clock.AfterFunc(ghostGap, s.face.Wake)}
	r.dissolved = s.service.Players.Dissolved()
	for _, replay := range replays {
		r.ghosts = append(r.ghosts, ghost{Replay: replay})
	}
	return r
}

func (r *ghostRace) introduction() string {
	out := &r.session.out
	var rivals []string
	for _, g := range r.ghosts {
		rivals = append(rivals, g.label(out.lang)+" ("+i18n.Stopwatch(g.Millis)+")")
	}
	return out.say(i18n.GhostBegins, r.game.Status().Size, strings.Join(rivals, ", "))
}

// label is a ghost's name where nothing else says what it is.
func (g ghost) label(lang i18n.Lang) string {
	return i18n.GhostNamed.In(lang, i18n.WithBotMark(g.Name, g.Bot, lang))
}

// advance brings the ghosts up to now, tells of those that have crossed, and
// sets the timer for their next move. Once the player is done, so are they.
func (r *ghostRace) advance() {
	record := r.game.Record()
	elapsed := r.session.service.Clock.Now().Sub(record.Started)
	var next time.Duration
	moved := r.dropForgotten() || r.room.Snapshot == nil || record.Finished
	for i := range r.ghosts {
		g := &r.ghosts[i]
		for ; g.played < len(g.Moves); g.played++ {
			wait := time.Duration(g.Moves[g.played].Millis)*time.Millisecond - elapsed
			if wait > 0 && !record.Finished {
				next = min(cmp.Or(next, wait), wait)
				break
			}
			moved = true
			if g.played == len(g.Moves)-1 && g.Success && !record.Finished {
				r.session.out.news(r.session.out.say(i18n.NewsCrossed, g.label(r.session.out.lang)))
			}
		}
	}
	r.timer.Stop()
	if next > 0 {
		r.timer.Reset(max(next, ghostGap))
	}
	if moved {
		r.room.Snapshot = r.snapshot(record)
	}
}

// dropForgotten takes out the ghosts whose players have been forgotten, and reports whether it had to look.
func (r *ghostRace) dropForgotten() bool {
	service := r.session.service
	dissolved := service.Players.Dissolved()
	if dissolved == r.dissolved {
		return false
	}
	r.dissolved = dissolved
	r.ghosts = slices.DeleteFunc(r.ghosts, func(g ghost) bool {
		_, err := service.Records.FindGame(r.session.login, g.ID)
		return g.ID != "" && errors.Is(err, i18n.NoSuchGame)
	})
	return true
}

func (r *ghostRace) snapshot(record model.Record) *view.Snapshot {
	own := &view.Player{Result: record.Result, Name: r.session.login.Name(), Position: r.game.Status().Position(), Finished: record.Finished}
	snapshot := &view.Snapshot{Mode: ghostMode, Length: record.Length, Phase: view.Playing, Round: 1, Players: []*view.Player{own}}
	for _, g := range r.ghosts {
		snapshot.Players = append(snapshot.Players, g.player())
	}
	snapshot.Standings = slices.Clone(snapshot.Players)
	slices.SortStableFunc(snapshot.Standings, func(a, b *view.Player) int {
		if a.Success && b.Success {
			return cmp.Compare(a.Millis, b.Millis)
		}
		return b.Position - a.Position
	})
	if record.Finished {
		snapshot.Phase = view.Finished
		for i := range snapshot.Standings {
			snapshot.Standings[i].Rank = i + 1
		}
	}
	return snapshot
}

func (g ghost) player() *view.Player {
	p := &view.Player{Name: g.Name, Ghost: true, Finished: g.played == len(g.Moves)}
	p.Result = model.Result{Length: g.Length, Attempts: 1, Bot: g.Bot}
	if g.played > 0 {
		last := g.Moves[g.played-1]
		p.Position = last.Game.Position()
		p.Attempts = last.Game.Attempts
		p.Slips = last.Game.Slips
	}
	if p.Finished {
		p.Result = g.Result
	}
	return p
}

// finish ends the race, and returns the line that says how it went.
func (r *ghostRace) finish() error {
	r.advance()
	standings := r.room.Standings
	own := standings[slices.IndexFunc(standings, func(p *view.Player) bool { return !p.Ghost })]
	switch {
	case !own.Success:
		return i18n.GhostsWon
	case own.Rank == 1:
		return i18n.GhostsBeaten
	}
	return i18n.GhostAhead.With(own.Rank, len(standings), i18n.Stopwatch(own.Millis-standings[0].Millis))
}

func (r *ghostRace) describe(state *view.State) {
	if r.room.Snapshot == nil {
		r.advance()
	}
	r.room.You = r.room.Players[0].Name
	r.room.Playing = !state.Game.Over()
	r.room.MayMove = r.room.Playing
	state.Room = &r.room
}

func (r *ghostRace) stop() {
	r.timer.Stop()
	if r.stopWatching != nil {
		r.stopWatching()
	}
}
