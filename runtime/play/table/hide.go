package table

// Hide makes every seat that cannot see where a card lies forget its face, as if the card had
// been put there behind their backs. It serves for arranging a position by hand.
func (t *Table) Hide(card Card) {
	t.knowledge.lastClass++
	for seat := range t.knowledge.watched.All {
		if !t.VisibleTo(seat, t.places[card]) {
			t.classesOf(seat)[card] = t.knowledge.lastClass
		}
	}
}
