package table

import (
	"cmp"
	"slices"
)

// View is all that one watched seat knows of a table, and no more: tables that the seat cannot
// tell apart give equal views. Whole tables are dealt from it; see [View.Mix].
//
// A view is itself a table, in a canonical order. Each of its unknown cards stands for a slot:
// the position where it lies, which any card of its class could fill.
type View struct {
	seat    int
	table   Table
	classes [][]Card // the slots of each class, whose number is its index plus 1
	guessed []Counter
	// loose is true of a card that keeps its marks and tokens wherever it is dealt. Those of any
	// other stay with the slot.
	loose []bool

	dealt   []Card // by slot
	slots   []Card // by card dealt
	settled []bool // by slot
	bearers []Card // scratch for handing over marks
}

// See makes v the view of a table from a watched seat.
func (v *View) See(from *Table, seat int) {
	t := &v.table
	v.seat, t.Layout = seat, from.Layout
	t.CopyFrom(from)
	t.Reseed(0)
	t.Watch(Only(seat))
	copy(t.classesOf(seat), from.classesOf(seat))
	t.metrics = t.metrics[:0]
	t.EndStep()
	v.forgetCounters()
	v.tellBacksApart()
	v.forgetMarks(true)
	order := t.faceOrder()
	v.sortHands(order)
	v.renumber(order)
}

// Complete reports whether the seat knows every card and counter.
func (v *View) Complete() bool { return len(v.classes) == 0 && len(v.guessed) == 0 }

func (t *Table) knowsCount(seat int, counter Counter) bool {
	spec := &t.Layout.Counters[counter]
	return spec.OpenChanges || spec.Visible.To(seat, spec.Owner)
}

func (v *View) forgetCounters() {
	t := &v.table
	v.guessed = v.guessed[:0]
	for counter := range Counter(len(t.counters)) {
		if !t.knowsCount(v.seat, counter) {
			t.counters[counter] = t.Layout.Counters[counter].Start
			v.guessed = append(v.guessed, counter)
		}
	}
}

// backField names the field of a card that everyone can see at all times.
const backField = "card_back"

// tellBacksApart splits each class by the backs of its cards.
func (v *View) tellBacksApart() {
	t := &v.table
	field := slices.Index(t.Layout.Fields, backField)
	if field < 0 {
		return
	}
	type kind struct {
		class int32
		back  Value
	}
	classes, numbers := t.classesOf(v.seat), map[kind]int32{}
	for card, class := range classes {
		if key := (kind{class, t.Field(Card(card), field)}); class != known {
			numbers[key] = cmp.Or(numbers[key], int32(len(numbers)+1))
			classes[card] = numbers[key]
		}
	}
}

// sortHands orders each jumbled pile: known cards by face, then the others by class.
func (v *View) sortHands(byFace func(a, b Card) int) {
	t := &v.table
	classes, ranks := t.classesOf(v.seat), v.rankClasses()
	order := func(a, b Card) int {
		if classes[a] != known || classes[b] != known {
			return cmp.Or(cmp.Compare(ranks[classes[a]], ranks[classes[b]]), cmp.Compare(classes[a], classes[b]))
		}
		return byFace(a, b)
	}
	for pile := range Pile(len(t.piles)) {
		if t.Jumbled(v.seat, pile) {
			slices.SortFunc(t.Cards(pile), order)
		}
	}
}

// rankClasses orders the classes by what the seat knows of each, its faces and where it lies,
// since their numbers depend on the order of hidden hands. Known cards rank 0. Classes of equal
// rank are interchangeable.
func (v *View) rankClasses() map[int32]Digest {
	t, ranks := &v.table, map[int32]Digest{}
	for card, class := range t.classesOf(v.seat) {
		if class != known {
			var face, spot Digest
			face.Add(uint64(t.Layout.CardFaces[card]))
			spot.Add(^t.spot(Card(card)))
			ranks[class] += face<<1 + spot<<1
		}
	}
	for class := range ranks {
		ranks[class] |= 1
	}
	return ranks
}

// spot names a card's place, with its position if the place keeps an order.
func (t *Table) spot(card Card) uint64 {
	spot := uint64(uint32(t.places[card])) << 32
	if pile, inPile := t.places[card].Pile(); inPile && t.Spec(pile).Shape.Ordered() {
		spot |= uint64(t.Position(pile, card))
	}
	return spot
}

// laidOut yields every card by position: the piles in order, and then the grids.
func (t *Table) laidOut(yield func(Card) bool) {
	for pile := range Pile(len(t.piles)) {
		for _, card := range t.Cards(pile) {
			if !yield(card) {
				return
			}
		}
	}
	for _, w := range t.grids {
		for _, occupant := range t.cells[w.start:][:w.width*w.height] {
			if card, isCard := occupant.Card(); isCard && !yield(card) {
				return
			}
		}
	}
}

// renumber gives out the cards again by position alone. Each known card becomes the first unused
// copy of its face; then each class, in order of its first position, lays out its faces in order.
func (v *View) renumber(byFace func(a, b Card) int) {
	t := &v.table
	classes, faces := t.classesOf(v.seat), t.Layout.CardFaces
	copies := make([][]Card, len(t.Layout.Faces))
	for card, face := range faces {
		copies[face] = append(copies[face], Card(card))
	}
	v.dealt = slices.Grow(v.dealt[:0], len(faces))[:len(faces)]
	give := func(card Card, face int32) { v.dealt[card], copies[face] = copies[face][0], copies[face][1:] }

	v.classes = v.classes[:0]
	indexes := map[int32]int{}
	for card := range t.laidOut {
		if classes[card] == known {
			give(card, faces[card])
			continue
		}
		index, met := indexes[classes[card]]
		if !met {
			index = len(v.classes)
			indexes[classes[card]], v.classes = index, append(v.classes, nil)
		}
		v.classes[index] = append(v.classes[index], card)
	}
	clear(classes)
	wasLoose := slices.Clone(v.loose)
	clear(v.loose)
	v.bearers = append(v.bearers[:0], v.dealt...)
	for index, class := range v.classes {
		for i, source := range slices.SortedFunc(slices.Values(class), byFace) {
			card := class[i]
			give(card, faces[source])
			class[i] = v.dealt[card]
			classes[class[i]] = int32(index + 1)
			if v.loose[class[i]] = wasLoose[card]; wasLoose[card] {
				card = source
			}
			v.bearers[card] = class[i]
		}
	}
	t.knowledge.lastClass = int32(len(v.classes))
	t.substitute(v.dealt)
	t.handOverMarks(v.bearers)
}

// substitute puts by[card] in the position of each card.
func (t *Table) substitute(by []Card) {
	for pile := range Pile(len(t.piles)) {
		cards := t.Cards(pile)
		for i, card := range cards {
			cards[i], t.places[by[card]] = by[card], InPile(pile)
		}
	}
	for grid, w := range t.grids {
		cells := t.cells[w.start:][:w.width*w.height]
		for i, occupant := range cells {
			if card, isCard := occupant.Card(); isCard {
				cells[i] = CardOccupant(by[card])
				t.places[by[card]] = OnSpace(SpaceAt(Grid(grid), w.left+i%w.width, w.bottom+i/w.width))
			}
		}
	}
}
