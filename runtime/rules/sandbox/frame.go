package sandbox

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// FrameSlots is how many values a [Frame] holds in place.
const FrameSlots = 256

// Frame is one running call of a [Code], which reads its arguments from the frame and calls other
// functions through it. A frame is reused, so nothing may keep one after its function has returned.
type Frame struct {
	state *State
	// next and caller are the frames one call deeper and one shallower.
	next, caller *Frame
	// from is where compiled Lua made the call, fromInterpreter, or nil if Go made it.
	from   *Site
	code   *Code
	count  int
	depth  int
	thread *lua.LState
	// spill holds all the arguments if there are more than FrameSlots.
	spill []lua.LValue
	// Slots begins with the arguments. Compiled Lua keeps its locals here too.
	Slots [FrameSlots]lua.LValue
}

// FrameOf returns the frame through which Go that gopher-lua has called can call Lua.
func FrameOf(L *lua.LState) *Frame { return stateOf(L).top }

// Thread returns the gopher-lua thread. The frame's arguments are not on its stack.
func (f *Frame) Thread() *lua.LState { return f.thread }

// Next returns the frame for a call from a site, or from Go if that is nil.
// The caller puts the arguments in its Slots, and then calls [Frame.Invoke].
func (f *Frame) Next(from *Site) *Frame {
	next := f.next
	if next == nil {
		next = f.grow(from)
	}
	next.from = from
	return next
}

// At returns the frame in which compiled Lua runs an operator, such as [Index], at a site.
func (f *Frame) At(site *Site) *Frame {
	next := f.Next(site)
	next.code = nil
	f.state.top = next
	return next
}

func (f *Frame) grow(from *Site) *Frame {
	const framesPerCheck = 1024
	next := &Frame{state: f.state, caller: f, from: from, depth: f.depth + 1, thread: f.thread}
	f.state.top = next
	if next.depth > f.state.limits.CallDepth+spareFrames {
		next.Check(f.state.tooDeep())
	}
	if next.depth%framesPerCheck == 0 {
		f.state.checkMemory(0)
	}
	f.next = next
	return next
}

// SetArgs puts any number of arguments in a frame, and returns their count.
func (f *Frame) SetArgs(args []lua.LValue) int {
	if len(args) > FrameSlots {
		f.spill = append(f.spill[:0], args...)
		args = args[:FrameSlots]
		copy(f.Slots[:], args)
		return len(f.spill)
	}
	for i, arg := range args { //nolint:staticcheck // For a few values, this is faster than copy.
		f.Slots[i] = arg
	}
	return len(args)
}

// Invoke runs a function in a frame that holds count arguments. It returns what [Code].Run does.
func (f *Frame) Invoke(callee *Callable, count int) lua.LValue {
	f.Prepare(callee.Code, count)
	if callee.Site != nil {
		f.Begin(callee)
	}
	return callee.Run(f)
}

// Prepare is the first part of [Frame.Invoke]. For compiled Lua, [Frame.Begin] must follow.
func (f *Frame) Prepare(code *Code, count int) {
	f.code, f.count = code, count
	f.state.top = f
}

// Begin pays for entering compiled Lua, and lays out its frame: the parameters, "..." if it takes
// that, and then what it has captured.
func (f *Frame) Begin(callee *Callable) {
	code := callee.Code
	slot := code.Params
	for i := f.count; i < slot; i++ {
		f.Slots[uint8(i)] = lua.LNil
	}
	if code.Variadic {
		f.packVarargs(slot)
		slot++
	}
	for i, captured := range callee.Captured {
		f.Slots[uint8(slot+i)] = captured
	}
	f.Pay(code.Price, code.Site)
}

func (f *Frame) packVarargs(slot int) {
	f.Slots[slot] = &Varargs{Values: slices.Clone(f.Args()[min(slot, f.count):])}
}

// Run is [Frame.Invoke] for Go that has filled the frame from [Frame.Next] itself.
func (f *Frame) Run(callee *Callable, count int) lua.LValue {
	code := callee.Code
	if code.Site == nil || code.Variadic || count < code.Params {
		result := f.Invoke(callee, count)
		f.state.top = f.caller
		return result
	}
	for i, captured := range callee.Captured {
		f.Slots[uint8(code.Params+i)] = captured
	}
	f.Pay(code.Price, code.Site)
	result := code.Run(f)
	f.state.top = f.caller
	return result
}

// Call calls a function and returns its first result, or Lua's nil if it gives none.
func (f *Frame) Call(function lua.LValue, args ...lua.LValue) lua.LValue {
	return f.First(f.Forward(function, args...))
}

// CallAll calls a function and returns all of its results, which are good until the next call.
func (f *Frame) CallAll(function lua.LValue, args ...lua.LValue) []lua.LValue {
	return f.All(f.Forward(function, args...))
}

// Forward calls a function whose results the running function is about to return as its own.
func (f *Frame) Forward(value lua.LValue, args ...lua.LValue) lua.LValue {
	function, isFunction := value.(*lua.LFunction)
	if !isFunction {
		function = Callee(f, value)
	}
	if !f.isCallable(function) {
		return f.interpret(function, args)
	}
	callee := tagOf(function)
	if callee.Code == nil {
		f.Resolve(function)
	}
	next := f.Next(nil)
	return next.Run(callee, next.SetArgs(args))
}

// Signal is a result that is no Lua value, and says what a function gave in place of exactly one.
type Signal struct {
	hidden
	_ byte // so that each has its own address
}

// Nothing means no results, as Go's nil does. [Frame.Results] returns several.
var Nothing, several = &Signal{}, &Signal{}

// Results is what a function returns to give any number of results.
func (f *Frame) Results(values ...lua.LValue) lua.LValue {
	results := f.state.results[:0]
	for _, value := range values { //nolint:staticcheck // For a few values, this is faster than one append.
		results = append(results, value)
	}
	f.state.results = results
	return several
}

// First returns the first value of what a function returned, or Lua's nil.
func (f *Frame) First(result lua.LValue) lua.LValue {
	if signal, isSignal := result.(*Signal); isSignal || result == nil {
		if signal == several && len(f.state.results) > 0 {
			return f.state.results[0]
		}
		return lua.LNil
	}
	return result
}

// All spells out what a function returned. The slice is good until the next call.
func (f *Frame) All(result lua.LValue) []lua.LValue {
	s := f.state
	if signal, isSignal := result.(*Signal); isSignal || result == nil {
		if signal == several {
			return s.results
		}
		return nil
	}
	s.results = append(s.results[:0], result)
	return s.results
}

// Leave is what a function returns to leave the running Lua at once, as [Unwind] does. It spares
// the panic if every running function is about to return anyway.
func (f *Frame) Leave() lua.LValue {
	for call := f; call.from != nil && call.from.Returns; call = call.caller {
		if call.caller.caller == f.state.base {
			return nil
		}
	}
	Unwind()
	return nil
}

// Charge counts work done in Go against the turn's steps, and fails once they or the memory run
// out. A step is worth about 10 ns.
func (f *Frame) Charge(steps int) { f.state.Charge(steps) }

// Pay is [Frame.Charge] for compiled Lua, which must say where it is.
func (f *Frame) Pay(steps int, site *Site) {
	f.state.fuel -= steps
	if f.state.fuel < 0 {
		f.refuelAt(site)
	}
}

func (f *Frame) refuelAt(site *Site) { f.At(site).state.refuel() }

// Fail raises an error at the innermost line of the user's own. The hint may be "".
func (f *Frame) Fail(hint, format string, args ...any) { FailHint(f.thread, hint, format, args...) }

// Check raises err as [Raise] does, unless it is nil.
func (f *Frame) Check(err error) {
	if err != nil {
		Raise(f.thread, err)
	}
}
