package repl

import (
	"errors"
	"slices"

	"houserules/runtime/play/picture/textview"
	"houserules/runtime/session"
	"houserules/runtime/text"
)

// screenState is what the viewer has before them, so that a change of rules need show only what differs.
type screenState struct {
	picture, when string
	seat          int
	options       []string
	over          bool
}

func currentScreen(r *repl) (g screenState) {
	if !r.session.IsOpen() {
		return g
	}
	var view session.View
	r.capture(func() { view, _ = r.session.View(r.viewer()) }) // Drawing it shows any fault, and what it prints.
	g.picture, g.when, g.over = textview.Terminal{}.Draw(view.Table), view.When, view.Outcome != nil
	if view.Decision != nil {
		g.seat, g.options = view.Decision.Seat, view.Decision.Labels()
	}
	return g
}

// changeRules makes one change, and shows it under a heading.
func changeRules(r *repl, heading string, change func() (session.Change, error)) error {
	before := currentScreen(r)
	made, err := change()
	if err != nil {
		return err
	}
	return showChanges(r, before, heading, made)
}

// showChanges describes some changes of rules, and shows as much of the game as they have made different.
func showChanges(r *repl, before screenState, heading string, changes ...session.Change) error {
	replayed, stopped := false, false
	for _, change := range changes {
		describeChange(r, heading, change)
		replayed = replayed || change.Effect == session.Replayed || change.Effect == session.Restarted
		stopped = stopped || change.Stopped != ""
	}
	now := currentScreen(r)
	switch {
	case stopped || r.session.Travel.CanRedo() && replayed:
		return r.present()
	case replayed || now.over || now.picture != before.picture || now.when != before.when || now.seat != before.seat:
		return r.playOn(false)
	}
	r.session.Keyboard.SkipNews()
	r.picked = nil
	if !slices.Equal(now.options, before.options) {
		r.drawDecision()
	}
	return nil
}

var effects = map[session.Effect]string{
	session.Kept:      "The position is kept.",
	session.Replayed:  "This turn was played again under the new rules, and went differently.",
	session.Restarted: "The components are different, so the game was played again from its start.",
	session.Returned:  "The game is as it was before.",
}

func describeChange(r *repl, heading string, change session.Change) {
	const mostNamed = 3
	r.say("%s: %s. %s", heading, change.Summary, effects[change.Effect])
	if len(change.Replaced) > 0 {
		r.say("It replaces your earlier %s. To keep both, :revert, and type it after :also.",
			text.List(change.Replaced))
	}
	for _, stacked := range change.Stacked {
		r.say("Your wrap of rules.%s goes on top of the one in %s, so both apply.", stacked.Rule, stacked.Variant)
	}
	if cards := change.NewCards; len(cards) > 0 {
		var places []string
		for _, card := range cards {
			places = append(places, card.Name+" in "+card.Deck)
		}
		r.say("New, at the bottom: %s. To play with one now, type:\n  :bring %s",
			text.ListSome(places, mostNamed), cards[0].Name)
	}
	info := r.session.Info()
	if change.MissedSetup && info.SeedHidden {
		r.note("Setup is over; :new deals a game under the change.")
	} else if change.MissedSetup {
		r.note("Setup is over; :new %d deals this game again under the change.", info.Seed)
	}
	for _, doubt := range change.Doubts {
		r.aside("note: %s", doubt)
	}
	if change.Differs != "" {
		r.warn("the game first goes differently %s.", change.Differs)
	}
	if change.Stopped != "" {
		r.warn("the replay stops %s.", change.Stopped)
		r.note("The later moves are kept, and :revert brings back the game as it was.")
	}
	for _, rule := range change.Overruled {
		r.warn("your edit of rules.%s still overrules the file. To drop it, type :revert %[1]s", rule)
	}
	for _, note := range change.Notes {
		r.warn("%s", note)
	}
}

// reload takes in the files that have been saved or, if asked to, all that are outdated.
func reload(r *repl, asked bool) error {
	before := currentScreen(r)
	take := r.session.Files.Reload
	if asked {
		take = r.session.Files.ReloadAll
	}
	changes, err := take()
	switch {
	case len(changes) > 0:
		return errors.Join(showChanges(r, before, "Changed", changes...), err)
	case err != nil:
	case asked:
		r.say("No file has changed.")
	default:
		r.say("The files are as the rules in force have them.")
	}
	return err
}
