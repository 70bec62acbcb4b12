package script

import (
	"slices"

	"houserules/runtime/play/ruleset"
)

// WithTexts is [Game.With], but some scripts and rule edits have other text. They are named as in
// a fault's place. Nothing is written to disk.
func (g *Game) WithTexts(name ruleset.Name, texts map[string]string) (*Game, error) {
	options := g.options
	options.Files = g.snapshotFor(name, nil)
	for _, file := range g.Files() {
		text, rewritten := texts[file.Show()]
		if !rewritten {
			continue
		}
		others := g.sources.Snapshot(file)
		for role := range g.sources.Snapshot() {
			if _, isOther := others[role]; !isOther {
				options.Files.Files[role] = []byte(text)
			}
		}
	}
	name.Edits = slices.Clone(name.Edits)
	for index := range name.Edits {
		if text, rewritten := texts[ruleset.EditName(index)]; rewritten {
			name.Edits[index] = text
		}
	}
	return open(name, options, g)
}
