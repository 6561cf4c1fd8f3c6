package hub

import (
	"glassbridge/game"
	"glassbridge/internal/answer"
	"glassbridge/internal/room"
	"glassbridge/internal/run"
	"glassbridge/internal/screen"
	"glassbridge/internal/text"
	"glassbridge/session"
)

// seat is a session in a room, as a player, a teacher or a watcher.
type seat struct {
	visit   *visit
	member  *room.Member
	view    room.View
	title   string
	invites []string
	closed  int // the last round whose closing block was shown
	turns   int // the last turn that was announced
}

func (v *visit) takeSeat(member *room.Member, opened bool) {
	s := &seat{visit: v, member: member, view: member.Peek()}
	s.translate()
	if outcome := s.view.Outcome; outcome != nil && !s.current(outcome.Round) {
		s.closed = outcome.Round
	}
	v.enter(s)
	s.publishName()
	s.introduce(opened)
	s.tellHostCode(text.PartReport, "")
	if s.view.Playing || s.view.Mode.Turn > 0 {
		v.printMap(s.view.Game)
	}
}

// translate puts what never changes about the room into the session's language.
func (s *seat) translate() {
	r := s.member.Room()
	s.title, s.invites = s.visit.say(text.RoomTitle, r.Code, r.Mode.Title, r.Length), s.visit.invites(r)
}

// current reports whether a round is the one that the room shows.
func (s *seat) current(round int) bool { return round == s.view.Round && s.view.State != room.Waiting }

// introduce says what the screen shows by itself.
func (s *seat) introduce(opened bool) {
	v, view := s.visit, s.view
	if v.mode == screenMode {
		return
	}
	switch {
	case opened:
		v.print(text.PartReport, v.say(text.RoomOpened, view.Code, view.Mode.Title, view.Length))
	case view.You == "":
		v.print(text.PartReport, v.say(text.RoomWatching, view.Code, view.Mode.Title, view.Length))
	default:
		v.print(text.PartReport, v.say(text.RoomEntered, view.Code, view.Mode.Title, view.Length, view.You))
	}
	v.print(text.PartReport, v.say(view.Mode.About))
	if view.HostCode != "" || view.Public && len(view.Players) == 1 {
		for _, invite := range s.invites {
			v.print(text.PartReport, v.say(text.JoinWith, invite))
		}
	}
	if status := s.status(); status != "" {
		v.print(text.PartReport, status)
	}
}

// tellHostCode gives a guest host the way back, but not on a screen, which others may see.
func (s *seat) tellHostCode(part text.Part, prefix string) {
	switch v := s.visit; {
	case s.view.HostCode == "" || v.Key != "":
	case v.mode == screenMode:
		v.print(part, prefix+v.say(text.HostCodeHint))
	default:
		v.print(part, prefix+v.say(text.HostCode, s.view.HostCode))
	}
}

// status says what someone who cannot move is waiting for.
func (s *seat) status() string {
	v, view := s.visit, s.view
	switch {
	case view.MayMove:
		return ""
	case view.State == room.Playing && (view.Teacher || view.You == ""):
		finished := 0
		for _, p := range view.Standings {
			if p.Finished {
				finished++
			}
		}
		return v.say(text.RoundIsOn, view.Round, len(view.Standings), finished)
	case view.Playing:
		return v.say(text.WaitForTurn)
	case view.State == room.Playing && view.Outcome != nil && view.Outcome.Round == view.Round:
		return v.say(text.WaitForRest)
	case view.State == room.Playing:
		return v.say(text.WaitForRound)
	case view.StartsIn > 0:
		return v.say(text.NewsStartsIn, view.StartsIn)
	case view.Public:
		return v.say(text.NobodyWaiting)
	case view.HostCode != "":
		return v.say(text.HostStarts)
	}
	return v.say(text.WaitForHost)
}

func (s *seat) Prompt() session.Prompt {
	switch {
	case !s.view.MayMove:
		return 0
	case s.view.Mode.Turn > 0:
		return session.MovePrompt // a team needs no asking to try again
	}
	return session.PromptFor(s.view.Game)
}

func (*seat) Begin(int) error { return answer.Wrong(text.NotPlaying) }

func (s *seat) Move(side game.Side) (game.Status, error) { return s.member.Play(run.Input(side)) }

func (s *seat) Decide(command session.GameCommand) error {
	_, err := s.member.Play(run.Input(command))
	return err
}

func (s *seat) step() error {
	v := s.visit
	if err := s.look(); err != nil {
		v.enter(&solo{visit: v})
		v.news(v.words(err))
		return nil
	}
	view := &s.view
	switch {
	case v.hub.draining.Load() && view.State != room.Playing:
		return text.Stopped
	case view.MayMove:
		return v.dialogue.Step(s)
	}
	return v.dialogue.Ask("", func(string) error {
		if view.Playing {
			return answer.Wrong(text.NotYourTurn)
		}
		return answer.Wrong(text.NotPlaying)
	})
}

func (s *seat) look() error {
	view, err := s.member.Look()
	if err == nil {
		s.view = view
		s.publishName()
		s.catchUp()
		s.visit.countPlaying(view.Playing)
	}
	return err
}

// conclude prints the closing block of the member's own game, once.
func (s *seat) conclude() {
	v, outcome := s.visit, s.view.Outcome
	if outcome == nil || outcome.Round == s.closed {
		return
	}
	v.conclude(outcome.Status, outcome.Saved, func(bool) []error {
		return []error{text.Details.With(outcome.Game.Slips, text.Stopwatch(outcome.Game.Elapsed()))}
	})
	if s.closed = outcome.Round; v.Key == "" {
		v.account.ledger.save(outcome.Game) // the room has stored a player's
	}
	v.hub.Metrics.Finished(string(outcome.Game.Mode), outcome.Game.Success)
}

func (s *seat) frame() screen.Frame {
	view := &s.view
	return screen.Frame{
		Player: view.You, Title: s.title,
		Asking: asking(s.Prompt()), Game: view.Game, Closed: s.current(s.closed),
		Room: view, Status: s.status(), Invites: s.invites,
	}
}

func (s *seat) recap() {
	s.translate()
	s.turns = 0
	s.introduce(false)
	if s.current(s.closed) {
		s.visit.printClosing(true)
		return
	}
	s.visit.printMap(s.view.Game)
}

func (s *seat) busy() bool { return s.view.Playing }

// leave keeps the seat if there is a connection, a game or a room of one's own to come back to.
func (s *seat) leave(disconnected bool) {
	v := s.visit
	v.seatName.Store(nil)
	switch {
	case disconnected:
		s.member.Drop()
	case !s.view.Playing && s.view.HostCode == "":
		s.member.Leave()
	case s.member.Drop():
		v.away = s.member
		v.print(text.PartReport, v.say(text.SeatWaits, s.view.Code))
	}
}

// alias returns the session's name in its room, if it has a seat. Any goroutine may ask.
func (v *visit) alias() string {
	if name := v.seatName.Load(); name != nil {
		return *name
	}
	return ""
}

func (s *seat) publishName() {
	if s.visit.alias() != s.view.You {
		s.visit.seatName.Store(new(s.view.You))
	}
}
