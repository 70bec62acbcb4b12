package sandbox

import (
	"math"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// library is an ordered set of values, which all states share.
type library []libraryEntry

type libraryEntry struct {
	name  string
	value lua.LValue
}

func (l library) fill(table *lua.LTable) *lua.LTable {
	for _, entry := range l {
		table.RawSetString(entry.name, entry.value)
	}
	return table
}

func (l library) table(L *lua.LState) *lua.LTable { return l.fill(L.CreateTable(0, len(l))) }

var undefinedGlobalFunction = goFunction(undefinedGlobal)

func (s *State) openLibraries() {
	text := stringLibrary.table(s.L)
	baseLibrary.fill(s.globals)
	library{{"_G", s.globals}, {"math", mathLibrary.table(s.L)}, {"string", text}, {"table", tableLibrary.table(s.L)}}.fill(s.globals)
	s.globals.Metatable = s.lockedMetatable(undefinedGlobalFunction)

	metatable := stringArithmetic.table(s.L)
	metatable.RawSetString("__index", text)
	s.L.SetMetatable(lua.LString(""), metatable)
	s.L.SetMetatable(lua.LNumber(0), numberMetatable.table(s.L))
}

// arguments reads the arguments of the library function with the given name.
type arguments struct {
	L    *lua.LState
	name string
}

// builtin makes a library function from one that reads its arguments by position.
func builtin(name string, body func(arguments) int) *lua.LFunction {
	return goFunction(func(L *lua.LState) int { return body(arguments{L, name}) })
}

// results pushes a function's results and returns their number.
func (a arguments) results(values ...lua.LValue) int {
	for _, value := range values {
		a.L.Push(value)
	}
	return len(values)
}

// TableHinter is implemented by a [Handle] that authors mistake for a table.
type TableHinter interface {
	// TableHint says what to do in place of the table library, or is "".
	TableHint() string
}

func (a arguments) fail(position int, wanted string) {
	if position > a.L.GetTop() {
		Fail(a.L, "%s needs %s as argument %d, but got nothing", a.name, wanted, position)
	}
	value, hint := a.L.Get(position), ""
	if wanted == "a number" {
		hint = numberHint(value)
	} else if data, isHandle := value.(*lua.LUserData); isHandle && wanted == "a table" {
		if hinter, hints := data.Value.(TableHinter); hints {
			hint = hinter.TableHint()
		}
	}
	FailHint(a.L, hint, "%s needs %s as argument %d, but got %s", a.name, wanted, position, culprit(a.source(position), value))
}

// source returns the expression for an argument, if the running call is plainly to this function.
func (a arguments) source(position int) ast.Expr {
	call, ok := currentNode(a.L).(*ast.FuncCallExpr)
	if !ok {
		return nil
	}
	sources := call.Args
	if call.Func == nil && a.name == "string."+call.Method {
		sources = append([]ast.Expr{call.Receiver}, sources...)
	} else if spell(call.Func) != a.name {
		return nil
	}
	if position > len(sources) {
		return nil
	}
	return sources[position-1]
}

func (a arguments) absent(position int) bool { return a.L.Get(position) == lua.LNil }

func (a arguments) value(position int) lua.LValue {
	if position > a.L.GetTop() {
		a.fail(position, "a value")
	}
	return a.L.Get(position)
}

func (a arguments) number(position int) float64 {
	number, ok := toNumber(a.L, a.L.Get(position))
	if !ok {
		a.fail(position, "a number")
	}
	return number
}

// integer drops the fraction, as Lua 5.1 does, and clamps so that sums of results cannot overflow.
func (a arguments) integer(position int) int {
	const largest = math.MaxInt >> 2
	number := a.number(position)
	if math.IsNaN(number) {
		return 0
	}
	return int(max(-largest, min(number, largest)))
}

func (a arguments) integerOr(position, fallback int) int {
	if a.absent(position) {
		return fallback
	}
	return a.integer(position)
}

func (a arguments) text(position int) string {
	text, ok := joinable(a.L.Get(position))
	if !ok {
		a.fail(position, "a string")
	}
	return text
}

func (a arguments) table(position int) *lua.LTable {
	table, ok := a.L.Get(position).(*lua.LTable)
	if !ok {
		a.fail(position, "a table")
	}
	return table
}

func (a arguments) function(position int) *lua.LFunction {
	function, ok := a.L.Get(position).(*lua.LFunction)
	if !ok {
		a.fail(position, "a function")
	}
	return function
}

func (a arguments) optionalFunction(position int) *lua.LFunction {
	if a.absent(position) {
		return nil
	}
	return a.function(position)
}

// writableTable returns the first argument, which must not be frozen.
func (a arguments) writableTable() *lua.LTable {
	table := a.table(1)
	stateOf(a.L).checkWritable(a.L, table, nil)
	return table
}

// list returns the first argument, or its items if it is a [Lister].
func (a arguments) list() *lua.LTable {
	if data, ok := a.L.Get(1).(*lua.LUserData); ok {
		if lister, ok := data.Value.(Lister); ok {
			list := lister.List()
			Charge(a.L, list.Len())
			return list
		}
	}
	return a.table(1)
}

// NoList is a key of a metatable. Its function is called when ipairs meets the table, to raise an error.
const NoList = "(no list)"

// sequence is the list that ipairs walks.
func (a arguments) sequence() *lua.LTable {
	list := a.list()
	if refuse := metamethod(list, NoList); refuse != lua.LNil {
		call(a.L, refuse)
	}
	return list
}

// reserveResults must precede returning count values.
func (a arguments) reserveResults(count int) {
	if count > mostValues {
		Fail(a.L, "%s would return more than the limit of %d values", a.name, mostValues)
	}
	Charge(a.L, max(count, 0))
}
