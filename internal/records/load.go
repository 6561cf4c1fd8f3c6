package records

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"glassbridge/internal/i18n"
)

const (
	// maxWait is how long a request waits for a slot before it is told to retry.
	maxWait = 5 * time.Second
	// smallAnswer is a number of rows that fits a socket's buffer, and so needs no slot to be sent.
	smallAnswer = 200
)

// quota is how many slots one room may take, and all rooms together. A room's
// share is the smaller, so a crowd on one room's page does not delay another's.
type quota struct{ perRoom, total int64 }

var (
	// building bounds processor time. Its slots are never held while writing to a client.
	building = quota{perRoom: 1, total: 2}
	// sending bounds memory: until it is read, a large answer holds a few MiB.
	sending = quota{perRoom: 6, total: 24}
)

// slots hands out the slots of quotas, first come first served. Its zero value is ready.
type slots struct {
	mu    sync.Mutex
	pools map[poolKey]*pool // only those in use
}

type poolKey struct {
	quota quota
	code  string // empty for the total
}

type pool struct {
	free  *semaphore.Weighted
	users int // holders and waiters
}

// take waits for one of a pool's slots.
func (s *slots) take(ctx context.Context, key poolKey, size int64) (release func(), err error) {
	p := s.count(key, size, +1)
	if p.free.Acquire(ctx, 1) != nil {
		s.count(key, size, -1)
		return nil, i18n.ResultsBusy
	}
	return func() {
		p.free.Release(1)
		s.count(key, size, -1)
	}, nil
}

func (s *slots) count(key poolKey, size int64, change int) *pool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.pools == nil {
		s.pools = map[poolKey]*pool{}
	}
	p := s.pools[key]
	if p == nil {
		p = &pool{free: semaphore.NewWeighted(size)}
		s.pools[key] = p
	}
	p.users += change
	if p.users == 0 {
		delete(s.pools, key)
	}
	return p
}

// within calls work while it holds a slot of a room's quota. If none comes free
// within maxWait, it returns i18n.ResultsBusy.
func (s *Service) within(ctx context.Context, q quota, code string, work func() error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer s.Clock.AfterFunc(maxWait, cancel).Stop()
	releaseRoom, err := s.slots.take(ctx, poolKey{q, code}, q.perRoom)
	if err != nil {
		return err
	}
	defer releaseRoom()
	releaseTotal, err := s.slots.take(ctx, poolKey{quota: q}, q.total)
	if err != nil {
		return err
	}
	defer releaseTotal()
	return work()
}

// building calls work, which reads or encodes the room's results, in the room's turn.
func (r *Room) building(work func() error) error {
	return r.service.within(r.asker.Context, building, r.Code, work)
}

// sending calls work, which makes an answer of the room's results and waits for a client to read it.
func (r *Room) sending(work func() error) error {
	if r.stored.Rows() <= smallAnswer {
		return work()
	}
	if r.Open {
		return r.service.within(r.asker.Context, sending, r.Code, work)
	}
	// Each reader of a closed room has its own copy of the records, so none keeps that while it waits.
	r.stored = nil
	return r.service.within(r.asker.Context, sending, r.Code, func() error {
		if err := r.read(); err != nil {
			return err
		}
		return work()
	})
}

// deliver builds a whole answer and then sends it.
func (r *Room) deliver(build func() ([]byte, error), send func([]byte)) error {
	return r.sending(func() error {
		var answer []byte
		err := r.building(func() (err error) {
			answer, err = build()
			return err
		})
		if err == nil {
			send(answer)
		}
		return err
	})
}
