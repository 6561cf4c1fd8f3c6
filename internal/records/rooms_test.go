package records

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"glassbridge/e2e/assert"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/room"
	"glassbridge/internal/store"
)

const (
	code  = "7KQ2MX"
	token = "ABCDEFGHIJKLMNOP"
)

// storeRoom stores a closed room. The nth result of a round is the nth participant's.
func (f *fixture) storeRoom(code string, owner Asker, people []store.Participant, rounds [][]store.RoomResult) {
	for i := range people {
		people[i].ID, people[i].Person = model.ParticipantID(i+1), model.ParticipantID(i+1)
	}
	var updates store.RoomUpdates
	for number, round := range rounds {
		for i, result := range round {
			result.Round, result.Participant, result.FinishedAt = number+1, people[i].ID, time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC)
			result.Game = cmp.Or(result.Game, model.NewGameID())
			updates.Results = append(updates.Results, result)
		}
	}
	room := store.Room{
		Plan: model.Plan{Mode: model.Class, Length: 3}, Code: code, Owner: owner.Player, Token: token,
		OpenedAt: f.clock.Now(), Rounds: len(rounds), LastParticipant: model.ParticipantID(len(people)),
	}
	assert.NoError(f.t, f.Store.Rooms().Save(room, people, updates).Outcome())
}

// storeClass stores a class in which everyone crossed a bridge of each length, ranked in the order given.
func (f *fixture) storeClass(code string, people []store.Participant, lengths ...int) {
	rounds := make([][]store.RoomResult, len(lengths))
	for number, length := range lengths {
		for i := range people {
			rounds[number] = append(rounds[number], store.RoomResult{
				Result: model.Result{Length: length, Success: true, Attempts: 2, Millis: 1500},
				Rank:   i + 1, Mode: model.Class, Outcome: store.Crossed,
			})
		}
	}
	f.storeRoom(code, f.asker("teacher"), people, rounds)
}

func named(names ...string) []store.Participant {
	return convertAll(names, func(name string) store.Participant { return store.Participant{Name: name} })
}

func TestWhoReadsAClassesResults(t *testing.T) {
	f := newFixture(t)
	teacher, mina, stranger := f.asker("teacher"), f.asker("mina"), f.asker("stranger")
	f.storeClass(code, []store.Participant{{Name: "Mina", Player: mina.Player}, {Name: "Rude", NameHidden: true}}, 3)
	for _, format := range []model.Format{"", model.JSON} {
		for _, show := range []func(string) model.Action{
			func(code string) model.Action { return model.ShowResults{Code: code, Format: format} },
			func(code string) model.Action { return model.ShowScores{Code: code, Format: format} },
		} {
			assert.Contains(t, f.ask(teacher, show(code)).text, "Mina", "Rude")
			assert.Contains(t, f.ask(stranger, show(code+"-"+token)).text, "Mina", "Rude")
			own := f.ask(mina, show(code)).text
			assert.Contains(t, own, "Mina")
			assert.Lacks(t, own, "Rude", model.HiddenName)
			assert.Equal[error](t, f.try(stranger, show(code)).err, i18n.ResultsPrivate)
			assert.Equal[error](t, f.try(teacher, show(code+"-WRONG")).err, i18n.NoSuchRoom)
			assert.Equal[error](t, f.try(teacher, show("")).err, i18n.WhichRoom)
		}
	}
	assert.Equal(t, f.ask(stranger, model.ShowChart{Code: code}).text, "chart 3: 2 finished\n")
}

func TestEveryOfferedReportIsAnsweredAndErasingAsksFirst(t *testing.T) {
	f := newFixture(t)
	mina := f.asker("mina")
	f.storeClass(code, []store.Participant{{Name: "Mina", Player: mina.Player}}, 3, 4)
	f.play(mina, model.Daily, "010", "UURUDU", 1e9)
	for key, owner := range map[string]bool{"teacher": true, "mina": false, "stranger": false} {
		asker := f.asker(key)
		offers, err := f.RoomOffers(asker, code)
		assert.NoError(t, err)
		for _, first := range []model.Action{model.ShowRooms{}, model.ShowProfile{}, model.ShowTop{}} {
			offers = append(offers, model.Offer{Action: first})
		}
		seen := map[model.Action]bool{}
		for i := 0; i < len(offers); i++ {
			action := offers[i].Action
			switch action.(type) {
			case model.EraseRoom:
				assert.Contains(t, offers[i].Confirm, code)
			case model.JoinRoom, model.RaceGhosts:
			default:
				if !seen[action] {
					offers = append(offers, f.ask(asker, action).offers...)
				}
			}
			seen[action] = true
		}
		assert.Equal(t, seen[model.ShowChart{Code: code, Length: 3}], true)
		assert.Equal(t, seen[model.JoinRoom{Code: code}], owner)
		assert.Equal(t, seen[model.EraseRoom{Code: code}], owner)
	}
}

func TestANewcomerIsToldThatTheyHaveNoResults(t *testing.T) {
	f := newFixture(t)
	f.storeClass(code, named("Mina"), 3)
	newcomer := f.asker("newcomer")
	for _, asker := range []Asker{f.asker("teacher"), newcomer} {
		visitor := room.Visitor{Identity: asker.Player, Session: asker.Login.Name(), Name: asker.Login.Name(), Wake: func() {}}
		_, err := f.Rooms.Join(t.Context(), visitor, model.JoinRoom{Code: code, Name: asker.Login.Name()})
		assert.NoError(t, err)
	}
	for _, show := range []model.Action{model.ShowResults{Code: code}, model.ShowScores{Code: code}} {
		assert.Equal(t, f.ask(newcomer, show).text, i18n.NoOwnResults.In(i18n.English)+"\n")
	}
}

func TestMyRoomsHaveDates(t *testing.T) {
	f := newFixture(t)
	f.storeClass(code, named("Mina"), 3)
	assert.Contains(t, f.ask(f.asker("teacher"), model.ShowRooms{}).text, code+"|2026-12-25|")
}

func TestTheCSV(t *testing.T) {
	f := newFixture(t)
	f.storeClass(code, named("O'Brien", "-1"), 3)
	assert.Equal(t, f.ask(f.asker("teacher"), model.ShowResults{Code: code, Format: model.CSV}).text,
		"\ufeffround,rank,name,length,success,attempts,slips,millis,mode,finished_at,outcome,bot\n"+
			"1,1,O'Brien,3,true,2,0,1500,class,2026-12-25T12:00:00Z,crossed,false\n"+
			"1,2,'-1,3,true,2,0,1500,class,2026-12-25T12:00:00Z,crossed,false\n")
}

func TestTheWorkbookHasExactNamesAndAChartForEachLength(t *testing.T) {
	f := newFixture(t)
	names := []string{"O'Brien", "_x0041_", "_x0041_x0042_", "0312", "-1"}
	f.storeClass(code, named(names...), 3, 3, 4)
	file := strings.NewReader(f.ask(f.asker("teacher"), model.ShowResults{Code: code, Format: model.XLSX}).text)

	archive, err := zip.NewReader(file, file.Size())
	assert.NoError(t, err)
	sheet, err := fs.ReadFile(archive, "xl/worksheets/sheet1.xml")
	assert.NoError(t, err)
	assert.Contains(t, string(sheet), "<t>_x005F_x0041_</t></is>", "<t>x0042_</t>")
	assert.Lacks(t, string(sheet), ">_x0041_", "<f>") // Excel would decode the one and run the other
	charts, err := fs.Glob(archive, "xl/charts/chart*.xml")
	assert.NoError(t, err)
	assert.Equal(t, len(charts), 2)

	book, err := excelize.OpenReader(file)
	assert.NoError(t, err)
	defer book.Close()
	assert.Equal(t, strings.Join(book.GetSheetList(), ", "), "Results, Scores, Chart 4, Chart 3")
	rows, err := book.GetRows("Results")
	assert.NoError(t, err)
	assert.Equal(t, strings.Join(rows[1], "|"), "1|class|3|1|O'Brien|crossed|2|0|2|1.500|5|2026-12-25 12:00:00")
	assert.Equal(t, rows[2][4], "_x0041_")
}

func TestASummaryHasOnlyTheLatestRounds(t *testing.T) {
	f := newFixture(t)
	f.storeClass(code, named("Mina"), slices.Repeat([]int{3}, summaryRounds+5)...)
	room, err := f.FindRoom(f.asker("teacher"), code)
	assert.NoError(t, err)
	summary, err := room.summary()
	assert.NoError(t, err)
	assert.Equal(t, len(summary.Rounds), summaryRounds)
	assert.Contains(t, summary.Rounds[0].Title, i18n.ResultsRound.In(i18n.English, summaryRounds+5, 3))
	assert.Equal(t, summary.Notes[0], i18n.LatestRoundsOnly.In(i18n.English, summaryRounds))
}

func TestUnreadDownloadsMakeOnlyTheirOwnRoomWait(t *testing.T) {
	f := newFixture(t)
	var names []string
	for n := range smallAnswer {
		names = append(names, fmt.Sprint("pupil", n))
	}
	f.storeClass(code, named(names...), 3, 3)
	f.storeClass("2OTHER", named(names...), 3, 3)
	teacher := f.asker("teacher")
	csv := model.ShowResults{Code: code, Format: model.CSV}
	var hangUp func()
	for range sending.perRoom {
		events, err := f.results(teacher, csv)
		assert.NoError(t, err)
		next, stop := iter.Pull2(iter.Seq2[model.Event, error](events))
		defer stop()
		_, err, _ = next()
		assert.NoError(t, err)
		hangUp = stop
	}
	f.ask(teacher, model.ShowResults{Code: "2OTHER", Format: model.XLSX})

	refused := make(chan answer, 1)
	go func() { refused <- f.try(teacher, csv) }()
	assert.Eventually(t, "the refusal", func() bool {
		f.clock.Jump(maxWait)
		return len(refused) > 0
	})
	if a := <-refused; !errors.Is(a.err, i18n.ResultsBusy) || a.text != "" {
		t.Errorf("got %v after %d bytes", a.err, len(a.text))
	}
	hangUp()
	f.ask(teacher, csv)
}

func TestAStrangersUnreadDownloadsDoNotDelayTheOwner(t *testing.T) {
	f := newFixture(t)
	stranger := f.asker("stranger")
	stranger.Address = netip.MustParseAddr("192.0.2.1")
	hold := func(code string, slots int64, then func()) {
		r := &Room{Info: room.Info{Code: code}, service: f.Service, asker: stranger}
		var take func(left int64) error
		take = func(left int64) error {
			if left == 0 {
				then()
				return nil
			}
			return r.within(sending, func() error { return take(left - 1) })
		}
		assert.NoError(t, take(slots))
	}
	f.storeClass(code, named("Mina", "Sam"), slices.Repeat([]int{3}, smallAnswer/2+1)...)
	teacher := f.asker("teacher")
	teacher.Address = stranger.Address // a school has one address
	hold(code, sending.perRoom, func() {
		hold("2OTHER", sending.perAddress-sending.perRoom, func() {
			f.ask(teacher, model.ShowResults{Code: code, Format: model.XLSX})

			refused := make(chan error, 1)
			third := &Room{Info: room.Info{Code: "3OTHER"}, service: f.Service, asker: stranger}
			go func() { refused <- third.within(sending, func() error { return nil }) }()
			assert.Eventually(t, "the refusal", func() bool {
				f.clock.Jump(maxWait)
				return len(refused) > 0
			})
			assert.Equal[error](t, <-refused, i18n.ResultsBusy)
		})
	})
}
