//go:build unix

package ui

import (
	"os"
	"syscall"
)

var resizeSignal os.Signal = syscall.SIGWINCH
