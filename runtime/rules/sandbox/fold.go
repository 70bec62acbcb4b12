package sandbox

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// folder copies one function's code, with what is frozen turned into constants.
type folder struct {
	*specialiser
	source, result *lua.FunctionProto
	env            *lua.LTable
	// known holds the value of each frozen upvalue, and nil for the others.
	known []lua.LValue
	// upvalues holds the new number of each upvalue that is not known.
	upvalues []int

	pool    constantPool
	code    []instruction
	sites   []*site
	summary *summary
	// constants holds the value of each expression that was folded.
	constants map[ast.PositionHolder]lua.LValue
}

// tooLongToFold reports whether the jumps or constants of a copy might overflow.
func tooLongToFold(proto *lua.FunctionProto) bool {
	return len(proto.Code) > largestBx/8 || slices.ContainsFunc(proto.FunctionPrototypes, tooLongToFold)
}

// fold returns a copy of source that has no use for the known upvalues, and numbers the others anew.
func (p *specialiser) fold(source *lua.FunctionProto, env *lua.LTable, known []lua.LValue) *lua.FunctionProto {
	result, from := *source, originOf(source)
	result.Constants, result.FunctionPrototypes, result.DbgUpvalues = slices.Clone(source.Constants), nil, nil
	f := &folder{
		specialiser: p, source: source, result: &result, env: env, known: known,
		pool: constantPool{proto: &result}, summary: &summary{}, constants: map[ast.PositionHolder]lua.LValue{},
	}
	for i, name := range source.DbgUpvalues {
		f.upvalues = append(f.upvalues, len(result.DbgUpvalues))
		if known[i] == nil {
			result.DbgUpvalues = append(result.DbgUpvalues, name)
		}
	}
	result.NumUpvalues = uint8(len(result.DbgUpvalues))

	moved := make([]int, len(source.Code))
	for pc, code := range instructions(source) {
		moved[pc] = len(f.code)
		f.translate(pc, code, from.sites[pc])
	}
	for pc, code := range instructions(source) {
		if code.jumps() {
			f.code[moved[pc]] = code.withDistance(moved[pc+1+code.distance()] - moved[pc] - 1)
		}
	}
	f.finish(from.chunk)
	p.folded, p.summaries[&result] = append(p.folded, &result), f.summary
	return &result
}

func (f *folder) emit(code instruction, at *site) {
	f.code, f.sites = append(f.code, code), append(f.sites, at)
}

func (f *folder) load(register int, value lua.LValue, at *site) {
	f.constants[at.node] = value
	f.emit(encodeBx(lua.OP_LOADK, register, f.pool.index(value)), at)
}

// lastLoad returns the last instruction if all that it does is load operand as a constant.
// No jump can land after it, since it is the whole of that expression.
func (f *folder) lastLoad(operand ast.Expr) (instruction, bool) {
	last := len(f.code) - 1
	return f.code[last], operand != nil && f.code[last].op() == lua.OP_LOADK && f.sites[last].node == operand
}

func (f *folder) dropLast() { f.code, f.sites = f.code[:len(f.code)-1], f.sites[:len(f.sites)-1] }

func (f *folder) translate(pc int, code instruction, at *site) {
	done := false
	switch code.op() {
	case lua.OP_MOVEN: // finish joins moves again.
		code = encode(lua.OP_MOVE, code.a(), code.b(), 0)
	case lua.OP_GETUPVAL, lua.OP_SETUPVAL: // Freeze has left no SETUPVAL of a known upvalue.
		if done = f.known[code.b()] != nil; done {
			f.load(code.a(), f.known[code.b()], at)
		}
		code = encode(code.op(), code.a(), f.upvalues[code.b()], 0)
	case lua.OP_GETGLOBAL:
		if value := f.frozenField(f.env, f.source.Constants[code.bx()]); value != nil {
			f.load(code.a(), value, at)
			done = true
		}
	case lua.OP_GETTABLEKS:
		done = f.foldField(code, at)
	case lua.OP_LEN:
		done = f.foldLength(code, at)
	case lua.OP_LOADNIL:
		if is[*ast.NilExpr](at.node) && code.a() == code.b() { // So that foldOperand can take it.
			code = encodeBx(lua.OP_LOADK, code.a(), f.pool.index(lua.LNil))
		}
	case lua.OP_SELF:
		done = f.foldMethod(code, at)
	case lua.OP_CLOSURE:
		f.foldClosure(code, captures(f.source, pc), at)
		done = true
	case lua.OP_CALL, lua.OP_TAILCALL:
		f.noteCall(at)
	case lua.OP_EQ:
		code = f.foldOperand(code, at)
		f.checkEquality(code, at)
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_LT, lua.OP_LE:
		code = f.foldOperand(code, at)
	}
	if !done {
		f.emit(code, at)
	}
}

// frozenField returns object[key] if it is not nil and can never change. Otherwise it returns Go's nil.
func (f *folder) frozenField(object, key lua.LValue) lua.LValue {
	if f.isFixed(object) {
		// A method read with "." is a mistake, and explaining it takes the lookup.
		if value := f.frozenField(metamethod(object, "__index"), key); !is[*lua.LFunction](value) {
			return value
		}
	}
	for range lua.MaxTableGetLoop {
		table, ok := object.(*lua.LTable)
		if !ok || !f.loaded[table] {
			break
		}
		if value := table.RawGet(key); value != lua.LNil {
			return value
		}
		object = metamethod(table, "__index")
	}
	return nil
}

func (f *folder) isFixed(value lua.LValue) bool {
	data, ok := value.(*lua.LUserData)
	return ok && f.options.Fixed != nil && f.options.Fixed(data)
}

// foldLength calls the __len of a fixed userdata directly.
func (f *folder) foldLength(code instruction, at *site) bool {
	operand, _ := operands(at.node)
	load, ok := f.lastLoad(operand)
	if !ok || load.a() != code.a() || !f.isFixed(f.result.Constants[load.bx()]) {
		return false
	}
	length, ok := metamethod(f.result.Constants[load.bx()], "__len").(*lua.LFunction)
	if ok {
		f.dropLast()
		f.emit(encodeBx(lua.OP_LOADK, code.a(), f.pool.index(length)), at)
		f.emit(encodeBx(lua.OP_LOADK, code.a()+1, load.bx()), at)
		f.emit(encode(lua.OP_CALL, code.a(), 2, 2), at) // One argument, one result.
	}
	return ok
}

func (f *folder) foldField(code instruction, at *site) bool {
	object, _ := operands(at.node)
	load, ok := f.lastLoad(object)
	if !ok || code.c()&constantBit == 0 {
		return false
	}
	value := f.frozenField(f.result.Constants[load.bx()], f.result.Constants[code.c()&^constantBit])
	if value != nil {
		f.dropLast()
		f.load(code.a(), value, at)
	}
	return value != nil
}

// foldOperand lets an operator read a constant in place.
func (f *folder) foldOperand(code instruction, at *site) instruction {
	left, right := operands(at.node)
	load, ok := f.lastLoad(right)
	if !ok {
		load, ok = f.lastLoad(left)
	}
	switch {
	case !ok || load.bx() >= constantBit:
		return code
	case code.b() == load.a():
		code = encode(code.op(), code.a(), load.bx()|constantBit, code.c())
	default:
		code = encode(code.op(), code.a(), code.b(), load.bx()|constantBit)
	}
	f.dropLast()
	return code
}

// foldMethod replaces a SELF, which puts the method in A and the receiver after it.
func (f *folder) foldMethod(code instruction, at *site) bool {
	call := at.node.(*ast.FuncCallExpr)
	method := f.method(call.Method)
	if method == nil {
		return false
	}
	loadMethod := encodeBx(lua.OP_LOADK, code.a(), f.pool.index(method))
	moveReceiver := encode(lua.OP_MOVE, code.a()+1, code.b(), 0)
	if load, ok := f.lastLoad(call.Receiver); ok {
		f.dropLast()
		moveReceiver = encodeBx(lua.OP_LOADK, code.a()+1, load.bx())
	} else if code.b() == code.a() {
		loadMethod, moveReceiver = moveReceiver, loadMethod // The receiver must leave A first.
	}
	f.emit(loadMethod, at)
	f.emit(moveReceiver, at)
	return true
}

func (f *folder) foldClosure(code instruction, words []uint32, at *site) {
	source := f.source.FunctionPrototypes[code.bx()]
	known := make([]lua.LValue, len(words))
	var kept []instruction
	for i, word := range words {
		switch capture := instruction(word); {
		case capture.op() != lua.OP_GETUPVAL:
			kept = append(kept, capture)
		case f.known[capture.b()] == nil:
			kept = append(kept, encode(lua.OP_GETUPVAL, 0, f.upvalues[capture.b()], 0))
		default:
			known[i] = f.known[capture.b()]
		}
	}
	inner := f.fold(source, f.env, known)
	if len(kept) == 0 && f.onlyCalls(at.passedTo) {
		f.load(code.a(), &lua.LFunction{Env: f.env, Proto: inner}, at)
		return
	}
	f.emit(encodeBx(lua.OP_CLOSURE, code.a(), len(f.result.FunctionPrototypes)), at)
	f.result.FunctionPrototypes = append(f.result.FunctionPrototypes, inner)
	for _, capture := range kept {
		f.emit(capture, at)
	}
}

// onlyCalls reports whether a call can never show that it got the same closure twice.
func (f *folder) onlyCalls(call *ast.FuncCallExpr) bool {
	return call != nil && (f.method(call.Method) != nil || listLibrary.has(f.constants[call.Func]))
}

func (f *folder) noteCall(at *site) {
	if at.internal {
		return
	}
	call := at.node.(*ast.FuncCallExpr)
	callee, _ := f.constants[call.Func].(*lua.LFunction)
	if call.Func == nil {
		callee = f.method(call.Method)
	}
	if callee == nil || callee.IsG && callee.Env != ownFunctions {
		f.summary.mustCount = true
	} else if !callee.IsG {
		f.summary.callees = append(f.summary.callees, callee)
	}
}

// finish stores the code in the result, with each run of moves joined in one dispatch.
func (f *folder) finish(chunk *Chunk) {
	result := f.result
	result.Code, result.DbgSourcePositions = make([]uint32, len(f.code)), make([]int, len(f.code))
	for pc, code := range f.code {
		result.Code[pc], result.DbgSourcePositions[pc] = uint32(code), f.sites[pc].line
	}
	run := 0
	for pc, code := range instructions(result) {
		if code.op() != lua.OP_MOVE || run == largestBC {
			run = 0
		} else if run++; run > 1 {
			first := f.code[pc-run+1]
			result.Code[pc-run+1] = uint32(encode(lua.OP_MOVEN, first.a(), first.b(), run-1))
		}
	}
	result.Constants = append(result.Constants, &origin{chunk: chunk, sites: f.sites, folded: true})
}
