package table

import (
	"cmp"
	"slices"
)

// IdentityLabels returns labels for a count of cards that leave each as it is, reusing a slice.
func IdentityLabels(into []Card, count int) []Card {
	into = slices.Grow(into[:0], count)[:count]
	for card := range into {
		into[card] = Card(card)
	}
	return into
}

// Rearrange puts labels[card] where each card lies, and tells nobody. Marks and tokens stay on
// their cards. The labels must be a permutation.
func (t *Table) Rearrange(labels []Card) {
	for pile := range Pile(len(t.piles)) {
		cards := t.cards(pile)
		for i, card := range cards {
			cards[i] = labels[card]
		}
	}
	t.cardBuffer = t.cardBuffer[:0]
	for card, label := range labels {
		if label != Card(card) {
			t.cardBuffer = append(t.cardBuffer, Card(card))
		}
	}
	for _, card := range t.cardBuffer {
		if space, onGrid := t.places[card].Space(); onGrid && t.At(space) == CardOccupant(card) {
			index, _ := t.grids[space.Grid()].index(space.XY())
			t.cells[index] = CardOccupant(labels[card])
		}
	}
	t.numberBuffer = permute(t.places, t.cardBuffer, labels, t.numberBuffer)
	for seat := range t.knowledge.watched.All {
		t.numberBuffer = permute(t.classesOf(seat), t.cardBuffer, labels, t.numberBuffer)
	}
}

// permute moves the values of some cards to their labels, and returns its scratch space.
func permute[T ~int32](values []T, cards, labels []Card, scratch []int32) []int32 {
	scratch = scratch[:0]
	for _, card := range cards {
		scratch = append(scratch, int32(values[card]))
	}
	for i, card := range cards {
		values[labels[card]] = T(scratch[i])
	}
	return scratch
}

// Relabel is [Table.Rearrange], but each card also takes over the marks and tokens of the one
// that it replaces, as if it had been in that one's place all along.
func (t *Table) Relabel(labels []Card) {
	t.Rearrange(labels)
	relabel := func(value *Value) (changed bool) {
		if value.Kind != KindCard || labels[value.ID()] == Card(value.ID()) {
			return false
		}
		*value = HandleValue(KindCard, labels[value.ID()])
		return true
	}
	moved := false
	for i := range t.marks.entries {
		moved = relabel(&t.marks.entries[i].On) || moved
		relabel(&t.marks.entries[i].Value)
	}
	if moved {
		t.marks.reindex()
	}
	for i := range t.tokens {
		relabel(&t.tokens[i])
	}
	k := &t.knowledge
	for i := range k.oldValues {
		relabel(&k.oldValues[i].on)
		relabel(&k.oldValues[i].value)
	}
	for i := range k.shownCards {
		k.shownCards[i].id = int32(labels[k.shownCards[i].id])
	}
}

// MarkedCards yields the cards that a mark or a token is on or holds. A card may come more than once.
func (t *Table) MarkedCards(yield func(Card) bool) {
	mention := func(value Value) bool { return value.Kind != KindCard || yield(Card(value.ID())) }
	for i := range t.marks.entries {
		entry := &t.marks.entries[i]
		if entry.Value != t.Layout.Marks[entry.Mark].Default && (!mention(entry.On) || !mention(entry.Value)) {
			return
		}
	}
	for _, on := range t.tokens {
		if !mention(on) {
			return
		}
	}
}

// CardsOnGrids yields the cards that lie on spaces.
func (t *Table) CardsOnGrids(yield func(Card) bool) {
	if len(t.grids) == 0 {
		return
	}
	for card, place := range t.places {
		if _, onGrid := place.Space(); onGrid && !yield(Card(card)) {
			return
		}
	}
}

// SamePlaces reports whether two tables have each card in the same place, and the same order in
// stacks and rows.
func (t *Table) SamePlaces(other *Table) bool { return t.sameCards(other, Shape.Ordered) }

func (t *Table) sameCards(other *Table, orderMatters func(Shape) bool) bool {
	if !slices.Equal(t.places, other.places) || len(t.piles) != len(other.piles) {
		return false
	}
	for pile := range Pile(len(t.piles)) {
		a, b := t.piles[pile], other.piles[pile]
		if a.spec != b.spec || a.owner != b.owner {
			return false
		}
		if orderMatters(t.Spec(pile).Shape) && !slices.Equal(t.cards(pile), other.cards(pile)) {
			return false
		}
	}
	return true
}

// SamePlay reports whether two tables, each between steps, would play on alike if chance fell
// alike, and would show the watched seats the same.
func (t *Table) SamePlay(other *Table) bool {
	if !t.sameCards(other, func(Shape) bool { return true }) {
		return false
	}
	k, o := &t.knowledge, &other.knowledge
	return slices.Equal(t.points, other.points) && slices.Equal(t.counters, other.counters) &&
		slices.Equal(t.tokens, other.tokens) && t.sameMarks(other) &&
		slices.Equal(t.grids, other.grids) && slices.Equal(t.cells, other.cells) &&
		slices.Equal(k.classes, o.classes) && slices.Equal(k.oldValues, o.oldValues) &&
		slices.Equal(k.uncountedPiles, o.uncountedPiles) && slices.Equal(k.unseenPiles, o.unseenPiles) &&
		k.uncountedGrids == o.uncountedGrids
}

// sameMarks reports whether two tables have the same markings, and list each mark's in the same order.
func (t *Table) sameMarks(other *Table) bool {
	if slices.Equal(t.marks.entries, other.marks.entries) {
		return true
	}
	byMark := func(a, b Marking) int { return cmp.Compare(a.Mark, b.Mark) }
	return slices.Equal(slices.SortedStableFunc(t.Markings, byMark), slices.SortedStableFunc(other.Markings, byMark))
}

// CarryChanges gives the table, which came later in play than one called before, the marks, counters
// and tokens that it would have if that one had been like after. What play has changed since stays as
// it is. Nobody is told. The two must have the same places.
func (t *Table) CarryChanges(before, after *Table) {
	t.counters = carried(t.counters, before.counters, after.counters)
	t.tokens = carried(t.tokens, before.tokens, after.tokens)
	t.knowledge.oldValues = carried(t.knowledge.oldValues, before.knowledge.oldValues, after.knowledge.oldValues)
	t.marks.entries = carried(t.marks.entries, before.marks.entries, after.marks.entries)
	t.marks.reindex()
}

func carried[T comparable](later, before, after []T) []T {
	if len(later) < len(before) {
		return later
	}
	shared := min(len(before), len(after))
	for i := range shared {
		if later[i] == before[i] {
			later[i] = after[i]
		}
	}
	return slices.Replace(later, shared, len(before), after[shared:]...)
}
