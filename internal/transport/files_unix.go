//go:build unix

package transport

import (
	"math"
	"syscall"
)

// openFileLimit returns the soft limit, which Go has raised to the hard one.
func openFileLimit() int {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) != nil {
		return math.MaxInt32
	}
	return int(min(limit.Cur, math.MaxInt32))
}
