package fault

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	longestComparedName = 80
	mostListedChoices   = 40
)

// Nearest returns the valid name that name most likely misspells, or "" if none is close.
// The earlier name wins a tie.
func Nearest(name string, valid []string) string {
	if len(name) > longestComparedName {
		return ""
	}
	typed := strings.ToLower(name)
	nearest, best := "", (len(name)+2)/3+1
	for _, candidate := range valid {
		if len(candidate) > longestComparedName {
			continue
		}
		if distance := levenshtein.ComputeDistance(typed, strings.ToLower(candidate)); distance < best {
			nearest, best = candidate, distance
		}
	}
	return nearest
}

// Suggest returns a question that offers the nearest valid name, or "" if none is close.
func Suggest(name string, valid []string) string {
	if nearest := Nearest(name, valid); nearest != "" {
		return fmt.Sprintf("Did you mean %q?", nearest)
	}
	return ""
}

// Choices returns [Suggest]'s question, if any, followed by the valid names.
func Choices(name string, valid []string) string {
	if len(valid) == 0 {
		return "There are none to choose from."
	}
	listed := strings.Join(valid[:min(len(valid), mostListedChoices)], ", ")
	if extra := len(valid) - mostListedChoices; extra > 0 {
		listed += fmt.Sprintf(" and %d more", extra)
	}
	return strings.TrimSpace(Suggest(name, valid) + " Choose from: " + listed + ".")
}
