package repl

import (
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/picture"
	"houserules/runtime/rules/script"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

func (r *repl) listRules(a args) error {
	var rows [][]string
	for _, rule := range r.game().RuleList() {
		if slices.ContainsFunc(inForce(rule), func(change script.Change) bool { return strings.Contains(sourceOf(r.game(), change), a.text) }) {
			latest := rule.Latest()
			if rows = append(rows, []string{"", rule.Name, latest.String()}); latest.Variant != "" {
				rows[len(rows)-1][2] += " " + latest.How + " it"
			}
		}
	}
	if len(rows) == 0 {
		return faultf("", "no rule holds %q", a.text)
	}
	r.block(normal, text.Columns(rows))
	return nil
}

// listParams gives each param a line. :set PARAM says all that does not fit.
func (r *repl) listParams() {
	var rows [][]string
	for _, param := range r.game().Params() {
		value := script.FormatParam(param.Value)
		if fallback := script.FormatParam(param.Default); fallback != value {
			value += " (was " + fallback + ")"
		}
		rows = append(rows, []string{"", param.Name, value, param.Doc})
	}
	for line := range strings.Lines(text.Columns(rows)) {
		r.block(normal, clip(strings.TrimRight(line, "\n"), picture.Columns))
	}
	if len(rows) == 0 {
		r.say("%s has no params.", r.game().Name())
	}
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
