//go:build unix

package repl

import (
	"errors"
	"os"
	"syscall"

	"github.com/peterh/liner"
)

var fallbackEditors = []string{"nano", "vi"}

// obeysCodes reports whether the terminal takes codes for colour and clearing.
func obeysCodes() bool { return liner.TerminalSupported() }

// redrawLine makes liner draw the half-typed line again, as it does when the window changes.
func redrawLine() { _ = syscall.Kill(os.Getpid(), syscall.SIGWINCH) }

func isRunning(pid int) bool { return !errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) }
