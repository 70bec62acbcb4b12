package session

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/script"
	"houserules/runtime/session/edits"
	"houserules/runtime/text/fault"
)

// deepestCarried is how deep in tables a variable's value outlives a change of rules.
const deepestCarried = 5

// scope is the Lua that lasts from one line to the next.
type scope struct {
	// names are the globals of typed Lua in the state of rules. The variables among them are the user's.
	names     *lua.LTable
	rules     *script.Rules
	variables []string
}

// moveTo makes the scope that of other rules. It brings over the variables that still mean
// something, but for those that the rules now define.
func (s *scope) moveTo(rules *script.Rules) {
	names := rules.Scope()
	s.variables = slices.DeleteFunc(s.variables, func(name string) bool {
		value := s.carry(s.names.RawGetString(name), rules, 0)
		if value == lua.LNil || edits.Defines(rules.Game().RuleSet().Edits, name) {
			return true
		}
		names.RawSetString(name, value)
		return false
	})
	s.names, s.rules = names, rules
}

// carry returns a value of the scope's rules as one of others, or nil.
func (s *scope) carry(value lua.LValue, to *script.Rules, depth int) lua.LValue {
	if old, isTable := value.(*lua.LTable); isTable && depth < deepestCarried {
		copied := to.State().L.NewTable()
		for key, item := old.Next(lua.LNil); key != lua.LNil; key, item = old.Next(key) {
			if key := s.carry(key, to, depth+1); key != lua.LNil {
				copied.RawSet(key, s.carry(item, to, depth+1))
			}
		}
		return copied
	}
	stored, storable := script.FromLua(value)
	_, isHandle := value.(*lua.LUserData)
	if !storable || isHandle && !s.rules.Unplayed().Layout.Compatible(to.Unplayed().Layout) {
		return lua.LNil
	}
	return to.ToLua(stored)
}

// globals returns the names that typed Lua sees.
func (p *Prompt) globals() *lua.LTable {
	if rules := p.s.timeline.Rules(); p.scope.rules != rules {
		p.scope.moveTo(rules)
	}
	return p.scope.names
}

// Names lists every name that typed Lua can read.
func (p *Prompt) Names() []string {
	rules := p.s.timeline.Rules()
	names, _ := rules.Members(p.globals())
	library, _ := rules.Members(rules.State().L.G.Global)
	return slices.Concat(names, library)
}

func (p *Prompt) isName(name string) bool { return slices.Contains(p.Names(), name) }

// IsVariable reports whether a name is that of a variable which was assigned at the prompt.
func (p *Prompt) IsVariable(name string) bool { return slices.Contains(p.scope.variables, name) }

// editsDefine reports whether a rule edit gives a name its value.
func (p *Prompt) editsDefine(name string) bool { return edits.Declares(p.s.ruleSet().Edits, name) }

// editsUse reports whether assigning a name is a rule edit: one of the edits defines it, or waits for it.
func (p *Prompt) editsUse(name string) bool {
	rules := p.s.timeline.Rules()
	isMissing := rules.Scope().RawGetString(name) == lua.LNil && rules.State().L.G.Global.RawGetString(name) == lua.LNil
	return p.editsDefine(name) || isMissing && edits.Reads(p.s.ruleSet().Edits, name)
}

// keepVariables takes some names as the user's variables.
func (p *Prompt) keepVariables(names []string) (notes []string) {
	fresh := slices.DeleteFunc(slices.Clone(names), p.IsVariable)
	p.scope.variables = append(p.scope.variables, fresh...)
	return p.shadowNotes(fresh)
}

// shadowNotes is for whoever hopes to change the game by assigning locals of its scripts.
func (p *Prompt) shadowNotes(names []string) (notes []string) {
	for _, name := range names {
		if p.editsDefine(name) {
			continue
		}
		variant := edits.VariantWithHelper(p.s.Game(), name)
		if variant != "" {
			notes = append(notes, fmt.Sprintf("%s keeps its own %s. Change it in that file, "+
				"or type the rule that uses it again.", variant, name))
			continue
		}
		switch p.s.timeline.Rules().Scope().RawGetString(name).(type) {
		case lua.LNumber, lua.LString, lua.LBool, *lua.LFunction, *lua.LTable:
			notes = append(notes, "the game's rules keep their own "+name+". "+
				"Only rules and params can be changed from here.")
		}
	}
	return notes
}

// ownLocalNotes is for whoever assigns a name that some edit keeps as a local.
func ownLocalNotes(all, names []string) (notes []string) {
	for _, name := range names {
		edit := edits.WithOwn(all, name)
		if edit != "" {
			notes = append(notes, fmt.Sprintf("your edit of %s keeps its own local %s. "+
				"To change that one, type the edit again.", edit, name))
		}
	}
	return notes
}

// prelude returns a statement for each of the user's variables that some Lua reads, so that it can
// run without them. For Lua that runs elsewhere in the game, cards go by name, and plain values
// become globals that can be changed later.
func (p *Prompt) prelude(code edits.Outline, elsewhere bool) (globals, locals []string, err error) {
	names, rules := p.globals(), p.s.timeline.Rules()
	variables := slices.DeleteFunc(slices.Clone(code.Reads), func(name string) bool {
		return !p.IsVariable(name) || names.RawGetString(name) == lua.LNil
	})
	if len(variables) == 0 {
		return nil, nil, nil
	}
	visitErr := rules.Visit(p.s.timeline.Match(), script.Inspection, func(*lua.LState) {
		speller := rules.Speller()
		speller.ByName = elsewhere
		for _, name := range variables {
			value := names.RawGetString(name)
			text, spelled := speller.Spell(value)
			switch {
			case !spelled:
				err = fault.Hintf("Write out what it stands for.",
					"%s cannot be used in an edit, as its value cannot be saved with the game", name)
			case elsewhere && value.Type() != lua.LTFunction && rules.Import(name) == "":
				globals = append(globals, name+" = "+text)
			default:
				locals = append(locals, "local "+name+" = "+text)
			}
		}
	})
	if visitErr != nil {
		return nil, nil, visitErr
	}
	return globals, locals, err
}
