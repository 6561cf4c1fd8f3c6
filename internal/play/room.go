package play

import (
	"glassbridge/game"
	"glassbridge/internal/answer"
	"glassbridge/internal/room"
	"glassbridge/internal/run"
	"glassbridge/internal/text"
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
	title   string
	invites []string
	closed  int // the last round whose closing block was shown
	turns   int // the last turn that was announced
}

// playInRoom leaves whatever the session was doing for a room, which it may just have opened.
func playInRoom(s *Session, member *room.Member, opened bool) {
	a := &roomActivity{session: s, out: &s.out, member: member, seen: member.Peek()}
	a.translate()
	if outcome := a.seen.Outcome; outcome != nil && !a.current(outcome.Round) {
		a.closed = outcome.Round
	}
	s.enter(a)
	s.presence.SetAlias(a.seen.You)
	a.introduce(opened)
	a.tellHostCode(false)
	if a.seen.Playing || a.seen.Mode.Team {
		a.out.showMap(a.seen.Game)
	}
}

// translate puts what never changes about the room into the session's language.
func (a *roomActivity) translate() {
	a.title = a.out.say(text.RoomTitle, a.seen.Code, a.seen.Mode.Title, a.seen.Length)
	a.invites = a.inviteLines()
}

// inviteLines returns the lines that bring someone into the room, the best first.
func (a *roomActivity) inviteLines() (lines []string) {
	addresses := a.session.client.Addresses()
	command := "join " + a.seen.Code
	ssh := addresses.sshAs(a.seen.Code)
	if a.seen.Public {
		command = "race"
		ssh = addresses.sshPlaying(command)
	}
	if addresses.SSH != 0 {
		lines = append(lines, ssh)
	}
	if addresses.Telnet != 0 {
		lines = append(lines, a.out.say(text.JoinByTelnet, addresses.telnet(), command))
	}
	return lines
}

// current reports whether a round is the one that the room shows.
func (a *roomActivity) current(round int) bool {
	return round == a.seen.Round && a.seen.Phase != view.Waiting
}

// introduce says where the session is.
func (a *roomActivity) introduce(opened bool) {
	out, seen := a.out, &a.seen
	switch {
	case opened:
		out.narrate(out.say(text.RoomOpened, seen.Code, seen.Mode.Title, seen.Length))
	case seen.You == "":
		out.narrate(out.say(text.RoomWatching, seen.Code, seen.Mode.Title, seen.Length))
	default:
		out.narrate(out.say(text.RoomEntered, seen.Code, seen.Mode.Title, seen.Length, seen.You))
	}
	out.narrate(out.say(seen.Mode.About))
	if seen.Host || seen.Public && len(seen.Players) == 1 {
		for _, invite := range a.invites {
			out.narrate(out.say(text.JoinWith, invite))
		}
	}
	if status := a.status(); status != "" {
		out.narrate(status)
	}
}

// tellHostCode gives a guest host the way back.
func (a *roomActivity) tellHostCode(unasked bool) {
	if !a.seen.Host || !a.session.login.Player().Guest() {
		return
	}
	words := a.out.say(text.HostCode, a.seen.HostCode)
	secret := view.Line(view.SecretEntry, words)
	if unasked {
		secret.Text = view.News(words).Text
		secret.Unasked = true
	}
	a.out.put(secret)
}

// status says what someone who cannot move is waiting for.
func (a *roomActivity) status() string {
	out, seen := a.out, &a.seen
	running := seen.Phase == view.Playing
	switch {
	case seen.MayMove:
		return ""
	case running && (seen.Teacher || seen.You == ""):
		return out.say(text.RoundIsOn, seen.Round, len(seen.Standings), countFinished(seen.Standings))
	case seen.Playing:
		return out.say(text.WaitForTurn)
	case running && seen.Outcome != nil && seen.Outcome.Round == seen.Round:
		return out.say(text.WaitForRest)
	case running:
		return out.say(text.WaitForRound)
	case seen.StartsIn > 0:
		return out.say(text.NewsStartsIn, seen.StartsIn)
	case seen.Public:
		return out.say(text.NobodyWaiting)
	case seen.Host:
		return out.say(text.HostStarts)
	}
	return out.say(text.WaitForHost)
}

func countFinished(players []view.Player) (count int) {
	for _, p := range players {
		if p.Finished {
			count++
		}
	}
	return count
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

func (*roomActivity) Begin(int) error { return answer.Wrong(text.NotPlaying) }

func (a *roomActivity) Move(side game.Side) (game.Status, error) {
	return a.member.Play(run.Input(side))
}

func (a *roomActivity) Decide(command session.GameCommand) error {
	_, err := a.member.Play(run.Input(command))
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
		return text.Stopped
	case a.seen.MayMove:
		return s.dialogue.Step(a)
	}
	return s.dialogue.Ask("", func(string) error {
		if a.seen.Playing {
			return answer.Wrong(text.NotYourTurn)
		}
		return answer.Wrong(text.NotPlaying)
	})
}

// look catches up with the room. The error says why the session is no longer in it.
func (a *roomActivity) look() error {
	seen, err := a.member.Look()
	if err != nil {
		return err
	}
	a.seen = seen
	a.session.presence.SetAlias(seen.You)
	a.tellNews()
	a.session.setPlaying(seen.Playing)
	return nil
}

// conclude prints the closing block of the member's own game, once.
func (a *roomActivity) conclude() {
	s, outcome := a.session, a.seen.Outcome
	if outcome == nil || outcome.Round == a.closed {
		return
	}
	s.conclude(outcome.Status, outcome.Saved, func(bool) []error {
		return []error{text.Details.With(outcome.Game.Slips, text.Stopwatch(outcome.Game.Elapsed()))}
	})
	a.closed = outcome.Round
	s.login.AddRoomGame(outcome.Game)
	s.service.Metrics.Finished(string(outcome.Game.Mode), outcome.Game.Success)
}

func (a *roomActivity) asks() view.Prompt { return prompts[a.Prompt()] }

func (a *roomActivity) describe(state *view.State) {
	a.seen.Status = a.status()
	a.seen.Invites = a.invites
	state.Name = a.seen.You
	state.Title = a.title
	state.Game = a.seen.Game
	state.Closed = a.current(a.closed)
	state.Room = &a.seen.Room
}

func (a *roomActivity) recap() {
	a.translate()
	a.turns = 0
	a.introduce(false)
	if a.current(a.closed) {
		a.out.repeatClosing()
		return
	}
	a.out.showMap(a.seen.Game)
}

func (a *roomActivity) busy() bool { return a.seen.Playing }

// leave keeps the seat if there is a connection, a game or a room of one's own to come back to.
func (a *roomActivity) leave(disconnected bool) {
	a.session.presence.SetAlias("")
	switch {
	case disconnected:
		a.member.Drop()
	case !a.seen.Playing && !a.seen.Host:
		a.member.Leave()
	case a.member.Drop():
		a.session.waitingSeat = a.member
		a.out.tell(a.out.say(text.SeatWaits, a.seen.Code))
	}
}
