package repl

import (
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/catalogue"
	"houserules/runtime/fault"
	"houserules/runtime/script"
)

func (r *repl) listRules(args) error {
	r.block(normal, strings.TrimPrefix(catalogue.Rules(r.game()), "\n"))
	return nil
}

func ruleWords(r *repl, _ []string) (names []string) {
	for _, rule := range r.game().RuleList() {
		names = append(names, rule.Name)
	}
	return names
}

func ruleNamed(game *script.Game, name string) *script.Rule {
	if index := slices.IndexFunc(game.RuleList(), func(rule *script.Rule) bool { return rule.Name == name }); index >= 0 {
		return game.RuleList()[index]
	}
	return nil
}

func (r *repl) findRule(text string) (*script.Rule, error) {
	name := strings.TrimPrefix(text, "rules.")
	if rule := ruleNamed(r.game(), name); rule != nil {
		return rule, nil
	}
	return nil, noSuch("rule", name, ruleWords(r, nil))
}

// inForce returns the changes that make up a rule: its last whole version, and the wraps since.
func inForce(rule *script.Rule) []script.Change {
	first := len(rule.Changes) - 1
	for first > 0 && rule.Changes[first].How == "wraps" {
		first--
	}
	return rule.Changes[first:]
}

// commentedFrom returns the first line of the comment above a change, or the change's own.
func commentedFrom(game *script.Game, change script.Change) int {
	line := change.Line
	for line > 1 && strings.HasPrefix(game.Line(fault.Place{File: change.File, Line: line - 1}), "--") {
		line--
	}
	return line
}

// sourceOf returns one version of a rule, with its comment.
func sourceOf(game *script.Game, change script.Change) string {
	var lines []string
	for line := commentedFrom(game, change); line <= change.LastLine; line++ {
		lines = append(lines, game.Line(fault.Place{File: change.File, Line: line}))
	}
	return strings.Join(lines, "\n")
}

func (r *repl) source(a args) error {
	if a.text == "" {
		return a.wrong()
	}
	rule, err := r.findRule(a.text)
	if err != nil {
		return err
	}
	for _, change := range inForce(rule) {
		if change.File == "" {
			r.say("rules.%s is a function of Houserules itself.", rule.Name)
			continue
		}
		r.block(faint, fmt.Sprintf("-- %s %s it", change.Place, change.How))
		r.block(normal, sourceOf(r.game(), change))
	}
	return nil
}
