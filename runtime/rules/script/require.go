package script

import (
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/files"
	"houserules/runtime/rules/sandbox"
)

// require returns a module that Go provides, or else one from a file.
func (r *Rules) require(L *lua.LState, name string) lua.LValue {
	switch {
	case name == "game":
		return r.gameTable
	case name == "variant" && r.running == nil:
		sandbox.FailHint(L, "Name the game first, and this file after -v.",
			`only a variant can require "variant", as it loads`)
	case name == "variant":
		return r.variantModule()
	case r.access != loading:
		sandbox.FailHint(L, "Move this line to the top of the file.", "require works only while the game loads")
	}
	return r.modules.Require(L, name)
}

func builtInModules() []string {
	return append([]string{"game", "variant", sandbox.ListModule}, files.VariantsIn(files.Stdlib)...)
}
