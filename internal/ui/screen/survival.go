package screen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/scene"
)

// beat returns the beat of survival that is under way, or nil.
func (s *screen) beat() *model.Beat {
	if room := s.state.Room; room != nil && room.Phase == model.PhasePlaying {
		return room.Beat
	}
	return nil
}

func (s *screen) drawSurvival(c canvas) {
	const stakeWidth = 7
	room := s.state.Room
	seconds := 0
	if beat := s.beat(); beat != nil {
		seconds = int(max(beat.Ends.Sub(s.now)+time.Second-1, 0) / time.Second)
		s.drawBeatBar(c.takeTop(1), seconds)
	}
	title := s.say(i18n.ScreenAlive, room.Beat.Alive, len(room.Standings))
	s.drawWithBoards(c, s.crowdPicture(c), s.standingsBoard(c, title, narrowEntry, stakeWidth, func(c canvas, p model.Standing) {
		c.print(row{bad.of(lives(c.look, p.Lives))})
		c.printRight(row{warm.number(p.Prize)})
	}))
	if s.beat() != nil && c.Height >= tallWindow && !room.You.Playing { // for the back of a hall
		c.takeLeft(c.width()/6).drawBadge(strconv.Itoa(seconds), timerTone(seconds, 2))
	}
}

func lives(look scene.Look, count int) string {
	switch {
	case count == 0:
		return "-"
	case look.ASCII:
		return strings.Repeat("*", count)
	}
	return strings.Repeat("♥", count)
}

// drawBeatBar shows the column and its prize, the timer, and how many have chosen.
func (s *screen) drawBeatBar(c canvas, seconds int) {
	beat := s.beat()
	c = c.column()
	left := row{strong.of(s.say(i18n.ScreenColumn, beat.Column, s.state.Room.Length))}
	chosen := row{accent.of(s.say(i18n.ScreenChosen, beat.Chosen, beat.Alive))}
	if c.width() > minWidth+narrowEntry {
		left = append(left, warm.of("  "+s.say(i18n.ScreenPrize, beat.Prize)))
	}
	c.takeLeft(c.widthOf(left) + 2).print(left)
	c.takeRight(max(c.widthOf(chosen)+1, c.width()/3)).printRight(chosen)
	const longestBeat = 6
	label := fmt.Sprintf(" %d ", seconds)
	c.print(row{timerTone(seconds, 2).of(c.pad(label, clamp(c.width()*seconds/longestBeat, len(label), c.width())))})
}

func (s *screen) crowdPicture(c canvas) scene.Scene {
	room, beat := s.state.Room, s.state.Room.Beat
	picture := pictureOf(game.Status{Size: room.Length, Steps: beat.Path})
	picture.Choosing = s.beat() != nil
	for i, step := range beat.Path {
		picture.Columns[i] = columnWith(step.Side, scene.Holds, scene.Broken)
	}
	steps := map[model.ParticipantID]game.Side{}
	if effect, _ := s.animation.frame(s.now); effect == scene.Reveal && beat.Reveal != nil {
		for _, jumper := range beat.Reveal.Winners {
			steps[jumper.ID] = beat.Reveal.Holds
		}
		for _, jumper := range beat.Reveal.Fallen {
			steps[jumper.ID] = beat.Reveal.Holds.Other()
		}
	} else if room.Phase == model.PhaseFinished {
		picture.Player = scene.Place{Column: room.Length + 1}
	}
	picture.Crowd = make([]scene.Person, 0, len(room.Standings))
	for _, i := range inSeatOrder(room.Standings) {
		p := &room.Standings[i]
		person := scene.Person{You: p.ID == room.You.ID, Pushed: s.beat() != nil && p.ID == beat.Pushed.ID, Step: steps[p.ID], Out: p.Lives == 0}
		if len(room.Standings) <= smallRoom || person.You || person.Pushed {
			person.Label = c.name(p.Name, labelWidth)
		}
		picture.Crowd = append(picture.Crowd, person)
	}
	return picture
}

// beatCaptions tells how the last beat ended, or in the first teaches the rules.
// It always has two rows, so that the picture stays put.
func (s *screen) beatCaptions(c canvas) []row {
	beat := s.beat()
	rows := c.wrap(accent, s.say(i18n.ScreenSurvivalRule))
	if reveal := beat.Reveal; reveal != nil {
		rows = nil
		if len(reveal.Winners) > 0 {
			rows = append(rows, jumpersRow(c, good, s.say(i18n.ScreenWinners, reveal.Share), reveal.Winners))
		}
		if len(reveal.Fallen) > 0 {
			rows = append(rows, jumpersRow(c, bad, s.say(i18n.ScreenFallen), reveal.Fallen))
		}
		if reveal.Pushed {
			rows = append(rows, row{muted.of(s.say(i18n.RevealPushed))})
		}
	}
	return append(rows, nil, nil)[:2]
}

func (s *screen) pushWarning(c canvas) row {
	pushed := s.beat().Pushed
	if pushed.ID == s.state.Room.You.ID {
		return row{warm.of(s.say(i18n.ScreenPushedYou))}
	}
	return row{muted.of(s.say(i18n.BeatPushes, c.name(pushed.Name, c.width()/4)))}
}

func jumpersRow(c canvas, t tone, label string, jumpers []model.Jumper) row {
	r := row{t.of(label + " ")}
	var names []row
	for i, jumper := range jumpers {
		names = append(names, nil)
		if i < c.width()/3 { // the rest can only be counted
			names[i] = row{plain.of(c.name(jumper.Name, labelWidth))}
		}
	}
	c.takeLeft(c.widthOf(r))
	return append(r, c.flow(names, ", ", 1)[0]...)
}

// ownStake returns the player's lives and prize, and what they chose in this beat.
func (s *screen) ownStake() row {
	room := s.state.Room
	i := slices.IndexFunc(room.Standings, func(p model.Standing) bool { return p.ID == room.You.ID })
	if i < 0 {
		return nil
	}
	own := room.Standings[i]
	r := row{
		muted.of(s.say(i18n.ColumnLives) + " "), bad.of(lives(s.look(), own.Lives)),
		warm.of("  " + s.say(i18n.ScreenWon, own.Prize) + "  "),
	}
	chosen := map[model.Input]*i18n.Message{
		model.Input(game.Up): i18n.ScreenChoseUp, model.Input(game.Down): i18n.ScreenChoseDown, model.WaitInput: i18n.ScreenChoseWait,
	}[room.You.Choice]
	if chosen != nil {
		r = append(r, highlight.of(" "+s.say(chosen)+" "))
	}
	return r
}
