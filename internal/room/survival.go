package room

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/room/survival"
	"glassbridge/internal/store"
)

const (
	beatLimit = 6 * time.Second
	// briskPause replaces the computer players' pause once only they are left.
	briskPause = 500 * time.Millisecond
	// maxIdleRounds allows one round of waiting by doing nothing.
	maxIdleRounds = 2
)

// crowd runs a round of survival: it gives the rules a clock, and makes the computer players choose.
type crowd struct {
	round    *round
	crossing *survival.Round
	times    []int64 // of each beat's end, in milliseconds from the start
	lasted   *int64  // nil until the round has ended

	ends     time.Time              // of this beat; zero while no entrant is connected
	chooseAt map[*entrant]time.Time // for the computers that are yet to choose
}

type savedCrowd struct {
	Crossing survival.Saved
	Times    []int64
	Lasted   *int64
}

// runtimeSource is the runtime's generator, which players cannot predict. It is safe for concurrent use.
type runtimeSource struct{}

func (runtimeSource) Uint64() uint64 { return rand.Uint64() }

var chance = rand.New(runtimeSource{})

func startSurvival(d *round) (rules, error) {
	bridge, err := d.maker().MakeBridge(d.Length)
	if err != nil {
		return nil, err
	}
	for _, computer := range survival.Computers(len(d.entrants), chance) {
		d.addComputer(computer.Name())
	}
	return &crowd{round: d, crossing: survival.New(bridge, len(d.entrants), chance)}, nil
}

// playerOf returns an entrant's number in the rules. Keys count from 1, and nobody enters late.
func playerOf(e *entrant) int { return e.Key - 1 }

func (c *crowd) save() (json.RawMessage, error) {
	return json.Marshal(savedCrowd{Crossing: c.crossing.Save(), Times: c.times, Lasted: c.lasted})
}

// restoreSurvival keeps the choices of the open beat, whose time starts again when someone is back.
func restoreSurvival(d *round, encoded json.RawMessage, _ time.Duration) (rules, error) {
	var saved savedCrowd
	if err := json.Unmarshal(encoded, &saved); err != nil {
		return nil, err
	}
	crossing, err := survival.Restore(saved.Crossing)
	if err != nil {
		return nil, err
	}
	if len(saved.Crossing.Bridge) != d.Length || len(saved.Crossing.Order) != d.LastKey || len(saved.Times) != saved.Crossing.Beats {
		return nil, errors.New("the parts of a round of survival do not match")
	}
	return &crowd{round: d, crossing: crossing, times: saved.Times, lasted: saved.Lasted}, nil
}

func (c *crowd) play(e *entrant, input model.Input) error {
	switch err := c.crossing.Choose(playerOf(e), survival.Choice(input)); {
	case err == nil:
		return nil
	case errors.Is(err, survival.ErrChosen):
		return i18n.AlreadyChosen
	case errors.Is(err, survival.ErrChoice):
		return i18n.NotABeatInput
	}
	return i18n.NotPlaying
}

func (c *crowd) over() bool { return c.lasted != nil }

func (c *crowd) advance() time.Time {
	d := c.round
	c.settle()
	if c.over() || !d.attended() {
		c.ends = time.Time{}
		return time.Time{}
	}
	if c.ends.IsZero() {
		c.openBeat()
	}
	deadline := earliest(c.ends, c.advanceComputers())
	if !d.room.due(c.ends) && (c.crossing.Chosen() == 0 || slices.ContainsFunc(d.entrants, c.deciding)) {
		return deadline
	}
	c.endBeat()
	return c.advance()
}

// deciding reports whether the beat should wait for e. Someone who is away does not
// hold it up, unless it was the server that went away.
func (c *crowd) deciding(e *entrant) bool {
	expected := e.row == nil || e.active() || e.awaited() && e.row.person().interrupted
	return expected && !e.Done && c.crossing.Choice(playerOf(e)) == 0
}

func (c *crowd) openBeat() {
	d := c.round
	c.ends = d.now().Add(beatLimit)
	c.chooseAt = map[*entrant]time.Time{}
	brisk := !slices.ContainsFunc(d.entrants, c.hasStake)
	for _, e := range d.entrants {
		if e.row == nil && c.deciding(e) {
			pause := survival.Pause(chance)
			if brisk {
				pause = briskPause
			}
			c.chooseAt[e] = d.now().Add(pause)
		}
	}
	d.room.note(major)
}

// hasStake reports whether e is a person who is still playing, or is just watching their last fall.
func (c *crowd) hasStake(e *entrant) bool {
	justFell := e.connected() && c.standing(e).LastFall == len(c.times)
	return e.active() || e.awaited() || justFell
}

func (c *crowd) advanceComputers() (next time.Time) {
	for e, at := range c.chooseAt {
		if !c.round.room.due(at) {
			next = earliest(next, at)
			continue
		}
		computer, _ := survival.ComputerNamed(e.Computer)                                         // any style will do for an unknown name
		_ = c.crossing.Choose(playerOf(e), computer.Choose(c.crossing.View(playerOf(e)), chance)) // it is alive and has not chosen
		delete(c.chooseAt, e)
		c.round.changed()
	}
	return next
}

func (c *crowd) endBeat() {
	c.crossing.EndBeat()
	c.times = append(c.times, c.elapsed())
	c.ends = time.Time{}
	c.round.announce(News{Kind: Revealed, Reveal: c.lastReveal()})
	// The next beat's clock is running, so nobody may get the reveal later than another.
	for _, m := range c.round.room.feed.members {
		m.wake()
	}
}

// settle finishes the games that the rules have ended.
func (c *crowd) settle() {
	if c.crossing.Over() {
		c.stop()
	}
	// The fallen go first, so that their news comes before that of those who crossed.
	for _, alive := range []bool{false, true} {
		for _, e := range c.round.entrants {
			if !e.Done && c.standing(e).Alive() == alive && (!alive || c.over()) {
				c.round.finish(e)
				c.unseatIfIdle(e)
			}
		}
	}
}

// unseatIfIdle keeps someone who walked away from slowing every beat of a public room.
func (c *crowd) unseatIfIdle(e *entrant) {
	r := c.round.room
	if !r.public || !e.connected() {
		return
	}
	m := e.row.person().player
	if m.idleRounds++; e.Moved {
		m.idleRounds = 0
	}
	if m.idleRounds == maxIdleRounds {
		r.unseat(m.person(), i18n.SeatIdle)
		r.announce(newsOf(Left, m.person()))
	}
}

func (c *crowd) started() time.Time { return c.round.EndsAt.Add(-roundLimit) }
func (c *crowd) elapsed() int64     { return c.round.now().Sub(c.started()).Milliseconds() }

func (c *crowd) withdraw(e *entrant) {
	if !c.over() {
		c.crossing.Withdraw(playerOf(e))
	}
}

func (c *crowd) stop() {
	if !c.over() {
		c.lasted = new(c.elapsed())
	}
}

func (c *crowd) standing(e *entrant) survival.Player { return c.crossing.Player(playerOf(e)) }

func (c *crowd) compare(a, b *entrant) int { return survival.Compare(c.standing(a), c.standing(b)) }

// progress describes e's round as an ordinary game, in which a fall is a wrong step and a retry.
func (c *crowd) progress(e *entrant) progress {
	player, falls := c.standing(e), c.crossing.Falls(playerOf(e))
	way, millis := c.crossing.Path(), c.lasted
	fell := len(falls) == survival.Lives
	if fell {
		way, millis = way[:player.LastFall], &c.times[player.LastFall-1]
	}
	run := retrace(way, falls, c.round.Length, c.started())
	p := progressOf(run, 0)
	if fell {
		p.Ending = store.Fell
	}
	if millis != nil {
		p.Record.Millis = *millis
		p.Record.Updated = c.started().Add(time.Duration(*millis) * time.Millisecond)
		p.Record.Finished = true
	}
	p.Record.Bot = false // a quick choice proves nothing
	p.Record.Attempts = 1 + len(falls)
	p.Status.Attempts = p.Record.Attempts
	p.Lives, p.Prize = player.Lives, player.Prize
	return p
}

// retrace replays a path as a game. Its bridge reveals nothing about later columns,
// since a fallen player's game can be read while the round runs.
func retrace(way []game.Step, falls []int, length int, at time.Time) *model.Run {
	bridge := []game.Side(strings.Repeat(game.Up.String(), length))
	var inputs []model.Input
	for i, step := range way {
		bridge[i] = step.Side
		fall := slices.Index(falls, i+1)
		if fall == survival.Lives-1 {
			inputs = append(inputs, model.Input(step.Side.Other()), model.GiveUpInput)
			break
		}
		if fall >= 0 {
			inputs = append(inputs, model.Input(step.Side.Other()), model.RetryInput)
			for _, side := range bridge[:i] {
				inputs = append(inputs, model.Input(side))
			}
		}
		inputs = append(inputs, model.Input(step.Side))
	}
	// The length is that of a checked plan, and every input fits the bridge.
	run, _ := model.ResumeRun(model.Record{Mode: model.Survival, Secret: model.Secret(bridge), Started: at, Updated: at})
	for _, input := range inputs {
		_ = run.Play(input, at)
	}
	return run
}

func (c *crowd) describe(s *model.Snapshot) {
	path := c.crossing.Path()
	s.Beat = &model.Beat{
		Column: max(len(path), 1), Prize: survival.Prize, Alive: c.crossing.Alive(), Path: path, Reveal: c.lastReveal(),
	}
	if c.over() {
		return
	}
	s.Beat.Column = len(path) + 1
	s.Beat.Ends = c.ends
	s.Beat.Chosen = c.crossing.Chosen()
	for _, pushed := range c.jumpers([]int{c.crossing.NextPushed()}) {
		s.Beat.Pushed = pushed
	}
}

func (c *crowd) lastReveal() *model.Reveal {
	reveals := c.crossing.Reveals()
	if len(reveals) == 0 {
		return nil
	}
	last := reveals[len(reveals)-1]
	return &model.Reveal{
		Column: len(reveals), Holds: last.Holds, Share: last.Share, Pushed: last.Pushed,
		Winners: c.jumpers(last.Winners), Fallen: c.jumpers(last.Fallen),
	}
}

// mentions reports whether a reveal has p's name.
func mentions(reveal *model.Reveal, p *participant) bool {
	return slices.ContainsFunc(slices.Concat(reveal.Winners, reveal.Fallen), func(j model.Jumper) bool { return j.ID == p.ID })
}

// jumpers leaves out the players who have been withdrawn.
func (c *crowd) jumpers(players []int) (jumpers []model.Jumper) {
	for _, player := range players {
		if e := c.round.entrant(player + 1); e != nil {
			jumpers = append(jumpers, model.Jumper{ID: e.id(), Name: e.name(), Computer: e.row == nil, Lives: c.standing(e).Lives})
		}
	}
	return jumpers
}

func (c *crowd) view(e *entrant, v *View) {
	v.Game = game.Status{Size: c.round.Length, Attempts: 1}
	if e != nil {
		v.Game = c.progress(e).Status
		v.You.Choice = model.Input(c.crossing.Choice(playerOf(e)))
		v.You.MayMove = !e.Done && v.You.Choice == 0
	}
	v.Game.Steps = c.crossing.Path()
	v.Chosen = c.crossing.Chosen()
	v.Turns = len(c.times) + 1
}
