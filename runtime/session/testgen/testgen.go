// Package testgen finds a game to keep as a regression test: one that plays under today's files, and
// differently without the change that it should guard. [CheckPlaysAlike] tests a saved variant against
// the edits that it was made from.
package testgen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/edits"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

// The search for a game that meets a change ends at whichever of these it reaches first.
const (
	mostGamesSearched  = 1000
	mostEventsSearched = 100_000
)

// The causes of a failed search.
var (
	// ErrOutdated means that the game does not play the same under the files on disk.
	ErrOutdated = errors.New("the files have changed")
	// ErrNotMet means that every game tried would pass without the change.
	ErrNotMet = errors.New("no game met the change")
)

// Search looks for a test of the rules in force in some game.
type Search struct {
	// Played is that game, which is tried first.
	Played *timeline.Timeline
	// VariantFiles holds the variants that were made of edits, by [edits.Key]. A test names one of
	// those in place of holding the edits.
	VariantFiles map[string]string
	// Describe puts into words where a game goes differently.
	Describe func(*timeline.Divergence) string

	// contrasts are what a test should tell the rules from. The first is the whole change.
	contrasts []contrast
	loaded    map[string]*script.Game
}

// Test is a game as a test holds it.
type Test struct {
	Record *record.Record
	// Seed is that of a random game, or 0 for [Search.Played].
	Seed uint64
	// Unmet names the parts of the change without which it plays just the same.
	Unmet []string
	// Guards says where it goes differently without the change, if there is one.
	Guards string

	game *timeline.Timeline
}

// Find returns the best test of a change. That is the edits and settings, or else the variant with
// some id, or else the last variant.
func (s *Search) Find(ctx context.Context, variantID string) (*Test, error) {
	s.loaded = map[string]*script.Game{}
	_, err := s.load(record.RuleSet{Name: s.inFiles(s.ruleSet())})
	if err != nil {
		s.VariantFiles = nil // The variant's file has gone, or no longer loads.
	}
	variants := s.Played.Game().VariantFiles()
	named := slices.IndexFunc(variants, func(variant script.Variant) bool { return variant.ID == variantID })
	switch {
	case len(s.ruleSet().Edits)+len(s.ruleSet().Sets) > 0:
		s.contrastEdits()
	case named >= 0:
		s.contrastVariant(named)
	case len(variants) > 0:
		s.contrastVariant(len(variants) - 1)
	}
	return s.best(ctx)
}

func (s *Search) ruleSet() ruleset.Name { return s.Played.Game().RuleSet() }

// contrast is a change, or one part of it, taken away.
type contrast struct {
	// of names what is taken away.
	of      string
	without func(name ruleset.Name) ruleset.Name
	// texts holds other text for some scripts, as for [script.Game.WithTexts].
	texts map[string]string
}

// contrastEdits takes away the session's edits and settings: all of them, and each in turn.
func (s *Search) contrastEdits() {
	present := s.ruleSet()
	add := func(of string, reduced ruleset.Name) {
		s.contrasts = append(s.contrasts, contrast{of: of, without: func(name ruleset.Name) ruleset.Name {
			if name.Equal(present) {
				return reduced
			}
			return name
		}})
	}
	add("your edits", edits.WithoutAny(present))
	for _, changed := range distinct(edits.Changed(present)) {
		rule := s.Played.Game().RuleNamed(changed)
		if rule != nil && s.Played.Game().IsAddedByEdit(rule) {
			add(changed, present.WithEdit(edits.Emptying(changed)))
		} else {
			add(changed, edits.WithoutChangesTo(present, changed))
		}
	}
}

// contrastVariant takes away one of the variants in force: all of it, and each of its rules in turn.
func (s *Search) contrastVariant(index int) {
	variant, named := s.Played.Game().Variants()[index], s.ruleSet().Variants[index]
	s.contrasts = []contrast{{of: "the variant " + variant.ID, without: func(name ruleset.Name) ruleset.Name {
		name.Variants = slices.DeleteFunc(slices.Clone(name.Variants), func(other string) bool {
			return other == named
		})
		return name
	}}}
	tree := s.Played.Game().Tree(variant.Show())
	for _, rule := range distinct(edits.OfTree(tree).Rules) {
		s.contrasts = append(s.contrasts, contrast{
			of: rule, without: func(name ruleset.Name) ruleset.Name { return name },
			texts: map[string]string{tree.Name: edits.TextWithout(tree, rule)},
		})
	}
}

func distinct(words []string) []string { return slices.Compact(slices.Sorted(slices.Values(words))) }

// load is the loader of today's files.
func (s *Search) load(rules record.RuleSet) (*script.Rules, error) {
	return s.loader(contrast{})(rules)
}

// loader returns the loader of today's files as a contrast has them. It opens each rule set once.
func (s *Search) loader(c contrast) timeline.Loader {
	return func(rules record.RuleSet) (*script.Rules, error) {
		key := c.of + rules.Key()
		if s.loaded[key] == nil {
			game, err := script.Open(rules.Name, script.Options{Limits: s.Played.Game().Options().Limits})
			if err == nil && c.texts != nil {
				game, err = game.WithTexts(rules.Name, c.texts)
			}
			if err != nil {
				return nil, err
			}
			s.loaded[key] = game
		}
		return s.loaded[key].Rules()
	}
}

// inFiles returns a rule set with the variant in place of the edits that were saved as one.
func (s *Search) inFiles(name ruleset.Name) ruleset.Name {
	if file := s.VariantFiles[edits.Key(name)]; file != "" {
		return edits.WithoutAny(name).WithVariants(file)
	}
	return name
}

func renamed(saved *record.Record, rename func(ruleset.Name) ruleset.Name) *record.Record {
	return saved.MapRules(func(rules record.RuleSet) record.RuleSet { return record.RuleSet{Name: rename(rules.Name)} })
}

// try returns a game as a test, or nil if it plays the same without the whole change. It fails if
// the test would.
func (s *Search) try(played *record.Record) (*Test, error) {
	var unmet []string
	guards := ""
	for index, c := range s.contrasts {
		_, replay, err := timeline.Open(s.loader(c), renamed(played, c.without))
		same := err == nil && replay.Fault == nil && replay.First == nil
		switch {
		case same && index == 0:
			return nil, nil
		case same:
			unmet = append(unmet, c.of)
		case index == 0 && replay.First != nil:
			guards = fmt.Sprintf("Without %s it fails %s.", c.of, s.Describe(replay.First))
		}
	}
	saved := renamed(played, s.inFiles)
	game, replay, err := timeline.Open(s.load, saved)
	if err := cmp.Or(err, replay.Fault); err != nil {
		return nil, fault.Advise(err, "The test would fail, so it was not written.")
	}
	if replay.First != nil {
		return nil, fault.Causef(ErrOutdated, "the test would fail, as the files on disk diverge %s",
			s.Describe(replay.First))
	}
	return &Test{Record: saved, Unmet: unmet, Guards: guards, game: game}, nil
}

// best returns the open game if it meets every part of the change, or else the random game that
// meets the most.
func (s *Search) best(ctx context.Context) (*Test, error) {
	best, err := s.try(s.Played.Record())
	if len(s.contrasts) == 0 || best != nil && len(best.Unmet) == 0 {
		return best, err
	}
	rules, err := s.load(record.RuleSet{Name: s.inFiles(s.ruleSet())})
	if err != nil {
		return nil, fault.Advise(err, "The test would fail, so it was not written.")
	}
	m := match.New(rules)
	recorder := record.NewRecorder(record.Header{RuleSet: record.RuleSet{Name: s.ruleSet()}})
	m.Observe(recorder.Observer())
	games := 0
	for events := 0; games < mostGamesSearched && events < mostEventsSearched; events += len(recorder.Events) {
		games++
		outcome, err := playAtRandom(m, uint64(games), table.AllSeats(rules.Definition().Players))
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		recorder.Finish(m, outcome)
		found, err := s.try(&recorder.Record)
		if err != nil {
			return nil, err
		}
		if found != nil && (best == nil || len(found.Unmet) < len(best.Unmet)) {
			best, found.Seed = found, uint64(games)
		}
		if best != nil && len(best.Unmet) == 0 {
			break
		}
	}
	if best == nil {
		return nil, fault.Causef(ErrNotMet, "no test was written: this game and %s all play the same without %s",
			text.Counted(games, "random one"), s.contrasts[0].of)
	}
	return best, nil
}
