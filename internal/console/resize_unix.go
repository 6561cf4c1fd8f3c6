//go:build unix

package console

import (
	"os"
	"syscall"
)

var resizeSignal os.Signal = syscall.SIGWINCH
