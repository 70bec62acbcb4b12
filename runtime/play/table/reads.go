package table

// Reader hears which cards the rules look at, or get hold of. If the rules never read a card in
// some step, the step would have gone the same way with any other card in its place.
type Reader interface {
	ReadPile(pile Pile)
	ReadCard(card Card)
}

// NoteReads says whether it is the rules that read the table from now on, rather than an observer
// or a bot, and returns the previous setting. Only a watched table takes note.
func (t *Table) NoteReads(on bool) (was bool) {
	was = t.notingReads
	t.notingReads = on && t.Watched()
	return was
}

func (t *Table) notePileRead(pile Pile) {
	t.mixArrivalsIn(pile)
	if t.Reader != nil {
		t.Reader.ReadPile(pile)
	}
}

func (t *Table) noteCardRead(card Card) {
	if t.notingReads && t.Reader != nil {
		t.Reader.ReadCard(card)
	}
}

// Cards returns a pile's cards from bottom to top, or left to right. The slice is the table's
// own, and is good until the next change.
func (t *Table) Cards(pile Pile) []Card {
	if t.notingReads {
		t.notePileRead(pile)
	}
	return t.cards(pile)
}

// CardAt returns the card at an index of a pile.
func (t *Table) CardAt(pile Pile, index int) Card {
	card := t.cards(pile)[index]
	if t.notingReads {
		t.mixArrivalsIn(pile)
		t.noteCardRead(card)
	}
	return card
}

// PlaceOf returns where a card lies.
func (t *Table) PlaceOf(card Card) Place {
	if t.notingReads {
		t.noteCardRead(card)
	}
	return t.places[card]
}

// Position returns a card's index in a pile, or -1.
func (t *Table) Position(pile Pile, card Card) int {
	if t.PlaceOf(card) != InPile(pile) {
		return -1
	}
	return t.indexOf(pile, card)
}
