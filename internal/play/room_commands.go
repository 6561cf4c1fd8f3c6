package play

import (
	"strconv"
	"strings"

	"glassbridge/internal/command"
	"glassbridge/internal/room"
	"glassbridge/internal/run"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

// Everyone in a room has to read its chat.
const (
	chatBurst     = 5
	chatPerSecond = 1
)

func roomCommands() command.Table[*roomActivity] {
	return command.Table[*roomActivity]{
		{Name: "say", Usage: "TEXT", Example: "good luck!", Help: text.HelpSay, Run: chat},
		{Name: "room", Usage: "[--json]", Help: text.HelpRoom, Run: reportRoom},
	}.In(command.Together)
}

func inRoom(s *Session) (*roomActivity, error) {
	here, ok := s.activity.(*roomActivity)
	if !ok {
		return nil, text.NotInRoom
	}
	return here, nil
}

func chat(a *roomActivity, args command.Args) (view.Report, error) {
	service := a.session.service
	speaker := a.session.limited()
	if service.chatAllowance.Empty(speaker, service.Clock.Now()) {
		return nil, text.ChatRate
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
		err = text.RoomNotSaved
	}
	return name, alias, err
}

type roomJSON struct {
	Code     string     `json:"code"`
	Mode     run.Mode   `json:"mode"`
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
	title := out.say(text.RoomTitle, seen.Code, seen.Mode.Title, seen.Length)
	lines := []string{title + ". " + out.say(text.RoomCount, len(seen.Players), seen.Watchers)}
	lines = append(lines, a.heading.joinLines()...)
	if seen.Coming != (view.Plan{Mode: seen.Mode, Length: seen.Length}) {
		lines = append(lines, out.say(text.ComingPlan, seen.Coming.Mode.Title, seen.Coming.Length))
	}
	if seen.ChatOff {
		lines = append(lines, out.say(text.ChatIsOff))
	}
	if seen.Locked {
		lines = append(lines, out.say(text.RoomLocked))
	}
	if seen.Turn != "" {
		lines = append(lines, out.say(text.TheirTurn, seen.Turn, seen.Next))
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

func roster(seen *view.Room, lang text.Lang) *view.Table {
	t := view.NewTable(lang, text.ColumnName, text.ColumnPosition, text.ColumnAttempts, text.ColumnSlips, text.ColumnState)
	for _, p := range seen.Players {
		var marks []string
		mark := func(applies bool, word *text.Message) {
			if applies {
				marks = append(marks, word.In(lang))
			}
		}
		mark(p.Name == seen.You, text.You)
		mark(p.Host, text.MarkHost)
		mark(p.Away, text.MarkAway)
		mark(p.Muted, text.MarkMuted)
		mark(p.Bot, text.MarkBot)
		mark(p.Success, text.MarkAcross)
		mark(p.Finished && !p.Success, text.MarkGaveUp)
		t.Add(p.Name, strconv.Itoa(p.Position), strconv.Itoa(p.Attempts), strconv.Itoa(p.Slips), strings.Join(marks, ", "))
	}
	return t
}
