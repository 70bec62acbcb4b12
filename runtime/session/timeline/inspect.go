package timeline

import (
	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
)

// InspectFunc is given a decision while it can be read.
type InspectFunc func(m *match.Match, decision *match.Decision) error

// Inspect plays up to the pending decision again, and hands it to look. prepare, which may be
// nil, is called at an earlier turn: it can add observers, or seat a bot. Whatever either does to
// the table is lost.
func (t *Timeline) Inspect(prepare func(m *match.Match) error, look InspectFunc) error {
	r := t.again()
	if prepare != nil {
		present := t.turn.ruleSet
		r = t.historyRun()
		r.prepare = func(m *match.Match) error {
			if m != present.match {
				return nil
			}
			return prepare(m)
		}
	}
	return t.inspect(r, look)
}

// InspectIn is [Timeline.Inspect] in another Lua state of the rules in force.
func (t *Timeline) InspectIn(rules *script.Rules, look InspectFunc) error {
	return t.inspect(t.upTo(t.Len(), ruleSetOf(rules)), look)
}

func (t *Timeline) inspect(r *run, look InspectFunc) error {
	if t.pending == nil {
		return ErrNoDecision
	}
	var lookErr error
	r.decider = func(m *match.Match, decision *match.Decision) (match.Choice, error) {
		lookErr = look(m, decision)
		return match.NoOption, match.ErrStopped
	}
	err := t.temporarily(func() error { return t.play(r) })
	return joined(lookErr, err)
}

// At calls look with the timeline as it stood at the first decision after count events of
// [Timeline.Line], under the rules that it then had. The timeline does not move.
func (t *Timeline) At(count int, look func() error) error {
	return t.temporarily(func() (err error) {
		if count > t.Here() && t.CanRedo() {
			_, _, err = t.redo(min(count-t.Here(), len(t.undone.events)), nil)
		} else {
			count = min(max(count, 0), t.Len())
			_, err = t.playKeeping(t.upTo(count, t.turnAt(count).ruleSet), undone{})
		}
		if err != nil {
			return err
		}
		return look()
	})
}

// Retell plays again, for an observer, all that has happened since the timeline had count events.
// It must begin earlier, with a turn, so it calls forget when it has come to that point.
func (t *Timeline) Retell(count int, observer match.Observer, forget func()) error {
	if count >= t.Len() {
		return nil
	}
	r := t.runFrom(t.turnAt(count), t.Len())
	r.prepare = observing(observer)
	r.recording = func() {
		if t.Len() == count {
			forget()
		}
	}
	return t.temporarily(func() error { return t.play(r) })
}

// ReplayIn plays the whole game again for an observer, in other Lua states, which substitute makes
// for each of its rule sets.
func (t *Timeline) ReplayIn(substitute func(*script.Game) (*script.Rules, error), observer match.Observer) error {
	r := t.runFrom(t.turnAt(Beginning), t.Len())
	ruleSets := map[*ruleSet]*ruleSet{}
	replace := func(original **ruleSet) {
		if ruleSets[*original] == nil {
			game := (*original).rules.Game()
			load := func(record.RuleSet) (*script.Rules, error) { return substitute(game) }
			ruleSets[*original] = &ruleSet{load: load}
		}
		*original = ruleSets[*original]
	}
	replace(&r.from.ruleSet)
	replace(&r.present)
	for i := range r.queue {
		replace(&r.queue[i].ruleSet)
	}
	r.prepare = observing(observer)
	return t.temporarily(func() error { return t.play(r) })
}

func observing(observer match.Observer) func(m *match.Match) error {
	return func(m *match.Match) error {
		m.Observe(observer)
		return nil
	}
}

// Seen counts what has come to light in a game.
type Seen struct{ Cards, Rolls int }

// SeenBeyond counts the times that these seats had learned a card, and seen chance fall, between
// where the timeline now stands and a bookmark further on.
func (t *Timeline) SeenBeyond(mark Bookmark, seats table.Seats) (seen Seen, err error) {
	var last table.Value
	observer := match.Observer{Changed: func(_ *match.Match, event table.Event) {
		if event.Kind == table.Rolled {
			seen.Rolls++
		} else if event.Kind == table.Learned && seats.Has(event.Seat) && event.Subject != last {
			seen.Cards++
			last = event.Subject
		}
	}}
	count := t.Len()
	err = t.temporarily(func() error {
		t.state = mark.state
		return t.Retell(count, observer, func() { seen, last = Seen{}, table.Value{} })
	})
	return seen, err
}
