package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/session/edits"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

// Contribution is one part of a score.
type Contribution struct {
	// Name is that of the rule, param, variable or option that gave it, with spaces for underscores.
	Name   string  `json:"name"`
	Points float64 `json:"points"`
}

// gainedInPlay names the term of rules.score that stands for the points gained during the game.
const gainedInPlay = "points"

// Scores says how each seat's score in a finished game was made up. Points gained in play are put
// down to the rule that gave them, and rules.score is split into the terms that it adds up. A seat
// has no parts if they would not add up to its score.
func Scores(game *timeline.Timeline) ([][]Contribution, error) {
	scores := slices.Clone(game.Outcome().Scores)
	terms, err := scoreTerms(game)
	if err != nil {
		return nil, err
	}
	gained, err := gains(game)
	if err != nil {
		return nil, err
	}
	parts := make([][]Contribution, len(scores))
	for seat, score := range scores {
		for _, term := range terms[seat] {
			within := []Contribution{term}
			if term.Name == gainedInPlay && match.Level(total(gained[seat]), term.Points) {
				within = gained[seat]
			}
			for _, part := range within {
				parts[seat] = addPart(parts[seat], strings.ReplaceAll(part.Name, "_", " "), part.Points)
			}
		}
		parts[seat] = slices.DeleteFunc(parts[seat], func(part Contribution) bool { return part.Points == 0 })
		if !match.Level(total(parts[seat]), score) {
			parts[seat] = nil
		}
	}
	return parts, nil
}

func total(parts []Contribution) (sum float64) {
	for _, part := range parts {
		sum += part.Points
	}
	return sum
}

func addPart(parts []Contribution, name string, points float64) []Contribution {
	index := slices.IndexFunc(parts, func(part Contribution) bool { return part.Name == name })
	if index < 0 {
		return append(parts, Contribution{name, points})
	}
	parts[index].Points += points
	return parts
}

// gains plays the game again, and notes what gave each seat its points.
func gains(game *timeline.Timeline) ([][]Contribution, error) {
	gained := make([][]Contribution, game.Game().Definition().Players)
	tracers := map[match.Rules]*script.Tracer{}
	substitute := func(original *script.Game) (*script.Rules, error) {
		tracer, err := original.Tracer()
		if err != nil {
			return nil, err
		}
		tracers[tracer.Rules] = tracer
		return tracer.Rules, nil
	}
	option := ""
	observer := match.Observer{
		StepBegan: func(m *match.Match) {
			option = ""
			tracers[m.Rules].Follow()
		},
		Chose: func(_ *match.Match, decision *match.Decision, choice match.Choice) {
			if choice >= 0 {
				option, _ = decision.Values(nil, choice)
			}
		},
		Changed: func(m *match.Match, event table.Event) {
			if event.Kind == table.Changed && event.Subject.Kind == table.KindSeat {
				seat, points := event.Subject.ID(), event.Value.Number-event.Before.Number
				gained[seat] = addPart(gained[seat], causeOf(tracers[m.Rules], points, option), points)
			}
		},
	}
	return gained, game.ReplayIn(substitute, observer)
}

// causeOf names what is giving some points: the rule that has just worked them out, or else the param
// that gives them, or else the rule that is running. A hook does many things, so in place of one it
// names what the points were read from, or the last option taken.
func causeOf(tracer *script.Tracer, points float64, option string) string {
	running := tracer.Running()
	if running == nil || running.Rule == "" {
		return "hand edits"
	}
	if last := running.Last; last != nil && last.Result == text.Number(max(points, -points)) {
		return last.Rule
	}
	named := amountAt(tracer.Game(), running.Place)
	isParam := tracer.Game().ParamNamed(named) != nil
	if isParam || slices.Contains(script.HookNames, running.Rule) {
		return cmp.Or(named, option, running.Rule)
	}
	return running.Rule
}

// amountAt names the argument of the first method with one that is called on a line, or returns "".
func amountAt(game *script.Game, place fault.Location) string {
	tree := game.Tree(place.File)
	if tree == nil || tree.StatementAt(place.Line) == nil {
		return ""
	}
	for _, call := range tree.Calls(tree.StatementAt(place.Line)) {
		if call.Expr.Line() == place.Line && call.Expr.Receiver != nil && len(call.Expr.Args) == 1 {
			return nameOf(call.Expr.Args[0])
		}
	}
	return ""
}

// scoreTerms returns the terms of each seat's score. It finds them by loading the rules again, with
// rules.score rewritten to return a name and a value for each term after its sum.
func scoreTerms(game *timeline.Timeline) ([][]Contribution, error) {
	terms := make([][]Contribution, game.Game().Definition().Players)
	rule := game.Game().RuleNamed("score")
	if rule == nil {
		for seat := range terms {
			terms[seat] = []Contribution{{gainedInPlay, game.Match().Table.Points(seat)}}
		}
		return terms, nil
	}
	itemised, err := withItemisedScore(game.Game(), rule)
	if err != nil {
		return nil, err
	}
	rules, err := itemised.Rules()
	if err != nil {
		return nil, err
	}
	var end match.Position
	game.Match().Save(&end)
	m := match.New(rules)
	m.Restore(&end)
	m.Quiet = true
	scope := rules.Scope()
	score := scope.RawGetString("rules").(*lua.LTable).RawGetString("score").(*lua.LFunction)
	return terms, rules.Visit(m, script.Inspection, func(L *lua.LState) {
		for seat := range terms {
			results := sandbox.FrameOf(L).CallAll(score, scope.RawGetString(table.SeatLabel(seat)))
			for i := 1; i+1 < len(results); i += 2 {
				points := float64(lua.LVAsNumber(results[i+1]))
				terms[seat] = append(terms[seat], Contribution{results[i].String(), points})
			}
			// Where the game leaves the rule out, what a wrap is given is the points gained in play.
			if rule.Changes[0].How == script.Wraps {
				terms[seat] = slices.Insert(terms[seat], 0, Contribution{gainedInPlay, m.Table.Points(seat)})
			}
		}
	})
}

func withItemisedScore(game *script.Game, rule *script.Rule) (*script.Game, error) {
	rewrites := map[*syntax.Tree][]syntax.Replacement{}
	for _, change := range rule.InForce() {
		tree, function := game.FunctionOf(change)
		if function == nil {
			continue
		}
		base := ""
		if change.How == script.Wraps && len(function.Params) > 1 {
			base = function.Params[0].Name
		}
		for _, sum := range tree.Returns(function) {
			after := syntax.Range{Start: sum.End, End: sum.End}
			rewrites[tree] = append(rewrites[tree], syntax.Replacement{Range: after, Text: itemise(tree, sum, base)})
		}
	}
	texts := map[string]string{}
	for tree, replacements := range rewrites {
		texts[tree.Name] = tree.Rewrite(replacements...)
	}
	return game.WithTexts(game.RuleSet(), texts)
}

// itemise returns the further values for a statement that returns a sum. A call of base, which is
// the rule that a wrap was given, passes on its own terms.
func itemise(tree *syntax.Tree, sum syntax.Sum, base string) string {
	const longestName = 30
	values, inner := "", ""
	for _, term := range sum.Terms {
		source := tree.Text(term.Range)
		parsed := edits.Of("return " + source).Tree()
		expression := parsed.Statements()[0].(*ast.ReturnStmt).Exprs[0]
		if base != "" && parsed.Path(expression) == base+"()" && !term.Subtracted {
			inner = ", select(2, " + source + ")"
			continue
		}
		name := nameOf(expression)
		if len(sum.Terms) == 1 && name != gainedInPlay {
			return ""
		}
		name = cmp.Or(name, text.Clip(strings.Join(strings.Fields(source), " "), longestName))
		sign := ""
		if term.Subtracted {
			sign = "-"
		}
		values += fmt.Sprintf(", %s, %s(%s)", syntax.Quote(name), sign, source)
	}
	return values + inner
}

// nameOf names an expression by the variable or component that it reads, or else by the first rule
// or param in it. It may return "".
func nameOf(expression ast.Expr) string {
	switch expression := expression.(type) {
	case *ast.IdentExpr:
		return expression.Value
	case *ast.FuncCallExpr:
		if expression.Method == "points" {
			return gainedInPlay
		}
		receiver := expression.Receiver
		if indexed, isIndexed := receiver.(*ast.AttrGetExpr); isIndexed {
			receiver = indexed.Object
		}
		if component, isName := receiver.(*ast.IdentExpr); isName {
			return component.Value
		}
	}
	name := ""
	syntax.Walk(expression, func(node syntax.Node) bool {
		if field, isField := node.(*ast.AttrGetExpr); isField && name == "" {
			owner, isName := field.Object.(*ast.IdentExpr)
			if isName && (owner.Value == "rules" || owner.Value == "params") {
				name, _ = syntax.Literal(field.Key)
			}
		}
		return true
	})
	return name
}
