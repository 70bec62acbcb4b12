package repl

import (
	"reflect"
	"slices"
	"strings"

	"houserules/runtime/rules/script"
)

func (r *repl) listChanges(args) error {
	opened := r.game()
	if len(r.versions) > 0 {
		opened = r.versions[0].game
	}
	saved := slices.DeleteFunc(slices.Clone(opened.Request().Sets), func(set string) bool { return slices.Contains(r.baseline.Request().Sets, set) })
	for _, edit := range opened.Request().Edits {
		saved = append(saved, describeEdit(edit.Source, outlineOf(edit.Source)))
	}
	for _, change := range saved {
		r.say("     %s, from the saved game", change)
	}
	for i, version := range r.versions {
		r.say("%3d  %s", i+1, version.change)
	}
	if len(saved)+len(r.versions) == 0 {
		r.say("The rules have not changed since they were loaded.")
	}
	return nil
}

func (r *repl) revert(a args) error {
	switch {
	case a.text == "all":
		return r.revertAll()
	case a.text != "":
		return r.revertNamed(strings.TrimPrefix(a.text, "rules."))
	case len(r.versions) > 0:
		return r.revertLast()
	case len(r.session.Spec().Edits) > 0:
		return faultf("Name a rule to take back, or type :revert all.", "these edits were made before the game was saved")
	}
	return faultf("To take back a move, type :undo.", "there is no change of rules to revert")
}

func (r *repl) revertLast() error {
	last := r.versions[len(r.versions)-1]
	headline := "Reverted: " + last.change + "."
	done := func() { r.versions = r.versions[:len(r.versions)-1] }
	defer r.noteFilesAhead()
	if last.session == r.session && reflect.DeepEqual(last.after, r.session.Events(0)) {
		return r.returnTo(last, headline, done)
	}
	request := last.game.Pinned()
	request.Players = r.players()
	game, err := script.Load(request)
	if err != nil {
		return err
	}
	return r.swap(game, headline, done)
}

// returnTo takes back a change after which nothing was played, and all that it did to the game.
func (r *repl) returnTo(last version, headline string, done func()) error {
	before := r.glance()
	if err := r.session.Return(last.mark); err != nil {
		return err
	}
	done()
	r.watchFiles()
	r.say("%s The game is as it was before.", headline)
	return r.presentChange(before, false)
}

func (r *repl) revertAll() error {
	if r.game().Fingerprint() == r.baseline.Fingerprint() {
		return faultf("", "the rules are as they were loaded")
	}
	defer r.noteFilesAhead()
	request := r.baseline.Pinned()
	request.Players = r.players()
	return r.change(request, func(*script.Game) string { return "back to the rules as they were loaded" })
}

func (r *repl) revertNamed(name string) error {
	spec := r.session.Spec()
	before := len(spec.Sets) + len(spec.Edits)
	spec.Sets = withoutSet(spec.Sets, name)
	spec.Edits = slices.DeleteFunc(slices.Clone(spec.Edits), func(source string) bool {
		return slices.Contains(outlineOf(source).rules, name)
	})
	if len(spec.Sets)+len(spec.Edits) == before {
		return noSuch("edited rule or set param named", name, revertWords(r, nil)[1:])
	}
	return r.changeTo("took back "+name, spec)
}

func revertWords(r *repl, _ []string) []string {
	words := []string{"all"}
	for _, set := range r.session.Spec().Sets {
		words = append(words, setName(set))
	}
	for _, source := range r.session.Spec().Edits {
		words = append(words, outlineOf(source).rules...)
	}
	return words
}
