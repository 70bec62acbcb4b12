package timeline

import (
	"errors"
	"fmt"
	"slices"

	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/text/fault"
)

// fixedRoll is the face that a die will next show.
type fixedRoll struct{ die, face string }

// FixDie makes a die's next rolls show these faces. The die "chance" stands for the random
// numbers that the rules ask for directly; its faces count their outcomes from 1.
func (t *Timeline) FixDie(die string, faces ...string) error {
	if t.outcome != nil {
		return &fault.Error{Message: "no die can be fixed: the game is over", Cause: ErrNoDecision}
	}
	if t.beforeSetup() {
		return errors.Join(t.fixDie(die, faces), t.Commit())
	}
	return t.add(Event{Event: record.Event{Kind: record.Dice, Text: die, Faces: faces}})
}

func (t *Timeline) fixDie(die string, faces []string) error {
	tabletop := t.Match().Table
	names := []string{tabletop.Label(table.HandleValue(table.KindDie, table.NoDie), table.Omniscient)}
	for _, spec := range tabletop.Layout.Dice {
		names = append(names, spec.Label())
	}
	index := slices.Index(names, die)
	if index < 0 {
		return &fault.Error{Message: fmt.Sprintf("there is no die %q", die), Hint: fault.Choices(die, names)}
	}
	for _, face := range faces {
		if valid := t.faces(table.Die(index-1), mostOutcomes); !slices.Contains(valid, face) {
			return &fault.Error{Message: fmt.Sprintf("%s has no face %q", die, face), Hint: fault.Choices(face, valid)}
		}
		t.dice = append(slices.Clip(t.dice), fixedRoll{die, face})
	}
	return nil
}

// mostOutcomes is the highest outcome of "chance" that can be fixed.
const mostOutcomes = 1000

func (t *Timeline) faces(die table.Die, outcomes int) []string {
	tabletop := t.Match().Table
	var labels []string
	if die == table.NoDie {
		for outcome := range min(outcomes, mostOutcomes) {
			labels = append(labels, fmt.Sprint(outcome+1))
		}
		return labels
	}
	for _, face := range tabletop.Layout.Dice[die].Faces {
		labels = append(labels, tabletop.Label(face, table.Omniscient))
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
