package table

import "slices"

// This file says what each move of a card does to the watched seats' knowledge.

// trackDeparture takes from each seat what it can no longer be sure of once a card leaves its place.
func (t *Table) trackDeparture(card Card, to Place) {
	t.noteCardRead(card)
	t.putAwayShownCards()
	from := t.places[card]
	t.knowledge.moveFrom, t.knowledge.moveTo = from, to
	pile, inPile := from.Pile()
	for seat := range t.knowledge.watched.All {
		switch {
		case t.VisibleTo(seat, from):
		case t.movesHiddenAt(from).Has(seat):
			t.blurFamily(seat, from)
		case !inPile:
		case t.orderHidden(seat, pile):
			t.trackUnorderedDeparture(seat, card, pile, to)
		case t.positionsHidden().Has(seat):
			t.blur(seat, t.cards(pile))
		case t.Spec(pile).Shape == Stack:
			t.trackStackDeparture(seat, card, pile)
		}
	}
	if k := &t.knowledge; inPile && t.Spec(pile).Shape == Hand {
		k.arrivals = slices.DeleteFunc(k.arrivals, func(other Card) bool { return other == card })
	}
}

// trackUnorderedDeparture handles a card that leaves a pile whose order a seat cannot follow.
// Cards that have just arrived lie apart, so a seat still knows the card that it passed to its
// left after that neighbour has passed one on in turn.
func (t *Table) trackUnorderedDeparture(seat int, card Card, pile Pile, to Place) {
	among, arrivals := t.cards(pile), t.knowledge.arrivals
	if len(arrivals) > 0 && t.Spec(pile).Shape == Hand && !t.positionsHidden().Has(seat) {
		if slices.Contains(arrivals, card) {
			return
		}
		t.cardBuffer = append(t.cardBuffer[:0], among...)
		for _, arrival := range arrivals {
			if t.places[arrival] == InPile(pile) {
				t.cardBuffer = slices.DeleteFunc(t.cardBuffer, func(other Card) bool { return other == arrival })
			}
		}
		among = t.cardBuffer
	}
	if t.VisibleTo(seat, to) {
		t.identify(seat, card, among)
	} else {
		t.blur(seat, among)
	}
}

// trackStackDeparture handles a card that leaves a stack which a seat cannot see. The seat follows
// the two ends and the cards that it knows, but cannot tell from how deep any other card came.
func (t *Table) trackStackDeparture(seat int, card Card, pile Pile) {
	cards, classes := t.cards(pile), t.classesOf(seat)
	if classes[card] == known || card == cards[0] || card == cards[len(cards)-1] {
		return
	}
	for classes[cards[0]] == known {
		cards = cards[1:]
	}
	for classes[cards[len(cards)-1]] == known {
		cards = cards[:len(cards)-1]
	}
	t.blur(seat, cards)
}

// trackWholeDeparture is trackDeparture for all of a pile. A hand that is passed on whole keeps
// its known cards.
func (t *Table) trackWholeDeparture(from, to Pile) {
	t.putAwayShownCards()
	t.mixArrivalsIn(from)
	t.knowledge.moveFrom, t.knowledge.moveTo = InPile(from), InPile(to)
	for seat := range t.knowledge.watched.All {
		switch {
		case t.VisibleTo(seat, InPile(from)):
		case t.movesHiddenAt(InPile(from)).Has(seat):
			t.blurFamily(seat, InPile(from))
		case !t.orderHidden(seat, from):
		case t.VisibleTo(seat, InPile(to)):
			t.mergeIfAnyAmbiguous(seat, t.cards(from))
		case t.Spec(to).Shape.Ordered():
			t.blur(seat, t.cards(from))
		}
	}
}

// trackArrival updates each seat's knowledge for cards that have just come from one place to another.
func (t *Table) trackArrival(cards []Card, from, to Place) {
	k := &t.knowledge
	pile, inPile := to.Pile()
	ordered := inPile && t.Spec(pile).Shape.Ordered()
	if inPile && t.Spec(pile).Shape == Hand && t.Spec(pile).Visible != Everyone && len(k.arrivals) < mostArrivals {
		k.arrivals = append(k.arrivals, cards...)
	}
	// To put a lone card back reorders nothing, so it could as well have gone elsewhere.
	if from != to || !inPile || t.Len(pile) > 1 {
		t.noteSecretMove(from, -len(cards))
	}
	t.noteSecretMove(to, len(cards))
	if t.HasUnseenPiles() {
		t.noticePlace(^t.movesHiddenAt(from), from)
		t.noticePlace(^t.movesHiddenAt(to), to)
	}
	for seat := range k.watched.All {
		switch {
		case t.VisibleTo(seat, to):
			for _, card := range cards {
				t.learn(seat, card)
			}
		case t.movesHiddenAt(to).Has(seat):
			t.blurFamily(seat, to)
		case ordered && t.positionsHidden().Has(seat):
			t.blur(seat, t.cards(pile))
		}
	}
}

// mostArrivals bounds the cards that lie apart, so that dealing a long deck takes linear time.
const mostArrivals = 128

func (t *Table) mixArrivals() { t.knowledge.arrivals = t.knowledge.arrivals[:0] }

func (t *Table) mixArrivalsIn(pile Pile) {
	if len(t.knowledge.arrivals) == 0 || t.Spec(pile).Shape != Hand {
		return
	}
	inPile := func(card Card) bool { return t.places[card] == InPile(pile) }
	t.knowledge.arrivals = slices.DeleteFunc(t.knowledge.arrivals, inPile)
}

// trackShuffle takes a pile's order from every seat.
func (t *Table) trackShuffle(pile Pile) {
	t.putAwayShownCards()
	t.mixArrivals()
	t.knowledge.moveTo = Somewhere
	if !t.Spec(pile).Shape.Ordered() {
		return
	}
	for seat := range t.knowledge.watched.All {
		t.blur(seat, t.cards(pile))
	}
}

// ChoseInStack tells the table that a seat chose among some cards of one stack. Those who cannot
// see the stack cannot tell which it was.
func (t *Table) ChoseInStack(chooser int, pile Pile, among []Card) {
	for seat := range (t.knowledge.watched &^ Only(chooser)).All {
		if !t.VisibleTo(seat, InPile(pile)) {
			t.blur(seat, among)
		}
	}
}
