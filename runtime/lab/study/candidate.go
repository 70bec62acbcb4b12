package study

import (
	"slices"
	"strings"

	"houserules/runtime/rules/files"
	"houserules/runtime/rules/script"
	"houserules/runtime/text/fault"
)

// CandidateRequest returns the rule set that a candidate makes of a base: a variant, a setting,
// another copy of the game, or several of those joined with +. It keeps the base's own variants,
// settings and number of players.
func CandidateRequest(base *script.Game, candidate string) (script.Request, error) {
	request, copies := With(base), 0
	for _, part := range splitCandidate(base, candidate) {
		switch {
		case part == "":
			return request, fault.Usagef("the candidate %q has an empty part. Join variants and settings as in a+b", candidate)
		case isCopy(base, part):
			request.Game, request.As, request.BuiltIn = part, base.Name(), false
			copies++
		case strings.Contains(part, "=") && !isPath(base, part):
			request.Sets = append(request.Sets, part)
		default:
			request.Variants = append(request.Variants, part)
		}
	}
	if copies > 1 {
		return request, fault.Usagef("the candidate %q names more than one copy of the game", candidate)
	}
	if copies == 1 {
		lendVariants(base, &request)
	}
	return request, nil
}

// lendVariants names by path the variants that lie with the base, where a copy lacks them.
func lendVariants(base *script.Game, request *script.Request) {
	other, _ := files.FindGame(request.Game)
	other.ID = request.As
	for i, name := range request.Variants {
		own, err := files.FindVariant(base.Script(), name, files.VariantFolders(base.Script()))
		if _, missing := files.FindVariant(other, name, files.VariantFolders(other)); missing != nil && err == nil {
			request.Variants[i] = own.Show()
		}
	}
}

// With returns a request for a rule set with more settings.
func With(base *script.Game, sets ...string) script.Request {
	request := base.Request()
	request.Variants, request.Sets = slices.Clone(request.Variants), slices.Concat(request.Sets, sets)
	return request
}

// splitCandidate cuts at each +, but for those in a path, a card's name or the sign of a value.
func splitCandidate(base *script.Game, candidate string) []string {
	if isPath(base, candidate) {
		return []string{candidate}
	}
	var parts []string
	for part := range strings.SplitSeq(candidate, "+") {
		if last := len(parts) - 1; last >= 0 && goesOn(parts[last]) {
			parts[last] += "+" + part
		} else {
			parts = append(parts, strings.TrimSpace(part))
		}
	}
	return parts
}

func goesOn(part string) bool {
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
		_, err := script.Load(script.Request{Game: name, Limits: base.Request().Limits})
		return err == nil
	}
	return name == base.Name() || !slices.Contains(files.BuiltInGames(), name)
}

// OtherRulings lists, as candidates, every reading of a rule set's rulings that it does not use.
func OtherRulings(base *script.Game) []string {
	var candidates []string
	for _, param := range base.Params() {
		for _, value := range param.Values {
			if reading := script.FormatParam(value); param.Ruling && reading != script.FormatParam(param.Value) {
				candidates = append(candidates, param.Name+"="+reading)
			}
		}
	}
	return candidates
}
