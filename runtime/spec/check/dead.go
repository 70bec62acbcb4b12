package check

import (
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/source"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/text"
)

// deadContent returns a finding for each kind of thing that no game reached.
func (u *usage) deadContent(sets []*ruleSet) (findings []Finding) {
	for _, search := range []struct {
		kind Kind
		what string
		find func(game *script.Game) []string
	}{
		{DeadCard, "never played", u.deadCards},
		{DeadDecision, "never asked", u.unaskedDecisions},
		{DeadDecision, "asked, but never with an option that was taken", u.untakenDecisions},
		{DeadRule, "never reached", u.deadRules},
		{DeadEnding, "never reached", u.deadEndings},
	} {
		var names []string
		for _, set := range sets {
			for _, name := range search.find(set.game) {
				if !slices.Contains(names, name) {
					names = append(names, name)
				}
			}
		}
		if len(names) > 0 {
			noun := strings.TrimPrefix(string(search.kind), "dead-")
			message := fmt.Sprintf("%s %s: %s", text.Counted(len(names), noun), search.what, strings.Join(names, ", "))
			findings = append(findings, Finding{Kind: search.kind, Message: message})
		}
	}
	return findings
}

func (u *usage) deadEndings(game *script.Game) (names []string) {
	for _, ending := range game.Definition().Endings {
		if !ending.Limit && !u.endings[ending.Name] {
			names = append(names, ending.Name)
		}
	}
	return names
}

// played reports whether a card was chosen, or came into the open without being anyone's choice.
func (use cardUse) played() bool { return use&chosen != 0 || use&(displayed|offered) == displayed }

// deadCards judges each deck by itself. In one whose cards are never chosen, such as secret goals,
// a card need only be dealt; and a deck that lies face up may just be there to be read.
func (u *usage) deadCards(game *script.Game) (names []string) {
	t := game.Unplayed()
	for pile := range table.Pile(t.PileCount()) {
		use := func(card table.Card) cardUse { return u.cards[t.Layout.FaceOf(card).Name] }
		playable := slices.ContainsFunc(t.Cards(pile), func(card table.Card) bool { return use(card)&chosen != 0 })
		for _, card := range slices.Backward(t.Cards(pile)) {
			if playable && !use(card).played() || use(card) == 0 && t.Spec(pile).Visible == table.Nobody {
				names = append(names, t.Layout.FaceOf(card).Name)
			}
		}
	}
	return names
}

// askingMethods are the player's methods whose first argument names an option.
var askingMethods = []string{"may", "choose", "choose_if_able", "choose_several", "choose_up_to", "offer"}

// unaskedDecisions finds the names that the scripts spell out. It passes over the versions of a
// rule that a variant has replaced.
func (u *usage) unaskedDecisions(game *script.Game) (names []string) {
	for _, file := range ownScripts(game) {
		tree := file.Chunk.Tree()
		for _, call := range tree.Calls(tree.Main.Expr) {
			if !slices.Contains(askingMethods, call.Expr.Method) || len(call.Expr.Args) == 0 {
				continue
			}
			name, isLiteral := syntax.Literal(call.Expr.Args[0])
			line := call.Expr.Args[0].Line()
			if _, asked := u.offers[name]; isLiteral && !asked && !replaced(game, file, line) {
				names = append(names, fmt.Sprintf("%q (%s:%d)", name, file.Show(), line))
			}
		}
	}
	return names
}

func replaced(game *script.Game, file *source.File, line int) bool {
	for _, rule := range game.RuleList() {
		for index, change := range rule.Changes {
			if change.File == file.Show() && line >= change.Line && line <= change.LastLine &&
				slices.ContainsFunc(rule.Changes[index+1:], func(later script.RuleVersion) bool {
					return later.How == script.Replaces
				}) {
				return true
			}
		}
	}
	return false
}

func (u *usage) untakenDecisions(*script.Game) (names []string) {
	for name, taken := range u.offers {
		if !taken {
			names = append(names, fmt.Sprintf("%q", name))
		}
	}
	slices.Sort(names)
	return names
}

func ownScripts(game *script.Game) []*source.File {
	return slices.DeleteFunc(slices.Clone(game.Files()), func(file *source.File) bool {
		return file.Chunk == nil || file.Folder.IsStdlib()
	})
}

// botHooks are the rules that only some bots call.
var botHooks = []string{"evaluate", "weight", "narrow_deal"}

// deadRules finds the rules that have statements, none of which ran in play or, past the line
// that defines the rule, while the game loaded.
func (u *usage) deadRules(game *script.Game) (names []string) {
	loading := newUsage()
	_ = game.CoverLoading(loading.reach) // It has loaded before, and loading is deterministic.
	for _, file := range ownScripts(game) {
		for _, rule := range game.RuleList() {
			if len(rule.Changes) == 0 || rule.Latest().File != file.Show() || slices.Contains(botHooks, rule.Name) {
				continue
			}
			change := rule.Latest()
			body := slices.DeleteFunc(slices.Clone(file.Chunk.Lines()), func(line int) bool {
				return line < change.Line || line > change.LastLine
			})
			ran := func(line int) bool {
				return u.reached(change.File, line) || line > change.Line && loading.reached(change.File, line)
			}
			if !isEmpty(file.Chunk.Tree(), change) && !slices.ContainsFunc(body, ran) {
				names = append(names, fmt.Sprintf("rules.%s (%s)", rule.Name, change.Location))
			}
		}
	}
	return names
}

// isEmpty reports whether a rule is left empty for variants to fill.
func isEmpty(tree *syntax.Tree, change script.RuleVersion) bool {
	return slices.ContainsFunc(tree.Functions, func(function *syntax.Function) bool {
		return function.Expr.Line() == change.Line && len(function.Expr.Stmts) == 0
	})
}

func (u *usage) reached(file string, line int) bool {
	return line < len(u.lines[file]) && u.lines[file][line]
}
