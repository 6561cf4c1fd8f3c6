package screen

import (
	"time"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/term"
	"glassbridge/session"
)

const (
	// maxPause shortens long pauses, as when the player had walked away.
	maxPause = 3 * time.Second
	// minPause keeps a bot's game from sending more frames than an eye can see.
	minPause = 40 * time.Millisecond
)

// playback plays a finished game back at its own pace.
type playback struct {
	*model.Replay
	shown int       // moves so far
	due   time.Time // of the next move; zero when paused or over
}

func (s *screen) openReplay(replay *model.Replay) {
	p := &playback{Replay: replay}
	p.resume(s.now)
	s.open(p)
	s.animation = animation{}
}

// replay returns the playback that is shown, or nil.
func (s *screen) replay() *playback {
	p, _ := s.overlay().(*playback)
	return p
}

func (p *playback) over() bool { return p.shown == len(p.Moves) }

// at returns the game and its own clock after some moves.
func (p *playback) at(moves int) model.ReplayMove {
	if moves == 0 {
		return model.ReplayMove{Game: game.Status{Size: p.Length, Attempts: 1}}
	}
	return p.Moves[moves-1]
}

// resume schedules the next move at from, plus the time that the player took over it.
func (p *playback) resume(from time.Time) {
	p.due = time.Time{}
	if !p.over() {
		pause := time.Duration(p.at(p.shown+1).Millis-p.at(p.shown).Millis) * time.Millisecond
		p.due = from.Add(min(pause, maxPause))
	}
}

// advance shows the moves that are due.
func (p *playback) advance(s *screen) {
	for !p.due.IsZero() && !s.now.Before(p.due) {
		p.shown++
		p.resume(p.due)
		s.animate(stepEffect(p.at(p.shown-1).Game, p.at(p.shown).Game))
	}
}

func (p *playback) nextMove(now time.Time) time.Time {
	if p.due.IsZero() {
		return p.due
	}
	return now.Add(max(p.due.Sub(now), minPause))
}

func (p *playback) press(s *screen, key term.Key) bool {
	target, seeks := map[term.KeyCode]int{
		term.KeyLeft: p.shown - 1, term.KeyRight: p.shown + 1, term.KeyHome: 0, term.KeyEnd: len(p.Moves),
	}[key.Code]
	switch {
	case seeks:
		p.shown, p.due = clamp(target, 0, len(p.Moves)), time.Time{}
	case closes(key), key.Code == term.KeyEnter:
		s.close()
	case key.Rune == ' ':
		p.togglePause(s.now)
	default:
		return direction(key) != 0 // an arrow must not move in the game underneath
	}
	return true
}

func (p *playback) togglePause(now time.Time) {
	if !p.due.IsZero() {
		p.due = time.Time{}
		return
	}
	if p.over() {
		p.shown = 0
	}
	p.resume(now)
}

func (p *playback) draw(s *screen, c canvas) {
	move := p.at(p.shown)
	name := i18n.WithBotMark(p.Name, p.Bot, s.state.Lang)
	column := c.column()
	c.takeTop(1).printCentered(row{banner.of(" " + s.say(i18n.ScreenReplay, name, i18n.Stopwatch(move.Millis), p.shown, len(p.Moves)) + " ")})
	rows := append(mapOf(column, move.Game.Steps), s.figures(move.Game))
	if p.over() {
		details := []string{s.say(i18n.Details, p.Slips, i18n.Stopwatch(p.Millis))}
		if p.CanRace {
			details = append(details, s.say(i18n.ScreenReplayChallenge, p.ID))
		}
		rows = resultRows(column, move.Game, session.ResultLines(move.Game, session.Language(s.state.Lang)), details)
	}
	drawDeck(c, gameRows, []pane{textPane(column.width(), rows)}, func(c canvas) { s.drawPicture(c, pictureOf(move.Game)) })
}

func (p *playback) keys(s *screen) []keyHint {
	return []keyHint{
		{keyEnter, s.say(i18n.ScreenClose), s.close},
		{keySpace, s.say(i18n.ScreenKeyPause), func() { p.togglePause(s.now) }},
		{keysSideways, s.say(i18n.ScreenKeyStep), nil},
	}
}
