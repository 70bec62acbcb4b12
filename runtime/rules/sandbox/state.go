package sandbox

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/text/fault"
)

// Options connect a [State] to its host. Every field may be left zero.
type Options struct {
	Limits Limits
	// Print receives each line that a script prints.
	Print func(line string)
	// Random returns a uniform draw from [0, n). It backs math.random.
	Random func(L *lua.LState, n int) int
	// Require resolves and caches modules.
	Require func(L *lua.LState, name string) lua.LValue
	// Modules names the built-in modules, for the hint to a script that has not required one.
	Modules func() []string
	// Cover is called before each statement of a chunk compiled with Cover.
	Cover func(file string, line int)
	// Method returns, for the name of a method of the host's userdata, a Go function that
	// behaves as "receiver:name(...)" would for any userdata; otherwise nil.
	// [State.Specialise] calls it directly in place of the lookup.
	Method func(name string) *lua.LFunction
	// Fixed reports that a userdata will keep its metatable, and every value now in its
	// __index table. [State.Specialise] then reads those fields and __len in advance.
	Fixed func(data *lua.LUserData) bool
}

// State is one Lua world. It must be used by one goroutine at a time.
type State struct {
	L *lua.LState
	budget
	// interval is the number of steps between checks of the memory and the pace.
	interval int
	pace     pace
	guard    guard

	options Options
	limits  Limits
	globals *lua.LTable
	lists   *lua.LTable
	// hasScopes is set once some function has globals other than the state's.
	hasScopes bool

	// top is the innermost running frame, and base the outermost of L.
	top, base *Frame
	results   []lua.LValue
	entered   func(f *Frame)
	enter     func()

	body       func()
	trampoline *lua.LFunction
	// spareThreads wait for the next call of Aside.
	spareThreads []*Frame

	frozen map[*lua.LTable]*seal
	// loaded holds all that Freeze has reached, and loadedFunctions the Lua functions among it.
	loaded          map[lua.LValue]bool
	loadedFunctions []*lua.LFunction
	specialised     bool
}

const (
	// spareFrames lets the deepest allowed call still reach the sandbox's own functions.
	spareFrames       = 3
	registersPerFrame = 256
)

// NewState returns a state that holds only the safe parts of Lua's standard library.
func NewState(o Options) *State {
	s := &State{options: o, limits: o.Limits.withDefaults(), frozen: map[*lua.LTable]*seal{}, interval: stepsPerCheck}
	s.guard.reached = map[any]bool{}
	s.L = lua.NewState(lua.Options{
		SkipOpenLibs:     true,
		CallStackSize:    s.limits.CallDepth + spareFrames,
		RegistrySize:     registersPerFrame,
		RegistryGrowStep: 16 * registersPerFrame,
		RegistryMaxSize:  s.limits.CallDepth*registersPerFrame + 4*mostValues,
	})
	s.L.G.Registry.Metatable = stateLink{s}
	s.globals = s.L.G.Global
	s.base = &Frame{state: s, thread: s.L}
	s.top = s.base
	s.enter = func() { s.entered(s.base) }
	s.trampoline = goFunction(func(L *lua.LState) int {
		L.Panic = throw
		s.body()
		return 0
	})
	s.openLibraries()
	s.ResetSteps()
	return s
}

// hidden makes a Go value fit where gopher-lua wants a Lua one. Scripts never see such values.
type hidden struct{}

func (hidden) String() string       { return "userdata" }
func (hidden) Type() lua.LValueType { return lua.LTUserData }

// stateLink leads from any thread to its State, so that all states can share library functions.
type stateLink struct{ state *State }

func (stateLink) String() string       { return hidden{}.String() }
func (stateLink) Type() lua.LValueType { return hidden{}.Type() }

func stateOf(L *lua.LState) *State { return L.G.Registry.Metatable.(stateLink).state }

// ownFunctions is the Env of the Go functions that charge for any Lua that they call.
var ownFunctions = &lua.LTable{Metatable: lua.LNil}

func goFunction(body lua.LGFunction) *lua.LFunction {
	return &lua.LFunction{IsG: true, GFunction: body, Env: ownFunctions}
}

// Load returns the chunk as a function that runs in this state's globals.
func (s *State) Load(c *Chunk) *lua.LFunction {
	return &lua.LFunction{Env: s.globals, Proto: c.proto}
}

// LoadIn returns the chunk as a function whose globals are env. They stay writable after
// [State.Freeze]. Unless env has a metatable, names that it lacks are sought in the state's globals.
func (s *State) LoadIn(c *Chunk, env *lua.LTable) *lua.LFunction {
	s.hasScopes = true
	if env.Metatable == lua.LNil {
		env.Metatable = s.lockedMetatable(s.globals)
	}
	return &lua.LFunction{Env: env, Proto: c.proto}
}

func (s *State) lockedMetatable(index lua.LValue) *lua.LTable {
	metatable := s.L.CreateTable(0, 2)
	metatable.RawSetString("__index", index)
	metatable.RawSetString("__metatable", lua.LFalse)
	return metatable
}

// ErrUnwound reports that the running Lua was left by [Unwind].
var ErrUnwound = errors.New("the script was stopped")

// A StackTrace that is not empty stops gopher-lua from building one.
const noTrace = "-"

var unwinding = &lua.ApiError{Object: lua.LNil, StackTrace: noTrace, Cause: ErrUnwound}

// Unwind leaves the running Lua at once. The enclosing Protect or Aside returns [ErrUnwound].
func Unwind() { panic(unwinding) }

// Leave is [Unwind], but it spares the panic and returns if the Lua that called the running Go
// function is about to return nothing to the body of a Protect anyway.
func (s *State) Leave(L *lua.LState) {
	if L != s.L || !returnsToHost(L) {
		Unwind()
	}
}

// Protect runs body, which may call Lua on s.L, and must be the outermost entry on s.L.
// It returns nil, [ErrUnwound] or a *fault.Error, and the state stays usable. Values that
// body leaves on the stack are dropped. Protect does not reset the steps, and
// allocates nothing if the caller builds body once and keeps it.
func (s *State) Protect(body func()) error { return s.protect(s.L, body) }

// Aside is Protect on a separate thread with a full budget of steps. It is safe while s.L
// is in the middle of a call, and may nest.
func (s *State) Aside(body func(L *lua.LState)) error {
	var base *Frame
	if last := len(s.spareThreads) - 1; last >= 0 {
		base, s.spareThreads = s.spareThreads[last], s.spareThreads[:last]
	} else {
		thread, _ := s.L.NewThread()
		base = &Frame{state: s, thread: thread}
	}
	waiting, top, thread := s.budget, s.top, base.thread
	s.top = base
	s.ResetSteps()
	err := s.protect(thread, func() { body(thread) })
	s.budget, s.top = waiting, top
	s.Waited()
	s.spareThreads = append(s.spareThreads, base)
	return err
}

func (s *State) protect(L *lua.LState, body func()) error {
	s.body = body
	L.Push(s.trampoline)
	top := s.top
	err := L.PCall(0, 0, nil)
	s.top = top
	if err == nil {
		return nil
	}
	caught := err.(*lua.ApiError) //nolint:errorlint // PCall returns no other type, and errors.As allocates.
	if caught.Cause != nil {
		return caught.Cause
	}
	return &fault.Error{Message: "internal error: " + caught.Object.String(), Hint: "This is a fault in Houserules, not in the script."}
}
