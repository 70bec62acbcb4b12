package wording

import (
	"houserules/runtime/rules/script"
	"houserules/runtime/text"
)

// Title names a rule set in words, as in "ushers with no-merge and rows=4".
func Title(game *script.Game) string {
	name := game.RuleSet()
	var changes []string
	for _, variant := range game.Variants()[:len(name.Variants)] {
		changes = append(changes, variant.ID)
	}
	for _, set := range name.Sets {
		changes = append(changes, set.String())
	}
	if len(name.Edits) > 0 {
		changes = append(changes, text.Counted(len(name.Edits), "edit"))
	}
	if len(changes) == 0 {
		return game.Name()
	}
	return game.Name() + " with " + text.List(changes)
}
