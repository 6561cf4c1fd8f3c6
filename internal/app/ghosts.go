package app

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"glassbridge/game"
	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/records"
	"glassbridge/internal/room"
	"glassbridge/internal/store"
)

// ghostGap is the minimum time between two updates of the ghosts.
const ghostGap = 100 * time.Millisecond

// ownID stands for the player in the room that shows a ghost race.
const ownID model.ParticipantID = 1

func (s *Session) raceGhosts(id string) error {
	var ghosts []*model.Replay
	var err error
	if id == "" {
		ghosts, err = s.ghostsNearby()
	} else {
		ghosts, err = s.ghostsByID([]string{id})
	}
	if err != nil {
		return err
	}
	record := model.Record{Mode: model.Ghost}
	var rivals []string
	for _, g := range ghosts {
		if g.ID != "" { // a pace-setter has none
			record.Rivals = append(record.Rivals, g.ID)
		}
		rivals = append(rivals, s.ghostLabel(g)+" ("+i18n.Stopwatch(g.Millis)+")")
	}
	run, err := s.newRun(record, ghosts[0].Length)
	if err != nil {
		return err
	}
	if here, inRoom := s.place.(*roomPlace); inRoom && here.awaitsRivals() {
		here.released = true
		here.member.StepOut() // leaving would close the room, and break the invitation that they have sent
	}
	s.playSolo(s.login.Hold(run), ghosts)
	s.narrate(s.say(i18n.GhostBegins, ghosts[0].Length, strings.Join(rivals, ", ")))
	return nil
}

// ghostsNearby returns ghosts near the player's pace, all of one length, or else pace-setters.
func (s *Session) ghostsNearby() ([]*model.Replay, error) {
	games, err := s.service.Records.Ghosts(s.login.Player().ID, room.DefaultLength, dailyLength)
	if err != nil {
		return nil, err
	}
	if len(games) == 0 {
		return s.paceSetters(room.DefaultLength)
	}
	return playBack(games)
}

func (s *Session) paceSetters(length int) ([]*model.Replay, error) {
	return s.service.Records.PaceSetters(s.login.Player().ID, length, s.service.maker, s.lang)
}

// ghostsByID skips deleted games, and returns i18n.NoSuchGame if none is left.
func (s *Session) ghostsByID(ids []string) ([]*model.Replay, error) {
	var games []store.Game
	for _, id := range ids {
		found, err := s.service.Records.FindGame(s.login, id)
		if err == nil {
			games = append(games, found)
		} else if !errors.Is(err, i18n.NoSuchGame) {
			return nil, err
		}
	}
	if games == nil {
		return nil, i18n.NoSuchGame
	}
	return playBack(games)
}

func playBack(games []store.Game) (ghosts []*model.Replay, err error) {
	for _, finished := range games {
		ghost, err := records.PlayBack(finished)
		if err != nil {
			return nil, err
		}
		if !ghost.CanRace {
			return nil, i18n.NotAGhost
		}
		ghosts = append(ghosts, ghost)
	}
	return ghosts, nil
}

// ghostsOf finds the rivals of a game that is resumed. With a failing store, the player runs alone.
func (s *Session) ghostsOf(resumed model.Record) []*model.Replay {
	if resumed.Mode != model.Ghost {
		return nil
	}
	ghosts, err := s.ghostsByID(resumed.Rivals)
	if errors.Is(err, i18n.NoSuchGame) {
		ghosts, err = s.paceSetters(resumed.Length)
	}
	s.service.logFailure(err)
	return ghosts
}

// ghostLabel returns a ghost's name for use in a sentence, marked as a ghost's.
func (s *Session) ghostLabel(g *model.Replay) string {
	return s.say(i18n.GhostNamed, i18n.WithBotMark(g.Name, g.Bot, s.lang))
}

// ghostRace replays finished games beside a solo game, each at the point that it had
// reached after the same elapsed time. Its timer only wakes the session.
type ghostRace struct {
	ghosts       []ghost
	room         *model.Room
	timer        clock.Timer
	forgotten    int64 // Players.Retired when the ghosts were last checked
	rivalWaits   bool  // in the public race
	stopWatching func()
}

type ghost struct {
	*model.Replay
	played int // moves so far
}

func newGhostRace(s *Session, replays []*model.Replay) *ghostRace {
	r := &ghostRace{
		timer:        s.service.Clock.AfterFunc(ghostGap, s.ui.Wake),
		forgotten:    s.service.Players.Retired(),
		stopWatching: s.service.Rooms.WatchWaiting(s.ui.Wake),
	}
	for _, replay := range replays {
		r.ghosts = append(r.ghosts, ghost{Replay: replay})
	}
	return r
}

// advance brings the ghosts up to now, and sets the timer for their next move.
// Once the player has finished, the ghosts skip to their ends.
func (r *ghostRace) advance(s *Session, own model.Record, status game.Status) {
	r.dropForgotten(s)
	r.offerRival(s)
	elapsed := s.service.Clock.Now().Sub(own.Started)
	var next time.Duration
	for i := range r.ghosts {
		g := &r.ghosts[i]
		for ; g.played < len(g.Moves); g.played++ {
			wait := time.Duration(g.Moves[g.played].Millis)*time.Millisecond - elapsed
			if wait > 0 && !own.Finished {
				next = min(cmp.Or(next, wait), wait)
				break
			}
			if g.played == len(g.Moves)-1 && g.Success && !own.Finished {
				s.news(s.say(i18n.NewsCrossed, s.ghostLabel(g.Replay)))
			}
		}
	}
	r.timer.Stop()
	if next > 0 {
		r.timer.Reset(max(next, ghostGap))
	}
	r.room = r.describe(s, own, status)
}

// dropForgotten takes out the ghosts whose players have deleted their data.
func (r *ghostRace) dropForgotten(s *Session) {
	if count := s.service.Players.Retired(); count != r.forgotten {
		r.forgotten = count
		r.ghosts = slices.DeleteFunc(r.ghosts, func(g ghost) bool {
			_, err := s.service.Records.FindGame(s.login, g.ID)
			return g.ID != "" && errors.Is(err, i18n.NoSuchGame)
		})
	}
}

// offerRival offers the public race for as long as a person waits there.
func (r *ghostRace) offerRival(s *Session) {
	waits := s.service.Rooms.Waiting(model.Race) > 0
	join := s.offer(model.MainGroup, model.JoinPublic{Mode: model.Race}, i18n.OfferRace)
	switch {
	case !waits:
		s.dismiss(model.RivalWaiting)
	case !r.rivalWaits:
		s.announce(model.RivalWaiting, i18n.RivalCame, join)
	default:
		s.post(model.RivalWaiting, i18n.RivalCame, join)
	}
	r.rivalWaits = waits
}

func (r *ghostRace) describe(s *Session, own model.Record, status game.Status) *model.Room {
	name := s.login.Name()
	plan := model.Plan{Mode: model.Ghost, Length: own.Length}
	snapshot := &model.Snapshot{Plan: plan, NextPlan: plan, Phase: model.PhasePlaying, Round: 1, Started: own.Started}
	snapshot.Seats = []model.Person{{ID: ownID, Name: name}}
	you := model.Standing{Result: own.Result, ID: ownID, Name: name, Position: status.Position(), Finished: own.Finished}
	_ = own.Replay(func(_ model.Move, after game.Status) { you.Reached = max(you.Reached, after.Position()) }) // the log was checked when the run began
	snapshot.Standings = []model.Standing{you}
	for _, g := range r.ghosts {
		snapshot.Seats = append(snapshot.Seats, model.Person{Name: g.Name, Bot: g.Bot})
		snapshot.Standings = append(snapshot.Standings, g.standing())
	}
	slices.SortStableFunc(snapshot.Standings, func(a, b model.Standing) int {
		if a.Success && b.Success {
			return cmp.Compare(a.Millis, b.Millis)
		}
		return b.Reached - a.Reached
	})
	if own.Finished {
		snapshot.Phase = model.PhaseFinished
		for i := range snapshot.Standings {
			snapshot.Standings[i].Rank = i + 1
		}
	}
	return &model.Room{Snapshot: snapshot, You: model.Self{ID: ownID, Name: name, Entered: true, Playing: !own.Finished, MayMove: !own.Finished}}
}

func (g ghost) standing() model.Standing {
	standing := model.Standing{Name: g.Name, Ghost: true, Finished: g.played == len(g.Moves)}
	standing.Result = model.Result{Length: g.Length, Attempts: 1, Bot: g.Bot}
	for _, move := range g.Moves[:g.played] {
		standing.Position, standing.Attempts, standing.Slips = move.Game.Position(), move.Game.Attempts, move.Game.Slips
		standing.Reached = max(standing.Reached, standing.Position)
	}
	if standing.Finished {
		standing.Result = g.Result
	}
	return standing
}

// verdict says how a finished race went, by the same standings that the player sees.
func (r *ghostRace) verdict() error {
	standings := r.room.Standings
	own := standings[slices.IndexFunc(standings, func(s model.Standing) bool { return !s.Ghost })]
	switch {
	case own.Rank == 1 && own.Success:
		return i18n.GhostsBeaten
	case own.Rank == 1:
		return i18n.GhostsNobodyCrossed
	case !own.Success:
		return i18n.GhostsWon
	}
	return i18n.GhostAhead.With(own.Rank, len(standings), i18n.Stopwatch(own.Millis-standings[0].Millis))
}

func (r *ghostRace) stop() {
	r.timer.Stop()
	r.stopWatching()
}
