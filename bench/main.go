//go:build linux

// Command bench measures Glassbridge beside a floor, each in its own process and
// through real connections on loopback. Run it from the module's root.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"time"
)

// options are the command's flags.
type options struct {
	suites   string
	runs     int
	scale    float64
	phase    time.Duration
	stock    bool
	server   string
	baseline string
	profiles string
}

func main() {
	var o options
	flag.StringVar(&o.suites, "suites", "main", "`names` with commas, of "+strings.Join(suiteNames(), ", "))
	flag.IntVar(&o.runs, "runs", 3, "interleaved runs, of which each figure is the median")
	flag.Float64Var(&o.scale, "scale", 1, "multiplies the number of clients and of stored games")
	flag.DurationVar(&o.phase, "phase", 0, "cuts each idle and playing phase to this")
	flag.BoolVar(&o.stock, "stock", true, "include the stock server")
	flag.StringVar(&o.server, "server", "", "measure this Glassbridge `binary`, and not a build of the working tree")
	flag.StringVar(&o.baseline, "baseline", "", "also measure this Glassbridge `binary`, in columns of its own")
	flag.StringVar(&o.profiles, "profiles", "", "write CPU and heap profiles of Glassbridge's play to this `directory`")
	flag.Parse()
	debug.SetGCPercent(400) // the clients share the servers' cores
	if err := o.check(); err != nil {
		log.Fatal(err)
	}
	if err := o.run(); err != nil {
		log.Fatal(err)
	}
}

func suiteNames() []string { return append(slices.Sorted(maps.Keys(suites)), "soak") }

func (o options) check() error {
	for name := range strings.SplitSeq(o.suites, ",") {
		if !slices.Contains(suiteNames(), name) {
			return fmt.Errorf("there is no suite %q; choose from %s", name, strings.Join(suiteNames(), ", "))
		}
	}
	switch {
	case flag.NArg() > 0:
		return fmt.Errorf("%q is not a flag; name suites with -suites", flag.Arg(0))
	case o.runs < 1 || o.scale <= 0 || o.phase < 0:
		return errors.New("-runs, -scale and -phase must be more than 0")
	case o.profiles != "" && o.server != "":
		return errors.New("-profiles needs a build of its own, so it cannot go with -server")
	}
	return nil
}

func (o options) run() error {
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	programs, err := o.build(dir)
	if err != nil {
		return err
	}
	// A suite that fails does not cost the others their measurements.
	var failures []error
	for name := range strings.SplitSeq(o.suites, ",") {
		if name == "soak" {
			err = soak(programs[glassbridge], int(soakConnections*o.scale))
		} else {
			err = o.compare(name, programs)
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", name, err))
		}
	}
	return errors.Join(failures...)
}

// compare runs a suite's loads in turn, again and again, and prints their table.
func (o options) compare(suite string, programs map[serverKind]*program) error {
	columns := o.columns(suites[suite], programs)
	var failures []error
	for run := range o.runs {
		for _, c := range columns {
			began := time.Now()
			r, err := c.measure(programs[c.server], o.profilePrefix(suite, c.load))
			if err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
			log.Printf("%s, run %d of %d, %s: p50 %v, p99 %v, p99.9 %v, %.0f MiB; took %v",
				suite, run+1, o.runs, c.name, r.p50, r.p99, r.p999, r.mib, time.Since(began).Round(time.Second))
			c.runs = append(c.runs, r)
			if r.failed+r.unanswered > 0 {
				failures = append(failures, fmt.Errorf("%s: %d sessions failed and %d keys went unanswered", c.name, r.failed, r.unanswered))
			}
		}
	}
	fmt.Printf("\n## %s\n\nRuns: %d. In brackets are multiples of the first column.\n\n%s", suite, o.runs, table(columns))
	return errors.Join(failures...)
}

// columns fits a suite's loads to the flags.
func (o options) columns(loads []load, programs map[serverKind]*program) (columns []*column) {
	for _, l := range loads {
		if l.server == stock && !o.stock {
			continue
		}
		l = l.scaled(o.scale, o.phase)
		columns = append(columns, &column{load: l})
		other := programs[baseline]
		if other != nil && l.server == glassbridge && (other.servesWeb || l.protocol != webSocket) {
			l.server = baseline
			l.name += ", baseline"
			columns = append(columns, &column{load: l})
		}
	}
	return columns
}
