package play

import (
	"context"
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
	room.SteppedOut: text.NewsSteppedOut, room.Left: text.NewsLeft, room.Crossed: text.NewsCrossed,
	room.GaveUp: text.NewsGaveUp, room.Passed: text.NewsPassed,
}

// aboutTheRoom is the news that is one fixed sentence.
var aboutTheRoom = map[room.EventKind]*text.Message{
	room.Locked: text.NewsLocked, room.Unlocked: text.NewsUnlocked, room.ChatOn: text.NewsChatOn,
	room.ChatOff: text.NewsChatOff, room.Cancelled: text.NewsCancelled,
}

// roomNews puts a room's events into words for one member.
type roomNews struct{ *roomActivity }

// tell prints what has happened since the last look.
func (n roomNews) tell() {
	events := n.seen.Events
	if !n.seen.Mode.Team && !slices.ContainsFunc(events, func(e room.Event) bool { return e.Kind == room.Started }) {
		n.conclude() // straight after one's own last map
	}
	for len(events) > 0 {
		burst := 0
		for burst < len(events) && aboutPeople[events[burst].Kind] != nil {
			burst++
		}
		tellBurst(n.out, events[:burst])
		if burst == 0 {
			n.tellEvent(events[0])
		}
		events = events[max(burst, 1):]
	}
	n.conclude()
	n.tellTurn()
}

func (n roomNews) tellTurn() {
	seen := &n.seen
	if seen.Turn == "" || seen.Turns == n.turns {
		return
	}
	n.turns = seen.Turns
	if !seen.MayMove {
		n.narrate(n.out.say(text.TheirTurn, seen.Turn, seen.Next))
		return
	}
	n.narrate(n.out.say(text.YourTurn, seen.Next) + " (" + n.out.say(text.TurnSeconds, seen.TurnLeft) + ")")
	n.session.dialogue.Repeat()
}

// narrate prints news that the state shows too.
func (n roomNews) narrate(words string) {
	if words != "" {
		n.out.put(view.News(words).Narrated())
	}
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
		named := strings.Join(people[:min(len(people), namedInNews)], ", ")
		list := out.say(text.People, named)
		if len(people) > namedInNews {
			list = out.say(text.AndOthers, named, len(people)-namedInNews)
		}
		out.news(out.say(aboutPeople[kind], list))
	}
}

func (n roomNews) tellEvent(e room.Event) {
	out := n.out
	switch e.Kind {
	case room.Chat:
		// No server message has angle brackets, and no name can close them.
		out.put(view.Line(view.ChatEntry, "* <"+e.Name+"> "+e.Words))
	case room.NewHost:
		out.news(out.say(text.NewsHost, e.Name))
		if e.Name == n.seen.You {
			tellHostCode(n.roomActivity, true)
		}
	case room.Renamed:
		if e.Name != n.seen.You {
			out.news(out.say(text.NewsRenamed, e.Words, e.Name))
		}
	case room.Removed:
		out.withdraw(e.Name)
		out.news(out.say(text.NewsKicked))
	case room.RenamedByHost:
		out.withdraw(e.Words)
		n.tellOnly(e.Name, out.say(text.NewsYourName, e.Name))
	case room.Muted:
		out.withdraw(e.Name)
		n.tellOnly(e.Name, out.say(text.MutedHere))
	case room.Unmuted:
		n.tellOnly(e.Name, out.say(text.NewsUnmuted))
	case room.Planned:
		out.news(out.say(text.ComingPlan, room.ModeNamed(e.Words).Title, e.Number))
	case room.StartsIn:
		n.narrate(out.say(text.NewsStartsIn, e.Number))
	case room.Started:
		out.news(out.say(text.NewsStarted, e.Number))
		n.turns = 0
		n.session.dialogue.Repeat()
	case room.Stepped:
		n.tellStep(e)
	case room.Ended:
		n.tellEnd(e.Number)
	case room.Missed:
		out.news(out.say(text.NewsMissed, e.Number))
	default:
		out.news(out.say(aboutTheRoom[e.Kind]))
	}
}

// tellOnly prints news that concerns one seat, and that the others need not read.
func (n roomNews) tellOnly(name, words string) {
	if name == n.seen.You {
		n.out.news(words)
	}
}

func (n roomNews) tellStep(e room.Event) {
	if e.Name != n.seen.You {
		n.out.news(e.Name + ": " + view.DescribeStep(e.Status.Steps, n.out.lang))
		n.out.showMap(e.Status)
	}
	if e.Status.Position() < len(e.Status.Steps) {
		n.out.news(n.out.say(text.NewsRestart))
	}
}

// tellEnd shows a round's results once they are on disk.
func (n roomNews) tellEnd(round int) {
	seen := &n.seen
	if own := seen.Outcome; own != nil && own.Round == round && n.closed != round {
		n.conclude()
	} else if n.member.Saved().Wait(context.WithoutCancel(n.session.ctx)) != nil && seen.Host {
		n.out.fail(text.NotSaved)
	}
	n.out.news(n.out.say(text.NewsEnded, round))
	if !n.current(round) {
		return
	}
	if seen.Chart != nil {
		n.out.put(view.Entry{Kind: view.ChartEntry, Chart: seen.Chart.For(seen.Own), Unasked: true, Narration: true})
	} else {
		n.narrate(podium(&seen.Room, n.out.lang))
	}
	n.narrate(totalsLine(&seen.Room, n.out.lang))
	if offersRematch(&seen.Room) {
		n.narrate(n.out.say(text.HostRematches))
	}
}
