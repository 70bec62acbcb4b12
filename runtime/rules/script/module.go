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
	// run returns the one result, nil for none, or what Results gave.
	run func(c call) lua.LValue
}

// module binds functions into a table, in which an unknown name is an error.
func (r *Rules) module(name string, functions []function) *lua.LTable {
	module := r.state.L.CreateTable(0, len(functions))
	for _, f := range functions {
		qualified := name + "." + f.name
		needsAbout := !slices.Contains(beforeAbout, qualified)
		module.RawSetString(f.name, apiFunction(qualified, func(frame *sandbox.Frame) lua.LValue {
			r.permit(frame, f.effect, qualified)
			if frame.Count() > f.arguments {
				frame.AtMost(f.arguments)
			}
			if r.table == nil && needsAbout {
				failBeforeAbout(frame, qualified)
			}
			return f.run(call{r, frame})
		}))
		sandbox.BindingOf(module.RawGetString(f.name)).Leaves = qualified == "game.finish"
	}
	r.strict(module, "function of "+name)
	r.state.FreezeTable(module, "the module "+name,
		"Define rules in game.rules, as in: function rules.setup() ... end. "+
			"Declare everything else by calling a function, as in: game.params { ... }")
	return module
}

var beforeAbout = []string{"game.about", "game.params", "game.endings", "game.turns", "game.sheet", "game.range"}

func failBeforeAbout(f *sandbox.Frame, name string) {
	f.Fail(`Put this line first: game.about { title = "My Game", players = { 2, 4 } }`,
		"%s cannot come before game.about", name)
}

// strict makes reading a missing key of a table an error that names the nearest key.
func (r *Rules) strict(t *lua.LTable, what string) *lua.LTable {
	metatable := r.state.L.CreateTable(0, 2)
	metatable.RawSetString("__metatable", lua.LFalse)
	metatable.RawSetString("__index", r.newFunction(what, func(c call) lua.LValue {
		name := sandbox.ToString(c.Arg(2))
		if t == r.gameTable && name == "players" {
			failBeforeAbout(c.Frame, "game.players")
		}
		c.Fail(fault.Choices(name, keysOf(t)), "there is no %s named %q", what, name)
		return nil
	}))
	sandbox.SetMetatable(t, metatable)
	return t
}
