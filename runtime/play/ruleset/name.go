// Package ruleset names a rule set, and holds copies of its files.
//
// A rule set is a game with its variants, rule edits and settings, for some number of players.
// A [Name] says which one is meant, and a [Snapshot] holds its files as they were once read. Both
// are plain data, so that saved games, studies and job folders can store them.
package ruleset

import (
	"fmt"
	"slices"
	"strconv"
)

// Name says which rule set is meant. Its methods never change the slices that it holds.
type Name struct {
	// Game is a path or an id.
	Game string `json:"game"`
	// As is the id of the game that this one is a copy of, so that its variants apply.
	As string `json:"as,omitempty"`
	// Variants are paths or ids, in the order in which they run.
	Variants []string `json:"variants,omitempty"`
	// Edits are the Lua sources of rule edits, oldest first. They run after the variants.
	Edits []string `json:"edits,omitempty"`
	// Sets overrule every variant and edit.
	Sets []Setting `json:"sets,omitempty"`
	// Players is 0 for the fewest that the game allows.
	Players int `json:"players,omitempty"`
}

// EditName returns what messages call the edit at an index of [Name.Edits].
func EditName(index int) string { return "edit " + strconv.Itoa(index+1) }

// WithVariants returns the name with more variants after its own.
func (n Name) WithVariants(variants ...string) Name {
	n.Variants = slices.Concat(n.Variants, variants)
	return n
}

// WithEdit returns the name with one more rule edit.
func (n Name) WithEdit(source string) Name {
	n.Edits = append(slices.Clip(n.Edits), source)
	return n
}

// WithSets returns the name with more settings, which overrule its own.
func (n Name) WithSets(sets ...Setting) Name {
	n.Sets = slices.Concat(n.Sets, sets)
	return n
}

// Key returns text that is the same for two names only if they are equal, for use in a map.
func (n Name) Key() string {
	return fmt.Sprintf("%q %q %q %q %q %d", n.Game, n.As, n.Variants, n.Edits, n.Sets, n.Players)
}

// Equal reports whether two names are the same in every part.
func (n Name) Equal(other Name) bool { return n.Key() == other.Key() }

// Args returns the arguments by which a command loads the rule set. No flag can give the edits.
func (n Name) Args() []string {
	args := []string{n.Game}
	if n.As != "" {
		args = append(args, "--as", n.As)
	}
	for _, variant := range n.Variants {
		args = append(args, "-v", variant)
	}
	for _, set := range n.Sets {
		args = append(args, "--set", set.String())
	}
	if n.Players != 0 {
		args = append(args, "-p", strconv.Itoa(n.Players))
	}
	return args
}
