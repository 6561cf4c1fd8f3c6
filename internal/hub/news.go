package hub

import (
	"slices"
	"strings"

	"glassbridge/internal/room"
	"glassbridge/internal/screen"
	"glassbridge/internal/text"
)

// namedInNews is how many of a burst are named; the rest are counted.
const namedInNews = 3

// aboutPeople is the news that a burst can be summed up in.
var aboutPeople = map[room.EventKind]*text.Message{
	room.Joined: text.NewsJoined, room.Returned: text.NewsReturned, room.Dropped: text.NewsDropped,
	room.Left: text.NewsLeft, room.Removed: text.NewsKicked, room.Crossed: text.NewsCrossed,
	room.GaveUp: text.NewsGaveUp, room.Passed: text.NewsPassed,
}

// catchUp prints what has happened since the last look.
func (s *seat) catchUp() {
	v, view := s.visit, s.view
	if view.Mode.Turn == 0 && !slices.ContainsFunc(view.Events, func(e room.Event) bool { return e.Kind == room.Started }) {
		s.conclude() // straight after one's own last map
	}
	for events := view.Events; len(events) > 0; {
		burst := slices.IndexFunc(events, func(e room.Event) bool { return aboutPeople[e.Kind] == nil })
		if burst < 0 {
			burst = len(events)
		}
		if s.tellBurst(events[:burst]); burst == 0 {
			s.tell(events[0])
		}
		events = events[max(burst, 1):]
	}
	s.conclude()
	if view.Turn == "" || view.Turns == s.turns {
		return
	}
	switch s.turns = view.Turns; {
	case v.mode == screenMode:
	case view.MayMove:
		v.news(v.say(text.YourTurn, view.Next))
		v.dialogue.Repeat()
	default:
		v.news(v.say(text.TheirTurn, view.Turn, view.Next))
	}
}

// tellBurst prints a line for each kind of event.
func (s *seat) tellBurst(events []room.Event) {
	var kinds []room.EventKind
	for _, e := range events {
		if !slices.Contains(kinds, e.Kind) {
			kinds = append(kinds, e.Kind)
		}
	}
	for _, kind := range kinds {
		var people []string
		for _, e := range events {
			if e.Kind == kind {
				people = append(people, e.Name)
			}
		}
		list := strings.Join(people[:min(len(people), namedInNews)], ", ")
		if len(people) > namedInNews {
			list = s.visit.say(text.AndOthers, list, len(people)-namedInNews)
		}
		s.visit.news(s.visit.say(aboutPeople[kind], list))
	}
}

func (s *seat) tell(e room.Event) {
	switch v := s.visit; e.Kind {
	case room.Chat:
		// No server message has angle brackets, and no name can close them.
		v.print(text.PartChat, "* <"+e.Name+"> "+e.Words)
	case room.NewHost:
		if v.news(v.say(text.NewsHost, e.Name)); e.Name == s.view.You {
			s.tellHostCode(text.PartNews, "* ")
		}
	case room.Locked:
		v.news(v.say(text.NewsLocked))
	case room.Unlocked:
		v.news(v.say(text.NewsUnlocked))
	case room.StartsIn:
		if v.mode != screenMode {
			v.news(v.say(text.NewsStartsIn, e.Number))
		}
	case room.Cancelled:
		v.news(v.say(text.NewsCancelled))
	case room.Started:
		v.news(v.say(text.NewsStarted, e.Number))
		v.dialogue.Repeat()
	case room.Stepped:
		s.tellStep(e)
	case room.Ended:
		s.tellEnd(e.Number)
	case room.Missed:
		v.news(v.say(text.NewsMissed, e.Number))
	default: // tellBurst has the rest
	}
}

func (s *seat) tellStep(e room.Event) {
	v, steps := s.visit, e.Status.Steps
	if e.Name != s.view.You {
		v.news(e.Name + ": " + v.describeStep(len(steps), steps[len(steps)-1]))
		v.printMap(e.Status)
	}
	if e.Status.Position() < len(steps) {
		v.news(v.say(text.NewsRestart))
	}
}

func (s *seat) tellEnd(round int) {
	v := s.visit
	if s.view.Outcome != nil && s.view.Outcome.Round == round {
		s.conclude()
	}
	v.news(v.say(text.NewsEnded, round))
	if v.mode == screenMode || !s.current(round) {
		return
	}
	for _, line := range s.summary(s.view) {
		v.news(line)
	}
}

// summary is a finished round in words: a class's histogram, or the podium and one's own place.
func (s *seat) summary(view room.View) []string {
	v := s.visit
	if view.Mode.Led {
		return screen.Chart(view.Snapshot, v.lang, min(60, v.columns()), view.Length+4)
	}
	var places []string
	for i, p := range view.Standings {
		if view.Mode.Order != nil && p.Success && (i < namedInNews || p.Name == view.You) {
			places = append(places, v.say(text.Place, p.Rank, p.Name)+" ("+text.Stopwatch(p.Elapsed())+")")
		}
	}
	if places == nil {
		return nil
	}
	return []string{strings.Join(places, ", ")}
}
