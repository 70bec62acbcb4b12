// Package wording puts a rule set into words for players. The rulebook, the reports and the
// browser table all take their words from here.
//
// [Differences] says how a rule set differs from its base game, and [Rules] gives the comments of
// the rules that are in force. The sentences hold users' text as it is, so each caller must make
// it safe.
package wording

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"houserules/runtime/rules/script"
)

// Rule is one rule in its author's words.
type Rule struct{ Name, Text string }

// rulesForMachines are the hooks that say nothing about how the game is played.
var rulesForMachines = []string{"picture", "evaluate", "weight", "narrow_deal"}

// Rules lists the rules of play that have a comment, those of the main script first.
func Rules(game *script.Game) []Rule {
	var main, others []Rule
	skipped := pictureFile(game)
	for _, rule := range game.RuleList() {
		described := Rule{Name: rule.Name, Text: RuleText(game, rule)}
		file := rule.Changes[0].File
		switch {
		case described.Text == "" || file == skipped || slices.Contains(rulesForMachines, rule.Name):
		case file == game.Script().Show():
			main = append(main, described)
		default:
			others = append(others, described)
		}
	}
	return append(main, others...)
}

// pictureFile returns the module that defines rules.picture, or "" if the main script does or none.
func pictureFile(game *script.Game) string {
	for _, rule := range game.RuleList() {
		first := rule.Changes[0]
		if rule.Name == "picture" && first.Variant == "" && first.File != game.Script().Show() {
			return first.File
		}
	}
	return ""
}

// RuleText returns a rule's comment, and what each variant that changes it says. The comment of a
// version that has been replaced is left out.
func RuleText(game *script.Game, rule *script.Rule) string {
	var sentences []string
	for _, change := range rule.Changes {
		doc := game.Doc(change)
		if change.How == script.Replaces {
			sentences = nil
		}
		if change.How != script.Defines {
			doc = "Changed by " + change.Variant + ": " + cmp.Or(doc, summaryOf(game, change.Variant), "see its script")
		}
		if doc != "" {
			sentences = append(sentences, sentence(doc))
		}
	}
	return strings.Join(sentences, " ")
}

func summaryOf(game *script.Game, id string) string {
	for _, variant := range game.Variants() {
		if variant.ID == id {
			return variant.Summary
		}
	}
	return ""
}

// sentence ends some words with a full stop, unless they have an ending of their own.
func sentence(words string) string {
	words = strings.TrimSpace(words)
	last, _ := utf8.DecodeLastRuneInString(words)
	if words == "" || unicode.Is(unicode.Sentence_Terminal, last) {
		return words
	}
	return words + "."
}
