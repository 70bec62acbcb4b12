package timeline

import (
	"errors"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
	"houserules/runtime/rules/script"
)

// partialTurn is the turn in progress, to be played again in other matches of the rules in force.
// It is safe for concurrent use.
type partialTurn struct {
	// start is the game before the turn, ahead of any edit made there.
	start  match.Position
	events []Event
	dice   []fixedRoll
}

func (t *Timeline) partialTurn() (*partialTurn, error) {
	partial := &partialTurn{events: slices.DeleteFunc(slices.Clone(t.turn.events), Event.isUnasked), dice: t.turn.dice}
	r := t.again()
	r.prepare = func(m *match.Match) error {
		m.Save(&partial.start)
		return match.ErrStopped
	}
	return partial, t.temporarily(func() error { return t.play(r) })
}

// edited reports whether the turn holds a hand edit.
func (s *partialTurn) edited() bool { return slices.ContainsFunc(s.events, isEdit) }

var errTurnDiffers = errors.New("with the unseen cards shuffled, this turn could not be played again as it was")

// force takes the decisions of a match that stands at the start of the turn, and makes the turn's
// events happen in it. At the pending decision it calls then, with an error if they could not.
func (s *partialTurn) force(m *match.Match, then func(*match.Match, *match.Decision, error) (match.Choice, error)) {
	r := &run{Timeline: &Timeline{}, queue: s.events}
	r.turn = &turn{ruleSet: &ruleSet{rules: m.Rules.(*script.Rules), match: m}}
	r.dice, r.begun = s.dice, true
	m.Table.ChanceOverride = r
	failure := r.applyEdits()
	if r.nextIs(record.Turn) {
		r.take()
	}
	r.decider = func(m *match.Match, decision *match.Decision) (match.Choice, error) {
		if failure == nil && r.Stopped != nil {
			failure = errTurnDiffers
		}
		m.Table.ChanceOverride = nil
		return then(m, decision, failure)
	}
	m.SeatAll(r)
}
