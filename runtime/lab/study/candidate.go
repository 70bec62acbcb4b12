package study

import (
	"slices"
	"strings"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/script"
	"houserules/runtime/text/fault"
)

// CandidateName returns the rule set that a candidate makes of a base. A candidate is a variant, a
// setting, another copy of the game, or several of those joined with +. It keeps the base's own
// variants, settings and number of players.
func CandidateName(base *script.Game, candidate string) (ruleset.Name, error) {
	name, copies := base.RuleSet(), 0
	for _, part := range splitCandidate(base, candidate) {
		switch {
		case part == "":
			return name, fault.Usagef("the candidate %q has an empty part. Join variants and settings as in a+b",
				candidate)
		case isCopy(base, part):
			name.Game, name.As = part, base.Name()
			copies++
		case strings.Contains(part, "=") && !isPath(base, part):
			set, err := ruleset.ParseSetting(part)
			if err != nil {
				return name, err
			}
			name = name.WithSets(set)
		default:
			name = name.WithVariants(part)
		}
	}
	if copies > 1 {
		return name, fault.Usagef("the candidate %q names more than one copy of the game", candidate)
	}
	if copies == 1 {
		name.Variants = variantsForCopy(base, name)
	}
	return name, nil
}

// variantsForCopy returns the variants of a copy of the base. Those that only the base has are
// named by their paths.
func variantsForCopy(base *script.Game, name ruleset.Name) []string {
	other, _ := files.FindGame(name.Game)
	other.ID = name.As
	variants := slices.Clone(name.Variants)
	for i, variant := range variants {
		own, ownErr := files.FindVariant(base.Script(), variant, files.VariantFolders(base.Script()))
		_, otherErr := files.FindVariant(other, variant, files.VariantFolders(other))
		if ownErr == nil && otherErr != nil {
			variants[i] = own.Show()
		}
	}
	return variants
}

// splitCandidate cuts at each +, but for those in a path, a card's name or the sign of a value.
func splitCandidate(base *script.Game, candidate string) []string {
	if isPath(base, candidate) {
		return []string{candidate}
	}
	var parts []string
	for part := range strings.SplitSeq(candidate, "+") {
		if last := len(parts) - 1; last >= 0 && continuesPastPlus(parts[last]) {
			parts[last] += "+" + part
		} else {
			parts = append(parts, strings.TrimSpace(part))
		}
	}
	return parts
}

func continuesPastPlus(part string) bool {
	return strings.HasSuffix(part, "=") || strings.HasPrefix(part, "card.") && !strings.Contains(part, "=")
}

// isPath reports whether a name, whatever signs it holds, is a variant or a copy of the game.
func isPath(base *script.Game, name string) bool {
	_, err := files.FindVariant(base.Script(), name, files.VariantFolders(base.Script()))
	return err == nil || isCopy(base, name)
}

// isCopy reports whether a name is a copy of the game, and no variant of it. The id of another
// built-in game is not taken for one.
func isCopy(base *script.Game, name string) bool {
	found, err := files.FindGame(name)
	switch {
	case err != nil || slices.Contains(base.AvailableVariants(), name):
		return false
	case found.File != files.GameFile:
		_, err := script.Open(ruleset.Name{Game: name}, script.Options{Limits: base.Options().Limits})
		return err == nil
	}
	return name == base.Name() || !slices.Contains(files.BuiltInGames(), name)
}

// OtherRulings lists, as candidates, every reading of a rule set's rulings that it does not use.
func OtherRulings(base *script.Game) []string {
	var candidates []string
	for _, param := range base.Params() {
		for _, value := range param.Values {
			reading := script.FormatParam(value)
			if param.Ruling && reading != script.FormatParam(param.Value) {
				candidates = append(candidates, param.Name+"="+reading)
			}
		}
	}
	return candidates
}
