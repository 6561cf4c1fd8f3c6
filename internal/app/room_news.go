package app

import (
	"context"
	"slices"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/room"
)

// aboutPeople has the news that can name several people, so that a burst of it takes one line.
var aboutPeople = map[room.NewsKind]*i18n.Message{
	room.Joined: i18n.NewsJoined, room.Returned: i18n.NewsReturned, room.Dropped: i18n.NewsDropped,
	room.SteppedOut: i18n.NewsSteppedOut, room.Left: i18n.NewsLeft, room.Crossed: i18n.NewsCrossed,
	room.GaveUp: i18n.NewsGaveUp, room.Fell: i18n.NewsOut, room.Passed: i18n.NewsPassed,
}

// aboutTheRoom is the news that is one fixed sentence.
var aboutTheRoom = map[room.NewsKind]*i18n.Message{
	room.Locked: i18n.NewsLocked, room.Unlocked: i18n.NewsUnlocked, room.ChatOn: i18n.NewsChatOn,
	room.ChatOff: i18n.NewsChatOff, room.Cancelled: i18n.NewsCancelled, room.DealFailed: i18n.NewsDealFailed,
}

// tell sends the first count items of the waiting news.
func (p *roomPlace) tell(s *Session, count int) {
	news := p.news[:count]
	p.news = slices.Clone(p.news[count:])
	for len(news) > 0 {
		burst := 0
		for burst < len(news) && aboutPeople[news[burst].Kind] != nil {
			burst++
		}
		if burst == 0 {
			p.tellOne(s, news[0])
		}
		p.tellBurst(s, news[:burst])
		news = news[max(burst, 1):]
	}
}

// tellBurst sends a line for each kind of news.
func (p *roomPlace) tellBurst(s *Session, news []room.News) {
	var kinds []room.NewsKind
	names := map[room.NewsKind][]string{}
	for _, n := range news {
		if names[n.Kind] == nil {
			kinds = append(kinds, n.Kind)
		}
		names[n.Kind] = append(names[n.Kind], n.Name)
	}
	for _, kind := range kinds {
		s.news(s.say(aboutPeople[kind], model.DescribeNames(names[kind], s.lang)))
	}
}

func (p *roomPlace) tellOne(s *Session, n room.News) {
	aboutYou := n.Who == p.view.You.ID
	if slices.Contains([]room.NewsKind{room.Kicked, room.Erased, room.RenamedByHost, room.Muted}, n.Kind) {
		s.emit(model.Withdrawal{})
	}
	switch n.Kind {
	case room.Said:
		s.emit(n.Chat)
	case room.NewHost:
		if aboutYou {
			s.news(s.say(i18n.NewsYouHost))
		} else {
			s.news(s.say(i18n.NewsHost, n.Name))
		}
	case room.Renamed:
		if !aboutYou {
			s.news(s.say(i18n.NewsRenamed, n.OldName, n.Name))
		}
	case room.RenamedByHost:
		if aboutYou {
			s.news(s.say(i18n.NewsYourName, n.Name))
		}
	case room.Muted, room.Unmuted:
		if aboutYou {
			s.news(s.say(pick(n.Kind == room.Muted, i18n.MutedHere, i18n.NewsUnmuted)))
		}
	case room.Kicked:
		s.news(s.say(i18n.NewsKicked))
	case room.Readmitted:
		if p.view.You.Host {
			s.news(s.say(i18n.Readmitted, n.Number))
		}
	case room.RoundErased:
		s.news(s.say(i18n.NewsRoundErased, n.Number))
	case room.Planned:
		s.news(s.say(i18n.NextPlan, n.Plan.Mode.Title(), n.Plan.Length))
	case room.StartsIn:
		s.narrateNews(s.say(i18n.NewsStartsIn, n.Number))
	case room.Started:
		s.news(s.say(i18n.NewsStarted, n.Number))
		s.dismiss(model.Tip)
		p.turn, s.asked = 0, false
	case room.Stepped:
		p.tellStep(s, n)
	case room.Revealed:
		p.tellReveal(s, n.Reveal)
	case room.Ended:
		p.tellEnd(s, n.Number)
	case room.Crowned:
		s.narrateNews(p.champions(s))
	case room.Missed:
		s.news(s.say(i18n.NewsMissed, n.Number))
	default:
		if message := aboutTheRoom[n.Kind]; message != nil {
			s.news(s.say(message))
		}
	}
}

// tellStep shows a step of the relay's team.
func (p *roomPlace) tellStep(s *Session, n room.News) {
	if n.Who != p.view.You.ID {
		s.news(n.Name + ": " + model.DescribeStep(n.Status.Steps, s.lang))
	}
	s.showMap(n.Status)
	if n.Status.Position() < len(n.Status.Steps) {
		s.news(s.say(i18n.NewsRestart))
	}
}

func (p *roomPlace) tellReveal(s *Session, reveal *model.Reveal) {
	if beat := p.view.Beat; beat != nil && len(beat.Path) >= reveal.Column {
		s.emit(model.Moved{Steps: beat.Path[:reveal.Column], Described: true})
	}
	// Say the player's own outcome first, so that a screen reader's user need not wait for their name.
	words := reveal.Describe(s.lang)
	isYou := func(j model.Jumper) bool { return j.ID == p.view.You.ID }
	if own, _ := p.ownStanding(); slices.ContainsFunc(reveal.Winners, isYou) {
		words = s.say(i18n.YouWonShare, reveal.Share, own.Prize) + " " + words
	} else if i := slices.IndexFunc(reveal.Fallen, isYou); i >= 0 {
		words = s.say(i18n.YouLostALife, reveal.Fallen[i].Lives) + " " + words
	}
	s.narrateNews(words)
}

// tellChoice confirms the player's choice, and says how many have chosen unless it ended the beat.
func (p *roomPlace) tellChoice(s *Session) {
	if view := &p.view; view.You.Choice != 0 && view.Beat != nil {
		s.narrate(s.say(i18n.ChosenSoFar, view.Chosen, view.Beat.Alive))
	} else {
		s.narrate(s.say(i18n.ChoiceTaken))
	}
}

// tellBeat explains the first beat that a session sees. Later ones say only what
// is new, since a screen reader has to finish well within the beat.
func (p *roomPlace) tellBeat(s *Session, first bool) {
	beat := p.view.Beat
	words := s.say(i18n.NextBeat, beat.Column, p.view.Length, beat.Prize)
	if own, _ := p.ownStanding(); first {
		words = s.say(i18n.FirstBeat, beat.Column, p.view.Length, beat.Prize, i18n.SurvivalStake.With(own.Lives, own.Prize))
	}
	switch {
	case !first && beat.Pushed.ID == p.pushed: // said before
	case beat.Pushed.ID == p.view.You.ID:
		words += " " + s.say(i18n.BeatPushesYou)
	default:
		words += " " + s.say(i18n.BeatPushes, beat.Pushed.Name)
	}
	p.pushed = beat.Pushed.ID
	s.narrateNews(words)
}

// tellTurn announces a relay's turn or a beat of survival, once.
func (p *roomPlace) tellTurn(s *Session) {
	view := &p.view
	if view.Phase != model.PhasePlaying || view.Turns == p.turn {
		return
	}
	first := p.turn == 0
	p.turn, s.asked = view.Turns, false
	switch {
	case view.Beat != nil && view.You.MayMove:
		p.tellBeat(s, first)
	case view.Turn == "":
	case view.You.MayMove:
		s.narrateNews(s.say(i18n.YourTurn, view.Next, view.TurnLeft))
	default:
		s.narrateNews(s.say(i18n.TheirTurn, view.Turn, view.Next))
	}
}

// tellEnd shows a round's results once they are on disk.
func (p *roomPlace) tellEnd(s *Session, round int) {
	view := &p.view
	if !p.resultStands() && p.member.Saved().Wait(context.WithoutCancel(s.ctx)) != nil && view.You.Host {
		s.fail(i18n.NotSaved)
	}
	s.news(s.say(i18n.NewsEnded, round))
	if !p.shows(round) {
		return
	}
	if view.Chart != nil {
		s.emit(model.RoundChart{Chart: view.Chart.For(view.You.Bin)})
	} else {
		s.narrateNews(podium(&view.Room, s.lang))
	}
	s.narrateNews(totalsLine(&view.Room, s.lang))
	if view.You.Host {
		s.narrateNews(s.describe(s.suggest(i18n.HostRematches, model.StartRound{})))
	}
}

func (p *roomPlace) champions(s *Session) string {
	var names []string
	for _, champion := range p.view.Champions {
		names = append(names, champion.Name)
	}
	if names == nil {
		return ""
	}
	return s.say(i18n.NewsChampion, model.DescribeNames(names, s.lang), p.view.Champions[0].Points)
}

const (
	podiumPlaces = 3
	// totalsPlaces is enough for a small group to see all their totals in one line.
	totalsPlaces = 6
)

// podium names a finished round's first three, and one's own place.
func podium(view *model.Room, lang i18n.Lang) string {
	var places []string
	for i, entrant := range view.Standings {
		place := i18n.Place.In(lang, entrant.Rank, i18n.WithBotMark(entrant.Name, entrant.Bot, lang))
		switch {
		case view.Mode == model.Relay, i >= podiumPlaces && entrant.ID != view.You.ID:
		case view.Mode == model.Survival && entrant.Lives > 0:
			places = append(places, place+" ("+i18n.PrizeOf.In(lang, entrant.Prize)+")")
		case view.Mode == model.Survival:
			places = append(places, place+" ("+i18n.MarkFell.In(lang)+")")
		case entrant.Success:
			places = append(places, place+" ("+i18n.Stopwatch(entrant.Millis)+")")
		}
	}
	return strings.Join(places, ", ")
}

// totalsLine names the leaders over all rounds, and one's own place.
func totalsLine(view *model.Room, lang i18n.Lang) string {
	var places []string
	for i, score := range view.Totals {
		if i < totalsPlaces || score.ID == view.You.ID {
			places = append(places, i18n.PlaceWithPoints.In(lang, score.Rank, score.Name, score.Points))
		}
	}
	if places == nil {
		return ""
	}
	return i18n.TotalsTitle.In(lang) + ": " + strings.Join(places, ", ")
}
