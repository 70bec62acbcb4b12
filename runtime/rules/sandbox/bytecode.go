package sandbox

import (
	"iter"
	"reflect"

	lua "github.com/yuin/gopher-lua"
)

// This file holds all that the package knows of gopher-lua's unexported layout.

// instruction is a word of bytecode: 6 bits of operation, 8 of A, 9 of C and 9 of B.
// Bx spans C and B.
type instruction uint32

const (
	largestA  = 1<<8 - 1
	largestBC = 1<<9 - 1
	largestBx = 1<<18 - 1
	// constantBit marks a B or C operand as the index of a constant, not of a register.
	constantBit = 1 << 8
)

func (i instruction) op() int { return int(i >> 26) }
func (i instruction) a() int  { return int(i>>18) & largestA }
func (i instruction) b() int  { return int(i) & largestBC }
func (i instruction) c() int  { return int(i>>9) & largestBC }
func (i instruction) bx() int { return int(i) & largestBx }

// jumps reports whether Bx holds a distance from the next instruction.
func (i instruction) jumps() bool {
	return i.op() == lua.OP_JMP || i.op() == lua.OP_FORPREP || i.op() == lua.OP_FORLOOP
}

func (i instruction) distance() int { return i.bx() - largestBx/2 }

func (i instruction) withDistance(distance int) instruction {
	return encodeBx(i.op(), i.a(), distance+largestBx/2)
}

func encode(op, a, b, c int) instruction { return encodeBx(op, a, c<<9|b) }
func encodeBx(op, a, bx int) instruction { return instruction(op<<26 | a<<18 | bx) }

// instructions yields a function's code, less the words after each CLOSURE that list its captures.
func instructions(proto *lua.FunctionProto) iter.Seq2[int, instruction] {
	return func(yield func(int, instruction) bool) {
		for pc := 0; pc < len(proto.Code); pc++ {
			code := instruction(proto.Code[pc])
			if !yield(pc, code) {
				return
			}
			pc += len(captures(proto, pc))
		}
	}
}

// captures returns the words that follow the instruction at pc if it is a CLOSURE: a MOVE
// for each register that it captures, and a GETUPVAL for each upvalue that it passes on.
func captures(proto *lua.FunctionProto, pc int) []uint32 {
	code := instruction(proto.Code[pc])
	if code.op() != lua.OP_CLOSURE {
		return nil
	}
	return proto.Code[pc+1:][:proto.FunctionPrototypes[code.bx()].NumUpvalues]
}

// constantPool adds constants to a function, each only once.
type constantPool struct {
	proto *lua.FunctionProto
	added map[lua.LValue]int
}

func (p *constantPool) index(value lua.LValue) int {
	index, found := p.added[value]
	if !found {
		if p.added == nil {
			p.added = map[lua.LValue]int{}
		}
		index = len(p.proto.Constants)
		p.added[value], p.proto.Constants = index, append(p.proto.Constants, value)
	}
	return index
}

func fieldOf(structure reflect.Type, name string) int {
	field, _ := structure.FieldByName(name)
	return field.Index[0]
}

func tableField(name string) int { return fieldOf(reflect.TypeFor[lua.LTable](), name) }

var (
	arrayField, keysField     = tableField("array"), tableField("keys")
	dictField, stringMapField = tableField("dict"), tableField("strdict")
)

// listSlots returns the length of a table's dense part, trailing nils included.
func listSlots(t *lua.LTable) int { return reflect.ValueOf(t).Elem().Field(arrayField).Len() }

// countKeys counts the keys outside the dense part. gopher-lua never forgets those set to nil.
func countKeys(t *lua.LTable) (live, cleared int) {
	table := reflect.ValueOf(t).Elem()
	live = table.Field(dictField).Len() + table.Field(stringMapField).Len()
	return live, table.Field(keysField).Len() - live
}

// startSmall gives a table that has never held a key room for a few items or names. Left
// alone, gopher-lua would take room for 32 at the first write.
func startSmall(L *lua.LState, t *lua.LTable, items, names int) {
	table := reflect.ValueOf(t).Elem()
	if table.Field(keysField).IsNil() && table.Field(arrayField).IsNil() && table.Field(stringMapField).IsNil() {
		metatable := t.Metatable
		*t = *L.CreateTable(items, names)
		t.Metatable = metatable
	}
}

// frame is a running call of a compiled function.
type frame struct {
	*origin
	L        *lua.LState
	debug    *lua.Debug
	function *lua.LFunction
	pc       int
}

// frames yields the running calls of compiled functions, innermost first.
func frames(L *lua.LState) iter.Seq[frame] {
	return func(yield func(frame) bool) {
		for level := 0; ; level++ {
			debug, found := L.GetStack(level)
			if !found {
				return
			}
			function := functionOf(L, debug)
			if function.IsG {
				continue
			}
			call := reflect.ValueOf(debug).Elem().Field(0).Elem()
			level += int(call.FieldByName("TailCall").Int())
			pc := max(int(call.FieldByName("Pc").Int())-1, 0)
			if source := originOf(function.Proto); source != nil && !yield(frame{source, L, debug, function, pc}) {
				return
			}
		}
	}
}

// returnsToHost reports whether the running Go function was called by the outermost Lua function
// of a Protect, which will do nothing more but return.
func returnsToHost(L *lua.LState) bool {
	// GetStack would allocate.
	running := reflect.ValueOf(L).Elem().Field(currentFrameField).Elem()
	caller := running.Field(parentField).Elem()
	if !caller.IsValid() {
		return false
	}
	trampoline, proto := caller.Field(parentField).Elem(), caller.Field(functionField).Elem().Field(protoField).Elem()
	if !trampoline.IsValid() || !trampoline.Field(parentField).IsNil() || !proto.IsValid() {
		return false
	}
	for pc := int(caller.Field(pcField).Int()); ; {
		next := instruction(proto.Field(codeField).Index(pc).Uint())
		if next.op() != lua.OP_JMP || next.distance() < 0 {
			return next == encode(lua.OP_RETURN, next.a(), 1, 0)
		}
		pc += 1 + next.distance()
	}
}

var (
	frameType         = reflect.TypeFor[lua.Debug]().Field(0).Type.Elem()
	currentFrameField = fieldOf(reflect.TypeFor[lua.LState](), "currentFrame")
	protoField        = fieldOf(reflect.TypeFor[lua.LFunction](), "Proto")
	codeField         = fieldOf(reflect.TypeFor[lua.FunctionProto](), "Code")

	parentField, functionField, pcField = fieldOf(frameType, "Parent"), fieldOf(frameType, "Fn"), fieldOf(frameType, "Pc")
)

func functionOf(L *lua.LState, call *lua.Debug) *lua.LFunction {
	function, _ := L.GetInfo("f", call, lua.LNil)
	return function.(*lua.LFunction)
}

// innermost returns the innermost of [frames].
func innermost(L *lua.LState) (frame, bool) {
	for call := range frames(L) {
		return call, true
	}
	return frame{}, false
}

func (f frame) site() *site             { return f.sites[f.pc] }
func (f frame) code(pc int) instruction { return instruction(f.function.Proto.Code[pc]) }

// operand returns the register or constant that a B or C operand names.
func (f frame) operand(index int) lua.LValue {
	if index&constantBit != 0 {
		return f.function.Proto.Constants[index&^constantBit]
	}
	if _, value := f.L.GetLocal(f.debug, index+1); value != nil {
		return value
	}
	return lua.LNil
}
