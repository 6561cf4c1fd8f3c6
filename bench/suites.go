//go:build linux

package main

import "time"

const (
	// keepAlivePeriod is how often Glassbridge probes a silent link. A shorter
	// phase would leave that cost out, or count it too high.
	keepAlivePeriod = 28 * time.Second
	// shortPlay ends before the players of a room have crossed, so that their rate of keys holds.
	shortPlay = 15 * time.Second
	// shortIdle is enough for servers that send no keep-alives.
	shortIdle = 5 * time.Second
	// bystanders give a p99 about 1,500 keys to rest on.
	bystanders = 20
)

type serverKind uint8

const (
	glassbridge serverKind = iota
	baseline               // another build of Glassbridge
	floor
	stock
)

// protocol is how clients come in.
type protocol uint8

const (
	sshScreen protocol = iota
	sshLineMode
	telnetScreen
	webSocket
)

// load is a server and what is asked of it.
type load struct {
	name     string
	server   serverKind
	protocol protocol

	sessions int // outside any room
	playing  int // how many of those play
	rooms    rooms

	// These disturb the server while the players play.
	historyReaders int // each asks for all of storedGames, again and again
	storedGames    int
	restartedRoom  int // its members, half of them watchers

	idle, play time.Duration
}

// rooms describes rooms of one kind, in which everyone with a seat plays.
type rooms struct {
	mode     string
	count    int
	players  int // in each
	watchers int // of each; on the web, a watcher is a projector
	stalled  int // how many of the watchers stop reading
}

// suites are the tables. The first load of each is what the others are compared to.
var suites = map[string][]load{
	"main": {
		{name: "floor", server: floor, sessions: 1000, playing: 100, idle: shortIdle, play: keepAlivePeriod},
		{name: "stock", server: stock, sessions: 1000, playing: 100, idle: shortIdle, play: keepAlivePeriod},
		{name: "Glassbridge", sessions: 1000, playing: 100, idle: keepAlivePeriod, play: keepAlivePeriod},
	},
	"large": {
		{name: "floor", server: floor, sessions: 10_000, playing: 500, idle: shortIdle, play: 5 * time.Minute},
		{name: "Glassbridge", sessions: 10_000, playing: 500, idle: keepAlivePeriod, play: 5 * time.Minute},
	},
	"rooms": {
		{name: "floor", server: floor, sessions: 1000, playing: 1000, play: shortPlay},
		{name: "20 rooms of 50", rooms: rooms{mode: "race", count: 20, players: 50}, play: shortPlay},
	},
	"sockets": {
		{name: "floor", server: floor, protocol: webSocket, sessions: 10_000, playing: 500, play: keepAlivePeriod},
		{name: "Glassbridge", protocol: webSocket, sessions: 10_000, playing: 500, play: keepAlivePeriod},
	},
	"class": {
		{name: "200 solo", protocol: webSocket, sessions: 200, playing: 200, play: shortPlay},
		{name: "class of 200", protocol: webSocket, rooms: rooms{mode: "class", count: 1, players: 200, watchers: 1}, play: shortPlay},
	},
	"bystander": {
		{name: "undisturbed", sessions: bystanders, playing: bystanders, play: shortPlay},
		{name: "history --all", sessions: bystanders, playing: bystanders, historyReaders: 25, storedGames: 100_000, play: shortPlay},
		{name: "start and stop", sessions: bystanders, playing: bystanders, restartedRoom: 400, play: shortPlay},
	},
	"others": {
		{name: "floor", server: floor, sessions: 1000, playing: 100, play: shortPlay},
		{name: "telnet", protocol: telnetScreen, sessions: 1000, playing: 100, play: shortPlay},
		{name: "line mode", protocol: sshLineMode, sessions: 1000, playing: 100, play: shortPlay},
	},
	"race": {
		{name: "200 solo", sessions: 200, playing: 200, play: shortPlay},
		{name: "race of 200", rooms: rooms{mode: "race", count: 1, players: 200, watchers: 50, stalled: 10}, play: shortPlay},
	},
}

// scaled multiplies a load's numbers, none of which falls to zero, and cuts its phases.
func (l load) scaled(scale float64, phase time.Duration) load {
	for _, count := range []*int{
		&l.sessions, &l.playing, &l.rooms.players, &l.rooms.watchers, &l.rooms.stalled,
		&l.historyReaders, &l.storedGames, &l.restartedRoom,
	} {
		*count = max(int(float64(*count)*scale), min(*count, 1))
	}
	if phase > 0 {
		l.idle = min(l.idle, phase)
		l.play = min(l.play, phase)
	}
	return l
}
