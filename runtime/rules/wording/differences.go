package wording

import (
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/script"
	"houserules/runtime/text"
)

// Base opens the game without its variants, edits and settings. It has the same number of
// players, or the nearest that it allows.
func Base(game *script.Game) (*script.Game, error) {
	name := game.RuleSet()
	baseName := ruleset.Name{Game: name.Game, As: name.As}
	if IsBase(game) {
		return game, nil
	}
	base, err := game.With(baseName)
	if err != nil {
		return nil, err
	}
	about := base.About()
	baseName.Players = min(max(name.Players, about.MinPlayers), about.MaxPlayers)
	if baseName.Players == base.Definition().Players {
		return base, nil
	}
	return game.With(baseName)
}

// IsBase reports whether a rule set has no variant, edit or setting.
func IsBase(game *script.Game) bool {
	name := game.RuleSet()
	return len(name.Variants)+len(name.Edits)+len(name.Sets) == 0
}

// Differences says in sentences how a rule set differs from its base game: first each variant's
// summary, and then the players, params, cards, endings and rules. It is empty for the base game.
func Differences(game *script.Game) []string {
	if IsBase(game) {
		return nil
	}
	var summaries []string
	for _, variant := range game.Variants() {
		if variant.Summary != "" {
			summaries = append(summaries, variant.ID+": "+sentence(variant.Summary))
		}
	}
	base, err := Base(game)
	if err != nil {
		return append(summaries, "The base game does not load, so nothing more can be compared with it.")
	}
	return slices.Concat(summaries, playerChanges(base, game), paramChanges(base, game), cardChanges(base, game),
		endingChanges(base, game), ruleChanges(game))
}

func playerChanges(base, game *script.Game) []string {
	was, now := base.About().Players(), game.About().Players()
	if was == now {
		return nil
	}
	return []string{fmt.Sprintf("The game is for %s, not %s.", now, was)}
}

func paramChanges(base, game *script.Game) []string {
	before := map[string]string{}
	for _, param := range base.Params() {
		before[param.Name] = script.FormatParam(param.Value)
	}
	var changes []string
	for _, param := range game.Params() {
		now := script.FormatParam(param.Value)
		was, existed := before[param.Name]
		change := fmt.Sprintf("%s is %s", param.Name, now)
		if existed {
			change += ", not " + was
		}
		if !existed || was != now {
			changes = append(changes, strings.TrimSpace(change+". "+sentence(param.Doc)))
		}
	}
	return changes
}

func endingChanges(base, game *script.Game) []string {
	var changes []string
	for _, ending := range game.Definition().Endings {
		same := func(other match.Ending) bool { return other.Name == ending.Name }
		if !slices.ContainsFunc(base.Definition().Endings, same) {
			change := "There is a new ending, " + ending.Name + ". " + sentence(ending.Doc)
			changes = append(changes, strings.TrimSpace(change))
		}
	}
	return changes
}

// ruleChanges gives the comment of each rule that a variant adds or changes. Of the changed
// rules that have none, it gives the names, unless the variant's summary speaks for them.
func ruleChanges(game *script.Game) []string {
	var changes, unexplained []string
	for _, rule := range game.RuleList() {
		for _, change := range rule.Changes {
			doc := game.Doc(change)
			switch {
			case change.Variant == "" || slices.Contains(rulesForMachines, rule.Name):
			case doc != "":
				changes = append(changes, sentence(doc))
			case summaryOf(game, change.Variant) == "" && !slices.Contains(unexplained, rule.Name):
				unexplained = append(unexplained, rule.Name)
			}
		}
	}
	if len(unexplained) > 0 {
		changes = append(changes, "Rules that were changed with no comment: "+text.List(unexplained)+".")
	}
	return changes
}
