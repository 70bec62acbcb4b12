// Package stale remembers, for each rule that a hand-written variant replaces, the game's version of it.
//
// [script.StaleNotes] decides whether a copy is out of date, given the version that it was made from.
// A variant that was saved at the prompt names that version itself, by variant.copied, which holds on
// every computer. One that was written by hand does not, and nothing in its files tells. For those, this
// package takes the game's rule as it was when it first saw the replacement. Its notes therefore depend
// on the state folder, and must stay out of results.
package stale

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"houserules/runtime/rules/script"
	"houserules/runtime/session/statedir"
)

const copiesVersion = 1

// copiedRules is what the state folder remembers of one variant's file.
type copiedRules struct {
	Version int `json:"version"`
	// Rules holds each rule that the variant replaces.
	Rules map[string]copiedRule `json:"rules"`
}

// copiedRule holds the digests of a variant's version of a rule, and of the game's when the
// variant's was first seen.
type copiedRule struct {
	Copy     string `json:"copy"`
	Original string `json:"original"`
}

// Notes lists all that the user of a rule set should know: its own notes, and those of [Copies].
func Notes(game *script.Game) []string { return append(game.Notes(), Copies(game)...) }

// Copies points out the stale copies that the game's own notes miss, because they lack a variant.copied.
func Copies(game *script.Game) (notes []string) {
	all := game.Copies()
	for _, variant := range game.VariantFiles() {
		if variant.Folder.BuiltIn() {
			continue
		}
		unnoted := slices.DeleteFunc(slices.Clone(all), func(c script.Copy) bool {
			return !c.Variant.Is(variant.Script) || c.From != ""
		})
		recall(pathOf(game, variant), unnoted)
		notes = append(notes, script.StaleNotes(unnoted)...)
	}
	return notes
}

func pathOf(game *script.Game, variant script.Variant) string {
	sum := sha256.Sum256([]byte(filepath.Join(variant.Folder.Dir, variant.File) + "\n" +
		statedir.GameName(game.Script())))
	return statedir.Path("copies", fmt.Sprintf("%s-%x.json", statedir.SafeName(variant.ID), sum[:4]))
}

// recall fills in what each of a variant's copies was made from. One that is new or has been edited
// counts as made from today's rule, and is remembered so.
func recall(path string, copies []script.Copy) {
	known := copiedRules{Version: copiesVersion}
	data, err := os.ReadFile(path)
	if err == nil && (json.Unmarshal(data, &known) != nil || known.Version != copiesVersion) {
		return
	}
	seen := map[string]copiedRule{}
	for index, c := range copies {
		rule, isKnown := known.Rules[c.Rule.Name]
		if !isKnown || rule.Copy != c.Own {
			rule = copiedRule{c.Own, c.Original}
		}
		seen[c.Rule.Name], copies[index].From = rule, rule.Original
	}
	if !maps.Equal(seen, known.Rules) {
		data, _ := json.Marshal(copiedRules{copiesVersion, seen})
		_ = statedir.Write(path, string(data)+"\n") // Without a state folder there are only no notes.
	}
}
