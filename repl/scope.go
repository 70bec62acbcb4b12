package repl

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/script"
)

// scope is the Lua that lasts from one line to the next.
type scope struct {
	// names are the globals of typed Lua in the state of rules. The variables among them are the user's.
	names     *lua.LTable
	rules     *script.Rules
	variables []string
	// bareState runs Lua while no game is open.
	bareState         *sandbox.State
	evaluating, muted bool
}

// globals returns the names that typed Lua sees. After a change of rules it brings over the
// variables that still mean something.
func (r *repl) globals() *lua.LTable {
	rules := r.session.Rules()
	if r.rules == rules {
		return r.names
	}
	names := rules.Scope()
	r.variables = slices.DeleteFunc(r.variables, func(name string) bool {
		value := r.carry(r.names.RawGetString(name), rules, 0)
		if value == lua.LNil || r.editsDefine(name) {
			return true
		}
		names.RawSetString(name, value)
		return false
	})
	r.names, r.rules = names, rules
	return names
}

// carry returns a value of the old rules as one of the new, or nil.
func (r *repl) carry(value lua.LValue, to *script.Rules, depth int) (carried lua.LValue) {
	if old, isTable := value.(*lua.LTable); isTable && depth < deepestValue {
		copied := to.State().L.NewTable()
		for key, item := old.Next(lua.LNil); key != lua.LNil; key, item = old.Next(key) {
			if key := r.carry(key, to, depth+1); key != lua.LNil {
				copied.RawSet(key, r.carry(item, to, depth+1))
			}
		}
		return copied
	}
	stored, storable := script.FromLua(value)
	if _, isHandle := value.(*lua.LUserData); !storable || isHandle && !r.rules.Unplayed().Layout.Compatible(to.Unplayed().Layout) {
		return lua.LNil
	}
	return to.ToLua(stored)
}

func (r *repl) keepVariables(names []string) {
	for _, name := range names {
		if !slices.Contains(r.variables, name) {
			r.warnOfHiding(name)
			r.variables = append(r.variables, name)
		}
	}
}

// warnOfHiding is for whoever hopes to change the game by assigning one of its file's locals.
func (r *repl) warnOfHiding(name string) {
	switch r.session.Rules().Scope().RawGetString(name).(type) {
	case lua.LNumber, lua.LString, lua.LBool, *lua.LFunction:
		if !r.editsDefine(name) {
			r.warn("the game's rules keep their own %s. Only rules and params can be changed from here.", name)
		}
	}
}

// editsDefine reports whether a rule edit assigns a global, so that assigning it again is one too.
func (r *repl) editsDefine(name string) bool {
	return slices.ContainsFunc(r.session.Spec().Edits, func(source string) bool { return slices.Contains(outlineOf(source).writes, name) })
}

func (r *repl) definedNames() []string {
	rules := r.session.Rules()
	names, _ := rules.Members(r.globals())
	library, _ := rules.Members(rules.State().L.G.Global)
	return slices.Concat(names, library)
}

func (r *repl) isDefined(name string) bool { return slices.Contains(r.definedNames(), name) }

// prelude returns a statement for each of the user's variables that some Lua reads, so that it can
// run without them. For a rule edit, plain values become globals that can be changed later.
func (r *repl) prelude(o outline, forRules bool) (statements []string, err error) {
	globals, rules := r.globals(), r.session.Rules()
	visitErr := rules.Visit(r.session.Match(), script.Inspection, func(*lua.LState) {
		var speller *script.Speller
		for _, name := range o.reads {
			value := globals.RawGetString(name)
			if !slices.Contains(r.variables, name) || value == lua.LNil {
				continue
			} else if speller == nil {
				speller = rules.Speller()
				speller.ByName = forRules
			}
			text, spelled := speller.Spell(value)
			if !spelled {
				err = faultf("Write out what it stands for.", "%s cannot be used in an edit, as its value cannot be saved with the game", name)
			}
			format := "local %s = %s"
			if forRules && value.Type() != lua.LTFunction && rules.Import(name) == "" {
				format = "%s = %s"
			}
			statements = append(statements, fmt.Sprintf(format, name, text))
		}
	})
	if visitErr != nil {
		return nil, visitErr
	}
	return statements, err
}
