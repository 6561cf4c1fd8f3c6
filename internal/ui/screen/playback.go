package screen

import (
	"time"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/ui/term"
	"glassbridge/internal/view"
)

const (
	// maxPause cuts short the time for which a player had walked away.
	maxPause = 3 * time.Second
	// minFrameTime keeps a bot's game from sending more pictures than an eye can see.
	minFrameTime = 40 * time.Millisecond
)

// playback is a finished game that plays at its own pace.
type playback struct {
	replay *view.Replay
	shown  int       // moves so far
	due    time.Time // of the next move
	paused bool
}

func startPlayback(replay *view.Replay, now time.Time) *playback {
	p := &playback{replay: replay}
	p.resume(now)
	return p
}

func (p *playback) over() bool { return p.shown == len(p.replay.Moves) }

// elapsed returns the game's own clock after some moves.
func (p *playback) elapsed(moves int) time.Duration {
	if moves == 0 {
		return 0
	}
	return time.Duration(p.replay.Moves[moves-1].Millis) * time.Millisecond
}

// resume sets the next move for as long after a moment as its player took.
func (p *playback) resume(from time.Time) {
	p.paused = false
	if !p.over() {
		p.due = from.Add(min(p.elapsed(p.shown+1)-p.elapsed(p.shown), maxPause))
	}
}

// advance shows the moves that are due.
func (p *playback) advance(now time.Time) {
	for !p.paused && !p.over() && !now.Before(p.due) {
		p.shown++
		p.resume(p.due)
	}
}

// nextChange returns how soon the next move is shown, or 0 if none will be.
func (p *playback) nextChange(now time.Time) time.Duration {
	if p.paused || p.over() {
		return 0
	}
	return max(p.due.Sub(now), minFrameTime)
}

// press reports whether a key is one of the playback's.
func (p *playback) press(key term.Key, now time.Time) bool {
	switch {
	case key.Rune == ' ' && p.over():
		p.shown = 0
		p.resume(now)
	case key.Rune == ' ' && p.paused:
		p.resume(now)
	case key.Rune == ' ':
		p.paused = true
	case key.Code == term.KeyLeft:
		p.stopAt(p.shown - 1)
	case key.Code == term.KeyRight:
		p.stopAt(p.shown + 1)
	case key.Code == term.KeyHome:
		p.stopAt(0)
	case key.Code == term.KeyEnd:
		p.stopAt(len(p.replay.Moves))
	default:
		return false
	}
	return true
}

func (p *playback) stopAt(moves int) {
	p.shown = max(0, min(moves, len(p.replay.Moves)))
	p.paused = true
}

func (p *playback) draw(b *block) {
	replay := p.replay
	name := replay.Name
	if replay.Bot {
		name += " (" + b.say(i18n.MarkBot) + ")"
	}
	clock := i18n.Stopwatch(p.elapsed(p.shown).Milliseconds())
	b.centered(vital, bannerPen, " "+i18n.ReplayBanner.In(b.lang, name, clock, p.shown, len(replay.Moves))+" ")

	shown := crossing{game: game.Status{Size: replay.Length, Attempts: 1}, closed: p.over()}
	if p.shown > 0 {
		shown.game = replay.Moves[p.shown-1].Game
	}
	if p.over() {
		shown.details = []string{i18n.Details.In(b.lang, replay.Slips, i18n.Stopwatch(replay.Millis))}
	}
	shown.drawWithScenery(b)
	if p.over() && replay.CanRace {
		b.centered(wanted, goldPen, i18n.ReplayChallenge.In(b.lang, replay.ID))
	}
}
