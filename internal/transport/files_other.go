//go:build !unix

package transport

import "math"

func openFileLimit() int { return math.MaxInt32 }
