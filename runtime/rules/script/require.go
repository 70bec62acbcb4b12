package script

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/files"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/text/fault"
)

// require finds a module among those that Go provides, the running script's folder, the game's
// folder and stdlib.
func (r *Rules) require(L *lua.LState, name string) lua.LValue {
	switch name {
	case "game":
		return r.gameTable
	case "variant":
		if r.running == nil {
			sandbox.FailHint(L, "Name the game first, and this file after -v.", "only a variant can require \"variant\", as it loads")
		}
		return r.variantModule()
	}
	if r.access != loading {
		sandbox.FailHint(L, "Move this line to the top of the file.", "require works only while the game loads")
	}
	path := strings.ReplaceAll(strings.TrimSuffix(name, ".lua"), ".", "/") + ".lua"
	folders := []files.Folder{r.folder, r.game.base.Folder, files.Stdlib}
	for _, folder := range folders {
		file, err := r.game.library.script(folder, path)
		if err != nil {
			sandbox.Raise(L, err)
		}
		if file != nil && !r.isVariantFile(file) {
			return r.runModule(L, file)
		}
	}
	if name == sandbox.ListModule {
		return r.state.Lists()
	}
	names := append(builtInModules(), files.VariantsIn(r.folder, r.game.base.Folder)...)
	sandbox.FailHint(L, fault.Suggest(name, names), "there is no module %q in %s or stdlib", name, r.folder.Name)
	return lua.LNil
}

func builtInModules() []string {
	return append([]string{"game", "variant", sandbox.ListModule}, files.VariantsIn(files.Stdlib)...)
}

func (r *Rules) isVariantFile(file *File) bool {
	return slices.ContainsFunc(r.game.variants, func(v *variant) bool { return v.script.Show() == file.Show() })
}

func (r *Rules) runModule(L *lua.LState, file *File) lua.LValue {
	if value, started := r.modules[file]; started {
		if value == nil {
			sandbox.FailHint(L, "Move what both files need into a third.", "%s requires itself, directly or through another file", file.Show())
		}
		return value
	}
	outer := r.folder
	if r.modules[file] = nil; file.Folder.Name != files.Stdlib.Name {
		r.folder = file.Folder
	}
	L.Push(r.state.Load(file.Chunk))
	L.Call(0, 1)
	value := pop(L)
	if value == lua.LNil {
		value = lua.LTrue
	}
	r.folder, r.modules[file], r.moduleValues = outer, value, append(r.moduleValues, value)
	return value
}
