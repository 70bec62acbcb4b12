package table

import "slices"

// secrets tracks what follows from secret choices and rolls. The table cannot tell which later
// changes depend on a secret, so until the step ends it hides all those that could.
type secrets struct {
	stepSecrets
	// everSecret reports that the game has had a secret block.
	everSecret bool
	// oldValues holds what seats still see of things that were written in secret.
	oldValues []oldValue
	// secretMoves holds the changes of size that some seats missed, until settleSecretMoves.
	secretMoves []secretMove
	// uncountedPiles holds, by pile, the seats that have lost count of its cards. It may be short.
	uncountedPiles []Seats
	// unseenPiles holds, by pile, the seats that do not know of it. It may be short.
	unseenPiles []Seats
	// uncountedGrids holds the seats that have lost track of which hidden spaces hold cards.
	uncountedGrids Seats
}

// stepSecrets is the part of secrets that ends with the step.
type stepSecrets struct {
	// depth counts the secret blocks that are running.
	depth int
	// blockHasSecret reports that the running block has had a choice or a roll, and outsiders
	// holds the seats that missed one.
	blockHasSecret bool
	outsiders      Seats
	// effects is what the running block may do, or nil.
	effects *SecretEffects
	// blockMissed holds the seats that missed a secret of the block which may decide any move.
	blockMissed Seats
	// missed holds, for each scope, the seats that missed a secret of at least that scope.
	missed [scopeCount]Seats
	// offered holds, as bits, the piles that a secret choice was among, with the rest of their families.
	offered uint64
	// chosenOpenly reports that a choice has been made in the open since the last secret that may decide moves.
	chosenOpenly bool
	// moveFrom and moveTo are the ends of the move that is being made.
	moveFrom, moveTo Place
}

// SecretScope says how much of the later play a secret may decide.
type SecretScope uint8

// The scopes of a secret. Each includes those before it.
const (
	// Positions: where in a pile a card goes, and which card of a pile moves.
	Positions SecretScope = iota
	// Destinations: to which hidden place a card goes from another.
	Destinations
	// Moves: whether cards move at all, and between which hidden places. The sizes of hands stay plain.
	Moves
	// HandSizes: how many cards each hidden hand holds.
	HandSizes
	scopeCount
)

const everySeat = ^Seats(0)

func (s *secrets) copyFrom(from *secrets) {
	s.stepSecrets, s.everSecret, s.uncountedGrids = from.stepSecrets, from.everSecret, from.uncountedGrids
	s.oldValues = append(s.oldValues[:0], from.oldValues...)
	s.secretMoves = append(s.secretMoves[:0], from.secretMoves...)
	s.uncountedPiles = append(s.uncountedPiles[:0], from.uncountedPiles...)
	s.unseenPiles = append(s.unseenPiles[:0], from.unseenPiles...)
}

// BeginSecret starts a secret block, in which only those who choose see what is done.
func (t *Table) BeginSecret() {
	k := &t.knowledge
	if k.depth == 0 {
		k.blockHasSecret, k.outsiders, k.blockMissed, k.everSecret = false, 0, 0, true
	}
	k.depth++
}

// EndSecret ends a secret block.
func (t *Table) EndSecret() {
	k := &t.knowledge
	if k.depth == 1 {
		t.hideEffects(t.missWrites())
		k.effects = nil
	}
	k.depth--
}

// missWrites returns the seats that miss what is written or announced now. Until a secret block has had a
// choice or a roll, that is all of them.
func (t *Table) missWrites() Seats {
	k := &t.knowledge
	switch {
	case k.depth == 0:
		return 0
	case k.blockHasSecret:
		return k.outsiders
	}
	return everySeat
}

// KeepSecret tells the table of a choice or a roll that only an audience saw, and of how much it
// may decide in the rest of the step. Inside its secret block, Moves includes HandSizes.
func (t *Table) KeepSecret(audience Seats, scope SecretScope) {
	k := &t.knowledge
	for lesser := range scope + 1 {
		k.missed[lesser] |= ^audience
	}
	if k.depth > 0 {
		k.outsiders |= ^audience
	}
	k.moveTo = Somewhere
	if scope < Moves {
		return
	}
	k.blockHasSecret, k.blockMissed, k.chosenOpenly = true, k.blockMissed|^audience, false
	for seat := range (k.watched &^ audience).All {
		t.blurAllFamilies(seat)
	}
}

// PickInSecret is [Table.KeepSecret] for a choice of one card of a pile. That hides only which card it was,
// unless who picks, or the way that cards then go, could tell of a secret.
func (t *Table) PickInSecret(audience Seats) {
	k := &t.knowledge
	scope := HandSizes
	if k.effects != nil && k.effects.PlainRoutes {
		scope = Positions
	}
	k.blockHasSecret = true
	t.KeepSecret(audience, scope)
}

// ChoseOpenly tells the table of a choice that everyone saw.
func (t *Table) ChoseOpenly() { t.knowledge.chosenOpenly = true }

// missMoves returns the seats that do not see what happens in hidden places now.
func (t *Table) missMoves() Seats { return t.missAt(Moves) }

func (t *Table) missAt(scope SecretScope) Seats {
	k := &t.knowledge
	switch {
	case k.depth == 0:
		return k.missed[scope]
	case k.blockHasSecret:
		return k.missed[scope] | k.blockMissed
	}
	return everySeat
}

// drawsInTheOpen reports whether a card is being drawn outside any secret block. No secret decides
// which card that is.
func (t *Table) drawsInTheOpen() bool { return t.drawing && t.knowledge.depth == 0 }

// positionsHidden returns the seats that do not see where in a hidden pile a card comes or goes now.
func (t *Table) positionsHidden() Seats {
	if t.drawsInTheOpen() {
		return 0
	}
	return t.missAt(Positions)
}

// movesHiddenAt returns the seats that do not see a card come to or go from a place now. A draw
// after a secret block is taken to be ordinary play if it goes to a hand, or follows an open choice.
func (t *Table) movesHiddenAt(place Place) Seats {
	k := &t.knowledge
	if k.depth == 0 && k.missed[Destinations] == 0 {
		return 0
	}
	missing := t.missAt(Moves)
	switch {
	case t.drawsInTheOpen() && (!t.isDealtTo(place) || t.isHand(place) || k.chosenOpenly):
		return 0
	case !t.drawing && t.isDealtTo(place):
		missing |= k.missed[Destinations] &^ t.seers(k.moveFrom)
	}
	return missing &^ t.seers(place)
}

// sizeHiddenAt returns the seats that cannot tell how a move changes the number of cards at a place.
func (t *Table) sizeHiddenAt(place Place) Seats {
	if t.isHand(place) {
		return t.movesHiddenAt(place) & t.missAt(HandSizes)
	}
	return t.movesHiddenAt(place) & t.missAt(Moves)
}

// isDealtTo reports whether a card is moving to a place from another, and that place is no deck.
func (t *Table) isDealtTo(place Place) bool {
	k := &t.knowledge
	pile, inPile := place.Pile()
	return place == k.moveTo && place != k.moveFrom && (!inPile || !t.Spec(pile).Shuffled)
}

func (t *Table) isHand(place Place) bool {
	pile, inPile := place.Pile()
	return inPile && t.Spec(pile).Shape == Hand
}

// A family is the hidden places that a seat could mistake for each other: all grids, or the piles
// of one shape and visibility. Decks that begin shuffled are a family apart.
func (t *Table) sameFamily(a, b Pile) bool {
	return t.Spec(a).isLike(t.Spec(b)) || t.knowledge.offered>>a&1 == 1 && t.knowledge.offered>>b&1 == 1
}

func (s *PileSpec) isLike(other *PileSpec) bool {
	return s.Shape == other.Shape && s.Visible == other.Visible && s.Shuffled == other.Shuffled
}

// OfferInSecret tells the table that a secret choice is among some piles, of which this is one.
// Until the step ends, those piles are one family.
func (t *Table) OfferInSecret(pile Pile) {
	for other := range Pile(len(t.piles)) {
		if t.sameFamily(pile, other) {
			t.knowledge.offered |= 1 << other
		}
	}
}

// family yields the piles of a pile's family that are hidden from a seat, but for empty ones that it does not see.
func (t *Table) family(seat int, pile Pile) func(yield func(Pile) bool) {
	return func(yield func(Pile) bool) {
		for other := range Pile(len(t.piles)) {
			member := t.sameFamily(pile, other) && !t.VisibleTo(seat, InPile(other))
			if member && (t.Len(other) > 0 || t.SeesPile(seat, other)) && !yield(other) {
				return
			}
		}
	}
}

// hasLookalike reports whether a seat could mistake a hidden place for another.
func (t *Table) hasLookalike(seat int, place Place) bool {
	pile, inPile := place.Pile()
	if !inPile {
		return true
	}
	for other := range t.family(seat, pile) {
		if other != pile && t.SeesPile(seat, other) {
			return true
		}
	}
	return false
}

// blurFamily makes the cards of a family one class. Where the seat has lost count, it does so even if
// they are all identical, since a known card would show where it lies.
func (t *Table) blurFamily(seat int, place Place) {
	cards, uncounted := t.cardBuffer[:0], false
	if pile, inPile := place.Pile(); inPile {
		for member := range t.family(seat, pile) {
			cards, uncounted = append(cards, t.cards(member)...), uncounted || t.uncounted(seat, member)
		}
	} else {
		cards, uncounted = t.appendHiddenOnGrids(cards, seat), t.knowledge.uncountedGrids.Has(seat)
	}
	t.cardBuffer = cards
	if uncounted {
		t.forget(seat, cards)
	} else {
		t.blur(seat, cards)
	}
}

func (t *Table) appendHiddenOnGrids(cards []Card, seat int) []Card {
	for card := range t.CardsOnGrids {
		if !t.VisibleTo(seat, t.places[card]) {
			cards = append(cards, card)
		}
	}
	return cards
}

// blurAllFamilies makes a seat forget whatever a secret could have rearranged. It must do so
// even if nothing moves, or the seat would learn that nothing had.
func (t *Table) blurAllFamilies(seat int) {
	var done []Pile
	for pile := range Pile(len(t.piles)) {
		spec := t.Spec(pile)
		switch {
		case t.seesInto(seat, pile) || spec.Shape == Bag:
		case spec.Shape == Stack && spec.Shuffled:
			t.blur(seat, t.cards(pile))
		case !slices.ContainsFunc(done, func(other Pile) bool { return t.sameFamily(pile, other) }):
			done = append(done, pile)
			t.blurFamily(seat, InPile(pile))
		}
	}
	if len(t.grids) > 0 {
		t.blurFamily(seat, OnSpace(0))
	}
}

// secretMove is a change in the number of cards at a place, which some seats missed.
type secretMove struct {
	place  Place
	change int
	missed Seats
}

func (t *Table) noteSecretMove(place Place, change int) {
	k := &t.knowledge
	missed := t.sizeHiddenAt(place) & k.watched
	if missed == 0 {
		return
	}
	for i := range k.secretMoves {
		if move := &k.secretMoves[i]; move.place == place && move.missed == missed {
			move.change += change
			return
		}
	}
	k.secretMoves = append(k.secretMoves, secretMove{place, change, missed})
}

// settleSecretMoves makes seats lose count of a family whose sizes have changed in secret, since
// the sizes would tell where the cards went. Cards that only changed places leave the sizes known.
func (t *Table) settleSecretMoves() {
	k := &t.knowledge
	for _, move := range k.secretMoves {
		for seat := range move.missed.All {
			if move.change != 0 && t.hasLookalike(seat, move.place) {
				t.loseCount(seat, move.place)
			}
		}
	}
	k.secretMoves = k.secretMoves[:0]
}

// loseCount makes a seat unsure of how many cards lie at each place of a family.
func (t *Table) loseCount(seat int, place Place) {
	if pile, inPile := place.Pile(); inPile {
		for member := range t.family(seat, pile) {
			t.setUncounted(seat, member, true)
		}
	} else {
		t.knowledge.uncountedGrids |= Only(seat)
	}
	t.blurFamily(seat, place)
}

// HideCounts tells the table of a secret choice that may move a card, or may not. All but an
// audience lose count of the piles that they could mistake for each other, whatever is chosen.
func (t *Table) HideCounts(audience Seats) {
	for seat := range (t.knowledge.watched &^ audience).All {
		for pile := range Pile(len(t.piles)) {
			counted := !t.VisibleTo(seat, InPile(pile)) && !t.uncounted(seat, pile)
			if counted && !t.Spec(pile).Shuffled && t.hasLookalike(seat, InPile(pile)) {
				t.loseCount(seat, InPile(pile))
			}
		}
	}
}

// uncountedBy returns the seats that do not know how many cards a pile holds.
func (t *Table) uncountedBy(pile Pile) Seats {
	if piles := t.knowledge.uncountedPiles; int(pile) < len(piles) {
		return piles[pile]
	}
	return 0
}

func (t *Table) uncounted(seat int, pile Pile) bool { return t.uncountedBy(pile).Has(seat) }

func (t *Table) setUncounted(seat int, pile Pile, uncounted bool) {
	k := &t.knowledge
	if t.uncounted(seat, pile) == uncounted {
		return
	}
	for len(k.uncountedPiles) <= int(pile) {
		k.uncountedPiles = append(k.uncountedPiles, 0)
	}
	k.uncountedPiles[pile] ^= Only(seat)
}

// oldValue is what some seats still see of a mark, counter, token, space or points written in secret.
type oldValue struct {
	mark      Mark
	on, value Value
	seats     Seats
}

// noMark is the mark of an oldValue that is about points, a counter, a token or a space.
const noMark Mark = -1

// seenValue returns the value that a seat sees of something whose true value is actual.
func (t *Table) seenValue(seat int, mark Mark, on, actual Value) Value {
	for i := range t.knowledge.oldValues {
		old := &t.knowledge.oldValues[i]
		if seat != Omniscient && old.mark == mark && old.seats.Has(seat) && old.on == on {
			return old.value
		}
	}
	return actual
}

// wrote announces a write to a mark, counter, token or space, even if the value stayed the same.
// The seats in entitled see it wherever it is made. Others miss one that is made in secret.
func (t *Table) wrote(event Event, entitled Seats) {
	k := &t.knowledge
	event.hidden = t.missWrites() &^ entitled
	var behind Seats
	for i := range k.oldValues {
		if old := &k.oldValues[i]; old.mark == event.Mark && old.on == event.Subject {
			behind |= old.seats
		}
	}
	if t.Listener != nil && (event.Before != event.Value || behind&^event.hidden != 0) {
		t.emit(event)
	}
	if behind&^event.hidden != 0 {
		t.updateOldValues(event)
	}
	if left := event.hidden & k.watched &^ behind; left != 0 {
		k.oldValues = append(k.oldValues, oldValue{event.Mark, event.Subject, event.Before, left})
	}
}

// updateOldValues drops the old values of the seats that saw a write.
func (t *Table) updateOldValues(write Event) {
	k := &t.knowledge
	for i := range k.oldValues {
		if old := &k.oldValues[i]; old.mark == write.Mark && old.on == write.Subject {
			old.seats &= write.hidden
		}
	}
	k.oldValues = slices.DeleteFunc(k.oldValues, func(old oldValue) bool { return old.seats == 0 })
}

// entitledBy returns the seats that a component is kept for, if it is not for everyone.
func entitledBy(visible Visibility, owner int) Seats {
	if visible == Everyone {
		return 0
	}
	return visible.Audience(owner)
}
