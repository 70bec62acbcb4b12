package table

import (
	"math/bits"
	"slices"
)

// knowledge tracks what the watched seats know. To a seat, each card is either known or one of
// a class of cards that the seat cannot tell apart: it knows which faces a class holds, but not
// which lies where. Every card starts known, since the sheets are no secret; shuffles and unseen
// moves merge classes. A seat may forget what a perfect memory would keep, but never learns what
// it could not have seen. No rule can read this, so unwatched play is the same game, and faster.
type knowledge struct {
	watched   Seats
	classes   []int32 // one run of cards for each watched seat
	lastClass int32
	// blind holds the seats that have seen a mark or token put on a card that they did not know.
	blind Seats
	// raised holds the cards shown out of hands since [Table.LowerCards], which are seen together.
	raised []Card
	// spread holds the piles shown whole since [Table.EndShowings].
	spread []showing
}

type showing struct {
	pile     Pile
	audience Seats
}

const known = 0

func (k *knowledge) copyFrom(from *knowledge) {
	k.watched, k.lastClass, k.blind = from.watched, from.lastClass, from.blind
	k.raised, k.spread = append(k.raised[:0], from.raised...), append(k.spread[:0], from.spread...)
	k.classes = append(k.classes[:0], from.classes...)
}

// Watch starts to track what these seats know, from a table at which nothing is yet hidden.
// Watching no seats stops the tracking at any time.
func (t *Table) Watch(seats Seats) {
	size := seats.Count() * len(t.places)
	t.knowledge.watched, t.knowledge.lastClass, t.knowledge.blind = seats, known, 0
	t.knowledge.classes = slices.Grow(t.knowledge.classes[:0], size)[:size]
	clear(t.knowledge.classes)
}

// Watched reports whether any seat's knowledge is tracked.
func (t *Table) Watched() bool { return t.knowledge.watched != 0 }

// Knows reports whether a seat knows a card's face. A seat that is not watched knows only the
// cards in plain sight.
func (t *Table) Knows(seat int, card Card) bool {
	if seat == Omniscient {
		return true
	}
	if t.knowledge.watched.Has(seat) {
		return t.classesOf(seat)[card] == known
	}
	return t.VisibleTo(seat, t.places[card])
}

// VisibleTo reports whether a seat sees whatever lies in a place.
func (t *Table) VisibleTo(seat int, place Place) bool {
	if space, onGrid := place.Space(); onGrid {
		spec := &t.Layout.Grids[space.Grid()]
		return spec.Visible.To(seat, spec.Owner)
	}
	return t.Spec(Pile(place)).Visible.To(seat, t.OwnerOf(Pile(place)))
}

// Show lets an audience see a card where it lies.
func (t *Table) Show(card Card, audience Seats) {
	for seat := range (t.knowledge.watched & audience).All {
		if pile, untraceable := t.untraceable(card); untraceable && t.Jumbled(seat, pile) && !t.mistakeForTwin(seat, pile, card) {
			t.mergeIfAmbiguous(seat, pile, card)
		}
		t.learn(seat, card)
	}
	if t.Watched() && !slices.Contains(t.knowledge.raised, card) {
		t.knowledge.raised = append(t.knowledge.raised, card)
	}
	if t.Listener != nil {
		t.Listener(Event{Kind: Shown, Subject: HandleValue(KindCard, card), Audience: audience})
	}
}

// EndShowings puts away all that was shown, as each step does. What was learned is remembered.
func (t *Table) EndShowings() {
	t.LowerCards()
	t.knowledge.spread = t.knowledge.spread[:0]
}

// FanOut readies a pile for a seat to pick any of its cards. If the seat cannot see them now, having
// once seen them is no help: it knows what the pile holds, but not which card is which.
func (t *Table) FanOut(seat int, pile Pile) {
	k := &t.knowledge
	if !k.watched.Has(seat) || !t.Jumbled(seat, pile) ||
		slices.ContainsFunc(k.spread, func(s showing) bool { return s.pile == pile && s.audience.Has(seat) }) {
		return
	}
	if slices.ContainsFunc(t.Cards(pile), func(card Card) bool { return t.Knows(seat, card) && !slices.Contains(k.raised, card) }) {
		t.blur(seat, pile)
	}
}

// LowerCards ends the showing of single cards, as each move of a card does. From now on, onlookers
// cannot tell a card that was shown out of a hand from an identical one beside it.
func (t *Table) LowerCards() { t.knowledge.raised = t.knowledge.raised[:0] }

// ShowPile lets an audience see all of a pile.
func (t *Table) ShowPile(pile Pile, audience Seats) {
	for seat := range (t.knowledge.watched & audience).All {
		t.learnPile(seat, pile)
	}
	if shown := (showing{pile, audience}); t.Watched() && !slices.Contains(t.knowledge.spread, shown) {
		t.knowledge.spread = append(t.knowledge.spread, shown)
	}
	if t.Listener != nil {
		t.Listener(Event{Kind: Shown, Subject: HandleValue(KindPile, pile), Audience: audience})
	}
}

// All yields the seats of the set in order.
func (s Seats) All(yield func(seat int) bool) {
	for ; s != 0 && yield(bits.TrailingZeros64(uint64(s))); s &= s - 1 {
	}
}

func (t *Table) classesOf(seat int) []int32 {
	start := (t.knowledge.watched & AllSeats(seat)).Count() * len(t.places)
	return t.knowledge.classes[start : start+len(t.places)]
}

func (t *Table) learn(seat int, card Card) {
	classes := t.classesOf(seat)
	if classes[card] == known {
		return
	}
	classes[card] = known
	if t.Listener != nil {
		t.Listener(Event{Kind: Learned, Subject: HandleValue(KindCard, card), Seat: seat})
	}
}

func (t *Table) learnPile(seat int, pile Pile) {
	if !t.Spec(pile).Shape.Ordered() {
		t.mergeIfAnyAmbiguous(seat, pile)
	}
	for _, card := range t.Cards(pile) {
		t.learn(seat, card)
	}
}

func (t *Table) seeIfVisible(pile Pile) {
	for seat := range t.knowledge.watched.All {
		if t.VisibleTo(seat, InPile(pile)) {
			t.learnPile(seat, pile)
		}
	}
}

func (t *Table) seeIfVisibleCard(card Card) {
	for seat := range t.knowledge.watched.All {
		if t.VisibleTo(seat, t.places[card]) {
			t.learn(seat, card)
		}
	}
}

// untraceable reports whether someone who cannot see a card's pile cannot tell which of its
// cards this one is.
func (t *Table) untraceable(card Card) (Pile, bool) {
	pile, inPile := t.places[card].Pile()
	if !inPile {
		return NoPile, false
	}
	cards, shape := t.Cards(pile), t.Spec(pile).Shape
	return pile, !shape.Ordered() || shape == Stack && card != cards[0] && card != cards[len(cards)-1]
}

// loseTrack takes from each seat what it can no longer be sure of once a card leaves its place.
func (t *Table) loseTrack(card Card, to Place) {
	if !t.Watched() {
		return
	}
	t.LowerCards()
	pile, untraceable := t.untraceable(card)
	if !untraceable {
		return
	}
	for seat := range t.knowledge.watched.All {
		switch {
		case t.VisibleTo(seat, InPile(pile)):
		case !t.VisibleTo(seat, to) || t.Spec(pile).Shape == Stack:
			t.blur(seat, pile)
		case !t.mistakeForTwin(seat, pile, card):
			t.mergeIfAmbiguous(seat, pile, card)
		}
	}
}

// loseTrackOfAll is loseTrack for a whole pile. A hand passed on whole keeps its known cards.
func (t *Table) loseTrackOfAll(from, to Pile) {
	if t.Spec(from).Shape.Ordered() {
		return
	}
	for seat := range t.knowledge.watched.All {
		switch {
		case t.VisibleTo(seat, InPile(from)):
		case t.VisibleTo(seat, InPile(to)):
			t.mergeIfAnyAmbiguous(seat, from)
		case t.Spec(to).Shape.Ordered():
			t.blur(seat, from)
		}
	}
}

// loseTrackInside takes from each seat the order of a stack that it cannot see, if cards have
// just been slipped in at an index between its ends.
func (t *Table) loseTrackInside(pile Pile, index, count int) {
	if index == 0 || index+count == t.Len(pile) || t.Spec(pile).Shape != Stack {
		return
	}
	for seat := range t.knowledge.watched.All {
		if !t.VisibleTo(seat, InPile(pile)) {
			t.blur(seat, pile)
		}
	}
}

// noteBlind notes the seats that do not know a card which a mark or token is about to involve.
func (t *Table) noteBlind(value Value) {
	for seat := range t.knowledge.watched.All {
		if value.Kind == KindCard && !t.Knows(seat, Card(value.ID())) {
			t.knowledge.blind |= Only(seat)
		}
	}
}

func (t *Table) forgetOrder(pile Pile) {
	t.LowerCards()
	for seat := range t.knowledge.watched.All {
		t.blur(seat, pile)
	}
}

// mistakeForTwin handles a card that is seen to come out of a pile in which the seat knows of an
// identical one: the seat must assume that it is the known one.
func (t *Table) mistakeForTwin(seat int, pile Pile, card Card) bool {
	classes, faces := t.classesOf(seat), t.Layout.CardFaces
	if classes[card] == known {
		return true
	}
	for _, twin := range t.Cards(pile) {
		if classes[twin] == known && faces[twin] == faces[card] && !slices.Contains(t.knowledge.raised, twin) {
			classes[twin], classes[card] = classes[card], known
			return true
		}
	}
	return false
}

// mergeIfAmbiguous merges a pile's classes if a card's face does not tell which it came from.
func (t *Table) mergeIfAmbiguous(seat int, pile Pile, card Card) {
	classes, faces := t.classesOf(seat), t.Layout.CardFaces
	if classes[card] == known {
		return
	}
	for _, other := range t.Cards(pile) {
		class := classes[other]
		if class == known || class == classes[card] {
			continue
		}
		for twin, face := range faces {
			if face == faces[card] && classes[twin] == class {
				t.mergeUnknown(seat, pile)
				return
			}
		}
	}
}

func (t *Table) mergeIfAnyAmbiguous(seat int, pile Pile) {
	for _, card := range t.Cards(pile) {
		t.mergeIfAmbiguous(seat, pile, card)
	}
}

// mergeUnknown joins the classes of a pile's unknown cards, and returns the class or known.
func (t *Table) mergeUnknown(seat int, pile Pile) int32 {
	classes, merged := t.classesOf(seat), int32(known)
	for _, card := range t.Cards(pile) {
		switch class := classes[card]; {
		case class == known || class == merged:
		case merged == known:
			merged = class
		default:
			for other := range classes {
				if classes[other] == class {
					classes[other] = merged
				}
			}
		}
	}
	return merged
}

// blur makes all of a pile's cards one class, unless they are known and identical.
func (t *Table) blur(seat int, pile Pile) {
	cards, faces := t.Cards(pile), t.Layout.CardFaces
	class := t.mergeUnknown(seat, pile)
	if class == known {
		if !slices.ContainsFunc(cards, func(card Card) bool { return faces[card] != faces[cards[0]] }) {
			return
		}
		t.knowledge.lastClass++
		class = t.knowledge.lastClass
	}
	classes := t.classesOf(seat)
	for _, card := range cards {
		classes[card] = class
	}
}
