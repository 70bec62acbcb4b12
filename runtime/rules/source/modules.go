package source

import (
	"path"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/files"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/text/fault"
)

// libraries are the parts of Lua itself that require also returns.
var libraries = []string{"math", "string", "table"}

// Modules runs the modules of one Lua state. As in Lua 5.1, a module runs once and gets its name
// as "...", dots in a name stand for folders, and a module that returns nothing gives true.
//
// It looks beside the running script, then in the game's folder, and then in stdlib.
type Modules struct {
	State *sandbox.State
	Cache *Cache
	// Game is the game's folder.
	Game files.Folder
	// Globals, if not nil, stands in for the state's globals inside the modules.
	Globals *lua.LTable
	// Shared, if not nil, holds modules that have already run in the state, and are not run again.
	Shared *Modules

	running directory
	// mains holds the scripts that were entered. None is a module, so a variant that is named
	// like a module can still require that module.
	mains []key
	// values holds what each module returned, or nil while it runs.
	values map[key]lua.LValue
	order  []lua.LValue
}

// directory is a folder, or one inside it.
type directory struct {
	folder files.Folder
	within string
}

// Enter notes that a game, variant, bot or test is about to run.
func (m *Modules) Enter(script files.Script) {
	m.running = directory{script.Folder, path.Dir(script.File)}
	m.Exclude(script)
}

// Exclude keeps a script from being taken for a module.
func (m *Modules) Exclude(script files.Script) {
	m.mains = append(m.mains, keyOf(script.Folder, script.File))
}

// Folder returns the folder of the user's script that is running.
func (m *Modules) Folder() files.Folder { return m.running.folder }

// Values lists what the modules returned, in the order in which they finished.
func (m *Modules) Values() []lua.LValue { return m.order }

// Value returns what a file returned when it was required, or nil.
func (m *Modules) Value(file *File) lua.LValue { return m.values[file.key()] }

// Require returns the module of some name, and raises an error if there is none.
func (m *Modules) Require(L *lua.LState, name string) lua.LValue {
	if strings.Contains(name, "..") || path.IsAbs(name) {
		sandbox.FailHint(L, "A script can read only the files inside its own folder.",
			"the module %q is outside the folder %s", name, m.running.folder.Name)
	}
	stem := strings.TrimLeft(strings.ReplaceAll(strings.TrimSuffix(name, ".lua"), ".", "/"), "/")
	if value := m.search(L, name, stem+".lua"); value != nil {
		return value
	}
	if name == sandbox.ListModule {
		return m.State.Lists()
	}
	if slices.Contains(libraries, name) {
		return L.G.Global.RawGetString(name)
	}
	if value := m.search(L, name, stem+"/init.lua"); value != nil {
		return value
	}
	if slices.Contains(m.mains, keyOf(m.running.folder, path.Join(m.running.within, stem+".lua"))) {
		sandbox.FailHint(L, "Move what both files need into a third.",
			"%s.lua is not a module: it requires itself, or is the main file of a game or variant", stem)
	}
	names := append(files.VariantsIn(m.running.folder, m.Game, files.Stdlib), "game", "variant", sandbox.ListModule)
	sandbox.FailHint(L, fault.Suggest(name, names),
		"there is no module %q beside this script, in the game's folder or in stdlib", name)
	return lua.LNil
}

// search returns the value of the first module with some path, or nil if there is none.
func (m *Modules) search(L *lua.LState, name, relative string) lua.LValue {
	for _, in := range []directory{m.running, {m.Game, "."}, {files.Stdlib, "."}} {
		wanted := &File{Folder: in.folder, Name: path.Join(in.within, relative)}
		if m.Shared != nil && m.Shared.Value(wanted) != nil {
			return m.Shared.Value(wanted)
		}
		if slices.Contains(m.mains, wanted.key()) {
			continue
		}
		file, err := m.Cache.script(wanted)
		if err != nil {
			sandbox.Raise(L, err)
		}
		if file != nil {
			return m.run(L, name, file, in)
		}
	}
	return nil
}

func (m *Modules) run(L *lua.LState, name string, file *File, in directory) lua.LValue {
	value, started := m.values[file.key()]
	if started && value == nil {
		sandbox.FailHint(L, "Move what both files need into a third.",
			"%s requires itself, directly or through another file", file.Show())
	}
	if started {
		return value
	}
	if m.values == nil {
		m.values = map[key]lua.LValue{}
	}
	m.values[file.key()] = nil
	outer := m.running
	defer func() {
		m.running = outer
		// A module that failed, or that returned false, runs again when it is next required.
		if value == nil || value == lua.LFalse {
			delete(m.values, file.key())
		}
	}()
	if !file.Folder.IsStdlib() {
		m.running = in
	}
	value = m.call(L, name, file.Chunk)
	m.values[file.key()] = value
	m.order = append(m.order, value)
	return value
}

func (m *Modules) call(L *lua.LState, name string, chunk *sandbox.Chunk) lua.LValue {
	if m.Globals != nil {
		L.Push(m.State.LoadIn(chunk, m.Globals))
	} else {
		L.Push(m.State.Load(chunk))
	}
	L.Push(lua.LString(name))
	L.Call(1, 1)
	value := L.Get(-1)
	L.Pop(1)
	if value == lua.LNil {
		return lua.LTrue
	}
	return value
}
