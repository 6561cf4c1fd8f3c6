// Package limit holds the rate limiters that several packages share.
package limit

import (
	"net/netip"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"
)

// tableSize bounds each table. The least recently used key is evicted, and starts
// again with a full bucket.
const tableSize = 1 << 14

// Origin returns the key of a per-address limit: an IPv4 address, or an IPv6 /64,
// which is what one customer usually gets.
func Origin(address netip.Addr) netip.Prefix {
	address = address.Unmap().WithZone("")
	bits := 64
	if address.Is4() {
		bits = 32
	}
	prefix, _ := address.Prefix(bits) // the zero Prefix for the zero Addr
	return prefix
}

// Buckets is a bounded table of token buckets.
type Buckets[K comparable] struct {
	perSecond rate.Limit
	burst     int

	mu    sync.Mutex
	table *simplelru.LRU[K, *rate.Limiter]
}

// NewBuckets returns buckets that hold up to burst tokens and refill at perSecond.
func NewBuckets[K comparable](perSecond float64, burst int) *Buckets[K] {
	table, _ := simplelru.NewLRU[K, *rate.Limiter](tableSize, nil) // fails only for a size below 1
	return &Buckets[K]{perSecond: rate.Limit(perSecond), burst: burst, table: table}
}

// Take takes n tokens from key's bucket, if it has them.
func (b *Buckets[K]) Take(key K, n int, now time.Time) bool { return b.bucket(key).AllowN(now, n) }

// Charge takes a token from key's bucket, even if that leaves it in debt.
func (b *Buckets[K]) Charge(key K, now time.Time) { b.bucket(key).ReserveN(now, 1) }

// Empty reports whether key's bucket has no token left.
func (b *Buckets[K]) Empty(key K, now time.Time) bool { return b.bucket(key).TokensAt(now) < 1 }

func (b *Buckets[K]) bucket(key K) *rate.Limiter {
	b.mu.Lock()
	defer b.mu.Unlock()
	bucket, ok := b.table.Get(key)
	if !ok {
		bucket = rate.NewLimiter(b.perSecond, b.burst)
		b.table.Add(key, bucket)
	}
	return bucket
}
