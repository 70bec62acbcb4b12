package session

import (
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/explain"
	"houserules/runtime/text/fault"
)

// Reference describes the rule set in force, as plain data. Any seat may know all of it.
type Reference struct{ s *Session }

// RuleVersion is one definition, replacement or wrap of a rule.
type RuleVersion struct {
	Rule string
	// Place has no File if the rule is a function of Houserules itself.
	Place fault.Location
	// How is "defines", "wraps" or "replaces".
	How string
	// ByVariant reports that a variant or an edit made it.
	ByVariant bool
	// Lua is its text, with its comment.
	Lua string
}

// RuleNames lists the rules.
func (r *Reference) RuleNames() []string { return r.s.Game().RuleNames() }

// Rule returns the versions that make up a rule: its last whole one, and the wraps since.
func (r *Reference) Rule(name string) (versions []RuleVersion, err error) {
	game := r.s.Game()
	rule, err := findRule(game, name)
	if err != nil {
		return nil, err
	}
	for _, change := range rule.InForce() {
		versions = append(versions, RuleVersion{
			Rule: rule.Name, Place: change.Location, How: string(change.How), ByVariant: change.Variant != "",
			Lua: game.SourceOf(change),
		})
	}
	return versions, nil
}

// findRule returns the rule that a name, with or without "rules.", stands for.
func findRule(game *script.Game, name string) (*script.Rule, error) {
	name = strings.TrimPrefix(name, "rules.")
	rule := game.RuleNamed(name)
	if rule == nil {
		return nil, noSuch("rule", name, game.RuleNames())
	}
	return rule, nil
}

// Param is a param, with its values as they are typed.
type Param struct {
	Name, Doc, Value, Default string
	// Allowed says in words what it can be. Values lists that, if there are only a few.
	Allowed string
	Values  []string
}

// Params lists the params.
func (r *Reference) Params() (params []Param) {
	for _, param := range r.s.Game().Params() {
		described := Param{
			Name: param.Name, Doc: param.Doc, Allowed: param.Allowed(),
			Value: script.FormatParam(param.Value), Default: script.FormatParam(param.Default),
		}
		values := param.Values
		if param.Type == script.BooleanParam {
			values = []any{true, false}
		}
		for _, value := range values {
			described.Values = append(described.Values, script.FormatParam(value))
		}
		params = append(params, described)
	}
	return params
}

// CardNames lists the names of the cards, once each.
func (r *Reference) CardNames() (names []string) {
	layout, seen := r.s.Game().Unplayed().Layout, map[string]bool{}
	for _, face := range layout.CardFaces {
		name := layout.Faces[face].Name
		if !seen[name] {
			seen[name] = true
			names = append(names, name)
		}
	}
	return names
}

// Explain says what the cards, options and rules that text names do. It draws only on the rule set,
// and on the options that the viewer can see.
func (r *Reference) Explain(viewer int, text string) []explain.Topic {
	var options []match.Option
	pending, err := r.s.pendingFor(viewer)
	if err == nil {
		options = explain.Matching(pending.Options, pending.Seat, text)
	}
	return explain.Topics(r.s.Game(), text, options)
}
