package table

import "slices"

// knowledge tracks what the watched seats know. To a seat, each card is either known or one of
// a class of cards that the seat cannot tell apart: it knows which faces a class holds, but not
// which lies where. Every card starts known, since the sheets are no secret, and shuffles and
// unseen moves merge classes.
//
// This is what a seat knows from the moves alone, without reasoning about the rules. No rule can
// read it, so unwatched play is the same game, and faster.
type knowledge struct {
	watched Seats
	// classes has one run of cards for each watched seat.
	classes   []int32
	lastClass int32
	// stepClass is what lastClass was when the step began.
	stepClass int32
	// shownCards were shown since any card last moved, and shownPiles since the step began.
	shownCards, shownPiles []showing
	// arrivals came into a hand, and are not yet mixed with its other cards: nobody has
	// decided, chance has not fallen, and the rules have not looked through the pile.
	arrivals []Card
	secrets
}

// known is the class of a card whose face a seat knows.
const known = 0

func (k *knowledge) copyFrom(from *knowledge) {
	if k.watched == 0 && from.watched == 0 {
		k.depth = 0
		return
	}
	k.watched, k.lastClass, k.stepClass = from.watched, from.lastClass, from.stepClass
	k.classes = append(k.classes[:0], from.classes...)
	k.shownCards = append(k.shownCards[:0], from.shownCards...)
	k.shownPiles = append(k.shownPiles[:0], from.shownPiles...)
	k.arrivals = append(k.arrivals[:0], from.arrivals...)
	k.secrets.copyFrom(&from.secrets)
}

// Watch starts to track what these seats know, from a table at which nothing is yet hidden.
// Watching no seats stops the tracking at any time.
func (t *Table) Watch(seats Seats) {
	k := &t.knowledge
	k.copyFrom(&knowledge{})
	size := seats.Count() * len(t.places)
	k.watched = seats
	k.classes = slices.Grow(k.classes[:0], size)[:size]
	clear(k.classes)
}

// Watched reports whether any seat's knowledge is tracked.
func (t *Table) Watched() bool { return t.knowledge.watched != 0 }

// Watches reports whether a seat's knowledge is tracked.
func (t *Table) Watches(seat int) bool { return t.knowledge.watched.Has(seat) }

// BeforeDecision tells the table that a seat is about to decide.
func (t *Table) BeforeDecision() {
	if t.Watched() {
		t.mixArrivals()
		t.hideEffects(t.knowledge.outsiders)
		t.settleSecretMoves()
	}
}

// EndStep tells the table that a step is over. What was shown is put away, but is remembered.
func (t *Table) EndStep() {
	if t.Watched() {
		t.endWatchedStep()
	}
}

func (t *Table) endWatchedStep() {
	k := &t.knowledge
	t.mixArrivals()
	t.settleSecretMoves()
	k.shownCards, k.shownPiles = k.shownCards[:0], k.shownPiles[:0]
	k.stepSecrets = stepSecrets{}
	if k.lastClass != k.stepClass {
		for seat := range k.watched.All {
			t.learnWholeHands(seat)
		}
		k.stepClass = k.lastClass
	}
}

// learnWholeHands makes a class known if it is new and lies wholly in one hand. A hand has no
// order, so there is no more to know about its cards.
func (t *Table) learnWholeHands(seat int) {
	classes := t.classesOf(seat)
	for pile := range Pile(len(t.piles)) {
		if t.Spec(pile).Shape != Hand || t.uncounted(seat, pile) {
			continue
		}
		for _, card := range t.cards(pile) {
			class := classes[card]
			if class > t.knowledge.stepClass && t.liesWhollyIn(seat, class, pile) {
				t.renameClass(seat, class, known)
			}
		}
	}
}

func (t *Table) liesWhollyIn(seat int, class int32, pile Pile) bool {
	for card, other := range t.classesOf(seat) {
		if other == class && t.places[card] != InPile(pile) {
			return false
		}
	}
	return true
}

// Hide makes every seat that cannot see where a card lies forget its face, as if the card had
// been put there behind their backs. It serves for arranging a position by hand.
func (t *Table) Hide(card Card) {
	k := &t.knowledge
	for seat := range k.watched.All {
		classes := t.classesOf(seat)
		if t.VisibleTo(seat, t.places[card]) || classes[card] != known {
			continue
		}
		classes[card] = t.classBeside(seat, card)
		if classes[card] == known {
			k.lastClass++
			classes[card], k.stepClass = k.lastClass, k.lastClass
		}
	}
}

// classBeside returns the class of the unknown card that was declared nearest to a card and has
// the same fields, as one of the same deck does. It returns known if there is none.
func (t *Table) classBeside(seat int, card Card) int32 {
	classes := t.classesOf(seat)
	sameKind := func(a, b Value) bool { return (a.Kind == None) == (b.Kind == None) }
	for distance := Card(1); int(distance) < len(classes); distance++ {
		for _, other := range [...]Card{card - distance, card + distance} {
			if other >= 0 && int(other) < len(classes) && classes[other] != known &&
				slices.EqualFunc(t.Layout.FaceOf(card).Values, t.Layout.FaceOf(other).Values, sameKind) {
				return classes[other]
			}
		}
	}
	return known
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
		t.emit(Event{Kind: Learned, Subject: HandleValue(KindCard, card), Seat: seat})
	}
}

func (t *Table) learnPile(seat int, pile Pile) {
	cards := t.cards(pile)
	if t.HidesOrder(seat, pile) || !t.Spec(pile).Shape.Ordered() {
		t.mergeIfAnyAmbiguous(seat, cards)
	}
	t.noticePlace(Only(seat), InPile(pile))
	t.setUncounted(seat, pile, false)
	for _, card := range cards {
		t.learn(seat, card)
	}
}

// identify handles a card that is seen to come from among some others, in no order. If the seat
// knows of an identical one there, it must assume that this is the known one.
func (t *Table) identify(seat int, card Card, among []Card) {
	classes, faces := t.classesOf(seat), t.Layout.CardFaces
	if classes[card] == known {
		return
	}
	for _, twin := range among {
		if classes[twin] == known && faces[twin] == faces[card] && !t.cardShownTo(seat, twin) {
			classes[twin], classes[card] = classes[card], known
			return
		}
	}
	t.mergeIfAmbiguous(seat, card, among)
}

// mergeIfAmbiguous merges the classes of some cards if the face of one of them does not tell
// which class it came from.
func (t *Table) mergeIfAmbiguous(seat int, card Card, among []Card) {
	classes, faces := t.classesOf(seat), t.Layout.CardFaces
	inAnotherClass := func(other Card) bool { return classes[other] != known && classes[other] != classes[card] }
	if classes[card] == known || !slices.ContainsFunc(among, inAnotherClass) {
		return
	}
	for twin, face := range faces {
		class := classes[twin]
		if face != faces[card] || class == known || class == classes[card] {
			continue
		}
		if slices.ContainsFunc(among, func(other Card) bool { return classes[other] == class }) {
			t.mergeUnknown(seat, among)
			return
		}
	}
}

func (t *Table) mergeIfAnyAmbiguous(seat int, cards []Card) {
	if !t.severalClasses(seat, cards) {
		return
	}
	for _, card := range cards {
		t.mergeIfAmbiguous(seat, card, cards)
	}
}

// severalClasses reports whether the unknown ones of some cards belong to more than one class.
func (t *Table) severalClasses(seat int, cards []Card) bool {
	classes, first := t.classesOf(seat), int32(known)
	for _, card := range cards {
		switch class := classes[card]; {
		case first == known:
			first = class
		case class != known && class != first:
			return true
		}
	}
	return false
}

// mergeUnknown joins the classes of the unknown ones of some cards. It returns the joint class,
// or known if there is none.
func (t *Table) mergeUnknown(seat int, cards []Card) int32 {
	classes, merged := t.classesOf(seat), int32(known)
	for _, card := range cards {
		merged = max(merged, classes[card])
	}
	for _, card := range cards {
		if class := classes[card]; class != known && class != merged {
			t.renameClass(seat, class, merged)
		}
	}
	return merged
}

func (t *Table) renameClass(seat int, class, to int32) {
	classes := t.classesOf(seat)
	for card := range classes {
		if classes[card] == class {
			classes[card] = to
		}
	}
}

// blur makes some cards one class, unless they are known and identical, and the seat knows that there are no others.
func (t *Table) blur(seat int, cards []Card) {
	classes := t.classesOf(seat)
	unknown := func(card Card) bool { return classes[card] != known }
	if slices.ContainsFunc(cards, unknown) || !t.identical(cards) || t.anyUncounted(seat, cards) {
		t.forget(seat, cards)
	}
}

// forget makes some cards one class. If the seat has lost count where they lie, the unknown cards of every
// such pile join it, since the class would tell which of them lay there.
func (t *Table) forget(seat int, cards []Card) {
	class := t.mergeUnknown(seat, cards)
	if class == known && len(cards) > 0 {
		t.knowledge.lastClass++
		class = t.knowledge.lastClass
	}
	classes := t.classesOf(seat)
	for _, card := range cards {
		classes[card] = class
	}
	if t.anyUncounted(seat, cards) {
		t.mergeUnknown(seat, t.appendUncounted(slices.Clone(cards), seat))
	}
}

func (t *Table) anyUncounted(seat int, cards []Card) bool {
	return len(t.knowledge.uncountedPiles) > 0 && slices.ContainsFunc(cards, func(card Card) bool {
		pile, inPile := t.places[card].Pile()
		return inPile && t.uncounted(seat, pile)
	})
}

// appendUncounted appends the cards of the piles of which a seat has lost count.
func (t *Table) appendUncounted(cards []Card, seat int) []Card {
	for pile := range Pile(len(t.knowledge.uncountedPiles)) {
		if t.uncounted(seat, pile) {
			cards = append(cards, t.cards(pile)...)
		}
	}
	return cards
}

func (t *Table) identical(cards []Card) bool {
	faces := t.Layout.CardFaces
	return !slices.ContainsFunc(cards, func(card Card) bool { return faces[card] != faces[cards[0]] })
}
