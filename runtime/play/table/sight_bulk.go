package table

// Unknown is [Table.Knows] for every card at once: it holds 0 for each card that a watched seat
// knows, and more for any other. The slice is the table's own, and is good until the next change.
func (t *Table) Unknown(seat int) []int32 { return t.classesOf(seat) }

// MaybeOccupied appends the spaces of a grid on which [Table.SeenAt] may show a seat something: those
// that are occupied, and those that were cleared without its seeing.
func (t *Table) MaybeOccupied(into []Space, seat int, grid Grid) []Space {
	into = t.Select(into, grid, OccupiedSpaces)
	for _, old := range t.knowledge.oldValues {
		if old.mark != noMark || old.on.Kind != KindSpace || !old.seats.Has(seat) {
			continue
		}
		space := Space(old.on.ID())
		if space.Grid() == grid && t.At(space) == Vacant {
			into = append(into, space)
		}
	}
	return into
}
