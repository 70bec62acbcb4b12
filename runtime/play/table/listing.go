package table

import "slices"

// The order of a mark's markings is that in which each thing first bore it, even if it was wiped
// off in between. So it can depend on which of two identical cards came out of a shuffle. The next
// two methods let an imagined game take on the order that a seat sees in the real one.

// MarkedAfter counts the things in a seat's plain sight that a mark lists after a marked card.
// It reports whether the seat can see that.
func (t *Table) MarkedAfter(seat int, mark Mark, card Card) (count int, seen bool) {
	secret := t.Layout.Marks[mark].Visible != Everyone || len(t.knowledge.oldValues) > 0
	if secret || !t.VisibleTo(seat, t.places[card]) {
		return 0, false
	}
	for _, entry := range t.marks.entries[*t.marks.bucket(mark, HandleValue(KindCard, card)):] {
		if t.listsInSight(seat, mark, entry) {
			count++
		}
	}
	return count, true
}

// ListMarked moves a marked card so that [Table.MarkedAfter] gives a count, or as near as it can.
func (t *Table) ListMarked(seat int, mark Mark, card Card, after int) {
	if count, _ := t.MarkedAfter(seat, mark, card); count == after {
		return
	}
	index := int(*t.marks.bucket(mark, HandleValue(KindCard, card))) - 1
	moved := t.marks.entries[index]
	others := slices.Delete(t.marks.entries, index, index+1)
	for index = len(others); index > 0 && after > 0; index-- {
		if t.listsInSight(seat, mark, others[index-1]) {
			after--
		}
	}
	t.marks.entries = slices.Insert(others, index, moved)
	t.marks.reindex()
}

func (t *Table) listsInSight(seat int, mark Mark, entry Marking) bool {
	return entry.Mark == mark && entry.Value != t.Layout.Marks[mark].Default &&
		(entry.On.Kind != KindCard || t.VisibleTo(seat, t.places[entry.On.ID()]))
}
