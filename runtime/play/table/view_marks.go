package table

import (
	"cmp"
	"slices"
)

// lost reports whether a value is a card that a seat can point to by neither face nor position.
func (t *Table) lost(seat int, value Value) bool {
	if value.Kind != KindCard || t.Knows(seat, Card(value.ID())) {
		return false
	}
	pile, inPile := t.places[value.ID()].Pile()
	return inPile && t.Spec(pile).Shape != Row
}

// forgetMarks drops the tokens and marks of lost cards, unless the seat knows which faces bear
// them: it has never been blind to one being put on, or the whole class bears the same. It also
// drops every trace of a mark that was wiped off a card.
func (v *View) forgetMarks(blind bool) {
	t := &v.table
	v.findLoose()
	forgotten := func(value Value) bool { return t.lost(v.seat, value) && (blind || !v.loose[value.ID()]) }
	for token, on := range t.tokens {
		if forgotten(on) {
			t.tokens[token] = Value{}
		}
	}
	var kept []Marking
	for _, m := range t.marks.entries {
		wiped := m.On.Kind == KindCard && m.Value == t.Layout.Marks[m.Mark].Default
		if !wiped && !forgotten(m.Value) && (!forgotten(m.On) || v.loose[m.On.ID()] && v.borneByClass(m)) {
			kept = append(kept, m)
		}
	}
	if t.marks.entries = kept; blind {
		v.anonymise()
	}
	if len(t.marks.buckets) > 0 {
		t.marks.reindex()
	}
}

// findLoose finds the classes in which every card is lost.
func (v *View) findLoose() {
	classes := v.table.classesOf(v.seat)
	anchored := []int32{known}
	for card, class := range classes {
		if !slices.Contains(anchored, class) && !v.table.lost(v.seat, HandleValue(KindCard, card)) {
			anchored = append(anchored, class)
		}
	}
	v.loose = v.loose[:0]
	for _, class := range classes {
		v.loose = append(v.loose, !slices.Contains(anchored, class))
	}
}

// borneByClass reports whether every card that the seat could take for the marked one is marked alike.
func (v *View) borneByClass(m Marking) bool {
	classes := v.table.classesOf(v.seat)
	for card, class := range classes {
		if class == classes[m.On.ID()] && v.table.MarkOn(m.Mark, HandleValue(KindCard, card)) != m.Value {
			return false
		}
	}
	return true
}

// anonymise hands the marks that whole classes bear to their cards in the order of their faces,
// since the order in which they were written would tell where each face once lay.
func (v *View) anonymise() {
	t := &v.table
	classes, faces := t.classesOf(v.seat), t.Layout.CardFaces
	type group struct {
		mark  Mark
		class int32
	}
	waiting := map[group][]Card{}
	for i, m := range t.marks.entries {
		if !t.lost(v.seat, m.On) {
			continue
		}
		key := group{m.Mark, classes[m.On.ID()]}
		if waiting[key] == nil {
			for card, class := range classes {
				if class == key.class {
					waiting[key] = append(waiting[key], Card(card))
				}
			}
			slices.SortStableFunc(waiting[key], func(a, b Card) int { return cmp.Compare(faces[a], faces[b]) })
		}
		t.marks.entries[i].On, waiting[key] = HandleValue(KindCard, waiting[key][0]), waiting[key][1:]
	}
}

// faceOrder returns an order of cards by face. Identical cards go by when they were first marked.
func (t *Table) faceOrder() func(a, b Card) int {
	mentions, count := make([]int, len(t.places)), 0
	for value := range t.borne {
		if value.Kind == KindCard && mentions[value.ID()] == 0 {
			count++
			mentions[value.ID()] = count
		}
	}
	faces := t.Layout.CardFaces
	return func(a, b Card) int {
		return cmp.Or(cmp.Compare(faces[a], faces[b]), cmp.Compare(mentions[a], mentions[b]))
	}
}

// borne yields every value that a mark is on or holds, and that a token is on.
func (t *Table) borne(yield func(*Value) bool) {
	for i := range t.marks.entries {
		if entry := &t.marks.entries[i]; !yield(&entry.On) || !yield(&entry.Value) {
			return
		}
	}
	for i := range t.tokens {
		if !yield(&t.tokens[i]) {
			return
		}
	}
}

// handOverMarks gives the tokens and marks of each card to to[card].
func (t *Table) handOverMarks(to []Card) {
	changed := false
	for value := range t.borne {
		if value.Kind == KindCard && to[value.ID()] != Card(value.ID()) {
			*value, changed = HandleValue(KindCard, to[value.ID()]), true
		}
	}
	if changed && len(t.marks.entries) > 0 {
		t.marks.reindex()
	}
}
