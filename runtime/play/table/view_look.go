package table

import "math"

// Look summarises how the table looks to a seat. It says nothing of what the seat does not know.
func (t *Table) Look(seat int) Digest {
	var look Digest
	for pile := range Pile(len(t.piles)) {
		look.Add(uint64(t.Len(pile))<<32 | uint64(t.SpecIndex(pile))<<8 | uint64(t.OwnerOf(pile)+1))
		look.Add(uint64(t.lookOfPile(seat, pile)))
	}
	for grid := range Grid(len(t.grids)) {
		for _, space := range t.Select(nil, grid, OccupiedSpaces) {
			shown := uint64(uint32(t.At(space)))
			if card, isCard := t.At(space).Card(); isCard {
				shown = t.seenFace(seat, card)
			}
			look.Add(uint64(space)<<32 | shown)
		}
	}
	for _, points := range t.points {
		look.Add(math.Float64bits(points))
	}
	for counter, count := range t.counters {
		if t.knowsCount(seat, Counter(counter)) {
			look.Add(math.Float64bits(count))
		}
	}
	for _, on := range t.tokens {
		look.AddValue(t.lookOfValue(seat, on))
	}
	for marking := range t.Markings {
		if !t.lost(seat, marking.On) && !t.lost(seat, marking.Value) {
			one := Digest(marking.Mark)
			one.AddValue(t.lookOfValue(seat, marking.On))
			one.AddValue(t.lookOfValue(seat, marking.Value))
			look += one
		}
	}
	return look
}

// seenFace returns a card's face plus 1, or 0 if the seat does not know it.
func (t *Table) seenFace(seat int, card Card) uint64 {
	if !t.Knows(seat, card) {
		return 0
	}
	return uint64(t.Layout.CardFaces[card]) + 1
}

func (t *Table) lookOfPile(seat int, pile Pile) (look Digest) {
	ordered := t.Spec(pile).Shape.Ordered()
	for position, card := range t.Cards(pile) {
		if face := t.seenFace(seat, card); face != 0 {
			var one Digest
			if ordered {
				one = Digest(position) << 32
			}
			one.Add(face)
			look += one
		}
	}
	return look
}

// lookOfValue puts, in place of a card's handle, where the card lies and what it shows.
func (t *Table) lookOfValue(seat int, value Value) Value {
	switch {
	case value.Kind != KindCard:
		return value
	case t.lost(seat, value):
		return Value{}
	}
	look := Digest(t.spot(Card(value.ID())))
	look.Add(t.seenFace(seat, Card(value.ID())) << 20)
	return Value{Kind: KindCard, Number: float64(look >> 11)}
}
