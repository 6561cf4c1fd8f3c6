package app

import (
	"strconv"
	"strings"

	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/room"
	"glassbridge/internal/view"
)

// Everyone in a room has to read its chat.
const (
	chatBurst     = 5
	chatPerSecond = 1
)

func roomCommands() command.Table[*roomActivity] {
	return command.Table[*roomActivity]{
		{Name: "say", Usage: "TEXT", Example: "good luck!", Help: i18n.HelpSay, Run: chat},
		{Name: "room", Usage: "[--json]", Help: i18n.HelpRoom, Run: reportRoom},
	}.In(command.Together)
}

func inRoom(s *Session) (*roomActivity, error) {
	here, ok := s.activity.(*roomActivity)
	if !ok {
		return nil, i18n.NotInRoom
	}
	return here, nil
}

func chat(a *roomActivity, args command.Args) (view.Report, error) {
	service := a.session.service
	speaker := a.session.limited()
	if service.chatAllowance.Empty(speaker, service.Clock.Now()) {
		return nil, i18n.ChatRate
	}
	if err := mayChat(a.session, args.Words[0]); err != nil {
		return nil, err
	}
	if err := a.member.Say(args.Words[0]); err != nil {
		return nil, err
	}
	service.chatAllowance.Take(speaker, 1, service.Clock.Now())
	return nil, nil
}

// renameWithSeat gives a player a name, and their seat too if they have one.
func renameWithSeat(s *Session, typed string) (name, alias string, err error) {
	here, inRoom := s.activity.(*roomActivity)
	if !inRoom {
		name, err = s.login.Rename(s.ctx, typed)
		return name, name, err
	}
	if err := here.member.MayRename(); err != nil {
		return "", "", err
	}
	name, err = s.login.Rename(s.ctx, seatName(typed))
	if err != nil {
		return "", "", err
	}
	alias, err = here.member.Rename(name)
	if err == nil && here.member.Saved().Wait(s.ctx) != nil {
		err = i18n.RoomNotSaved
	}
	return name, alias, err
}

type roomJSON struct {
	Code     string     `json:"code"`
	Mode     model.Mode `json:"mode"`
	Length   int        `json:"length"`
	State    view.Phase `json:"state"`
	You      string     `json:"you"`
	Turn     string     `json:"turn"`
	Players  []seatJSON `json:"players"`
	HostCode string     `json:"host_code,omitempty"`
}

type seatJSON struct {
	Name     string `json:"name"`
	Position int    `json:"position"`
	Attempts int    `json:"attempts"`
	Slips    int    `json:"slips"`
	Finished bool   `json:"finished"`
}

func roomAsJSON(seen *room.View) roomJSON {
	described := roomJSON{
		Code: seen.Code, Mode: seen.Mode.Name, Length: seen.Length, State: seen.Phase,
		You: seen.You, Turn: seen.Turn, Players: make([]seatJSON, len(seen.Players)), HostCode: seen.HostCode,
	}
	for i, p := range seen.Players {
		described.Players[i] = seatJSON{Name: p.Name, Position: p.Position, Attempts: p.Attempts, Slips: p.Slips, Finished: p.Finished}
	}
	return described
}

func reportRoom(a *roomActivity, args command.Args) (view.Report, error) {
	out := a.out
	seen := a.member.Peek()
	if args.Has("--json") {
		return view.JSON(roomAsJSON(&seen)), nil
	}
	a.makeHeading() // the machine's address may have changed
	title := out.say(i18n.RoomTitle, seen.Code, seen.Mode.Title, seen.Length)
	lines := []string{title + ". " + out.say(i18n.RoomCount, len(seen.Players), seen.Watchers)}
	lines = append(lines, a.heading.joinLines()...)
	if seen.Coming != (view.Plan{Mode: seen.Mode, Length: seen.Length}) {
		lines = append(lines, out.say(i18n.ComingPlan, seen.Coming.Mode.Title, seen.Coming.Length))
	}
	if seen.ChatOff {
		lines = append(lines, out.say(i18n.ChatIsOff))
	}
	if seen.Locked {
		lines = append(lines, out.say(i18n.RoomLocked))
	}
	if seen.Turn != "" {
		lines = append(lines, out.say(i18n.TheirTurn, seen.Turn, seen.Next))
	}
	entries := []view.Entry{view.Line(view.ReportEntry, strings.Join(lines, "\n"))}
	if len(seen.Players) > 0 {
		entries = append(entries, roster(&seen.Room, out.lang).Entry())
	}
	if seen.Chart != nil {
		entries = append(entries, view.Entry{Kind: view.ChartEntry, Chart: seen.Chart.For(seen.Own)})
	} else if places := podium(&seen.Room, out.lang); places != "" && seen.Phase == view.Finished {
		entries = append(entries, view.Line(view.ReportEntry, places))
	}
	return view.Entries(entries...), nil
}

func roster(seen *view.Room, lang i18n.Lang) *view.Table {
	t := view.NewTable(lang, i18n.ColumnName, i18n.ColumnPosition, i18n.ColumnAttempts, i18n.ColumnSlips, i18n.ColumnState)
	for _, p := range seen.Players {
		var marks []string
		mark := func(applies bool, word *i18n.Message) {
			if applies {
				marks = append(marks, word.In(lang))
			}
		}
		mark(p.Name == seen.You, i18n.You)
		mark(p.Host, i18n.MarkHost)
		mark(p.Away, i18n.MarkAway)
		mark(p.Muted, i18n.MarkMuted)
		mark(p.Bot, i18n.MarkBot)
		mark(p.Success, i18n.MarkAcross)
		mark(p.Finished && !p.Success, i18n.MarkGaveUp)
		t.Add(p.Name, strconv.Itoa(p.Position), strconv.Itoa(p.Attempts), strconv.Itoa(p.Slips), strings.Join(marks, ", "))
	}
	return t
}
