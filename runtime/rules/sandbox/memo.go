package sandbox

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

const (
	// fewestMemoReads is how many field reads cost more than looking a result up.
	fewestMemoReads = 3
	mostMemoResults = 1 << 16
)

// memo remembers the results of a function of one or two userdata that reads only their
// stored fields, such as a rule that says whether two cards match.
type memo struct {
	compute *lua.LFunction
	// fields holds the keys that are read from each parameter.
	fields [][]lua.LValue
	// results is keyed by the arguments' metatables, which decide their stored fields.
	results map[[2]*lua.LTable]lua.LValue
}

// memoise turns a folded function into a Go function with a memo, if it qualifies.
func memoise(function *lua.LFunction) {
	if fields := fieldsRead(function.Proto); len(slices.Concat(fields...)) >= fewestMemoReads {
		compute := *function
		m := &memo{compute: &compute, fields: fields, results: map[[2]*lua.LTable]lua.LValue{}}
		*function = *goFunction(m.call)
	}
}

func (m *memo) call(L *lua.LState) int {
	var key [2]*lua.LTable
	for i := range m.fields {
		if data, ok := L.Get(i + 1).(*lua.LUserData); ok {
			key[i], _ = data.Metatable.(*lua.LTable)
		}
	}
	if result := m.results[key]; result != nil {
		L.Push(result)
		return 1
	}
	L.Insert(m.compute, 1)
	L.Call(L.GetTop()-1, lua.MultRet)
	if L.GetTop() == 1 && len(m.results) < mostMemoResults && m.readsOnlyStored(key) {
		m.results[key] = L.Get(1)
	}
	return L.GetTop()
}

// readsOnlyStored is false if a field might be computed by an __index function, and so change.
func (m *memo) readsOnlyStored(metatables [2]*lua.LTable) bool {
	for i, names := range m.fields {
		if metatables[i] == nil {
			return false
		}
		stored, ok := metatables[i].RawGetString("__index").(*lua.LTable)
		if !ok || slices.ContainsFunc(names, func(name lua.LValue) bool { return !isScalar(stored.RawGet(name)) }) {
			return false
		}
	}
	return true
}

func isScalar(value lua.LValue) bool {
	return is[lua.LNumber](value) || is[lua.LString](value) || is[lua.LBool](value)
}

func isPureConstant(value lua.LValue) bool {
	for _, entry := range mathLibrary {
		if entry.value == value {
			return entry.name != "random"
		}
	}
	return isScalar(value) || value == lua.LNil || value == lua.LValue(moduloFunction)
}

// fieldsRead lists the fields that a function reads from each parameter. It returns nil if
// the function uses a parameter in any other way, or could depend on anything else.
func fieldsRead(proto *lua.FunctionProto) [][]lua.LValue {
	parameters := int(proto.NumParameters)
	if parameters > 2 || proto.IsVarArg != 0 {
		return nil
	}
	fields := make([][]lua.LValue, parameters)
	// Parameters have the lowest registers.
	pure := func(operands ...int) bool {
		return !slices.ContainsFunc(operands, func(operand int) bool {
			return operand < parameters || operand&constantBit != 0 && !isPureConstant(proto.Constants[operand&^constantBit])
		})
	}
	for _, code := range instructions(proto) {
		allowed := false
		switch code.op() {
		case lua.OP_JMP, lua.OP_NOP:
			allowed = true
		case lua.OP_RETURN:
			allowed = code.b() == 1 || pure(code.a())
		case lua.OP_LOADK:
			allowed = pure(code.a()) && isPureConstant(proto.Constants[code.bx()])
		case lua.OP_LOADBOOL, lua.OP_LOADNIL, lua.OP_TEST, lua.OP_CALL:
			allowed = pure(code.a())
		case lua.OP_MOVE, lua.OP_MOVEN, lua.OP_NOT, lua.OP_UNM, lua.OP_TESTSET:
			allowed = pure(code.a(), code.b())
		case lua.OP_EQ, lua.OP_LT, lua.OP_LE:
			allowed = pure(code.b(), code.c())
		case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_MOD, lua.OP_POW:
			allowed = pure(code.a(), code.b(), code.c())
		case lua.OP_GETTABLEKS:
			if allowed = pure(code.a()) && code.b() < parameters && code.c()&constantBit != 0; allowed {
				fields[code.b()] = append(fields[code.b()], proto.Constants[code.c()&^constantBit])
			}
		}
		if !allowed {
			return nil
		}
	}
	return fields
}
