package sandbox

import (
	"iter"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/text/fault"
)

var (
	nextFunction     = builtin("next", baseNext)
	nextItemFunction = builtin("ipairs", nextItem)
)

var baseLibrary = library{
	{"_VERSION", lua.LString(lua.LuaVersion)},
	{"assert", builtin("assert", baseAssert)},
	{"error", builtin("error", baseError)},
	{"getmetatable", builtin("getmetatable", func(a arguments) int { return a.results(a.L.GetMetatable(a.table(1))) })},
	{"ipairs", builtin("ipairs", func(a arguments) int { return a.results(nextItemFunction, a.sequence(), numberValue(0)) })},
	{"next", nextFunction},
	{"pairs", builtin("pairs", func(a arguments) int { return a.results(nextFunction, a.list(), lua.LNil) })},
	{"print", builtin("print", basePrint)},
	{"rawequal", builtin("rawequal", func(a arguments) int { return a.results(lua.LBool(a.value(1) == a.value(2))) })},
	{"rawget", builtin("rawget", func(a arguments) int { return a.results(a.table(1).RawGet(a.value(2))) })},
	{"rawset", builtin("rawset", baseRawSet)},
	{"require", builtin("require", baseRequire)},
	{"select", builtin("select", baseSelect)},
	{"setmetatable", builtin("setmetatable", baseSetMetatable)},
	{"tonumber", builtin("tonumber", baseToNumber)},
	{"tostring", builtin("tostring", func(a arguments) int { return a.results(display(a.L, a.value(1))) })},
	{"type", builtin("type", func(a arguments) int { return a.results(typeNames[a.value(1).Type()]) })},
	{"unpack", builtin("unpack", baseUnpack)},
}

var typeNames = func() (names [lua.LTChannel + 1]lua.LValue) {
	for kind := range names {
		names[kind] = lua.LString(lua.LValueType(kind).String())
	}
	return names
}()

// display is tostring.
func display(L *lua.LState, value lua.LValue) lua.LValue {
	Charge(L, fieldSteps)
	if handler := metamethod(value, "__tostring"); handler != lua.LNil {
		return call(L, handler, value)
	}
	return lua.LString(ToString(value))
}

func baseAssert(a arguments) int {
	if lua.LVAsBool(a.value(1)) {
		return a.L.GetTop()
	}
	if a.absent(2) {
		Fail(a.L, "assertion failed!")
	}
	Fail(a.L, "%s", ToString(display(a.L, a.L.Get(2))))
	return 0
}

func baseError(a arguments) int {
	raise(a.L, &fault.Error{Message: ToString(display(a.L, a.L.Get(1)))}, a.integerOr(2, 1)-1)
	return 0
}

// printSteps prices a line of output. It is charged even when print is silent, so that a
// replay uses as many steps as the game did.
const printSteps = 100

func basePrint(a arguments) int {
	s := stateOf(a.L)
	parts := make([]string, a.L.GetTop())
	for i := range parts {
		parts[i] = ToString(display(a.L, a.L.Get(i+1)))
	}
	line := s.join(a.L, parts, "\t")
	s.charge(a.L, printSteps+len(line)/4)
	if s.options.Print != nil {
		s.options.Print(string(line))
		s.Waited()
	}
	return 0
}

// next is LTable.Next, made safe for a list that was trimmed while it was walked.
func next(table *lua.LTable, key lua.LValue) (nextKey, value lua.LValue) {
	if index, ok := key.(lua.LNumber); ok && index >= 1 && index <= longestList && index == lua.LNumber(int(index)) {
		if slots := listSlots(table); slots == 0 {
			key = lua.LNil
		} else if int(index) > slots {
			key = lua.LNumber(slots)
		}
	}
	return table.Next(key)
}

// entries yields a table's items in order, then its other keys in the order they were first set.
func entries(table *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		for key, value := next(table, lua.LNil); key != lua.LNil && yield(key, value); {
			key, value = next(table, key)
		}
	}
}

func baseNext(a arguments) int {
	table, previous := a.table(1), a.L.Get(2)
	key, value := next(table, previous)
	// The gaps in a list and the keys that were cleared take time to pass.
	var skipped int
	if index, ok := key.(lua.LNumber); ok && index >= 1 && index <= longestList {
		skipped = int(index - max(lua.LVAsNumber(previous), 0))
	} else if live, cleared := countKeys(table); previous == lua.LNil {
		skipped = cleared
	} else {
		skipped = cleared / max(live, 1)
	}
	Charge(a.L, callSteps+max(skipped, 0))
	if key == lua.LNil {
		return a.results(lua.LNil)
	}
	return a.results(key, value)
}

func nextItem(a arguments) int {
	index := a.integer(2) + 1
	value := a.table(1).RawGetInt(index)
	if value == lua.LNil {
		return 0
	}
	return a.results(numberValue(float64(index)), value)
}

func baseRawSet(a arguments) int {
	table := a.writableTable()
	Charge(a.L, fieldSteps)
	stateOf(a.L).store(a.L, table, a.value(2), a.value(3))
	return a.results(table)
}

func baseRequire(a arguments) int {
	require, name := stateOf(a.L).options.Require, a.text(1)
	if require == nil {
		Fail(a.L, "there is no module %q", name)
	}
	Charge(a.L, fieldSteps)
	return a.results(require(a.L, name))
}

func baseSelect(a arguments) int {
	count := a.L.GetTop() - 1
	Charge(a.L, count/4)
	if a.L.Get(1) == lua.LString("#") {
		return a.results(numberValue(float64(count)))
	}
	first := a.integer(1)
	if first < 0 {
		first += count + 1
	}
	if first < 1 {
		a.fail(1, "a position in range")
	}
	return max(count-first+1, 0)
}

func baseSetMetatable(a arguments) int {
	table, metatable := a.writableTable(), a.value(2)
	if metatable != lua.LNil {
		a.table(2)
	}
	if metamethod(table, "__metatable") != lua.LNil {
		Fail(a.L, "the metatable of this table is protected")
	}
	stateOf(a.L).watchMetatable(a.L, metatable)
	table.Metatable = metatable
	return a.results(table)
}

func baseToNumber(a arguments) int {
	base := a.integerOr(2, 10)
	if base == 10 {
		if number, ok := toNumber(a.L, a.value(1)); ok {
			return a.results(numberValue(number))
		}
		return a.results(lua.LNil)
	}
	if base < 2 || base > 36 {
		a.fail(2, "a base from 2 to 36")
	}
	text := strings.Trim(a.text(1), spaces)
	Charge(a.L, len(text))
	if base == 16 && len(text) > 2 && strings.EqualFold(text[:2], "0x") {
		text = text[2:]
	}
	if number, err := strconv.ParseUint(text, base, 64); err == nil {
		return a.results(numberValue(float64(number)))
	}
	return a.results(lua.LNil)
}

func baseUnpack(a arguments) int {
	list := a.list()
	first, last := a.integerOr(2, 1), a.integerOr(3, list.Len())
	a.reserveResults(last - first + 1)
	for i := first; i <= last; i++ {
		a.L.Push(item(list, i))
	}
	return max(last-first+1, 0)
}

// item is a raw read at any whole index. RawGetInt sees only the dense part.
func item(table *lua.LTable, index int) lua.LValue {
	if index >= 1 && index <= longestList {
		return table.RawGetInt(index)
	}
	return table.RawGet(lua.LNumber(index))
}
