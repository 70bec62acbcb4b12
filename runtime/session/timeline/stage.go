package timeline

import (
	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
)

// Stage returns a timeline for arranging positions. It stands before setup, with the decks
// shuffled, and will pause before every turn: see [Timeline.Advance] and [Timeline.Commit].
func Stage(load Loader, header record.Header) (*Timeline, error) {
	setup := setupUnder(&ruleSet{spec: header.RuleSet, load: load})
	if err := setup.ruleSet.ready(); err != nil {
		return nil, err
	}
	t := &Timeline{seed: header.Seed, pausing: true, staged: &match.Position{}, state: state{turn: &setup}}
	m := t.Match()
	m.Begin(t.seed, table.AllSeats(m.Definition().Players))
	m.Table.ShuffleDecks()
	return t, t.Commit()
}

func (t *Timeline) beforeSetup() bool { return t.staged != nil && t.turn.previous == nil && !t.begun }

// stagedRules puts a position in place between the turn loop's shuffle and the rules' setup.
type stagedRules struct {
	match.Rules
	position *match.Position
}

func (s stagedRules) Run(m *match.Match) error {
	m.Rules = s.Rules
	m.Restore(s.position)
	return s.Rules.Run(m)
}

// arrangement is a table as a test has arranged it.
type arrangement struct {
	position match.Position
	dice     []fixedRoll
}

// Commit makes whatever has been done to the match's table part of the game. A record cannot store it.
func (t *Timeline) Commit() error {
	switch {
	case t.outcome != nil:
		return nil
	case t.beforeSetup():
		t.Match().Save(t.staged)
		t.turn = &turn{ruleSet: t.turn.ruleSet, dice: t.dice}
		return nil
	}
	arranged := &arrangement{dice: t.dice}
	t.Match().Save(&arranged.position)
	return t.add(Event{Event: record.Event{Kind: record.Edit, Text: "-- arranged by a test"}, arranged: arranged})
}

// Paused reports whether the timeline stands before setup or before a turn.
func (t *Timeline) Paused() bool { return t.pending == nil && t.outcome == nil }

// Advance plays on from a pause to the next decision, or to the next pause if that comes first.
func (t *Timeline) Advance() error {
	r := t.again()
	r.playFirstTurn, r.printing = true, true
	return t.attempt(func() error { return t.play(r) })
}

// Upcoming returns the next decision without playing on to it, or nil if the game would end first.
func (t *Timeline) Upcoming() (next *Pending, err error) {
	if !t.Paused() {
		return t.pending, nil
	}
	r := t.again()
	r.halt = func() bool { return false }
	err = t.temporarily(func() error {
		err := t.play(r)
		next = t.pending
		return err
	})
	return next, err
}
