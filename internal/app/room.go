package app

import (
	"strings"

	"glassbridge/game"
	"glassbridge/internal/answer"
	"glassbridge/internal/i18n"
	"glassbridge/internal/metrics"
	"glassbridge/internal/model"
	"glassbridge/internal/room"
	"glassbridge/internal/view"
	"glassbridge/session"
)

// roomActivity is a session in a room, as a player, a teacher or a watcher. It
// is the session.Game that the dialogue plays.
type roomActivity struct {
	session *Session
	out     *output
	member  *room.Member
	seen    room.View
	heading roomHeading
	closed  int // the last round whose closing block was shown
	turns   int // the last turn that was announced
}

// playInRoom leaves whatever the session was doing for a room, which it may just have opened.
func playInRoom(s *Session, member *room.Member, opened bool) *roomActivity {
	if old, inRoom := s.activity.(*roomActivity); inRoom && old.member.Room() != member.Room() {
		old.leaveForAnotherRoom()
	}
	if s.waitingSeat != nil && s.waitingSeat.Room() == member.Room() {
		s.waitingSeat = nil
	}
	// Nobody is told of a seat that a crash would undo. If the disk fails, the room works all the same.
	_ = member.Saved().Wait(s.ctx)

	a := &roomActivity{session: s, out: &s.out, member: member, seen: member.Peek()}
	if outcome := a.seen.Outcome; outcome != nil && !a.current(outcome.Round) {
		a.closed = outcome.Round
	}
	s.enter(a)
	s.presence.SetSeat(member)
	s.presence.SetAlias(a.seen.You)
	a.makeHeading()
	introduceRoom(a, opened)
	tellHostCode(a, false)
	if a.seen.Playing || a.seen.Mode.Team {
		a.out.showMap(a.seen.Game)
	}
	return a
}

// current reports whether a round is the one that the room shows.
func (a *roomActivity) current(round int) bool {
	return round == a.seen.Round && a.seen.Phase != view.Waiting
}

func (a *roomActivity) Prompt() session.Prompt {
	switch {
	case !a.seen.MayMove:
		return 0
	case a.seen.Mode.Team:
		return session.MovePrompt // a team needs no asking to try again
	}
	return session.PromptFor(a.seen.Game)
}

func (*roomActivity) Begin(int) error { return answer.Wrong(i18n.NotPlaying) }

func (a *roomActivity) Move(side game.Side) (game.Status, error) {
	return a.member.Play(model.Input(side))
}

func (a *roomActivity) Decide(command session.GameCommand) error {
	_, err := a.member.Play(model.Input(command))
	return err
}

func (a *roomActivity) step() error {
	s := a.session
	if err := a.look(); err != nil {
		s.askLength()
		a.out.notice(err)
		return nil
	}
	switch {
	case s.service.Online.Draining() && a.seen.Phase != view.Playing:
		return i18n.Stopped
	case a.seen.Regroup:
		return a.regroup()
	case a.seen.MayMove:
		return s.dialogue.Step(a)
	}
	return s.dialogue.Ask("", a.answerWhileWaiting)
}

// regroup moves someone who is alone in a public room to the one where others wait.
func (a *roomActivity) regroup() error {
	a.member.Leave()
	if err := joinPublicRace(a.session); err != nil {
		a.session.askLength()
		a.out.fail(err)
	}
	return nil
}

// answerWhileWaiting takes a line from someone who has no move to make.
func (a *roomActivity) answerWhileWaiting(line string) error {
	seen := &a.seen
	isMove := len(line) == 1 && strings.ContainsAny(line, "UDRQudrq")
	switch {
	case line == "" && offersRematch(&seen.Room):
		if err := a.member.AsHost().Start(); err != nil {
			return answer.Wrong(err)
		}
		return nil
	case line != "" && !isMove && !seen.Public:
		return answer.Wrong(i18n.SayHint)
	case seen.Playing:
		return answer.Wrong(i18n.NotYourTurn)
	}
	return answer.Wrong(i18n.NotPlaying)
}

func offersRematch(seen *view.Room) bool {
	return seen.Host && seen.Round > 0 && seen.Phase != view.Playing && seen.StartsIn == 0
}

// look catches up with the room. The error says why the session is no longer in it.
func (a *roomActivity) look() error {
	seen, err := a.member.Look()
	if err != nil {
		a.concludeLast()
		return err
	}
	a.seen = seen
	a.session.presence.SetAlias(seen.You)
	roomNews{a}.tell()
	a.session.setPlaying(seen.Playing)
	return nil
}

// conclude prints the closing block of the member's own game, once.
func (a *roomActivity) conclude() {
	s := a.session
	outcome := a.seen.Outcome
	if outcome == nil || outcome.Round == a.closed {
		return
	}
	s.conclude(outcome.Status, outcome.Saved, func(bool) []error {
		return []error{i18n.Details.With(outcome.Game.Slips, i18n.Stopwatch(outcome.Game.Millis))}
	})
	if outcome.Refusal != nil {
		s.service.Metrics.Refused(metrics.StoredGames)
		a.out.fail(i18n.GameNotStored)
	}
	a.closed = outcome.Round
	s.login.AddRoomGame(outcome.Game)
}

// concludeLast prints the closing block of a game that ended together with the membership.
func (a *roomActivity) concludeLast() {
	if a.seen.Playing {
		a.seen.Outcome = a.member.Peek().Outcome
		a.conclude()
	}
}

func (a *roomActivity) asks() view.Prompt { return prompts[a.Prompt()] }

// refresh has nothing to do, since describe notices a change of language.
func (*roomActivity) refresh() {}

func (a *roomActivity) describe(state *view.State) {
	seen := &a.seen
	if a.heading.lang != a.out.lang || a.heading.plan != (view.Plan{Mode: seen.Mode, Length: seen.Length}) {
		a.makeHeading()
	}
	seen.Status = roomStatus(seen, a.out.lang)
	seen.Invites = a.heading.invites
	seen.Link = a.heading.link
	state.Name = seen.You
	state.Title = a.heading.title
	state.Mode = seen.Mode.Name
	state.Game = seen.Game
	state.Closed = a.current(a.closed)
	state.Room = &seen.Room
}

func (a *roomActivity) recap() {
	a.makeHeading()
	a.turns = 0
	introduceRoom(a, false)
	if a.current(a.closed) {
		a.out.repeatClosing()
		return
	}
	a.out.showMap(a.seen.Game)
}

func (a *roomActivity) busy() bool { return a.seen.Playing }

// leave keeps the seat if there is a connection, a game or a room of one's own to come back to.
func (a *roomActivity) leave(disconnected bool) {
	a.session.presence.SetSeat(nil)
	a.session.presence.SetAlias("")
	switch {
	case disconnected:
		a.member.Drop()
	case !a.seen.Playing && !a.seen.Host:
		a.member.Leave()
	case a.member.StepOut():
		a.keepSeat()
	}
}

// leaveForAnotherRoom gives up even a host's seat, so that nobody waits for a
// host who has moved on. A game in progress is kept, as ever.
func (a *roomActivity) leaveForAnotherRoom() {
	if a.seen.Playing {
		return
	}
	a.member.Leave()
	if a.seen.Teacher && a.session.service.Rooms.Find(a.seen.Code) != nil {
		a.keepSeat()
	}
}

func (a *roomActivity) keepSeat() {
	a.session.waitingSeat = a.member
	a.out.tell(a.out.say(i18n.SeatWaits, a.seen.Code))
}
