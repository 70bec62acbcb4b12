package timeline

import (
	"errors"
	"slices"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
)

// Swapped says what a change of rules did to the position.
type Swapped struct {
	Replay
	// Restarted reports that the components changed, so the game was played again from its start.
	Restarted bool
	// TableChanged reports that the table is not as it was, apart from the cards that came or went.
	TableChanged bool
}

// errNotCarried is the cause of a fault when a position has no counterpart under other rules.
var errNotCarried = errors.New("the position cannot be kept")

// Swap plays on under another rule set of the same game. Earlier turns stand, and the current turn
// is played again. New components may need setting up, so for those the whole game is played again
// instead, unless that would cut it short and the position can be kept. A replay stops at the first
// choice that is no longer legal. If Swap fails, nothing has changed.
func (t *Timeline) Swap(game *script.Game) (swapped Swapped, err error) {
	next := &engine{spec: HeaderOf(game, t.seed).Rules, load: Loaded(game)}
	if err := next.ready(); err != nil {
		return Swapped{}, err
	}
	before, old := t.Bookmark(), t.turn.engine
	expected, notCarried := next.carry(t.Match().Table, old)
	later, dealt := t.undoneFrom(t.Here()), t.turnAt(Beginning).engine.layout()
	restart := func() (err error) {
		r := &run{from: setupUnder(next), script: setEngine(before.state.Events(0)[:before.state.Here()], next)}
		swapped.Restarted = true
		swapped.Replay, err = t.playKeeping(r, later)
		return err
	}
	err = t.attempt(func() (err error) {
		if notCarried != nil {
			return restart()
		}
		if !old.layout().Compatible(next.layout()) && sameCards(dealt, next.layout()) && sameCards(dealt, old.layout()) {
			if restart() == nil && swapped.Stopped == nil {
				return nil
			}
			t.state, swapped = before.state, Swapped{}
		}
		swapped.Replay, err = t.playKeeping(t.upTo(t.Here(), next), later)
		if errors.Is(err, errNotCarried) {
			return restart()
		}
		return err
	})
	if err == nil {
		swapped.TableChanged = notCarried != nil ||
			next.summariser.Summary(expected) != next.summariser.Summary(t.Match().Table)
	}
	return swapped, err
}

// sameCards reports whether two layouts have the same cards in the same order, and so deal alike.
func sameCards(a, b *table.Layout) bool {
	return slices.EqualFunc(a.CardFaces, b.CardFaces, func(x, y int32) bool { return a.Faces[x].Name == b.Faces[y].Name })
}
