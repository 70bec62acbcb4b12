package sandbox

import (
	"cmp"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/heap"
	"houserules/runtime/text/fault"
)

// Limits bound what a script may use. This package enforces ScriptBytes, Nesting,
// CallDepth, Steps, StringBytes and MemoryBytes, and takes the default for any that is zero.
type Limits struct {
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

// DefaultLimits returns the limits that hold when no flag raises them.
func DefaultLimits() Limits {
	return Limits{
		ScriptBytes: 1 << 20, Nesting: 200, CallDepth: 1000,
		SheetBytes: 10 << 20, Cards: 20_000, Seats: 32, Candidates: 1_000_000,
		Steps: 20_000_000, Turns: 10_000, StringBytes: 16 << 20, MemoryBytes: 1 << 30,
	}
}

func (l Limits) withDefaults() Limits {
	defaults := DefaultLimits()
	l.ScriptBytes = cmp.Or(l.ScriptBytes, defaults.ScriptBytes)
	l.Nesting = cmp.Or(l.Nesting, defaults.Nesting)
	l.CallDepth = cmp.Or(l.CallDepth, defaults.CallDepth)
	l.Steps = cmp.Or(l.Steps, defaults.Steps)
	l.StringBytes = cmp.Or(l.StringBytes, defaults.StringBytes)
	l.MemoryBytes = cmp.Or(l.MemoryBytes, defaults.MemoryBytes)
	return l
}

const (
	// stepsPerCheck is how often a long turn looks at the heap.
	stepsPerCheck = 1 << 15
	// mostValues is Lua 5.1's bound on the results of one library call.
	mostValues = 8000
	// longestList bounds the part of a table that gopher-lua stores densely, gaps included.
	longestList = 1 << 20
)

func init() { lua.MaxArrayIndex = longestList + 1 }

// budget is what is left of a turn's steps. Only fuel is touched between checks.
type budget struct{ fuel, reserve int }

// ResetSteps gives the running thread a full budget of steps, as at the start of a turn.
func (s *State) ResetSteps() {
	fuel := min(s.limits.Steps, stepsPerCheck)
	s.budget = budget{fuel: fuel, reserve: s.limits.Steps - fuel}
}

// StepsUsed returns the steps charged since [State.ResetSteps].
func (s *State) StepsUsed() int { return s.limits.Steps - s.reserve - s.fuel }

// Charge is [Frame.Charge] for code that gopher-lua has called.
func Charge(L *lua.LState, steps int) { stateOf(L).Charge(steps) }

// Charge is [Frame.Charge] for code that has no frame at hand.
func (s *State) Charge(steps int) {
	s.fuel -= steps
	if s.fuel < 0 {
		s.refuel()
	}
}

func (s *State) refuel() {
	left := s.reserve + s.fuel
	if left < 0 {
		s.budget = budget{}
		s.top.Fail("Look for a loop that never ends. "+raiseWith("--max-steps"),
			"the script ran past the limit of %d steps", s.limits.Steps)
	}
	s.fuel = min(left, stepsPerCheck)
	s.reserve = left - s.fuel
	s.checkMemory(0)
}

func (s *State) tooDeep() *fault.Error {
	return &fault.Error{
		Message: fmt.Sprintf("calls are nested deeper than the limit of %d", s.limits.CallDepth),
		Hint:    "Look for a function that calls itself without end. " + raiseWith("--max-depth"),
	}
}

// reserveString must precede building a string of the given size.
func (s *State) reserveString(size int) {
	s.checkStringSize(size)
	if size > stepsPerCheck*copiedBytesPerStep {
		s.checkMemory(size)
	}
	s.Charge(size / copiedBytesPerStep)
}

func (s *State) checkStringSize(size int) {
	if size > s.limits.StringBytes {
		s.top.Fail(raiseWith("--max-string-bytes"), "a string grew past the limit of %d bytes", s.limits.StringBytes)
	}
}

// checkMemory fails if the process could not take wanted more bytes.
func (s *State) checkMemory(wanted int) {
	if !heap.Fits(uint64(wanted), uint64(s.limits.MemoryBytes)) {
		s.top.Fail("Look for a table that grows without end. "+raiseWith("--max-memory"),
			"the script needs more memory than the limit of %d bytes allows", s.limits.MemoryBytes)
	}
}

func raiseWith(flag string) string { return fmt.Sprintf("The flag %s raises the limit.", flag) }
