package repl

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/play/picture"
	"houserules/runtime/session"
)

// longestMenu is the most options that are listed whole.
const longestMenu = 20

// entry is one numbered line of a menu: an option, or all those that begin alike.
type entry struct {
	// parts are the name and the first parts that the options share.
	parts  []string
	labels []string
}

func (e entry) String() string {
	if len(e.labels) == 1 {
		return e.labels[0]
	}
	shared := strings.TrimSpace(e.parts[0] + " " + strings.Join(e.parts[1:], ", "))
	return fmt.Sprintf("%s ... (%d)", shared, len(e.labels))
}

// onOffer returns the options that are left once some have been picked, or all of them.
func onOffer(decision *session.Decision, picked []string) []picture.Option {
	left := map[string]bool{}
	for _, label := range picked {
		left[label] = true
	}
	return slices.DeleteFunc(slices.Clone(decision.Options), func(option picture.Option) bool {
		return len(picked) > 0 && !left[option.Label]
	})
}

// menuOf lists a few options whole. Of many it lists the values of the first part that differs.
func menuOf(options []picture.Option) []entry {
	for depth := 1; len(options) > longestMenu && depth <= match.MaxParts; depth++ {
		entries, groups := grouped(options, depth), 0
		for _, e := range entries {
			groups += min(len(e.labels)-1, 1)
		}
		if groups > 1 || groups == 1 && len(entries)-1 > longestMenu/4 {
			return entries
		}
	}
	entries := make([]entry, len(options))
	for i, option := range options {
		entries[i].labels = []string{option.Label}
	}
	return entries
}

func grouped(options []picture.Option, depth int) (entries []entry) {
	indexes := map[string]int{}
	for _, option := range options {
		parts := []string{option.Name}
		for _, part := range option.Parts[:min(depth-1, len(option.Parts))] {
			parts = append(parts, part.Text)
		}
		key := strings.Join(parts, "\x00")
		if _, seen := indexes[key]; !seen {
			indexes[key] = len(entries)
			entries = append(entries, entry{parts: parts})
		}
		entries[indexes[key]].labels = append(entries[indexes[key]].labels, option.Label)
	}
	return entries
}

func numbered(entries []entry) []string {
	cells := make([]string, len(entries))
	for i, entry := range entries {
		cells[i] = fmt.Sprintf("%*d) %s", len(strconv.Itoa(len(entries))), i+1, entry)
	}
	return cells
}
