package repl

import (
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/picture/textview"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/session"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

func ruleCommands() []Command {
	return []Command{
		{
			Name: "rules", Args: "[TEXT]", Summary: "list the rules, and where each was changed", run: rulesCommand,
			Detail: "With TEXT, it lists those whose Lua holds it: `:rules params.rows`.",
		},
		{Name: "source", Args: "RULE", Summary: "show a rule's Lua", run: sourceCommand, words: ruleWords},
		{
			Name: "edit", Args: "[RULE]", Summary: "open a rule in $EDITOR", run: editCommand, words: ruleWords,
			Detail: "A rule in a file of yours opens at its line. Any other opens as a working copy, which counts " +
				"among the session's edits. Each save takes effect at once.",
		},
		{
			Name: "also", Args: "LUA", Summary: "add a second wrap, and keep the first", takesLua: true,
			run:    func(r *repl, a args) error { return startLua(r, a, r.session.Prompt.RunAlso) },
			Detail: "Without it, a wrap replaces the last one that you typed for that rule.",
		},
		{
			Name: "set", Args: "[PARAM VALUE]", Summary: "set a param, or list them", run: setCommand,
			words:  paramWords,
			Detail: "`:set card.NAME.FIELD VALUE` changes a card. `params.NAME = VALUE` in Lua works too.",
		},
		{
			Name: "variant", Args: "[add|drop|save NAME]", Summary: "add a variant, drop one, or save your edits",
			run: variantCommand, words: variantWords,
			Detail: "With no arguments it lists the variants. `save` writes the session's rule edits and settings " +
				"to a .lua file, or with a bare name to the game's variants folder. A summary may follow the " +
				"name. A variant that is in force is updated.",
		},
		{
			Name: "reload", Summary: "read the game's files again",
			run:    func(r *repl, _ args) error { return reload(r, true) },
			Detail: "Saving a file does this by itself. It also moves a saved game to today's rules.",
		},
		{Name: "changes", Summary: "list this session's changes of rules", run: changesCommand},
		{
			Name: "revert", Args: "[NAME|all]", Summary: "take back the last change of rules", run: revertCommand,
			words: func(r *repl, _ []string) []string { return append(r.session.RuleEditor.Revertible(), "all") },
			Detail: "With the name of a rule or a param, it takes back the session's changes to that. Files on disk " +
				"are left as they are.",
		},
	}
}

func ruleWords(r *repl, _ []string) []string { return r.session.Reference.RuleNames() }

func rulesCommand(r *repl, a args) error {
	var rows [][]string
	holdsText := func(version session.RuleVersion) bool { return strings.Contains(version.Lua, a.text) }
	for _, name := range r.session.Reference.RuleNames() {
		versions, _ := r.session.Reference.Rule(name)
		if !slices.ContainsFunc(versions, holdsText) {
			continue
		}
		latest := versions[len(versions)-1]
		where := latest.Place.String()
		if latest.ByVariant {
			where += " " + latest.How + " it"
		}
		rows = append(rows, []string{"", name, where})
	}
	if len(rows) == 0 {
		return fault.Hintf("", "no rule holds %q", a.text)
	}
	r.block(normal, text.Columns(rows))
	return nil
}

func sourceCommand(r *repl, a args) error {
	if a.text == "" {
		return a.wrong()
	}
	versions, err := r.session.Reference.Rule(a.text)
	for _, version := range versions {
		if version.Place.File == "" {
			r.say("rules.%s is a function of Houserules itself.", version.Rule)
			continue
		}
		r.block(faint, fmt.Sprintf("-- %s %s it", version.Place, version.How))
		r.block(normal, version.Lua)
	}
	return err
}

func setCommand(r *repl, a args) error {
	if a.text == "" {
		listParams(r)
		return nil
	}
	name, value, assigns := strings.Cut(a.text, "=")
	if !assigns {
		name, value = cutSetting(a.text)
	}
	name, value = strings.TrimSpace(name), strings.Trim(value, ` "`)
	if value != "" || assigns {
		return changeRules(r, "Changed", func() (session.Change, error) {
			return r.session.RuleEditor.Set(name, value)
		})
	}
	for _, param := range r.session.Reference.Params() {
		if param.Name == name {
			r.say("%s is %s. %s", name, param.Value, strings.TrimSpace(param.Doc+" It can be "+param.Allowed+"."))
			return nil
		}
	}
	return fault.Hintf(fault.Choices(name, paramWords(r, nil)), "there is no param %q", name)
}

// cutSetting parts a param from its value. A card's name may have spaces in it.
func cutSetting(typed string) (name, value string) {
	if end := strings.LastIndex(typed, " "); strings.HasPrefix(typed, ruleset.CardPrefix) && end > 0 {
		return typed[:end], typed[end:]
	}
	return cutWord(typed)
}

// listParams gives each param a line. :set PARAM says all that does not fit.
func listParams(r *repl) {
	var rows [][]string
	for _, param := range r.session.Reference.Params() {
		value := param.Value
		if param.Default != value {
			value += " (was " + param.Default + ")"
		}
		rows = append(rows, []string{"", param.Name, value, param.Doc})
	}
	for line := range strings.Lines(text.Columns(rows)) {
		r.block(normal, text.Clip(strings.TrimRight(line, "\n"), textview.Columns))
	}
	if len(rows) == 0 {
		r.say("%s has no params.", r.session.Info().Game)
	}
}

func variantCommand(r *repl, a args) error {
	verb, rules := a.verb(), &r.session.RuleEditor
	switch name := pathIn(a.text); {
	case verb == "" || verb == "list":
		listVariants(r)
		return nil
	case name == "":
	case verb == "add":
		return changeRules(r, "Changed", func() (session.Change, error) { return rules.AddVariant(name) })
	case verb == "drop":
		return changeRules(r, "Changed", func() (session.Change, error) { return rules.DropVariant(name) })
	case verb == "save":
		return saveVariant(r, a)
	}
	return a.wrong()
}

func listVariants(r *repl) {
	inForce, others := r.session.RuleEditor.Variants()
	for _, variant := range inForce {
		r.say("In force: %s. %s", variant.ID, variant.Summary)
	}
	if len(others) > 0 {
		r.say("To add: %s.", strings.Join(others, ", "))
	} else if len(inForce) == 0 {
		r.say("%s has no variants.", r.session.Info().Game)
	}
}

func changesCommand(r *repl, _ args) error {
	saved, since := r.session.RuleEditor.History()
	for _, change := range saved {
		r.say("     %s, from the saved game", change)
	}
	for i, change := range since {
		r.say("%3d  %s", i+1, change)
	}
	if len(saved)+len(since) == 0 {
		r.say("The rules have not changed since they were loaded.")
	}
	return nil
}

func revertCommand(r *repl, a args) (err error) {
	rules := &r.session.RuleEditor
	switch a.text {
	case "":
		err = changeRules(r, "Reverted", rules.Revert)
	case "all":
		err = changeRules(r, "Changed", rules.RevertAll)
	default:
		return changeRules(r, "Changed", func() (session.Change, error) { return rules.RevertNamed(a.text) })
	}
	outdated := r.session.Files.Outdated()
	if err == nil && len(outdated) > 0 {
		r.note("On disk, %s still has the change. Saving it again, or :reload, brings it back.", text.List(outdated))
	}
	return err
}
