package sandbox

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/limit"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/text/fault"
)

// Options connect a [State] to its host. Every field may be left zero.
type Options struct {
	Limits limit.Set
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
}

// State is one Lua world. It must be used by one goroutine at a time.
type State struct {
	budget
	// top is the innermost running frame, and base the outermost on L.
	top, base *Frame
	results   []lua.LValue
	guard     guard
	pool      pool

	L       *lua.LState
	options Options
	limits  limit.Set
	globals *lua.LTable
	// scope is the globals last given to LoadIn.
	scope           *lua.LTable
	strings, lists  *lua.LTable
	stringMetatable *lua.LTable
	// tag is the Env of the chunks that this state loads.
	tag *Callable

	// held passes values between two helpers, and miss is the last named field that a table lacked.
	held [2]lua.LValue
	miss miss

	// protected is set while gopher-lua is running on the top frame's thread.
	protected  bool
	body       func()
	trampoline *lua.LFunction
	// spareThreads holds the base frames of threads that wait for the next call of OnSpareThread.
	spareThreads []*Frame

	compiler       Compiler
	frozenUpvalues map[*lua.Upvalue]bool
	// frozenValues holds the value of each variable that a frozen function has captured.
	frozenValues map[*syntax.Variable]lua.LValue
	// uses remembers what useOf has found out.
	uses map[*syntax.Variable]variableUse
}

const (
	// spareFrames lets the deepest allowed call still reach the sandbox's own functions.
	spareFrames       = 3
	registersPerFrame = 256
)

// NewState returns a state that holds only the safe parts of Lua's standard library.
func NewState(o Options) *State {
	s := &State{options: o, limits: o.Limits.WithDefaults(), uses: map[*syntax.Variable]variableUse{}}
	s.L = lua.NewState(lua.Options{
		SkipOpenLibs:     true,
		CallStackSize:    s.limits.CallDepth + spareFrames,
		RegistrySize:     registersPerFrame,
		RegistryGrowStep: 16 * registersPerFrame,
		RegistryMaxSize:  s.limits.CallDepth*registersPerFrame + 4*mostValues,
	})
	s.L.G.Registry.Metatable = stateLink{state: s}
	s.globals = s.L.G.Global
	s.base = s.newBase(s.L)
	s.top = s.base
	s.tag = newCallable(nil)
	s.tag.owner = s
	s.trampoline = s.L.NewFunction(func(L *lua.LState) int {
		L.Panic = throw
		s.body()
		return 0
	})
	s.openLibraries()
	s.ResetSteps()
	return s
}

func (s *State) newBase(thread *lua.LState) *Frame {
	thread.Panic = throw
	return &Frame{state: s, thread: thread}
}

// hidden makes a Go value fit where gopher-lua wants a Lua one. Scripts never see such values.
type hidden struct{}

func (hidden) String() string       { return "userdata" }
func (hidden) Type() lua.LValueType { return lua.LTUserData }

// stateLink leads from any thread to its State, so that all states can share library functions.
type stateLink struct {
	hidden
	state *State
}

func stateOf(L *lua.LState) *State { return L.G.Registry.Metatable.(stateLink).state }

// Load returns the chunk as a function that runs in this state's globals.
func (s *State) Load(c *Chunk) *lua.LFunction { return s.load(c, s.globals) }

// LoadIn returns the chunk as a function whose globals are env. They stay writable after
// [State.Freeze]. Unless env has a metatable, names that it lacks are sought in the state's globals.
func (s *State) LoadIn(c *Chunk, env *lua.LTable) *lua.LFunction {
	if metatableOf(env) == nil {
		SetMetatable(env, lockedMetatable(s.globals))
	}
	s.scope = env
	return s.load(c, env)
}

func (s *State) load(c *Chunk, globals *lua.LTable) *lua.LFunction {
	function := &lua.LFunction{Env: &s.tag.tag, Proto: c.proto}
	for _, name := range c.proto.DbgUpvalues {
		upvalue := helpers[name]
		if name == globalsName {
			upvalue = newUpvalue(globals)
		}
		function.Upvalues = append(function.Upvalues, upvalue)
	}
	return function
}

func lockedMetatable(index lua.LValue) *lua.LTable {
	return library{{"__index", index}, {"__metatable", lua.LFalse}}.table()
}

// ErrUnwound reports that the running Lua was left by [Unwind].
var ErrUnwound = errors.New("the script was stopped")

// A StackTrace that is not empty stops gopher-lua from building one.
const noTrace = "-"

var unwinding = &lua.ApiError{Object: lua.LNil, StackTrace: noTrace, Cause: ErrUnwound}

// Unwind leaves the running Lua at once. The enclosing Enter, Protect or OnSpareThread returns
// [ErrUnwound].
func Unwind() { panic(unwinding) }

// Enter runs body, which calls Lua through its frame, and must be the outermost entry into the
// state. It returns nil, [ErrUnwound] or a *fault.Error, and the state stays usable. It does not
// reset the steps. Tables and closures that compiled Lua makes meanwhile come from the pool.
func (s *State) Enter(body func(f *Frame)) (err error) {
	mark := s.UsePool(true)
	defer func() {
		s.top = s.base
		problem := recover()
		if problem != nil {
			err = errorOf(problem)
			s.pool.open = mark.open // The rest stays taken, as the host may still read it.
			return
		}
		s.Release(mark)
	}()
	s.top = s.base
	body(s.base)
	return nil
}

// Protect is [State.Enter] for a body that uses the stack of s.L. Nothing comes from the pool, and
// values that body leaves on the stack are dropped.
func (s *State) Protect(body func()) error { return s.protect(s.L, body) }

// OnSpareThread is Protect on a separate thread with a full budget of steps. It is safe while s.L
// is in the middle of a call, and may nest.
func (s *State) OnSpareThread(body func(L *lua.LState)) error {
	var base *Frame
	if last := len(s.spareThreads) - 1; last >= 0 {
		base, s.spareThreads = s.spareThreads[last], s.spareThreads[:last]
	} else {
		thread, _ := s.L.NewThread()
		base = s.newBase(thread)
	}
	waiting, top, mark := s.budget, s.top, s.UsePool(false)
	s.top = base
	s.ResetSteps()
	err := s.protect(base.thread, func() { body(base.thread) })
	s.budget, s.top = waiting, top
	s.Release(mark)
	s.spareThreads = append(s.spareThreads, base)
	return err
}

func (s *State) protect(L *lua.LState, body func()) error {
	top, protected := s.top, s.protected
	s.body, s.protected = body, true
	L.Push(s.trampoline)
	err := L.PCall(0, 0, nil)
	s.top, s.protected = top, protected
	if err == nil {
		return nil
	}
	return errorOf(err)
}

// errorOf returns the error that a panic carried.
func errorOf(problem any) error {
	caught, isLua := problem.(*lua.ApiError)
	if isLua && caught.Cause != nil {
		return caught.Cause
	}
	if isLua {
		problem = caught.Object
	}
	return &fault.Error{
		Message: fmt.Sprint("internal error: ", problem),
		Hint:    "This is a fault in Houserules, not in the script.",
	}
}
