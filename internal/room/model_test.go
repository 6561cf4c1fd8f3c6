package room

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// person is what the test knows of a participant, from its own actions alone.
type person struct {
	id             model.ParticipantID
	names          []string // those that find them, the current one last
	kicked, hidden bool
	fixed          bool // by the owner
	mergedInto     *person
	gone           bool // erased, or replaced by the next user of the device
}

func (p *person) name() string { return p.names[len(p.names)-1] }

// pupil is a human, who may have a key, share one, or have none.
type pupil struct {
	key    string
	pin    string
	was    *person
	member *Member
}

func (p *pupil) person() *person {
	found := p.was.resolved()
	if found == nil || found.gone {
		return nil
	}
	return found
}

func (p *person) resolved() *person {
	for p != nil && p.mergedInto != nil {
		p = p.mergedInto
	}
	return p
}

// world plays random actions in one room, and checks the room against its own notes after each.
type world struct {
	*rig
	random *rand.Rand
	trace  []string
	names  int

	teacher *Member
	pupils  []*pupil
	players map[string]*person // by game
	moved   map[string]bool    // by game
	results map[string]Result  // by game: those that must stay as they are
	deleted map[string]bool    // the games that must not come back
	barred  map[string]*person // by key
}

func TestResultsStayWithWhoeverPlayedThem(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			withRig(t, func(t *testing.T, r *rig) {
				w := &world{
					rig: r, random: rand.New(rand.NewPCG(seed, 0)), players: map[string]*person{}, moved: map[string]bool{},
					results: map[string]Result{}, deleted: map[string]bool{}, barred: map[string]*person{},
				}
				defer func() {
					if t.Failed() {
						t.Log(strings.Join(w.trace[max(0, len(w.trace)-60):], "\n"))
					}
				}()
				w.run(300)
			})
		})
	}
}

func (w *world) run(steps int) {
	w.teacher = w.host(w.keyed("teacher"), model.Class, 3)
	for _, key := range []string{"", "", "", "phone1", "phone2", "tablet", "tablet", "tablet"} {
		w.pupils = append(w.pupils, &pupil{key: key})
	}
	actions := slices.Concat(
		slices.Repeat([]func(*pupil){w.arrive, w.move}, 8),
		slices.Repeat([]func(*pupil){w.nextRound, w.depart, w.handOver, w.readmit}, 3),
		[]func(*pupil){
			w.renameSelf, w.renameByOwner, w.kick, w.merge, w.merge, w.erase, w.eraseRound, w.intrude, w.interrupt,
		})
	for range steps {
		actions[w.random.IntN(len(actions))](w.anyPupil())
		w.check()
	}
}

func (w *world) anyPupil() *pupil { return w.pupils[w.random.IntN(len(w.pupils))] }

func (w *world) note(format string, args ...any) {
	w.trace = append(w.trace, fmt.Sprintf(format, args...))
}

func (w *world) newName() string {
	w.names++
	return fmt.Sprintf("Pupil%03dx", w.names)
}

func (w *world) connect(p *pupil) Visitor {
	if p.key == "" {
		return guest()
	}
	return w.keyed(p.key)
}

func (w *world) hasPlayed(p *person) bool {
	for id, player := range w.players {
		_, stored := w.results[id]
		inRound := w.moved[id] && !w.deleted[id]
		if player.resolved() == p && (stored || inRound) {
			return true
		}
	}
	return false
}

func (w *world) arrive(p *pupil) {
	me := p.person()
	request := model.JoinRoom{Code: w.teacher.Code(), Name: w.newName()}
	if me != nil {
		request.PIN = p.pin
		if !me.hidden {
			request.Name = strings.ToLower(me.names[w.random.IntN(len(me.names))])
		}
	}
	refused := me != nil && me.kicked || w.barred[p.key] != nil && w.barred[p.key].resolved().kicked
	for _, other := range w.pupils {
		if them := other.person(); p.key != "" && other.key == p.key && them != nil && them != me {
			refused = refused || them.kicked
			if !them.kicked && (them.hidden || me == nil && them.fixed && !w.hasPlayed(them)) {
				return // a new name on this device would be taken for theirs
			}
		}
	}
	w.note("%q joins with %+v", p.key, request)
	m, err := w.Join(w.t.Context(), w.connect(p), request)
	if refused || errors.Is(err, i18n.Kicked) && w.usedByKicked(p.key) {
		failsWith(w.t, err, i18n.Kicked)
		return
	}
	assert.NoError(w.t, err)
	you := m.Peek().You
	if me == nil {
		w.checkIsNew(p, you.ID)
		me = &person{id: you.ID, names: []string{request.Name}}
		p.was = me
	} else if me.hidden {
		me.names = []string{request.Name}
		me.hidden = false
	}
	assert.Equal(w.t, you.ID, me.id)
	assert.Equal(w.t, you.PIN != "", p.key == "")
	p.member, p.pin = m, you.PIN
}

// usedByKicked reports whether a kick may hold for a key through someone who was erased or merged since.
func (w *world) usedByKicked(key string) bool { return key != "" && w.teacher.Peek().Kicked > 0 }

func (w *world) checkIsNew(p *pupil, id model.ParticipantID) {
	for _, other := range w.pupils {
		if them := other.person(); them != nil && them.id == id {
			if p.key == "" || other.key != p.key || w.hasPlayed(them) || other.member != nil {
				w.t.Fatalf("a newcomer became %s", them.name())
			}
			them.gone = true
		}
	}
}

func (w *world) move(p *pupil) {
	for range 1 + w.random.IntN(4) {
		if p.member == nil || !p.member.Peek().You.MayMove {
			return
		}
		v := p.member.Peek()
		w.moved[v.GameID] = true
		inputs := "UUUD"
		if v.Game.State == game.Fallen {
			inputs = "RRQ"
		}
		input := string(inputs[w.random.IntN(len(inputs))])
		w.note("%s plays %s", p.person().name(), input)
		w.play(p.member, input)
	}
}

func (w *world) nextRound(*pupil) {
	if w.teacher.Peek().Phase == model.PhasePlaying {
		w.note("stop")
		w.do(w.teacher, model.StopRound{})
		w.check()
	}
	if !slices.ContainsFunc(w.pupils, func(p *pupil) bool { return p.member != nil }) {
		return
	}
	modes := []model.Mode{model.Class, model.Class, model.Race, model.Relay}
	plan := model.SetPlan{Mode: modes[w.random.IntN(len(modes))], Length: 3 + w.random.IntN(2)}
	w.note("start %v", plan)
	clear(w.moved)
	w.do(w.teacher, plan)
	w.startRound(w.teacher)
}

func (w *world) depart(p *pupil) {
	if p.member != nil {
		how := w.random.IntN(3)
		w.note("%s departs (%d)", p.person().name(), how)
		[]func(){p.member.Drop, p.member.Leave, p.member.Quit}[how]()
	}
}

// handOver passes a pupil's device to someone who has never been in the room.
func (w *world) handOver(p *pupil) {
	if p.key == "" || p.member == nil {
		return
	}
	w.depart(p)
	w.check()
	w.pupils = slices.DeleteFunc(w.pupils, func(other *pupil) bool { return other.key == p.key && other.person() == nil })
	next := &pupil{key: p.key}
	w.pupils = append(w.pupils, next)
	w.arrive(next)
}

func (w *world) renameSelf(p *pupil) {
	if p.member == nil {
		return
	}
	name := w.newName()
	me := p.person()
	w.note("%s asks to be %s", me.name(), name)
	err := p.member.Do(w.t.Context(), model.SetName{Name: name})
	for id, result := range w.results {
		if w.players[id].resolved() == me && result.Mode == model.Class {
			failsWith(w.t, err, i18n.NameHasResults)
		}
	}
	if err == nil {
		me.names = []string{name}
	}
}

func (w *world) renameByOwner(p *pupil) {
	if me := p.person(); me != nil {
		name := w.newName()
		w.note("%s is renamed %s", me.name(), name)
		w.do(w.teacher, model.Rename{Who: named(me.name()), Name: name})
		me.names = []string{me.name(), name}
		me.hidden, me.fixed = false, true
	}
}

func (w *world) kick(p *pupil) {
	if me := p.person(); me != nil && !me.kicked {
		w.note("%s is kicked", me.name())
		w.do(w.teacher, model.Kick{Who: model.Who{ID: me.id}})
		me.kicked, me.hidden = true, true
		if p.key != "" {
			w.barred[p.key] = me
		}
	}
}

func (w *world) readmit(*pupil) {
	if w.teacher.Peek().Kicked > 0 {
		w.note("readmit")
		w.do(w.teacher, model.Readmit{})
		w.undoKicks()
	}
}

func (w *world) undoKicks() {
	clear(w.barred)
	for _, p := range w.pupils {
		if me := p.person(); me != nil {
			me.kicked = false
		}
	}
}

func (w *world) merge(p *pupil) {
	from, into := p.person(), w.anyPupil().person()
	if from == nil || into == nil || from == into {
		return
	}
	w.note("%s is merged into %s", from.name(), into.name())
	w.do(w.teacher, model.Rename{Who: named(from.name()), Name: into.name(), Merge: true})
	from.mergedInto = into
	into.fixed = true
	into.names = []string{from.name(), into.name()}
	maps.DeleteFunc(w.barred, func(_ string, barred *person) bool { return barred == from })
	began := func(r Result) time.Time { return r.FinishedAt.Add(-time.Duration(r.Millis) * time.Millisecond) }
	kept := w.rows(w.read(w.teacher.visitor, w.teacher.Code()))
	for id, result := range w.results {
		i := slices.IndexFunc(kept, func(r Result) bool { return r.Round == result.Round && r.Participant == into.id })
		if w.players[id].resolved() == into && i >= 0 && kept[i].Game != id {
			keptFirst := cmp.Or(began(kept[i]).Compare(began(result)), kept[i].FinishedAt.Compare(result.FinishedAt)) <= 0
			assert.Equal(w.t, result.Unplayed || keptFirst && !kept[i].Unplayed, true)
			w.expectDeleted(id)
		}
	}
	for id, player := range w.players {
		if player.resolved() == into {
			delete(w.moved, id) // either game of the running round may have gone
		}
	}
}

func (w *world) expectDeleted(id string) {
	delete(w.results, id)
	w.deleted[id] = true
}

func (w *world) erase(p *pupil) {
	me := p.person()
	if me == nil {
		return
	}
	w.note("%s is erased", me.name())
	erased := []*person{me}
	switch byOwner := w.random.IntN(2) == 0; {
	case !byOwner && p.key == "" && p.member != nil:
		w.do(p.member, model.Forget{Name: me.name()})
	case !byOwner && p.key != "":
		w.note("by forgetting %s", p.key)
		player := w.keyed(p.key).Identity
		assert.NoError(w.t, w.store.Forget(player).Wait(w.t.Context()))
		if w.random.IntN(2) == 0 {
			w.Forget(player.ID)
		} else {
			w.crashAndReturn()
		}
		assert.NoError(w.t, w.store.Erase().Wait(w.t.Context()))
		for _, other := range w.pupils {
			if other.key == p.key && other.person() != nil {
				erased = append(erased, other.person())
			}
		}
	default:
		w.do(w.teacher, model.ErasePerson{Who: named(me.name())})
	}
	for _, them := range erased {
		them.gone = true
		for id, player := range w.players {
			if player.resolved() == them {
				w.expectDeleted(id)
			}
		}
		if slices.ContainsFunc(them.names, w.onDisk) {
			w.t.Fatalf("one of %v is still on disk", them.names)
		}
	}
}

func (w *world) eraseRound(*pupil) {
	rounds := w.read(w.teacher.visitor, w.teacher.Code()).ledger.rounds
	if len(rounds) < 3 {
		return
	}
	number := rounds[w.random.IntN(len(rounds))]
	w.note("round %d is erased", number)
	w.do(w.teacher, model.EraseRound{Round: number})
	for id, result := range w.results {
		if result.Round == number {
			w.expectDeleted(id)
		}
	}
}

// intrude tries what is not the pupil's or a stranger's to do. The check that follows finds any effect.
func (w *world) intrude(p *pupil) {
	victim := w.anyPupil().person()
	if victim == nil {
		return
	}
	w.note("intruders go for %s", victim.name())
	code := w.teacher.Code()
	w.refuses(guest(), model.JoinRoom{Code: code, Name: victim.name(), PIN: "none"}, i18n.WrongPIN)
	w.refuses(guest(), model.JoinRoom{Code: code + "-AAAAAAAAAAAAAAAA"}, i18n.NoSuchRoom)
	failsWith(w.t, w.EraseRoom(w.t.Context(), readerOf(w.connect(p)), code), i18n.NotOwner)
	if p.member == nil {
		return
	}
	who := model.Who{ID: victim.id}
	for _, action := range []model.Action{
		model.Rename{Who: who, Name: "Loser"}, model.ErasePerson{Who: who}, model.Kick{Who: who}, model.EraseRound{Round: 1},
	} {
		w.cannot(p.member, action, i18n.NotHost)
	}
	if me := p.person(); me != victim && !victim.hidden && p.pin != "" && !me.hidden {
		w.refuses(guest(), model.JoinRoom{Code: code, Name: victim.name(), PIN: p.pin}, i18n.WrongPIN)
	}
}

func (w *world) crashAndReturn() {
	pass(time.Second) // the most that a crash may lose
	w.crash(time.Minute)
	w.teacher = w.reconnect(w.teacher)
}

func (w *world) interrupt(*pupil) {
	switch how := w.random.IntN(3); {
	case how == 0:
		w.note("restart")
		w.restart(time.Hour)
		w.teacher = w.reconnect(w.teacher)
	case how == 1 || len(w.results) == 0:
		w.note("crash")
		w.crashAndReturn()
	default:
		w.note("close and reopen")
		_, err := w.CloseRoom(w.teacher.Code())
		assert.NoError(w.t, err)
		w.checkResults()
		w.teacher = w.reconnect(w.teacher)
		w.undoKicks()
		clear(w.moved)
		for _, p := range w.pupils {
			if me := p.person(); me != nil && !w.hasPlayed(me) {
				me.gone = true
			}
		}
	}
}

func (w *world) check() {
	if id := w.teacher.Peek().GameID; id != "" {
		w.players[id] = &person{id: w.teacher.Peek().You.ID, names: []string{"teacher"}}
	}
	for _, p := range w.pupils {
		if p.member == nil {
			continue
		}
		v, err := p.member.Look()
		if err != nil {
			p.member = nil
			continue
		}
		assert.Equal(w.t, v.You.Name, w.label(p.person()))
		if before := w.players[v.GameID].resolved(); w.moved[v.GameID] && before != p.person() {
			w.t.Fatalf("%s has the game of %s", v.You.Name, before.name())
		}
		w.players[v.GameID] = p.person()
		w.checkPrivacy(p, v)
	}
	scores := w.checkResults()
	live := w.teacher.Peek().Totals
	assert.Equal(w.t, len(live), len(scores))
	for _, score := range live {
		stored := ownScore(scores, score.ID)[0]
		stored.Name = score.Name
		assert.Equal(w.t, score, stored)
	}
}

func (w *world) label(p *person) string {
	if p.hidden || p.kicked {
		return model.HiddenName
	}
	return p.name()
}

// checkResults compares the owner's results with the notes, and the totals and charts with the results.
func (w *world) checkResults() []model.Score {
	records := w.read(w.teacher.visitor, w.teacher.Code())
	sums := map[model.ParticipantID]model.Score{}
	charted := map[int]int{}
	played := map[[2]int]bool{}
	rows := w.rows(records)
	for _, row := range rows {
		player := w.players[row.Game].resolved()
		entry := [2]int{row.Round, int(row.Participant)}
		if player == nil || player.id != row.Participant || w.deleted[row.Game] || played[entry] {
			w.t.Fatalf("%+v was played by %+v; deleted: %v, twice: %v", row, player, w.deleted[row.Game], played[entry])
		}
		played[entry] = true
		if old, known := w.results[row.Game]; known {
			old.Participant, old.Rank = row.Participant, row.Rank
			assert.Equal(w.t, row.RoomResult, old.RoomResult)
		}
		if !player.gone {
			assert.Equal(w.t, row.Name, player.name())
		}
		w.checkPlace(row, rows)
		w.results[row.Game] = row
		sum := sums[row.Participant]
		sum.Points += row.Points
		sum.Rounds++
		if row.Success && row.Rank == 1 {
			sum.Wins++
		}
		sums[row.Participant] = sum
		if row.Mode == model.Class {
			charted[row.Length]++
		}
	}
	assert.Equal(w.t, len(rows), len(w.results))
	scores, err := records.Scores()
	assert.NoError(w.t, err)
	assert.Equal(w.t, len(scores), len(sums))
	for _, score := range scores {
		assert.Equal(w.t, model.Score{Points: score.Points, Rounds: score.Rounds, Wins: score.Wins}, sums[score.ID])
	}
	stranger := w.read(guest(), w.teacher.Code())
	assert.Equal(w.t, stranger.MayRead() != nil, len(charted) > 0)
	assert.Equal(w.t, len(stranger.Charts()), len(charted))
	for _, chart := range stranger.Charts() {
		assert.Equal(w.t, chart.Finished+chart.Unfinished, charted[chart.Length])
	}
	return scores
}

// checkPlace checks that a rank and its points count exactly the results that are left.
func (w *world) checkPlace(row Result, rows []Result) {
	rank, points := 1, 1
	for _, other := range rows {
		if other.Round == row.Round && other.Rank < row.Rank {
			rank++
		} else if other.Round == row.Round && other.Rank > row.Rank {
			points++
		}
	}
	if !row.Success {
		points = 0
	}
	assert.Equal(w.t, [2]int{row.Rank, row.Points}, [2]int{rank, points})
}

func (w *world) checkPrivacy(p *pupil, v View) {
	me := p.person()
	records := w.read(p.member.visitor, w.teacher.Code())
	rows := w.rows(records)
	scores, err := records.Scores()
	assert.NoError(w.t, err)
	for _, row := range rows {
		assert.Equal(w.t, row.Mode != model.Class || row.Participant == me.id, true)
	}
	for _, score := range slices.Concat(scores, v.Totals) {
		assert.Equal(w.t, !records.Private || score.ID == me.id, true)
	}
	assert.Equal(w.t, fmt.Sprint(v.People, v.You.HostCode), "[]")
	seen, err := json.Marshal([]any{v, rows, scores})
	assert.NoError(w.t, err)
	for _, other := range w.pupils {
		if them := other.person(); them != nil && them != me && (them.hidden || them.kicked) {
			assert.Lacks(w.t, string(seen), them.name())
		}
	}
}
