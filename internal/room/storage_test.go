package room

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// exec changes the database as another program would.
func (r *rig) exec(query string) {
	r.t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(r.dir, store.FileName)+"?_pragma=busy_timeout(5000)")
	assert.NoError(r.t, err)
	defer db.Close()
	_, err = db.ExecContext(r.t.Context(), query)
	assert.NoError(r.t, err)
}

func TestNoClockRunsWhileTheServerIsDown(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		first := r.host(guest(), model.Relay, 3)
		second := r.join(first, guest(), "second")
		r.startRound(first)
		r.play(first, "U")
		pass(7 * time.Second)
		r.crash(time.Hour)

		first = r.reconnect(first)
		pass(2 * time.Second)
		assert.Equal(t, fmt.Sprint(first.Peek().Turn, first.Peek().TurnLeft), "second13")
		r.play(r.reconnect(second), "U")
		r.play(first, "U")
		assert.Equal(t, first.Peek().Outcome.Game.Millis, 9300)
	})
}

func TestACrashLosesLessThanASecondOfMoves(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		teacher := r.host(guest(), model.Class, 20)
		pupil := r.join(teacher, guest(), "pupil")
		r.startRound(teacher)
		r.play(pupil, "UUUUUUUUUUUUUUUUUUU") // one each 100 ms
		r.crash(time.Second)
		assert.Equal(t, r.reconnect(pupil).Peek().Game.Moves >= 10, true)
	})
}

func TestResultsOutlastAFailingDisk(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		teacher := r.host(guest(), model.Class, 3)
		for n := range maxPlayers {
			r.join(teacher, guest(), fmt.Sprint("p", n))
		}
		r.classRound(teacher)
		assert.NoError(t, teacher.Saved().Wait(t.Context()))
		r.exec("CREATE TRIGGER full BEFORE INSERT ON room_results BEGIN SELECT RAISE(ABORT, 'the disk is full'); END")
		for range maxUnsaved / maxPlayers {
			r.classRound(teacher)
		}
		r.cannot(teacher, model.StartRound{}, i18n.StoreDown)
		records := r.read(teacher.visitor, teacher.Code())
		assert.Equal(t, fmt.Sprint(records.Incomplete, len(r.rows(records))), "true 200")

		r.exec("DROP TRIGGER full")
		records = r.read(teacher.visitor, teacher.Code())
		assert.Equal(t, fmt.Sprint(records.Incomplete, len(r.rows(records))), "false 2200")
		for page := range records.Results(t.Context(), 2) {
			assert.Equal(t, fmt.Sprint(page[0].Round, len(page)), "10 400")
		}
		r.takeFailures()
	})
}

func TestAStoreErrorWhileReopeningIsReportedAndTold(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		host := r.host(guest(), model.Relay, 3)
		r.classRound(host, host)
		host.Drop()
		pass(emptyLimit)
		r.exec("ALTER TABLE participants RENAME TO lost")
		r.refuses(guest(), host.Peek().Back, i18n.StoreDown)
		assert.Equal(t, len(r.takeFailures()), 1)
		r.exec("ALTER TABLE lost RENAME TO participants")
		assert.Equal(t, len(r.reconnect(host).Peek().Totals), 1)
	})
}

func TestADamagedRoomIsClosedAndKeepsItsResults(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		host := r.host(r.keyed("host"), model.Relay, 3)
		r.classRound(host, host)
		r.stop()
		r.exec("UPDATE rooms SET state = CAST('{' AS BLOB)")
		r.start()
		assert.Equal(t, fmt.Sprint(r.Len(), len(r.takeFailures()), r.results(host)), "0 11.1 host")
	})
}

// openFormat2 starts the rig on the sample of format 2, after running some SQL on it.
func (r *rig) openFormat2(change string) {
	r.stop()
	sample, err := os.ReadFile("../../e2e/testdata/format2/glassbridge.db")
	assert.NoError(r.t, err)
	r.dir = r.t.TempDir()
	assert.NoError(r.t, os.WriteFile(filepath.Join(r.dir, store.FileName), sample, 0o600))
	r.exec(change)
	pass(time.Until(time.Date(2026, 12, 26, 0, 0, 0, 0, time.UTC)))
	r.start()
}

func TestAClassOfFormat2GoesOn(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		r.openFormat2("SELECT 1")
		teacher := r.enter(guest(), model.JoinRoom{Code: "789CLD-TPSIXOUZMOGQB62V"})
		assert.Equal(t, fmt.Sprint(teacher.Peek().Totals), "[{3 1 robot 2 1 1} {2 2 kim 1 1 0}]")
		failsWith(t, r.read(guest(), "789CLD").MayRead(), i18n.ResultsPrivate)

		kim := r.join(teacher, guest(), "kim") // once by name, since format 2 had no PIN
		assert.Equal(t, r.join(teacher, guest(), "kim").Peek().You.Name, "kim-2")
		r.play(r.reconnect(kim), "UU")
		r.do(teacher, model.StopRound{})
		assert.Equal(t, r.results(teacher), "1.1 robot, 1.2 kim, 2.1 kim, 2.2 kim-2, 2.2 robot")
		assert.Equal(t, fmt.Sprint(teacher.Peek().Chart.Rounds, teacher.Peek().Chart.Finished), "2 3")
	})
}

func TestARelayOfFormat2KeepsItsTurnStandInAndKicks(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		r.openFormat2(`UPDATE rooms SET mode = 'relay', state = CAST(json_set(CAST(state AS TEXT),
			'$.locked', json('true'), '$.host', 'njwrxqnjri', '$.round.mode', 'relay',
			'$.former', json('[{"id":"gone","name":"Rude","asked":"rude","token":"X","kicked":true}]'),
			'$.round.entries', json('[{"seat":"hsg7ao6kav","game":"one"},{"seat":"njwrxqnjri","game":"two"}]'),
			'$.round.team', json('{"run":{"secret":"UUU","log":"AA==","started":1798167645420,"updated":1798167645421},"last":1,"has_turn":true}')
		) AS BLOB)`)
		r.refuses(guest(), model.JoinRoom{Code: "789CLD", Name: "Rude"}, i18n.Kicked)
		r.refuses(guest(), model.JoinRoom{Code: "789CLD", Name: "new"}, i18n.RoomLocked)
		v := r.enter(guest(), model.JoinRoom{Code: "789CLD", Name: "kim"}).Peek()
		assert.Equal(t, fmt.Sprint(v.Turn, v.Game.Position(), v.Seats[2].Host, v.Kicked), "robot1 true 1")
	})
}

func TestAClosedRoomOfFormat2ReopensForItsOpener(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		r.openFormat2("UPDATE rooms SET state = NULL")
		v := guest()
		v.Identity.ID = 9156702729478456201
		teacher := r.enter(v, model.JoinRoom{Code: "789CLD"})
		r.classRound(teacher, r.join(teacher, guest(), "kim"))
		r.do(teacher, model.Rename{Who: named("kim-2"), Name: "kim", Merge: true})
		assert.Equal(t, r.results(teacher), "1.1 robot, 1.2 kim, 2.1 kim")
	})
}

// FuzzStoredRoom checks that a stored state is either refused or can be played on.
func FuzzStoredRoom(f *testing.F) {
	config := plainConfig(f)
	seated := func(mode model.Mode) (*Room, *Member) {
		r := newRoom(NewRegistry(config), newCode(), model.Plan{Mode: mode, Length: 3})
		m, _ := r.join(arrival{Visitor: guest(), name: "kim"})
		return r, m
	}
	for _, mode := range model.RoomModes() {
		r, _ := seated(mode)
		r.update(func() {
			r.beginRound()
			encoded, _ := r.encode()
			f.Add(encoded)
			r.close()
		})
	}
	f.Fuzz(func(t *testing.T, encoded []byte) {
		r, m := seated(model.Race)
		defer r.update(r.close)
		if r.change(func() error { return r.restore(encoded, time.Time{}) }) == nil {
			_ = m.Do(t.Context(), model.Step{Side: game.Up})
			m.Peek()
		}
	})
}
