package app

import (
	"context"
	"errors"
	"flag"
	"io"
	"log/slog"
	"net/netip"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"glassbridge/e2e/assert"
	"glassbridge/internal/clock/clocktest"
	"glassbridge/internal/i18n"
	"glassbridge/internal/metrics"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still choose another
	_ = flag.Set("rapid.checks", "15")
	goleak.VerifyTestMain(m)
}

// upperHolds makes the upper pane hold on every random bridge.
type upperHolds struct{}

func (upperHolds) Generate() int { return 1 }

// world is a service on a real store, with no sockets. Its clock starts at noon.
type world struct {
	*Service
	t       assert.TB
	dir     string
	clock   *clocktest.Clock
	players []*player
	ports   uint16
}

func newWorld(t *testing.T) *world {
	t.Helper()
	t.Parallel()
	w := openWorld(t, t.TempDir())
	t.Cleanup(w.stop)
	return w
}

func openWorld(t assert.TB, dir string) *world {
	w := &world{t: t, dir: dir, clock: clocktest.New(time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC))}
	w.start()
	return w
}

func (w *world) start() {
	db, err := store.Open(w.dir, w.clock, func(err error) { panic(err) })
	assert.NoError(w.t, err)
	log := slog.New(slog.DiscardHandler)
	w.Service, err = New(Config{
		Store: db, Clock: w.clock, Log: log, Audit: log, Metrics: metrics.New(), Generator: upperHolds{},
		Lang: i18n.Fallback, Zone: time.UTC, IdleTimeout: 48 * time.Hour,
	})
	assert.NoError(w.t, err)
}

func (w *world) stop() {
	for _, p := range w.players {
		p.disconnect(i18n.Stopped)
	}
	w.players = nil
	w.Close()
	assert.NoError(w.t, w.Store.Close())
}

func (w *world) restart() {
	w.stop()
	w.start()
}

// player is a session and its UI, which keeps the latest state and the events of the latest action.
type player struct {
	world   *world
	session *Session
	device  model.Device
	woken   atomic.Bool
	state   model.State
	events  []model.Event
	closed  bool
}

func (p *player) Device() model.Device                   { return p.device }
func (p *player) Wake()                                  { p.woken.Store(true) }
func (*player) Run(context.Context, model.Session) error { return errors.ErrUnsupported }
func (*player) Finish(model.End)                         {}

// browser connects with a cookie, or with none as a guest.
func (w *world) browser(cookie string) *player {
	if cookie != "" {
		cookie = "web:" + cookie
	}
	return w.connect(model.Browser, Client{Credential: model.Credential(cookie)})
}

func (w *world) connect(device model.Device, client Client) *player {
	w.ports++
	client.Protocol = pick(device == model.Browser, "web", "ssh")
	client.Address = netip.AddrPortFrom(netip.MustParseAddr("192.0.2.1"), w.ports)
	client.Addresses = func() Addresses { return Addresses{Host: "play.test", SSH: 22, URL: "https://play.test"} }
	p := &player{world: w, device: device}
	p.session = w.logIn(context.Background(), client, p, func(error) {})
	assert.NoError(w.t, errors.Join(p.session.admit(), p.session.open()))
	w.players = append(w.players, p)
	return p.look()
}

func (p *player) disconnect(why error) model.End {
	if p.closed {
		return model.End{}
	}
	p.closed = true
	defer p.session.login.Close()
	defer p.world.Admin.Online.Remove(p.session.presence)
	return p.session.close(why)
}

// reconnect cuts the link, and comes back as a page does.
func (p *player) reconnect() *player {
	p.disconnect(io.EOF)
	next := p.world.connect(p.device, Client{Credential: p.session.client.Credential})
	if p.state.Back.Action != nil {
		next.do(p.state.Back.Action)
	}
	return next
}

// look takes in updates until no more follow.
func (p *player) look() *player {
	for more := true; more; {
		update := p.session.Update()
		p.state, more = update.State, update.More
		for _, event := range update.Events {
			p.events = append(p.events, event)
			if report, ok := event.(model.Report); ok {
				p.events = slices.AppendSeq(p.events, report.Events)
			}
		}
	}
	return p
}

// await looks whenever the session has woken the UI, until a condition holds.
func (p *player) await(what string, holds func(model.State) bool) {
	p.world.t.Helper()
	assert.Eventually(p.world.t, what, func() bool {
		if p.woken.Swap(false) {
			p.look()
		}
		return holds(p.state)
	})
}

// try does an action, and returns why it was refused.
func (p *player) try(action model.Action) error {
	p.events = nil
	p.session.Do(action)
	for _, failure := range eventsOf[model.Failure](p.look()) {
		return failure.Err
	}
	return nil
}

func (p *player) do(actions ...model.Action) *player {
	p.world.t.Helper()
	for _, action := range actions {
		if err := p.try(action); err != nil {
			p.world.t.Fatalf("%#v: %v", action, err)
		}
	}
	return p
}

func (p *player) types(lines ...string) *player {
	p.world.t.Helper()
	for _, line := range lines {
		p.do(p.session.Parse(line))
	}
	return p
}

func (p *player) isRefused(line string, why error) {
	p.world.t.Helper()
	if err := p.try(p.session.Parse(line)); !errors.Is(err, why) {
		p.world.t.Fatalf("%q: got %v, want %v", line, err, why)
	}
}

// cross plays the current game to its end with perfect memory.
func (p *player) cross() *player {
	broke := map[int]bool{}
	for p.state.Prompt == model.MovePrompt || p.state.Prompt == model.RetryPrompt {
		column := len(p.state.Game.Steps)
		if p.state.Prompt == model.RetryPrompt {
			broke[column-1] = true
			p.types("R")
		} else {
			p.types(pick(broke[column], "D", "U"))
		}
	}
	return p
}

// fall steps until a pane breaks.
func (p *player) fall() *player {
	for p.state.Prompt == model.MovePrompt {
		p.types("D")
	}
	return p
}

// offers returns all that the player can do now.
func (p *player) offers() []model.Offer { return slices.Concat(p.state.Offers, p.session.Menu()) }

func (p *player) offerOf(action model.Action) (model.Offer, bool) {
	offers := p.offers()
	i := slices.IndexFunc(offers, func(o model.Offer) bool { return o.Action == action })
	if i < 0 {
		return model.Offer{}, false
	}
	return offers[i], true
}

func (p *player) isOffered(action model.Action) bool {
	_, offered := p.offerOf(action)
	return offered
}

func (p *player) defaultAction() model.Action {
	for _, offer := range p.state.Offers {
		if offer.Default {
			return offer.Action
		}
	}
	return nil
}

func hasNotice(state model.State, kind model.NoticeKind) bool {
	return slices.ContainsFunc(state.Notices, func(n model.Notice) bool { return n.Kind == kind })
}

func eventsOf[E model.Event](p *player) (found []E) {
	for _, event := range p.events {
		if e, ok := event.(E); ok {
			found = append(found, e)
		}
	}
	return found
}

// startRound starts a round and skips its countdown.
func (w *world) startRound(host *player, others ...*player) {
	host.look().do(model.StartRound{})
	w.clock.Jump(time.Duration(host.state.Room.StartsIn) * time.Second)
	for _, p := range append(others, host) {
		p.await("the round", func(s model.State) bool { return s.Room.Phase == model.PhasePlaying })
	}
}
