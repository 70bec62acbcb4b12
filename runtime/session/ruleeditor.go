package session

import (
	"slices"
	"strings"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/session/edits"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text/fault"
)

// RuleEditor changes the rule set of the open game, and keeps each earlier version to go back to. A
// change that fails leaves the rules and the position as they were.
type RuleEditor struct {
	s *Session
	// baseline is the rule set as it was loaded, and versions holds those before each change since.
	baseline *script.Game
	versions []version
}

// version is the rules before one change.
type version struct {
	summary string
	game    *script.Game
	// before is the game just before the change, and after its revision just after.
	timeline *timeline.Timeline
	before   timeline.Bookmark
	after    int
}

// changeTo plays on under the present files, with other variants, settings or edits.
func (r *RuleEditor) changeTo(summary string, name ruleset.Name) (Change, error) {
	game, err := r.s.Game().With(name)
	if err != nil {
		return Change{}, notLoaded(err)
	}
	return r.change(summary, game)
}

func notLoaded(err error) error {
	return fault.Advise(err, "The rules and the position are as they were.")
}

// change plays on under a rule set, and keeps the present one as a version.
func (r *RuleEditor) change(summary string, game *script.Game) (Change, error) {
	open := r.s.timeline
	old := version{summary: summary, game: r.s.Game(), timeline: open, before: open.Bookmark()}
	change, err := r.swap(summary, game)
	if err == nil {
		old.after = open.Revision()
		r.versions = append(r.versions, old)
	}
	return change, err
}

// swap puts a rule set in force.
func (r *RuleEditor) swap(summary string, game *script.Game) (Change, error) {
	old := r.s.Game()
	swapped, err := r.s.timeline.Swap(game)
	if err != nil {
		return Change{}, fault.Advise(r.s.redactIfHidden(err),
			"That went wrong in play, so the rules and the position are as they were.")
	}
	r.s.Files.watch()
	r.s.noteRewrite()
	return r.describeChange(summary, old, swapped), nil
}

// Set gives a value to a param, to card.NAME.FIELD, or to a constant that an edit has defined.
func (r *RuleEditor) Set(param, value string) (Change, error) {
	return r.setAll(ruleset.Setting{Name: param, Value: value})
}

// setAll is [RuleEditor.Set] for several, as one change.
func (r *RuleEditor) setAll(sets ...ruleset.Setting) (Change, error) {
	name := r.s.ruleSet()
	var statements, constants []string
	for _, given := range sets {
		statement := given.Name + " = " + given.Value
		statements = append(statements, statement)
		isParam := r.s.Game().ParamNamed(given.Name) != nil
		if !isParam && edits.Declares(name.Edits, given.Name) && edits.Of(statement).Constant() == given.Name {
			name.Edits, _ = edits.Add(name.Edits, statement)
			constants = append(constants, given.Name)
			continue
		}
		set, err := ruleset.ParseSetting(given.Name + "=" + given.Value)
		if err != nil {
			return Change{}, notLoaded(err)
		}
		name.Sets = append(edits.WithoutSetting(name.Sets, set.Name), set)
	}
	change, err := r.changeTo(strings.Join(statements, ", "), name)
	change.remarkOnEdit(nil, ownLocalNotes(name.Edits, constants))
	return change, err
}

// Variant is a variant in force.
type Variant struct{ ID, Summary string }

// Variants describes the variants in force, and lists the ids of the others that can be added.
func (r *RuleEditor) Variants() (inForce []Variant, others []string) {
	game := r.s.Game()
	for _, variant := range game.VariantFiles() {
		inForce = append(inForce, Variant{variant.ID, variant.Summary})
	}
	return inForce, slices.DeleteFunc(game.AvailableVariants(), func(id string) bool {
		return slices.Contains(variantIDs(game), id)
	})
}

func variantIDs(game *script.Game) (ids []string) {
	for _, variant := range game.VariantFiles() {
		ids = append(ids, variant.ID)
	}
	return ids
}

// AddVariant adds a variant, by its id or path, after the others. One that was saved from the session's
// edits takes their place, and one that holds only some of them is refused, so that none applies twice.
func (r *RuleEditor) AddVariant(variant string) (Change, error) {
	name, summary := r.s.ruleSet(), "added the variant "+variant
	if len(name.Edits)+len(name.Sets) == 0 {
		return r.changeTo(summary, name.WithVariants(variant))
	}
	alone, err := r.s.Game().With(edits.WithoutAny(name).WithVariants(variant))
	if err != nil {
		return r.changeTo(summary, name.WithVariants(variant)) // It may need a setting.
	}
	added := alone.Variants()[len(name.Variants)]
	file := alone.Tree(added.Show())
	saved := edits.VariantText(r.s.timeline.Rules(), added.ID, added.Summary)
	if file.Spells(syntax.Range{End: len(file.Source)}, saved) {
		return r.change(summary+", in place of the edits that it holds", alone)
	}
	repeated := edits.Repeated(file, name.Edits, r.s.Saves.wrote(added.Script))
	if repeated != "" {
		return Change{}, fault.Hintf("Save your edits to it first, or take them back.",
			"%s holds your edit of %s, which would then apply twice", added.ID, repeated)
	}
	return r.changeTo(summary, name.WithVariants(variant))
}

// DropVariant takes a variant out of force.
func (r *RuleEditor) DropVariant(variant string) (Change, error) {
	name, ids := r.s.ruleSet(), variantIDs(r.s.Game())
	index := max(slices.Index(name.Variants, variant), slices.Index(ids, variant))
	if index < 0 {
		return Change{}, fault.Hintf(fault.Choices(variant, ids), "the variant %q is not in force", variant)
	}
	name.Variants = slices.Delete(slices.Clone(name.Variants), index, index+1)
	return r.changeTo("dropped the variant "+variant, name)
}

// History sums up the changes that came with a saved game, and each one made since.
func (r *RuleEditor) History() (saved, since []string) {
	opened := r.s.ruleSet()
	if len(r.versions) > 0 {
		opened = r.versions[0].game.RuleSet()
	}
	for _, set := range opened.Sets {
		if !slices.Contains(r.baseline.RuleSet().Sets, set) {
			saved = append(saved, set.String())
		}
	}
	for _, source := range opened.Edits {
		saved = append(saved, edits.Of(source).Summary())
	}
	for _, version := range r.versions {
		since = append(since, version.summary)
	}
	return saved, since
}

// Revert takes back the last change. If nothing has been played since, all that the change did to
// the game goes with it.
func (r *RuleEditor) Revert() (change Change, err error) {
	if len(r.versions) == 0 {
		cause := ErrNothingToRevert
		if len(r.s.ruleSet().Edits) > 0 {
			cause = ErrEditsPredate
		}
		return Change{}, fault.Causef(cause, "%v", cause)
	}
	last, open := r.versions[len(r.versions)-1], r.s.timeline
	if last.timeline == open && last.after == open.Revision() {
		change, err = Change{Summary: last.summary, Effect: Returned}, open.Return(last.before)
		r.s.Files.watch()
		r.s.noteRewrite()
	} else {
		change, err = r.swapBack(last)
	}
	if err == nil {
		r.versions = r.versions[:len(r.versions)-1]
	}
	return change, err
}

func (r *RuleEditor) swapBack(to version) (Change, error) {
	game, err := r.forThesePlayers(to.game)
	if err != nil {
		return Change{}, err
	}
	return r.swap(to.summary, game)
}

func (r *RuleEditor) forThesePlayers(game *script.Game) (*script.Game, error) {
	name := game.RuleSet()
	name.Players = r.s.players()
	return game.With(name)
}

// RevertAll goes back to the rules as they were loaded, as one more change.
func (r *RuleEditor) RevertAll() (Change, error) {
	if r.s.Game().Fingerprint() == r.baseline.Fingerprint() {
		return Change{}, fault.Hintf("", "the rules are as they were loaded")
	}
	game, err := r.forThesePlayers(r.baseline)
	if err != nil {
		return Change{}, notLoaded(err)
	}
	return r.change("back to the rules as they were loaded", game)
}

// Revertible lists the params and rules that [RuleEditor.RevertNamed] takes.
func (r *RuleEditor) Revertible() []string { return edits.Changed(r.s.ruleSet()) }

// RevertNamed takes back the session's changes to one rule or param, as one more change.
func (r *RuleEditor) RevertNamed(target string) (Change, error) {
	target = strings.TrimPrefix(target, "rules.")
	if !slices.Contains(r.Revertible(), target) {
		return Change{}, noSuch("edited rule or set param named", target, r.Revertible())
	}
	return r.changeTo("took back "+target, edits.WithoutChangesTo(r.s.ruleSet(), target))
}
