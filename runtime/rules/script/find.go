package script

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/source"
	"houserules/runtime/text/fault"
)

// find locates the game and its variants. One that is gone from disk may still be in the snapshot.
func (g *Game) find() error {
	base, err := g.findBase()
	if err != nil {
		return err
	}
	g.base = base
	g.base.ID = cmp.Or(g.name.As, g.options.Files.ID, base.ID)
	for _, name := range g.name.Variants {
		script, err := g.findVariant(name)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(g.variants, func(v *variant) bool { return v.script.Is(script) }) {
			return fault.Usagef("the variant %s is named twice", script.ID)
		}
		g.variants = append(g.variants, &variant{script: script})
	}
	g.sources.Hold(g.homes(), g.options.Files.Files)
	for index, text := range g.name.Edits {
		script := files.Script{ID: ruleset.EditName(index), Folder: g.base.Folder}
		g.variants = append(g.variants, &variant{script: script, isEdit: true, source: text})
	}
	return nil
}

func (g *Game) findBase() (files.Script, error) {
	shipped, isShipped := files.BuiltInGame(g.name.Game)
	if isShipped && g.options.BuiltIn {
		return shipped, nil
	}
	found, err := files.FindGame(g.name.Game)
	if err != nil {
		lost := files.LostGame(g.name.Game)
		if g.options.Files.Files[lost.File] != nil {
			return lost, nil
		}
	}
	return found, err
}

func (g *Game) findVariant(name string) (files.Script, error) {
	folders := g.variantFolders()
	found, err := files.FindVariant(g.base, name, folders)
	if err == nil {
		return found, nil
	}
	lost := files.LostVariant(name, folders)
	for held, data := range g.options.Files.Files {
		if data != nil && (held == lost.File || strings.HasSuffix(held, ":"+lost.File)) {
			return lost, nil
		}
	}
	return found, err
}

func (g *Game) variantFolders() []files.Folder {
	if g.options.BuiltIn {
		return []files.Folder{files.BuiltInVariants(g.base.ID)}
	}
	return files.VariantFolders(g.base)
}

// AvailableVariants lists the ids of the variants that can be named for this game.
func (g *Game) AvailableVariants() []string { return files.VariantsIn(g.variantFolders()...) }

// homes returns the home of each variant, in order, and last the game's.
func (g *Game) homes() []source.Home {
	var homes []source.Home
	uses := map[string]int{}
	for _, v := range g.variants[:len(g.name.Variants)] {
		prefix := v.script.ID + ":"
		uses[v.script.ID]++
		if count := uses[v.script.ID]; count > 1 {
			prefix = fmt.Sprintf("%s#%d:", v.script.ID, count)
		}
		homes = append(homes, source.Home{Prefix: prefix, Script: v.script})
	}
	return append(homes, source.Home{Script: g.base})
}

// Files lists every script and sheet that was read, stdlib's too, in the order first read.
func (g *Game) Files() []*source.File { return g.sources.Files() }

// ChangedFiles lists the files that are no longer as the game read them, on disk or built in.
func (g *Game) ChangedFiles() []*source.File {
	return slices.DeleteFunc(slices.Clone(g.Files()), func(file *source.File) bool { return !file.Outdated() })
}

// Snapshot returns the game's files as it read them.
func (g *Game) Snapshot() ruleset.Snapshot {
	return ruleset.Snapshot{ID: g.base.ID, Files: g.sources.Snapshot()}
}

// With opens another rule set with the same options. The game and the variants that it shares
// with this one are as this one read them, whatever is on disk now.
func (g *Game) With(name ruleset.Name) (*Game, error) {
	options := g.options
	options.Files = g.snapshotFor(name, nil)
	return open(name, options, g)
}

// Reread opens the rule set again with some of its files as they are now, and the rest unchanged.
func (g *Game) Reread(changed ...*source.File) (*Game, error) {
	options := g.options
	options.Files = g.snapshotFor(g.name, changed)
	maps.DeleteFunc(options.Files.Files, func(_ string, data []byte) bool { return data == nil })
	return open(g.RuleSet(), options, g)
}

// snapshotFor returns the files that another rule set shares with this one, less those left out.
// It keeps those that this game was given and did not need, such as a bot's.
func (g *Game) snapshotFor(name ruleset.Name, without []*source.File) ruleset.Snapshot {
	if name.Game != g.name.Game || name.As != g.name.As {
		return ruleset.Snapshot{}
	}
	snapshot := ruleset.Snapshot{ID: g.base.ID}.Merge(g.options.Files)
	for read := range g.sources.Snapshot() {
		delete(snapshot.Files, read)
	}
	maps.Copy(snapshot.Files, g.sources.Snapshot(without...))
	for i, home := range g.homes()[:len(g.name.Variants)] {
		if !slices.Contains(name.Variants, g.name.Variants[i]) {
			maps.DeleteFunc(snapshot.Files, func(file string, _ []byte) bool {
				return strings.HasPrefix(file, home.Prefix)
			})
		}
	}
	return snapshot
}
