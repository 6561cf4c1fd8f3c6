package hub

import (
	"strings"

	"glassbridge/internal/room"
	"glassbridge/internal/text"
)

// audience is who may use a command.
type audience uint8

const (
	online audience = iota // anyone on a server
	anyone                 // in a local game too
	admins
)

// command is an entry of the one table from which help, completion and ssh
// commands all follow.
type command struct {
	name string
	// usage is the arguments as help shows them, and also their grammar: WORD is
	// any word, TEXT the rest of the line, a|b a choice, and [x] optional.
	usage    string
	help     *text.Message
	run      func(*visit, call) error
	audience audience
	plays    bool // as an ssh command, it goes on as a session
	costly   bool // it uses the database or makes a room
}

var commands []command

// The table refers to help, which reads the table.
func init() {
	commands = []command{
		{name: "help", help: text.HelpHelp, run: (*visit).help, audience: anyone},
		{name: "quit", help: text.HelpQuit, run: (*visit).quit, audience: anyone},
		{name: "lang", usage: "ko|en", help: text.HelpLang, run: (*visit).language, audience: anyone, costly: true},
		{name: "plain", help: text.HelpPlain, run: (*visit).plain, audience: anyone, plays: true, costly: true},
		{name: "screen", help: text.HelpScreen, run: (*visit).screen, audience: anyone, plays: true, costly: true},
		{name: "encoding", usage: "utf-8|cp949", help: text.HelpEncoding, run: (*visit).encoding, audience: anyone, plays: true},

		{name: "me", usage: "[--json]", help: text.HelpMe, run: (*visit).me, costly: true},
		{name: "name", usage: "NAME", help: text.HelpName, run: (*visit).name, costly: true},
		{name: "resume", help: text.HelpResume, run: (*visit).resume, plays: true, costly: true},
		{name: "daily", help: text.HelpDaily, run: (*visit).daily, plays: true, costly: true},
		{name: "top", usage: "[today|all] [--json]", help: text.HelpTop, run: (*visit).top, costly: true},
		{name: "history", usage: "[--all] [--json]", help: text.HelpHistory, run: (*visit).history, costly: true},
		{name: "replay", usage: "ID [--json]", help: text.HelpReplay, run: (*visit).replay, costly: true},
		{name: "forget", usage: "NAME", help: text.HelpForget, run: (*visit).forget, costly: true},

		{name: "who", usage: "[--json]", help: text.HelpWho, run: (*visit).who},
		{name: "race", help: text.HelpRace, run: (*visit).race, plays: true, costly: true},
		{name: "host", usage: strings.Join(room.ModeNames(), "|") + " [LENGTH]", help: text.HelpHost, run: (*visit).host, plays: true, costly: true},
		{name: "join", usage: "CODE [NAME]", help: text.HelpJoin, run: (*visit).join, plays: true, costly: true},
		{name: "watch", usage: "CODE", help: text.HelpWatch, run: (*visit).watch, plays: true, costly: true},
		{name: "leave", help: text.HelpLeave, run: (*visit).leaveRoom},
		{name: "start", help: text.HelpStart, run: inRoom(func(s *seat, _ call) error { return s.member.Start() }), costly: true},
		{name: "stop", help: text.HelpStop, run: inRoom(func(s *seat, _ call) error { return s.member.Stop() })},
		{name: "lock", help: text.HelpLock, run: inRoom(func(s *seat, _ call) error { return s.member.Lock(true) })},
		{name: "unlock", help: text.HelpUnlock, run: inRoom(func(s *seat, _ call) error { return s.member.Lock(false) })},
		{name: "kick", usage: "NAME", help: text.HelpKick, run: inRoom(func(s *seat, c call) error { return s.member.Kick(roomName(c.args[0])) })},
		{name: "say", usage: "TEXT", help: text.HelpSay, run: inRoom((*seat).chat)},
		{name: "room", usage: "[--json]", help: text.HelpRoom, run: inRoom((*seat).report)},
		{name: "results", usage: "CODE [--json|--csv]", help: text.HelpResults, run: (*visit).results, costly: true},

		{name: "admin sessions", usage: "[--json]", help: text.HelpSessions, run: (*visit).sessions, audience: admins},
		{name: "admin kick", usage: "ID", help: text.HelpEject, run: (*visit).eject, audience: admins},
		{name: "admin ban", usage: "NAME|ADDRESS|CIDR [DURATION]", help: text.HelpBan, run: (*visit).ban, audience: admins},
		{name: "admin unban", usage: "NAME|ADDRESS|CIDR", help: text.HelpUnban, run: (*visit).unban, audience: admins},
		{name: "admin bans", help: text.HelpBans, run: (*visit).listBans, audience: admins},
		{name: "admin rename", usage: "OLD NEW", help: text.HelpRename, run: (*visit).rename, audience: admins},
		{name: "admin remove", usage: "GAME-ID", help: text.HelpRemove, run: (*visit).removeGame, audience: admins},
		{name: "admin announce", usage: "TEXT", help: text.HelpAnnounce, run: (*visit).announce, audience: admins},
	}
}
