package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/sandbox"
	"houserules/runtime/text/fault"
)

// function is one function of a module that Go provides.
type function struct {
	name   string
	effect effect
	// arguments is the most that it reads.
	arguments int
	run       func(c call) int
}

// module binds functions into a table, in which an unknown name is an error.
func (r *Rules) module(name string, functions []function) *lua.LTable {
	module := r.state.L.CreateTable(0, len(functions))
	for _, f := range functions {
		qualified := name + "." + f.name
		module.RawSetString(f.name, r.state.Charged(func(L *lua.LState) int {
			c := call{r, L, qualified}
			if c.admit(f.effect, f.arguments); r.table == nil && !slices.Contains(beforeAbout, qualified) {
				c.needAbout()
			}
			return f.run(c)
		}))
	}
	r.state.FreezeTable(module, "the module "+name, "Define rules in game.rules, as in: function rules.setup() ... end. "+
		"Declare everything else by calling a function, as in: game.params { ... }")
	return r.strict(module, "function of "+name)
}

var beforeAbout = []string{"game.about", "game.params", "game.endings", "game.turns", "game.sheet", "game.range"}

func (c call) needAbout() {
	c.fail(`Put this line first: game.about { title = "My Game", players = { 2, 4 } }`, "%s cannot come before game.about", c.name)
}

// strict makes reading a missing key of a table an error that names the nearest key.
func (r *Rules) strict(t *lua.LTable, what string) *lua.LTable {
	metatable := r.state.L.CreateTable(0, 2)
	metatable.RawSetString("__metatable", lua.LFalse)
	metatable.RawSetString("__index", r.state.L.NewFunction(func(L *lua.LState) int {
		name := sandbox.ToString(L.Get(2))
		if t == r.gameTable && name == "players" {
			call{r, L, "game.players"}.needAbout()
		}
		sandbox.FailHint(L, fault.Choices(name, keysOf(t)), "there is no %s named %q", what, name)
		return 0
	}))
	t.Metatable = metatable
	return t
}
