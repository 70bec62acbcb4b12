package sandbox

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// The rewritten code calls these in place of gopher-lua's own instructions.
var (
	setFieldFunction    = goFunction(setField)
	setGlobalFunction   = goFunction(setGlobal)
	finishTableFunction = goFunction(finishTable)
	concatFunction      = goFunction(concat)
	moduloFunction      = goFunction(arithmetic("__mod", modulo))
)

func setField(L *lua.LState) int {
	stateOf(L).assign(L, L.Get(1), L.Get(2), L.Get(3))
	return 0
}

func setGlobal(L *lua.LState) int {
	s := stateOf(L)
	globals := s.globals
	if s.hasScopes {
		caller, _ := innermost(L)
		globals = caller.function.Env
	}
	s.assign(L, globals, L.Get(1), L.Get(2))
	return 0
}

func metamethod(value lua.LValue, event string) lua.LValue {
	var metatable lua.LValue
	switch value := value.(type) {
	case *lua.LTable:
		metatable = value.Metatable
	case *lua.LUserData:
		metatable = value.Metatable
	}
	if table, ok := metatable.(*lua.LTable); ok {
		return table.RawGetString(event)
	}
	return lua.LNil
}

// assign is "object[key] = value". A frozen table's __newindex still runs, as it may write elsewhere.
func (s *State) assign(L *lua.LState, object, key, value lua.LValue) {
	for range lua.MaxTableGetLoop {
		handler := metamethod(object, "__newindex")
		if table, ok := object.(*lua.LTable); ok && (handler == lua.LNil || table.RawGet(key) != lua.LNil) {
			s.checkWritable(L, table, key)
			s.store(L, table, key, value)
			return
		}
		if handler == lua.LNil {
			failAssignment(L, object, key)
		}
		if function, ok := handler.(*lua.LFunction); ok {
			L.Push(function)
			L.Push(object)
			L.Push(key)
			L.Push(value)
			L.Call(3, 0)
			return
		}
		object = handler
	}
	Fail(L, "the __newindex tables of this value form a loop")
}

// store is a raw write that keeps a list free of trailing nils, over which "#" would crawl.
func (s *State) store(L *lua.LState, table *lua.LTable, key, value lua.LValue) {
	number, ok := key.(lua.LNumber)
	if !ok || number < 1 || number > longestList+1 || number != lua.LNumber(int(number)) {
		if table == s.globals {
			checkGlobalName(L, key)
		}
		if is[lua.LString](key) {
			startSmall(L, table, 0, 1)
		}
		L.RawSet(table, key, value)
		return
	}
	s.storeItem(L, table, int(number), value)
}

func (s *State) storeItem(L *lua.LState, table *lua.LTable, index int, value lua.LValue) {
	const shortList = 8
	slots := listSlots(table)
	switch {
	case index < 1 || index > longestList:
		if index == slots+1 && value != lua.LNil {
			FailHint(L, "Look for a table that grows without end.", "a list grew past the limit of %d items", longestList)
		}
		table.RawSetInt(index, value)
	case value != lua.LNil:
		if slots == 0 {
			startSmall(L, table, shortList, 0)
		}
		s.charge(L, slotSteps*max(index-slots, 0))
		table.RawSetInt(index, value)
	case index <= slots:
		table.RawSetInt(index, value)
		trim(table)
	}
}

func trim(table *lua.LTable) {
	for slots := listSlots(table); slots > 0 && table.RawGetInt(slots) == lua.LNil; slots-- {
		table.Remove(slots)
	}
}

// finishTable takes a table just built, pays for its slots and returns it. If more values
// follow, the first is the number of items so far and the rest are appended.
func finishTable(L *lua.LState) int {
	s, table := stateOf(L), L.Get(1).(*lua.LTable)
	s.charge(L, slotSteps*listSlots(table))
	trim(table)
	for i := 3; i <= L.GetTop(); i++ {
		s.storeItem(L, table, L.ToInt(2)+i-2, L.Get(i))
	}
	L.Push(table)
	return 1
}

// joinable returns the text of a value that ".." and table.concat accept.
func joinable(value lua.LValue) (string, bool) {
	switch value := value.(type) {
	case lua.LString:
		return string(value), true
	case lua.LNumber:
		return FormatNumber(float64(value)), true
	case *lua.LUserData:
		if handle, ok := value.Value.(Handle); ok {
			return handle.String(), true
		}
	}
	return "", false
}

func (s *State) join(L *lua.LState, parts []string, separator string) lua.LString {
	size := len(separator) * max(len(parts)-1, 0)
	for _, part := range parts {
		size += len(part)
	}
	s.reserveString(L, size)
	s.charge(L, callSteps*len(parts))
	return lua.LString(strings.Join(parts, separator))
}

// concat is a chain of "..".
func concat(L *lua.LState) int {
	parts := make([]string, 0, 8)
	for i := 1; i <= L.GetTop(); i++ {
		part, ok := joinable(L.Get(i))
		if !ok {
			return concatInPairs(L)
		}
		parts = append(parts, part)
	}
	L.Push(stateOf(L).join(L, parts, ""))
	return 1
}

func concatInPairs(L *lua.LState) int {
	right := L.Get(-1)
	for i := L.GetTop() - 1; i >= 1; i-- {
		left := L.Get(i)
		leftText, leftFits := joinable(left)
		rightText, rightFits := joinable(right)
		if leftFits && rightFits {
			right = stateOf(L).join(L, []string{leftText, rightText}, "")
			continue
		}
		result, handled := callMetamethod(L, "__concat", left, right)
		if !handled && leftFits {
			failJoin(L, i, right)
		} else if !handled {
			failJoin(L, i-1, left)
		}
		right = result
	}
	L.Push(right)
	return 1
}

func failJoin(L *lua.LState, operand int, value lua.LValue) {
	var source ast.Expr
	if chain, ok := currentNode(L).(*ast.StringConcatOpExpr); ok {
		source = concatOperands(chain)[operand]
	}
	FailHint(L, "Only strings and numbers can be joined. tostring(value) turns anything into a string.",
		`attempt to join %s, with ".."`, culprit(source, value))
}

func callMetamethod(L *lua.LState, event string, left, right lua.LValue) (lua.LValue, bool) {
	handler := metamethod(left, event)
	if handler == lua.LNil {
		handler = metamethod(right, event)
	}
	if handler == lua.LNil {
		return lua.LNil, false
	}
	return call(L, handler, left, right), true
}

// call calls a function for its first result.
func call(L *lua.LState, function lua.LValue, args ...lua.LValue) lua.LValue {
	L.Push(function)
	for _, arg := range args {
		L.Push(arg)
	}
	L.Call(len(args), 1)
	result := L.Get(-1)
	L.Pop(1)
	return result
}

// modulo is Lua 5.1's formula. The conversion keeps it from being fused on some processors.
func modulo(a, b float64) float64 { return a - float64(math.Floor(a/b)*b) }

// arithmetic returns an operator that reads numbers out of strings as Lua 5.1 does.
func arithmetic(event string, operate func(a, b float64) float64) lua.LGFunction {
	return func(L *lua.LState) int {
		left, right := L.Get(1), L.Get(L.GetTop())
		a, leftFits := toNumber(L, left)
		b, rightFits := toNumber(L, right)
		if leftFits && rightFits {
			L.Push(numberValue(operate(a, b)))
			return 1
		}
		result, handled := callMetamethod(L, event, left, right)
		if !handled {
			raise(L, arithmeticError(currentNode(L), left, right), 0)
		}
		L.Push(result)
		return 1
	}
}

// stringArithmetic replaces gopher-lua's reading of numbers, which takes "010" for eight.
var stringArithmetic = library{
	{"__add", goFunction(arithmetic("__add", func(a, b float64) float64 { return a + b }))},
	{"__sub", goFunction(arithmetic("__sub", func(a, b float64) float64 { return a - b }))},
	{"__mul", goFunction(arithmetic("__mul", func(a, b float64) float64 { return a * b }))},
	{"__div", goFunction(arithmetic("__div", func(a, b float64) float64 { return a / b }))},
	{"__pow", goFunction(arithmetic("__pow", math.Pow))},
	{"__unm", goFunction(arithmetic("__unm", func(a, _ float64) float64 { return -a }))},
}

// listLoopFunctions returns the two functions of [rewriter.listLoop], for a body of the given price.
func listLoopFunctions(steps int) (start, pay *lua.LFunction) {
	const mostPrepaidItems = 32
	start = goFunction(func(L *lua.LState) int {
		list := arguments{L, "ipairs"}.sequence()
		paid := min(list.Len(), mostPrepaidItems)
		Charge(L, paid*steps)
		if metamethod(list, "__index") == lua.LNil {
			L.Push(list)
		} else {
			L.Push(&lua.LUserData{Value: list, Metatable: rawView})
		}
		L.Push(numberValue(float64(paid + 1)))
		return 2
	})
	pay = goFunction(func(L *lua.LState) int {
		Charge(L, mostPrepaidItems*steps)
		L.Push(numberValue(float64(L.ToInt(1) + mostPrepaidItems)))
		return 1
	})
	return start, pay
}

// rawView is the metatable of a userdata that reads a table without its __index.
var rawView = func() *lua.LTable {
	metatable := &lua.LTable{Metatable: lua.LNil}
	metatable.RawSetString("__index", goFunction(func(L *lua.LState) int {
		L.Push(L.ToUserData(1).Value.(*lua.LTable).RawGet(L.Get(2)))
		return 1
	}))
	return metatable
}()
