package study

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"houserules/runtime/lab/sim"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/wording"
)

// ruleSets loads a study's rule sets, each once, and remembers the files that they read.
type ruleSets struct {
	base *script.Game
	// derived holds, by [ruleset.Name.Key], the base with other settings or players.
	derived map[string]*script.Game
	// candidates holds those of a comparison, by name.
	candidates map[string]*script.Game
	// botFiles holds the scripts of the bots that play any of them.
	botFiles ruleset.Snapshot
	// inputs lists the paths of the user's files.
	inputs []string

	loaded func(game *script.Game)
}

func openRuleSets(spec *Spec, env *Environment) (*ruleSets, error) {
	base, err := script.Open(spec.Rules, script.Options{Limits: spec.Limits, Files: spec.Files, Print: env.Print})
	if err != nil {
		return nil, err
	}
	r := &ruleSets{
		base: base, derived: map[string]*script.Game{}, candidates: map[string]*script.Game{}, loaded: env.Loaded,
	}
	if r.loaded == nil {
		r.loaded = func(*script.Game) {}
	}
	r.addInputs(base)
	r.loaded(base)
	return r, nil
}

// derive returns the base under another name.
func (r *ruleSets) derive(name ruleset.Name) (*script.Game, error) {
	if game, loaded := r.derived[name.Key()]; loaded {
		return game, nil
	}
	game, err := r.base.With(name)
	if err != nil {
		return nil, err
	}
	r.derived[name.Key()] = game
	r.addInputs(game)
	return game, nil
}

// candidate returns the rule set of a candidate.
func (r *ruleSets) candidate(candidate CandidateSpec) (*script.Game, error) {
	if game, loaded := r.candidates[candidate.Name]; loaded {
		return game, nil
	}
	if candidate.Rules == nil {
		name, err := CandidateName(r.base, candidate.Name)
		if err != nil {
			return nil, err
		}
		candidate.Rules = &name
	}
	game, err := r.open(*candidate.Rules, candidate.Files)
	if err != nil {
		return nil, fmt.Errorf("the candidate %s: %w", candidate.Name, err)
	}
	r.candidates[candidate.Name] = game
	r.addInputs(game)
	r.loaded(game)
	return game, nil
}

// open loads a rule set from its own files or, if it has none, from those of the base and the disk.
func (r *ruleSets) open(name ruleset.Name, files ruleset.Snapshot) (*script.Game, error) {
	if len(files.Files) == 0 {
		return r.base.With(name)
	}
	options := r.base.Options()
	options.Files = files
	return script.Open(name, options)
}

func (r *ruleSets) addInputs(game *script.Game) {
	for _, file := range game.Files() {
		if !file.Folder.BuiltIn() {
			r.addInput(filepath.Join(file.Folder.Dir, file.Name))
		}
	}
}

func (r *ruleSets) addInput(path string) {
	if !slices.Contains(r.inputs, path) {
		r.inputs = append(r.inputs, path)
	}
}

// pin returns a spec that holds every file that has been read, and names each candidate in full.
func (r *ruleSets) pin(spec Spec) Spec {
	spec.Files = r.base.Snapshot().Merge(r.botFiles)
	for _, game := range r.derived {
		spec.Files = spec.Files.Merge(game.Snapshot())
	}
	spec.Candidates = slices.Clone(spec.Candidates)
	for i := range spec.Candidates {
		candidate := &spec.Candidates[i]
		game := r.candidates[candidate.Name]
		candidate.Rules, candidate.Files = new(game.RuleSet()), game.Snapshot().Merge(r.botFiles)
	}
	return spec
}

// describe says to a reader of results which rule set was played.
func describe(game *script.Game) sim.RuleSet {
	limits := game.Options().Limits.Args()
	return sim.RuleSet{
		Title: wording.Title(game), Fingerprint: game.Fingerprint(), OwnFiles: ownFingerprint(game),
		Args: slices.Concat(game.RuleSet().Args(), limits), Limits: strings.Join(limits, " "),
		Differences: wording.Differences(game),
	}
}

// ownFingerprint sums up the user's own files in a rule set.
func ownFingerprint(game *script.Game) string {
	var digest table.Digest
	for _, file := range game.Files() {
		if !file.Folder.BuiltIn() {
			digest.AddText(strings.ReplaceAll(string(file.Data), "\r\n", "\n"))
		}
	}
	if digest == 0 {
		return sim.NoOwnFiles
	}
	return fmt.Sprintf("%016x", uint64(digest))
}
