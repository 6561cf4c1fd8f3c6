package app

import (
	"strings"

	"glassbridge/internal/answer"
	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/room"
	"glassbridge/internal/view"
)

// planUsage is the arguments that say how rounds are played.
func planUsage() string { return strings.Join(room.ModeNames(), "|") + " [LENGTH]" }

// parsePlan reads them. The length is 0 if it was left out.
func parsePlan(args command.Args) (room.Plan, error) {
	plan := room.Plan{Mode: room.ModeNamed(args.Words[0])}
	if args.Words[1] == "" {
		return plan, nil
	}
	length, err := answer.Length(args.Words[1])
	if err != nil {
		return plan, i18n.AsMisuse(i18n.BadLength)
	}
	plan.Length = length
	return plan, nil
}

func hostCommands() command.Table[*roomActivity] {
	present := func(a *roomActivity) []string { return a.member.AsHost().Names(false) }
	kicked := func(a *roomActivity) []string { return a.member.AsHost().Names(true) }
	return command.Table[*roomActivity]{
		{Name: "start", Help: i18n.HelpStart, Costly: true, Run: startRound},
		{Name: "stop", Help: i18n.HelpStop, Run: stopRound},
		{Name: "next", Usage: planUsage(), Example: "relay 5", Help: i18n.HelpNext, Costly: true, Run: stored(planNext)},
		{Name: "lock", Help: i18n.HelpLock, Costly: true, Run: stored(lock)},
		{Name: "unlock", Help: i18n.HelpUnlock, Costly: true, Run: stored(unlock)},
		{Name: "rename", Usage: "OLD NEW", Example: "brave-otter-0312 Mina", Help: i18n.HelpRenameSeat, Suggest: present, Run: stored(renameSeat)},
		{Name: "kick", Usage: "NAME", Example: "Mina", Help: i18n.HelpKick, Suggest: present, Run: stored(kick)},
		{Name: "readmit", Usage: "[NAME]", Example: "Mina", Help: i18n.HelpReadmit, Suggest: kicked, Run: stored(readmit)},
		{Name: "mute", Usage: "NAME", Example: "Mina", Help: i18n.HelpMuteSeat, Suggest: present, Run: stored(mute)},
		{Name: "unmute", Usage: "NAME", Example: "Mina", Help: i18n.HelpUnmuteSeat, Suggest: present, Run: stored(unmute)},
		{Name: "chat", Usage: "on|off", Example: "off", Help: i18n.HelpChat, Costly: true, Run: stored(allowChat)},
	}.In(command.Hosting)
}

func startRound(a *roomActivity, _ command.Args) (view.Report, error) {
	return nil, a.member.AsHost().Start()
}

func stopRound(a *roomActivity, _ command.Args) (view.Report, error) {
	return nil, a.member.AsHost().Stop()
}

// hostAction changes a room. It returns the words that confirm it, or none if the room's news does.
type hostAction func(a *roomActivity, host room.Host, args command.Args) (confirmation string, err error)

// stored makes a handler that answers only once the change would outlast a crash.
func stored(act hostAction) func(*roomActivity, command.Args) (view.Report, error) {
	return func(a *roomActivity, args command.Args) (view.Report, error) {
		confirmation, err := act(a, a.member.AsHost(), args)
		if err != nil {
			return nil, err
		}
		if a.member.Saved().Wait(a.session.ctx) != nil {
			return nil, i18n.RoomNotSaved
		}
		if confirmation != "" {
			a.out.news(confirmation) // not a report, which would cover a projector
		}
		return nil, nil
	}
}

func planNext(_ *roomActivity, host room.Host, args command.Args) (string, error) {
	plan, err := parsePlan(args)
	if err != nil {
		return "", err
	}
	return "", host.Plan(plan.Mode, plan.Length)
}

func lock(_ *roomActivity, host room.Host, _ command.Args) (string, error) {
	return "", host.Lock(true)
}

func unlock(_ *roomActivity, host room.Host, _ command.Args) (string, error) {
	return "", host.Lock(false)
}

func allowChat(_ *roomActivity, host room.Host, args command.Args) (string, error) {
	return "", host.AllowChat(args.Words[0] == "on")
}

func kick(_ *roomActivity, host room.Host, args command.Args) (string, error) {
	return "", host.Kick(seatName(args.Words[0]))
}

func readmit(a *roomActivity, host room.Host, args command.Args) (string, error) {
	count, err := host.Readmit(seatName(args.Words[0]))
	return a.out.say(i18n.Readmitted, count), err
}

func mute(a *roomActivity, host room.Host, args command.Args) (string, error) {
	return a.out.say(i18n.SeatMuted), host.Mute(seatName(args.Words[0]), true)
}

func unmute(a *roomActivity, host room.Host, args command.Args) (string, error) {
	return a.out.say(i18n.SeatUnmuted), host.Mute(seatName(args.Words[0]), false)
}

func renameSeat(a *roomActivity, host room.Host, args command.Args) (string, error) {
	name, err := admissibleName(a.session, args.Words[1])
	if err != nil {
		return "", err
	}
	return a.out.say(i18n.SeatRenamed, name), host.Rename(args.Words[0], name)
}
