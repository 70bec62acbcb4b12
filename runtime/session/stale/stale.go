// Package stale finds the variants that replace a rule which the game has changed since.
package stale

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"

	"houserules/runtime/rules/script"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/session/edits"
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

// Copies points out each of the user's variants that replaces a rule which the game has
// changed since. It is for variants that do not say, by variant.copied, which version they replace.
// It remembers the game's version of a rule from when it first sees the variant's, so its notes
// depend on the state folder, and must stay out of results.
func Copies(game *script.Game) (notes []string) {
	for _, variant := range edits.VariantsOf(game) {
		if !variant.Folder.BuiltIn() {
			notes = append(notes, staleCopiesIn(game, variant)...)
		}
	}
	return notes
}

func staleCopiesIn(game *script.Game, variant script.Variant) (notes []string) {
	sum := sha256.Sum256([]byte(filepath.Join(variant.Folder.Dir, variant.File) + "\n" +
		statedir.GameName(game.Script())))
	path := statedir.Path("copies", fmt.Sprintf("%s-%x.json", statedir.SafeName(variant.ID), sum[:4]))
	known := copiedRules{Version: copiesVersion}
	data, err := os.ReadFile(path)
	if err == nil && (json.Unmarshal(data, &known) != nil || known.Version != copiesVersion) {
		return nil
	}
	seen := map[string]copiedRule{}
	for _, rule := range game.RuleList() {
		for _, change := range rule.Changes {
			if change.Variant != variant.ID || change.How != script.Replaces || rule.Changes[0].Variant != "" ||
				game.NotesCopy(variant.ID, rule.Name) {
				continue
			}
			now, then := copiedRule{game.DigestOf(change), game.DigestOf(rule.Changes[0])}, known.Rules[rule.Name]
			seen[rule.Name] = now
			if then.Copy == now.Copy && then != now && then != (copiedRule{}) {
				seen[rule.Name] = then
				notes = append(notes, fmt.Sprintf("%s If it needs no change, add to it: variant.copied { %s = %q }",
					script.StaleCopy(variant.ID, rule), syntax.Key(rule.Name), now.Original))
			}
		}
	}
	if !maps.Equal(seen, known.Rules) {
		data, _ := json.Marshal(copiedRules{copiesVersion, seen})
		_ = statedir.Write(path, string(data)+"\n") // Without a state folder there are only no notes.
	}
	return notes
}
