package text

import (
	"slices"

	"al.essio.dev/pkg/shellescape"
	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// Count writes a whole number with thousands separators.
func Count(count int) string { return humanize.Comma(int64(count)) }

// Counted writes a count with its noun, as in "1 game" and "1,000 games".
func Counted(count int, noun string) string { return english.Plural(count, noun, "") }

// Ordinal writes a place in an order, as in "1st" and "12th".
func Ordinal(number int) string { return humanize.Ordinal(number) }

// List joins words as a sentence does: "a, b and c".
func List(words []string) string { return english.WordSeries(words, "and") }

// ListOr joins alternatives: "a, b or c".
func ListOr(words []string) string { return english.WordSeries(words, "or") }

// ListSome is [List] for up to about most words. It counts the rest: "a, b and 5 more".
func ListSome(words []string, most int) string {
	if len(words) > most+1 {
		words = append(slices.Clone(words[:most]), Count(len(words)-most)+" more")
	}
	return List(words)
}

// Shell joins words into a command that a POSIX shell reads back as those very words.
func Shell(words ...string) string { return shellescape.QuoteCommand(words) }
