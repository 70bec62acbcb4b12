// Package limit holds the bounds on what a game may use, and the flags that change them.
package limit

import "fmt"

// Set is a value for each limit.
type Set struct {
	ScriptBytes int // --max-script-bytes: the size of one Lua file
	Nesting     int // --max-nesting: blocks and brackets inside one another
	CallDepth   int // --max-depth: calls inside one another
	SheetBytes  int // --max-sheet-bytes: the size of one card sheet
	Cards       int // --max-cards: cards in a game
	Seats       int // --max-seats
	Candidates  int // --max-candidates: candidates in one decision
	Steps       int // --max-steps: Lua steps in one turn
	Turns       int // --max-turns: turns in a game
	StringBytes int // --max-string-bytes: the size of one string
	MemoryBytes int // --max-memory: the heap of the whole process
}

// Defaults returns the limits that hold when no flag changes them.
func Defaults() Set {
	return Set{
		ScriptBytes: 1 << 20, Nesting: 200, CallDepth: 1000,
		SheetBytes: 10 << 20, Cards: 20_000, Seats: 32, Candidates: 1_000_000,
		Steps: 20_000_000, Turns: 10_000, StringBytes: 16 << 20, MemoryBytes: 1 << 30,
	}
}

// WithDefaults returns the set with the default in place of each limit that is zero.
func (s Set) WithDefaults() Set {
	defaults := Defaults()
	usual := defaults.Flags()
	for index, flag := range s.Flags() {
		if *flag.limit == 0 {
			*flag.limit = *usual[index].limit
		}
	}
	return s
}

// RaisedBy returns the hint that names a limit's flag.
func RaisedBy(flag string) string { return fmt.Sprintf("The flag %s raises the limit.", flag) }
