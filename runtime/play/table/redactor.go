package table

import (
	"cmp"
	"slices"
)

// Redactor makes tables that hold what one seat knows, and no more. Each unknown card there is only
// some card of its class, hidden counters are at their start, and unseen marks are gone. Whatever
// reads such a table can find no secret in it. The zero Redactor is ready to use.
type Redactor struct {
	table Table
	seat  int
	// cardFor gives, for each real card, the card that stands for it.
	cardFor []Card

	// byFace lists the layout's cards in the order of their faces.
	byFace []Card

	// Scratch space.
	order, labels, copies, first []Card
	ranks                        map[int32]Digest
}

// See returns the table as a seat sees it, good until the next call. Known cards keep their numbers.
func (v *Redactor) See(from *Table, seat int) *Table { return v.see(from, seat, false) }

// SeeRenumbered is [Redactor.See], but gives out identical cards by position alone, and leaves out the
// piles that the seat does not see. So tables that the seat cannot tell apart give equal views.
func (v *Redactor) SeeRenumbered(from *Table, seat int) *Table { return v.see(from, seat, true) }

func (v *Redactor) see(from *Table, seat int, renumber bool) *Table {
	t := &v.table
	if faces := from.Layout.CardFaces; t.Layout != from.Layout {
		v.byFace = IdentityLabels(v.byFace, len(faces))
		slices.SortStableFunc(v.byFace, func(a, b Card) int { return cmp.Compare(faces[a], faces[b]) })
	}
	v.seat, t.Layout = seat, from.Layout
	t.CopyFrom(from)
	t.Reseed(0)
	t.metrics = t.metrics[:0]
	v.copyKnowledge(from)
	v.copyPieces(from)
	if renumber && t.HasUnseenPiles() {
		t.dropUnseenPiles(seat)
	}
	v.poolUncounted()
	v.splitClassesByBack()
	v.rankClasses()
	v.sortHiddenOrders()
	v.sortUnknownFaces()
	if renumber {
		v.renumber()
	}
	v.applyLabels()
	v.sortMarks()
	return t
}

// CardFor returns the card of the view that lies where a real card does.
func (v *Redactor) CardFor(card Card) Card { return v.cardFor[card] }

// renumber changes the labels so that identical cards come in the order of their positions.
func (v *Redactor) renumber() {
	layout := v.table.Layout
	// unused gives, by face, the index in byFace of the next card to give out.
	unused := slices.Grow(v.first[:0], len(layout.Faces))[:len(layout.Faces)]
	for index, card := range slices.Backward(v.byFace) {
		unused[layout.CardFaces[card]] = Card(index)
	}
	for _, slot := range v.order {
		face := layout.CardFaces[v.labels[slot]]
		v.labels[slot] = v.byFace[unused[face]]
		unused[face]++
	}
	v.first = unused
}

func (v *Redactor) copyKnowledge(from *Table) {
	t, seat, actual := &v.table, v.seat, &from.knowledge
	k := &t.knowledge
	t.Watch(Only(seat))
	if from.Watches(seat) {
		copy(k.classes, from.classesOf(seat))
	} else {
		for card := range Card(len(k.classes)) {
			if !from.Knows(seat, card) {
				k.classes[card] = 1
			}
		}
	}
	unseen := func(s showing) bool { return !s.audience.Has(seat) }
	k.shownCards = slices.DeleteFunc(append(k.shownCards, actual.shownCards...), unseen)
	k.shownPiles = slices.DeleteFunc(append(k.shownPiles, actual.shownPiles...), unseen)
	k.uncountedGrids = actual.uncountedGrids & Only(seat)
	for pile := range Pile(len(actual.uncountedPiles)) {
		t.setUncounted(seat, pile, from.uncounted(seat, pile))
		if !from.SeesPile(seat, pile) {
			t.piles[pile].owner = NoSeat
			t.markUnseen(seat, pile)
		}
	}
}

// copyPieces gives the points, counters, tokens, marks and spaces the values that the seat sees.
func (v *Redactor) copyPieces(from *Table) {
	t, seat := &v.table, v.seat
	for player := range t.points {
		t.points[player] = from.SeenPoints(seat, player)
	}
	for counter := range Counter(len(t.counters)) {
		count, seen := from.SeenCount(seat, counter)
		if !seen {
			count = t.Layout.Counters[counter].Start
		}
		t.counters[counter] = count
	}
	for token := range Token(len(t.tokens)) {
		t.tokens[token] = from.SeenToken(seat, token)
	}
	t.marks.entries = t.marks.entries[:0]
	for _, entry := range from.marks.entries {
		value, seen := from.SeenMark(seat, entry.Mark, entry.On)
		// A wiped mark keeps its place in the order, if everyone could follow that.
		wiped := value == t.Layout.Marks[entry.Mark].Default
		followed := entry.On.Kind != KindCard && !from.knowledge.everSecret
		if seen && from.seesThing(seat, value) && (!wiped || followed) {
			t.marks.entries = append(t.marks.entries, Marking{entry.Mark, entry.On, value})
		}
	}
	for _, old := range from.knowledge.oldValues {
		if old.mark == noMark && old.on.Kind == KindSpace {
			t.setCell(Space(old.on.ID()), from.SeenAt(seat, Space(old.on.ID())))
		}
	}
	for card, place := range t.places {
		if space, onGrid := place.Space(); onGrid && !from.SeesBack(seat, Card(card)) {
			t.setCell(space, from.SeenAt(seat, space))
			t.places[card] = OnSpace(SpaceAt(v.firstHiddenGrid(), 1, 1))
		}
	}
}

// firstHiddenGrid is where a view says that a card lies if it is on some unknown space. No space holds it.
func (v *Redactor) firstHiddenGrid() Grid {
	hidden := func(spec GridSpec) bool { return !spec.Visible.To(v.seat, spec.Owner) }
	return Grid(slices.IndexFunc(v.table.Layout.Grids, hidden))
}

// BackField names the field of a card that everyone can see at all times.
const BackField = "card_back"

func (v *Redactor) splitClassesByBack() {
	t := &v.table
	field := slices.Index(t.Layout.Fields, BackField)
	if field < 0 {
		return
	}
	type kind struct {
		class int32
		back  Value
	}
	classes, numbers := t.knowledge.classes, map[kind]int32{}
	for card, class := range classes {
		if class != known {
			key := kind{class, t.Field(Card(card), field)}
			numbers[key] = cmp.Or(numbers[key], int32(len(numbers)+1))
			classes[card] = numbers[key]
		}
	}
}

// rankClasses orders the classes by what the seat knows of each, its faces and its places, since
// their numbers depend on hidden things.
func (v *Redactor) rankClasses() {
	t := &v.table
	if !v.mustOrderClasses() {
		return
	}
	if v.ranks == nil {
		v.ranks = map[int32]Digest{}
	}
	clear(v.ranks)
	var sum Digest
	last := int32(known)
	v.layOut()
	for position, card := range v.order {
		class := t.knowledge.classes[card]
		if class == known {
			continue
		}
		if class != last {
			v.ranks[last] += sum
			last, sum = class, 0
		}
		var face, spot Digest
		face.Add(uint64(t.Layout.CardFaces[card]))
		spot.Add(^v.spotKey(card, position))
		sum += face + spot
	}
	v.ranks[last] += sum
}

// mustOrderClasses reports whether cards of different classes may lie in no order that the seat can follow.
func (v *Redactor) mustOrderClasses() bool {
	t := &v.table
	for pile := range Pile(len(t.piles)) {
		if t.orderHidden(v.seat, pile) && t.severalClasses(v.seat, t.cards(pile)) {
			return true
		}
	}
	return len(t.knowledge.uncountedPiles) > 0 || t.knowledge.uncountedGrids != 0
}

// spotKey stands for what the seat knows of where a card lies, given its index in the order.
func (v *Redactor) spotKey(card Card, position int) uint64 {
	t := &v.table
	pile, inPile := t.places[card].Pile()
	switch {
	case inPile && t.uncounted(v.seat, pile):
		return 0
	case inPile && !t.orderHidden(v.seat, pile) && len(t.knowledge.uncountedPiles) == 0:
		return uint64(position+1) << 32
	}
	return uint64(uint32(t.places[card])) + 1
}

// compareCards puts known cards first, by face, and the others by class.
func (v *Redactor) compareCards(a, b Card) int {
	classes, faces := v.table.knowledge.classes, v.table.Layout.CardFaces
	switch {
	case classes[a] == known && classes[b] == known:
		return cmp.Compare(faces[a], faces[b])
	case classes[a] == known || classes[b] == known || classes[a] == classes[b]:
		return cmp.Compare(classes[a], classes[b])
	}
	return cmp.Or(cmp.Compare(v.ranks[classes[a]], v.ranks[classes[b]]), cmp.Compare(classes[a], classes[b]))
}

// sortHiddenOrders sorts each pile whose order the seat cannot follow.
func (v *Redactor) sortHiddenOrders() {
	t := &v.table
	v.evenOutUncounted()
	for pile := range Pile(len(t.piles)) {
		if t.orderHidden(v.seat, pile) {
			slices.SortFunc(t.cards(pile), v.compareCards)
		}
	}
}

// poolUncounted makes one class of the unknown cards whose places the seat has lost count of, since their
// classes would tell where they lie. Those on grids go to an uncounted pile, if there is one.
func (v *Redactor) poolUncounted() {
	t := &v.table
	home := slices.IndexFunc(t.knowledge.uncountedPiles, func(seats Seats) bool { return seats.Has(v.seat) })
	if home < 0 {
		return
	}
	for card := range t.CardsOnGrids {
		if !t.SeesBack(v.seat, card) {
			t.insert(Pile(home), card, t.Len(Pile(home)))
		}
	}
	t.mergeUnknown(v.seat, t.appendUncounted(nil, v.seat))
}

// evenOutUncounted shares the unknown cards of the uncounted piles evenly among those that the seat sees.
func (v *Redactor) evenOutUncounted() {
	t := &v.table
	var members []Pile
	for pile := range Pile(len(t.knowledge.uncountedPiles)) {
		if t.uncounted(v.seat, pile) {
			members = append(members, pile)
		}
	}
	unseen := func(pile Pile) bool { return !t.SeesPile(v.seat, pile) }
	takers := slices.DeleteFunc(slices.Clone(members), unseen)
	if len(takers) == 0 {
		takers = members
	}
	var unknown []Card
	for _, member := range members {
		for _, card := range t.cards(member) {
			if !t.Knows(v.seat, card) {
				unknown = append(unknown, card)
			}
		}
	}
	slices.SortFunc(unknown, v.compareCards)
	for i, card := range unknown {
		member := takers[i%len(takers)]
		t.lift(card)
		t.insert(member, card, t.Len(member))
	}
}

// layOut lists every card by position: the piles, then the grids, and then any that no space holds.
func (v *Redactor) layOut() {
	t := &v.table
	v.order = v.order[:0]
	for pile := range Pile(len(t.piles)) {
		v.order = append(v.order, t.cards(pile)...)
	}
	for grid := range Grid(len(t.grids)) {
		t.selected = t.Select(t.selected[:0], grid, OccupiedSpaces)
		for _, space := range t.selected {
			if card, isCard := t.At(space).Card(); isCard {
				v.order = append(v.order, card)
			}
		}
	}
	held := len(v.order)
	if held == len(t.places) {
		return
	}
	for card, place := range t.places {
		if space, onGrid := place.Space(); onGrid && t.At(space) != CardOccupant(Card(card)) {
			v.order = append(v.order, Card(card))
		}
	}
	slices.SortFunc(v.order[held:], v.compareCards)
}

// sortUnknownFaces makes labels that lay out each class in the order of its faces. It numbers the
// classes by position.
func (v *Redactor) sortUnknownFaces() {
	t := &v.table
	v.layOut()
	v.labels = IdentityLabels(v.labels, len(t.places))
	classes := t.knowledge.classes
	count := v.numberClasses()
	// Each class has a list of its slots, in order: it starts at first, and goes on by next.
	first := append(v.first[:0], make([]Card, count+1)...)
	next := slices.Grow(v.copies[:0], len(classes))[:len(classes)]
	for _, slot := range slices.Backward(v.order) {
		next[slot], first[classes[slot]] = first[classes[slot]], slot
	}
	for _, card := range v.byFace {
		if class := classes[card]; class != known {
			slot := first[class]
			v.labels[slot], first[class] = card, next[slot]
		}
	}
	v.first, v.copies = first, next
	t.knowledge.lastClass, t.knowledge.stepClass = count, count
}

func (v *Redactor) applyLabels() {
	v.table.Relabel(v.labels)
	v.cardFor = append(v.cardFor[:0], v.labels...)
	for i, card := range v.order {
		v.order[i] = v.labels[card]
	}
}

// numberClasses numbers the classes from 1, in the order of their first cards, and counts them.
func (v *Redactor) numberClasses() (count int32) {
	classes, numbers := v.table.knowledge.classes, map[int32]int32{}
	last, number := int32(known), int32(known)
	for _, card := range v.order {
		class := classes[card]
		if class == known {
			continue
		}
		if class != last {
			if numbers[class] == known {
				count++
				numbers[class] = count
			}
			last, number = class, numbers[class]
		}
		classes[card] = number
	}
	return count
}

// sortMarks lists the marks on unknown cards last, by position, since the order in which they were
// written would tell where those cards had been.
func (v *Redactor) sortMarks() {
	t := &v.table
	if len(t.marks.entries) == 0 && len(t.marks.buckets) == 0 {
		return
	}
	for position, card := range v.order {
		v.labels[card] = Card(position)
	}
	rank := func(m Marking) int {
		if m.On.Kind != KindCard || t.Knows(v.seat, Card(m.On.ID())) {
			return -1
		}
		return int(v.labels[m.On.ID()])*len(t.Layout.Marks) + int(m.Mark)
	}
	if slices.ContainsFunc(t.marks.entries, func(m Marking) bool { return rank(m) >= 0 }) {
		slices.SortStableFunc(t.marks.entries, func(a, b Marking) int { return cmp.Compare(rank(a), rank(b)) })
	}
	t.marks.reindex()
}

// GuessHidden fills in a view with the marks and tokens that its seat cannot see, from a table
// that the seat has only imagined.
func (t *Table) GuessHidden(seat int, imagined *Table) {
	exists := func(value Value) bool { return value.Kind != KindPile || value.ID() < len(t.piles) }
	listener := t.Listener
	t.Listener = nil
	for marking := range imagined.Markings {
		if !exists(marking.On) || !exists(marking.Value) {
			continue
		}
		_, seen := t.SeenMark(seat, marking.Mark, marking.On)
		unmarked := t.MarkOn(marking.Mark, marking.On) == t.Layout.Marks[marking.Mark].Default
		if !seen || unmarked && !t.seesThing(seat, marking.Value) {
			t.SetMark(marking.Mark, marking.On, marking.Value)
		}
	}
	for token, on := range imagined.tokens {
		if t.tokens[token].Kind == None && !t.seesThing(seat, on) {
			t.tokens[token] = on
		}
	}
	t.Listener = listener
}
