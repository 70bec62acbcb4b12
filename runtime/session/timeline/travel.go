package timeline

import (
	"slices"

	"houserules/runtime/play/record"
	"houserules/runtime/text/fault"
)

// undone is the part of a game that has been taken back. It is empty unless it holds a move.
type undone struct {
	// at is the number of events that lead up to it. Play may have gone on from there, but with no move.
	at     int
	events []Event
	// outcome is how the events ended the game, if they did.
	outcome string
	// setup is the rule set under which the game was set up, which may have left no event to say so.
	setup *ruleSet
	// inBranch reports that a branch holds these moves as they went before they were redone differently.
	inBranch bool
}

// from returns the events as following the first count of the game.
func (u undone) from(count int) undone {
	if !slices.ContainsFunc(u.events, Event.IsMove) {
		return undone{}
	}
	u.at = count
	return u
}

// after returns what is left to redo once a choice has been made anew, which is nothing unless it
// is the one that was taken back.
func (u undone) after(choice Event) undone {
	next := slices.IndexFunc(u.events, Event.IsMove)
	if choice.Kind == record.NoOption {
		next = slices.IndexFunc(u.events, func(event Event) bool {
			return event.Kind != record.Turn && !event.isUnasked()
		})
	}
	if next < 0 || choice.Kind == record.Edit || choice.Kind == record.Dice {
		return undone{}
	}
	if then := u.events[next]; then.Kind != choice.Kind || then.Seat != choice.Seat || then.Text != choice.Text {
		return undone{}
	}
	u.events = u.events[next+1:]
	return u
}

// CanRedo reports whether anything that was taken back can be played again.
func (s *state) CanRedo() bool { return len(s.undone.events) > 0 }

// Here returns the number of events in [Timeline.Line] that have not been taken back.
func (s *state) Here() int {
	if s.CanRedo() {
		return s.undone.at
	}
	return s.Len()
}

// Line returns the whole line of play: the events up to [Timeline.Here], and those taken back.
func (s *state) Line() []Event { return append(s.Events(0)[:s.Here()], s.undone.events...) }

// undoneTurn returns the turn with which the undone events go on. Other rules may have ended it before
// all its choices were made.
func (s *state) undoneTurn() *turn {
	last := s.turnAt(s.Here())
	next := slices.IndexFunc(s.undone.events, func(event Event) bool {
		return event.Kind == record.Turn || event.Kind == record.Choice && event.IsMove()
	})
	if last.previous != nil && last.first == s.Here() && next >= 0 && s.undone.events[next].Kind == record.Choice {
		return last.previous
	}
	return last
}

// asPlayed returns [Timeline.Line] from an index on, each event under the rules that it had at first. A
// change of rules replays the start of the present turn, so if the rest is taken back, that has its rules.
func (s *state) asPlayed(from int) []Event {
	events := s.Events(from)[:s.Here()-from]
	if s.CanRedo() {
		playUnder(events[max(s.undoneTurn().first-from, 0):], s.undone.events[0].ruleSet)
	}
	return append(events, s.undone.events...)
}

// Undone returns the events that were taken back. Callers must not change them.
func (s *state) Undone() []Event { return s.undone.events }

// GoTo goes to the first decision after count events of [Timeline.Line], back or forward.
func (t *Timeline) GoTo(count int) (Replay, error) {
	if count > t.Here() {
		return t.Forward(count - t.Here())
	}
	return t.Rewind(count)
}

// Rewind goes back to the first decision after count events. The rules in force stay.
func (t *Timeline) Rewind(count int) (replay Replay, err error) {
	err = t.attempt(func() error {
		replay, err = t.replayUpTo(min(count, t.Here()), t.turn.ruleSet)
		return err
	})
	return replay, err
}

// replayUpTo plays the turn that holds the first count events again, up to the last of them, under
// some rules. It takes back the later events, and any that those rules cannot play.
func (t *Timeline) replayUpTo(count int, rules *ruleSet) (Replay, error) {
	return t.playKeeping(t.upTo(count, rules), t.undoneFrom(count))
}

// undoneFrom returns what there would be to redo after going back to count events.
func (t *Timeline) undoneFrom(count int) undone {
	later := t.undone
	if !t.CanRedo() {
		later.outcome, later.setup = t.outcomeText(), t.turnAt(Beginning).ruleSet
	}
	if count < t.Here() {
		later.events = t.asPlayed(count)
	}
	return later
}

// playKeeping plays a run, and keeps what it could not play, and some later events, to be redone.
func (t *Timeline) playKeeping(r *run, later undone) (Replay, error) {
	err := t.play(r)
	if len(r.unplayed) > 0 {
		later.events = slices.Concat(r.unplayed, later.events)
	}
	t.undone = later.from(r.queueEnd)
	r.RulesChanged = false
	return r.Replay, err
}

// Forward plays count of the events that were taken back again, and any that follow up to the
// next move. They follow the rules in force. If those cannot play them, and are the rules that
// were in force before going back, the events are played under the rules that they had at first.
// Otherwise the timeline stops at the last decision from which other rules could go on.
func (t *Timeline) Forward(count int) (replay Replay, err error) {
	events := t.undone.events
	if len(events) == 0 {
		return Replay{}, &fault.Error{Message: "there is nothing to redo"}
	}
	count = min(count, len(events))
	for count < len(events) && !events[count].IsMove() {
		count++
	}
	before, present := t.Bookmark(), t.turn.ruleSet
	err = t.attempt(func() error {
		var played int
		replay, played, err = t.redo(count, present)
		if err == nil && replay.Stopped == nil {
			return nil
		}
		if events[len(events)-1].ruleSet.spec.Fingerprint == present.spec.Fingerprint {
			t.state = before.state
			if t.redoAsPlayed(count, present) {
				replay = Replay{AsPlayed: true}
				return nil
			}
		}
		if err != nil {
			return err
		}
		t.state = before.state
		return t.redoUpTo(played, present)
	})
	if err == nil && replay.First != nil && t.Here() > before.state.Here() && !before.state.undone.inBranch {
		t.branches = append(t.branches, before)
		t.undone.inBranch = t.CanRedo()
	}
	if !t.CanRedo() {
		replay.Stopped = nil // Every move was played.
	}
	return replay, err
}

// redo plays count of the undone events under some rules, or under their own if rules is nil. It
// returns how many of them it played.
func (t *Timeline) redo(count int, rules *ruleSet) (replay Replay, played int, err error) {
	later := t.undone
	redone := slices.Clone(later.events[:count])
	later.events = later.events[count:]
	var r *run
	if rules != nil {
		r = t.upToIn(t.undoneTurn(), later.at, rules)
		playUnder(redone, rules)
	} else {
		r = t.upToIn(t.undoneTurn(), later.at, t.undone.events[0].ruleSet)
		if later.at == 0 && r.from.previous == nil && later.setup != nil {
			r.from.ruleSet = later.setup
		}
		r.present = nil
	}
	r.queue = append(r.queue, redone...)
	replay, err = t.playKeeping(r, later)
	if err == nil && replay.First == nil && len(later.events) == 0 {
		replay.First = t.compareEnd(later.outcome)
	}
	return replay, max(count-len(r.unplayed), 0), err
}

// redoAsPlayed plays count of the undone events under their own rules, and then puts other rules
// in force. It reports whether that worked.
func (t *Timeline) redoAsPlayed(count int, present *ruleSet) bool {
	replay, _, err := t.redo(count, nil)
	if err != nil || replay.Stopped != nil {
		return false
	}
	_, err = t.replayUpTo(t.Here(), present)
	return err == nil
}

// redoUpTo plays the undone events before one that cannot be played. It ends inside that event's
// turn, so that a change of rules, which replays only the present turn, can make it playable.
func (t *Timeline) redoUpTo(stuck int, present *ruleSet) error {
	midTurn := t.undone.events[stuck].Kind != record.Turn
	if _, _, err := t.redo(stuck, present); err != nil {
		return err
	}
	last := t.LastMove(t.Len())
	if midTurn && last >= 0 && (t.turn.first >= t.Here() || t.outcome != nil) {
		_, err := t.replayUpTo(last, present)
		return err
	}
	return nil
}

// rewindPastFault goes back, from a fault in play, to the last decision that works. If line is not nil,
// its events from that point on are kept to be redone.
func (t *Timeline) rewindPastFault(line []Event) (err error) {
	failed := t.state
	for count := failed.Len(); ; {
		count = max(failed.LastMove(count), 0)
		r := failed.runFrom(failed.turnAt(count), count)
		err = t.play(r)
		if err == nil || count == 0 {
			t.undone = undone{events: line[min(count, len(line)):]}.from(r.queueEnd)
			return err
		}
	}
}
