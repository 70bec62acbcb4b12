package sandbox

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/metrics"
	"sync"

	lua "github.com/yuin/gopher-lua"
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
	// bytesPerStep prices copying memory.
	bytesPerStep = 64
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
	fuel := min(s.limits.Steps, s.interval)
	s.budget = budget{fuel: fuel, reserve: s.limits.Steps - fuel}
	s.Waited()
}

// Charge counts work done in Go against the turn's steps, and raises an error once they
// or the memory run out. A step is worth about 10 ns.
func Charge(L *lua.LState, steps int) { stateOf(L).charge(L, steps) }

func (s *State) charge(L *lua.LState, steps int) {
	if s.fuel -= steps; s.fuel < 0 {
		s.refuel(L)
	}
}

func (s *State) refuel(L *lua.LState) {
	left := s.reserve + s.fuel
	if left < 0 {
		s.budget = budget{}
		FailHint(L, "Look for a loop that never ends. "+raiseWith("--max-steps"),
			"the script ran past the limit of %d steps", s.limits.Steps)
	}
	used := s.interval - s.fuel
	s.fuel = min(left, s.interval)
	s.reserve = left - s.fuel
	s.checkPace(L, used)
	s.checkMemory(L, 0)
}

// reserveString must precede building a string of the given size.
func (s *State) reserveString(L *lua.LState, size int) {
	s.checkStringSize(L, size)
	if size > stepsPerCheck*bytesPerStep {
		s.checkMemory(L, size)
	}
	if size >= hugeString {
		s.interval = stepsPerWaryCheck
		s.budget = budget{reserve: s.reserve + s.fuel}
	}
	s.charge(L, size/bytesPerStep)
}

func (s *State) checkStringSize(L *lua.LState, size int) {
	if size > s.limits.StringBytes {
		FailHint(L, raiseWith("--max-string-bytes"), "a string grew past the limit of %d bytes", s.limits.StringBytes)
	}
}

// heapCheck makes every busy state wait while one of them collects garbage.
var heapCheck sync.Mutex

// checkMemory fails if the process could not take wanted more bytes. Half of the limit is
// for live data; the rest is room for garbage and for growth between checks.
func (s *State) checkMemory(L *lua.LState, wanted int) {
	if !heapFits(uint64(wanted), uint64(s.limits.MemoryBytes)) {
		FailHint(L, "Look for a table that grows without end. "+raiseWith("--max-memory"),
			"the script needs more memory than the limit of %d bytes allows", s.limits.MemoryBytes)
	}
}

func heapFits(wanted, limit uint64) bool {
	heapCheck.Lock()
	defer heapCheck.Unlock()
	if heapBytes()+wanted <= limit/8*5 {
		return true
	}
	runtime.GC()
	return heapBytes()+wanted <= limit/2
}

func heapBytes() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

func raiseWith(flag string) string { return fmt.Sprintf("The flag %s raises the limit.", flag) }
