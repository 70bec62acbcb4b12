package script

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/text/fault"
)

// Line returns the text at a place in a script or an edit, or "".
func (g *Game) Line(place fault.Location) string { return g.sources.Line(place) }

// Declares reports whether the function of this name in the game module declares part of a game.
func Declares(name string) bool {
	return name == "params" || slices.ContainsFunc(slices.Concat(structureFunctions, componentFunctions),
		func(f function) bool { return f.name == name && f.effect == declares })
}

// typedGlobals returns the globals of the edits, but for the module that works only as they load.
func (r *Rules) typedGlobals() *lua.LTable {
	globals := r.state.L.NewTable()
	if r.editScope != nil {
		for name, value := range sandbox.Entries(r.editScope) {
			if value != lua.LValue(r.variantTable) {
				globals.RawSet(name, value)
			}
		}
	}
	return globals
}

// Import returns the Lua by which a variant's file gets a name of [Rules.Scope], or "".
func (r *Rules) Import(name string) string {
	value := r.Scope().RawGetString(name)
	switch {
	case name == "game" || name == "variant":
		return fmt.Sprintf("require(%q)", name)
	case name == "params":
		return "game.params()"
	case name == "rules" || name == "players":
		return "game." + name
	case value == lua.LNil:
		return ""
	case value == r.state.Lists():
		return fmt.Sprintf("require(%q)", sandbox.ListModule)
	case value == r.componentTable.RawGetString(name):
		return "game.components." + name
	}
	if h := handleOf(value); h != nil && h.class == &playerClass && name == table.SeatLabel(int(h.id)) {
		return fmt.Sprintf("game.players[%d]", h.id+1)
	}
	for _, file := range r.game.Files() {
		if _, isTable := value.(*lua.LTable); isTable && r.modules.Value(file) == value && file.Folder.IsStdlib() {
			return fmt.Sprintf("require(%q)", strings.TrimSuffix(file.Name, ".lua"))
		}
	}
	return "variant.locals()." + name
}

// Members lists what can follow a value after a dot, and after a colon.
func (r *Rules) Members(value lua.LValue) (fields, methods []string) {
	if t, isTable := value.(*lua.LTable); isTable {
		for key := range sandbox.Entries(t) {
			if name, isText := key.(lua.LString); isText && syntax.IsName(string(name)) {
				fields = append(fields, string(name))
			}
		}
	} else if h := handleOf(value); h != nil {
		names := r.memberNames(h.class)
		fields, methods = names[:len(names)-len(h.class.methods)], names[len(names)-len(h.class.methods):]
	}
	return fields, methods
}

// Items returns the list that ipairs would walk in a series or a selection, or nil.
func Items(value lua.LValue) *lua.LTable {
	if h := handleOf(value); h != nil && h.class.kind == table.None && h.class.items != nil {
		return h.class.items(h)
	}
	return nil
}

// MarkOf returns the mark that a value is, if it is one.
func MarkOf(value lua.LValue) (table.Mark, bool) {
	if h := handleOf(value); h != nil && h.class == &markClass {
		return table.Mark(h.id), true
	}
	return 0, false
}

// VariantFunctions names the functions of the variant module.
func VariantFunctions() (names []string) {
	for _, f := range variantFunctions {
		names = append(names, f.name)
	}
	return names
}

// IsAmbiguous reports whether rules of different files have different locals of one name, of which
// [Rules.Scope] can hold only the first.
func (g *Game) IsAmbiguous(name string) bool {
	first := g.first.locals().RawGetString(name)
	for _, rule := range g.RuleList() {
		for _, layer := range append([]lua.LValue{rule.function}, rule.layers...) {
			if function, isFunction := layer.(*lua.LFunction); isFunction && !function.IsG {
				index := slices.Index(function.Proto.DbgUpvalues, name)
				if index >= 0 && index < len(function.Upvalues) && !holdsSame(function.Upvalues[index].Value(), first) {
					return true
				}
			}
		}
	}
	return false
}

// holdsSame reports whether two values are one, or are tables of the very same things.
func holdsSame(a, b lua.LValue) bool {
	first, isTable := a.(*lua.LTable)
	second, isTableToo := b.(*lua.LTable)
	if a == b || !isTable || !isTableToo {
		return a == b
	}
	return maps.Equal(maps.Collect(sandbox.Entries(first)), maps.Collect(sandbox.Entries(second)))
}
