package sandbox

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/heap"
	"houserules/runtime/play/limit"
	"houserules/runtime/text/fault"
)

const (
	// stepsPerCheck is how often a long turn looks at the heap.
	stepsPerCheck = 1 << 15
	// mostValues is Lua 5.1's bound on the results of one library call.
	mostValues = 8000
	// longestList bounds the part of a table that gopher-lua stores densely, gaps included.
	longestList = 1 << 20
)

func init() { lua.MaxArrayIndex = longestList + 1 }

// ErrLimit is the Cause of the error for passing the limit on steps or on depth.
var ErrLimit = errors.New("the script passed a limit")

// budget is what is left of a turn's steps. Only fuel is touched between checks.
type budget struct{ fuel, reserve int }

// ResetSteps gives the running thread a full budget of steps, as at the start of a turn.
func (s *State) ResetSteps() {
	fuel := min(s.limits.Steps, stepsPerCheck)
	s.budget = budget{fuel: fuel, reserve: s.limits.Steps - fuel}
}

// StepsUsed returns the steps charged since [State.ResetSteps].
func (s *State) StepsUsed() int { return s.limits.Steps - s.reserve - s.fuel }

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
		raise(s.top.thread, &fault.Error{
			Message: fmt.Sprintf("the script ran past the limit of %d steps", s.limits.Steps),
			Hint:    "Look for a loop that never ends. " + limit.RaisedBy("--max-steps"),
			Cause:   ErrLimit,
		}, 0)
	}
	s.fuel = min(left, stepsPerCheck)
	s.reserve = left - s.fuel
	s.checkMemory(0)
}

func (s *State) tooDeep() *fault.Error {
	return &fault.Error{
		Message: fmt.Sprintf("calls are nested deeper than the limit of %d", s.limits.CallDepth),
		Hint:    "Look for a function that calls itself without end. " + limit.RaisedBy("--max-depth"),
		Cause:   ErrLimit,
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
		s.top.Fail(limit.RaisedBy("--max-string-bytes"), "a string grew past the limit of %d bytes",
			s.limits.StringBytes)
	}
}

// checkMemory fails if the process could not take wanted more bytes.
func (s *State) checkMemory(wanted int) {
	if !heap.Fits(uint64(wanted), uint64(s.limits.MemoryBytes)) {
		s.top.Fail("Look for a table that grows without end. "+limit.RaisedBy("--max-memory"),
			"the script needs more memory than the limit of %d bytes allows", s.limits.MemoryBytes)
	}
}
