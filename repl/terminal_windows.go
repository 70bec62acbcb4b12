package repl

import (
	"os"

	"golang.org/x/sys/windows"
)

var fallbackEditors = []string{"notepad"}

// obeysCodes reports whether the terminal takes codes for colour and clearing, and asks it to.
func obeysCodes() bool {
	var mode uint32
	out := windows.Handle(os.Stdout.Fd())
	return windows.GetConsoleMode(out, &mode) == nil &&
		windows.SetConsoleMode(out, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
