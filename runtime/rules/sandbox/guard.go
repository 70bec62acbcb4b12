package sandbox

import (
	"strconv"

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
	reached map[any]bool // tables, functions, cells and upvalues
}

// Guard makes it an error to change any table or captured local that guarded can reach now.
// What it makes for itself stays free. A nil argument lifts the guard.
func (s *State) Guard(guarded Guarded) { s.guard.guarded, s.guard.found = guarded, false }

func isGuarded(f *Frame, thing any) bool {
	g := &f.state.guard
	if g.guarded == nil {
		return false
	}
	if !g.found {
		f.Charge(fieldSteps * g.find())
	}
	return g.reached[thing]
}

// find fills in what is guarded, and counts the tables among it.
func (g *guard) find() (tables int) {
	if g.reached == nil {
		g.reached = map[any]bool{}
	}
	clear(g.reached)
	walk(g.guarded.Roots, func(value lua.LValue) bool {
		if isFrozen(value) || is[*lua.LUserData](value) || g.reached[value] {
			return false
		}
		g.reached[value] = true
		switch value := value.(type) {
		case *lua.LTable:
			tables++
		case *lua.LFunction:
			for _, upvalue := range value.Upvalues {
				g.reached[upvalue] = true
			}
		}
		return true
	})
	g.found = true
	return tables
}

// checkGuardedLocal fails if the variable being assigned, a cell or an upvalue, is guarded.
func checkGuardedLocal(f *Frame, variable any) {
	if isGuarded(f, variable) {
		f.state.guard.guarded.Refuse(f.thread, strconv.Quote(spell(f.node())))
	}
}
