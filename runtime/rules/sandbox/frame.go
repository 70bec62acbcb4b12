package sandbox

import (
	lua "github.com/yuin/gopher-lua"
)

// FrameSlots is how many values a [Frame] holds in place.
const FrameSlots = 256

// Frame is one running call of a function that is written in Go or compiled to it. The function
// reads its arguments from the frame, and calls other functions through it. A frame is reused, so
// nothing may keep one after its function has returned.
type Frame struct {
	state  *State
	thread *lua.LState
	next   *Frame
	callee *Callable
	count  int
	// spill holds all the arguments if there are more than FrameSlots.
	spill []lua.LValue
	Slots [FrameSlots]lua.LValue
}

// Callable is a function that runs as Go.
type Callable struct {
	// Name is what messages call the function, such as "game.deck" or "pile:add".
	Name string
	// Run returns the function's one result, Go's nil for no result, or what [Frame.Results] gave.
	Run func(f *Frame) lua.LValue
	// Hint, if set, says what to write in place of a wrong argument, or returns "".
	Hint func(f *Frame, index int, wanted string) string

	hidden
	function lua.LFunction
	// tag is the function's Env, which leads back to the Callable.
	tag lua.LTable
}

// Function returns the callable as a Lua value, which any state may call.
func (c *Callable) Function() *lua.LFunction {
	c.tag.Metatable = c
	c.function = lua.LFunction{IsG: true, GFunction: callFromInterpreter, Env: &c.tag}
	return &c.function
}

// NewFunction returns a Lua function that runs Go.
func NewFunction(name string, run func(f *Frame) lua.LValue) *lua.LFunction {
	callable := &Callable{Name: name, Run: run}
	return callable.Function()
}

// callableOf returns the Go form of a function, or nil if only the interpreter can run it.
func callableOf(function *lua.LFunction) *Callable {
	callable, _ := function.Env.Metatable.(*Callable)
	return callable
}

// callFromInterpreter is the gopher-lua side of every Callable.
func callFromInterpreter(L *lua.LState) int {
	s := stateOf(L)
	outer := s.top
	f := outer.nextFrame()
	f.callee = L.Get(lua.EnvironIndex).(*lua.LTable).Metatable.(*Callable)
	f.count = L.GetTop()
	f.spill = nil
	for i := range min(f.count, FrameSlots) {
		f.Slots[i] = L.Get(i + 1)
	}
	if f.count > FrameSlots {
		for i := range f.count {
			f.spill = append(f.spill, L.Get(i+1))
		}
	}
	s.top = f
	results := s.all(f.callee.Run(f))
	s.top = outer
	for _, result := range results {
		L.Push(result)
	}
	return len(results)
}

// FrameOf returns the frame through which Go that gopher-lua has called can call Lua.
func FrameOf(L *lua.LState) *Frame { return stateOf(L).top }

func (f *Frame) nextFrame() *Frame {
	if f.next == nil {
		f.next = &Frame{state: f.state, thread: f.thread}
	}
	return f.next
}

// several is the result of a function whose results are in [State.results].
type several struct{ hidden }

// Results is what a function returns to give any number of results.
func (f *Frame) Results(values ...lua.LValue) lua.LValue {
	f.state.results = append(f.state.results[:0], values...)
	return several{}
}

// Leave is what a function returns to leave the running Lua at once, as [Unwind] does.
func (f *Frame) Leave() lua.LValue {
	f.state.Leave(f.thread)
	return nil
}

// all spells out what a function returned. The slice is good until the next call.
func (s *State) all(result lua.LValue) []lua.LValue {
	switch result.(type) {
	case nil:
		return nil
	case several:
		return s.results
	}
	s.results = append(s.results[:0], result)
	return s.results
}

// Call calls a function and returns its first result, or Lua's nil if it gives none.
func (f *Frame) Call(function lua.LValue, args ...lua.LValue) lua.LValue {
	return call(f.thread, function, args...)
}

// CallAll calls a function and returns all of its results, which are good until the next call.
func (f *Frame) CallAll(function lua.LValue, args ...lua.LValue) []lua.LValue {
	return f.state.all(f.Forward(function, args...))
}

// Forward calls a function whose results the running function is about to return as its own.
func (f *Frame) Forward(function lua.LValue, args ...lua.LValue) lua.LValue {
	L := f.thread
	base := L.GetTop()
	L.Push(function)
	for _, arg := range args {
		L.Push(arg)
	}
	L.Call(len(args), lua.MultRet)
	results := f.state.results[:0]
	for index := base + 1; index <= L.GetTop(); index++ {
		results = append(results, L.Get(index))
	}
	L.SetTop(base)
	f.state.results = results
	return several{}
}

// Charge counts work done in Go against the turn's steps, and fails once they or the memory run
// out. A step is worth about 10 ns.
func (f *Frame) Charge(steps int) { f.state.charge(f.thread, steps) }

// Charge is [Frame.Charge] for code that has no frame at hand.
func (s *State) Charge(steps int) { s.top.Charge(steps) }

// Fail raises an error at the innermost line of the user's own. The hint may be "".
func (f *Frame) Fail(hint, format string, args ...any) { FailHint(f.thread, hint, format, args...) }

// Check raises err as [Raise] does, unless it is nil.
func (f *Frame) Check(err error) {
	if err != nil {
		Raise(f.thread, err)
	}
}

// Thread returns the gopher-lua thread. The frame's arguments are not on its stack.
func (f *Frame) Thread() *lua.LState { return f.thread }

// Enter is [State.Protect] for a body that calls Lua through a frame.
func (s *State) Enter(body func(f *Frame)) error {
	s.entered = body
	return s.protect(s.L, s.enter)
}

// NewList returns an empty list with room for some items. While a step of the rules runs, the
// list is taken from a pool, and must not be kept beyond the step unless [State.FreezeTable] seals it.
func (s *State) NewList(room int) *lua.LTable { return s.L.CreateTable(room, 0) }
