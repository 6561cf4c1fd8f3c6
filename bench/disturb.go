//go:build linux

package main

import (
	"bufio"
	"bytes"
	"context"
	"database/sql"
	"errors"
	"io"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	_ "modernc.org/sqlite" // the driver

	playtest "glassbridge/e2e/client"
	"glassbridge/keys"
)

// afterRefusal is how long a disturbing client waits when it has met a rate limit.
const afterRefusal = 100 * time.Millisecond

// veteran is the player who has the stored games.
var veteran = playtest.NewKey()

// storeGames gives the veteran copies of a game in a database of format 1, which every release opens.
func storeGames(database string, count int) error {
	db, err := sql.Open("sqlite", database)
	if err != nil {
		return err
	}
	defer db.Close()
	_, err = db.Exec(`
		INSERT INTO players (id, name, name_key) VALUES (1000, 'veteran', 'veteran');
		INSERT INTO player_keys VALUES (?1, 1000);
		WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < ?2)
		INSERT INTO games
		SELECT NULL, printf('g%09d', n), 1000, mode, day, secret, log, success, attempts, slips, millis, started_at - n, updated_at - n
		FROM copies, (SELECT * FROM games WHERE mode = 'solo' LIMIT 1)`,
		keys.Fingerprint(veteran.PublicKey()), count)
	return err
}

// disturbance is what others do to a server while the players are measured.
type disturbance struct {
	load    load
	members *crowd
	began   time.Time
	cancel  context.CancelFunc
	workers errgroup.Group

	historyRows, restarts atomic.Int64
}

func (l load) disturbed() bool { return l.historyReaders+l.restartedRoom > 0 }

// disturb begins the load's disturbance, if it has one.
func (l load) disturb(server *process) (*disturbance, error) {
	ctx, cancel := context.WithCancel(context.Background())
	d := &disturbance{load: l, members: &crowd{server: server}, cancel: cancel}
	if l.restartedRoom > 0 {
		if err := d.openRoom(ctx); err != nil {
			cancel()
			return nil, err
		}
	}
	for n := range l.historyReaders {
		d.workers.Go(func() error { return d.readHistory(ctx, n) })
	}
	d.began = time.Now()
	return d, nil
}

// stop adds the disturbance's rate to a result. One that never happened is an error.
func (d *disturbance) stop(r *result) error {
	seconds := time.Since(d.began).Seconds()
	r.historyRows = float64(d.historyRows.Load()) / seconds
	r.restarts = float64(d.restarts.Load()) / seconds
	r.failed += d.members.failed
	d.cancel()
	err := d.workers.Wait()
	d.members.disconnect()
	if err == nil && d.load.disturbed() && r.historyRows+r.restarts == 0 {
		return errors.New("the disturbance got no answer")
	}
	return err
}

// connectUntil opens a session that is closed when ctx ends.
func connectUntil(ctx context.Context, d playtest.Dial) (wire *playtest.Wire, disconnect func(), err error) {
	wire, err = d.Connect()
	if err != nil {
		return nil, nil, err
	}
	release := context.AfterFunc(ctx, func() { _ = wire.Conn.Close() })
	return wire, func() {
		release()
		_ = wire.Conn.Close()
	}, nil
}

func (d *disturbance) readHistory(ctx context.Context, reader int) error {
	dial := terminalDial(d.members.server, sshLineMode, reader*perAddress)
	dial.Key = veteran
	dial.Command = "history --all"
	for ctx.Err() == nil {
		wire, disconnect, err := connectUntil(ctx, dial)
		if err != nil {
			return err
		}
		size, _ := io.Copy(lineCounter{&d.historyRows}, wire) // the disturbance may end on the way
		disconnect()
		if size == 0 {
			time.Sleep(afterRefusal)
		}
	}
	return nil
}

type lineCounter struct{ lines *atomic.Int64 }

func (c lineCounter) Write(p []byte) (int, error) {
	c.lines.Add(int64(bytes.Count(p, []byte("\n"))))
	return len(p), nil
}

// openRoom fills a class, which has no countdown, and has its host start and stop it.
func (d *disturbance) openRoom(ctx context.Context) error {
	dial := terminalDial(d.members.server, sshLineMode, 0)
	dial.Command = "host class"
	host, _, err := connectUntil(ctx, dial)
	if err != nil {
		return err
	}
	lines := bufio.NewScanner(host)
	var code []string
	for code == nil && lines.Scan() {
		code = codeInJoinLine.FindStringSubmatch(lines.Text())
	}
	if code == nil {
		return errors.New("the room did not open")
	}
	watchers := d.load.restartedRoom / 2
	d.members.fillRoom(code[1], rooms{players: d.load.restartedRoom - watchers, watchers: watchers}, sshScreen, false)
	d.workers.Go(func() error {
		d.restartRounds(host, lines)
		if ctx.Err() == nil {
			return errors.New("the server closed the host's session")
		}
		return nil
	})
	return nil
}

// restartRounds gives each command as soon as the one before has taken effect, until the session ends.
func (d *disturbance) restartRounds(host io.Writer, lines *bufio.Scanner) {
	command := "/start\n"
	_, _ = io.WriteString(host, command) // if a write fails, so does the next read
	for lines.Scan() {
		switch line := lines.Text(); {
		case strings.Contains(line, "라운드를 시작합니다"):
			command = "/stop\n"
		case strings.Contains(line, "라운드가 끝났습니다"):
			d.restarts.Add(1)
			command = "/start\n"
		case strings.HasPrefix(line, "[ERROR]"):
			time.Sleep(afterRefusal)
		default:
			continue
		}
		_, _ = io.WriteString(host, command)
	}
}
