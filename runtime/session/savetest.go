package session

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/edits"
	"houserules/runtime/session/savefile"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text"
)

// The search for a game that meets a change ends at whichever of these it reaches first.
const (
	mostGamesSearched  = 1000
	mostEventsSearched = 100_000
)

// SavedTest says what keeping a game as a test did.
type SavedTest struct {
	Path string
	// Run holds the arguments of the command that runs it.
	Run []string
	// Seed is that of the random game that was kept because the open one never met the change, or 0.
	Seed uint64
	// Guards says where the game goes differently without the change, if there is one.
	Guards string
	Notes  []string
}

// Test keeps a game as a regression test, which fails without the session's change. That is its
// edits and settings, or else the variant in force that the path is named after, or else the last.
// A path that ends in .record gets a playthrough, and any other a Lua test.
func (v *Saves) Test(ctx context.Context, path string, overwrite Overwrite) (SavedTest, error) {
	path = v.testPath(path)
	stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	maker := &testMaker{s: v.s, files: v.variantFiles, loaded: map[string]*script.Game{}}
	_, err := maker.load(record.RuleSet{Name: maker.inFiles(v.s.ruleSet())})
	if err != nil {
		maker.files = nil // The variant's file has gone, or no longer loads.
	}
	rules, ids := v.s.ruleSet(), variantIDs(v.s.Game())
	if len(rules.Edits)+len(rules.Sets) > 0 {
		maker.contrastEdits()
	} else if named := slices.Index(ids, strings.TrimSuffix(stem, "_test")); named >= 0 {
		maker.contrastVariant(named)
	} else if len(ids) > 0 {
		maker.contrastVariant(len(ids) - 1)
	}
	best, err := maker.find(ctx)
	if err != nil {
		return SavedTest{}, v.s.redactIfHidden(err)
	}
	content := savefile.Text(path, best.record)
	if filepath.Ext(path) == ".lua" {
		content = luaTest(content, best.game)
	}
	if err := write(path, content, overwrite); err != nil {
		return SavedTest{}, err
	}
	saved := SavedTest{Path: path, Run: append([]string{"test", path}, v.s.Game().Options().Limits.Args()...),
		Seed: best.seed}
	saved.Guards = best.guards
	if best.seed == 0 {
		v.s.Recovery.markSaved()
	}
	if len(best.unmet) > 0 {
		saved.Notes = append(saved.Notes,
			"the test would still pass without the change to "+text.ListOr(best.unmet)+".")
	}
	if len(best.record.LastRules().Edits) > 0 {
		saved.Notes = append(saved.Notes,
			"the test holds its own copy of your edits. Save them as a variant first, and it guards that file.")
	}
	if !strings.HasSuffix(stem, "_test") {
		saved.Notes = append(saved.Notes,
			fmt.Sprintf("houserules test finds by itself only names that end in _test%s.", filepath.Ext(path)))
	}
	return saved, nil
}

// testPath returns the file for a test's name. The id of one of the user's variants puts it beside that.
func (v *Saves) testPath(name string) string {
	extension := filepath.Ext(name)
	if extension == ".lua" || extension == record.Extension {
		return name
	}
	name = strings.TrimSuffix(name, "_test")
	variant, err := variantPath(v.s.Game(), name)
	if err == nil && exists(variant) {
		name = strings.TrimSuffix(variant, ".lua")
	}
	return name + "_test.lua"
}

// testMaker looks for a game that plays under today's files, and differently without a change.
type testMaker struct {
	s *Session
	// files holds the variants that were made of edits, as in [Saves].
	files map[string]string
	// contrasts are what a test should tell the rules from. The first is the whole change.
	contrasts []contrast
	loaded    map[string]*script.Game
}

// contrast is a change, or one part of it, taken away.
type contrast struct {
	// of names what is taken away.
	of      string
	without func(name ruleset.Name) ruleset.Name
	// texts holds other text for some scripts, as for [script.Game.WithTexts].
	texts map[string]string
}

// contrastEdits takes away the session's edits and settings: all of them, and each in turn.
func (t *testMaker) contrastEdits() {
	present := t.s.ruleSet()
	add := func(of string, reduced ruleset.Name) {
		t.contrasts = append(t.contrasts, contrast{of: of, without: func(name ruleset.Name) ruleset.Name {
			if name.Equal(present) {
				return reduced
			}
			return name
		}})
	}
	add("your edits", withoutEdits(present))
	for _, changed := range distinct(t.s.RuleEditor.Revertible()) {
		rule := t.s.Game().RuleNamed(changed)
		if rule != nil && t.s.Game().IsAddedByEdit(rule) {
			add(changed, present.WithEdit(edits.Emptying(changed)))
		} else {
			add(changed, withoutChangesTo(present, changed))
		}
	}
}

// contrastVariant takes away one of the variants in force: all of it, and each of its rules in turn.
func (t *testMaker) contrastVariant(index int) {
	variant, named := t.s.Game().Variants()[index], t.s.ruleSet().Variants[index]
	t.contrasts = []contrast{{of: "the variant " + variant.ID, without: func(name ruleset.Name) ruleset.Name {
		name.Variants = slices.DeleteFunc(slices.Clone(name.Variants), func(other string) bool {
			return other == named
		})
		return name
	}}}
	tree := t.s.Game().Tree(variant.Show())
	for _, rule := range distinct(edits.OfTree(tree).Rules) {
		t.contrasts = append(t.contrasts, contrast{
			of: rule, without: func(name ruleset.Name) ruleset.Name { return name },
			texts: map[string]string{tree.Name: edits.TextWithout(tree, rule)},
		})
	}
}

func distinct(words []string) []string { return slices.Compact(slices.Sorted(slices.Values(words))) }

// load is the loader of today's files.
func (t *testMaker) load(rules record.RuleSet) (*script.Rules, error) {
	return t.loader(contrast{})(rules)
}

// loader returns the loader of today's files as a contrast has them. It opens each rule set once.
func (t *testMaker) loader(c contrast) timeline.Loader {
	return func(rules record.RuleSet) (*script.Rules, error) {
		key := c.of + rules.Key()
		if t.loaded[key] == nil {
			game, err := script.Open(rules.Name, script.Options{Limits: t.s.Game().Options().Limits})
			if err == nil && c.texts != nil {
				game, err = game.WithTexts(rules.Name, c.texts)
			}
			if err != nil {
				return nil, err
			}
			t.loaded[key] = game
		}
		return t.loaded[key].Rules()
	}
}

// inFiles returns a rule set with the variant in place of the edits that were saved as one.
func (t *testMaker) inFiles(name ruleset.Name) ruleset.Name {
	if file := t.files[keyOf(name)]; file != "" {
		return withoutEdits(name).WithVariants(file)
	}
	return name
}

func renamed(saved *record.Record, rename func(ruleset.Name) ruleset.Name) *record.Record {
	return saved.MapRules(func(rules record.RuleSet) record.RuleSet { return record.RuleSet{Name: rename(rules.Name)} })
}

// candidate is a game as a test would hold it.
type candidate struct {
	record *record.Record
	game   *timeline.Timeline
	// seed is 0 for the open game.
	seed uint64
	// unmet names the contrasts under which it plays just the same.
	unmet []string
	// guards is as in [SavedTest].
	guards string
}

// try returns a game as a test, or nil if it plays the same without the whole change. It fails if
// the test would.
func (t *testMaker) try(played *record.Record) (*candidate, error) {
	var unmet []string
	guards := ""
	for index, c := range t.contrasts {
		_, replay, err := timeline.Open(t.loader(c), renamed(played, c.without))
		same := err == nil && replay.Fault == nil && replay.First == nil
		switch {
		case same && index == 0:
			return nil, nil
		case same:
			unmet = append(unmet, c.of)
		case index == 0 && replay.First != nil:
			guards = fmt.Sprintf("Without %s it fails %s.", c.of, t.s.describe(replay.First))
		}
	}
	saved := renamed(played, t.inFiles)
	game, replay, err := timeline.Open(t.load, saved)
	if err := cmp.Or(err, replay.Fault); err != nil {
		return nil, advised(err, "The test would fail, so it was not written.")
	}
	if replay.First != nil {
		return nil, faultOf(ErrOutdated, "the test would fail, as the files on disk diverge %s",
			t.s.describe(replay.First))
	}
	return &candidate{record: saved, game: game, unmet: unmet, guards: guards}, nil
}

// find returns the open game if it meets every part of the change, or else the random game that
// meets the most.
func (t *testMaker) find(ctx context.Context) (*candidate, error) {
	best, err := t.try(t.s.timeline.Record())
	if len(t.contrasts) == 0 || best != nil && len(best.unmet) == 0 {
		return best, err
	}
	rules, err := t.load(record.RuleSet{Name: t.inFiles(t.s.ruleSet())})
	if err != nil {
		return nil, advised(err, "The test would fail, so it was not written.")
	}
	m := match.New(rules)
	recorder := record.NewRecorder(record.Header{RuleSet: record.RuleSet{Name: t.s.ruleSet()}})
	m.Observe(recorder.Observer())
	games := 0
	for events := 0; games < mostGamesSearched && events < mostEventsSearched; events += len(recorder.Events) {
		games++
		outcome, err := playAtRandom(m, uint64(games), table.AllSeats(t.s.players()))
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		recorder.Finish(m, outcome)
		found, err := t.try(&recorder.Record)
		if err != nil {
			return nil, err
		}
		if found != nil && (best == nil || len(found.unmet) < len(best.unmet)) {
			best, found.seed = found, uint64(games)
		}
		if best != nil && len(best.unmet) == 0 {
			break
		}
	}
	if best == nil {
		return nil, faultOf(ErrNotMet, "no test was written: this game and %s all play the same without %s",
			text.Counted(games, "random one"), t.contrasts[0].of)
	}
	return best, nil
}

// luaTest wraps the text of a record in a scenario, which expects how its game stands at the end.
func luaTest(played string, game *timeline.Timeline) string {
	equals := ""
	for strings.Contains(played, "]"+equals+"]") {
		equals += "="
	}
	var expectations []string
	if outcome := game.Outcome(); outcome == nil {
		expectations = append(expectations, fmt.Sprintf("ending(nil):asks(%q)", table.SeatLabel(game.Pending().Seat)))
	} else if outcome.Finished() {
		expectations = append(expectations,
			fmt.Sprintf("ending(%q)", game.Game().Definition().Endings[outcome.Ending].Name))
	}
	standings, _ := game.Match().Standings() // In the middle of a turn, the rules may be unable to give scores.
	for seat, standing := range standings {
		expectations = append(expectations,
			fmt.Sprintf("score(%q, %s)", table.SeatLabel(seat), text.Number(standing.Score)))
	}
	const form = `local played = [%[1]s[
%[2]s]%[1]s]

it("plays as it was recorded", function()
  local t = scenario { record = played }
  expect(t):%[3]s
end)
`
	return fmt.Sprintf(form, equals, played, strings.Join(expectations, "\n  expect(t):"))
}
