package table

// Swap exchanges what stands on two spaces. Either may be vacant.
func (t *Table) Swap(a, b Space) {
	first, aHasCard := t.At(a).Card()
	second, bHasCard := t.At(b).Card()
	switch {
	case t.At(a) == t.At(b):
	case aHasCard && bHasCard:
		t.depart(first, OnSpace(b))
		t.depart(second, OnSpace(a))
		t.setCell(a, CardOccupant(second))
		t.setCell(b, CardOccupant(first))
		t.places[first], t.places[second] = OnSpace(b), OnSpace(a)
		t.arrive(first, OnSpace(a))
		t.arrive(second, OnSpace(b))
	case bHasCard:
		t.Swap(b, a)
	case aHasCard:
		seat, hasPiece := t.At(b).Seat()
		if hasPiece {
			t.Occupy(b, NoSeat)
		}
		t.Lay(first, b)
		if hasPiece {
			t.Occupy(a, seat)
		}
	default:
		onA, _ := t.At(a).Seat()
		onB, _ := t.At(b).Seat()
		t.Occupy(a, onB)
		t.Occupy(b, onA)
	}
}
