package records

import (
	"context"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"

	"glassbridge/internal/i18n"
)

const (
	// maxWait is how long a request waits for a slot before it is told to retry.
	maxWait = 5 * time.Second
	// smallAnswer is a number of rows that fits a socket's buffer, and so needs no slot to be sent.
	smallAnswer = 200
	// maxSemaphores is far more than the rooms that can be read within maxWait.
	maxSemaphores = 4096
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

// slotKey names a room's slots of a quota, or with no code the slots of all rooms.
type slotKey struct {
	quota quota
	code  string
}

// slots returns a semaphore, which serves its waiters in order.
func (s *Service) slots(key slotKey, size int64) *semaphore.Weighted {
	s.once.Do(func() { s.semaphores, _ = lru.New[slotKey, *semaphore.Weighted](maxSemaphores) }) // fails only for a size below 1
	slots := semaphore.NewWeighted(size)
	if known, found, _ := s.semaphores.PeekOrAdd(key, slots); found {
		s.semaphores.Get(key) // keeps it from being evicted
		return known
	}
	return slots
}

// within calls work while it holds a slot of a quota. If none comes free within
// maxWait, it returns i18n.ResultsBusy.
func (r *Room) within(q quota, work func() error) error {
	s := r.service
	ctx, cancel := context.WithCancel(r.asker.Context)
	defer cancel()
	defer s.Clock.AfterFunc(maxWait, cancel).Stop()
	for _, slots := range []*semaphore.Weighted{s.slots(slotKey{q, r.Code}, q.perRoom), s.slots(slotKey{quota: q}, q.total)} {
		if slots.Acquire(ctx, 1) != nil {
			return i18n.ResultsBusy
		}
		defer slots.Release(1)
	}
	return work()
}

// sending calls work, which makes an answer of the room's results and waits for a client to read it.
func (r *Room) sending(work func() error) error {
	if r.stored.Rows() <= smallAnswer {
		return work()
	}
	if r.Open {
		return r.within(sending, work)
	}
	// Each reader of a closed room has its own copy of the records, so none keeps that while it waits.
	r.stored = nil
	return r.within(sending, func() error {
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
		err := r.within(building, func() (err error) {
			answer, err = build()
			return err
		})
		if err == nil {
			send(answer)
		}
		return err
	})
}
