package app

import (
	"context"
	"slices"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/room"
	"glassbridge/internal/view"
)

// namedInNews is how many of a burst are named; the rest are counted.
const namedInNews = 3

// aboutPeople is the news that a burst can be summed up in.
var aboutPeople = map[room.EventKind]*i18n.Message{
	room.Joined: i18n.NewsJoined, room.Returned: i18n.NewsReturned, room.Dropped: i18n.NewsDropped,
	room.SteppedOut: i18n.NewsSteppedOut, room.Left: i18n.NewsLeft, room.Crossed: i18n.NewsCrossed,
	room.GaveUp: i18n.NewsGaveUp, room.Passed: i18n.NewsPassed,
}

// aboutTheRoom is the news that is one fixed sentence.
var aboutTheRoom = map[room.EventKind]*i18n.Message{
	room.Locked: i18n.NewsLocked, room.Unlocked: i18n.NewsUnlocked, room.ChatOn: i18n.NewsChatOn,
	room.ChatOff: i18n.NewsChatOff, room.Cancelled: i18n.NewsCancelled,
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
		n.narrate(n.out.say(i18n.TheirTurn, seen.Turn, seen.Next))
		return
	}
	n.narrate(n.out.say(i18n.YourTurn, seen.Next) + " (" + n.out.say(i18n.TurnSeconds, seen.TurnLeft) + ")")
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
		list := out.say(i18n.People, named)
		if len(people) > namedInNews {
			list = out.say(i18n.AndOthers, named, len(people)-namedInNews)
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
		out.news(out.say(i18n.NewsHost, e.Name))
		if e.Name == n.seen.You {
			tellHostCode(n.roomActivity, true)
		}
	case room.Renamed:
		if e.Name != n.seen.You {
			out.news(out.say(i18n.NewsRenamed, e.Words, e.Name))
		}
	case room.Removed:
		out.withdraw(e.Name)
		out.news(out.say(i18n.NewsKicked))
	case room.RenamedByHost:
		out.withdraw(e.Words)
		n.tellOnly(e.Name, out.say(i18n.NewsYourName, e.Name))
	case room.Muted:
		out.withdraw(e.Name)
		n.tellOnly(e.Name, out.say(i18n.MutedHere))
	case room.Unmuted:
		n.tellOnly(e.Name, out.say(i18n.NewsUnmuted))
	case room.Planned:
		out.news(out.say(i18n.ComingPlan, room.ModeNamed(e.Words).Title, e.Number))
	case room.StartsIn:
		n.narrate(out.say(i18n.NewsStartsIn, e.Number))
	case room.Started:
		out.news(out.say(i18n.NewsStarted, e.Number))
		n.turns = 0
		n.session.dialogue.Repeat()
	case room.Stepped:
		n.tellStep(e)
	case room.Ended:
		n.tellEnd(e.Number)
	case room.Missed:
		out.news(out.say(i18n.NewsMissed, e.Number))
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
		n.out.news(n.out.say(i18n.NewsRestart))
	}
}

// tellEnd shows a round's results once they are on disk.
func (n roomNews) tellEnd(round int) {
	seen := &n.seen
	if own := seen.Outcome; own != nil && own.Round == round && n.closed != round {
		n.conclude()
	} else if n.member.Saved().Wait(context.WithoutCancel(n.session.ctx)) != nil && seen.Host {
		n.out.fail(i18n.NotSaved)
	}
	n.out.news(n.out.say(i18n.NewsEnded, round))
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
		n.narrate(n.out.say(i18n.HostRematches))
	}
}
