package explain

import (
	"regexp"
	"slices"
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Matching returns those of a seat's options that text names: by a whole label, or else by some of
// its parts, after a first word that may be cut short. Failing that, a part's first words will do.
func Matching(options []match.Option, seat int, text string) []match.Option {
	option, err := match.Find(options, text)
	if err == nil {
		return []match.Option{option}
	}
	words, m := wordsOf(text), matcher{own: strings.ToLower(table.SeatLabel(seat)) + "."}
	if len(words) == 0 {
		return nil
	}
	found := m.filter(options, words)
	if len(found) == 0 {
		m.firstWords = true
		found = m.filter(options, words)
	}
	return found
}

// matcher sets typed words against the parts of options.
type matcher struct {
	// own begins the labels of the seat's own components.
	own string
	// firstWords lets a part go without its last words.
	firstWords bool
}

func (m matcher) filter(options []match.Option, words []string) []match.Option {
	return slices.DeleteFunc(slices.Clone(options), func(option match.Option) bool {
		abbreviated := strings.HasPrefix(strings.ToLower(option.Name), words[0]) && m.spells(words[1:], option.Parts)
		return !abbreviated && !m.spells(words, slices.Concat([]string{option.Name}, option.Parts))
	})
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r == ' ' || r == ',' })
}

// bracketed finds where a label says that a card lies.
var bracketed = regexp.MustCompile(`(^| )\(.*\)$`)

// spells reports whether words are some of the parts, whole and in order. A part may go without
// the seat's own name, or without what it has in brackets, or be that alone.
func (m matcher) spells(words, parts []string) bool {
	if len(words) == 0 || len(parts) == 0 {
		return len(words) == 0
	}
	part := strings.ToLower(parts[0])
	place := bracketed.FindString(part)
	forms := []string{part, strings.TrimSuffix(part, place), strings.TrimPrefix(part, m.own), place,
		strings.Trim(place, " ()")}
	for end, character := range part {
		if m.firstWords && character == ' ' {
			forms = append(forms, part[:end])
		}
	}
	for _, form := range forms {
		whole := wordsOf(form)
		begins := len(whole) > 0 && len(whole) <= len(words) && slices.Equal(whole, words[:len(whole)])
		if begins && m.spells(words[len(whole):], parts[1:]) {
			return true
		}
	}
	return m.spells(words, parts[1:])
}
