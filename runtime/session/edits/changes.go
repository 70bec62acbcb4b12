package edits

import (
	"slices"

	"houserules/runtime/play/ruleset"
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

func withoutRule(edits []string, rule string) []string {
	return slices.DeleteFunc(slices.Clone(edits), func(source string) bool {
		return slices.Contains(Of(source).Rules, rule)
	})
}
