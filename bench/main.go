//go:build linux

// Command bench measures Glassbridge beside a bare SSH server, each in its own
// process and through real connections on loopback. docs/performance.md has the method.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime/debug"
	"slices"
	"time"
)

// load is one table of the report.
type load struct {
	name     string
	sessions int
	playing  int    // how many of the sessions play
	mode     string // of the rooms, or empty for solo games
	rooms    int    // that the sessions are divided into
	play     time.Duration
}

var loads = []load{
	{name: "small", sessions: 1000, playing: 100, play: 45 * time.Second},
	{name: "large", sessions: 10_000, playing: 500, play: 5 * time.Minute},
	{name: "rooms", sessions: 1000, playing: 1000, mode: "race", rooms: 20, play: 3 * time.Minute},
	{name: "survival", sessions: 200, playing: 200, mode: "survival", rooms: 1, play: time.Minute},
}

var (
	scale  = flag.Float64("scale", 1, "multiplies the number of clients")
	play   = flag.Duration("play", 0, "replaces each load's playing time")
	binary = flag.String("server", "", "measure this `binary`, not a build of the working tree")
	pprof  = flag.String("pprof", "", "build Glassbridge with net/http/pprof listening on this `address`")
)

func main() {
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "Usage: go -C bench run . [flags] [small|large|rooms|survival]...")
		flag.PrintDefaults()
	}
	flag.Parse()
	debug.SetGCPercent(400) // the clients share the server's cores
	if err := run(flag.Args()); err != nil {
		log.Fatal(err)
	}
}

// run measures the named loads, or all of them.
func run(names []string) error {
	for _, name := range names {
		if !slices.ContainsFunc(loads, func(l load) bool { return l.name == name }) {
			return fmt.Errorf("there is no load %q; see -help", name)
		}
	}
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := build(dir); err != nil {
		return err
	}
	var failures []error
	for _, l := range loads {
		if len(names) > 0 && !slices.Contains(names, l.name) {
			continue
		}
		if err := l.scaled().report(dir); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", l.name, err))
		}
	}
	return errors.Join(failures...)
}

func (l load) scaled() load {
	least := max(2*l.rooms, 1)
	l.sessions = max(int(float64(l.sessions)**scale), least)
	l.playing = max(int(float64(l.playing)**scale), least)
	l.play = cmp.Or(*play, l.play)
	return l
}

// report measures the floor and then Glassbridge, and prints their table.
func (l load) report(dir string) error {
	var floor result // a reveal has no floor
	if l.mode != "survival" {
		echo := l
		echo.rooms = 0
		var err error
		if floor, err = echo.measure(dir, startFloor); err != nil {
			return fmt.Errorf("floor: %w", err)
		}
	}
	game, err := l.measure(dir, startGlassbridge)
	if err != nil {
		return err
	}
	fmt.Printf("\n## %s: %d sessions, %d playing, %v\n\n%s", l.name, l.sessions, l.playing, l.play, table(floor, game))
	return nil
}
