package timeline

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"houserules/runtime/play/record"
	"houserules/runtime/text/fault"
)

// deliberate reports whether an event is a move, which can be taken back.
func deliberate(event entry) bool {
	return event.Kind == record.Choice || event.Kind == record.Edit || event.Kind == record.Dice
}

// LastMove returns the index of the last choice, edit or fixing of dice among the first count
// events, or -1.
func (s *Timeline) LastMove(count int) int {
	for count--; count >= 0 && !deliberate(s.events[count]); {
		count--
	}
	return count
}

// Rewind goes back to the first decision after count events. The rules in force stay.
func (s *Timeline) Rewind(count int) error {
	if !s.CanRedo() {
		s.undoneOutcome = s.outcomeText()
	}
	return s.attempt(func() error {
		s.undone = slices.Concat(withoutRuleChanges(s.events[count:]), s.undone)
		return s.play(s.upTo(count, s.engine))
	})
}

// Redo plays again the first move that Rewind took back. If the replay stops, nothing has changed.
func (s *Timeline) Redo() (Replay, error) {
	next := slices.IndexFunc(s.undone, deliberate)
	if next < 0 {
		return Replay{}, &fault.Error{Message: "there is nothing to redo"}
	}
	return s.redo(next, next+1)
}

// redo plays the undone events from one index to another, and keeps the rest.
func (s *Timeline) redo(from, to int) (Replay, error) {
	r := s.again()
	if rest := slices.IndexFunc(s.undone[from:], func(event entry) bool { return event.Kind != record.Edit }); rest > 0 &&
		s.undone[from+rest].Kind == record.Turn && s.TurnIsFresh() {
		r.script = r.script[:turnIn(r.script)] // The edit came before this turn.
	}
	err := s.attempt(func() error {
		r.script, s.undone = append(r.script, s.undone[from:to]...), s.undone[to:]
		if err := s.play(r); err != nil || r.Stopped == nil {
			return err
		}
		return errReplayStopped
	})
	if errors.Is(err, errReplayStopped) {
		return r.Replay, nil
	} else if err == nil && r.First == nil {
		r.First = s.compareWithUndone()
	}
	return r.Replay, err
}

var errReplayStopped = errors.New("the replay stopped")

// compareWithUndone sets the first turn since the last move against the same turn as it once began,
// or the end of the game against its earlier end.
func (s *Timeline) compareWithUndone() *Divergence {
	if !s.CanRedo() && s.undoneOutcome != "" {
		return s.compareEnd(s.undoneOutcome)
	}
	since, ahead := s.events[s.LastMove(len(s.events))+1:], s.beforeNextMove()
	now, then := turnIn(since), turnIn(ahead)
	if now < 0 || then < 0 || since[now].Text == ahead[then].Text {
		return nil
	}
	return s.divergence(fmt.Sprintf("the turn began with %s, but before with %s", since[now].Text, ahead[then].Text))
}

// redoUntil plays undone moves one by one, until a turn has begun or one of them cannot be played.
func (s *Timeline) redoUntil(turn int) (whole Replay, err error) {
	for err == nil && whole.Stopped == nil && s.CanRedo() && s.Match().Turns < turn {
		err = s.RedoMore(&whole)
	}
	return whole, err
}

// RedoMore is Redo as one more step of a longer replay. If that stops because the move's turn is
// now over without it, the timeline goes back into that turn, where other rules could still mend it.
func (s *Timeline) RedoMore(whole *Replay) error {
	step, err := s.Redo()
	whole.First, whole.Stopped = cmp.Or(whole.First, step.First), step.Stopped
	last := s.LastMove(len(s.events))
	if err == nil && step.Stopped != nil && last >= 0 && turnIn(s.events[last:]) >= 0 && turnIn(s.beforeNextMove()) < 0 {
		return s.Rewind(last)
	}
	return err
}

// beforeNextMove returns the undone events that came before the first move among them.
func (s *Timeline) beforeNextMove() []entry {
	if move := slices.IndexFunc(s.undone, deliberate); move >= 0 {
		return s.undone[:move]
	}
	return s.undone
}

// Jump goes to the first decision of a turn, back or forward over what was undone. Turn 0 is setup.
func (s *Timeline) Jump(turn int) (Replay, error) {
	turns, last := 0, 0
	for index, event := range slices.Concat(s.events, s.undone) {
		if index >= len(s.events) && last == 0 && !deliberate(event) {
			continue // The session has played these again on its way to the pending decision.
		}
		if index >= len(s.events) && last == 0 {
			last = index + 1
		}
		if event.Kind == record.Turn {
			turns++
		}
		switch {
		case turns != turn:
		case index < len(s.events) && turn == 0:
			return Replay{}, s.Rewind(0)
		case index < len(s.events):
			return Replay{}, s.Rewind(index + 1)
		default:
			replay, err := s.redo(last-1-len(s.events), index+1-len(s.events))
			if replay.Stopped != nil {
				return s.redoUntil(turn)
			}
			return replay, err
		}
	}
	if turn == 0 {
		return Replay{}, s.Rewind(0)
	}
	return Replay{}, &fault.Error{Message: fmt.Sprintf("there is no turn %d: this game has reached turn %d", turn, turns)}
}

// retreat goes back, from a fault in play, to the last decision that works.
func (s *Timeline) retreat() (err error) {
	for count := len(s.events); count > 0; {
		count = max(s.LastMove(min(count, len(s.events))), 0)
		if err = s.play(s.upTo(count, nil)); err == nil {
			return nil
		}
	}
	return s.play(&run{})
}

// upTo returns the run that plays the first count events. Unless rules is nil, they take over
// at the start of the last turn among those.
func (s *Timeline) upTo(count int, rules *engine) *run {
	from := len(s.starts) - 1
	for s.starts[from].event > count {
		from--
	}
	r := &run{from: from, script: slices.Clone(s.events[s.starts[from].event:count])}
	if rules == nil {
		return r
	}
	r.script = withoutRuleChanges(r.script)
	if from == 0 {
		s.starts[0].engine = rules
	} else if s.starts[from].engine != rules {
		change := entry{Event: record.Event{Kind: record.RuleChange, Rules: rules.spec}, engine: rules}
		r.script = slices.Insert(r.script, 0, change)
	}
	return r
}

func withoutRuleChanges(events []entry) []entry {
	return slices.DeleteFunc(slices.Clone(events), func(event entry) bool { return event.Kind == record.RuleChange })
}

// CanRedo reports whether anything that was taken back can be played again.
func (s *Timeline) CanRedo() bool { return slices.ContainsFunc(s.undone, deliberate) }
