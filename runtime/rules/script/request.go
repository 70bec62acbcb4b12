package script

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"houserules/runtime/play/limit"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/source"
)

// Request is a [ruleset.Name] with its [Options]. New code calls [Open].
type Request struct {
	Game, As       string
	Variants, Sets []string
	Edits          []Edit
	Players        int
	Limits         limit.Set
	BuiltIn, Cover bool
	Print          func(line string)
	// Kept holds files to use as they were once read, and Earlier is [ruleset.Snapshot.Files].
	Kept    []*File
	Earlier map[string][]byte

	from *Game
}

// Edit is one of [ruleset.Name.Edits], with its name.
type Edit struct{ Name, Source string }

// File is a script or sheet as it was read.
type File = source.File

// Load is [Open] for a request.
func Load(request Request) (*Game, error) {
	sets, err := ruleset.ParseSettings(request.Sets)
	if err != nil {
		return nil, err
	}
	name := ruleset.Name{Game: request.Game, As: request.As, Variants: request.Variants, Sets: sets, Players: request.Players}
	for _, edit := range request.Edits {
		name = name.WithEdit(edit.Source)
	}
	options := Options{Limits: request.Limits, BuiltIn: request.BuiltIn, Cover: request.Cover, Print: request.Print}
	if request.from != nil && request.Kept != nil {
		isKept := func(file *File) bool { return slices.Contains(request.Kept, file) }
		options.Files = request.from.snapshotFor(name, slices.DeleteFunc(slices.Clone(request.from.Files()), isKept))
		maps.DeleteFunc(options.Files.Files, func(_ string, data []byte) bool { return data == nil })
	}
	options.Files = ruleset.Snapshot{ID: options.Files.ID, Files: request.Earlier}.Merge(options.Files)
	return open(name, options, request.from)
}

// Request returns what was asked for, with the number of players filled in.
func (g *Game) Request() Request {
	name, options := g.RuleSet(), g.options
	request := Request{
		Game: name.Game, As: name.As, Variants: name.Variants, Players: name.Players, from: g,
		Limits: options.Limits, BuiltIn: options.BuiltIn, Cover: options.Cover, Print: options.Print,
	}
	for _, set := range name.Sets {
		request.Sets = append(request.Sets, set.String())
	}
	for index, text := range name.Edits {
		request.Edits = append(request.Edits, Edit{ruleset.EditName(index), text})
	}
	if len(options.Files.Files) > 0 {
		request.Kept = g.Files()
	}
	return request
}

// Pinned returns the request that loads this very rule set again, though its files have changed.
func (g *Game) Pinned() Request {
	request := g.Request()
	request.Kept = g.Files()
	return request
}

// Disk tells which files have changed.
type Disk struct{}

// Differs is [source.File.Outdated].
func (Disk) Differs(file *File) bool { return file.Outdated() }

// Outdated yields the part of [Game.Snapshot] that is no longer on disk.
func (g *Game) Outdated(Disk) iter.Seq2[string, []byte] {
	return func(yield func(name string, text []byte) bool) {
		unchanged := g.sources.Snapshot(g.ChangedFiles()...)
		all := g.sources.Snapshot()
		for _, name := range slices.Sorted(maps.Keys(all)) {
			_, same := unchanged[name]
			if !same && !strings.HasPrefix(name, "(") && !yield(name, all[name]) {
				return
			}
		}
	}
}
