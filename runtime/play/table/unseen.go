package table

import "slices"

// Mystery sums up what the watched seats can tell of a card that none of them knows. Cards with
// the same mystery could change places without anyone being the wiser.
func (t *Table) Mystery(card Card) (mystery Digest, unknown bool) {
	value := HandleValue(KindCard, card)
	for marking := range t.Markings {
		if marking.On == value || marking.Value == value {
			return 0, false
		}
	}
	for seat := range t.knowledge.watched.All {
		if t.Knows(seat, card) {
			return 0, false
		}
		mystery.Add(uint64(t.classesOf(seat)[card]))
	}
	return mystery, t.Watched() && !slices.Contains(t.tokens, value)
}

// Exchange makes two cards of one [Table.Mystery] change places, and tells nobody.
func (t *Table) Exchange(a, b Card) {
	replaceA, replaceB := t.replacer(a), t.replacer(b)
	replaceA(b)
	replaceB(a)
}

// replacer returns a function that puts another card just where a card now lies.
func (t *Table) replacer(card Card) func(other Card) {
	place := t.places[card]
	if pile, inPile := place.Pile(); inPile {
		index := t.Position(pile, card)
		return func(other Card) { t.Cards(pile)[index], t.places[other] = other, place }
	}
	index := slices.Index(t.cells, CardOccupant(card))
	return func(other Card) { t.cells[index], t.places[other] = CardOccupant(other), place }
}
