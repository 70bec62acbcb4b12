package script

import (
	"slices"

	"houserules/runtime/play/table"
)

// A bag has no order, but the table must store its cards in one. What is in this file keeps that
// order from reaching the rules.

// isClosedBag reports whether a handle is a bag that not everyone can see into.
func (r *Rules) isClosedBag(h *handle) bool {
	if h.class != &pileClass {
		return false
	}
	spec := r.table.Spec(h.pile())
	return spec.Shape == table.Bag && spec.Visible != table.Everyone
}

// jumbled returns some cards of a pile as the rules should list them. Those of a closed bag come in
// a random order, which changes with each decision and each draw.
func (r *Rules) jumbled(h *handle, cards []table.Card) []table.Card {
	if r.match == nil || r.viewer != table.Omniscient || !r.isClosedBag(h) {
		return cards
	}
	r.state.Charge(len(cards))
	if r.areAlike(cards) {
		return cards
	}
	return r.table.Jumble(h.pile(), cards, r.match.Round, r.match.Turns, r.match.Decisions)
}

func (r *Rules) areAlike(cards []table.Card) bool {
	faces := r.table.Layout.CardFaces
	return !slices.ContainsFunc(cards, func(card table.Card) bool { return faces[card] != faces[cards[0]] })
}

// pour moves all of a pile's cards. Those of a bag come out at random, unless they go into a bag.
func (r *Rules) pour(from, to table.Pile, position int) {
	t := r.table
	if t.Spec(from).Shape != table.Bag || t.Spec(to).Shape == table.Bag || r.areAlike(t.Cards(from)) {
		t.MoveAll(from, to, position)
		return
	}
	for range t.Len(from) {
		t.Draw(from, to, position)
	}
}
