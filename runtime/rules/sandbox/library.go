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

func (l library) table() *lua.LTable { return l.fill(newTable(0, len(l))) }

var undefinedGlobalFunction = NewFunction("global", undefinedGlobal)

func (s *State) openLibraries() {
	s.strings = stringLibrary.table()
	baseLibrary.fill(s.globals)
	library{
		{"_G", s.globals}, {"math", mathLibrary.table()}, {"string", s.strings}, {"table", tableLibrary.table()},
	}.fill(s.globals)
	s.globals.Metatable = lockedMetatable(undefinedGlobalFunction)
	s.stringMetatable = library{{"__index", s.strings}}.table()
	s.FreezeTable(s.stringMetatable, "the metatable of strings",
		"To give strings a method, add it to the string table.")
}

// arguments reads arguments as Lua's own library does, which takes a number for text and the reverse.
type arguments struct{ *Frame }

// builtin makes a library function.
func builtin(name string, body func(arguments) lua.LValue) *lua.LFunction {
	return NewFunction(name, func(f *Frame) lua.LValue { return body(arguments{f}) })
}

// TableHinter is implemented by a [Handle] that authors mistake for a table.
type TableHinter interface {
	// TableHint says what to do in place of the table library, or is "".
	TableHint() string
}

func (a arguments) fail(position int, wanted string) {
	if position > a.Count() {
		a.Fail("", "%s needs %s as argument %d, but got nothing", a.Name(), wanted, position)
	}
	value, hint := a.Arg(position), ""
	if wanted == "a number" {
		hint = numberHint(value)
	} else if data, isHandle := value.(*lua.LUserData); isHandle && wanted == "a table" {
		if hinter, hints := data.Value.(TableHinter); hints {
			hint = hinter.TableHint()
		}
	}
	a.Fail(hint, "%s needs %s as argument %d, but got %s",
		a.Name(), wanted, position, culprit(a.source(position), value))
}

// source returns the expression for an argument, if the running call is plainly to this function.
func (a arguments) source(position int) ast.Expr {
	call, ok := a.node().(*ast.FuncCallExpr)
	if !ok {
		return nil
	}
	sources := call.Args
	if call.Func == nil && a.Name() == "string."+call.Method {
		sources = append([]ast.Expr{call.Receiver}, sources...)
	} else if spell(call.Func) != a.Name() {
		return nil
	}
	if position > len(sources) {
		return nil
	}
	return sources[position-1]
}

func (a arguments) absent(position int) bool { return !a.Given(position) }

func (a arguments) value(position int) lua.LValue {
	if position > a.Count() {
		a.fail(position, "a value")
	}
	return a.Arg(position)
}

func (a arguments) number(position int) float64 {
	number, ok := toNumber(a.Frame, a.Arg(position))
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
	text, ok := joinable(a.Arg(position))
	if !ok {
		a.fail(position, "a string")
	}
	return text
}

func (a arguments) table(position int) *lua.LTable {
	table, ok := a.Arg(position).(*lua.LTable)
	if !ok {
		a.fail(position, "a table")
	}
	return table
}

func (a arguments) function(position int) *lua.LFunction {
	function, ok := a.Arg(position).(*lua.LFunction)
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
	checkWritable(a.Frame, table, nil)
	return table
}

// list returns the first argument, or its items if it is a collection of the host's.
func (a arguments) list() *lua.LTable {
	if list := ItemsOf(a.Arg(1)); list != nil {
		a.Charge(list.MaxN())
		return list
	}
	return a.table(1)
}

// NoList is a key of a metatable. Its function is called when ipairs meets the table, to raise an error.
const NoList = "(no list)"

// sequence is the list that ipairs walks.
func (a arguments) sequence() *lua.LTable {
	list := a.list()
	if refuse := metamethod(list, NoList); refuse != nil {
		a.Call(refuse)
	}
	return list
}

// reserveResults must precede returning count values.
func (a arguments) reserveResults(count int) {
	if count > mostValues {
		a.Fail("", "%s would return more than the limit of %d values", a.Name(), mostValues)
	}
	a.Charge(max(count, 0))
}

// Walked returns the table that [IPairs] or [Pairs] walks, given the argument, which is
// Go's nil if there is none.
func Walked(f *Frame, walker *lua.LFunction, subject lua.LValue) *lua.LTable {
	f.code, f.count, f.Slots[0] = tagOf(walker).Code, 1, subject
	if subject == nil {
		f.count = 0
	}
	if walker == IPairs {
		return arguments{f}.sequence()
	}
	return arguments{f}.list()
}
