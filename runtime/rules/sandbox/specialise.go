package sandbox

import (
	"context"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Specialise makes the functions that [State.Freeze] reached faster, without changing
// their results. It turns frozen upvalues, globals and fields into constants, calls the
// host's methods without looking them up, stops counting the steps of small functions that
// cannot recurse, and remembers the results of those that read only fields of userdata.
// No Lua may be running. Afterwards the host must not change a frozen table, nor any value
// already in the __index table of a userdata.
func (s *State) Specialise() {
	p := &specialiser{State: s, methods: map[string]*lua.LFunction{}, summaries: map[*lua.FunctionProto]*summary{}}
	for _, function := range s.loadedFunctions {
		if originOf(function.Proto).folded || tooLongToFold(function.Proto) {
			continue
		}
		known := make([]lua.LValue, len(function.Upvalues))
		for i, upvalue := range function.Upvalues {
			known[i] = upvalue.Value()
		}
		function.Proto = p.fold(function.Proto, function.Env, known)
	}
	p.keepCountsOfMetamethods()
	for _, proto := range p.folded {
		p.dropCount(proto)
	}
	for _, function := range s.loadedFunctions {
		memoise(function) // One that still counts its steps calls an impure function to do so.
	}
	s.loadedFunctions, s.specialised = nil, true
}

type specialiser struct {
	*State
	methods   map[string]*lua.LFunction
	folded    []*lua.FunctionProto
	summaries map[*lua.FunctionProto]*summary
}

// summary says what a folded function calls.
type summary struct {
	callees []*lua.LFunction
	// mustCount is set if the function may be part of a cycle that nothing else counts.
	mustCount bool
	visiting  bool
	settled   bool
	// freeSteps is what a call costs without being charged.
	freeSteps int
}

// mostFreeSteps bounds the work that a call may do uncounted. The call itself is paid for
// by the caller, so this multiplies the time that the limit on steps allows by about ten at most.
const mostFreeSteps = 150

// dropCount removes a function's count on entry if that is safe, and returns its summary.
func (p *specialiser) dropCount(proto *lua.FunctionProto) *summary {
	this := p.summaries[proto]
	if this == nil || this.visiting || this.settled {
		return this
	}
	const countLength = 2 // LOADK, CALL
	source := originOf(proto)
	steps := source.sites[countLength-1].steps
	this.visiting = true
	for _, callee := range this.callees {
		if called := p.dropCount(callee.Proto); called == nil || called.visiting {
			this.mustCount = true
		} else {
			steps += called.freeSteps
		}
	}
	this.visiting, this.settled = false, true
	if !this.mustCount && steps <= mostFreeSteps {
		this.freeSteps = steps
		proto.Code, proto.DbgSourcePositions = proto.Code[countLength:], proto.DbgSourcePositions[countLength:]
		source.sites = source.sites[countLength:]
	}
	return this
}

// keepCountsOfMetamethods allows for recursion that shows no call, as through __index.
func (p *specialiser) keepCountsOfMetamethods() {
	for table := range p.frozen {
		for key, value := range entries(table) {
			name, _ := key.(lua.LString)
			if function, ok := value.(*lua.LFunction); ok && strings.HasPrefix(string(name), "__") && p.summaries[function.Proto] != nil {
				p.summaries[function.Proto].mustCount = true
			}
		}
	}
}

// watchMetatable makes up for dropped counts when a script uses a metatable that
// Specialise has not seen: from then on the thread pays for each instruction of a callback.
func (s *State) watchMetatable(L *lua.LState, metatable lua.LValue) {
	if s.specialised && metatable != lua.LNil && !s.loaded[metatable] && L.Context() == nil {
		L.SetContext(instructionCounter{context.Background(), L})
	}
}

// instructionCounter relies on gopher-lua asking for Done before each instruction.
type instructionCounter struct {
	context.Context
	L *lua.LState
}

func (c instructionCounter) Done() <-chan struct{} {
	Charge(c.L, 1)
	return nil
}

// method returns a function that stands for any call "receiver:name(...)", or nil.
func (p *specialiser) method(name string) *lua.LFunction {
	function, found := p.methods[name]
	if found || name == "" || p.options.Method == nil {
		return function
	}
	if own := p.options.Method(name); own != nil {
		s, direct := p.State, own.GFunction
		function = goFunction(func(L *lua.LState) int {
			s.charge(L, fieldSteps) // The method may call back a function that counts nothing.
			if is[*lua.LUserData](L.Get(1)) {
				return direct(L)
			}
			return callOwnMethod(L, name)
		})
	}
	p.methods[name] = function
	return function
}

// callOwnMethod is "receiver:name(...)" on a value that is not the host's.
func callOwnMethod(L *lua.LState, name string) int {
	receiver := L.Get(1)
	if !is[*lua.LTable](receiver) && !is[lua.LString](receiver) {
		caller, _ := innermost(L)
		source, _ := operands(caller.site().node)
		raise(L, caller.indexError(source, receiver, lua.LString(name)), 0)
	}
	method := L.GetField(receiver, name)
	if !is[*lua.LFunction](method) && metamethod(method, "__call") == lua.LNil {
		caller, _ := innermost(L)
		raise(L, caller.callError(method, receiver), 0)
	}
	L.Insert(method, 1)
	L.Call(L.GetTop()-1, lua.MultRet)
	return L.GetTop()
}
