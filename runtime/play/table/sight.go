package table

import (
	"cmp"
	"math"
	"slices"
)

// This file answers what a seat may know. Whatever serves a seat reads the table through these
// methods alone. Each takes Omniscient for a seat too. A seat that is not watched knows only the
// cards in plain sight, and is not kept from what is done in secret.

// Somewhere is the place, in an event, that a seat did not see a card come from or go to.
const Somewhere Place = math.MaxInt32

// VisibleTo reports whether a seat sees whatever lies in a place.
func (t *Table) VisibleTo(seat int, place Place) bool {
	if pile, inPile := place.Pile(); inPile && place != Somewhere {
		return seat == Omniscient || t.seesInto(seat, pile)
	}
	return seat == Omniscient || t.seers(place).Has(seat)
}

// seesInto is [Table.VisibleTo] for a pile and a real seat, and is small enough to be inlined.
func (t *Table) seesInto(seat int, pile Pile) bool {
	return t.Spec(pile).Visible.To(seat, t.OwnerOf(pile))
}

// seers returns the seats that see whatever lies in a place.
func (t *Table) seers(place Place) Seats {
	if space, onGrid := place.Space(); onGrid {
		spec := &t.Layout.Grids[space.Grid()]
		return spec.Visible.Audience(spec.Owner)
	}
	if place == Somewhere {
		return 0
	}
	return t.Spec(Pile(place)).Visible.Audience(t.OwnerOf(Pile(place)))
}

// Audience returns the seats that see a component with this owner.
func (v Visibility) Audience(owner int) Seats {
	var owners Seats
	if owner != NoSeat {
		owners = Only(owner)
	}
	return [...]Seats{Everyone: everySeat, Owner: owners, Others: ^owners, Nobody: 0}[v]
}

// HidesOrder reports whether a pile is a hand or a bag that a seat cannot see.
func (t *Table) HidesOrder(seat int, pile Pile) bool {
	return !t.Spec(pile).Shape.Ordered() && !t.VisibleTo(seat, InPile(pile))
}

// orderHidden reports whether a seat cannot tell one position of a pile from another.
func (t *Table) orderHidden(seat int, pile Pile) bool {
	return !t.VisibleTo(seat, InPile(pile)) && (!t.Spec(pile).Shape.Ordered() || t.uncounted(seat, pile))
}

// Knows reports whether a seat knows a card's face. Of a card in another's hand, that means
// knowing that the hand holds it: see [Table.Recognises].
func (t *Table) Knows(seat int, card Card) bool {
	if seat == Omniscient {
		return true
	}
	if t.Watches(seat) {
		return t.classesOf(seat)[card] == known
	}
	return t.VisibleTo(seat, t.places[card])
}

// Unknown is [Table.Knows] for every card at once: it holds 0 for each card that a watched seat
// knows, and more for any other. The slice is the table's own, and is good until the next change.
func (t *Table) Unknown(seat int) []int32 { return t.classesOf(seat) }

// Recognises reports whether a seat knows a card when it is singled out, as by another's choice,
// a mark or a remark. Knowing that a hand holds a card does not tell which of its cards that is.
func (t *Table) Recognises(seat int, card Card) bool {
	if !t.Knows(seat, card) {
		return false
	}
	pile, inPile := t.places[card].Pile()
	return !inPile || !t.orderHidden(seat, pile) || t.cardShownTo(seat, card) || t.knownAlike(seat, pile)
}

// knownAlike reports whether a seat knows that all of a pile's cards are identical.
func (t *Table) knownAlike(seat int, pile Pile) bool {
	cards := t.cards(pile)
	unknown := func(card Card) bool { return !t.Knows(seat, card) }
	return !t.uncounted(seat, pile) && t.identical(cards) && !slices.ContainsFunc(cards, unknown)
}

// RecognisesOption is [Table.Recognises] for a card that the seat itself may choose. The pick is
// blind unless the seat recognises the card, or has been shown its pile in this step.
func (t *Table) RecognisesOption(seat int, card Card) bool {
	pile, inPile := t.places[card].Pile()
	if inPile && t.Knows(seat, card) && seat != Omniscient && shownTo(t.knowledge.shownPiles, seat, int32(pile)) {
		return true
	}
	return t.Recognises(seat, card)
}

// SeesBack reports whether a seat can point to a card, and so see the marks and tokens on it. It
// can if the card lies in a row or on a space, or alone, or if the seat recognises it.
func (t *Table) SeesBack(seat int, card Card) bool {
	if t.Recognises(seat, card) {
		return true
	}
	pile, inPile := t.places[card].Pile()
	if !inPile {
		return !t.knowledge.uncountedGrids.Has(seat)
	}
	shape := t.Spec(pile).Shape
	return !t.uncounted(seat, pile) && (shape == Row || shape == Stack && t.Len(pile) == 1)
}

// SeenLen returns the number of cards in a pile, unless secret moves have hidden it from a seat.
func (t *Table) SeenLen(seat int, pile Pile) (length int, seen bool) {
	if seat != Omniscient && t.uncounted(seat, pile) {
		return 0, false
	}
	return t.Len(pile), true
}

// SeenCards appends a pile's cards as a seat sees them lie. If the seat cannot follow the pile's
// order, the cards that it knows come first, by face. If it does not know the pile's size, the
// others are left out.
func (t *Table) SeenCards(into []Card, seat int, pile Pile) []Card {
	if !t.orderHidden(seat, pile) {
		return append(into, t.cards(pile)...)
	}
	first := len(into)
	for _, card := range t.cards(pile) {
		if t.Knows(seat, card) {
			into = append(into, card)
		}
	}
	faces := t.Layout.CardFaces
	slices.SortFunc(into[first:], func(a, b Card) int { return cmp.Compare(faces[a], faces[b]) })
	if t.uncounted(seat, pile) {
		return into
	}
	for _, card := range t.cards(pile) {
		if !t.Knows(seat, card) {
			into = append(into, card)
		}
	}
	return into
}

// KnownContents appends, in order, the faces that a seat knows a pile to hold, even where it
// does not know which card is which. It reports whether they are all that the pile holds.
func (t *Table) KnownContents(into []int32, seat int, pile Pile) (faces []int32, complete bool) {
	_, counted := t.SeenLen(seat, pile)
	first := len(into)
	switch {
	case seat != Omniscient && t.Watches(seat):
		into = t.appendTrackedFaces(into, seat, pile, counted)
	case t.VisibleTo(seat, InPile(pile)):
		for _, card := range t.cards(pile) {
			into = append(into, t.Layout.CardFaces[card])
		}
	}
	slices.Sort(into[first:])
	return into, counted && len(into)-first == t.Len(pile)
}

// appendTrackedFaces appends the faces of a pile's cards that a watched seat knows, or whose whole class lies there.
func (t *Table) appendTrackedFaces(into []int32, seat int, pile Pile, counted bool) []int32 {
	classes, lastClass, whole := t.classesOf(seat), int32(known), false
	for _, card := range t.cards(pile) {
		class := classes[card]
		if class != known && class != lastClass {
			lastClass, whole = class, counted && t.liesWhollyIn(seat, class, pile)
		}
		if class == known || whole {
			into = append(into, t.Layout.CardFaces[card])
		}
	}
	return into
}

// Indistinguishable appends the cards that a seat cannot tell from an unknown card, that one included.
func (t *Table) Indistinguishable(into []Card, seat int, card Card) []Card {
	for other := range Card(len(t.places)) {
		if !t.Knows(seat, other) && (!t.Watches(seat) || t.classesOf(seat)[other] == t.classesOf(seat)[card]) {
			into = append(into, other)
		}
	}
	return into
}

// SeenAt returns what a seat sees on a space.
func (t *Table) SeenAt(seat int, space Space) Occupant {
	occupant := t.At(space)
	if card, isCard := occupant.Card(); isCard {
		if t.SeesBack(seat, card) {
			return occupant
		}
		occupant = Vacant
	}
	if len(t.knowledge.oldValues) == 0 {
		return occupant
	}
	if piece := t.seenValue(seat, noMark, HandleValue(KindSpace, space), pieceValue(occupant)); piece.Kind == KindSeat {
		return SeatOccupant(piece.ID())
	}
	return Vacant
}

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

// pieceValue returns the seat whose piece an occupant is, or the zero Value.
func pieceValue(occupant Occupant) Value {
	if seat, isPiece := occupant.Seat(); isPiece {
		return HandleValue(KindSeat, seat)
	}
	return Value{}
}

// SeenCount returns a counter's value, if a seat sees it or has seen every change.
func (t *Table) SeenCount(seat int, counter Counter) (count float64, seen bool) {
	spec := &t.Layout.Counters[counter]
	if seat != Omniscient && !spec.OpenChanges && !spec.Visible.To(seat, spec.Owner) {
		return 0, false
	}
	if len(t.knowledge.oldValues) == 0 {
		return t.counters[counter], true
	}
	return t.seenValue(seat, noMark, HandleValue(KindCounter, counter), NumberValue(t.counters[counter])).Number, true
}

// SeenPoints returns a player's points as a seat sees them, without those gained in secret.
func (t *Table) SeenPoints(seat, player int) float64 {
	if len(t.knowledge.oldValues) == 0 {
		return t.points[player]
	}
	return t.seenValue(seat, noMark, HandleValue(KindSeat, player), NumberValue(t.points[player])).Number
}

// Hears reports whether a seat hears what the rules announce now. In a secret block it does so only once
// it has made a choice or seen a roll, and has missed none.
func (t *Table) Hears(seat int) bool { return seat == Omniscient || !t.missWrites().Has(seat) }

// SeenToken returns what a seat sees a token stand on, or the zero Value.
func (t *Table) SeenToken(seat int, token Token) Value {
	on := t.seenValue(seat, noMark, HandleValue(KindToken, token), t.tokens[token])
	if !t.seesThing(seat, on) {
		return Value{}
	}
	return on
}

// seesThing reports whether a seat can point to something that bears a mark or a token.
func (t *Table) seesThing(seat int, thing Value) bool {
	if thing.Kind == KindPile {
		return t.SeesPile(seat, Pile(thing.ID()))
	}
	return thing.Kind != KindCard || t.SeesBack(seat, Card(thing.ID()))
}

// seesMark reports whether a mark on a thing is for a seat's eyes. A secret mark that nobody owns
// counts as belonging to the seat that it is on, or to the owner of the pile or grid where it is.
func (t *Table) seesMark(seat int, mark Mark, on Value) bool {
	spec := &t.Layout.Marks[mark]
	return seat == Omniscient || spec.Visible == Everyone || spec.Visible.To(seat, t.markOwner(spec, on))
}

func (t *Table) markOwner(spec *MarkSpec, on Value) int {
	if spec.Owner != NoSeat {
		return spec.Owner
	}
	switch on.Kind {
	case KindSeat:
		return on.ID()
	case KindPile:
		return t.OwnerOf(Pile(on.ID()))
	case KindSpace:
		return t.ownerOfPlace(OnSpace(Space(on.ID())))
	case KindCard:
		return t.ownerOfPlace(t.places[on.ID()])
	}
	return NoSeat
}

func (t *Table) ownerOfPlace(place Place) int {
	if space, onGrid := place.Space(); onGrid {
		return t.Layout.Grids[space.Grid()].Owner
	}
	return t.OwnerOf(Pile(place))
}

// SeenMark returns a mark's value on a thing, if a seat can see it.
func (t *Table) SeenMark(seat int, mark Mark, on Value) (value Value, seen bool) {
	if !t.seesMark(seat, mark, on) || !t.seesThing(seat, on) {
		return Value{}, false
	}
	return t.seenValue(seat, mark, on, t.MarkOn(mark, on)), true
}

// SeenMarkings yields every mark that a seat sees to differ from its default. Their order can
// depend on secrets, so sort them or sum them.
func (t *Table) SeenMarkings(seat int) func(yield func(Marking) bool) {
	return func(yield func(Marking) bool) {
		for i := range t.marks.entries {
			entry := &t.marks.entries[i]
			if len(t.knowledge.oldValues) > 0 {
				entry = &Marking{entry.Mark, entry.On, t.seenValue(seat, entry.Mark, entry.On, entry.Value)}
			}
			if entry.Value.Is(&t.Layout.Marks[entry.Mark].Default) {
				continue
			}
			if t.seesMark(seat, entry.Mark, entry.On) && t.seesThing(seat, entry.On) && !yield(*entry) {
				return
			}
		}
	}
}

// SeenEvent returns what a seat sees of an event, which must be the one that is being told.
func (t *Table) SeenEvent(seat int, event Event) (seenEvent Event, seen bool) {
	if seat != Omniscient && event.hidden.Has(seat) {
		return Event{}, false
	}
	switch event.Kind {
	case Learned:
		return event, seat == Omniscient || seat == event.Seat
	case Picked:
		return event, seat == Omniscient
	case Shuffled, Reversed:
		return event, t.SeesPile(seat, Pile(event.Subject.ID()))
	case Moved:
		return t.seenMove(seat, event), true
	case Marked, Changed, Occupied:
		event.Before = t.seenValue(seat, event.Mark, event.Subject, event.Before)
		return event, event.Before != event.Value && t.seesWrite(seat, event)
	}
	return event, true
}

func (t *Table) seenMove(seat int, move Event) Event {
	if !t.VisibleTo(seat, move.From) {
		move.Index = NoIndex
	}
	for _, place := range []*Place{&move.From, &move.To} {
		unsure := seat != Omniscient && t.movesHiddenAt(*place).Has(seat) && t.hasLookalike(seat, *place)
		if unsure || t.SeenPlace(seat, *place) == Somewhere {
			*place = Somewhere
		}
	}
	return move
}

func (t *Table) seesWrite(seat int, write Event) bool {
	if write.Kind == Marked {
		return t.seesMark(seat, write.Mark, write.Subject)
	}
	if write.Subject.Kind == KindCounter {
		_, seen := t.SeenCount(seat, Counter(write.Subject.ID()))
		return seen
	}
	return true
}

// EverSecret reports whether the game has had a secret block, in which anything may have been written.
func (t *Table) EverSecret() bool { return t.knowledge.everSecret }

// HidesAnything reports whether the table holds something that a seat does not know.
func (t *Table) HidesAnything(seat int) bool {
	for counter := range Counter(len(t.counters)) {
		if _, seen := t.SeenCount(seat, counter); !seen {
			return true
		}
	}
	for pile := range Pile(len(t.piles)) {
		if t.HidesOrder(seat, pile) && !t.identical(t.cards(pile)) {
			return true
		}
	}
	secretMark := func(spec MarkSpec) bool { return spec.Visible != Everyone }
	unknown := func(class int32) bool { return class != known }
	return !t.Watches(seat) || len(t.knowledge.oldValues) > 0 || len(t.knowledge.uncountedPiles) > 0 ||
		slices.ContainsFunc(t.Layout.Marks, secretMark) || slices.ContainsFunc(t.classesOf(seat), unknown)
}
