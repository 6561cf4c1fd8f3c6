package model

import (
	"flag"
	"os"
	"reflect"
	"testing"
	"time"

	"pgregory.net/rapid"

	"glassbridge/game"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

type drawn struct{ t *rapid.T }

func (d drawn) Generate() int { return rapid.IntRange(0, 1).Draw(d.t, "number") }

func TestALogGivesItsResultAgain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		deal := rapid.SampledFrom([]func(game.BridgeMaker, int) (Secret, error){RandomSecret, FairSecret}).Draw(t, "deal")
		secret, _ := deal(game.NewBridgeMaker(drawn{t}), rapid.IntRange(3, 8).Draw(t, "size"))
		now := time.Unix(1e9, 0)
		r, err := NewRun(Solo, secret, now)
		if err != nil {
			t.Fatal(err)
		}
		var played, replayed []Move
		for _, input := range rapid.SliceOf(rapid.SampledFrom([]Input("UUDDRRQ"))).Draw(t, "inputs") {
			now = now.Add(time.Duration(rapid.IntRange(-100, 1e7).Draw(t, "pause")) * time.Millisecond)
			if r.Play(input, now) == nil {
				played = append(played, Move{input, r.Record().Millis})
			}
			r, err = ResumeRun(r.Record())
			if err != nil {
				t.Fatal(err)
			}
		}
		last := r.Status()
		err = r.Record().Replay(func(m Move, status game.Status) {
			replayed = append(replayed, m)
			last = status
		})
		if err != nil || !reflect.DeepEqual(played, replayed) || !reflect.DeepEqual(last, r.Status()) {
			t.Fatalf("played %v, replayed %v: %v", played, replayed, err)
		}
	})
}

func TestADayBelongsToItsZone(t *testing.T) {
	at := time.Date(2026, 12, 31, 15, 0, 0, 0, time.UTC)
	utc := DayOf(at)
	seoul := DayOf(at.In(time.FixedZone("KST", 9*3600)))
	if utc.String() != "2026-12-31" || seoul != utc+1 {
		t.Errorf("got %v and %v", utc, seoul)
	}
}

func FuzzLog(f *testing.F) {
	f.Add("UDD", []byte{0, 5, 0x81, 1})
	f.Add("010", []byte{0, 0, 2, 3})
	f.Fuzz(func(t *testing.T, secret string, log []byte) {
		var last int64
		_ = Record{Secret: Secret(secret), Log: log}.Replay(func(m Move, status game.Status) {
			if m.Millis < last || status.Position() > len(secret) {
				t.Errorf("impossible move %v: %v", m, status)
			}
			last = m.Millis
		})
	})
}

func TestARunIsABotsIfMarkedOrFinishedUnder60MsAnInput(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		millis      time.Duration // of three inputs
		marked, bot bool
	}{{179, false, true}, {180, false, false}, {9000, true, true}} {
		start := time.Unix(1e9, 0)
		r, err := NewRun(Solo, "UUU", start)
		if c.marked {
			r.MarkBot()
		}
		for _, at := range []time.Duration{0, 1, c.millis} {
			if err != nil || r.Record().Bot != c.marked {
				t.Fatalf("%+v before its end: %+v, %v", c, r.Record(), err)
			}
			r, _ = ResumeRun(r.Record()) // the next step fails if this has
			err = r.Play('U', start.Add(at*time.Millisecond))
		}
		if err != nil || r.Record().Bot != c.bot {
			t.Errorf("%+v: %+v, %v", c, r.Record(), err)
		}
	}
}
