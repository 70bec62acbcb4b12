package sandbox

import (
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/rules/syntax"
)

const stateHint = "Whatever changes during a game must live on the table: " +
	"use game.counter, game.mark, game.token or game.pile. " +
	`A value needed for one turn only can be a "local" inside the function.`

// seal says why a table is read-only.
type seal struct{ what, hint string }

// madeAtLoad is the seal of the tables that Freeze reaches.
var madeAtLoad = &seal{hint: stateHint}

// FreezeTable makes one table read-only to the scripts of every state. The error for changing it
// calls it what, and gives hint. The first seal on a table stays. The host may still change the
// table's contents, but not its Metatable field.
func (s *State) FreezeTable(t *lua.LTable, what, hint string) {
	if found := infoOf(t); found.seal == nil {
		found.seal = &seal{what: what, hint: hint}
	}
}

// Freeze ends loading. From now on nothing may change the globals, nor any table or captured local
// that can be reached from them or from roots. Roots must include every Lua value that the host
// has kept. Freeze may be called again with further roots.
func (s *State) Freeze(roots ...lua.LValue) {
	if s.frozenUpvalues == nil {
		s.frozenUpvalues, s.frozenValues = map[*lua.Upvalue]bool{}, map[*syntax.Variable]lua.LValue{}
	}
	seen := map[lua.LValue]bool{}
	walk(func(reach func(lua.LValue)) {
		reach(s.globals)
		for _, root := range roots {
			reach(root)
		}
	}, func(value lua.LValue) bool {
		if seen[value] || isFrozen(value) {
			return false
		}
		seen[value] = true
		s.freeze(value)
		return true
	})
}

func isFrozen(value lua.LValue) bool {
	switch value := value.(type) {
	case *lua.LTable:
		return CacheOf(value) != nil
	case *lua.LFunction:
		return !value.IsG && tagOf(value).proto == value.Proto
	case *Cell:
		return value.frozen
	}
	return false
}

func (s *State) freeze(value lua.LValue) {
	switch value := value.(type) {
	case *lua.LTable:
		found := infoOf(value)
		found.cache = &Cache{}
		if found.seal == nil {
			found.seal = madeAtLoad
		}
	case *Cell:
		value.frozen = true
	case *lua.LFunction:
		if !value.IsG {
			s.freezeFunction(value)
		}
	}
}

func (s *State) freezeFunction(function *lua.LFunction) {
	callable := newCallable(nil)
	callable.owner, callable.proto = s, function.Proto
	function.Env = &callable.tag
	for _, upvalue := range function.Upvalues {
		s.frozenUpvalues[upvalue] = true
	}
	source := s.SourceOf(function)
	for _, variable := range source.Upvalues {
		s.frozenValues[variable] = source.Value(variable)
	}
}

// walk offers enter each table, function, userdata and cell among the roots, and goes on through
// those that it accepts.
func walk(roots func(reach func(lua.LValue)), enter func(lua.LValue) bool) {
	var pending []lua.LValue
	reach := func(value lua.LValue) {
		switch value.(type) {
		case *lua.LTable, *lua.LFunction, *lua.LUserData, *Cell:
			if _, object := ObjectOf(value); object == nil && enter(value) {
				pending = append(pending, value)
			}
		}
	}
	roots(reach)
	for len(pending) > 0 {
		value := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		reachParts(value, reach)
	}
}

func reachParts(value lua.LValue, reach func(lua.LValue)) {
	if metatable := metatableOf(value); metatable != nil {
		reach(metatable)
	}
	switch value := value.(type) {
	case *lua.LTable:
		for key, item := range Entries(value) {
			reach(key)
			reach(item)
		}
	case *Cell:
		reach(value.Value)
	case *lua.LFunction:
		if callable := tagOf(value); value.IsG && callable != nil {
			for _, captured := range callable.Captured {
				reach(captured)
			}
		}
		for i, upvalue := range value.Upvalues {
			if value.IsG || !isHelperName(value.Proto.DbgUpvalues[i]) {
				reach(upvalue.Value())
			}
		}
	}
}

// Compiler turns frozen functions into Go.
type Compiler interface {
	// Compile returns nil for a function that is best left to the interpreter.
	Compile(source *Source) *Code
}

// UseCompiler has each frozen function compiled when Go first calls it, or interpreted if that is nil.
func (s *State) UseCompiler(compiler Compiler) { s.compiler = compiler }

func (s *State) compile(function *lua.LFunction) *Code {
	if s.compiler != nil {
		if code := s.compiler.Compile(s.SourceOf(function)); code != nil {
			return code
		}
	}
	return interpreted(function)
}

// Source is a frozen function as it was written, with the values that it has captured.
type Source struct {
	*syntax.Function
	Chunk    *Chunk
	function *lua.LFunction
}

// SourceOf returns nil unless a value is a function, written in Lua, that this state has frozen.
func (s *State) SourceOf(value lua.LValue) *Source {
	function, isFunction := value.(*lua.LFunction)
	if !isFunction || !isFrozen(function) || tagOf(function).owner != s {
		return nil
	}
	site := originOf(function)
	return &Source{site.Chunk.tree.Function(site.Node.(*ast.FunctionExpr)), site.Chunk, function}
}

// Value returns the value of one of the function's Upvalues.
func (s *Source) Value(variable *syntax.Variable) lua.LValue { return s.upvalue(variable.Name) }

// Globals returns the globals of a function that uses any.
func (s *Source) Globals() lua.LValue { return s.upvalue(globalsName) }

func (s *Source) upvalue(name string) lua.LValue {
	index := slices.Index(s.function.Proto.DbgUpvalues, name)
	if index < 0 { // gopher-lua has dropped the code that uses it.
		return lua.LNil
	}
	return s.function.Upvalues[index].Value()
}

// FailFrozenLocal fails for an assignment to a variable that a frozen function has captured.
func FailFrozenLocal(f *Frame) {
	f.Fail(stateHint, "%q was declared while the game loaded, and cannot be assigned during play", spell(f.node()))
}

// CheckCell must precede assigning a local of another function, if [Frame.MustCheck] says so.
func CheckCell(f *Frame, cell *Cell) {
	if cell.frozen {
		FailFrozenLocal(f)
	}
	checkGuardedLocal(f, cell)
}

// MustCheck reports whether a cell might be frozen or guarded.
func (f *Frame) MustCheck(cell *Cell) bool { return cell.frozen || f.state.guard.guarded != nil }

// checkWritable fails if table is frozen or guarded. The key is nil if the change is not to one key.
func checkWritable(f *Frame, table *lua.LTable, key lua.LValue) {
	if found, hasInfo := table.Metatable.(*tableInfo); hasInfo && found.seal != nil {
		failFrozenTable(f, table, key, found.seal)
	}
	if isGuarded(f, table) {
		f.state.guard.guarded.Refuse(f.thread, changedTable(f))
	}
}

func failFrozenTable(f *Frame, table *lua.LTable, key lua.LValue, reason *seal) {
	if key != nil && (table == f.state.globals || is[*ast.IdentExpr](f.node())) {
		f.Fail(reason.hint, "the global %q cannot be assigned during play", ToString(key))
	}
	subject := changedTable(f)
	if reason != madeAtLoad {
		f.Fail(reason.hint, "attempt to change %s, but %s cannot be changed", subject, reason.what)
	}
	f.Fail(reason.hint, "attempt to change %s, but a table made while the game loaded cannot change during play",
		subject)
}

// changedTable names what the running operation changes.
func changedTable(f *Frame) string {
	var name string
	switch node := f.node().(type) {
	case *ast.AttrGetExpr:
		name = spell(node)
	case *ast.FuncCallExpr:
		if len(node.Args) > 0 {
			name = spell(node.Args[0])
		}
	}
	if name == "" {
		return "this table"
	}
	return strconv.Quote(name)
}
