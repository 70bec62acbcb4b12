package sandbox

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/text/fault"
)

var (
	nextFunction     = builtin("next", baseNext)
	nextItemFunction = builtin("ipairs", nextItem)

	// IPairs and Pairs are the library's functions, by which a [Compiler] knows a loop over a table.
	IPairs = builtin("ipairs", func(a arguments) lua.LValue {
		return a.Results(nextItemFunction, a.sequence(), Integer(0))
	})
	Pairs = builtin("pairs", func(a arguments) lua.LValue { return a.Results(nextFunction, a.list(), lua.LNil) })
)

var baseLibrary = library{
	{"_VERSION", lua.LString(lua.LuaVersion)},
	{"assert", builtin("assert", baseAssert)},
	{"error", builtin("error", baseError)},
	{"getmetatable", builtin("getmetatable", baseGetMetatable)},
	{"ipairs", IPairs},
	{"next", nextFunction},
	{"pairs", Pairs},
	{"print", builtin("print", basePrint)},
	{"rawequal", builtin("rawequal", baseRawEqual)},
	{"rawget", builtin("rawget", baseRawGet)},
	{"rawset", builtin("rawset", baseRawSet)},
	{"require", builtin("require", baseRequire)},
	{"select", builtin("select", baseSelect)},
	{"setmetatable", builtin("setmetatable", baseSetMetatable)},
	{"tonumber", builtin("tonumber", baseToNumber)},
	{"tostring", builtin("tostring", func(a arguments) lua.LValue { return display(a.Frame, a.value(1)) })},
	{"type", builtin("type", func(a arguments) lua.LValue { return typeNames[a.value(1).Type()] })},
	{"unpack", builtin("unpack", baseUnpack)},
}

var typeNames = func() (names [lua.LTChannel + 1]lua.LValue) {
	for kind := range names {
		names[kind] = lua.LString(lua.LValueType(kind).String())
	}
	return names
}()

// display is tostring.
func display(f *Frame, value lua.LValue) lua.LValue {
	f.Charge(fieldSteps)
	if handler := metamethod(value, "__tostring"); handler != nil {
		return f.Call(handler, value)
	}
	return lua.LString(ToString(value))
}

func baseAssert(a arguments) lua.LValue {
	if lua.LVAsBool(a.value(1)) {
		return a.Results(a.Args()...)
	}
	if a.absent(2) {
		a.Fail("", "assertion failed!")
	}
	a.Fail("", "%s", ToString(display(a.Frame, a.Arg(2))))
	return nil
}

func baseError(a arguments) lua.LValue {
	raise(a.thread, &fault.Error{Message: ToString(display(a.Frame, a.Arg(1)))}, a.integerOr(2, 1)-1)
	return nil
}

// printSteps prices a line of output. It is charged even when print is silent, so that a
// replay uses as many steps as the game did.
const printSteps = 100

func basePrint(a arguments) lua.LValue {
	s := a.state
	parts := make([]string, a.Count())
	for i := range parts {
		parts[i] = ToString(display(a.Frame, a.Arg(i+1)))
	}
	line := join(a.Frame, parts, "\t")
	a.Charge(printSteps + len(line)/4)
	if s.options.Print != nil {
		s.options.Print(string(line))
	}
	return nil
}

func baseNext(a arguments) lua.LValue {
	key, value := Next(a.Frame, a.table(1), a.Arg(2))
	if IsNil(key) {
		return lua.LNil
	}
	return a.Results(key, value)
}

func baseRawEqual(a arguments) lua.LValue {
	if text, isText := a.value(1).(lua.LString); isText {
		a.Charge(len(text) / comparedBytesPerStep)
	}
	return lua.LBool(a.value(1) == a.value(2))
}

func baseRawGet(a arguments) lua.LValue {
	table := a.table(1)
	chargeForKey(a.Frame, a.value(2))
	return table.RawGet(a.value(2))
}

func baseGetMetatable(a arguments) lua.LValue {
	switch value := a.value(1).(type) {
	case lua.LString:
		return a.state.stringMetatable
	case *lua.LTable:
		if standIn := metamethod(value, "__metatable"); standIn != nil {
			return standIn
		}
		if metatable := metatableOf(value); metatable != nil {
			return metatable
		}
	}
	return lua.LNil
}

func nextItem(a arguments) lua.LValue {
	index := a.integer(2) + 1
	value := a.table(1).RawGetInt(index)
	if value == lua.LNil {
		return nil
	}
	return a.Results(Integer(index), value)
}

func baseRawSet(a arguments) lua.LValue {
	table := a.writableTable()
	a.Charge(fieldSteps)
	rawStore(a.Frame, table, a.value(2), a.value(3))
	return table
}

func baseRequire(a arguments) lua.LValue {
	require, name := a.state.options.Require, a.text(1)
	if require == nil {
		a.Fail("", "there is no module %q", name)
	}
	a.Charge(fieldSteps)
	return require(a.thread, name)
}

func baseSelect(a arguments) lua.LValue {
	count := a.Count() - 1
	a.Charge(count / 4)
	if a.Arg(1) == lua.LString("#") {
		return Integer(count)
	}
	first := a.integer(1)
	if first < 0 {
		first += count + 1
	}
	if first < 1 {
		a.fail(1, "a position in range")
	}
	return a.Results(a.Args()[min(first, count+1):]...)
}

func baseSetMetatable(a arguments) lua.LValue {
	table := a.writableTable()
	var metatable *lua.LTable
	if !IsNil(a.value(2)) {
		metatable = a.table(2)
	}
	if metamethod(table, "__metatable") != nil {
		a.Fail("", "the metatable of this table is protected")
	}
	SetMetatable(table, metatable)
	return table
}

func baseToNumber(a arguments) lua.LValue {
	base := a.integerOr(2, 10)
	if base == 10 {
		if number, ok := toNumber(a.Frame, a.value(1)); ok {
			return Number(number)
		}
		if data, object := ObjectOf(a.Arg(1)); object != nil && object.Class.HoldsValue && numberHint(data) != "" {
			a.Fail(numberHint(data), "tonumber cannot read the number that %s holds", TypeName(data))
		}
		return lua.LNil
	}
	if base < 2 || base > 36 {
		a.fail(2, "a base from 2 to 36")
	}
	text := strings.Trim(a.text(1), spaces)
	a.Charge(len(text))
	if base == 16 && len(text) > 2 && strings.EqualFold(text[:2], "0x") {
		text = text[2:]
	}
	if number, err := strconv.ParseUint(text, base, 64); err == nil {
		return Number(float64(number))
	}
	return lua.LNil
}

func baseUnpack(a arguments) lua.LValue {
	list := a.list()
	first, last := a.integerOr(2, 1), a.integerOr(3, list.MaxN())
	a.reserveResults(last - first + 1)
	values := make([]lua.LValue, 0, 8)
	for i := first; i <= last; i++ {
		values = append(values, item(list, i))
	}
	return a.Results(values...)
}
