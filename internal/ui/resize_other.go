//go:build !unix

package ui

import "os"

// With no signal for it, a resize is noticed at the next key.
var resizeSignal os.Signal
