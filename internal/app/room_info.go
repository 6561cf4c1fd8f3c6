package app

import (
	"slices"
	"strconv"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// buildHeading sets the title, and the link and commands with which others can join.
func (p *roomPlace) buildHeading(s *Session) {
	addresses, code := s.client.Addresses(), p.view.Code
	var join model.Action = model.JoinRoom{Code: code}
	ssh := addresses.SSHLine(code)
	if p.view.Public {
		join = model.JoinPublic{Mode: p.view.Mode}
		ssh = addresses.sshPlaying(join)
	}
	p.title = s.say(i18n.RoomTitle, code, p.view.Mode.Title(), p.view.Length)
	p.link, p.invites = addresses.page("/r/"+code), nil
	if addresses.SSH != 0 {
		p.invites = append(p.invites, ssh)
	}
	if addresses.Telnet != 0 {
		p.invites = append(p.invites, addresses.telnetThen(join, s.lang))
	}
}

func (p *roomPlace) joinLines(s *Session) (lines []string) {
	for _, invite := range p.invites {
		lines = append(lines, s.say(i18n.JoinWith, invite))
	}
	if p.link != "" {
		lines = append(lines, s.say(i18n.JoinByBrowser, p.link))
	}
	return lines
}

// introduce says where the session is.
func (p *roomPlace) introduce(s *Session, opened bool) {
	view, you := &p.view, p.view.You
	switch {
	case opened:
		s.narrate(s.say(i18n.RoomOpened, view.Code, view.Mode.Title(), view.Length))
	case you.Watching:
		s.narrate(s.say(i18n.RoomWatching, view.Code, view.Mode.Title(), view.Length))
	default:
		s.narrate(s.say(i18n.RoomEntered, view.Code, view.Mode.Title(), view.Length, you.Name))
	}
	if you.PIN != "" && s.ui.Device() != model.Projector {
		s.narrate(s.describe(s.suggest(i18n.YourPIN.With(you.Name, you.PIN), view.Back)))
	}
	s.narrate(s.say(view.Mode.About()))
	if you.Host || view.Public && view.Mode == model.Race && len(view.Seats) == 1 {
		for _, line := range p.joinLines(s) {
			s.narrate(line)
		}
	}
	if status := p.statusMessage(); status != nil {
		s.narrate(s.describe(s.suggest(status, p.statusActions()...)))
	}
}

func (p *roomPlace) status(s *Session) string {
	if message := p.statusMessage(); message != nil {
		return s.describe(message)
	}
	return ""
}

// statusMessage says what someone who cannot move is waiting for.
func (p *roomPlace) statusMessage() error {
	view, you := &p.view, p.view.You
	switch {
	case you.MayMove:
		return nil
	case view.Phase == model.PhasePlaying:
		return p.roundStatus()
	case view.StartsIn > 0:
		return i18n.NewsStartsIn.With(view.StartsIn)
	case view.Public:
		return i18n.NobodyWaiting
	case you.Host && view.Round > 0:
		return i18n.HostRematches
	case you.Host:
		return i18n.HostStarts
	case you.Watching:
		return i18n.WatchForStart
	case view.Round > 0:
		return i18n.WaitForRematch
	}
	return i18n.WaitForHost
}

// statusActions returns the commands that go with the status.
func (p *roomPlace) statusActions() []model.Action {
	switch view := &p.view; {
	case view.Phase == model.PhasePlaying || view.StartsIn > 0:
	case view.You.Host:
		return []model.Action{model.StartRound{}}
	case view.Public:
		return []model.Action{model.RaceGhosts{}}
	}
	return nil
}

func (p *roomPlace) roundStatus() error {
	view, you := &p.view, p.view.You
	var finished, away int
	for _, entrant := range view.Standings {
		if entrant.Finished {
			finished++
		} else if entrant.Away {
			away++
		}
	}
	switch {
	case you.Playing && view.Mode == model.Survival:
		return i18n.ChoiceMade
	case you.Playing:
		return i18n.WaitForTurn
	case away > 0 && finished+away == len(view.Standings) && view.Mode != model.Survival:
		return i18n.WaitForAway.With(away)
	case you.Entered && view.Mode == model.Survival:
		return i18n.FallenWatch
	case you.Entered:
		return i18n.WaitForRest
	case !you.Teacher && !you.Watching:
		return i18n.WaitForRound
	case p.sharesGame():
		return i18n.WatchingRound.With(view.Round)
	}
	return i18n.RoundIsOn.With(view.Round, len(view.Standings), finished)
}

type roomJSON struct {
	Code     string       `json:"code"`
	Mode     model.Mode   `json:"mode"`
	Length   int          `json:"length"`
	State    model.Phase  `json:"state"`
	You      string       `json:"you"`
	Turn     string       `json:"turn"`
	Column   int          `json:"column"`
	Pushed   string       `json:"pushed"`
	Players  []playerJSON `json:"players"`
	PIN      string       `json:"pin,omitempty"`
	HostCode string       `json:"host_code,omitempty"`
}

type playerJSON struct {
	Name     string `json:"name"`
	Position int    `json:"position"`
	Attempts int    `json:"attempts"`
	Slips    int    `json:"slips"`
	Finished bool   `json:"finished"`
	Lives    int    `json:"lives"`
	Prize    int    `json:"prize"`
	Computer bool   `json:"computer"`
}

// seat is a seated person or a computer player, and how they are doing.
type seat struct {
	person   model.Person
	standing model.Standing
}

func seatsOf(view *model.Room) (seats []seat) {
	standings := map[model.ParticipantID]model.Standing{}
	var computers []seat
	for _, standing := range view.Standings {
		standings[standing.ID] = standing
		if standing.Computer {
			computers = append(computers, seat{model.Person{ID: standing.ID, Name: standing.Name}, standing})
		}
	}
	for _, person := range view.Seats {
		seats = append(seats, seat{person, standings[person.ID]})
	}
	slices.SortFunc(computers, func(a, b seat) int { return strings.Compare(a.person.Name, b.person.Name) })
	return append(seats, computers...)
}

func roomAsJSON(view *model.Room) roomJSON {
	described := roomJSON{
		Code: view.Code, Mode: view.Mode, Length: view.Length, State: view.Phase, Turn: view.Turn,
		Players: []playerJSON{}, PIN: view.You.PIN, HostCode: view.You.HostCode,
	}
	if !view.You.Watching {
		described.You = view.You.Name
	}
	if beat := view.Beat; beat != nil {
		described.Column, described.Pushed = beat.Column, beat.Pushed.Name
	}
	for _, seat := range seatsOf(view) {
		s := seat.standing
		described.Players = append(described.Players, playerJSON{
			Name: seat.person.Name, Position: s.Position, Attempts: s.Attempts, Slips: s.Slips, Finished: s.Finished,
			Lives: s.Lives, Prize: s.Prize, Computer: s.Computer,
		})
	}
	return described
}

func (p *roomPlace) showRoom(s *Session, a model.ShowRoom) error {
	view := p.member.Peek().Room
	if s.ui.Device() == model.Projector {
		view.You.PIN, view.You.HostCode = "", ""
	}
	if a.Format == model.JSON {
		return reportJSON(s, a, roomAsJSON(&view))
	}
	p.buildHeading(s) // the machine's address may have changed
	title := s.say(i18n.RoomTitle, view.Code, view.Mode.Title(), view.Length)
	lines := append([]string{title + ". " + s.say(i18n.RoomCount, len(view.Seats), view.Watchers)}, p.joinLines(s)...)
	if view.NextPlan != view.Plan {
		lines = append(lines, s.say(i18n.NextPlan, view.NextPlan.Mode.Title(), view.NextPlan.Length))
	}
	if view.ChatOff {
		lines = append(lines, s.say(i18n.NewsChatOff))
	}
	if view.Locked {
		lines = append(lines, s.say(i18n.NewsLocked))
	}
	if view.Turn != "" {
		lines = append(lines, s.say(i18n.TheirTurn, view.Turn, view.Next))
	}
	if watchers := watcherNames(&view); watchers != "" {
		lines = append(lines, s.say(i18n.WatcherList, watchers))
	}
	events := []model.Event{model.ReplyText(strings.Join(lines, "\n"))}
	if table := roster(&view, s.lang); len(table.Rows) > 0 {
		events = append(events, table)
	}
	if view.Chart != nil {
		events = append(events, view.Chart.For(view.You.Bin))
	} else if places := podium(&view, s.lang); places != "" && view.Phase == model.PhaseFinished {
		events = append(events, model.ReplyText(places))
	}
	s.report(a, title, model.StreamOf(events...))
	return nil
}

func watcherNames(view *model.Room) string {
	var names []string
	for _, person := range view.People {
		if person.Watching {
			names = append(names, person.Name)
		}
	}
	return strings.Join(names, ", ")
}

func roster(view *model.Room, lang i18n.Lang) *model.Table {
	table := model.NewTable(lang, i18n.ColumnName, i18n.ColumnPosition, i18n.ColumnAttempts, i18n.ColumnSlips, i18n.ColumnState)
	figures := func(s model.Standing) (int, int) { return s.Attempts, s.Slips }
	if view.Mode == model.Survival {
		table = model.NewTable(lang, i18n.ColumnName, i18n.ColumnPosition, i18n.ColumnLives, i18n.ColumnPrize, i18n.ColumnState)
		figures = func(s model.Standing) (int, int) { return s.Lives, s.Prize }
	}
	for _, seat := range seatsOf(view) {
		first, second := figures(seat.standing)
		table.Add(seat.person.Name, strconv.Itoa(seat.standing.Position), strconv.Itoa(first), strconv.Itoa(second), marks(view, seat, lang))
	}
	return table
}

// marks sums up a person's state in a few words.
func marks(view *model.Room, seat seat, lang i18n.Lang) string {
	var words []string
	mark := func(applies bool, word *i18n.Message) {
		if applies {
			words = append(words, word.In(lang))
		}
	}
	person, standing := seat.person, seat.standing
	mark(person.ID == view.You.ID, i18n.You)
	mark(person.Host || person.Owner, i18n.MarkHost)
	mark(person.Away, i18n.MarkAway)
	mark(person.Watching, i18n.MarkWatching)
	mark(person.Gone && !person.Kicked, i18n.MarkGone)
	mark(person.Kicked, i18n.MarkKicked)
	mark(person.Muted, i18n.MarkMuted)
	mark(person.Bot || standing.Bot, i18n.MarkBot)
	mark(standing.Success, i18n.MarkAcross)
	if standing.Finished && !standing.Success {
		fell := view.Mode == model.Survival && standing.Lives == 0
		mark(fell, i18n.MarkFell)
		mark(!fell, i18n.MarkGaveUp)
	}
	return strings.Join(words, ", ")
}

func (p *roomPlace) showPeople(s *Session, a model.ShowPeople) error {
	view := p.member.Peek().Room
	if !view.You.Host {
		return i18n.NotHost
	}
	table := model.NewTable(s.lang, i18n.ColumnName, i18n.ColumnState)
	table.Columns[1].Priority = 0
	for _, person := range view.People {
		if a.Only == 0 || a.Only == person.ID {
			cells := []string{person.Name, marks(&view, seat{person: person}, s.lang)}
			table.Rows = append(table.Rows, model.Row{Cells: cells, Offers: p.personOffers(s, person)})
		}
	}
	s.report(a, s.say(i18n.OfferPeople), model.StreamOf(table))
	return nil
}
