package repl

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

func ruleCommands() []Command {
	return []Command{
		{
			Name: "rules", Args: "[TEXT]", Summary: "list the rules, and where each was changed", run: (*repl).listRules,
			Detail: "With TEXT, it lists those whose Lua holds it: `:rules params.rows`.",
		},
		{Name: "source", Args: "RULE", Summary: "show a rule's Lua", run: (*repl).source, words: ruleWords},
		{
			Name: "edit", Args: "[RULE]", Summary: "open a rule in $EDITOR", run: (*repl).edit, words: ruleWords,
			Detail: "A rule in a file of yours opens at its line. Any other opens as a working copy, which counts among the session's edits. Each save takes effect at once.",
		},
		{
			Name: "set", Args: "[PARAM VALUE]", Summary: "set a param, or list them", run: (*repl).set, words: paramWords,
			Detail: "`:set card.NAME.FIELD VALUE` changes a card. `params.NAME = VALUE` in Lua works too.",
		},
		{
			Name: "variant", Args: "[add|drop|save NAME]", Summary: "add or drop one; save your edits as one", run: (*repl).variant, words: variantWords,
			Detail: "With no arguments it lists the variants. `save` writes the session's rule edits and settings to a .lua file, or with a bare name to the game's variants folder. A summary may follow the name.",
		},
		{
			Name: "reload", Summary: "read the game's files again", run: func(r *repl, _ args) error { return r.reload(true) },
			Detail: "Saving a file does this by itself.",
		},
		{Name: "changes", Summary: "list this session's changes of rules", run: (*repl).listChanges},
		{
			Name: "revert", Args: "[NAME|all]", Summary: "take back the last change of rules", run: (*repl).revert, words: revertWords,
			Detail: "With the name of a rule or a param, it takes back the session's changes to that. Files on disk are left as they are.",
		},
	}
}

// version is the rules before one change.
type version struct {
	// change completes "the change that ...".
	change string
	game   *script.Game
	// mark is the game before the change, and after its events just after it.
	session *timeline.Timeline
	mark    timeline.Bookmark
	after   []record.Event
}

// changeTo plays on under the present files, with other variants, settings or edits.
func (r *repl) changeTo(change string, spec record.Rules) error {
	return r.change(timeline.Under(r.game().Pinned(), spec), func(*script.Game) string { return change })
}

// change loads a rule set and plays on under it. If that fails, nothing has changed.
func (r *repl) change(request script.Request, describe func(game *script.Game) string) error {
	game, err := script.Load(request)
	if err != nil {
		return advised(err, "The rules and the position are as they were.")
	}
	before := version{change: describe(game), game: r.game(), session: r.session, mark: r.session.Bookmark()}
	return r.swap(game, "Changed: "+before.change+".", func() {
		before.after = r.session.Events(0)
		r.versions = append(r.versions, before)
	})
}

// swap puts a rule set in force, calls done, and shows whatever is now different.
func (r *repl) swap(game *script.Game, headline string, done func()) error {
	old, before := r.game(), r.glance()
	swapped, err := r.session.Swap(game)
	if err != nil {
		return advised(err, "That went wrong in play, so the rules and the position are as they were.")
	}
	done()
	r.watchFiles()
	switch {
	case swapped.Restarted:
		r.say("%s The components are different, so the game was played again from its start.", headline)
	case swapped.TableChanged || swapped.Stopped != nil:
		r.say("%s This turn was played again under the new rules, and went differently.", headline)
	default:
		r.say("%s The position is kept.", headline)
		r.noteSetup(old)
	}
	r.noteNewDoubts(old)
	if r.reportStop(swapped.Replay); swapped.Stopped != nil {
		r.note(":revert brings back the game as it was.")
	}
	return r.presentChange(before, swapped.Restarted || swapped.TableChanged || swapped.Stopped != nil)
}

// noteNewDoubts tells of what a change has made doubtful.
func (r *repl) noteNewDoubts(old *script.Game) {
	known := old.Doubts()
	for _, doubt := range r.game().Doubts() {
		if !slices.Contains(known, doubt) {
			r.aside("note: %s", doubt)
		}
	}
}

// glance is what the viewer has before them.
type glance struct {
	picture string
	seat    int
	options []string
}

func (r *repl) glance() glance {
	drawn, _ := r.session.Rules().Picture(r.session.Match(), r.viewer) // Drawing it reports a fault.
	g := glance{drawn, table.NoSeat, r.pendingLabels()}
	if pending := r.session.Pending(); pending != nil {
		g.seat = pending.Seat
	}
	return g
}

// presentChange shows as much as a change of rules has made different.
func (r *repl) presentChange(before glance, replayed bool) error {
	now := r.glance()
	if r.tellFromThisTurn(); replayed || now.picture != before.picture || now.seat != before.seat {
		return r.presentAfter(r.letBotsPlay())
	}
	if r.told[r.viewer], r.picked = r.session.Len(), nil; !slices.Equal(now.options, before.options) {
		r.drawDecision()
	}
	return nil
}

// noteSetup is for a change that this game has already left behind.
func (r *repl) noteSetup(old *script.Game) {
	request := r.game().Request()
	if r.session.TurnBegan() == timeline.Beginning || !r.game().HasRule("setup") {
		return
	}
	setup := sourceOf(r.game(), ruleNamed(r.game(), "setup").Latest())
	changed := !old.HasRule("setup") || setup != sourceOf(old, ruleNamed(old, "setup").Latest())
	for _, set := range request.Sets {
		name, _, _ := strings.Cut(set, "=")
		changed = changed || !slices.Contains(old.Request().Sets, set) && strings.Contains(setup, "params."+name)
	}
	if changed {
		r.note("Setup is over; :new %d deals this game again under the change.", r.session.Record().Seed)
	}
}

func (r *repl) pendingLabels() []string {
	if pending := r.session.Pending(); pending != nil {
		return match.Labels(pending.Options)
	}
	return []string{r.session.Record().Outcome}
}

// blameChange adds to a fault in play the way back to the rules that worked.
func (r *repl) blameChange(err error) error {
	var inScript *fault.Error
	if !errors.As(err, &inScript) || inScript.During == "" {
		return err
	}
	if len(r.versions) == 0 {
		return advised(err, "The game waits at its last decision. Mend the rule, and play on.")
	}
	return advised(err, "The game waits at its last decision.\n"+r.wayBack())
}

func (r *repl) wayBack() string {
	return wrap(fmt.Sprintf("Mend the rule, or :revert the last change (%s).", r.versions[len(r.versions)-1].change))
}

// editRules adds typed Lua to the rules.
func (r *repl) editRules(source string, o outline) error {
	prelude, err := r.prelude(o, true)
	if err != nil {
		return err
	}
	spec, locals := r.session.Spec(), []string{}
	spec.Edits = slices.Clone(spec.Edits)
	for _, statement := range prelude {
		if strings.HasPrefix(statement, "local ") {
			locals = append(locals, statement)
		} else {
			spec.Edits = append(spec.Edits, statement)
		}
	}
	for _, name := range o.writes {
		r.warnOfHiding(name)
	}
	spec.Edits = append(spec.Edits, strings.Join(append(locals, source), "\n"))
	old := r.game()
	if err := r.changeTo(describeEdit(source, o), spec); err != nil {
		return err
	}
	r.warnOfSlips(old, o)
	return nil
}

func describeEdit(source string, o outline) string {
	var names []string
	for _, rule := range o.rules {
		names = append(names, "rules."+rule)
	}
	if names = append(names, o.writes...); len(names) == 0 {
		return clip(strings.Join(strings.Fields(source), " "), 50)
	}
	return text.List(names)
}

// warnOfSlips points out what would otherwise fail, or do nothing, only later.
func (r *repl) warnOfSlips(old *script.Game, o outline) {
	for _, name := range o.reads {
		if name != "variant" && !r.isDefined(name) {
			r.warn("%s", strings.TrimSpace(fmt.Sprintf("nothing is named %s yet. %s", name, fault.Suggest(name, r.definedNames()))))
		} else if old.IsAmbiguous(name) {
			r.warn("the game's scripts have more than one local named %s, and this may not be the one you mean. Type %[1]s to see it.", name)
		}
	}
	for _, rule := range o.rules {
		if !old.HasRule(rule) && !slices.Contains(script.HookNames, rule) {
			r.warn("rules.%s is a new rule, so nothing calls it yet. :rules lists the others.", rule)
		}
	}
}

func (r *repl) set(a args) error {
	if a.text == "" {
		r.listParams()
		return nil
	}
	name, value, found := strings.Cut(a.text, "=")
	if !found {
		name, value = cutWord(a.text)
		if end := strings.LastIndex(a.text, " "); strings.HasPrefix(a.text, "card.") && end > 0 {
			name, value = a.text[:end], a.text[end:]
		}
	}
	if name, value = strings.TrimSpace(name), strings.Trim(value, ` "`); value != "" || found {
		return r.setParam(name, value)
	}
	for _, param := range r.game().Params() {
		if param.Name == name {
			r.say("%s is %s. %s", name, script.FormatParam(param.Value), strings.TrimSpace(param.Doc+" It can be "+param.Allowed()+"."))
			return nil
		}
	}
	return noSuch("param", name, paramWords(r, nil))
}

func withoutSet(sets []string, name string) []string {
	return slices.DeleteFunc(slices.Clone(sets), func(set string) bool { return setName(set) == name })
}

func setName(set string) string {
	name, _, _ := strings.Cut(set, "=")
	return strings.TrimSpace(name)
}

func (r *repl) setParam(name, value string) error {
	spec := r.session.Spec()
	spec.Sets = append(withoutSet(spec.Sets, name), name+"="+value)
	return r.changeTo(name+" = "+value, spec)
}

func (r *repl) variant(a args) error {
	verb, spec := a.verb(), r.session.Spec()
	switch name := pathIn(a.text); {
	case verb == "" || verb == "list":
		r.listVariants()
		return nil
	case name == "":
	case verb == "add":
		spec.Variants = slices.Concat(spec.Variants, []string{name})
		return r.changeTo("added the variant "+name, spec)
	case verb == "drop":
		index := max(slices.Index(spec.Variants, name), slices.Index(r.variantIDs(), name))
		if index < 0 {
			return faultf(fault.Choices(name, r.variantIDs()), "the variant %q is not in force", name)
		}
		spec.Variants = slices.Delete(slices.Clone(spec.Variants), index, index+1)
		return r.changeTo("dropped the variant "+name, spec)
	case verb == "save":
		return r.saveVariant(a)
	}
	return a.wrong()
}

func (r *repl) variantIDs() (ids []string) {
	for _, variant := range r.game().Variants()[:len(r.session.Spec().Variants)] {
		ids = append(ids, variant.ID)
	}
	return ids
}

func (r *repl) listVariants() {
	inForce := r.variantIDs()
	for _, variant := range r.game().Variants()[:len(inForce)] {
		r.say("In force: %s. %s", variant.ID, variant.Summary)
	}
	others := slices.DeleteFunc(r.game().AvailableVariants(), func(id string) bool { return slices.Contains(inForce, id) })
	if len(others) > 0 {
		r.say("To add: %s.", strings.Join(others, ", "))
	} else if len(inForce) == 0 {
		r.say("%s has no variants.", r.game().Name())
	}
}
