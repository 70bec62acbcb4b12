package explain

import (
	"regexp"
	"slices"
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Matching returns those of a seat's options that text names: by a whole label, or else by some of
// its parts, after a first word that may be cut short.
func Matching(options []match.Option, seat int, text string) []match.Option {
	if option, err := match.Find(options, text); err == nil {
		return []match.Option{option}
	}
	words, own := wordsOf(text), strings.ToLower(table.SeatLabel(seat))+"."
	if len(words) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(options), func(option match.Option) bool {
		abbreviated := strings.HasPrefix(strings.ToLower(option.Name), words[0]) && spells(words[1:], option.Parts, own)
		return !abbreviated && !spells(words, slices.Concat([]string{option.Name}, option.Parts), own)
	})
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r == ' ' || r == ',' })
}

// bracketed finds where a label says that a card lies.
var bracketed = regexp.MustCompile(`(^| )\(.*\)$`)

// spells reports whether words are some of the parts, whole and in order. A part may go without
// the seat's own name, or without what it has in brackets, or be that alone.
func spells(words, parts []string, own string) bool {
	if len(words) == 0 || len(parts) == 0 {
		return len(words) == 0
	}
	part := strings.ToLower(parts[0])
	place := bracketed.FindString(part)
	forms := []string{part, strings.TrimSuffix(part, place), strings.TrimPrefix(part, own), place,
		strings.Trim(place, " ()")}
	for _, form := range forms {
		whole := wordsOf(form)
		begins := len(whole) > 0 && len(whole) <= len(words) && slices.Equal(whole, words[:len(whole)])
		if begins && spells(words[len(whole):], parts[1:], own) {
			return true
		}
	}
	return spells(words, parts[1:], own)
}
