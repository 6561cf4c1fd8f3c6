package room

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// roundsPerPage bounds the results that one reader holds in memory.
const roundsPerPage = 10

// Info is what anyone who has its code may know of a room.
type Info struct {
	model.Plan // of the next rounds; a room of format 1 may have no Mode
	Code       string
	Open       bool
	Public     bool // known only while it is open
}

// Reader is someone who asks for a room's records.
type Reader struct {
	Player  model.PlayerID
	Session string // Visitor.Session, if they are connected
	PIN     string // one that the room has given them or accepted from them
}

// Result is a stored result with its present rank, under the name that its reader may see.
type Result struct {
	store.RoomResult
	Name   string
	Points int
}

// Records is a room's results at one moment, as far as one reader may see them.
type Records struct {
	Info
	Owner bool
	Own   model.ParticipantID // or 0
	// Private says that the room has class rounds and a known owner, who alone reads all of them.
	Private bool
	// Incomplete says that the latest changes could not be saved, so Results may lack rounds.
	Incomplete bool

	rooms  store.Rooms
	ledger *ledger
	scores []model.Score
}

func (r *Room) info() Info { return Info{Plan: r.plan, Code: r.code, Open: true, Public: r.public} }

// Lookup finds a room that is open or has results. For an open one it does not use the disk.
func (g *Registry) Lookup(code string) (info Info, err error) {
	code, _, _ = SplitCode(code)
	if r := g.find(code); r != nil && r.update(func() { info = r.info() }) {
		return info, nil
	}
	row, err := g.storedRoom(code, "")
	return Info{Plan: row.Plan, Code: code}, err
}

// Records returns the records of the room with a code or a host code.
func (g *Registry) Records(ctx context.Context, reader Reader, typed string) (*Records, error) {
	code, token, _ := SplitCode(typed)
	var records *Records
	var err error
	if r := g.find(code); r != nil && r.update(func() { records, err = r.records(reader, token) }) {
		if err == nil && g.rooms().Unsaved(code) > 0 {
			records.Incomplete = g.rooms().Flush(code).Wait(ctx) != nil
		}
		return records, err
	}
	unsaved := g.rooms().Flush(code).Wait(ctx)
	row, err := g.storedRoom(code, token)
	if err != nil {
		return nil, err
	}
	r, err := g.load(row)
	if err != nil {
		return nil, err
	}
	if records, err = r.records(reader, token); err == nil {
		records.Open = false
		records.Incomplete = unsaved != nil
	}
	return records, err
}

// ownedBy reports whether a reader is the owner. A wrong host code is i18n.NoSuchRoom.
func (r *Room) ownedBy(reader Reader, token string) (bool, error) {
	if token != "" && !sameToken(r.token, token) {
		return false, i18n.NoSuchRoom
	}
	owner := r.roster.owner
	return token != "" || r.isOwner(reader.Player) || owner != nil && owner.belongsTo(0, reader.Session), nil
}

func (r *Room) records(reader Reader, token string) (*Records, error) {
	owner, err := r.ownedBy(reader, token)
	if err != nil {
		return nil, err
	}
	records := &Records{Info: r.info(), Owner: owner, Private: r.private(), rooms: r.registry.rooms(), ledger: r.ledger}
	rows := r.roster.rowsOf(reader.Player, reader.Session)
	if reader.PIN != "" {
		rows = r.roster.filter(func(p *participant) bool { return p.PIN == reader.PIN })
	}
	if len(rows) > 0 { // on a shared device, the reader is whoever used it last
		if p := rows[0].person(); p.Seated || r.hasPlayed(p) {
			records.Own = p.ID
		}
	}
	records.scores = r.scores(func(p *participant) string {
		if owner {
			return p.Name
		}
		return p.label()
	})
	return records, nil
}

// MayRead returns i18n.ResultsPrivate if the reader may see nothing but the charts.
func (rec *Records) MayRead() error {
	if rec.Private && !rec.Owner && rec.Own == 0 {
		return i18n.ResultsPrivate
	}
	return nil
}

func (rec *Records) shows(m store.Mark) bool {
	return !rec.Private || rec.Owner || m.Participant == rec.Own || !m.Class && rec.Own != 0
}

// Rounds returns how many rounds have results.
func (rec *Records) Rounds() int { return len(rec.ledger.rounds) }

// Rows returns how many results the reader may see.
func (rec *Records) Rows() (count int) {
	for _, m := range rec.ledger.marks {
		if rec.shows(m) {
			count++
		}
	}
	return count
}

// Scores returns the totals, the best first.
func (rec *Records) Scores() ([]model.Score, error) {
	if rec.Private && !rec.Owner {
		return ownScore(rec.scores, rec.Own), rec.MayRead()
	}
	return rec.scores, nil
}

// Results yields the results of the latest rounds, or with 0 of all, in order and
// some whole rounds at a time. An error is its last item.
func (rec *Records) Results(ctx context.Context, latest int) iter.Seq2[[]Result, error] {
	rounds := rec.ledger.rounds
	if latest > 0 {
		rounds = rounds[max(0, len(rounds)-latest):]
	}
	return func(yield func([]Result, error) bool) {
		if err := rec.MayRead(); err != nil {
			yield(nil, err)
			return
		}
		for numbers := range slices.Chunk(rounds, roundsPerPage) {
			page, err := rec.page(numbers[0], numbers[len(numbers)-1])
			if err = cmp.Or(err, ctx.Err()); err != nil {
				yield(nil, err)
				return
			}
			if len(page) > 0 && !yield(page, nil) {
				return
			}
		}
	}
}

// page reads some rounds. The ledger says which results count and whose they are,
// since the disk may be behind it.
func (rec *Records) page(first, last int) ([]Result, error) {
	stored, err := rec.rooms.Results(rec.Code, first, last)
	names := map[model.ParticipantID]string{}
	for _, score := range rec.scores {
		names[score.ID] = score.Name
	}
	played := map[string]store.Mark{}
	for _, m := range rec.ledger.marks {
		if m.Round >= first && m.Round <= last && rec.shows(m) {
			played[m.Game] = m
		}
	}
	var page []Result
	for _, result := range stored {
		if m, shown := played[result.Game]; shown {
			row := Result{RoomResult: result, Name: names[m.Participant]}
			row.Participant = m.Participant
			row.Rank, row.Points = rec.ledger.place(m)
			page = append(page, row)
		}
	}
	slices.SortFunc(page, func(a, b Result) int {
		return cmp.Or(a.Round-b.Round, a.Rank-b.Rank, strings.Compare(a.Name, b.Name))
	})
	return page, err
}

// Chart pools the class rounds of a length, or with 0 of the latest one's length.
func (rec *Records) Chart(length int) *model.Chart {
	if length == 0 && len(rec.ledger.lengths) > 0 {
		length = rec.ledger.lengths[0]
	}
	chart := rec.ledger.chart(cmp.Or(length, rec.Length))
	for _, m := range rec.ledger.marks {
		if m.Class && m.Length == chart.Length && m.Participant == rec.Own {
			chart.Own = m.Needed
		}
	}
	return chart
}

// Charts returns a chart for each length, the most recently played first.
func (rec *Records) Charts() (charts []*model.Chart) {
	for _, length := range rec.ledger.lengths {
		charts = append(charts, rec.Chart(length))
	}
	return charts
}

// EraseRoom deletes all results and names of a room for its owner, and closes it if it is open.
func (g *Registry) EraseRoom(ctx context.Context, reader Reader, typed string) error {
	code, token, _ := SplitCode(typed)
	if err := g.eraseRoom(ctx, reader, code, token); err != nil {
		return err
	}
	return g.awaitErasure(ctx, g.rooms().Flush(code))
}

func (g *Registry) eraseRoom(ctx context.Context, reader Reader, code, token string) error {
	g.loading.Lock()
	defer g.loading.Unlock()
	erase := func(r *Room) error {
		return r.change(func() error {
			if owner, err := r.ownedBy(reader, token); !owner {
				return cmp.Or(err, error(i18n.NotOwner))
			}
			if r.playing() {
				r.endRound()
			}
			r.deleteResults(func(store.Mark) bool { return true })
			r.close()
			return nil
		})
	}
	if r := g.find(code); r != nil {
		if err := erase(r); !errors.Is(err, i18n.RoomClosed) {
			return err
		}
	}
	r, err := g.loadForOwner(ctx, code, reader.Player, token)
	if err != nil {
		return err
	}
	return erase(r)
}

// awaitErasure waits until no file holds what a write has deleted.
func (g *Registry) awaitErasure(ctx context.Context, deleted *store.Pending) error {
	err := deleted.Wait(ctx)
	if err == nil {
		err = g.config.Store.Erase().Wait(ctx)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", i18n.EraseDelayed, err)
	}
	return nil
}
