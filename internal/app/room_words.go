package app

import (
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/room"
	"glassbridge/internal/view"
)

// roomHeading is the words about a room that seldom change, so that a key need not make them again.
type roomHeading struct {
	lang    i18n.Lang
	plan    view.Plan
	title   string
	invites []string
	link    string
}

func (a *roomActivity) makeHeading() {
	seen := &a.seen
	addresses := a.session.client.Addresses()
	a.heading = roomHeading{
		lang:    a.out.lang,
		plan:    view.Plan{Mode: seen.Mode, Length: seen.Length},
		title:   a.out.say(i18n.RoomTitle, seen.Code, seen.Mode.Title, seen.Length),
		invites: inviteLines(addresses, seen.Snapshot, a.out.lang),
		link:    roomLink(addresses, seen.Snapshot),
	}
}

// inviteLines returns the lines that bring someone into a room from a terminal, the best first.
func inviteLines(addresses Addresses, shared *view.Snapshot, lang i18n.Lang) (lines []string) {
	command := "join " + shared.Code
	ssh := addresses.sshAs(shared.Code)
	if shared.Public {
		command = "race"
		ssh = addresses.sshPlaying(command)
	}
	if addresses.SSH != 0 {
		lines = append(lines, ssh)
	}
	if addresses.Telnet != 0 {
		lines = append(lines, i18n.JoinByTelnet.In(lang, addresses.telnet(), command))
	}
	return lines
}

// roomLink returns a room's address for a browser, if the server has one.
func roomLink(addresses Addresses, shared *view.Snapshot) string {
	if addresses.URL == "" {
		return ""
	}
	return addresses.URL + "/r/" + shared.Code
}

// joinLines returns every way into the room, in words.
func (h *roomHeading) joinLines() (lines []string) {
	for _, invite := range h.invites {
		lines = append(lines, i18n.JoinWith.In(h.lang, invite))
	}
	if h.link != "" {
		lines = append(lines, i18n.JoinByBrowser.In(h.lang, h.link))
	}
	return lines
}

// introduceRoom says where the session is.
func introduceRoom(a *roomActivity, opened bool) {
	out := a.out
	seen := &a.seen
	switch {
	case opened:
		out.narrate(out.say(i18n.RoomOpened, seen.Code, seen.Mode.Title, seen.Length))
	case seen.You == "":
		out.narrate(out.say(i18n.RoomWatching, seen.Code, seen.Mode.Title, seen.Length))
	default:
		out.narrate(out.say(i18n.RoomEntered, seen.Code, seen.Mode.Title, seen.Length, seen.You))
	}
	out.narrate(out.say(seen.Mode.About))
	if seen.Host || seen.Public && len(seen.Players) == 1 {
		for _, line := range a.heading.joinLines() {
			out.narrate(line)
		}
	}
	if status := roomStatus(seen, out.lang); status != "" {
		out.narrate(status)
	}
}

// suggestName tells someone who has a generated name how to take one that their friends know.
func suggestName(a *roomActivity) {
	if model.IsGeneratedName(a.seen.You) && !a.seen.Teacher {
		a.out.news(a.out.say(i18n.NameHint))
	}
}

// tellHostCode gives a guest host the way back.
func tellHostCode(a *roomActivity, unasked bool) {
	if !a.seen.Host || !a.session.login.Player().Guest() {
		return
	}
	words := a.out.say(i18n.HostCode, a.seen.HostCode)
	secret := view.Line(view.SecretEntry, words)
	if unasked {
		secret.Text = view.News(words).Text
		secret.Unasked = true
	}
	a.out.put(secret)
}

// roomStatus says what someone who cannot move is waiting for.
func roomStatus(seen *room.View, lang i18n.Lang) string {
	switch {
	case seen.MayMove:
		return ""
	case seen.Phase == view.Playing:
		return roundStatus(seen, lang)
	case seen.StartsIn > 0:
		return i18n.NewsStartsIn.In(lang, seen.StartsIn)
	case seen.Public:
		return i18n.NobodyWaiting.In(lang)
	case offersRematch(&seen.Room):
		return i18n.HostRematches.In(lang)
	case seen.Host:
		return i18n.HostStarts.In(lang)
	case seen.Round > 0:
		return i18n.WaitForRematch.In(lang)
	}
	return i18n.WaitForHost.In(lang)
}

func roundStatus(seen *room.View, lang i18n.Lang) string {
	var finished, away int
	for _, p := range seen.Standings {
		if p.Finished {
			finished++
		} else if p.Away {
			away++
		}
	}
	onlyAway := away > 0 && finished+away == len(seen.Standings)
	switch {
	case seen.Playing:
		return i18n.WaitForTurn.In(lang)
	case onlyAway && seen.Host:
		return i18n.HostWaitsForAway.In(lang, away)
	case onlyAway:
		return i18n.WaitForAway.In(lang, away)
	case seen.Teacher || seen.You == "":
		return i18n.RoundIsOn.In(lang, seen.Round, len(seen.Standings), finished)
	case seen.Outcome != nil && seen.Outcome.Round == seen.Round:
		return i18n.WaitForRest.In(lang)
	}
	return i18n.WaitForRound.In(lang)
}

// podium names a finished round's first three, and one's own place.
func podium(seen *view.Room, lang i18n.Lang) string {
	var places []string
	for i, p := range seen.Standings {
		if !seen.Mode.Team && p.Success && (i < namedInNews || p.Name == seen.You) {
			name := i18n.WithBotMark(p.Name, p.Bot, lang)
			places = append(places, i18n.Place.In(lang, p.Rank, name)+" ("+i18n.Stopwatch(p.Millis)+")")
		}
	}
	return strings.Join(places, ", ")
}

// namedInTotals lets a table of friends see all of theirs in one line.
const namedInTotals = 6

// totalsLine names the leaders over all rounds, and one's own place.
func totalsLine(seen *view.Room, lang i18n.Lang) string {
	var places []string
	for i, score := range seen.Totals {
		if i < namedInTotals || score.Name == seen.You {
			places = append(places, i18n.PlaceWithPoints.In(lang, score.Rank, score.Name, score.Points))
		}
	}
	if places == nil {
		return ""
	}
	return i18n.TotalsTitle.In(lang) + ": " + strings.Join(places, ", ")
}
