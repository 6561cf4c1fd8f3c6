//go:build linux

package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"glassbridge/e2e/client"
	"glassbridge/game"
)

const (
	// warmUp sessions come first, so that loading the program is not counted per session.
	warmUp = 20
	// connecting is how many handshakes are under way at once.
	connecting = 16
	// settle lets a server finish with one phase before the next begins.
	settle = 300 * time.Millisecond
)

// result is one server's figures under one load.
type result struct {
	latencies               []time.Duration // sorted
	elapsed                 time.Duration
	serverCPU, clientCPU    time.Duration // during play
	perSession              time.Duration // of the server's CPU
	kibPerSession, kibInAll float64
	bytes                   int64 // sent to all clients during play
}

// measure starts a server, connects the load's clients and has them play.
func (l load) measure(dir string, start func(dir string) (*server, error)) (r result, err error) {
	s, err := start(dir)
	if err != nil {
		return r, err
	}
	defer s.stop() // which ends the clients
	if _, err := s.connectAll(warmUp, func(int) string { return "" }); err != nil {
		return r, err
	}
	time.Sleep(settle)

	emptyKiB, cpu := s.peakKiB(), s.cpuTime()
	everyone, hosts, err := l.gather(s)
	if err != nil {
		return r, err
	}
	time.Sleep(settle)
	r.perSession = (s.cpuTime() - cpu) / time.Duration(len(everyone))
	runtime.GC() // now, and not while keys are timed

	var players []*player
	for n, p := range everyone {
		if n*l.playing%l.sessions < l.playing { // spread evenly
			players = append(players, p)
		}
	}
	if err := startRounds(hosts, players); err != nil {
		return r, err
	}
	if err := r.measurePlay(l, s, everyone, players); err != nil {
		return r, err
	}
	r.kibInAll = s.peakKiB()
	r.kibPerSession = (r.kibInAll - emptyKiB) / float64(len(everyone))
	return r, nil
}

var codeInJoinLine = regexp.MustCompile(`(\w{6})@`)

// gather connects the load's clients.
func (l load) gather(s *server) (everyone, hosts []*player, err error) {
	if l.rooms == 0 {
		everyone, err = s.connectAll(l.sessions, func(int) string { return "" })
		return everyone, nil, err
	}
	for range l.rooms {
		host, err := s.connect("host " + l.mode + " " + bridgeLength)
		if err != nil {
			return nil, nil, err
		}
		code := codeInJoinLine.FindStringSubmatch(host.text())
		if code == nil {
			return nil, nil, fmt.Errorf("no room code on:\n%s", host.text())
		}
		guests, err := s.connectAll(l.sessions/l.rooms-1, func(n int) string { return fmt.Sprintf("join %s player%d", code[1], n) })
		if err != nil {
			return nil, nil, err
		}
		hosts = append(hosts, host)
		everyone = append(append(everyone, host), guests...)
	}
	return everyone, hosts, nil
}

func (s *server) connectAll(count int, command func(n int) string) ([]*player, error) {
	players := make([]*player, count)
	var group errgroup.Group
	group.SetLimit(connecting)
	for n := range count {
		group.Go(func() (err error) {
			players[n], err = s.connect(command(n))
			return err
		})
	}
	return players, group.Wait()
}

func startRounds(hosts, players []*player) error {
	if len(hosts) == 0 {
		return nil
	}
	for _, host := range hosts {
		host.send("/start\r")
	}
	return each(players, func(p *player) error { return p.await(func(v view) bool { return v.moving }) })
}

func (r *result) measurePlay(l load, s *server, everyone, players []*player) (err error) {
	for _, p := range everyone {
		p.received.Store(0)
	}
	began, serverCPU, clientCPU := time.Now(), s.cpuTime(), cpuTime(os.Getpid())
	end := began.Add(l.play)
	if l.mode == "survival" {
		err = playSurvival(players, end)
	} else {
		err = each(players, func(p *player) error { return p.play(end, l.rooms > 0) })
	}
	r.elapsed, r.serverCPU, r.clientCPU = time.Since(began), s.cpuTime()-serverCPU, cpuTime(os.Getpid())-clientCPU

	for _, p := range everyone {
		r.bytes += p.received.Load()
		r.latencies = append(r.latencies, p.measured()...)
		if p.lost() {
			return errors.New("the server closed a session")
		}
	}
	slices.Sort(r.latencies)
	return err
}

// playSurvival times each reveal, from the last choice of its beat to every screen.
func playSurvival(players []*player, end time.Time) error {
	const thinking = 2 * time.Second
	last, others := players[0], players[1:]
	for column := 1; column < game.MaxSize && time.Now().Before(end); column++ {
		for _, p := range others {
			key := arrowRight // most wait, so that the crowd lasts
			if rand.N(10) == 0 || p == others[column%len(others)] {
				key = client.ArrowUp
			}
			if p.look().moving { // the fallen only watch
				time.AfterFunc(rand.N(thinking), func() { p.send(key) })
			}
		}
		time.Sleep(thinking + settle)
		if !last.look().moving {
			break
		}
		revealed := func(v view) bool { return v.column > column }
		now := time.Now()
		for _, p := range players {
			p.startTiming(now, revealed)
		}
		last.send(arrowRight)
		err := each(players, func(p *player) error { return p.await(revealed) })
		if err != nil {
			return err
		}
	}
	return nil
}

// each runs do for all players at once, and returns the first error.
func each(players []*player, do func(*player) error) error {
	var group errgroup.Group
	for _, p := range players {
		group.Go(func() error { return do(p) })
	}
	return group.Wait()
}
