package table

import "math"

// Look summarises how the table looks to a watched seat. It says nothing that the seat does not know.
func (t *Table) Look(seat int) Digest {
	var look Digest
	for pile := range Pile(len(t.piles)) {
		if !t.SeesPile(seat, pile) {
			continue
		}
		length, counted := t.SeenLen(seat, pile)
		if !counted {
			length = -1
		}
		look.Add(uint64(length)<<32 | uint64(t.SpecIndex(pile))<<8 | uint64(t.OwnerOf(pile)+1))
		look += t.lookOfPile(seat, pile)
	}
	for grid := range Grid(len(t.grids)) {
		look += t.lookOfGrid(seat, grid)
	}
	for player := range t.points {
		look.Add(math.Float64bits(t.SeenPoints(seat, player)))
	}
	for counter := range Counter(len(t.counters)) {
		count, _ := t.SeenCount(seat, counter)
		look.Add(math.Float64bits(count))
	}
	for token := range Token(len(t.tokens)) {
		look.AddValue(t.LookOfValue(seat, t.SeenToken(seat, token)))
	}
	look.Add(uint64(t.knowledge.uncountedGrids & Only(seat)))
	return look + t.lookOfMarks(seat)
}

// seenFace returns a card's face plus 1, or 0 if the seat does not know it.
func (t *Table) seenFace(seat int, card Card) uint64 {
	if !t.Knows(seat, card) {
		return 0
	}
	return uint64(t.Layout.CardFaces[card]) + 1
}

func (t *Table) lookOfPile(seat int, pile Pile) (look Digest) {
	ordered := t.Spec(pile).Shape.Ordered() && !t.orderHidden(seat, pile)
	classes, faces := t.classesOf(seat), t.Layout.CardFaces
	for position, card := range t.cards(pile) {
		if classes[card] != known {
			continue
		}
		var one Digest
		if ordered {
			one = Digest(position) << 32
		}
		one.Add(uint64(faces[card]))
		look += one
	}
	return look
}

func (t *Table) lookOfGrid(seat int, grid Grid) (look Digest) {
	t.selected = t.MaybeOccupied(t.selected[:0], seat, grid)
	for _, space := range t.selected {
		occupant := t.SeenAt(seat, space)
		if occupant == Vacant {
			continue
		}
		shown := uint64(uint32(occupant))
		if card, isCard := occupant.Card(); isCard {
			shown = t.seenFace(seat, card)
		}
		var one Digest
		one.Add(uint64(space)<<32 | shown)
		look += one
	}
	return look
}

func (t *Table) lookOfMarks(seat int) (look Digest) {
	if len(t.marks.entries) == 0 {
		return 0
	}
	indexes := t.indexCards()
	lookOf := func(value Value) Value {
		if value.Kind != KindCard {
			return t.SeenHandle(seat, value)
		}
		return t.lookOfCard(seat, Card(value.ID()), int(indexes[value.ID()]))
	}
	for marking := range t.SeenMarkings(seat) {
		one := Digest(marking.Mark)
		one.AddValue(lookOf(marking.On))
		one.AddValue(lookOf(marking.Value))
		look += one
	}
	return look
}

// indexCards returns each card's index in its pile, in scratch space.
func (t *Table) indexCards() []int32 {
	t.numberBuffer = append(t.numberBuffer[:0], make([]int32, len(t.places))...)
	for pile := range Pile(len(t.piles)) {
		for index, card := range t.cards(pile) {
			t.numberBuffer[card] = int32(index)
		}
	}
	return t.numberBuffer
}

// LookOfValue returns a value with any card's number replaced by a summary of what a seat sees of
// that card: where it lies and what it shows, or nothing if the seat cannot point to it.
func (t *Table) LookOfValue(seat int, value Value) Value {
	if value.Kind != KindCard {
		return t.SeenHandle(seat, value)
	}
	card, index := Card(value.ID()), 0
	if pile, inPile := t.places[card].Pile(); inPile && t.SeesBack(seat, card) {
		index = t.indexOf(pile, card)
	}
	return t.lookOfCard(seat, card, index)
}

func (t *Table) lookOfCard(seat int, card Card, index int) Value {
	if !t.SeesBack(seat, card) {
		return Value{Kind: KindCard}
	}
	place := t.places[card]
	if pile, inPile := place.Pile(); !inPile || !t.Spec(pile).Shape.Ordered() || t.orderHidden(seat, pile) {
		index = 0
	}
	look := Digest(uint64(uint32(t.SeenPlace(seat, place)))<<32 | uint64(index))
	look.Add(t.seenFace(seat, card) << 20)
	return Value{Kind: KindCard, Number: float64(look >> 11)}
}
