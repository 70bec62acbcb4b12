package timeline

import (
	"errors"
	"fmt"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/text/fault"
)

// fixedRoll is the face that a die will next show.
type fixedRoll struct{ die, face string }

// FixDie makes a die's next rolls show these faces. The die "chance" stands for the random
// numbers that the rules ask for directly; its faces count their outcomes from 1.
func (s *Timeline) FixDie(die string, faces ...string) error {
	if s.outcome != nil {
		return &fault.Error{Message: "no die can be fixed: the game is over", Cause: ErrNoDecision}
	}
	if s.beforeSetup() {
		return errors.Join(s.fixDie(die, faces), s.Commit())
	}
	return s.add(entry{Event: record.Event{Kind: record.Dice, Text: die, Faces: faces}})
}

// EditBefore runs Lua that changes the table before the current turn, which is then played again.
func (s *Timeline) EditBefore(source string) (Replay, error) {
	r := s.again()
	if turnIn(r.script) < 0 || s.pending == nil {
		return Replay{}, &fault.Error{Message: "no turn is in progress"}
	}
	r.script = slices.Insert(r.script, turnIn(r.script), entry{Event: record.Event{Kind: record.Edit, Text: source}})
	err := s.attempt(func() error {
		s.undone = nil
		return s.play(r)
	})
	return r.Replay, err
}

// TurnIsFresh reports whether a turn is running in which nothing has been chosen or edited yet.
func (s *Timeline) TurnIsFresh() bool {
	events := s.events[s.starts[len(s.starts)-1].event:]
	return turnIn(events) >= 0 && s.Match().Step == match.Turn && !slices.ContainsFunc(events[turnIn(events):], deliberate)
}

func turnIn(events []entry) int {
	return slices.IndexFunc(events, func(event entry) bool { return event.Kind == record.Turn })
}

// applyEdits applies the edits, fixed dice and rule changes with which the script goes on.
func (r *run) applyEdits() error {
	for r.nextIs(record.Edit) || r.nextIs(record.Dice) || r.nextIs(record.RuleChange) && !r.begun {
		event := r.take()
		if event.Kind == record.RuleChange && event.engine == nil {
			var err error
			if event.engine, err = r.loadEngine(event.Rules); err != nil {
				return err
			}
			r.RulesChanged = r.RulesChanged || event.Rules.Fingerprint != "" && event.Rules.Fingerprint != event.engine.spec.Fingerprint
			event.Rules = event.engine.spec
		}
		r.note(event)
		if err := r.apply(event); err != nil {
			return err
		}
	}
	return nil
}

// applyEditsAt is applyEdits at a decision, whose options must then be worked out again.
func (r *run) applyEditsAt(decision *match.Decision) error {
	before := len(r.events)
	if err := r.applyEdits(); err != nil || len(r.events) == before {
		return err
	}
	return r.Rules().Reoffer(decision)
}

func (r *run) apply(event entry) error {
	m := r.Match()
	switch {
	case event.Kind == record.Dice:
		return r.fixDie(event.Text, event.Faces)
	case event.Kind == record.RuleChange:
		if !m.Table.Layout.Compatible(event.engine.match.Table.Layout) {
			return &fault.Error{Message: "the rules cannot change here, as the new ones have other cards or components"}
		}
		var here match.Position
		m.Save(&here)
		return r.takeOver(event.engine, &here)
	case event.kept != nil:
		m.Restore(&event.kept.position)
		r.dice = event.kept.dice
		return nil
	}
	return r.Rules().EditTable(m, event.Text)
}

func (s *Timeline) fixDie(die string, faces []string) error {
	t := s.Match().Table
	names := []string{t.Label(table.HandleValue(table.KindDie, table.NoDie), table.Omniscient)}
	for _, spec := range t.Layout.Dice {
		names = append(names, spec.Label())
	}
	index := slices.Index(names, die)
	if index < 0 {
		return &fault.Error{Message: fmt.Sprintf("there is no die %q", die), Hint: fault.Choices(die, names)}
	}
	for _, face := range faces {
		if valid := s.faces(table.Die(index-1), mostOutcomes); !slices.Contains(valid, face) {
			return &fault.Error{Message: fmt.Sprintf("%s has no face %q", die, face), Hint: fault.Choices(face, valid)}
		}
		s.dice = append(slices.Clip(s.dice), fixedRoll{die, face})
	}
	return nil
}

// mostOutcomes is the highest outcome of "chance" that can be fixed.
const mostOutcomes = 1000

func (s *Timeline) faces(die table.Die, outcomes int) []string {
	t := s.Match().Table
	var labels []string
	if die == table.NoDie {
		for outcome := range min(outcomes, mostOutcomes) {
			labels = append(labels, fmt.Sprint(outcome+1))
		}
		return labels
	}
	for _, face := range t.Layout.Dice[die].Faces {
		labels = append(labels, t.Label(face, table.Omniscient))
	}
	return labels
}

// Roll overrules a die that is fixed. A fixed outcome that chance does not have waits for a
// draw that has it.
func (r *run) Roll(die table.Die, sides, rolled int) int {
	if len(r.dice) == 0 {
		return rolled
	}
	name := r.Match().Table.Label(table.HandleValue(table.KindDie, die), table.Omniscient)
	next := slices.IndexFunc(r.dice, func(roll fixedRoll) bool { return roll.die == name })
	if next < 0 {
		return rolled
	}
	face := slices.Index(r.faces(die, sides), r.dice[next].face)
	if face < 0 {
		return rolled
	}
	r.dice = slices.Concat(r.dice[:next], r.dice[next+1:])
	return face
}

// Pick leaves a random card to chance.
func (r *run) Pick(_ table.Pile, picked table.Card) table.Card { return picked }
