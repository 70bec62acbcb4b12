package repl

import (
	"errors"
	"fmt"

	"houserules/runtime/play/table"
	"houserules/runtime/session"
	"houserules/runtime/text/fault"
)

// advice gives the commands that help after each kind of fault.
var advice = []struct {
	cause error
	hint  string
}{
	{session.ErrHidden, "To go on with everything face up, type :reveal."},
	{session.ErrRedacted, "The message could give away a secret. To see it, type :reveal and try again."},
	{session.ErrGameOver, "Go back with :undo or :jump TURN, or deal again with :new."},
	{session.ErrNotYours, ":auto lets a bot make it."},
	{session.ErrMidTurnEdit, "Bots cannot follow such an edit. :undo it, and use :before."},
	{session.ErrNothingToUndo, "To take back a change of rules, type :revert."},
	{session.ErrNothingToRevert, "To take back a move, type :undo."},
	{session.ErrEditsPredate, "Name a rule to take back, or type :revert all."},
	{session.ErrNoEdits, "Change a rule or :set a param first. Changes to files are in those files."},
	{session.ErrNoChanges, "Change a rule, :set a param or add a :variant first."},
	{session.ErrOutdated, "Type :reload to move to the files on disk, and :new for a game under them."},
	{session.ErrNotMet, "Play up to a position in which the change matters, or arrange one by hand, and try again."},
}

// adviceFor returns the advice for an error's cause, or "".
func adviceFor(err error) string {
	for _, a := range advice {
		if errors.Is(err, a.cause) {
			return a.hint
		}
	}
	return ""
}

// withAdvice adds to an error what can be typed next.
func withAdvice(err error, s *session.Session) error {
	switch {
	case adviceFor(err) != "":
		return advised(err, adviceFor(err))
	case !errors.Is(err, session.ErrOnlyLooking) || !s.IsOpen():
	case s.Seats.Hidden():
		return advised(err, "To rearrange the table, first turn it face up with :reveal.")
	case s.Keyboard.Viewer() != table.Omniscient:
		return advised(err, "To rearrange the table, first type :view all.")
	}
	return err
}

// advised adds advice to an error, laid out for the screen.
func advised(err error, advice string) error { return fault.Advise(err, wrap("  "+advice)) }

// withWayBack adds to a fault in play the way back to the rules that worked.
func withWayBack(err error, s *session.Session) error {
	var inPlay *fault.Error
	if !errors.As(err, &inPlay) || inPlay.During == "" {
		return err
	}
	return advised(err, "The game waits at its last decision. "+wayBack(s))
}

func wayBack(s *session.Session) string {
	if _, changes := s.RuleEditor.History(); len(changes) > 0 {
		return fmt.Sprintf("Mend the rule, or :revert the last change (%s).", changes[len(changes)-1])
	}
	return "Mend the rule, and play on."
}
