package repl

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/rules/script"
	"houserules/runtime/text/fault"
)

func (r *repl) why(a args) error {
	pending, err := r.needDecision()
	if err != nil {
		return err
	} else if a.text == "" {
		return a.wrong()
	}
	if _, err := strconv.Atoi(a.text); err == nil {
		if entry, err := r.entryNumbered(a.text); err == nil {
			r.say("%q is an option: nothing forbids it.", entry.options[0].Label)
			return nil
		}
	}
	if strings.EqualFold(a.text, match.PassLabel) && !slices.Contains(match.Labels(pending.Options), match.PassLabel) {
		r.say("\"pass\" is no candidate: the rules ask with choose, and only may allows a pass.")
		return nil
	}
	tracer, err := r.game().Tracer()
	if err != nil {
		return err
	}
	return r.session.InspectIn(tracer.Rules, func(_ *match.Match, decision *match.Decision) error {
		r.explain(tracer, decision, a.text)
		return nil
	})
}

func (r *repl) explain(tracer *script.Tracer, decision *match.Decision, text string) {
	choices := slices.Clone(decision.Options())
	legal := len(choices)
	for choice := range match.Choice(decision.Candidates()) {
		if !decision.Allows(choice) {
			choices = append(choices, choice)
		}
	}
	candidates := decision.Label(choices)
	named := r.matching(candidates, text)
	if len(named) == 0 {
		r.explainNoCandidate(candidates, text)
		return
	}
	allowed := 0
	for allowed < len(named) && slices.Contains(choices[:legal], named[allowed].Choice) {
		allowed++
	}
	if allowed == 1 {
		r.say("%q is an option: nothing forbids it.", named[0].Label)
	} else if allowed > 1 {
		r.say("%d options match, such as %q.", allowed, named[0].Label)
	}
	var reasons []*reason
	for _, option := range named[allowed:] {
		chain := r.blame(tracer.Trace(decision, option.Choice))
		if index := slices.IndexFunc(reasons, func(other *reason) bool { return culprit(other.chain).Place == culprit(chain).Place }); index >= 0 {
			reasons[index].others++
		} else {
			reasons = append(reasons, &reason{label: option.Label, chain: chain})
		}
	}
	for _, reason := range reasons {
		r.explainRefused(reason)
	}
}

// reason is a line that forbids an option, and perhaps others.
type reason struct {
	label string
	// chain leads from the filter to the rule that has the line.
	chain  []*script.Call
	others int
}

func culprit(chain []*script.Call) *script.Call { return chain[len(chain)-1] }

func (r *repl) explainNoCandidate(candidates []match.Option, text string) {
	r.say("%q is no candidate: the rules do not offer it here, even to forbid it.", text)
	if near := fault.Suggest(text, match.Labels(candidates)); near != "" {
		r.say("%s", near)
	}
	const mostValues = 12
	for _, offer := range grouped(candidates, 1) {
		line := offer.parts[0]
		for part := range offer.options[0].Parts {
			var values []string
			for _, option := range offer.options {
				if part < len(option.Parts) && len(values) <= mostValues && !slices.Contains(values, option.Parts[part]) {
					values = append(values, option.Parts[part])
				}
			}
			if len(values) > mostValues {
				values[mostValues] = "..."
			}
			line += " [" + strings.Join(values, " | ") + "]"
		}
		r.say("  offered: %s", line)
	}
}

// blame follows a filter's refusal down through the rules that gave it.
func (r *repl) blame(filter *script.Call) []*script.Call {
	chain := []*script.Call{filter}
	for call := filter; call.Last != nil && r.decides(call, call.Last); call = call.Last {
		chain = append(chain, call.Last)
	}
	return chain
}

func (r *repl) explainRefused(reason *reason) {
	label, chain := reason.label, reason.chain
	culprit, rule := culprit(chain), "the filter"
	if culprit.Rule != "" {
		rule = "rules." + culprit.Rule
	} else if owner := r.ruleAt(culprit.Place); owner != "" {
		rule = "a filter in rules." + owner
	}
	r.block(bold, wrap(fmt.Sprintf("%q is forbidden by %s, at %s", label, rule, culprit.Place)))
	for offset, line := range r.statementAt(culprit.Place) {
		r.say("  %d | %s", culprit.Place.Line+offset, strings.TrimSpace(line))
	}
	for index := len(chain) - 1; index > 0; index-- {
		call, caller := chain[index], chain[index-1]
		if r.Hidden {
			r.say("  rules.%s gave %t", call.Rule, call.Truthy)
		} else {
			r.say("  rules.%s(%s) gave %s%s", call.Rule, strings.Join(call.Arguments, ", "), call.Result, calledAt(caller.Place))
		}
	}
	if reason.others > 0 {
		r.note("  That line also forbids %d more that match.", reason.others)
	}
}

func calledAt(place fault.Place) string {
	if place.File == "" {
		return ""
	}
	return ", at " + place.String()
}

// decides reports whether the last rule that a function called is why it answered as it did: it
// gave the same answer, or the opposite one after a "not", or is the test of a guard that returns.
func (r *repl) decides(caller, callee *script.Call) bool {
	statement := strings.Join(r.statementAt(caller.Place), " ")
	negated := regexp.MustCompile(`\bnot\s+\(?rules\.` + regexp.QuoteMeta(callee.Rule) + `\b`).MatchString(statement)
	isTruth := callee.Result == "true" || !callee.Truthy
	if strings.HasPrefix(strings.TrimSpace(statement), "if ") {
		return isTruth && callee.Truthy != negated
	}
	return isTruth && (callee.Truthy != negated) == caller.Truthy
}

var carriesOn = regexp.MustCompile(`(\b(and|or|not)|[,(=<>+*])\s*\n|\n\s*(and|or)\b`)

// statementAt returns the line at a place, with those that carry on its expression.
func (r *repl) statementAt(place fault.Place) []string {
	if place.File == "" {
		return nil
	}
	lines := []string{r.game().Line(place)}
	for {
		place.Line++
		next := r.game().Line(place)
		if next == "" || !carriesOn.MatchString(lines[len(lines)-1]+"\n"+next) {
			return lines
		}
		lines = append(lines, next)
	}
}

// ruleAt names the rule whose text holds a place, or gives "".
func (r *repl) ruleAt(place fault.Place) string {
	for _, rule := range r.game().RuleList() {
		for _, change := range rule.Changes {
			if change.File == place.File && change.Line <= place.Line && place.Line <= change.LastLine {
				return rule.Name
			}
		}
	}
	return ""
}
