//go:build unix

package repl

import "github.com/peterh/liner"

var fallbackEditors = []string{"nano", "vi"}

// obeysCodes reports whether the terminal takes codes for colour and clearing.
func obeysCodes() bool { return liner.TerminalSupported() }
