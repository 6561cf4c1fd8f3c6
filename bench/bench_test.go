//go:build linux

package main

import (
	"strings"
	"testing"
	"time"
)

func TestOnlyAPlayersOwnGameCountsAsAnAnswer(t *testing.T) {
	t.Parallel()
	screen := newScreenDisplay()
	before := screen.update([]byte("\x1b[2J\x1b[2H진행 3/20\x1b[9H> 1 kim ==>\x1b[20H(위: U, 아래: D)\x1b[21H> \x1b[24H/lang en 도움말"))
	if want := (shown{ready: true, moving: true, position: 3}); before != want {
		t.Fatalf("got %+v, want %+v", before, want)
	}
	for output, isAnswer := range map[string]bool{
		"\x1b[9;3H\x1b[1m2\x1b[m\x1b[10H  1 lee ===>": false,
		"\x1b[2;6H4":  true,
		"\x1b[21;3HR": true,
		"\x1b[20H\x1b[K(재시도: R, 종료: Q)": true,
	} {
		was := screen.update(nil)
		if now := screen.update([]byte(output)); (now != was) != isAnswer {
			t.Errorf("%q turned %+v into %+v", output, was, now)
		}
	}
}

func TestASocketKeepsWhatAMessageLeavesOut(t *testing.T) {
	t.Parallel()
	var socket socketDisplay
	before := socket.update([]byte(`{"ack":4,"prompt":"move"}`))
	if now := socket.update([]byte(`{"text":[]}`)); now != before || !now.moving {
		t.Errorf("news turned %+v into %+v", before, now)
	}
}

func TestATableHasMediansRatiosAndTheWorstFailures(t *testing.T) {
	t.Parallel()
	got := table([]*column{
		{load{name: "floor"}, []result{{p99: 9 * time.Millisecond}, {p99: time.Millisecond}, {p99: 2 * time.Millisecond}}},
		{load{name: "game"}, []result{{p99: 5 * time.Millisecond}, {p99: 3 * time.Millisecond, failed: 7}, {p99: time.Millisecond}}},
	})
	for _, want := range []string{"| | floor | game |\n", "p99 | 2.00 ms | 3.00 ms (1.50×) |\n", "| failed sessions | 0 | 7 |\n"} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}

func FuzzScreenDisplay(f *testing.F) {
	f.Add([]byte("\x1b[99;99H한\x1b[999D\b\x1b[2J\x1b[0A> R"))
	f.Fuzz(func(t *testing.T, output []byte) {
		whole := newScreenDisplay().update(output)
		var inPieces shown
		screen := newScreenDisplay()
		for i := range output {
			inPieces = screen.update(output[i : i+1])
		}
		if inPieces != whole {
			t.Errorf("at once %+v, in pieces %+v", whole, inPieces)
		}
	})
}
