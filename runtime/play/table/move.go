package table

// Top, as an index, is the top of a pile or the right end of a row.
const Top = 1 << 30

// Move puts a card into a pile at an index, which is clamped to the pile's top.
func (t *Table) Move(card Card, to Pile, index int) {
	t.loseTrack(card, InPile(to))
	t.shift(card, to, index)
}

func (t *Table) shift(card Card, to Pile, index int) {
	from := t.places[card]
	t.lift(card)
	index = min(index, t.Len(to))
	if t.insert(to, card, index); t.Watched() {
		t.loseTrackInside(to, index, 1)
	}
	t.arrive(card, from)
}

func (t *Table) arrive(card Card, from Place) {
	t.seeIfVisibleCard(card)
	if t.Listener != nil {
		t.Listener(Event{Kind: Moved, Subject: HandleValue(KindCard, card), From: from, To: t.places[card]})
	}
}

// MoveAll puts all of one pile's cards into another at an index, keeping their order.
func (t *Table) MoveAll(from, to Pile, index int) {
	if from == to {
		return
	}
	t.loseTrackOfAll(from, to)
	index = min(index, t.Len(to))
	for offset := range t.Len(from) {
		card := t.Cards(from)[offset]
		t.insert(to, card, index+offset)
	}
	moved := t.Len(from)
	t.piles[from].length = 0
	if t.Listener == nil && !t.Watched() {
		return
	}
	if moved > 0 {
		t.LowerCards()
		t.loseTrackInside(to, index, moved)
	}
	for offset := range moved {
		t.arrive(t.Cards(to)[index+offset], InPile(from))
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
	return t.Cards(pile)[t.Len(pile)-1]
}

// Draw moves the [Table.Next] card of one pile to another, and returns it or NoCard.
func (t *Table) Draw(from, to Pile, index int) Card {
	card := t.Next(from)
	if card != NoCard {
		t.Move(card, to, index)
	}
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
