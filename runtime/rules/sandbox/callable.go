package sandbox

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Code is a function's behaviour in Go: a binding, or Lua that a [Compiler] has translated.
type Code struct {
	// Run returns the function's one result, Go's nil for no result, or what [Frame.Results] gave.
	Run func(f *Frame) lua.LValue

	// Site is the definition of compiled Lua, and nil for a binding.
	Site *Site
	// Price, Params and Variadic are for [Frame.Begin].
	Price, Params int
	Variadic      bool
	// Body is Run, except that it hands a tail call back in place of making it.
	Body func(f *Frame) lua.LValue

	// Name is what messages call a binding, such as "game.deck" or "pile:add".
	Name string
	// Hint says what to write in place of a wrong argument, or returns "". The functions that have
	// one are the host's API, which scripts are expected to call rather than to test or compare.
	Hint func(f *Frame, index int, wanted string) string
	// Leaves is set if the binding always returns [Frame.Leave].
	Leaves bool
	// Get, if set, is a quicker way to a method's one result when it has no arguments. It cannot
	// fail or cost steps, and returns Go's nil if the call must be made after all.
	Get func(receiver *lua.LUserData) lua.LValue
	// With is the same for a method that is given one argument.
	With func(receiver *lua.LUserData, argument lua.LValue) lua.LValue
	// Unary or Binary is set if all that the binding does with so many numbers is to return this.
	Unary  func(x float64) float64
	Binary func(x, y float64) float64
}

// Callable is a Lua function that runs as Go.
type Callable struct {
	hidden
	*Code
	// Captured holds the values, and the cells, that a closure has taken from around it.
	Captured []lua.LValue

	// owner is the state that loaded a function written in Lua, and proto is its bytecode.
	owner *State
	proto *lua.FunctionProto
	// tag is the function's Env. The rewritten code has no use for an Env, so it leads back here.
	tag      lua.LTable
	function lua.LFunction
}

// Function returns a new Lua function that runs the code. Any state may call a binding.
func (c *Code) Function() *lua.LFunction { return &newCallable(c).function }

// NewFunction returns a Lua function that runs Go.
func NewFunction(name string, run func(f *Frame) lua.LValue) *lua.LFunction {
	code := &Code{Name: name, Run: run}
	return code.Function()
}

func newCallable(code *Code) *Callable {
	c := &Callable{Code: code}
	c.tag.Metatable = c
	c.function = lua.LFunction{IsG: true, GFunction: callFromInterpreter, Env: &c.tag}
	return c
}

// Value returns the callable as a Lua value.
func (c *Callable) Value() *lua.LFunction { return &c.function }

// tagOf returns what a function's Env leads to, or nil. A closure that the interpreter has made
// has the tag of the function that made it.
func tagOf(function *lua.LFunction) *Callable {
	callable, _ := function.Env.Metatable.(*Callable)
	return callable
}

// BindingOf returns the code of a function that is written in Go, and nil for any other value.
func BindingOf(value lua.LValue) *Code {
	function, isFunction := value.(*lua.LFunction)
	if !isFunction || !function.IsG {
		return nil
	}
	if callable := tagOf(function); callable != nil && callable.Site == nil {
		return callable.Code
	}
	return nil
}

// Resolve returns the Go form of a function, compiling it at its first use. That of a function
// which cannot be compiled has the interpreter run it.
func (f *Frame) Resolve(function *lua.LFunction) *Callable {
	if !f.isCallable(function) {
		return &Callable{Code: interpreted(function)}
	}
	callable := tagOf(function)
	if callable.Code == nil {
		callable.Code = f.state.compile(function)
	}
	return callable
}

// isCallable reports whether a function's tag is its own, and may be used in this state.
func (f *Frame) isCallable(function *lua.LFunction) bool {
	callable := tagOf(function)
	return callable != nil && callable.proto == function.Proto && (function.IsG || callable.owner == f.state)
}

// interpreted returns code that has gopher-lua run a function.
func interpreted(function *lua.LFunction) *Code {
	return &Code{Run: func(f *Frame) lua.LValue { return f.interpret(function, f.Args()) }}
}

// fromInterpreter stands for the site of a call that gopher-lua made.
var fromInterpreter = &Site{}

// callFromInterpreter is gopher-lua's way into every Callable.
func callFromInterpreter(L *lua.LState) int {
	s := stateOf(L)
	outer := s.top
	f := outer.Next(fromInterpreter)
	count := L.GetTop()
	for i := range min(count, FrameSlots) {
		f.Slots[i] = L.Get(i + 1)
	}
	if count > FrameSlots {
		f.spill = f.spill[:0]
		for i := range count {
			f.spill = append(f.spill, L.Get(i+1))
		}
	}
	callee := L.Get(lua.EnvironIndex).(*lua.LTable).Metatable.(*Callable)
	results := f.All(f.Invoke(callee, count))
	s.top = f
	for _, result := range results {
		L.Push(result)
	}
	s.top = outer
	return len(results)
}

// interpret has gopher-lua call a function.
func (f *Frame) interpret(function *lua.LFunction, args []lua.LValue) lua.LValue {
	s, L := f.state, f.thread
	if !s.protected {
		return f.interpretProtected(function, slices.Clone(args)) // The copy keeps args off the heap.
	}
	base := L.GetTop()
	L.Push(function)
	for _, arg := range args {
		L.Push(arg)
	}
	L.Call(len(args), lua.MultRet)
	s.results = s.results[:0]
	for index := base + 1; index <= L.GetTop(); index++ {
		s.results = append(s.results, L.Get(index))
	}
	L.SetTop(base)
	if len(s.results) == 1 {
		return s.results[0]
	}
	return several
}

// interpretProtected is interpret for a thread on which gopher-lua is not yet running.
func (f *Frame) interpretProtected(function *lua.LFunction, args []lua.LValue) (result lua.LValue) {
	err := f.state.protect(f.thread, func() { result = f.interpret(function, args) })
	if err != nil {
		panic(&lua.ApiError{Object: lua.LNil, StackTrace: noTrace, Cause: err})
	}
	return result
}

// Cell holds a local of compiled Lua that is both assigned and captured.
type Cell struct {
	hidden
	Value  lua.LValue
	frozen bool
}

// Varargs holds the values of "..." in compiled Lua.
type Varargs struct {
	hidden
	Values []lua.LValue
}
