// Package explain puts a game's rules into words for the people who play it: why an option is
// forbidden ([Why]), what a card, an option or a rule does ([Topics]), and how each score was made
// up ([Scores]). It learns all this from the scripts and their comments, so a game need do nothing.
package explain

import (
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/play/match"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text/fault"
)

// Answer says what the rules make of the candidates that some words name.
type Answer struct {
	// Allowed holds the labels of those that are options.
	Allowed  []string
	Refusals []Refusal
	// Offered and Suggestion are set only if the words name no candidate. Each line of Offered is
	// an offer with the values of its parts.
	Offered    []string
	Suggestion string
}

// Refusal is a line that forbids a candidate, and perhaps others.
type Refusal struct {
	Label string
	// By names what holds the line, such as "rules.fits" or "a filter in rules.turn".
	By string
	fault.Location
	// Lines is the statement at Place.
	Lines []string
	// Calls leads from the rule that has the line back to the filter.
	Calls []Call
	// Others counts the other candidates that the line forbids.
	Others int
}

// Call is one call of a rule on the way to a refusal.
type Call struct {
	Rule      string
	Arguments []string
	Result    string
	Truthy    bool
	// From is where it was called.
	From fault.Location
}

// Why explains the candidates of the pending decision that text names.
func Why(game *timeline.Timeline, text string) (answer Answer, err error) {
	tracer, err := game.Game().Tracer()
	if err != nil {
		return Answer{}, err
	}
	err = game.InspectIn(tracer.Rules, func(_ *match.Match, decision *match.Decision) error {
		answer = why(tracer, decision, text)
		return nil
	})
	return answer, err
}

func why(tracer *script.Tracer, decision *match.Decision, text string) (answer Answer) {
	choices := slices.Clone(decision.Options())
	for choice := range match.Choice(decision.Candidates()) {
		if !decision.Allows(choice) {
			choices = append(choices, choice)
		}
	}
	candidates := decision.Label(choices)
	named := Matching(candidates, decision.Seat, text)
	if len(named) == 0 {
		return Answer{Offered: offers(candidates), Suggestion: fault.Suggest(text, match.Labels(candidates))}
	}
	for _, option := range named {
		if decision.Allows(option.Choice) {
			answer.Allowed = append(answer.Allowed, option.Label)
			continue
		}
		refusal := refusalBy(tracer.Game(), tracer.Trace(decision, option.Choice))
		refusal.Label = option.Label
		same := slices.IndexFunc(answer.Refusals, func(other Refusal) bool {
			return other.Location == refusal.Location
		})
		if same >= 0 {
			answer.Refusals[same].Others++
		} else {
			answer.Refusals = append(answer.Refusals, refusal)
		}
	}
	return answer
}

// offers sums up some candidates, with a line for each name: "seat [row1 | row2] [left | right]".
func offers(candidates []match.Option) (lines []string) {
	const mostValues = 12
	var names []string
	values := map[string][][]string{}
	for _, option := range candidates {
		if _, known := values[option.Name]; !known {
			names = append(names, option.Name)
			values[option.Name] = make([][]string, len(option.Parts))
		}
		for part, seen := range values[option.Name] {
			if part < len(option.Parts) && len(seen) <= mostValues && !slices.Contains(seen, option.Parts[part]) {
				values[option.Name][part] = append(seen, option.Parts[part])
			}
		}
	}
	for _, name := range names {
		line := name
		for _, seen := range values[name] {
			if len(seen) > mostValues {
				seen[mostValues] = "..."
			}
			line += " [" + strings.Join(seen, " | ") + "]"
		}
		lines = append(lines, line)
	}
	return lines
}

// refusalBy follows a filter's refusal down through the rules that gave it.
func refusalBy(game *script.Game, filter *script.Call) Refusal {
	var calls []Call
	culprit := filter
	for culprit.Last != nil && decides(game, culprit, culprit.Last) {
		callee := culprit.Last
		calls = slices.Insert(calls, 0,
			Call{callee.Rule, callee.Arguments, callee.Result, callee.Truthy, culprit.Place})
		culprit = callee
	}
	refusal := Refusal{By: "the filter", Location: culprit.Place, Calls: calls}
	if culprit.Rule != "" {
		refusal.By = "rules." + culprit.Rule
	} else if owner := ruleAt(game, culprit.Place); owner != nil {
		refusal.By = "a filter in rules." + owner.Name
	}
	if test := testAt(game, culprit.Place); test != nil {
		for line := culprit.Place.Line; line <= max(syntax.LastLine(test), culprit.Place.Line); line++ {
			refusal.Lines = append(refusal.Lines, game.Tree(culprit.Place.File).Line(line))
		}
	}
	return refusal
}

// testAt returns what decides at a line: the condition of an "if", or else the whole statement.
func testAt(game *script.Game, place fault.Location) syntax.Node {
	tree := game.Tree(place.File)
	if tree == nil {
		return nil
	}
	var test syntax.Node = tree.StatementAt(place.Line)
	syntax.Walk(tree.Main.Expr, func(node syntax.Node) bool {
		switch statement := node.(type) {
		case *ast.IfStmt:
			if statement.Line() == place.Line {
				test = statement.Condition
				return false
			}
		case *ast.ReturnStmt:
			if statement.Line() == place.Line {
				test = statement
			}
		}
		return true
	})
	return test
}

// decides reports whether the last rule that a function called is why it answered as it did: it
// gave the same answer, or the opposite one after a "not", or is the test of a guard that returns.
func decides(game *script.Game, caller, callee *script.Call) bool {
	test := testAt(game, caller.Place)
	isTruth := callee.Result == "true" || !callee.Truthy
	if test == nil || !isTruth {
		return isTruth && callee.Truthy == caller.Truthy
	}
	negated := false
	syntax.Walk(test, func(node syntax.Node) bool {
		if not, isNot := node.(*ast.UnaryNotOpExpr); isNot {
			call, isCall := not.Expr.(*ast.FuncCallExpr)
			negated = negated || isCall && syntax.CalledName(call) == callee.Rule
		}
		return true
	})
	holds := callee.Truthy != negated
	if _, isGuard := test.(ast.Expr); isGuard {
		return holds
	}
	return holds == caller.Truthy
}

// ruleAt returns the rule whose text holds a place, or nil.
func ruleAt(game *script.Game, place fault.Location) *script.Rule {
	for _, rule := range game.RuleList() {
		for _, change := range rule.Changes {
			if change.File == place.File && change.Line <= place.Line && place.Line <= change.LastLine {
				return rule
			}
		}
	}
	return nil
}
