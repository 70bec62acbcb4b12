package edits

import (
	"slices"
	"strings"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/syntax"
)

// RuleNamed returns a game's rule, or nil.
func RuleNamed(game *script.Game, name string) *script.Rule {
	index := slices.IndexFunc(game.RuleList(), func(rule *script.Rule) bool { return rule.Name == name })
	if index < 0 {
		return nil
	}
	return game.RuleList()[index]
}

// ParamNamed returns a game's param, or nil.
func ParamNamed(game *script.Game, name string) *script.Param {
	for _, param := range game.Params() {
		if param.Name == name {
			return param
		}
	}
	return nil
}

// RuleNames lists a game's rules.
func RuleNames(game *script.Game) (names []string) {
	for _, rule := range game.RuleList() {
		names = append(names, rule.Name)
	}
	return names
}

// InForce returns the changes that make up a rule: its last whole version, and the wraps since.
func InForce(rule *script.Rule) []script.RuleVersion {
	first := len(rule.Changes) - 1
	for first > 0 && rule.Changes[first].How == script.Wraps {
		first--
	}
	return rule.Changes[max(first, 0):]
}

// SourceOf returns one version of a rule, with its comment.
func SourceOf(game *script.Game, change script.RuleVersion) string {
	tree := game.Tree(change.File)
	if tree == nil {
		return ""
	}
	var lines []string
	for line := tree.DocLine(change.Line); line <= change.LastLine; line++ {
		lines = append(lines, tree.Line(line))
	}
	return strings.Join(lines, "\n")
}

// Typed returns the source of the edit that made a change, or "" if a file made it.
func Typed(game *script.Game, change script.RuleVersion) string {
	for index, source := range game.RuleSet().Edits {
		if ruleset.EditName(index) == change.Variant {
			return source
		}
	}
	return ""
}

// IsNew reports whether only the edits have a rule. A hook is never new, as it has a default.
func IsNew(game *script.Game, rule *script.Rule) bool {
	return !slices.Contains(script.HookNames, rule.Name) && Typed(game, rule.Changes[0]) != ""
}

// Signature returns a rule's name with those of its arguments, as in "take(player, row)".
func Signature(game *script.Game, rule *script.Rule) string {
	var arguments []string
	whole := InForce(rule)[0]
	_, function := game.FunctionOf(whole)
	if function != nil {
		arguments = function.Expr.ParList.Names
	}
	if whole.How == script.Wraps && len(arguments) > 0 { // The game leaves the hook out.
		arguments = arguments[1:]
	}
	return rule.Name + "(" + strings.Join(arguments, ", ") + ")"
}

// VariantsOf describes the variants of a rule set, without its edits.
func VariantsOf(game *script.Game) []script.Variant {
	return game.Variants()[:len(game.RuleSet().Variants)]
}

// VariantWithHelper returns the file of a user's variant in force that has a local function of some name, or "".
func VariantWithHelper(game *script.Game, name string) string {
	for _, variant := range VariantsOf(game) {
		if !variant.Folder.BuiltIn() && OfTree(game.Tree(variant.Show())).localHelper(name) >= 0 {
			return variant.Show()
		}
	}
	return ""
}

// IsMentioned reports whether some script calls a rule, or a card's field names it.
func IsMentioned(game *script.Game, rule string) bool {
	namesRule := func(card script.DeckCard) bool { return slices.Contains(card.Fields.Values, table.TextValue(rule)) }
	for _, deck := range game.Decks() {
		if slices.ContainsFunc(deck.Cards, namesRule) {
			return true
		}
	}
	for _, tree := range Trees(game) {
		for _, call := range tree.Calls(tree.Main.Expr) {
			if syntax.RuleName(call.Path) == rule {
				return true
			}
		}
	}
	return false
}

// MissingRule is a card's field that should name a rule, and does not.
type MissingRule struct{ Card, Field, Rule string }

// NewMissingRules lists the rules that cards name in a game, and that it lacks, but for those of an
// older game. A field counts as naming rules if it does on most of the older game's cards that have it.
func NewMissingRules(old, game *script.Game) (missing []MissingRule) {
	known, votes := map[MissingRule]bool{}, map[string]int{}
	for _, field := range textFields(old) {
		known[field] = true
		if old.HasRule(field.Rule) {
			votes[field.Field]++
		} else {
			votes[field.Field]--
		}
	}
	return slices.DeleteFunc(textFields(game), func(field MissingRule) bool {
		return known[field] || votes[field.Field] <= 0 || game.HasRule(field.Rule)
	})
}

// textFields lists the text in every card's fields, as if each named a rule.
func textFields(game *script.Game) (fields []MissingRule) {
	layout := game.Unplayed().Layout
	for _, face := range layout.Faces {
		for index, name := range layout.Fields {
			if value := face.Field(index); value.Kind == table.KindText && value.Text != "" {
				fields = append(fields, MissingRule{face.Name, name, value.Text})
			}
		}
	}
	return fields
}

// Trees lists the syntax trees of a rule set's own scripts and edits.
func Trees(game *script.Game) (trees []*syntax.Tree) {
	for _, file := range game.Files() {
		if file.Chunk != nil && !file.Folder.IsStdlib() {
			trees = append(trees, file.Chunk.Tree())
		}
	}
	for index := range game.RuleSet().Edits {
		trees = append(trees, game.Tree(ruleset.EditName(index)))
	}
	return trees
}
