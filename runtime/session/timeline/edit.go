package timeline

import (
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
	"houserules/runtime/text/fault"
)

// Edit runs Lua that changes the table at the pending decision, and keeps it as an event.
func (t *Timeline) Edit(source string) error {
	if t.outcome != nil {
		return &fault.Error{Message: "the table cannot be changed: the game is over", Cause: ErrNoDecision}
	}
	return t.add(Event{Event: record.Event{Kind: record.Edit, Text: source}})
}

// EditBefore runs Lua that changes the table before the current turn, which is then played again.
func (t *Timeline) EditBefore(source string) (replay Replay, err error) {
	r := t.again()
	if turnIn(r.queue) < 0 || t.pending == nil {
		return Replay{}, &fault.Error{Message: "no turn is in progress"}
	}
	edit := Event{Event: record.Event{Kind: record.Edit, Text: source}, ruleSet: t.turn.ruleSet}
	r.queue = slices.Insert(r.queue, turnIn(r.queue), edit)
	err = t.attempt(func() error {
		t.branchOffUndone()
		replay, err = t.playKeeping(r, undone{})
		return err
	})
	return replay, err
}

// EditEarly is [Timeline.Edit] for a hand edit whose result is known. If nothing has been chosen in
// this turn, and the edit gives the same result before the turn, it is recorded there. The
// turn's own locals and lists then take it into account, and bots can follow it.
func (t *Timeline) EditEarly(source string, result *match.Position) (early bool, err error) {
	if t.pending != nil && t.Match().Step == match.Turn && !slices.ContainsFunc(t.sinceTurnEvent(), Event.IsMove) {
		before, branches := t.Bookmark(), t.branches
		_, err := t.EditBefore(source)
		if m := t.Match(); err == nil && m.Progress == result.Progress && m.Table.Digest() == result.Table.Digest() {
			return true, nil
		}
		t.branches = branches
		if err := t.Return(before); err != nil {
			return false, err
		}
	}
	return false, t.Edit(source)
}

// EditedMidTurn reports whether the current turn holds a hand edit that was not made before it.
func (t *Timeline) EditedMidTurn() bool { return slices.ContainsFunc(t.sinceTurnEvent(), isEdit) }

func (t *Timeline) sinceTurnEvent() []Event { return t.turn.events[max(turnIn(t.turn.events), 0):] }

func isEdit(event Event) bool { return event.Kind == record.Edit }

// applyEdits applies the hand edits and fixed dice with which the queue goes on.
func (r *run) applyEdits() error {
	for r.nextIs(record.Edit) || r.nextIs(record.Dice) {
		event := r.take()
		r.noteQueued(event)
		if err := r.apply(event); err != nil {
			return err
		}
	}
	return nil
}

// applyEditsAt is applyEdits at a decision, whose options must then be worked out again.
func (r *run) applyEditsAt(decision *match.Decision) error {
	before := r.Len()
	err := r.applyEdits()
	if err != nil || r.Len() == before {
		return err
	}
	return r.Rules().Reoffer(decision)
}

func (r *run) apply(event Event) error {
	switch {
	case event.Kind == record.Dice:
		return r.fixDie(event.Text, event.Faces)
	case event.arranged != nil:
		r.Match().Restore(&event.arranged.position)
		r.dice = event.arranged.dice
		return nil
	}
	return r.Rules().EditTable(r.Match(), event.Text)
}
