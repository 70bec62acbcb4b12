package sandbox

import (
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

const stateHint = "Whatever changes during a game must live on the table: use game.counter, game.mark, game.token or game.pile. " +
	`A value needed for one turn only can be a "local" inside the function.`

// seal says why a table is read-only.
type seal struct{ what, hint string }

// madeAtLoad is the seal of the tables that Freeze reaches.
var madeAtLoad = &seal{hint: stateHint}

// FreezeTable makes one table read-only to scripts. The error for changing it calls it
// what, and gives hint. The first seal on a table stays.
func (s *State) FreezeTable(t *lua.LTable, what, hint string) {
	if s.frozen[t] == nil {
		s.frozen[t] = &seal{what: what, hint: hint}
	}
}

// Freeze ends loading. From now on scripts cannot change the globals, nor any table or
// captured local that can be reached from them or from roots. Roots must include every
// Lua value that the host has kept. Freeze may be called again with further roots.
func (s *State) Freeze(roots ...lua.LValue) {
	if s.loaded == nil {
		s.loaded = map[lua.LValue]bool{}
	}
	walk(func(reach func(lua.LValue)) {
		reach(s.globals)
		for _, root := range roots {
			reach(root)
		}
	}, s.freeze)
}

// freeze reports whether the value is new to it.
func (s *State) freeze(value lua.LValue) bool {
	if s.loaded[value] {
		return false
	}
	s.loaded[value] = true
	switch value := value.(type) {
	case *lua.LTable:
		if s.frozen[value] == nil {
			s.frozen[value] = madeAtLoad
		}
	case *lua.LFunction:
		if !value.IsG && originOf(value.Proto) != nil {
			value.Proto = withFrozenUpvalues(value.Proto, slices.Repeat([]bool{true}, len(value.Upvalues)))
			s.loadedFunctions = append(s.loadedFunctions, value)
		}
	}
	return true
}

// walk offers enter each table, function and userdata among the roots, and goes on through
// those that it accepts.
func walk(roots func(reach func(lua.LValue)), enter func(lua.LValue) bool) {
	var pending []lua.LValue
	reach := func(value lua.LValue) {
		switch value.(type) {
		case *lua.LTable, *lua.LFunction, *lua.LUserData:
			if enter(value) {
				pending = append(pending, value)
			}
		}
	}
	for roots(reach); len(pending) > 0; {
		value := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		switch value := value.(type) {
		case *lua.LTable:
			reach(value.Metatable)
			for key, item := range entries(value) {
				reach(key)
				reach(item)
			}
		case *lua.LUserData:
			reach(value.Metatable)
		case *lua.LFunction:
			for _, upvalue := range value.Upvalues {
				reach(upvalue.Value())
			}
		}
	}
}

// withFrozenUpvalues returns proto, or a copy in which assigning the marked upvalues fails,
// in inner functions too. Locals made during a turn thus need no check at all.
func withFrozenUpvalues(proto *lua.FunctionProto, frozen []bool) *lua.FunctionProto {
	result := proto
	edit := func() *lua.FunctionProto {
		if result == proto {
			clone := *proto
			clone.Code, clone.FunctionPrototypes = slices.Clone(proto.Code), slices.Clone(proto.FunctionPrototypes)
			result = &clone
		}
		return result
	}
	for pc, code := range instructions(proto) {
		switch {
		case code.op() == lua.OP_SETUPVAL && frozen[code.b()]:
			// Reading the placeholder as a global ends in failFrozenLocal.
			name := slices.Index(proto.Constants, lua.LValue(lua.LString(placeholder)))
			edit().Code[pc] = uint32(encodeBx(lua.OP_GETGLOBAL, code.a(), name))
		case code.op() == lua.OP_CLOSURE:
			var passed []bool
			for _, word := range captures(proto, pc) {
				passed = append(passed, instruction(word).op() == lua.OP_GETUPVAL && frozen[instruction(word).b()])
			}
			inner := proto.FunctionPrototypes[code.bx()]
			if changed := withFrozenUpvalues(inner, passed); changed != inner {
				edit().FunctionPrototypes[code.bx()] = changed
			}
		}
	}
	return result
}

func failFrozenLocal(L *lua.LState) {
	FailHint(L, stateHint, "%q was declared while the game loaded, and cannot be assigned during play", spell(currentNode(L)))
}

// checkWritable fails if table is frozen or guarded. The key is nil if the change is not to one key.
func (s *State) checkWritable(L *lua.LState, table *lua.LTable, key lua.LValue) {
	if reason := s.frozen[table]; reason != nil {
		s.failFrozenTable(L, table, key, reason)
	}
	if s.guard.guarded != nil && s.isGuarded(L, table) {
		s.guard.guarded.Refuse(L, changedTable(L))
	}
}

func (s *State) failFrozenTable(L *lua.LState, table *lua.LTable, key lua.LValue, reason *seal) {
	if table == s.globals && key != nil {
		FailHint(L, reason.hint, "the global %q cannot be assigned during play", ToString(key))
	}
	subject := changedTable(L)
	if reason != madeAtLoad {
		FailHint(L, reason.hint, "attempt to change %s, but %s cannot be changed", subject, reason.what)
	}
	FailHint(L, reason.hint, "attempt to change %s, but a table made while the game loaded cannot change during play", subject)
}

// changedTable names what the running instruction changes.
func changedTable(L *lua.LState) string {
	var name string
	switch node := currentNode(L).(type) {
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

// checkGlobalName refuses the globals on which compiled code relies.
func checkGlobalName(L *lua.LState, key lua.LValue) {
	if name, ok := key.(lua.LString); ok && (name == "ipairs" || name == placeholder) {
		FailHint(L, `Declare your own with "local".`, "the global %q cannot be replaced", string(name))
	}
}
