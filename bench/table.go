//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// column is a load and its results.
type column struct {
	load
	runs []result
}

type rowKind uint8

const (
	compared   rowKind = iota // the median, and its multiple of the first column's
	cost                      // like compared, but not in suites whose disturbance it would count
	described                 // the median
	whileIdle                 // the worst run, in suites that have an idle phase
	failures                  // the worst run
	disturbing                // the median, in suites that have a disturbance
)

type row struct {
	name   string
	format string
	kind   rowKind
	value  func(result) float64
}

func millis(d time.Duration) float64 { return d.Seconds() * 1000 }

var rows = []row{
	{"sessions", "%.0f", described, func(r result) float64 { return float64(r.sessions) }},
	{"playing", "%.0f", described, func(r result) float64 { return float64(r.playing) }},
	{"time of play", "%.0f s", described, func(r result) float64 { return r.seconds }},
	{"keys a second", "%.0f", compared, func(r result) float64 { return r.keysPerSecond }},
	{"key to its answer, p50", "%.3f ms", compared, func(r result) float64 { return millis(r.p50) }},
	{"key to its answer, p99", "%.2f ms", compared, func(r result) float64 { return millis(r.p99) }},
	{"key to its answer, p99.9", "%.2f ms", compared, func(r result) float64 { return millis(r.p999) }},
	{"CPU per key", "%.0f µs", cost, func(r result) float64 { return 1000 * millis(r.perKey) }},
	{"CPU per new session", "%.2f ms", cost, func(r result) float64 { return millis(r.perSession) }},
	{"memory per session", "%.0f KiB", cost, func(r result) float64 { return r.kibPerSession }},
	{"memory in all", "%.0f MiB", compared, func(r result) float64 { return r.mib }},
	{"bytes per key", "%.0f", compared, func(r result) float64 { return r.bytesPerKey }},
	{"most output to one player", "%.2f KiB/s", described, func(r result) float64 { return r.busiestKiB }},
	{"share of a core in play, server", "%.0f%%", described, func(r result) float64 { return r.serverPercent }},
	{"share of a core in play, clients", "%.0f%%", described, func(r result) float64 { return r.clientPercent }},
	{"share of a core while idle", "%.2f%%", whileIdle, func(r result) float64 { return r.idlePercent }},
	{"bytes to idle screens", "%.0f", whileIdle, func(r result) float64 { return float64(r.idleBytes) }},
	{"rows of history a second", "%.0f", disturbing, func(r result) float64 { return r.historyRows }},
	{"rounds started and stopped a second", "%.1f", disturbing, func(r result) float64 { return r.restarts }},
	{"failed sessions", "%.0f", failures, func(r result) float64 { return float64(r.failed) }},
	{"unanswered keys", "%.0f", failures, func(r result) float64 { return float64(r.unanswered) }},
}

func (r row) appliesTo(columns []*column) bool {
	switch r.kind {
	case whileIdle:
		return columns[0].idle > 0
	case disturbing:
		return slices.ContainsFunc(columns, (*column).disturbed)
	case cost:
		return !slices.ContainsFunc(columns, (*column).disturbed)
	default:
		return true
	}
}

func (r row) of(c *column) float64 {
	var values []float64
	for _, run := range c.runs {
		values = append(values, r.value(run))
	}
	slices.Sort(values)
	if r.kind == whileIdle || r.kind == failures {
		return values[len(values)-1]
	}
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

func (r row) cell(c, first *column) string {
	cell := fmt.Sprintf(r.format, r.of(c))
	if (r.kind == compared || r.kind == cost) && c != first && r.of(first) > 0 {
		cell += fmt.Sprintf(" (%.2f×)", r.of(c)/r.of(first))
	}
	return cell
}

// table is Markdown.
func table(columns []*column) string {
	var out strings.Builder
	out.WriteString("| |")
	for _, c := range columns {
		out.WriteString(" " + c.name + " |")
	}
	out.WriteString("\n|---|" + strings.Repeat("--:|", len(columns)) + "\n")
	for _, r := range rows {
		if !r.appliesTo(columns) {
			continue
		}
		out.WriteString("| " + r.name + " |")
		for _, c := range columns {
			out.WriteString(" " + r.cell(c, columns[0]) + " |")
		}
		out.WriteString("\n")
	}
	return out.String()
}
