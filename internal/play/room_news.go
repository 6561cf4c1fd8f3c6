package play

import (
	"slices"
	"strings"

	"glassbridge/internal/room"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

// namedInNews is how many of a burst are named; the rest are counted.
const namedInNews = 3

// aboutPeople is the news that a burst can be summed up in.
var aboutPeople = map[room.EventKind]*text.Message{
	room.Joined: text.NewsJoined, room.Returned: text.NewsReturned, room.Dropped: text.NewsDropped,
	room.Left: text.NewsLeft, room.Removed: text.NewsKicked, room.Crossed: text.NewsCrossed,
	room.GaveUp: text.NewsGaveUp, room.Passed: text.NewsPassed,
}

// tellNews prints what has happened since the last look.
func (a *roomActivity) tellNews() {
	events := a.seen.Events
	if !a.seen.Mode.Team && !slices.ContainsFunc(events, func(e room.Event) bool { return e.Kind == room.Started }) {
		a.conclude() // straight after one's own last map
	}
	for len(events) > 0 {
		burst := 0
		for burst < len(events) && aboutPeople[events[burst].Kind] != nil {
			burst++
		}
		tellBurst(a.out, events[:burst])
		if burst == 0 {
			a.tell(events[0])
		}
		events = events[max(burst, 1):]
	}
	a.conclude()
	a.tellTurn()
}

func (a *roomActivity) tellTurn() {
	seen := &a.seen
	if seen.Turn == "" || seen.Turns == a.turns {
		return
	}
	a.turns = seen.Turns
	if !seen.MayMove {
		a.out.put(view.News(a.out.say(text.TheirTurn, seen.Turn, seen.Next)).Narrated())
		return
	}
	a.out.put(view.News(a.out.say(text.YourTurn, seen.Next)).Narrated())
	a.session.dialogue.Repeat()
}

// tellBurst prints a line for each kind of event.
func tellBurst(out *output, events []room.Event) {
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
			list = out.say(text.AndOthers, list, len(people)-namedInNews)
		}
		out.news(out.say(aboutPeople[kind], list))
	}
}

func (a *roomActivity) tell(e room.Event) {
	out := a.out
	switch e.Kind {
	case room.Chat:
		// No server message has angle brackets, and no name can close them.
		out.put(view.Line(view.ChatEntry, "* <"+e.Name+"> "+e.Words))
	case room.NewHost:
		out.news(out.say(text.NewsHost, e.Name))
		if e.Name == a.seen.You {
			a.tellHostCode(true)
		}
	case room.Locked:
		out.news(out.say(text.NewsLocked))
	case room.Unlocked:
		out.news(out.say(text.NewsUnlocked))
	case room.StartsIn:
		out.put(view.News(out.say(text.NewsStartsIn, e.Number)).Narrated())
	case room.Cancelled:
		out.news(out.say(text.NewsCancelled))
	case room.Started:
		out.news(out.say(text.NewsStarted, e.Number))
		a.session.dialogue.Repeat()
	case room.Stepped:
		a.tellStep(e)
	case room.Ended:
		a.tellEnd(e.Number)
	case room.Missed:
		out.news(out.say(text.NewsMissed, e.Number))
	default: // tellBurst has the rest
	}
}

func (a *roomActivity) tellStep(e room.Event) {
	if e.Name != a.seen.You {
		a.out.news(e.Name + ": " + view.DescribeStep(e.Status.Steps, a.out.lang))
		a.out.showMap(e.Status)
	}
	if e.Status.Position() < len(e.Status.Steps) {
		a.out.news(a.out.say(text.NewsRestart))
	}
}

func (a *roomActivity) tellEnd(round int) {
	if a.seen.Outcome != nil && a.seen.Outcome.Round == round {
		a.conclude()
	}
	a.out.news(a.out.say(text.NewsEnded, round))
	if !a.current(round) {
		return
	}
	if a.seen.Chart != nil {
		a.out.put(view.Entry{Kind: view.ChartEntry, Chart: a.seen.Chart, Unasked: true, Narration: true})
	} else if places := podium(&a.seen.Room, a.out.lang); places != "" {
		a.out.put(view.News(places).Narrated())
	}
}

// podium names a finished round's first three, and one's own place.
func podium(seen *view.Room, lang text.Lang) string {
	var places []string
	for i, p := range seen.Standings {
		if !seen.Mode.Team && p.Success && (i < namedInNews || p.Name == seen.You) {
			places = append(places, text.Place.In(lang, p.Rank, p.Name)+" ("+text.Stopwatch(p.Elapsed())+")")
		}
	}
	return strings.Join(places, ", ")
}
