package edits

import (
	"slices"
	"strings"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/syntax"
)

// Key identifies what is laid over a game, for any number of players.
func Key(name ruleset.Name) string {
	return ruleset.Name{Variants: name.Variants, Edits: name.Edits, Sets: name.Sets}.Key()
}

// Changed lists the params that a rule set sets, and the rules that its edits change.
func Changed(name ruleset.Name) (names []string) {
	for _, set := range name.Sets {
		names = append(names, set.Name)
	}
	for _, source := range name.Edits {
		names = append(names, Of(source).Rules...)
	}
	return names
}

// WithoutAny returns a rule set less all of its edits and settings.
func WithoutAny(name ruleset.Name) ruleset.Name {
	name.Edits, name.Sets = nil, nil
	return name
}

// WithoutChangesTo returns a rule set less its settings of a param, or its edits of a rule.
func WithoutChangesTo(name ruleset.Name, target string) ruleset.Name {
	name.Sets, name.Edits = WithoutSetting(name.Sets, target), withoutRule(name.Edits, target)
	return name
}

// WithoutSetting returns some settings, less those of one name.
func WithoutSetting(sets []ruleset.Setting, name string) []ruleset.Setting {
	return slices.DeleteFunc(slices.Clone(sets), func(set ruleset.Setting) bool { return set.Name == name })
}

// Overriding returns some settings, less those to which the Lua gives another value, since a setting would
// overrule it. It names those, as [Add] does.
func (o Outline) Overriding(sets []ruleset.Setting) (kept []ruleset.Setting, replaced []string) {
	var names []string
	for _, statement := range o.tree.Statements() {
		switch path, arguments := o.call(statement); {
		case (path == "variant.set" || path == "game.params") && len(arguments) == 1:
			names = append(names, fieldNames(arguments[0])...)
		case path == "variant.change_card" && len(arguments) == 2:
			card, _ := syntax.Literal(arguments[0])
			for _, field := range fieldNames(arguments[1]) {
				names = append(names, "card."+card+"."+field)
			}
		}
	}
	for _, set := range sets {
		if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, set.Name) }) {
			replaced = append(replaced, "setting of "+set.Name)
		} else {
			kept = append(kept, set)
		}
	}
	return kept, replaced
}

func withoutRule(edits []string, rule string) []string {
	return slices.DeleteFunc(slices.Clone(edits), func(source string) bool {
		return slices.Contains(Of(source).Rules, rule)
	})
}
