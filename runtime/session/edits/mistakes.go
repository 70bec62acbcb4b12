package edits

import (
	"slices"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/syntax"
)

// VariantWithHelper returns the file of a user's variant in force that has a local function of some name, or "".
func VariantWithHelper(game *script.Game, name string) string {
	for _, variant := range game.VariantFiles() {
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
	for _, tree := range game.OwnTrees() {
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
