// Package lint finds text that is likely to be a slip: in a rule that looks for it, or in an
// instruction that names an option. No error would show such a slip, as the text just never matches.
package lint

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"houserules/runtime/rules/syntax"
	"houserules/runtime/text/fault"
	"houserules/runtime/text/lazy"
)

// Vocabulary is all the text that a rule set supplies.
type Vocabulary struct {
	// Texts come from outside the scripts: from cards, sheets, params and the engine.
	Texts   []string
	Scripts []*syntax.Tree
}

// valueQueries are the methods that take a field's name and then a value to look for.
var valueQueries = []string{"cards", "count", "find", "sum", "groups"}

// shortestMisspelling leaves out short codes, as each is near all the others.
const shortestMisspelling = 3

// Misspellings reports text that some scripts look for, that nothing supplies, and that is near
// text which something does.
func (v Vocabulary) Misspellings(scripts []*syntax.Tree) []string {
	supplied := v.supplied()
	var doubts []string
	for _, script := range scripts {
		for _, text := range script.Texts(valueQueries...) {
			_, isSupplied := slices.BinarySearch(supplied, text.Value)
			if isSupplied || !text.Sought || len(text.Value) < shortestMisspelling {
				continue
			}
			if question := fault.Suggest(text.Value, supplied); question != "" {
				doubts = append(doubts, fmt.Sprintf(
					"%s:%d: this looks for %q, which is on no card and nowhere else in the rules. %s",
					script.Name, text.Line, text.Value, question))
			}
		}
	}
	return slices.Compact(doubts)
}

// supplied lists, in order, the text that is not merely looked for.
func (v Vocabulary) supplied() []string {
	supplied := slices.Clone(v.Texts)
	for _, script := range v.Scripts {
		for _, text := range script.Texts(valueQueries...) {
			if !text.Sought {
				supplied = append(supplied, text.Value)
			}
		}
	}
	slices.Sort(supplied)
	return slices.Compact(supplied)
}

var wordPattern = lazy.Regexp(`[\pL\pN_*]+`)

func wordsOf(text string) []string { return wordPattern().FindAllString(strings.ToLower(text), -1) }

// Words is the set of words that a label could have.
type Words map[string]bool

// Unknown returns the first word of a label that no option could have, with a suggestion, or
// else "". It accepts any word with a digit or a *.
func (known Words) Unknown(label string) (word, suggestion string) {
	for _, word := range wordsOf(label) {
		if !known[word] && !strings.ContainsAny(word, "*0123456789") {
			return word, fault.Suggest(word, slices.Sorted(maps.Keys(known)))
		}
	}
	return "", ""
}

// LabelWords returns every word of the vocabulary, since offers are named only as the rules run.
func (v Vocabulary) LabelWords() Words {
	words := Words{"true": true, "false": true}
	add := func(text string) {
		for _, word := range wordsOf(strings.ReplaceAll(text, "*", " ")) {
			words[word] = true
		}
	}
	for _, text := range v.Texts {
		add(text)
	}
	for _, script := range v.Scripts {
		for _, text := range script.Texts() {
			if !text.IsName {
				add(text.Value)
			}
		}
	}
	return words
}
