package repl

import (
	"errors"
	"fmt"
	"slices"

	"houserules/runtime/play/picture/textview"
	"houserules/runtime/session"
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
		stopped = stopped || change.Has(session.Stopped)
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

// describeChange says what a change was, with the commands that may be wanted next.
func describeChange(r *repl, heading string, change session.Change) {
	r.say("%s: %s", heading, change.Headline())
	for _, remark := range change.Remarks {
		switch remark.Kind {
		case session.Replaced:
			r.say("%s To keep both, :revert, and type it after :also.", remark.Text)
		case session.Stacked:
			r.say("%s", remark.Text)
		case session.NewCards:
			r.say("%s To play with one now, type:\n  :bring %s", remark.Text, remark.Subject)
		case session.MissedSetup:
			r.note("Setup is over; %s", howToDealAgain(r.session.Info()))
		case session.Doubt:
			r.aside("note: %s", remark.Text)
		case session.Stopped:
			r.warn("%s", remark.Text)
			r.note("The later moves are kept, and :revert brings back the game as it was.")
		case session.Overruled:
			r.warn("%s To drop it, type :revert %s", remark.Text, remark.Subject)
		default:
			r.warn("%s", remark.Text)
		}
	}
}

func howToDealAgain(info session.Info) string {
	if info.SeedHidden {
		return ":new deals a game under the change."
	}
	return fmt.Sprintf(":new %d deals this game again under the change.", info.Seed)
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
