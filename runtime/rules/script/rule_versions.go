package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/syntax"
	"houserules/runtime/text/fault"
)

// Rule is one named function of game.rules.
type Rule struct {
	Name string
	// Changes begins with the definition, and goes on with each variant's change.
	Changes []RuleVersion

	// function keeps its identity through every change, so that a script that has stored the
	// rule in a local or a table still calls the latest version.
	function *lua.LFunction
	layers   []lua.LValue
}

// RuleVersion is one version of a rule.
type RuleVersion struct {
	// Variant is "" for the base game.
	Variant string
	How     How
	fault.Location
	LastLine int

	// wrapper is where a variant.wrap keeps its function, so that another can take its place.
	wrapper **lua.LFunction
}

// How is the way in which a change makes a rule, as a verb for messages.
type How string

// The ways.
const (
	Defines  How = "defines"
	Wraps    How = "wraps"
	Replaces How = "replaces"
)

// Latest returns the change that is in force.
func (r *Rule) Latest() RuleVersion { return r.Changes[len(r.Changes)-1] }

func (r *Rules) ruleNames() []string {
	names := make([]string, len(r.ruleList))
	for i, rule := range r.ruleList {
		names[i] = rule.Name
	}
	return names
}

func changeBy(v *variant, how How, function *lua.LFunction) RuleVersion {
	change := RuleVersion{How: how}
	if v != nil {
		change.Variant = v.script.ID
	}
	if !function.IsG {
		change.Location = fault.Location{File: function.Proto.SourceName, Line: function.Proto.LineDefined}
		change.LastLine = function.Proto.LastLineDefined
	}
	return change
}

// adoptRules takes in what a script has assigned to game.rules.
func (r *Rules) adoptRules(v *variant) error {
	for key, value := r.ruleTable.Next(lua.LNil); key != lua.LNil; key, value = r.ruleTable.Next(key) {
		name := key.String()
		function, isFunction := value.(*lua.LFunction)
		if !isFunction {
			return r.game.sources.ErrorAt(r.placeOfAssignment(v, name),
				"Declare a number that designers may change in game.params.",
				"rules.%s must be a function, not %s", name, describe(value))
		}
		var err error
		switch rule := r.rulesByName[name]; {
		case rule == nil && v == nil:
			err = r.checkHookSpelling(name, function)
			r.defineRule(nil, name, function)
		case rule == nil && v.isEdit && !r.nearRule(name):
			r.defineRule(v, name, function)
		case rule == nil || rule.function != function:
			err = r.replaceRule(v, name, function)
		}
		if err != nil {
			return r.place(err, changeBy(v, "", function).Location)
		}
	}
	for _, rule := range r.ruleList {
		if r.ruleTable.RawGetString(rule.Name) == lua.LNil {
			return r.game.sources.ErrorAt(r.placeOfAssignment(v, rule.Name),
				fmt.Sprintf("Make it do nothing: variant.replace(%q, function() end)", rule.Name),
				"rules.%s cannot be removed", rule.Name)
		}
	}
	return nil
}

// nearRule reports whether a name is a hook, or likely a slip for an existing rule.
func (r *Rules) nearRule(name string) bool {
	return slices.Contains(HookNames, name) || fault.Nearest(name, r.ruleNames()) != ""
}

// placeOfAssignment finds where a variant, or the base game, last assigns a rule.
func (r *Rules) placeOfAssignment(v *variant, rule string) fault.Location {
	place := fault.Location{File: r.game.base.Show()}
	if v != nil && v.isEdit {
		place.File = v.script.ID
	} else if v != nil {
		place.File = v.script.Show()
	}
	tree := r.game.Tree(place.File)
	for _, assignment := range tree.Assignments(tree.Main.Expr) {
		if syntax.RuleName(assignment.Path) == rule {
			place.Line = assignment.Statement.Line()
		}
	}
	return place
}

func (r *Rules) defineRule(v *variant, name string, function *lua.LFunction) *Rule {
	if function.IsG || slices.ContainsFunc(r.ruleList, func(rule *Rule) bool { return rule.function == function }) {
		private := *function
		function = &private
	}
	rule := &Rule{Name: name, Changes: []RuleVersion{changeBy(v, Defines, function)}, function: function}
	r.ruleList, r.rulesByName[name] = append(r.ruleList, rule), rule
	r.ruleTable.RawSetString(name, function)
	return rule
}

// changeable returns a rule for a variant to change. A hook that the game leaves out counts as
// defined, with what the engine does in its place.
func (r *Rules) changeable(name string) (*Rule, error) {
	if rule := r.rulesByName[name]; rule != nil {
		return rule, nil
	}
	if !slices.Contains(HookNames, name) {
		hint := fault.Choices(name, r.ruleNames()) + " To make a new rule, use variant.add_rule."
		return nil, fault.Hintf(hint, "%s has no rule %q", r.game.Name(), name)
	}
	rule := r.defineRule(nil, name, r.newFunction("rules."+name, func(c call) lua.LValue {
		switch name {
		case "score", "evaluate":
			if name == "evaluate" && r.hooks.score != nil {
				return c.Call(r.hooks.score, c.Arg(1))
			}
			return number(r.table.Points(c.seat(1)))
		case "team":
			return integer(c.seat(1) + 1)
		case "weight":
			return integer(1)
		}
		return nil
	}))
	rule.Changes = nil
	return rule, nil
}

// replaceRule puts a function in a rule's place. One that calls the old rule through a local
// counts as wrapping it.
func (r *Rules) replaceRule(v *variant, name string, function *lua.LFunction) error {
	rule, err := r.changeable(name)
	if err != nil {
		return err
	}
	how, previous := Replaces, *rule.function
	for _, upvalue := range function.Upvalues {
		if upvalue.Value() == lua.LValue(rule.function) {
			how = Wraps
			upvalue.SetValue(&previous)
		}
	}
	for _, change := range rule.Changes {
		byAnother := change.Variant != "" && change.Variant != v.script.ID && change.How != Defines
		if byAnother && how == Replaces && !v.isEdit {
			return fault.Hintf("Use variant.wrap to keep both changes, or put this variant first.",
				"%s cannot replace rules.%s, because %s %s it earlier (%s)",
				v.script.ID, name, change.Variant, change.How, change.Location)
		}
	}
	rule.Changes = append(rule.Changes, changeBy(v, how, function))
	*rule.function = *function
	r.ruleTable.RawSetString(name, rule.function)
	return nil
}

// wrapRule makes a rule call a wrapper, with the rule as it was before the other arguments. If
// replacing names a variant that has wrapped the rule, the wrapper takes the place of its last wrap.
func (r *Rules) wrapRule(v *variant, name string, wrapper *lua.LFunction, replacing string) error {
	rule, err := r.changeable(name)
	if err != nil {
		return err
	}
	change := changeBy(v, Wraps, wrapper)
	for index, old := range slices.Backward(rule.Changes) {
		if old.How != Wraps {
			break
		}
		if old.Variant == replacing && old.wrapper != nil {
			change.wrapper = old.wrapper
			*change.wrapper = wrapper
			rule.Changes[index], rule.layers = change, append(rule.layers, wrapper)
			return nil
		}
	}
	previous := *rule.function
	change.wrapper = &wrapper
	rule.Changes = append(rule.Changes, change)
	rule.layers = append(rule.layers, &previous, wrapper)
	*rule.function = *r.newFunction("rules."+name, func(c call) lua.LValue {
		var buffer [8]lua.LValue
		arguments := append(append(buffer[:0], &previous), c.Args()...)
		return c.Forward(wrapper, arguments...)
	})
	return nil
}

// blame points a fault at a rule, for when what is wrong is the value that it returned.
func (r *Rules) blame(rule string, err error) error {
	return r.place(err, r.rulesByName[rule].Latest().Location)
}

// place gives a fault a place, if it has none.
func (r *Rules) place(err error, place fault.Location) error {
	var placed *fault.Error
	if errors.As(err, &placed) && placed.File == "" {
		placed.Location, placed.Text = place, r.game.sources.Line(place)
	}
	return err
}

// locals returns the file-level locals that the rules use, by name.
func (r *Rules) locals() *lua.LTable {
	if r.frozenLocals != nil {
		return r.frozenLocals
	}
	locals, seen := r.state.L.NewTable(), map[*lua.LFunction]bool{}
	r.state.FreezeTable(locals, "the game's locals", "Make it a param of the game, or wrap the rules that use it.")
	var collect func(value lua.LValue)
	collect = func(value lua.LValue) {
		function, isFunction := value.(*lua.LFunction)
		if !isFunction || function.IsG || seen[function] || strings.HasPrefix(function.Proto.SourceName, "stdlib/") {
			return
		}
		seen[function] = true
		names := function.Proto.DbgUpvalues
		for index, name := range names[:min(len(names), len(function.Upvalues))] {
			if syntax.IsName(name) && locals.RawGetString(name) == lua.LNil {
				locals.RawSetString(name, function.Upvalues[index].Value())
				collect(function.Upvalues[index].Value())
			}
		}
	}
	for _, rule := range r.ruleList {
		collect(rule.function)
		for _, layer := range rule.layers {
			collect(layer)
		}
	}
	return locals
}
