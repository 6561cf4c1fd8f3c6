package model

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"glassbridge/game"
)

// Day is a calendar date, counted from 1970-01-01. Zero is no day.
type Day int

const secondsPerDay = 24 * 60 * 60

// DayOf returns the date at t in t's own zone.
func DayOf(t time.Time) Day {
	year, month, day := t.Date()
	return Day(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

func (d Day) String() string {
	return time.Unix(int64(d)*secondsPerDay, 0).UTC().Format(time.DateOnly)
}

// Secret is what the player must not see: U or D for each column of a random
// bridge, or for a fair one 1 where the first step breaks and 0 where it holds.
type Secret string

// RandomSecret draws a plain bridge.
func RandomSecret(maker game.BridgeMaker, size int) (Secret, error) {
	bridge, err := maker.MakeBridge(size)
	return Secret(bridge), err
}

// FairSecret draws a fair bridge.
func FairSecret(maker game.BridgeMaker, size int) (Secret, error) {
	pattern, err := maker.MakePattern(size)
	digits := make([]byte, len(pattern))
	for i, breaks := range pattern {
		digits[i] = '0'
		if breaks {
			digits[i] = '1'
		}
	}
	return Secret(digits), err
}

// Fair reports whether the secret is that of a fair bridge.
func (s Secret) Fair() bool { return s != "" && strings.Trim(string(s), "01") == "" }

func (s Secret) start() (*game.BridgeGame, error) {
	if !s.Fair() {
		return game.NewBridgeGame([]game.Side(s))
	}
	pattern := make([]bool, len(s))
	for i := range pattern {
		pattern[i] = s[i] == '1'
	}
	return game.NewFairGame(pattern)
}

// Record is a run at one moment. Later moves do not change it.
type Record struct {
	ID       string
	Mode     Mode
	Day      Day // of a ranked daily
	Secret   Secret
	Log      MoveLog
	Started  time.Time // the first move prompt
	Updated  time.Time
	Finished bool
	Rivals   []string // the IDs of the games that an unfinished ghost race is against
	Result
}

// Result is a run's figures, so far or at its end.
type Result struct {
	Length   int
	Success  bool
	Attempts int
	Slips    int
	Millis   int64
	Bot      bool // marked by its player, or finished faster than a person can
}

// botPace is the average time for an input, in milliseconds, under which a
// finished game is a bot's. The fastest typists take more.
const botPace = 60

// NewGameID returns 50 random bits as ten letters and digits.
func NewGameID() string { return strings.ToLower(rand.Text()[:10]) }

// Run is a game in progress. It is not safe for concurrent use.
type Run struct {
	record Record
	game   *game.BridgeGame
}

// NewRun starts a run whose clock starts at now.
func NewRun(mode Mode, secret Secret, now time.Time) (*Run, error) {
	return ResumeRun(Record{ID: NewGameID(), Mode: mode, Secret: secret, Started: now, Updated: now})
}

// ResumeRun brings a run back by playing its log through the rules.
func ResumeRun(record Record) (*Run, error) {
	g, err := record.replay(func(Move, game.Status) {})
	if err != nil {
		return nil, err
	}
	record.Log = slices.Clip(record.Log)
	return &Run{record: record, game: g}, nil
}

// Replay calls visit with each move and the game just after it.
func (r Record) Replay(visit func(Move, game.Status)) error {
	_, err := r.replay(visit)
	return err
}

func (r Record) replay(visit func(Move, game.Status)) (*game.BridgeGame, error) {
	g, err := r.Secret.start()
	if err != nil {
		return nil, err
	}
	moves, err := r.Log.moves()
	for i := 0; err == nil && i < len(moves); i++ {
		err = moves[i].Input.apply(g)
		if err == nil {
			visit(moves[i], g.Status())
		}
	}
	if err != nil {
		// Not wrapped, or it would be taken for a player's wrong answer.
		return nil, errors.New("game " + r.ID + " has a damaged log: " + err.Error())
	}
	return g, nil
}

// Play applies an input at the time now. An error changes nothing.
func (r *Run) Play(input Input, now time.Time) error {
	if r.record.Finished {
		return fmt.Errorf("%w: the run has ended", game.ErrState)
	}
	if err := input.apply(r.game); err != nil {
		return err
	}
	before := r.record.Millis
	r.touch(now)
	r.record.Log = r.record.Log.add(input, r.record.Millis-before)
	r.record.Finished = r.game.Status().Over()
	return nil
}

// StartClock sets the time of the first move prompt, before any move.
func (r *Run) StartClock(now time.Time) { r.record.Started = now }

// MarkBot says that a bot plays the run. The mark is saved and resumed with it.
func (r *Run) MarkBot() { r.record.Bot = true }

// Stop ends the run where it stands, as the end of a round does.
func (r *Run) Stop(now time.Time) {
	if !r.record.Finished {
		r.touch(now)
		r.record.Finished = true
	}
}

// touch never lets the time run backwards, although the wall clock may.
func (r *Run) touch(now time.Time) {
	r.record.Updated = now
	r.record.Millis = max(r.record.Millis, now.Sub(r.record.Started).Milliseconds())
}

// ID returns the game's identifier.
func (r *Run) ID() string { return r.record.ID }

// Status returns the game as it stands.
func (r *Run) Status() game.Status { return r.game.Status() }

// Record returns the run as it stands.
func (r *Run) Record() Record {
	record := r.record
	status := r.game.Status()
	record.Log = slices.Clip(record.Log)
	record.Length = status.Size
	record.Success = status.State == game.Won
	record.Attempts = status.Attempts
	record.Slips = status.Slips
	if record.Finished && record.Millis < botPace*int64(record.Log.Inputs()) {
		record.Bot = true
	}
	return record
}
