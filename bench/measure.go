//go:build linux

package main

import (
	"errors"
	"io"
	"os"
	"runtime"
	"slices"
	"time"
)

const (
	// warmUp sessions come and go first, so that loading code is not counted per session.
	warmUp = 20
	// settle lets a server finish with arrivals or departures before the next phase.
	settle = 300 * time.Millisecond
)

// result is one run of a load.
type result struct {
	sessions, playing  int
	seconds            float64
	keysPerSecond      float64
	p50, p99, p999     time.Duration
	perKey, perSession time.Duration // of the server's CPU
	kibPerSession, mib float64
	bytesPerKey        float64
	busiestKiB         float64 // a second, to the player who got most
	serverPercent      float64
	clientPercent      float64
	idlePercent        float64
	idleBytes          int64
	historyRows        float64 // a second
	restarts           float64 // a second
	failed, unanswered int
}

// measure starts a server, connects the load's clients, lets them idle and then has them play.
func (l load) measure(p *program, profilePrefix string) (r result, err error) {
	if l.protocol == webSocket && !p.servesWeb {
		return r, errors.New("this server has no --web")
	}
	server, err := p.start(l.storedGames)
	if err != nil {
		return r, err
	}
	defer server.stop()
	c := &crowd{server: server}
	defer c.disconnect()
	c.addAll(warmUp, func(int) arrival { return arrival{protocol: l.protocol} })
	c.disconnect()
	time.Sleep(settle)

	emptyKiB := server.resident()
	cpu := cpuTime(server.pid())
	hosts, err := l.gather(c)
	if err != nil {
		return r, err
	}
	r.sessions = len(c.clients)
	r.playing = len(c.players)
	r.perSession = (cpuTime(server.pid()) - cpu) / time.Duration(r.sessions)
	runtime.GC() // now, not while keys are timed
	time.Sleep(settle)

	if l.idle > 0 {
		r.measureIdle(c, l.idle)
	}
	if err := startRounds(c, hosts); err != nil {
		return r, err
	}
	disturbance, err := l.disturb(server)
	if err != nil {
		return r, err
	}
	finishProfiles := server.startProfiles(profilePrefix, l.play)
	r.measurePlay(c, l)
	r.mib = server.resident() / 1024
	r.kibPerSession = (server.resident() - emptyKiB) / float64(r.sessions)
	return r, errors.Join(disturbance.stop(&r), finishProfiles())
}

// gather connects the load's clients, and returns the hosts of its rooms.
func (l load) gather(c *crowd) (hosts []*client, err error) {
	c.addAll(l.sessions, func(n int) arrival {
		// The players are spread evenly among those who wait.
		return arrival{protocol: l.protocol, plays: n*l.playing%l.sessions < l.playing}
	})
	for range l.rooms.count {
		host, err := c.addRoom(l.rooms, l.protocol)
		if err != nil {
			return nil, err
		}
		hosts = append(hosts, host)
	}
	if len(c.players) == 0 {
		return nil, errors.New("no player got in")
	}
	return hosts, nil
}

func startRounds(c *crowd, hosts []*client) error {
	if len(hosts) == 0 {
		return nil
	}
	for _, host := range hosts {
		if _, err := io.WriteString(host.conn, "/start\r"); err != nil {
			return err
		}
	}
	for _, player := range c.players {
		if !player.await(func(s shown) bool { return s.moving }) {
			return errors.New("a round did not start for one of its players")
		}
	}
	return nil
}

func (r *result) measureIdle(c *crowd, phase time.Duration) {
	cpu := cpuTime(c.server.pid())
	received := c.received()
	time.Sleep(phase)
	r.idlePercent = percent(cpuTime(c.server.pid())-cpu, phase)
	r.idleBytes = c.received() - received
}

func (r *result) measurePlay(c *crowd, l load) {
	for _, one := range c.clients {
		one.received.Store(0)
	}
	serverCPU := cpuTime(c.server.pid())
	clientCPU := cpuTime(os.Getpid())
	began := time.Now()
	oneGame := l.rooms.count > 0 || l.protocol == sshLineMode
	c.everyPlayer(func(player *client) { player.play(began.Add(l.play), oneGame) })
	elapsed := time.Since(began)
	serverCPU = cpuTime(c.server.pid()) - serverCPU
	clientCPU = cpuTime(os.Getpid()) - clientCPU

	r.seconds = elapsed.Seconds()
	r.serverPercent = percent(serverCPU, elapsed)
	r.clientPercent = percent(clientCPU, elapsed)
	r.failed = c.failed
	for _, one := range c.clients {
		if one.lost() {
			r.failed++
		}
	}
	var latencies []time.Duration
	for _, player := range c.players {
		latencies = append(latencies, player.measuredLatencies()...)
		r.unanswered += player.unanswered
		r.busiestKiB = max(r.busiestKiB, float64(player.received.Load())/1024/r.seconds)
	}
	keys := len(latencies)
	if keys == 0 {
		r.unanswered = max(r.unanswered, 1)
		return
	}
	slices.Sort(latencies)
	r.p50 = latencies[keys/2]
	r.p99 = latencies[keys*99/100]
	r.p999 = latencies[keys*999/1000]
	r.keysPerSecond = float64(keys) / r.seconds
	r.perKey = serverCPU / time.Duration(keys)
	r.bytesPerKey = float64(c.received()) / float64(keys)
}

func percent(part, whole time.Duration) float64 { return 100 * float64(part) / float64(whole) }
