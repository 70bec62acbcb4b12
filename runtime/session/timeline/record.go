package timeline

import (
	"slices"

	"houserules/runtime/play/record"
)

// Open plays a record again, as far as its rules allow. Whatever could not be played is kept as
// if it had been taken back.
func Open(load Loader, saved *record.Record) (*Timeline, Replay, error) {
	first := &ruleSet{spec: saved.RuleSet, load: load}
	played, present := eventsOf(saved.Played(), first, load)
	later, _ := eventsOf(saved.Events[len(saved.Played()):], present, load)

	t := &Timeline{seed: saved.Seed}
	r := &run{from: setupUnder(first), queue: played, present: present}
	fault := t.play(r)
	if t.turn == nil {
		return nil, Replay{}, fault
	}
	t.undone = undone{events: slices.Concat(r.unplayed, r.queue, later), outcome: saved.Outcome}.from(r.queueEnd)
	if fault != nil {
		if err := t.rewindPastFault(slices.Concat(t.Events(0)[:r.queueEnd], t.undone.events)); err != nil {
			return nil, Replay{}, fault
		}
		t.undone.outcome = saved.Outcome
	} else if r.First == nil && saved.Undone == 0 {
		r.First = t.compareEnd(saved.Outcome)
	}
	r.Fault = fault
	err := t.openBranches(saved.Branches, slices.Concat(played, later), first)
	if err != nil {
		return nil, Replay{}, err
	}
	return t, r.Replay, nil
}

// eventsOf gives each recorded event its rule set. It also returns the last of those.
func eventsOf(recorded []record.Event, rules *ruleSet, load Loader) (events []Event, last *ruleSet) {
	for _, event := range recorded {
		if event.Kind == record.RuleChange {
			rules = &ruleSet{spec: *event.Rules, load: load}
		} else {
			events = append(events, Event{Event: event, ruleSet: rules})
		}
	}
	return events, rules
}

// Record returns the game so far, as tests hold it: without files, limits, branches or the events
// that were taken back.
func (t *Timeline) Record() *record.Record {
	saved := t.recordOf(t.Len()).WithoutFiles()
	saved.Events = slices.DeleteFunc(saved.Events, func(event record.Event) bool {
		return Event{Event: event}.isUnasked()
	})
	saved.Outcome = t.outcomeText()
	return saved
}

// Whole returns the record that holds all that is needed to open the game as it stands.
func (t *Timeline) Whole() *record.Record {
	saved := t.recordOf(t.Here())
	saved.Outcome, saved.Branches = t.outcomeText(), t.recordedBranches()
	if t.CanRedo() {
		played := len(saved.Events)
		saved.Events, _ = appendEvents(saved.Events, t.undone.events, t.turn.ruleSet)
		saved.Undone, saved.Outcome = len(saved.Events)-played, t.undone.outcome
	}
	return saved
}

// recordOf returns a record of the first count events, which ends under the rules in force.
func (t *Timeline) recordOf(count int) *record.Record {
	first := t.turnAt(Beginning).ruleSet
	events, last := appendEvents(nil, t.Events(0)[:count], first)
	if !last.sameAs(t.turn.ruleSet) {
		events = append(events, ruleChange(t.turn.ruleSet))
	}
	return &record.Record{Header: record.Header{Seed: t.seed, RuleSet: first.spec}, Events: events}
}

// appendEvents adds events to a record's, with a rule change wherever their rule set changes.
func appendEvents(recorded []record.Event, events []Event, rules *ruleSet) (all []record.Event, last *ruleSet) {
	for _, event := range events {
		if !event.ruleSet.sameAs(rules) {
			rules = event.ruleSet
			recorded = append(recorded, ruleChange(rules))
		}
		recorded = append(recorded, event.Event)
	}
	return recorded, rules
}

func ruleChange(rules *ruleSet) record.Event {
	spec := rules.spec
	return record.Event{Kind: record.RuleChange, Rules: &spec}
}
