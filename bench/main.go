//go:build linux

// Command bench measures Glassbridge against two other servers, each in its own
// process and through real connections on loopback. Run it from the module's root.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"
	"time"
)

// keepAlivePeriod is how often Glassbridge probes a silent link. A shorter
// phase would leave that cost out, or count it too high.
const keepAlivePeriod = 28 * time.Second

// way is how clients come in.
type way uint8

const (
	overSSH way = iota
	overTelnet
	inLineMode
)

// trial is one column of a table.
type trial struct {
	name, server      string
	way               way
	sessions, playing int
	roomSize          int // if set, the players race in rooms of this many
	watchers, stalled int // of the first room; the stalled are among the watchers
	idle, play        time.Duration
}

var suites = map[string][]trial{
	"main": {
		{name: "floor", server: "floor", sessions: 1000, playing: 100, idle: 5 * time.Second, play: keepAlivePeriod},
		{name: "stock", server: "stock", sessions: 1000, playing: 100, idle: 5 * time.Second, play: keepAlivePeriod},
		{name: "Glassbridge", server: "glassbridge", sessions: 1000, playing: 100, idle: keepAlivePeriod, play: keepAlivePeriod},
	},
	"large": {
		{name: "floor", server: "floor", sessions: 10_000, playing: 500, idle: 5 * time.Second, play: keepAlivePeriod},
		{name: "Glassbridge", server: "glassbridge", sessions: 10_000, playing: 500, idle: keepAlivePeriod, play: keepAlivePeriod},
	},
	"others": {
		{name: "telnet", server: "glassbridge", way: overTelnet, sessions: 1000, playing: 100, play: 10 * time.Second},
		{name: "line mode", server: "glassbridge", way: inLineMode, sessions: 1000, playing: 100, play: 10 * time.Second},
		{name: "20 rooms of 50", server: "glassbridge", sessions: 1000, playing: 1000, roomSize: 50, play: 10 * time.Second},
	},
	"race": {
		{name: "200 solo", server: "glassbridge", sessions: 200, playing: 200, play: 10 * time.Second},
		{name: "race of 200", server: "glassbridge", sessions: 200, playing: 200, roomSize: 200, watchers: 50, stalled: 10, play: 10 * time.Second},
	},
}

func main() {
	names := flag.String("suites", "main", "any of main, large, others, race and soak, with commas")
	runs := flag.Int("runs", 5, "interleaved runs, of which each figure is the median")
	scale := flag.Float64("scale", 1, "multiplies the number of clients")
	limit := flag.Duration("phase", time.Hour, "cuts each idle and playing phase to this")
	flag.Parse()
	debug.SetGCPercent(400) // the clients share the servers' cores
	if err := run(strings.Split(*names, ","), max(*runs, 1), *scale, *limit); err != nil {
		log.Fatal(err)
	}
}

func run(names []string, runs int, scale float64, limit time.Duration) error {
	bin, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(bin)
	build := exec.Command("go", "build", "-o", bin+"/", "./cmd/glassbridge", "./bench/floor", "./bench/stock")
	if build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr; build.Run() != nil {
		return errors.New("the servers did not build; run this from the module's root")
	}
	for _, name := range names {
		trials := slices.Clone(suites[name])
		for i := range trials {
			t := &trials[i]
			for _, count := range []*int{&t.sessions, &t.playing, &t.roomSize, &t.watchers, &t.stalled} {
				*count = max(int(float64(*count)*scale), min(*count, 1))
			}
			t.idle, t.play = min(t.idle, limit), min(t.play, limit)
		}
		switch {
		case name == "soak":
			err = soak(bin, int(soakConnections*scale))
		case trials == nil:
			err = fmt.Errorf("there is no suite %q", name)
		default:
			err = compare(bin, name, trials, runs)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func compare(bin, name string, trials []trial, runs int) error {
	results, failed := make([][]result, len(trials)), false
	for run := range runs {
		for i, t := range trials {
			r, err := t.run(bin)
			if err != nil {
				return fmt.Errorf("%s: %w", t.name, err)
			}
			log.Printf("%s, run %d of %d, %s: %+v", name, run+1, runs, t.name, r)
			results[i], failed = append(results[i], r), failed || r.failed+r.unanswered > 0
		}
	}
	fmt.Printf("\n%s: %d sessions, medians of %d runs\n\n%s", name, trials[0].sessions, runs, table(trials, results))
	if failed {
		return errors.New("sessions failed, or keys went unanswered")
	}
	return nil
}
