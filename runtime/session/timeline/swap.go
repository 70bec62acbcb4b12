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
	// NewCards lists the cards that have joined a game in progress, at the bottom of their decks.
	NewCards []table.Card
}

// errNotCarried is the cause of a fault when a position has no counterpart under other rules.
var errNotCarried = errors.New("the position cannot be kept")

// Swap plays on under another rule set of the same game. Earlier turns stand, and the current turn
// is played again. New components may need setting up, so for those the whole game is played again
// instead, unless that would cut it short and the position can be kept. A replay stops at the first
// choice that is no longer legal. If Swap fails, nothing has changed.
func (t *Timeline) Swap(game *script.Game) (swapped Swapped, err error) {
	next := &ruleSet{spec: game.Header(t.seed).RuleSet, load: Loaded(game)}
	if err := next.ready(); err != nil {
		return Swapped{}, err
	}
	s := &swap{Timeline: t, next: next, before: t.state}
	carried, err := next.carry(t.Match().Table, t.turn.ruleSet)
	if err == nil {
		s.expected = next.summariser.Summary(carried)
	}
	err = t.attempt(func() error {
		swapped, err = s.choose()
		return err
	})
	if err == nil && !swapped.Restarted && s.before.turn.previous != nil {
		// A card that the turn began with is back where it was, even if the rules in between had none.
		old, atStart := s.before.turn.ruleSet, s.before.turn.previous.ruleSet
		swapped.NewCards = cardsNewTo(game, old.rules.Game(), atStart.rules.Game())
	}
	return swapped, err
}

// swap is one change of rules in progress.
type swap struct {
	*Timeline
	next   *ruleSet
	before state
	// expected sums up the table as it should be after the change. It is empty if it cannot be kept.
	expected string
}

// choose makes the change in the way that keeps most of the game.
func (s *swap) choose() (Swapped, error) {
	if s.expected == "" {
		return s.restart()
	}
	dealt, old, next := s.turnAt(Beginning).ruleSet.layout(), s.turn.ruleSet.layout(), s.next.layout()
	if !old.Compatible(next) && sameCards(dealt, old) && sameCards(dealt, next) {
		swapped, err := s.restart()
		if err == nil && swapped.Stopped == nil {
			return swapped, nil
		}
	}
	swapped, err := s.replayTurn(nil)
	if errors.Is(err, errNotCarried) {
		return s.restart()
	}
	if err != nil || !swapped.TableChanged || sameCards(old, next) || s.before.turn.previous == nil ||
		s.before.CanRedo() {
		return swapped, err
	}
	// With other cards in a bag, the same chance draws others from it.
	s.state = s.before
	draws, err := s.fixedDraws()
	if err != nil {
		return Swapped{}, err
	}
	return s.replayTurn(draws)
}

// restart plays the whole game again.
func (s *swap) restart() (Swapped, error) {
	s.state = s.before
	swapped, err := s.result(&run{from: setupUnder(s.next), queue: playUnder(s.Events(0)[:s.Here()], s.next)})
	swapped.Restarted = true
	return swapped, err
}

// replayTurn plays the current turn again, with some more events before it.
func (s *swap) replayTurn(ahead []Event) (Swapped, error) {
	s.state = s.before
	r := s.upTo(s.Here(), s.next)
	r.queue = slices.Concat(playUnder(ahead, s.next), r.queue)
	return s.result(r)
}

func (s *swap) result(r *run) (Swapped, error) {
	replay, err := s.playKeeping(r, s.undoneFrom(s.Here()))
	if err != nil {
		return Swapped{}, err
	}
	return Swapped{Replay: replay, TableChanged: s.next.summariser.Summary(s.Match().Table) != s.expected}, nil
}

// sameCards reports whether two layouts have the same cards in the same order, and so deal alike.
func sameCards(a, b *table.Layout) bool {
	return slices.EqualFunc(a.CardFaces, b.CardFaces, func(x, y int32) bool {
		return a.Faces[x].Name == b.Faces[y].Name
	})
}
