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
		{Name: "start", Help: text.HelpStart, Costly: true, Run: asMember((*room.Member).Start)},
		{Name: "stop", Help: text.HelpStop, Run: asMember((*room.Member).Stop)},
		{Name: "lock", Help: text.HelpLock, Run: asMember(func(m *room.Member) error { return m.Lock(true) })},
		{Name: "unlock", Help: text.HelpUnlock, Run: asMember(func(m *room.Member) error { return m.Lock(false) })},
		{Name: "kick", Usage: "NAME", Help: text.HelpKick, Run: kick},
		{Name: "say", Usage: "TEXT", Help: text.HelpSay, Run: chat},
		{Name: "room", Usage: "[--json]", Help: text.HelpRoom, Run: reportRoom},
	}
}

func inRoom(s *Session) (*roomActivity, error) {
	here, ok := s.activity.(*roomActivity)
	if !ok {
		return nil, text.NotInRoom
	}
	return here, nil
}

// asMember makes a handler of an action that the room's own news answers.
func asMember(act func(*room.Member) error) func(*roomActivity, command.Args) (view.Report, error) {
	return func(a *roomActivity, _ command.Args) (view.Report, error) { return nil, act(a.member) }
}

func kick(a *roomActivity, args command.Args) (view.Report, error) {
	return nil, a.member.Kick(seatName(args.Words[0]))
}

func chat(a *roomActivity, args command.Args) (view.Report, error) {
	service, speaker := a.session.service, a.session.limited()
	if service.chatAllowance.Empty(speaker, service.Clock.Now()) {
		return nil, text.ChatRate
	}
	if err := a.member.Say(args.Words[0]); err != nil {
		return nil, err
	}
	service.chatAllowance.Take(speaker, 1, service.Clock.Now())
	return nil, nil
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

func reportRoom(a *roomActivity, args command.Args) (view.Report, error) {
	out, seen := a.out, a.member.Peek()
	if args.Has("--json") {
		players := make([]seatJSON, len(seen.Players))
		for i, p := range seen.Players {
			players[i] = seatJSON{p.Name, p.Position, p.Attempts, p.Slips, p.Finished}
		}
		return view.JSON(roomJSON{seen.Code, seen.Mode.Name, seen.Length, seen.Phase, seen.You, seen.Turn, players, seen.HostCode}), nil
	}
	a.translate() // the language or the machine's address may have changed
	lines := []string{a.title + ". " + out.say(text.RoomCount, len(seen.Players), seen.Watchers)}
	for _, invite := range a.invites {
		lines = append(lines, out.say(text.JoinWith, invite))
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
		entries = append(entries, view.Entry{Kind: view.ChartEntry, Chart: seen.Chart})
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
		mark(p.Success, text.MarkAcross)
		mark(p.Finished && !p.Success, text.MarkGaveUp)
		t.Add(p.Name, strconv.Itoa(p.Position), strconv.Itoa(p.Attempts), strconv.Itoa(p.Slips), strings.Join(marks, ", "))
	}
	return t
}
