package records

import (
	"context"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"

	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
)

const (
	// maxWait is how long a request waits for a slot before it is told to retry.
	maxWait = 5 * time.Second
	// smallAnswer is a number of rows that fits a socket's buffer, and so needs no slot to be sent.
	smallAnswer = 200
	// maxSemaphores is far more than the rooms and addresses that can be served within maxWait.
	maxSemaphores = 4096
)

// quota is how many slots one address may hold, one room, and all rooms together.
// Owners have shares of their own, so that other readers cannot crowd them out.
type quota struct{ perAddress, perRoom, total int64 }

var (
	// building bounds processor time. Its slots are never held while writing to a client.
	building = quota{perAddress: 2, perRoom: 1, total: 2}
	// sending bounds memory: until it is read, a large answer holds a few MiB.
	sending = quota{perAddress: 8, perRoom: 6, total: 24}
)

// share is one semaphore of a quota: that of an address, of a room, or with no holder the total.
type share struct {
	quota  quota
	size   int64
	holder string
	owner  bool
}

// slots returns a share's semaphore, which serves its waiters in order.
func (s *Service) slots(key share) *semaphore.Weighted {
	s.once.Do(func() { s.semaphores, _ = lru.New[share, *semaphore.Weighted](maxSemaphores) }) // fails only for a size below 1
	slots := semaphore.NewWeighted(key.size)
	if known, found, _ := s.semaphores.PeekOrAdd(key, slots); found {
		s.semaphores.Get(key) // keeps it from being evicted
		return known
	}
	return slots
}

// within calls work while it holds a slot of a quota. If none comes free within
// maxWait, it returns i18n.ResultsBusy.
func (r *Room) within(q quota, work func() error) error {
	ctx, cancel := context.WithCancel(r.asker.Context)
	defer cancel()
	defer r.service.Clock.AfterFunc(maxWait, cancel).Stop()
	for _, key := range []share{
		{q, q.perRoom, r.Code, r.Owner},
		{q, q.perAddress, limit.Origin(r.asker.Address).String(), r.Owner},
		{quota: q, size: q.total},
	} {
		slots := r.service.slots(key)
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
	// A closed room's records are this reader's own copy. Free it for the wait, and read it again after.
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
