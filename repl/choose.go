package repl

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/rules/files"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/session"
	"houserules/runtime/text/fault"
)

func choose(r *repl, label string) error {
	if err := r.session.Choose(r.viewer(), label); err != nil {
		return withWayBack(err, r.session)
	}
	return r.playOn(true)
}

// emptyLine leaves a half-picked option. At a terminal it also takes the only option there is.
func emptyLine(r *repl) error {
	switch decision := r.decision(); {
	case decision == nil:
	case len(r.picked) > 0:
		r.picked = nil
		r.drawDecision()
	case len(decision.Options) == 1 && r.console.interactive():
		return choose(r, decision.Options[0].Label)
	}
	return nil
}

// takeWords acts on a line that names an option, or that is no Lua either.
func takeWords(r *repl, words string) (handled bool, err error) {
	if !r.session.IsOpen() {
		return takeGameName(r, words)
	}
	_, err = strconv.ParseUint(words, 10, 64)
	if err == nil {
		return true, takeNumber(r, words)
	}
	found := matching(r, words)
	isName := slices.Contains(r.session.Prompt.Names(), words)
	switch {
	case len(found) > 0 && isName && found[0] != words && len(r.picked) == 0:
		if !r.session.Prompt.IsVariable(words) {
			r.note("That is Lua. To choose, type a number, or a label such as: %s", found[0])
		}
		return false, nil
	case !isName && spellsForcedMove(r, words, len(found) > 0):
		return true, nil
	case len(found) > 1 && len(r.decision().Options) <= longestMenu:
		return true, fault.Hintf("It could be: "+strings.Join(found, "; ")+".", "%q names more than one option", words)
	case len(found) > 0:
		return true, pick(r, found)
	case r.session.Prompt.IsLua(words):
		return false, nil
	}
	return true, noOption(r, words)
}

func takeNumber(r *repl, digits string) error {
	if r.serving.server != nil && r.listed != r.session.Version() && r.decision() != nil {
		r.picked = nil
		r.drawDecision()
		return fault.Hintf("Choose from the menu as it is now.", "the game has moved on in the browser")
	}
	entry, err := entryNumbered(r, digits)
	if err != nil {
		return err
	}
	forced := r.forced.at(r.session.Version())
	if digits == "1" && len(forced) > 0 {
		r.aside("note: %q was the only option, and was taken for you. The line 1 answers the decision after it.",
			forced[0].Options[0].Label)
	}
	return pick(r, entry.labels)
}

// forcedMoves holds the decisions of the forced moves that were made for a script, and that it may yet spell out.
type forcedMoves struct {
	decisions []*session.Decision
	// version is that of the session just after them.
	version int
}

func (f forcedMoves) at(version int) []*session.Decision {
	if version != f.version {
		return nil
	}
	return f.decisions
}

// spellsForcedMove takes a line of a script that names one of the forced moves that have just been made.
func spellsForcedMove(r *repl, words string, isOptionToo bool) bool {
	forced := r.forced.at(r.session.Version())
	index := slices.IndexFunc(forced, func(decision *session.Decision) bool {
		return len(decision.Matching(words, decision.Labels())) > 0
	})
	if index < 0 {
		return false
	}
	r.forced.decisions = forced[index+1:]
	if isOptionToo {
		r.aside("note: %q is read as the forced move that was just made. To choose it again, repeat the line.", words)
	}
	return true
}

// matching returns the labels that some words name, among those that are left or else among all.
func matching(r *repl, words string) []string {
	decision := r.decision()
	if decision == nil {
		return nil
	}
	if found := decision.Matching(words, r.picked); len(found) > 0 {
		return found
	}
	return decision.Matching(words, decision.Labels())
}

func entryNumbered(r *repl, digits string) (entry, error) {
	if _, err := r.session.Decision(r.viewer()); err != nil {
		return entry{}, err
	}
	entries := r.menu()
	number, _ := strconv.Atoi(digits)
	if number < 1 || number > len(entries) {
		return entry{}, fault.Hintf(fmt.Sprintf("Choose from 1 to %d.", len(entries)), "there is no option %s", digits)
	}
	return entries[number-1], nil
}

// pick chooses an option, or narrows a long menu to several.
func pick(r *repl, labels []string) error {
	if len(labels) == 1 {
		return choose(r, labels[0])
	}
	r.picked = labels
	r.drawMenu()
	r.note("(an empty line goes back)")
	return nil
}

func noOption(r *repl, words string) error {
	if command, _, _ := findCommand(":" + words); command != nil {
		return fault.Hintf("Commands begin with a colon: :"+words, "%q is not an option", words)
	}
	decision, err := r.session.Decision(r.viewer())
	if err != nil {
		return err
	}
	hint := fault.Suggest(words, slices.Concat(decision.Labels(), r.session.Prompt.Names()))
	return fault.Hintf(strings.TrimSpace(hint+" To learn why not, type :why "+words),
		"%q is not an option, nor a name in Lua", words)
}

// takeGameName opens a game whose name is typed while none is open.
func takeGameName(r *repl, name string) (handled bool, err error) {
	if _, err := files.FindGame(name); err == nil {
		return true, gameCommand(r, args{text: name})
	}
	if syntax.IsName(name) {
		return true, fault.Hintf(fault.Choices(name, files.Games()), "there is no game %q", name)
	}
	return false, nil
}
