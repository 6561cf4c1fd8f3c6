//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

type row struct {
	name, format string
	value        func(result) float64
	idle         bool // only for trials with an idle phase
	worst        bool // the worst run is shown, not the median
}

func millis(d time.Duration) float64 { return d.Seconds() * 1000 }

var rows = []row{
	{name: "key to first byte, p50", format: "%.3f ms", value: func(r result) float64 { return millis(r.p50) }},
	{name: "key to first byte, p99", format: "%.2f ms", value: func(r result) float64 { return millis(r.p99) }},
	{name: "key to its own answer, p99", format: "%.2f ms", value: func(r result) float64 { return millis(r.answerP99) }},
	{name: "server CPU per key", format: "%.0f µs", value: func(r result) float64 { return 1000 * millis(r.perKey) }},
	{name: "server CPU per new session", format: "%.2f ms", value: func(r result) float64 { return millis(r.perSession) }},
	{name: "resident memory per session", format: "%.0f KiB", value: func(r result) float64 { return r.kibPerSession }},
	{name: "resident memory in all", format: "%.0f MiB", value: func(r result) float64 { return r.mib }},
	{name: "bytes per key", format: "%.0f", value: func(r result) float64 { return r.bytesPerKey }},
	{name: "CPU with everyone idle", format: "%.2f%%", idle: true, value: func(r result) float64 { return r.idlePercent }},
	{name: "screen output while idle", format: "%.0f", idle: true, worst: true, value: func(r result) float64 { return float64(r.idleBytes) }},
	{name: "failed sessions", format: "%.0f", worst: true, value: func(r result) float64 { return float64(r.failed) }},
	{name: "unanswered keys", format: "%.0f", worst: true, value: func(r result) float64 { return float64(r.unanswered) }},
}

func (r row) of(runs []result) float64 {
	values := make([]float64, len(runs))
	for i, run := range runs {
		values[i] = r.value(run)
	}
	if slices.Sort(values); r.worst {
		return values[len(values)-1]
	}
	return values[len(values)/2]
}

// table is Markdown. If the trials differ only in their server or in racing,
// it also gives the last one's figures as multiples of the others'.
func table(trials []trial, results [][]result) string {
	last, heading := len(trials)-1, []string{""}
	for _, t := range trials {
		heading = append(heading, t.name)
	}
	var references []int
	for i, t := range trials[:last] {
		if t.way == trials[last].way && t.playing == trials[last].playing {
			references, heading = append(references, i), append(heading, "× "+t.name)
		}
	}
	lines := [][]string{heading, slices.Repeat([]string{"---"}, len(heading))}
	for _, r := range rows {
		if r.idle && trials[last].idle == 0 {
			continue
		}
		cells := []string{r.name}
		for _, runs := range results {
			cells = append(cells, fmt.Sprintf(r.format, r.of(runs)))
		}
		for _, i := range references {
			ratio := ""
			if reference := r.of(results[i]); reference > 0 && !r.idle && !r.worst {
				ratio = fmt.Sprintf("%.3g", r.of(results[last])/reference)
			}
			cells = append(cells, ratio)
		}
		lines = append(lines, cells)
	}
	var out strings.Builder
	for _, cells := range lines {
		out.WriteString("| " + strings.Join(cells, " | ") + " |\n")
	}
	return out.String()
}
