// Package catalogue describes games in plain text: their params, rules, endings, variants and cards.
package catalogue

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/script"
	"houserules/runtime/text"
)

// Games lists the games under the current folder, and the built-in ones.
func Games() string {
	rows := [][]string{{"game", "title", "players", "designer"}}
	for _, id := range files.Games() {
		game, err := script.Open(ruleset.Name{Game: id}, script.Options{})
		if err != nil {
			rows = append(rows, []string{id, "(does not load: run houserules list " + id + ")"})
			continue
		}
		about := game.About()
		players, _, _ := strings.Cut(about.Players(), " player")
		rows = append(rows, []string{id, about.Title, players, about.Designer, game.Script().HidingNote()})
	}
	return text.Columns(rows)
}

// Game describes one rule set, and what each variant in it changes.
func Game(game *script.Game) string {
	about := game.About()
	heading := fmt.Sprintf("%s, for %s", cmp.Or(about.Title, game.Name()), about.Players())
	if about.Designer != "" {
		heading += ". Designer: " + about.Designer
	}
	content := text.Line(heading+".") + "\n"
	if about.Summary != "" {
		content += text.Line(about.Summary) + "\n"
	}
	for _, variant := range game.Variants() {
		content += section("What "+variant.ID+" changes", changes(game, variant))
	}
	return content + Params(game) + Rules(game) +
		section("Endings", endings(game)) + section("Variants", variants(game)) + section("Bots", bots(game))
}

func bots(game *script.Game) (rows [][]string) {
	for _, name := range game.BotNames() {
		rows = append(rows, []string{name})
	}
	return rows
}

func section(title string, rows [][]string) string {
	if len(rows) == 0 {
		return ""
	}
	for i, row := range rows {
		rows[i] = slices.Concat([]string{""}, row)
	}
	return "\n" + text.Line(title) + "\n" + text.Columns(rows)
}

func changes(game *script.Game, variant script.Variant) (rows [][]string) {
	for _, change := range variant.Changes {
		rows = append(rows, []string{change})
	}
	for _, rule := range game.RuleList() {
		for _, change := range rule.Changes {
			if change.Variant == variant.ID {
				rows = append(rows, []string{fmt.Sprintf("%s rules.%s (%s)", change.How, rule.Name, change.Location)})
			}
		}
	}
	return rows
}

// Params lists a rule set's params, with their values and ranges.
func Params(game *script.Game) string {
	var rows [][]string
	for _, param := range game.Params() {
		value, doc := script.FormatParam(param.Value), param.Doc
		if fallback := script.FormatParam(param.Default); fallback != value {
			value += " (was " + fallback + ")"
		}
		if param.Ruling {
			doc = "Ruling: " + doc
		}
		rows = append(rows, []string{param.Name, value, strings.TrimSpace(doc + " [" + param.Allowed() + "]")})
	}
	return section("Params", rows)
}

// Rules lists a rule set's rules, with where each was last changed.
func Rules(game *script.Game) string {
	var rows [][]string
	for _, rule := range game.RuleList() {
		latest := rule.Latest()
		where := latest.String()
		if latest.Variant != "" {
			where += " (" + latest.Variant + " " + string(latest.How) + " it)"
		}
		rows = append(rows, []string{rule.Name, where})
	}
	return section("Rules", rows)
}

func endings(game *script.Game) (rows [][]string) {
	for _, ending := range game.Definition().Endings {
		if ending.Limit {
			ending.Doc = strings.TrimSpace(ending.Doc + " [a limit]")
		}
		rows = append(rows, []string{ending.Name, ending.Doc})
	}
	return rows
}

func variants(game *script.Game) (rows [][]string) {
	name := game.RuleSet()
	options := script.Options{Limits: game.Options().Limits}
	for _, id := range game.AvailableVariants() {
		varied, err := script.Open(ruleset.Name{Game: name.Game, As: name.As, Variants: []string{id}}, options)
		if err != nil {
			rows = append(rows, []string{id, "(does not load: add -v " + id + " to see why)"})
			continue
		}
		rows = append(rows, []string{id, varied.Variants()[0].Summary})
	}
	return rows
}
