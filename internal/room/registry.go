package room

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"glassbridge/game"
	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

const (
	maxRooms = 2000
	// An address may be a whole school, and a guest can come back as another.
	maxRoomsPerPlayer  = 5
	maxRoomsPerAddress = 100

	// DefaultLength is the length of public rounds, and of a room's unless its host chooses.
	DefaultLength = 10

	codeLength = 6
	// tokenLength gives a host code 80 secret bits.
	tokenLength = 16
)

var errCodeTaken = errors.New("an open room has that code")

// Config is what rooms need from outside. Its functions may be called under a
// room's lock, and must not block.
type Config struct {
	Clock clock.Clock
	Maker game.BridgeMaker
	Store *store.Store
	// Finished is told of each game once.
	Finished func(model.Record)
	// Failed is told of each failure to read a room or to draw a bridge.
	Failed func(error)
}

// Registry holds the open rooms. Its locks are taken in the order of their
// fields, and a room's own just before mu.
type Registry struct {
	config  Config
	stopped atomic.Bool

	matching sync.Mutex // held while a public room is chosen, so that two people find each other
	// loading is held from reading a closed room until it is open again or erased,
	// and while a change to a player reaches every room, so that neither misses the other.
	loading sync.Mutex

	mu       sync.Mutex
	open     map[string]listing
	watchers map[*func()]struct{}
}

// opener is what a private room counts against.
type opener struct {
	client limit.Client
	origin netip.Prefix
}

// listing is what the registry knows of an open room without its lock.
type listing struct {
	room *Room
	opener
	seated  []model.PlayerID
	vacant  bool // every seat was given up
	mode    model.Mode
	waiting int
	alone   *func() // wakes the only person who waits
}

// NewRegistry returns a registry with no rooms.
func NewRegistry(config Config) *Registry {
	return &Registry{config: config, open: map[string]listing{}, watchers: map[*func()]struct{}{}}
}

func (g *Registry) rooms() store.Rooms { return g.config.Store.Rooms() }

func (g *Registry) storeFailed(code string, cause error) error {
	g.config.Failed(fmt.Errorf("room %s: %w", code, cause))
	return fmt.Errorf("%w: %w", i18n.StoreDown, cause)
}

// list renews a room's listing, or removes it once the room has closed. The caller holds r.mu.
func (g *Registry) list(r *Room) {
	l := listing{room: r, opener: r.opener, mode: r.plan.Mode, waiting: r.waiting()}
	l.vacant = r.roster.find(func(p *participant) bool { return p.Seated || p.present() }) == nil
	for _, row := range r.roster.rows {
		if row.person().Seated && !row.Player.Guest() {
			l.seated = append(l.seated, row.Player.ID)
		}
	}
	if !r.owner.Guest() {
		l.client = limit.ClientOf(r.owner, netip.AddrPort{})
	}
	if l.waiting == 1 {
		l.alone = new(r.roster.find(r.ready).player.visitor.Wake)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	old := g.open[r.code]
	if old.room != r {
		return
	}
	delete(g.watchers, old.alone)
	if l.waiting != old.waiting {
		for wake := range g.watchers {
			(*wake)()
		}
	}
	if l.alone != nil {
		g.watchers[l.alone] = struct{}{}
	}
	g.open[r.code] = l
	if r.closed {
		delete(g.open, r.code)
	}
}

// reserve lists a new room, if its code is free and the limits allow.
func (g *Registry) reserve(r *Room) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	var byPlayer, byAddress int
	for _, l := range g.open {
		if !l.room.public && l.client == r.opener.client && !l.vacant {
			byPlayer++
		}
		if !l.room.public && l.origin == r.opener.origin {
			byAddress++
		}
	}
	switch {
	case g.stopped.Load():
		return i18n.RoomPaused
	case g.open[r.code].room != nil:
		return errCodeTaken
	case r.public: // one opens only when the others are full or playing
	case len(g.open) >= maxRooms:
		return i18n.TooManyRooms
	case byPlayer >= maxRoomsPerPlayer || byAddress >= maxRoomsPerAddress:
		return i18n.TooManyOwn
	}
	g.open[r.code] = listing{room: r, opener: r.opener}
	return nil
}

// launch lists a room together with its first member. If that fails, the room is dropped unsaved.
func (g *Registry) launch(r *Room, a arrival) (*Member, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.opener = opener{a.Client, a.Origin}
	m, err := r.admit(a)
	if err == nil {
		err = g.reserve(r)
	}
	if err != nil {
		return nil, err
	}
	r.commit()
	return m, nil
}

// Open opens a private room, with the visitor as its owner. A Length of 0 is DefaultLength.
func (g *Registry) Open(_ context.Context, v Visitor, plan model.Plan) (*Member, error) {
	plan, err := checkPlan(plan, DefaultLength)
	if err != nil {
		return nil, err
	}
	return g.create(v, plan, false)
}

func (g *Registry) create(v Visitor, plan model.Plan, public bool) (*Member, error) {
	for {
		r := newRoom(g, newCode(), plan)
		// If the store cannot say, the chance of a clash is too small to refuse the room for.
		if _, used, _ := g.rooms().Find(r.code); used {
			continue
		}
		r.public = public
		a := arrival{Visitor: v}
		if !public {
			r.owner = v.Identity
			r.token = newToken()
			if v.Identity.Guest() {
				a.token = r.token
			}
		}
		if m, err := g.launch(r, a); !errors.Is(err, errCodeTaken) {
			return m, err
		}
	}
}

// Join seats someone in a room, gives them their seat back, or lets them watch.
// The owner reopens a closed room that has results, and anyone else gets
// i18n.RoomEnded. The error is a *NameNeeded if a name must be asked for first.
func (g *Registry) Join(ctx context.Context, v Visitor, request model.JoinRoom) (m *Member, err error) {
	code, token, _ := SplitCode(request.Code)
	a := arrival{Visitor: v, pin: request.PIN, token: token, watch: request.Watch, askWho: request.AskWho}
	if request.Name != "" {
		if a.name, err = model.ParseRoomName(request.Name); err != nil {
			return nil, err
		}
	}
	for {
		if r := g.find(code); r != nil {
			m, err = r.join(a)
		} else {
			m, err = g.reopen(ctx, code, a)
		}
		if !errors.Is(err, i18n.RoomClosed) && !errors.Is(err, errCodeTaken) { // else it has just closed or opened
			return m, err
		}
	}
}

func (r *Room) join(a arrival) (m *Member, err error) {
	err = r.change(func() error {
		m, err = r.admit(a)
		return err
	})
	return m, err
}

func (g *Registry) reopen(ctx context.Context, code string, a arrival) (*Member, error) {
	g.loading.Lock()
	defer g.loading.Unlock()
	r, err := g.loadForOwner(ctx, code, a.Identity.ID, a.token)
	switch {
	case errors.Is(err, i18n.NotOwner) && a.pin != "":
		return nil, cmp.Or(g.checkPIN(code, a), error(i18n.RoomEnded))
	case errors.Is(err, i18n.NotOwner), err == nil && a.watch:
		return nil, i18n.RoomEnded
	case err != nil:
		return nil, err
	}
	return g.launch(r, a)
}

// checkPIN checks a guest's PIN for a closed room, where it still opens their own results.
func (g *Registry) checkPIN(code string, a arrival) error {
	row, err := g.storedRoom(code, "")
	if err != nil {
		return err
	}
	r, err := g.load(row)
	if err == nil {
		_, _, err = r.identify(a)
	}
	return err
}

// loadForOwner returns a closed room that is about to be reopened or erased. The caller holds g.loading.
func (g *Registry) loadForOwner(ctx context.Context, code string, player model.PlayerID, token string) (*Room, error) {
	switch {
	case g.stopped.Load():
		return nil, i18n.RoomPaused
	case g.find(code) != nil:
		return nil, errCodeTaken
	}
	if err := g.rooms().Flush(code).Wait(ctx); err != nil {
		return nil, g.storeFailed(code, err)
	}
	row, err := g.storedRoom(code, token)
	if err != nil {
		return nil, err
	}
	if token == "" && (player == 0 || player != row.Owner.ID) {
		return nil, i18n.NotOwner
	}
	return g.load(row)
}

func (g *Registry) storedRoom(code, token string) (store.Room, error) {
	row, found, err := g.rooms().Find(code)
	switch {
	case err != nil:
		return row, g.storeFailed(code, err)
	case !found || token != "" && !sameToken(row.Token, token):
		return row, i18n.NoSuchRoom
	}
	return row, nil
}

// Restore opens the stored rooms again, with every seat away. One whose state
// is damaged is reported and closed, and keeps its results.
func (g *Registry) Restore() {
	rows, err := g.rooms().Open()
	if err != nil {
		g.config.Failed(fmt.Errorf("the stored rooms cannot be read: %w", err))
	}
	for _, row := range rows {
		r, err := g.load(row)
		if err != nil {
			continue
		}
		err = r.restore(row.State, g.config.Store.LastAlive())
		g.mu.Lock()
		g.open[r.code] = listing{room: r}
		g.mu.Unlock()
		r.update(func() {
			g.list(r)
			if err != nil {
				g.config.Failed(fmt.Errorf("room %s is damaged and was closed: %w", row.Code, err))
				r.close()
			} else if r.playing() {
				r.note(major) // its clocks have moved
			}
		})
	}
}

// Close stops the rooms with the server. They are stored as they stand.
func (g *Registry) Close() {
	g.stopped.Store(true)
	g.each(func(r *Room) {
		r.paused = true
		r.shutDown(i18n.RoomPaused)
	})
}

// CloseRoom ends a room's round and closes it. The error is i18n.NoSuchRoom if it is not open.
func (g *Registry) CloseRoom(code string) (*store.Pending, error) {
	if r := g.find(code); r == nil || !r.update(r.close) {
		return nil, i18n.NoSuchRoom
	}
	return g.rooms().Flush(code), nil
}

func (g *Registry) find(code string) *Room {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.open[code].room
}

// listed returns the open rooms whose listings match.
func (g *Registry) listed(matches func(listing) bool) (rooms []*Room) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, l := range g.open {
		if matches(l) {
			rooms = append(rooms, l.room)
		}
	}
	return rooms
}

// each calls f for every open room, as a change.
func (g *Registry) each(f func(*Room)) {
	for _, r := range g.listed(func(listing) bool { return true }) {
		r.update(func() { f(r) })
	}
}

// Len returns the number of open rooms.
func (g *Registry) Len() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.open)
}

// Summary is an open room in a list.
type Summary struct {
	Code    string      `json:"code"`
	Mode    model.Mode  `json:"mode"`
	State   model.Phase `json:"state"`
	Players int         `json:"players"`
}

// List returns the open rooms, in the order of their codes.
func (g *Registry) List() []Summary {
	list := []Summary{}
	g.each(func(r *Room) {
		list = append(list, Summary{Code: r.code, Mode: r.currentPlan().Mode, State: r.phase, Players: r.players()})
	})
	slices.SortFunc(list, func(a, b Summary) int { return strings.Compare(a.Code, b.Code) })
	return list
}

func newToken() string { return rand.Text()[:tokenLength] }

// newCode draws a code with no look-alikes, whose first digit tells it from a login name.
func newCode() string {
	code := []byte{model.CodeDigits[mathrand.IntN(len(model.CodeDigits))]}
	for len(code) < codeLength {
		code = append(code, model.CodeAlphabet[mathrand.IntN(len(model.CodeAlphabet))])
	}
	if DigitsAlone(string(code)) {
		return newCode()
	}
	return string(code)
}

// DigitsAlone reports whether word could be a student number or a length. No
// such code is issued, but stored results may have one.
func DigitsAlone(word string) bool { return strings.Trim(word, "0123456789") == "" }

// SplitCode reads a code or a host code, in any case. It reports whether word
// was meant as one, which it also was if it has a look-alike in it.
func SplitCode(word string) (code, token string, ok bool) {
	code, token, _ = strings.Cut(strings.ToUpper(word), "-")
	ok = len(code) == codeLength && DigitsAlone(code[:1]) && strings.Trim(code, model.CodeAlphabet+"01IO") == ""
	return code, token, ok
}
