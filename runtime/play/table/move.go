package table

// Top, as an index, is the top of a pile or the right end of a row.
const Top = 1 << 30

// Move puts a card into a pile at an index, which is clamped to the pile's top.
func (t *Table) Move(card Card, to Pile, index int) {
	from := t.places[card]
	t.depart(card, InPile(to))
	t.lift(card)
	t.insert(to, card, min(index, t.Len(to)))
	t.arrive(card, from)
}

// depart must come before a card is lifted, and arrive after it is put down.
func (t *Table) depart(card Card, to Place) {
	if t.Watched() {
		t.trackDeparture(card, to)
	}
}

func (t *Table) arrive(card Card, from Place) {
	if t.observed() {
		t.arriveObserved(card, from)
	}
}

func (t *Table) arriveObserved(card Card, from Place) {
	if t.Watched() {
		t.trackArrival([]Card{card}, from, t.places[card])
	}
	if t.Listener != nil {
		t.emitMoved(card, from, t.liftedFrom, 0)
	}
}

// emitMoved tells of a card that has just arrived. The seats that miss its move, and those in
// unsure, hear nothing unless they can see one of the two places.
func (t *Table) emitMoved(card Card, from Place, index int, unsure Seats) {
	to := t.places[card]
	hidden := (t.movesHiddenAt(from) | t.movesHiddenAt(to) | unsure) &^ (t.seers(from) | t.seers(to))
	t.emit(Event{Kind: Moved, Subject: HandleValue(KindCard, card), From: from, To: to, Index: index, hidden: hidden})
}

// MoveAll puts all of one pile's cards into another at an index, keeping their order.
func (t *Table) MoveAll(from, to Pile, index int) {
	if from == to {
		return
	}
	if t.Watched() {
		t.trackWholeDeparture(from, to)
	}
	index = min(index, t.Len(to))
	count := t.Len(from)
	t.insertAll(to, from, index)
	moved, unsure := t.cards(to)[index:index+count], t.uncountedBy(from)
	for seat := range (unsure &^ t.movesHiddenAt(InPile(from))).All {
		t.setUncounted(seat, from, false)
		t.setUncounted(seat, to, !t.VisibleTo(seat, InPile(to)))
	}
	if t.Watched() && count > 0 {
		t.trackArrival(moved, InPile(from), InPile(to))
	}
	if t.Listener != nil {
		for _, card := range moved {
			t.emitMoved(card, InPile(from), NoIndex, unsure)
		}
	}
}

// Next returns the card that a draw from a pile would take, without moving it: the top one,
// or a random one from a hand or bag. An empty pile is first refilled, if it has a refill.
// It returns NoCard if there is none.
func (t *Table) Next(pile Pile) Card {
	spec := t.Spec(pile)
	if t.Len(pile) == 0 {
		if spec.Refill == NoPile || t.Len(spec.Refill) == 0 {
			return NoCard
		}
		t.MoveAll(spec.Refill, pile, Top)
		t.Shuffle(pile)
	}
	if !spec.Shape.Ordered() {
		return t.RandomCard(pile)
	}
	card := t.cards(pile)[t.Len(pile)-1]
	t.noteCardRead(card)
	return card
}

// Draw moves the [Table.Next] card of one pile to another, and returns it or NoCard.
func (t *Table) Draw(from, to Pile, index int) Card {
	t.drawing = index == Top
	card := t.Next(from)
	if card != NoCard {
		t.Move(card, to, index)
	}
	t.drawing = false
	return card
}

// ShuffleDecks shuffles the piles that begin a game shuffled.
func (t *Table) ShuffleDecks() {
	for pile := range Pile(len(t.piles)) {
		if t.Len(pile) > 1 && t.Spec(pile).Shuffled {
			t.Shuffle(pile)
		}
	}
}
