package model

import (
	"math"
	"slices"
	"testing"
)

func TestAChartCountsAttemptsWithoutSlips(t *testing.T) {
	t.Parallel()
	crossing := func(attempts, slips int) Result { return Result{Success: true, Attempts: attempts, Slips: slips} }
	tally := NewTally(3)
	for _, result := range []Result{crossing(1, 0), crossing(5, 2), crossing(4, 0), crossing(3, 0), {}} {
		tally.Counts[Needed(result)]++
	}
	chart := tally.Chart()
	want := []Bin{{1, 1, 1, 0.5}, {2, 2, 0, 1.5}, {3, 3, 2, 1.5}, {4, 4, 1, 0.5}}
	if !slices.Equal(chart.Bins, want) || chart.Finished != 4 || chart.Unfinished != 1 {
		t.Errorf("%+v", chart)
	}
	if math.Abs(chart.Mean-2.75) > 1e-9 || chart.ExpectedMean != 2.5 {
		t.Errorf("the means are %v and %v", chart.Mean, chart.ExpectedMean)
	}
}
