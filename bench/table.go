//go:build linux

package main

import (
	"fmt"
	"strings"
	"time"
)

func millis(d time.Duration) float64 { return d.Seconds() * 1000 }

func (r result) answers() float64 { return float64(len(r.latencies)) }

func percentile(p float64) func(result) float64 {
	return func(r result) float64 { return millis(r.latencies[int(r.answers()*p/100)]) }
}

var figures = []struct {
	name, format string
	value        func(result) float64
}{
	{"answers a second", "%.0f", func(r result) float64 { return r.answers() / r.elapsed.Seconds() }},
	{"first frame, p50", "%.2f ms", percentile(50)},
	{"first frame, p99", "%.2f ms", percentile(99)},
	{"first frame, p99.9", "%.2f ms", percentile(99.9)},
	{"CPU per answer", "%.0f µs", func(r result) float64 { return 1000 * millis(r.serverCPU) / r.answers() }},
	{"bytes per answer", "%.0f", func(r result) float64 { return float64(r.bytes) / r.answers() }},
	{"CPU per new session", "%.2f ms", func(r result) float64 { return millis(r.perSession) }},
	{"memory per session", "%.0f KiB", func(r result) float64 { return r.kibPerSession }},
	{"peak memory", "%.0f MiB", func(r result) float64 { return r.kibInAll / 1024 }},
	{"share of a core, server", "%.0f%%", func(r result) float64 { return 100 * r.serverCPU.Seconds() / r.elapsed.Seconds() }},
	{"share of a core, clients", "%.0f%%", func(r result) float64 { return 100 * r.clientCPU.Seconds() / r.elapsed.Seconds() }},
}

// table is Markdown. A server that was not measured has empty cells.
func table(floor, game result) string {
	var out strings.Builder
	out.WriteString("| | floor | Glassbridge | ratio |\n|---|--:|--:|--:|\n")
	for _, figure := range figures {
		var floorCell, gameCell, ratio string
		if game.answers() > 0 {
			gameCell = fmt.Sprintf(figure.format, figure.value(game))
		}
		if game.answers() > 0 && floor.answers() > 0 {
			floorCell = fmt.Sprintf(figure.format, figure.value(floor))
			ratio = fmt.Sprintf("%.2f×", figure.value(game)/figure.value(floor))
		}
		fmt.Fprintf(&out, "| %s | %s | %s | %s |\n", figure.name, floorCell, gameCell, ratio)
	}
	return out.String()
}
