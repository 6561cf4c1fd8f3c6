//go:build !unix

package console

import "os"

// With no signal for it, a resize is noticed at the next key.
var resizeSignal os.Signal
