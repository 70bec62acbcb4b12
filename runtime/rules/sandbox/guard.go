package sandbox

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Guarded is Lua that the host calls an unknown number of times, and that must leave no trace.
type Guarded interface {
	// Roots passes each function that will be called, and each value that may be passed to one.
	Roots(reach func(lua.LValue))
	// Refuse raises the error for changing something, which is named as the script does.
	Refuse(L *lua.LState, what string)
}

// guard finds what is guarded only at the first write, as most guarded Lua makes none. Nothing
// made since the guard was set can be reached by then, since that would have taken a write.
type guard struct {
	guarded Guarded
	found   bool
	reached map[any]bool // tables, functions and upvalues
}

// Guard makes it an error to change any table or captured local that guarded can reach now.
// What it makes for itself stays free. A nil argument lifts the guard.
func (s *State) Guard(guarded Guarded) { s.guard.guarded, s.guard.found = guarded, false }

func (s *State) isGuarded(L *lua.LState, thing any) bool {
	g := &s.guard
	if !g.found {
		clear(g.reached)
		walk(g.guarded.Roots, func(value lua.LValue) bool {
			if s.loaded[value] || g.reached[value] || is[*lua.LUserData](value) {
				return false
			}
			if g.reached[value] = true; is[*lua.LFunction](value) {
				for _, upvalue := range value.(*lua.LFunction).Upvalues {
					g.reached[upvalue] = true
				}
			}
			return true
		})
		g.found = true
		s.charge(L, fieldSteps*len(g.reached))
	}
	return g.reached[thing]
}

// checkCapturedFunction runs before a function assigns a local of another, whose name it gets.
var checkCapturedFunction = goFunction(func(L *lua.LState) int {
	if s := stateOf(L); s.guard.guarded != nil {
		caller, _ := innermost(L)
		name := L.ToString(1)
		index := slices.Index(caller.function.Proto.DbgUpvalues, name)
		if index >= 0 && s.isGuarded(L, caller.function.Upvalues[index]) {
			s.guard.guarded.Refuse(L, `"`+name+`"`)
		}
	}
	return 0
})
