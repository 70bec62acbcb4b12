package timeline

import (
	"cmp"
	"slices"

	"houserules/runtime/play/record"
)

// branchOffUndone gives up the events that were taken back, and keeps them as a branch.
func (t *Timeline) branchOffUndone() {
	if t.CanRedo() {
		t.branches = append(t.branches, t.Bookmark())
	}
	t.undone = undone{}
}

// Branches returns the events of each line of play that was left for another, oldest first.
func (t *Timeline) Branches() (lines [][]Event) {
	for _, branch := range t.branches {
		lines = append(lines, branch.state.Line())
	}
	return lines
}

// SwitchTo goes to the end of one of [Timeline.Branches], whose place the present line takes. The
// rules in force stay.
func (t *Timeline) SwitchTo(branch int) (replay Replay, err error) {
	left, present := t.Bookmark(), t.turn.ruleSet
	err = t.attempt(func() error {
		t.state = t.branches[branch].state
		var redone Replay
		if t.CanRedo() {
			redone, _, err = t.redo(len(t.undone.events), nil)
			if err != nil {
				return err
			}
		}
		replay, err = t.replayUpTo(t.Here(), present)
		replay.First, replay.Stopped = cmp.Or(replay.First, redone.Stopped), cmp.Or(replay.Stopped, redone.Stopped)
		return err
	})
	if err == nil {
		t.branches[branch] = left
	}
	return replay, err
}

// setupRuleSet returns the rule set under which the line of play was set up.
func (s *state) setupRuleSet() *ruleSet {
	if s.CanRedo() && s.undone.at == 0 && s.undone.setup != nil {
		return s.undone.setup
	}
	if s.CanRedo() && s.undoneTurn().previous == nil {
		return s.undone.events[0].ruleSet
	}
	return s.turnAt(Beginning).ruleSet
}

// recordedBranches returns the branches as a record holds them.
func (t *Timeline) recordedBranches() (branches []record.Branch) {
	if len(t.branches) == 0 {
		return nil
	}
	present, presentSetup := t.Line(), t.turnAt(Beginning).ruleSet
	for _, mark := range t.branches {
		line, rules := mark.state.asPlayed(0), mark.state.setupRuleSet()
		var branch record.Branch
		if rules.sameAs(presentSetup) {
			branch.Shared = countShared(line, present)
		}
		if branch.Shared == 0 {
			branch.Events = []record.Event{ruleChange(rules)}
		} else {
			rules = line[branch.Shared-1].ruleSet
		}
		branch.Events, _ = appendEvents(branch.Events, line[branch.Shared:], rules)
		branches = append(branches, branch)
	}
	return branches
}

// countShared counts the events with which two lines both begin, under the same rules.
func countShared(a, b []Event) (count int) {
	for ; count < min(len(a), len(b)); count++ {
		x, y := a[count], b[count]
		if x.Kind != y.Kind || x.Seat != y.Seat || x.Text != y.Text || x.Options != y.Options ||
			!slices.Equal(x.Faces, y.Faces) || !x.ruleSet.sameAs(y.ruleSet) {
			break
		}
	}
	return count
}

// openBranches takes in a record's branches, given its own line of play. Each stands before setup
// with all its events taken back, so none is played until it is wanted.
func (t *Timeline) openBranches(branches []record.Branch, present []Event, setup *ruleSet) error {
	for _, branch := range branches {
		err := t.checkHeap()
		if err != nil {
			return err
		}
		own, rules, first := branch.Events, setup, setup
		if branch.Shared > 0 {
			rules = present[branch.Shared-1].ruleSet
		} else if len(own) > 0 && own[0].Kind == record.RuleChange {
			first = &ruleSet{spec: *own[0].Rules, load: setup.load}
			own, rules = own[1:], first
		}
		events, _ := eventsOf(own, rules, setup.load)
		line := undone{events: slices.Concat(present[:branch.Shared], events), setup: first}
		t.branches = append(t.branches, Bookmark{state{turn: new(setupUnder(first)), undone: line}})
	}
	return nil
}
