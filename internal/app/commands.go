package app

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"glassbridge/internal/admin"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/session"
)

// section is the commands under one heading of the help.
type section struct {
	title    *i18n.Message
	commands []command
}

const planUsage = "survival|race|relay|class [LENGTH]"

var playCommands = section{i18n.GroupPlaying, []command{
	{"daily", "", "", i18n.HelpDaily, always(model.PlayDaily{})},
	{"practice", "", "", i18n.HelpPractice, always(model.PlayPractice{})},
	{"ghost", "[ID]", "k3v9q2mx7a", i18n.HelpGhost, func(a *args) model.Action { return model.RaceGhosts{ID: a.words[0]} }},
	{"resume", "[ID]", "", i18n.HelpResume, func(a *args) model.Action { return model.Resume{ID: a.words[0]} }},
	{"home", "", "", i18n.HelpHome, always(model.GoHome{})},
}}

var roomCommands = section{i18n.GroupTogether, []command{
	{"survival", "", "", i18n.HelpSurvival, always(model.JoinPublic{Mode: model.Survival})},
	{"race", "", "", i18n.HelpRace, always(model.JoinPublic{Mode: model.Race})},
	{"host", planUsage, "race 8", i18n.HelpHost, func(a *args) model.Action {
		return model.OpenRoom{Mode: model.Mode(a.words[0]), Length: a.length(a.words[1])}
	}},
	{"join", "CODE [NAME] [PIN]", "7KQ2MX Mina", i18n.HelpJoin, func(a *args) model.Action {
		return withPIN(model.JoinRoom{Code: a.words[0], Name: a.words[1]})
	}},
	{"watch", "CODE [NAME] [PIN]", "7KQ2MX", i18n.HelpWatch, func(a *args) model.Action {
		return withPIN(model.JoinRoom{Code: a.words[0], Name: a.words[1], Watch: true})
	}},
	{"leave", "", "", i18n.HelpLeave, always(model.LeaveRoom{})},
	{"say", "TEXT", "good luck!", i18n.HelpSay, func(a *args) model.Action { return model.Say{Text: a.words[0]} }},
	{"room", "[--json]", "", i18n.HelpRoom, func(a *args) model.Action { return model.ShowRoom{Format: a.format()} }},
}}

var hostCommands = section{i18n.GroupHosting, []command{
	{"start", "", "", i18n.HelpStart, always(model.StartRound{})},
	{"stop", "", "", i18n.HelpStop, always(model.StopRound{})},
	{"next", planUsage, "relay 5", i18n.HelpNext, func(a *args) model.Action {
		return model.SetPlan{Mode: model.Mode(a.words[0]), Length: a.length(a.words[1])}
	}},
	{"finale", "", "", i18n.HelpFinale, always(model.Finale{})},
	{"lock", "", "", i18n.HelpLock, always(model.SetLock{On: true})},
	{"unlock", "", "", i18n.HelpUnlock, always(model.SetLock{})},
	{"chat", "on|off", "off", i18n.HelpChat, func(a *args) model.Action { return model.SetChat{On: a.on()} }},
	{"people", "", "", i18n.HelpPeople, always(model.ShowPeople{})},
	{"rename", "OLD NEW [--merge]", "brave-otter-0312 Mina", i18n.HelpRenameSeat, func(a *args) model.Action {
		return model.Rename{Who: a.who(), Name: a.words[1], Merge: a.has("--merge")}
	}},
	{"mute", "NAME", "Mina", i18n.HelpMuteSeat, func(a *args) model.Action { return model.SetMute{Who: a.who(), On: true} }},
	{"unmute", "NAME", "Mina", i18n.HelpUnmuteSeat, func(a *args) model.Action { return model.SetMute{Who: a.who()} }},
	{"kick", "NAME", "Mina", i18n.HelpKick, func(a *args) model.Action { return model.Kick{Who: a.who()} }},
	{"readmit", "[NAME]", "Mina", i18n.HelpReadmit, func(a *args) model.Action { return model.Readmit{Who: a.who()} }},
	{"erase person", "NAME", "Mina", i18n.HelpErasePerson, func(a *args) model.Action { return model.ErasePerson{Who: a.who()} }},
	{"erase round", "N", "3", i18n.HelpEraseRound, func(a *args) model.Action { return model.EraseRound{Round: a.number(a.words[0])} }},
	{"erase room", "CODE", "7KQ2MX", i18n.HelpEraseRoom, func(a *args) model.Action { return model.EraseRoom{Code: a.words[0]} }},
}}

var recordCommands = section{i18n.GroupRecords, []command{
	{"me", "[--json]", "", i18n.HelpMe, func(a *args) model.Action { return model.ShowProfile{Format: a.format()} }},
	{"top", "[today|yesterday|week|all] [people|bots] [--json]", "week", i18n.HelpTop, func(a *args) model.Action {
		return model.ShowTop{Period: model.Period(a.words[0]), Bots: a.words[1] == "bots", Format: a.format()}
	}},
	{"history", "[--all] [--json]", "", i18n.HelpHistory, func(a *args) model.Action {
		return model.ShowHistory{All: a.has("--all"), Format: a.format()}
	}},
	{"replay", "[ID] [--json]", "k3v9q2mx7a", i18n.HelpReplay, func(a *args) model.Action {
		return model.ShowReplay{ID: a.words[0], Format: a.format()}
	}},
	{"share", "[ID]", "", i18n.HelpShare, func(a *args) model.Action { return model.ShowShare{ID: a.words[0]} }},
	{"results", "[CODE] [--json|--csv|--xlsx]", "7KQ2MX --csv", i18n.HelpResults, func(a *args) model.Action {
		return model.ShowResults{Code: a.words[0], Format: a.format()}
	}},
	{"scores", "[CODE] [--json]", "7KQ2MX", i18n.HelpScores, func(a *args) model.Action {
		return model.ShowScores{Code: a.words[0], Format: a.format()}
	}},
	{"chart", "[CODE] [LENGTH] [--json]", "7KQ2MX 10", i18n.HelpChart, func(a *args) model.Action {
		code, length := a.words[0], a.words[1]
		if length == "" && len(i18n.Fold(code)) <= 2 { // too short for a code
			code, length = "", code
		}
		return model.ShowChart{Code: code, Length: a.length(length), Format: a.format()}
	}},
	{"rooms", "[--json]", "", i18n.HelpRooms, func(a *args) model.Action { return model.ShowRooms{Format: a.format()} }},
}}

var accountCommands = section{i18n.GroupAccount, []command{
	{"name", "NAME", "Mina", i18n.HelpName, func(a *args) model.Action { return model.SetName{Name: a.words[0]} }},
	{"link", "[CODE] [--merge] [--json]", "7KQ2MX9PLA", i18n.HelpLink, func(a *args) model.Action {
		if a.words[0] == "" {
			a.require(!a.has("--merge"))
			return model.OfferLink{Format: a.format()}
		}
		a.require(!a.has("--json"))
		return model.UseLink{Code: a.words[0], Merge: a.has("--merge")}
	}},
	{"devices", "[--json]", "", i18n.HelpDevices, func(a *args) model.Action { return model.ShowDevices{Format: a.format()} }},
	{"unlink", "ID", "3fa94c07", i18n.HelpUnlink, func(a *args) model.Action { return model.Unlink{ID: a.words[0]} }},
	{"bot", "on|off", "on", i18n.HelpBot, func(a *args) model.Action { return model.SetBot{On: a.on()} }},
	{"forget", "NAME", "Mina", i18n.HelpForget, func(a *args) model.Action { return model.Forget{Name: a.words[0]} }},
}}

// settingCommands is a function because the languages are known only once they are loaded.
func settingCommands() section {
	return section{i18n.GroupSettings, []command{
		{"help", "[COMMAND]", "join", i18n.HelpHelp, func(a *args) model.Action { return model.ShowHelp{Topic: a.words[0]} }},
		{"quit", "", "", i18n.HelpQuit, always(model.Quit{})},
		{"lang", languageChoices(), string(i18n.Fallback), i18n.HelpLang, func(a *args) model.Action {
			return model.SetLanguage{Lang: i18n.Lang(a.words[0])}
		}},
		{"plain", "", "", i18n.HelpPlain, always(model.SetPlain{On: true})},
		{"screen", "", "", i18n.HelpScreen, always(model.SetPlain{})},
		{"animation", "on|off", "off", i18n.HelpAnimation, func(a *args) model.Action { return model.SetAnimation{On: a.on()} }},
		{"encoding", "utf-8|cp949", "cp949", i18n.HelpEncoding, func(a *args) model.Action { return model.SetCP949{On: a.words[0] == "cp949"} }},
		{"who", "[--json]", "", i18n.HelpWho, func(a *args) model.Action { return model.ShowOnline{Format: a.format()} }},
	}}
}

var adminCommands = section{i18n.GroupAdministering, []command{
	adminCommand("sessions", "[--recent] [--json]", "", i18n.HelpSessions),
	adminCommand("kick", "ID", "42", i18n.HelpEject),
	adminCommand("ban", "NAME|ADDRESS|CIDR [DURATION] [--reason TEXT]", "192.0.2.7 12h --reason spam", i18n.HelpBan),
	adminCommand("unban", "NAME|ADDRESS|CIDR", "192.0.2.7", i18n.HelpUnban),
	adminCommand("bans", "", "", i18n.HelpBans),
	adminCommand("mute", "NAME [DURATION]", "Loud 30m", i18n.HelpAdminMute),
	adminCommand("unmute", "NAME", "Loud", i18n.HelpAdminUnmute),
	adminCommand("rooms", "[--json]", "", i18n.HelpAdminRooms),
	adminCommand("close", "CODE", "7KQ2MX", i18n.HelpAdminClose),
	adminCommand("rename", "OLD NEW", "Rude Polite", i18n.HelpRename),
	adminCommand("remove", "GAME-ID", "k3v9q2mx7a", i18n.HelpRemove),
	adminCommand("announce", "TEXT", "Back at 15:00.", i18n.HelpAnnounce),
}}

// adminCommand fills the action's fields by the names of the usage's parameters.
func adminCommand(name, usage, example string, help *i18n.Message) command {
	return command{"admin " + name, usage, example, help, func(a *args) model.Action {
		action := model.Administer{Command: name, Text: a.text, Recent: a.has("--recent"), Format: a.format()}
		a.require(a.has("--reason") == (a.text != ""))
		for i, p := range slices.DeleteFunc(parameters(usage), parameter.flag) {
			switch p.name {
			case "DURATION":
				action.Duration = a.duration(a.words[i])
			case "TEXT", "NEW":
				action.Text = a.words[i]
			default:
				action.Target = a.words[i]
			}
		}
		return action
	}}
}

func playerSections() []section {
	return []section{playCommands, roomCommands, hostCommands, recordCommands, accountCommands, settingCommands()}
}

func playerCommands() (commands []command) {
	for _, s := range playerSections() {
		commands = append(commands, s.commands...)
	}
	return commands
}

func allCommands() []command { return append(playerCommands(), adminCommands.commands...) }

func languageChoices() string {
	var codes []string
	for _, lang := range i18n.Languages() {
		codes = append(codes, strings.ToLower(string(lang)))
	}
	return strings.Join(codes, "|")
}

func always(action model.Action) func(*args) model.Action {
	return func(*args) model.Action { return action }
}

// require makes parse return the command's usage as an error, unless the condition holds.
func (a *args) require(condition bool) {
	if !condition {
		a.err = i18n.Usage
	}
}

func (a *args) on() bool { return a.words[0] == "on" }

func (a *args) who() model.Who { return model.Who{Name: a.words[0]} }

func (a *args) format() model.Format {
	for _, format := range []model.Format{model.JSON, model.CSV, model.XLSX} {
		if a.has("--" + string(format)) {
			return format
		}
	}
	return ""
}

// length reads a bridge's length, which is 0 if it was left out.
func (a *args) length(word string) int {
	length, err := session.ParseBridgeSize(word)
	if err != nil && word != "" {
		a.err = i18n.AsMisuse(i18n.BadLength)
	}
	return length
}

func (a *args) number(word string) int {
	number, err := strconv.Atoi(i18n.Fold(word))
	a.require(err == nil && number > 0)
	return number
}

// duration reads 30m, 12h or 7d, and is 0 if it was left out.
func (a *args) duration(word string) time.Duration {
	d, ok := admin.ParseDuration(i18n.Keyword(word))
	a.require(ok || word == "")
	return d
}
