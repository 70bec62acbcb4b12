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

// fixedRoll is the face that a die will next show, or the card that chance will next draw from a pile.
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
	for pile := range table.Pile(tabletop.PileCount()) {
		if index < 0 && tabletop.PileLabel(pile) == die {
			for _, card := range faces {
				t.dice = append(slices.Clip(t.dice), fixedRoll{die, card})
			}
			return nil
		}
	}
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

// Pick overrules a random draw from a pile that is fixed, if the pile has the card.
func (r *run) Pick(from table.Pile, picked table.Card) table.Card {
	if len(r.dice) == 0 {
		return picked
	}
	t := r.Match().Table
	next := slices.IndexFunc(r.dice, func(roll fixedRoll) bool { return roll.die == t.PileLabel(from) })
	if next < 0 {
		return picked
	}
	name := r.dice[next].face
	r.dice = slices.Concat(r.dice[:next], r.dice[next+1:])
	for _, card := range append([]table.Card{picked}, t.Cards(from)...) {
		if t.Layout.FaceOf(card).Name == name {
			return card
		}
	}
	return picked
}

// fixedDraws returns the events that make the current turn's random draws fall as they did.
func (t *Timeline) fixedDraws() (events []Event, err error) {
	observer := match.Observer{Changed: func(m *match.Match, event table.Event) {
		if event.Kind == table.Picked {
			card := m.Table.Layout.FaceOf(table.Card(event.Subject.ID())).Name
			fixed := record.Event{Kind: record.Dice, Text: m.Table.PlaceLabel(event.From), Faces: []string{card}}
			events = append(events, Event{Event: fixed, Forced: true})
		}
	}}
	r := t.again()
	r.prepare = observing(observer)
	return events, t.temporarily(func() error { return t.play(r) })
}
