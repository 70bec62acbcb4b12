package session

import (
	"errors"

	"houserules/runtime/rules/script"
	"houserules/runtime/session/testgen"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text/fault"
)

// The causes of faults for which a front end may have advice of its own. Test for them with errors.Is.
var (
	// ErrHidden refuses what could show a person more than their seat knows.
	ErrHidden = errors.New("hidden from this seat")
	// ErrRedacted stands for a fault in the rules whose text could give a secret away.
	ErrRedacted = errors.New("the fault is hidden from this seat")
	// ErrGameOver refuses what needs a decision, when the game is over.
	ErrGameOver = timeline.ErrNoDecision
	// ErrOnlyLooking refuses Lua that changes the table through a seat's eyes.
	ErrOnlyLooking = script.ErrOnlyLooking
	// ErrNotYours refuses what needs a decision, when it is another seat's.
	ErrNotYours = errors.New("another seat's decision")
	// ErrMidTurnEdit marks a failure of bots that a hand edit in the middle of the turn may explain.
	ErrMidTurnEdit = errors.New("a hand edit was made in the middle of this turn")

	ErrNothingToUndo   = errors.New("there is nothing to undo")
	ErrNothingToRevert = errors.New("there is no change of rules to revert")
	// ErrEditsPredate refuses to take back the last edit, when the edits came with a saved game.
	ErrEditsPredate = errors.New("these edits were made before the game was saved")
	ErrNoEdits      = errors.New("there are no edits to save")
	ErrNoChanges    = errors.New("the rules are as they were loaded")
	// ErrOutdated refuses what would fail, or lose work, because files have changed on disk.
	ErrOutdated = testgen.ErrOutdated
	// ErrNotMet refuses a test that would pass without the change that it should guard.
	ErrNotMet = testgen.ErrNotMet
)

func refuseHidden(what string) error {
	return fault.Causef(ErrHidden, "%s could show what your seat does not know", what)
}

// redacted cuts a fault in play down to its place, since its text may name a hidden card.
func redacted(err error) error {
	var inPlay *fault.Error
	if !errors.As(err, &inPlay) || inPlay.During == "" {
		return err
	}
	return &fault.Error{Location: inPlay.Location, Message: "the rules failed here", Cause: ErrRedacted}
}

// redactIfHidden is [redacted] in a session that keeps secrets.
func (s *Session) redactIfHidden(err error) error {
	if s.Seats.hidden {
		return redacted(err)
	}
	return err
}

// describe says where a replay went another way, but to a seat not how: that could be a secret.
func (s *Session) describe(divergence *timeline.Divergence) string {
	switch {
	case divergence == nil:
		return ""
	case s.Seats.hidden:
		return "here: " + divergence.When
	}
	return divergence.String()
}
