//go:build linux

package main

import (
	"testing"
	"time"

	"glassbridge/e2e/assert"
)

func TestOnlyAPlayersOwnGameCountsAsAnAnswer(t *testing.T) {
	t.Parallel()
	var s screen
	first := s.update([]byte("\x1b[2J\x1b[9H> 1 kim ==>\x1b[18H[ O | O ]\x1b[20H(위: U, 아래: D)\x1b[21H> "))
	assert.Equal(t, first, view{ready: true, moving: true, steps: 2})
	for output, isAnswer := range map[string]bool{
		"\x1b[9;3H\x1b[1m2\x1b[m\x1b[10H▄▀▄": false,
		"\x1b[18;9H| O ]":                    true,
		"\x1b[21;3HR":                        true,
		"\x1b[20H\x1b[K(재시도: R, 종료: Q)":      true,
	} {
		before := s.update(nil)
		assert.Equal(t, s.update([]byte(output)) != before, isAnswer)
	}
}

func TestATableHasRatios(t *testing.T) {
	t.Parallel()
	floor := result{latencies: []time.Duration{time.Millisecond, 2 * time.Millisecond}}
	game := result{latencies: []time.Duration{time.Millisecond, 3 * time.Millisecond}}
	assert.Contains(t, table(floor, game), "p99 | 2.00 ms | 3.00 ms | 1.50× |\n")
	assert.Contains(t, table(result{}, game), "p99 |  | 3.00 ms |  |\n")
}

func FuzzScreen(f *testing.F) {
	f.Add([]byte("\x1b[99;99H한\x1b]11;?\a\x1b(B\x1b[2J\x1b[H> R"))
	f.Fuzz(func(t *testing.T, output []byte) {
		var whole, inPieces screen
		for i := range output {
			inPieces.update(output[i : i+1])
		}
		assert.Equal(t, inPieces.update(nil), whole.update(output))
	})
}
